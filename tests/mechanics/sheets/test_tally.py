"""The limits of each type of field, and tracks that roll over."""

import pytest

from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.events import FieldSet, Gained
from tests.mechanics.scenario import (
    ANN,
    Given,
    clear,
    gain,
    harm,
    mark,
    spend,
)


def test_stats_run_from_minus_three_to_three(apocalypse):
    assert apocalypse.then(Set(ANN, "cool", "-3")) == [FieldSet(ANN, "cool", -3)]
    assert "-3 to 3" in apocalypse.says(Set(ANN, "cool", "-4"))
    assert "-3 to 3" in apocalypse.says(gain(ANN, "weird"))


def test_a_stat_is_spent_below_zero(apocalypse):
    assert apocalypse.then(spend(ANN, "cool", 2)) == [Gained(ANN, "cool", -2)]


def test_the_fifth_xp_is_an_improvement():
    given = Given("apocalypse", Gained(ANN, "xp", 4))
    assert given.then(mark(ANN, "xp")) == [
        Gained(ANN, "xp", 1),
        FieldSet(ANN, "xp", 0, "rolled over"),
        Gained(ANN, "improvements", 1),
    ]


@pytest.mark.parametrize(("marks", "left"), [(4, (4, 0)), (5, (0, 1)), (17, (2, 3))])
def test_the_marks_after_the_fifth_carry_on(apocalypse, marks, left):
    apocalypse.play(mark(ANN, "xp", marks))
    assert apocalypse.values(ANN, "xp improvements") == left


@pytest.mark.parametrize(("start", "crippled"), [(-3, -3), (-2, -3), (3, 2)])
@pytest.mark.parametrize("cure", [clear(ANN, "crippled"), Set(ANN, "crippled", "no")])
def test_clearing_a_debility_gives_back_only_what_it_took(apocalypse, start, crippled, cure):
    apocalypse.play(Set(ANN, "hard", str(start)), harm(ANN, 5, marks="crippled"))
    assert apocalypse.value(ANN, "hard") == crippled
    apocalypse.play(cure)
    assert apocalypse.value(ANN, "hard") == start


def test_each_score_gives_its_modifier(dungeon):
    modifiers = []
    for score in range(1, 19):
        dungeon.play(Set(ANN, "wisdom", str(score)))
        modifiers.append(dungeon.value(ANN, "wis"))
    assert modifiers == [-3] * 3 + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3]


def test_a_modifier_is_changed_through_its_score(dungeon):
    assert "Change strength instead." in dungeon.says(Set(ANN, "str", "2"))
