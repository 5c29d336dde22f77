"""Moves that have to be learned, and the stats that they swap."""

import pytest

from ledger.mechanics.features import Remove
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.sheets.events import FieldSet
from tests.mechanics.scenario import ANN, BO, Given, house, move

MAGIC = [
    *(
        move(BO, name, 7)
        for name in (
            "abjuration",
            "enchantment",
            "farseeing",
            "hexing",
            "high-magick",
            "malfeasance",
            "tempest",
            "summoning",
        )
    ),
    move(BO, "metamorphosis", text="wolf"),
    move(BO, "warding", 7, "1", "2"),
]


@pytest.mark.parametrize("magic", MAGIC, ids=lambda magic: magic.move)
def test_unlearned_magic_warns_and_is_recorded(fantasy, magic):
    assert "Bo has not learned" in fantasy.when(magic).advice["unlearned"]
    assert "unlearned" not in fantasy.play(Learn(BO, magic.move), magic).advice
    assert "already knows" in fantasy.says(Learn(BO, magic.move))


def test_only_magic_is_learned_and_only_metamorphosis_has_forms(fantasy):
    assert "no move to learn" in fantasy.says(Learn(BO, "fight"))
    assert "no forms" in fantasy.says(Learn(BO, "hexing", "toad"))


def test_a_move_with_a_roll_can_be_learned_with_another_stat(apocalypse):
    assert apocalypse.refuses(Learn(ANN, "end-of-session", stat="cool")) == "no-roll"
    apocalypse.play(Learn(ANN, "go-aggro", stat="weird"))
    assert (apocalypse.total(move(ANN, "go-aggro", 7)), apocalypse.total(move(ANN, "seize-by-force", 7))) == (
        10,
        9,
    )


ICY = """
extends = "apocalypse"
moves.icy = { name = "Icy", learned = true, roll = false, swaps = { go-aggro = "cool" } }
moves.eerie = { name = "Eerie", learned = true, roll = false, swaps = { go-aggro = "weird" } }
"""


def test_a_swap_comes_and_goes_with_its_move():
    given, aggro = Given(house(ICY), FieldSet(ANN, "cool", 2)), move(ANN, "go-aggro", 7)
    assert given.play(Learn(ANN, "icy"), aggro).roll.total == 9
    assert given.play(Remove(ANN, "Icy"), aggro).roll.total == 7


def test_the_swap_of_another_move_takes_the_place_of_one_that_goes():
    given = Given(
        house(ICY), FieldSet(ANN, "weird", 3), Learn(ANN, "eerie"), Learn(ANN, "icy"), Remove(ANN, "Icy")
    )
    assert given.total(move(ANN, "go-aggro", 7)) == 10
