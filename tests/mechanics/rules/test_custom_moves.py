"""Moves that are written at the table."""

import pytest
from msgspec.structs import replace

from ledger.mechanics.moves.events import ChoiceOpened, MoveMade
from ledger.mechanics.rules.adopting import Adopt
from ledger.mechanics.rules.custom_moves import WriteMove
from tests.mechanics.scenario import (
    ANN,
    BO,
    house,
    move,
)

BRAVE = WriteMove(
    "Brave the Fog",
    "wei",
    strong="Clear",
    weak="Dim",
    miss="Lost",
    options=("Keep your nerve", "Keep your way", "Arrive"),
)


@pytest.mark.parametrize(("counts", "picks"), [("", [1, 1, 0]), ("2,1", [2, 1, 0]), ("3,2,1", [3, 2, 1])])
def test_a_written_move_is_played_like_any_other(apocalypse, counts, picks):
    apocalypse.play(replace(BRAVE, counts=counts))
    made = [apocalypse.when(move(ANN, "brave-the-fog", total - 3)) for total in (10, 7, 6)]
    assert [entry.first(MoveMade).outcome for entry in made] == ["Clear", "Dim", "Lost"]
    assert [sum(opened.offer.most for opened in entry.all(ChoiceOpened)) for entry in made] == picks


def test_each_option_goes_by_as_few_words_as_tell_it_apart(apocalypse):
    apocalypse.play(BRAVE, move(ANN, "brave", 7))
    assert apocalypse.offer() == (1, "keep-your-nerve keep-your-way arrive")


def test_one_with_several_stats_asks_which(apocalypse):
    apocalypse.play(replace(BRAVE, stat="cool,hard"))
    assert apocalypse.refuses(move(ANN, "brave", 7)) == "which-stat"


def test_a_love_letter_is_its_readers_own(apocalypse):
    apocalypse.play(replace(BRAVE, who=ANN))
    assert [list(apocalypse.when(move(who, "brave", 7)).advice) for who in (ANN, BO)] == [[], ["unlearned"]]


def test_it_outlasts_the_ruleset(apocalypse):
    apocalypse.play(BRAVE, Adopt(house('extends = "apocalypse"\nfields.pc.luck = {}')))
    assert apocalypse.total(move(ANN, "brave", 7)) == 10


@pytest.mark.parametrize(
    ("parts", "code"),
    [
        ({"name": "Go Aggro"}, "name-taken"),
        ({"counts": "1,1,1,1"}, "too-many-counts"),
        ({"stat": "luck"}, "unknown"),
        ({"options": (), "counts": "1"}, "unsound"),
    ],
)
def test_what_is_refused(apocalypse, parts, code):
    assert apocalypse.refuses(replace(BRAVE, **parts)) == code
