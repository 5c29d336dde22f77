"""Changing a sheet by hand: gain, spend, mark, clear, set and give."""

import pytest

from ledger.mechanics.sheets.bookkeeping import Give, Set
from ledger.mechanics.sheets.events import Cleared, FeatureWritten, FieldSet, Gained, Spent
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    Given,
    clear,
    gain,
    mark,
    spend,
)


def test_a_counter_is_spent():
    given = Given("fantasy", Gained(ANN, "wealth", 5))
    assert given.then(spend(ANN, "wea", 3)) == [Spent(ANN, "wealth", 3)]


def test_counters_add_up_and_a_change_is_1_unless_told_otherwise(fantasy):
    fantasy.play(gain(ANN, "wealth", 3), spend(ANN, "wealth"), Give(ANN, BO, "wealth", 5), mark(ANN, "xp", 2))
    assert (fantasy.values(ANN, "wealth xp"), fantasy.value(BO, "wealth")) == ((17, 2), 5)


def test_all_that_is_held_can_be_spent(fantasy):
    assert fantasy.then(spend(BO, "supplies", 2)) == [Spent(BO, "supplies", 2)]


def test_clear_takes_all_unless_given_a_number(fantasy):
    fantasy.play(mark(ANN, "roughed-up", 3))
    assert fantasy.then(clear(ANN, "roughed up", 1)) == [Cleared(ANN, "roughed-up", 1)]
    assert fantasy.then(clear(ANN, "roughed-up")) == [Cleared(ANN, "roughed-up", 3)]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (spend(BO, "supplies", 3), "not-enough"),
        (Give(BO, ANN, "supplies", 3), "not-enough"),
        (Give(BO, BO, "supplies"), "themself"),
        (Give(ANN, FOE, "wealth"), "no-field"),
        (Give(ANN, BO, "steady"), "not-givable"),
        (Give(ANN, BO, "wealth", -1), "bad-amount"),
        (gain(ANN, "wealth", -1), "bad-amount"),
        (gain(ANN, "wealth", 0), "bad-amount"),
        (gain(ANN, "wealth", 1_000_001), "too-large"),
        (gain(ANN, "size"), "holds-words"),
        (mark(ANN, "steady", 4), "little-room"),
        (mark(ANN, "burdened"), "derived"),
        (clear(ANN, "scared"), "nothing-to-clear"),
        (spend(ANN, "steady"), "is-boxes"),
        (Set(ANN, "wealth", "lots"), "not-a-number"),
        (Set(ANN, "wealth", "-1"), "out-of-range"),
        (gain("@9", "wealth"), "absent"),
    ],
)
def test_impossible_bookkeeping_is_refused(fantasy, command, code):
    assert fantasy.refuses(command) == code


def test_a_choice_takes_only_its_levels(fantasy):
    assert fantasy.then(Set(ANN, "size", "hu")) == [FieldSet(ANN, "size", "huge")]
    assert "tiny, small, standard, large or huge" in fantasy.says(Set(ANN, "size", "vast"))


def test_more_than_there_is_is_refused_with_the_facts_and_the_remedies():
    refusal = Given("fantasy", Gained(ANN, "wealth", 1)).refusal(spend(ANN, "wealth", 3))
    assert (refusal.code, refusal.facts["found"], refusal.facts["amount"]) == ("not-enough", 1, 3)
    assert [(remedy.action, remedy.facts.get("amount")) for remedy in refusal.remedies] == [
        ("gain", 2),
        ("overrule", None),
    ]


def test_a_debt_is_paid_off_a_little_at_a_time(fantasy):
    fantasy.play(spend(BO, "wealth", 3), force=True)
    fantasy.play(gain(BO, "wealth"))
    assert fantasy.value(BO, "wealth") == -2


def test_a_key_is_referred_to_and_not_quoted():
    given = Given("fantasy", FeatureWritten(ANN, "key:traitor", "key", "Traitor"))
    assert given.then(mark(ANN, "xp", reason="1")) == [Gained(ANN, "xp", 1, line="key:traitor")]
    assert given.then(mark(ANN, "xp", reason="good play")) == [Gained(ANN, "xp", 1, "good play")]
