"""A session under way in each built-in game, and so in each style of harm."""

import pytest

from ledger.mechanics.characters.playbooks import TakePlaybook
from ledger.mechanics.sheets.events import FieldSet
from tests.mechanics.scenario import ANN, BO, FOE, START, Given


@pytest.fixture
def _own_folder():
    """The rules touch no file, so these tests need no folder."""


@pytest.fixture
def data_folder():
    """Nor is anything backed up."""


def _sheet(who, **values):
    return [FieldSet(who, name.replace("_", "-"), value) for name, value in values.items()]


@pytest.fixture
def fantasy():
    """Ann has 20 Wealth and 4 Supplies, and Bo 2 Supplies. Foe is large, has 4 HP, and keeps the best die."""
    return Given(
        "fantasy",
        *_sheet(ANN, wealth=20, supplies=4),
        *_sheet(BO, supplies=2),
        *_sheet(FOE, hp=4, size="large", harm_die="best"),
        START,
    )


@pytest.fixture
def apocalypse():
    """Ann has a different number in each stat, and 4 barter. Bo has Hx+2 with her. Foe deals 2 harm."""
    return Given(
        "apocalypse",
        *_sheet(ANN, cool=1, hard=2, hot=-2, sharp=-1, weird=3, barter=4),
        FieldSet(BO, f"hx.{ANN}", 2),
        *_sheet(FOE, weapon=2),
        START,
    )


@pytest.fixture
def dungeon():
    """Ann is a fighter with STR +2, DEX −1 and 25 HP. Bo is a thief with 1 armor and two bonds with her."""
    return Given(
        "dungeon-world",
        *_sheet(ANN, strength=16, constitution=15, dexterity=8),
        FieldSet(BO, f"bonds.{ANN}", 2),
        *_sheet(FOE, hp=20, armor=1, damage="d6+2"),
        TakePlaybook(ANN, "fighter"),
        TakePlaybook(BO, "thief"),
        START,
    )
