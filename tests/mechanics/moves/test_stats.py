"""Which stat a roll adds."""

import pytest

from tests.mechanics.scenario import (
    ANN,
    BO,
    Given,
    gain,
    house,
    mark,
    move,
)


def test_a_stat_in_place_of_a_move_is_a_bare_roll_of_it(apocalypse):
    made = apocalypse.when(move(ANN, "+weird", 7))
    assert (made.command.move, made.command.stat, made.roll.total) == ("", "weird", 10)


def test_another_stat_can_be_chosen_but_no_words(apocalypse):
    assert apocalypse.total(move(ANN, "go-aggro", 7, stat="hot")) == 5
    assert apocalypse.refuses(move(ANN, "go-aggro", 7, stat="about")) == "holds-words"


def test_defy_danger_needs_its_stat_and_a_miss_marks_xp(dungeon):
    refusal = dungeon.refusal(move(ANN, "defy-danger", 7))
    assert refusal.remedies[0].facts["examples"] == ("str", "dex", "con", "int", "wis", "cha")
    assert (dungeon.total(move(ANN, "defy-danger", 7, stat="dex")), dungeon.value(ANN, "xp")) == (6, 1)


@pytest.mark.parametrize(
    ("debility", "stat"),
    [
        ("weak", "str"),
        ("shaky", "dex"),
        ("sick", "con"),
        ("stunned", "int"),
        ("confused", "wis"),
        ("scarred", "cha"),
    ],
)
def test_a_debility_lowers_the_modifier_and_not_the_score(dungeon, debility, stat):
    assert dungeon.play(mark(BO, debility), move(BO, "defy-danger", 8, stat=stat)).roll.total == 7
    assert dungeon.value(BO, "max-hp") == 16


@pytest.mark.parametrize(
    ("playbook", "total", "preparing"), [("cleric", 9, "commune"), ("wizard", 6, "prepare-spells")]
)
def test_each_caster_rolls_their_own_stat_and_strain_lasts_until_they_prepare(
    dungeon, playbook, total, preparing
):
    al = dungeon.add("pc", "Al", "wisdom=16 intelligence=8", playbook=playbook)
    cast = move(al, "cast-a-spell", 7)
    assert (dungeon.total(cast), dungeon.play(gain(al, "spell-penalty"), cast).roll.total) == (
        total,
        total - 1,
    )
    dungeon.play(move(al, preparing))
    assert dungeon.value(al, "spell-penalty") == 0


RALLY = """
extends = "fantasy"
moves.rally = { name = "Rally", number = "How many?", results.hit.text = "They come." }
"""


def test_a_move_can_ask_for_its_number():
    given = Given(house(RALLY))
    assert given.refuses(move(ANN, "rally", 7)) == "needs-number"
    assert given.total(move(ANN, "rally", 7, number=2)) == 9
