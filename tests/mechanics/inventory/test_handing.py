"""Dropping, giving and selling goods, and putting them on or away."""

import pytest

from ledger.mechanics.characters.cast import Retire
from ledger.mechanics.inventory.events import ItemGained, ItemLost
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.inventory.handing import DropItem, StowItem
from ledger.rulesets.model import Item
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    Given,
    mark,
)


def test_an_item_that_changes_hands_says_whose_it_was():
    idol = Item(name="jade idol", load=1)
    given = Given("fantasy", ItemGained(ANN, "jade-idol", idol))
    assert given.then(DropItem(ANN, "idol", to=BO)) == [
        ItemLost(ANN, "jade-idol"),
        ItemGained(BO, "jade-idol", idol, source=ANN),
    ]


def test_one_of_two_is_handed_over(fantasy):
    fantasy.play(GetItem(ANN, "coil of silken rope", amount=2), DropItem(ANN, "rope", to=BO))
    assert fantasy.carrying(ANN) == fantasy.carrying(BO) == {"coil of silken rope": 1}


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (DropItem(BO, "sword"), "unknown"),
        (DropItem(ANN, "chalk", 2), "bad-amount"),
        (DropItem(ANN, "chalk", 0), "bad-amount"),
        (DropItem(ANN, "all", 2), "bad-amount"),
        (DropItem(ANN, "chalk", cost=1), "bad-amount"),
        (DropItem(ANN, "chalk", to=ANN), "themself"),
        (DropItem(ANN, "chalk", sell=True), "no-price"),
        (DropItem(ANN, "chalk", to=BO, sell=True, cost=1), "not-enough"),
        (DropItem(FOE, "all"), "no-kit"),
        (StowItem(ANN, "chalk", wear=True), "no-change"),
    ],
)
def test_what_is_refused(fantasy, command, code):
    fantasy.play(GetItem(ANN, "chalk"))
    assert fantasy.refuses(command) == code


@pytest.mark.parametrize(
    ("parts", "purses"),
    [({}, (4, 20)), ({"cost": 3}, (6, 20)), ({"to": ANN}, (4, 16)), ({"to": FOE}, (4, 20))],
)
def test_a_sale_fetches_the_price_of_each_from_a_buyer_who_keeps_a_purse(fantasy, parts, purses):
    fantasy.play(GetItem(BO, "sword", amount=2), DropItem(BO, "sword", 2, sell=True, **parts))
    assert (fantasy.value(BO, "wealth"), fantasy.value(ANN, "wealth")) == purses


def test_a_whole_kit_is_every_item_and_the_supplies_even_of_the_retired(fantasy):
    fantasy.play(
        GetItem(ANN, "sword", amount=2), GetItem(ANN, "tent"), Retire(ANN), DropItem(ANN, "all", to=BO)
    )
    assert (fantasy.carrying(ANN), fantasy.values(ANN, "supplies wealth")) == ({}, (0, 20))
    assert (fantasy.carrying(BO), fantasy.value(BO, "supplies")) == ({"sword": 2, "tent": 1}, 2 + 4)


def test_a_kit_that_is_sold_leaves_the_supplies(fantasy):
    fantasy.play(GetItem(BO, "sword", amount=2), GetItem(BO, "tent"), DropItem(BO, "all", sell=True))
    assert fantasy.values(BO, "supplies wealth") == (2, 2 * 2 + 1)


def test_marks_go_with_the_boxes_of_what_is_handed_over(fantasy):
    fantasy.play(
        GetItem(ANN, "heavy armor"),
        GetItem(ANN, "shield"),
        mark(ANN, "armor", 3),
        DropItem(ANN, "heavy", to=BO),
    )
    assert (fantasy.values(ANN, "armor burdened"), fantasy.values(BO, "armor burdened")) == ((1, 0), (2, 1))


def test_a_stowed_item_gives_no_boxes_and_keeps_its_marks(fantasy):
    fantasy.play(GetItem(ANN, "satchel"), mark(ANN, "gear", 2), StowItem(ANN, "satchel"))
    assert (fantasy.boxes(ANN, "gear"), fantasy.value(ANN, "gear")) == (0, 0)
    assert fantasy.refuses(StowItem(ANN, "satchel")) == "no-change"
    fantasy.play(StowItem(ANN, "satchel", wear=True))
    assert (fantasy.boxes(ANN, "gear"), fantasy.value(ANN, "gear")) == (3, 2)


def test_wearing_one_suit_stows_any_other(fantasy):
    fantasy.play(GetItem(ANN, "heavy armor"), GetItem(ANN, "light armor"), StowItem(ANN, "light", wear=True))
    assert (fantasy.sheet(ANN).items["heavy-armor"].stowed, fantasy.boxes(ANN, "armor")) == (True, 1)


def test_a_spare_that_comes_into_use_is_as_battered_as_it_was(fantasy):
    fantasy.play(
        GetItem(BO, "light armor"),
        mark(BO, "armor"),
        GetItem(ANN, "heavy armor"),
        DropItem(BO, "light", to=ANN),
    )
    assert fantasy.value(ANN, "armor") == 0
    fantasy.play(DropItem(ANN, "heavy"))
    assert fantasy.value(ANN, "armor") == 1


def test_a_stowed_item_takes_its_marks_to_a_new_owner(fantasy):
    fantasy.play(
        GetItem(ANN, "satchel"),
        mark(ANN, "gear", 2),
        StowItem(ANN, "satchel"),
        DropItem(ANN, "satchel", to=BO),
    )
    assert fantasy.value(BO, "gear") == 2
