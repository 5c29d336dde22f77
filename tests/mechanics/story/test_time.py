"""Time in the story."""

import pytest

from ledger.mechanics.story.time import PassTime, TimePassed
from tests.mechanics.scenario import (
    Given,
)


def test_spans_add_up_from_the_latest_date(fantasy):
    fantasy.play(
        PassTime("a year"), PassTime("First  of Frostfall"), PassTime("a week"), PassTime("two days")
    )
    at_once = Given("fantasy", PassTime("First of Frostfall"), PassTime("9 days"))
    assert (
        str(fantasy.state.calendar)
        == str(at_once.state.calendar)
        == "1 week and 2 days after First of Frostfall"
    )


def test_any_other_words_are_a_date(fantasy):
    assert fantasy.then(PassTime("Day 3")) == [TimePassed(date="Day 3")]


@pytest.mark.parametrize("text", ["", "3", "half a day", "passes", "to go"])
def test_what_is_neither_is_refused(fantasy, text):
    assert fantasy.refuses(PassTime(text)) == "not-a-time"
