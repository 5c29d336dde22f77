"""What follows when a number crosses a line, or its limit moves."""

import pytest

from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.thresholds import at_thresholds
from ledger.rulesets.model import Item
from tests.mechanics.scenario import (
    ANN,
    BO,
    Given,
    clear,
    gain,
    harm,
    house,
    mark,
    move,
)

STRAIN = """
extends = "apocalypse"
fields.pc.strain = { thresholds = [{ at = 3, text = "it shows", gain = "scars" }] }
fields.pc.scars = {}
"""


def crossed(entry):
    return " ".join(notice.message for notice in at_thresholds(entry.before, entry.after))


def test_a_threshold_pays_as_it_is_reached_and_not_again_above_it():
    given, scars = Given(house(STRAIN)), []
    for change in (
        gain(ANN, "strain", 2),
        gain(ANN, "strain"),
        gain(ANN, "strain"),
        clear(ANN, "strain"),
        Set(ANN, "strain", "5"),
    ):
        given.play(change)
        scars.append(given.value(ANN, "scars"))
    assert scars == [0, 1, 1, 1, 2]


@pytest.mark.parametrize("command", [harm(ANN, 6), mark(ANN, "harm", 6), Set(ANN, "harm", "12:00")])
def test_twelve_oclock_is_death(apocalypse, command):
    assert "dead" in crossed(apocalypse.play(command))
    assert apocalypse.fate(ANN) == "dead"


@pytest.mark.parametrize(("damage", "falls"), [(24, False), (25, True)])
def test_a_falling_threshold_is_reached_from_above(dungeon, damage, falls):
    assert ("Last Breath" in crossed(dungeon.when(harm(ANN, damage)))) == falls


@pytest.mark.parametrize(("damage", "left"), [(1, 20), (9, 16)])
def test_a_maximum_that_falls_takes_its_number_down_with_it(dungeon, damage, left):
    dungeon.play(harm(ANN, damage), Set(ANN, "constitution", "10"))
    assert dungeon.values(ANN, "max-hp hp") == (10 + 10, left)


@pytest.mark.parametrize(
    ("more", "total", "warns"), [(7, 7, False), (8, 6, False), (9, 6, False), (10, 6, True)]
)
def test_load(dungeon, more, total, warns):
    """Bo can carry 9, and has 2 already."""
    assert bool(crossed(dungeon.play(GetItem(BO, "sack", custom=Item(load=more))))) == warns
    assert dungeon.total(move(BO, "parley", 7)) == total
