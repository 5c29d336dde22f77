"""A reveal is the one correction that has events: it gives what waited for it."""

from ledger.mechanics.corrections import Reveal
from ledger.mechanics.sheets.events import Gained
from tests.mechanics.scenario import (
    BO,
    move,
)


def warding(fantasy, thrown):
    return fantasy.play(move(BO, "warding", thrown, "repel", "trap", text="Mill")).number


def test_a_flawed_ward_marks_xp_once_it_is_revealed(fantasy):
    ward = warding(fantasy, 6)
    assert (list(fantasy.lines(BO, "flawed ward")), fantasy.value(BO, "xp")) == (["Mill"], 0)
    assert fantasy.then(Reveal(on=ward)) == [Gained(BO, "xp", 1)]


def test_it_is_not_marked_again_while_an_earlier_reveal_stands(fantasy):
    assert fantasy.then(Reveal(on=warding(fantasy, 6), again=True)) == []


def test_revealing_a_sound_ward_marks_no_xp(fantasy):
    assert fantasy.then(Reveal(on=warding(fantasy, 10))) == []


def test_an_entry_that_was_undone_cannot_be_cited(fantasy):
    ward = warding(fantasy, 6)
    fantasy.entries[ward] = fantasy.entries[ward]._replace(undone_by=ward + 1)
    assert fantasy.refuses(Reveal(on=ward)) == "undone"
