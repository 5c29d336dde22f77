"""Countdowns, in any game."""

import pytest

from ledger.mechanics.clocks import has_run_out
from ledger.mechanics.sheets.bookkeeping import Set
from tests.mechanics.scenario import (
    Given,
    mark,
)


@pytest.mark.parametrize("game", ["apocalypse", "fantasy", "dungeon-world"])
def test_a_countdown_runs_out_at_its_sixth_segment(game):
    given = Given(game)
    flood = given.add("clock", "Flood")
    given.play(mark(flood, "ticks", 5))
    assert not has_run_out(given.state, given.sheet(flood))
    assert given.refuses(mark(flood, "ticks", 2)) == "little-room"
    given.play(mark(flood, "ticks"))
    assert has_run_out(given.state, given.sheet(flood))


def test_a_countdown_can_have_another_length_or_be_set_by_the_hour(apocalypse):
    fuse = apocalypse.add("clock", "Fuse", "segments=4 ticks=4")
    assert apocalypse.refuses(mark(fuse, "ticks")) == "no-room"
    assert apocalypse.value(apocalypse.add("clock", "Plague", "ticks=10:00"), "ticks") == 4


def test_a_line_is_told_when_the_countdown_reaches_it(fantasy):
    siege = fantasy.add("threat", "Siege")
    fantasy.play(Set(siege, "2", "The wells run dry"))
    assert [fantasy.play(mark(siege, "ticks")).advice for _ in range(3)] == [
        {},
        {"segment": "Siege: The wells run dry"},
        {},
    ]
