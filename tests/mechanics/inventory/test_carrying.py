"""The slots that goods fill, and the boxes that they give."""

import pytest

from ledger.mechanics.inventory.carrying import loads
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.inventory.handing import DropItem, StowItem
from ledger.mechanics.sheets.bookkeeping import Set
from tests.mechanics.scenario import (
    ANN,
    BO,
    gain,
    move,
)


def slots(given, who):
    return " ".join(
        f"{slot} {load}/{room}" for slot, (load, room) in loads(given.state, given.sheet(who)).items()
    )


@pytest.mark.parametrize(
    ("name", "armor", "gear", "pack"),
    [
        ("belt", 0, 2, 0),
        ("bandolier", 0, 2, 0),
        ("satchel", 0, 3, 3),
        ("backpack", 0, 4, 6),
        ("frame pack", 0, 6, 6),
        ("coat", 0, 3, 0),
        ("cloak", 0, 3, 0),
        ("robe", 0, 3, 0),
        ("shield", 1, 0, 0),
        ("light armor", 1, 0, 0),
        ("heavy armor", 2, 0, 0),
        ("full plate armor", 3, 0, 0),
        *((animal, 0, 0, 6) for animal in ("riding horse", "draft horse", "warhorse", "mule")),
    ],
)
def test_what_an_item_gives(fantasy, name, armor, gear, pack):
    fantasy.play(GetItem(ANN, name))
    assert (fantasy.boxes(ANN, "armor"), fantasy.boxes(ANN, "gear")) == (armor, gear)
    assert f"/{6 + pack} burdened" in slots(fantasy, ANN)


@pytest.mark.parametrize(
    ("item", "filled"),
    [
        ("dagger", "worn 0/3 pack 2/6 burdened 0/3"),
        ("tent", "worn 0/3 pack 4/6 burdened 0/3"),
        ("satchel", "worn 1/3 pack 2/9 burdened 0/3"),
        ("anvil", "worn 0/3 pack 2/6 burdened 3/3"),
        ("heavy-armor", "worn 2/3 pack 2/6 burdened 2/3"),
    ],
)
def test_items_and_supplies_fill_slots(fantasy, item, filled):
    assert (fantasy.play(GetItem(BO, item)).advice, slots(fantasy, BO)) == ({}, filled)


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        (GetItem(BO, "tent", amount=3), "8 load in 6 pack"),
        (GetItem(BO, "coat", amount=4), "4 load in 3 worn"),
        (GetItem(BO, "keg", amount=2), "6 load in 3 burdened"),
        (GetItem(BO, "supplies", amount=5), "7 load in 6 pack"),
        (gain(BO, "supplies", 5), "7 load in 6 pack"),
        (Set(BO, "supplies", "7"), "7 load in 6 pack"),
    ],
)
def test_going_over_warns_and_is_recorded(fantasy, command, warning):
    assert fantasy.when(command).advice == {"overloaded": f"Bo has {warning} slots."}


def test_it_does_not_warn_again_while_the_load_eases(fantasy):
    assert fantasy.play(GetItem(BO, "tent", amount=4), DropItem(BO, "tent")).advice == {}


def test_slot_counts_belong_to_the_character(fantasy):
    assert fantasy.play(Set(BO, "pack-slots", "8"), GetItem(BO, "tent", amount=3)).advice == {}


def test_a_spare_suit_protects_nobody_and_fills_no_worn_slot(fantasy):
    assert fantasy.play(GetItem(ANN, "full plate"), GetItem(ANN, "heavy armor")).advice.keys() == {
        "spare",
        "overloaded",
    }
    assert (fantasy.boxes(ANN, "armor"), slots(fantasy, ANN)) == (3, "worn 2/3 pack 4/6 burdened 4/3")


def test_only_the_best_worn_armor_counts_and_a_shield_adds(dungeon):
    dungeon.play(GetItem(BO, "plate"), GetItem(BO, "shield"))
    assert dungeon.value(BO, "armor") == 4


@pytest.mark.parametrize(("who", "total"), [(BO, 6), (ANN, 7)])
def test_clumsy_armor_hampers_all_but_the_armored(dungeon, who, total):
    assert dungeon.play(GetItem(who, "plate"), move(who, "parley", 7)).roll.total == total


@pytest.mark.parametrize(
    ("more", "penalty"),
    [
        ([], 1),
        ([GetItem(BO, "scale-mail")], 1),
        ([GetItem(BO, "plate")], 1),
        ([StowItem(BO, "leather", wear=True)], 0),
    ],
)
def test_only_the_armor_that_is_worn_is_clumsy(dungeon, more, penalty):
    dungeon.play(Set(BO, "strength", "18"), GetItem(BO, "plate"), *more)
    assert dungeon.total(move(BO, "spout-lore", 6)) == 6 - penalty
