"""Finding, buying and producing items."""

import pytest

from ledger.mechanics.inventory.events import ItemGained
from ledger.mechanics.inventory.getting import GetItem, Restock
from ledger.mechanics.sheets.events import Cleared, Spent
from ledger.rulesets.model import Item
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    hit,
    mark,
    move,
)


def have(item):
    return move(ANN, "have-what-you-need", item=item)


def test_adding_is_free_and_buying_is_not(fantasy):
    fantasy.play(GetItem(ANN, "sword"), GetItem(ANN, "sword", buy=True, amount=2))
    assert (fantasy.carrying(ANN), fantasy.value(ANN, "wealth")) == ({"sword": 3}, 16)
    assert "Bo has 0 Wealth" in fantasy.says(GetItem(BO, "sword", buy=True))


def test_the_market_costs_nothing_until_something_is_bought(apocalypse):
    apocalypse.play(move(ANN, "go-to-market", 8, "pricey"))
    assert apocalypse.value(ANN, "barter") == 4
    apocalypse.play(GetItem(ANN, "pistol", buy=True, cost=2))
    assert apocalypse.value(ANN, "barter") == 2


@pytest.mark.parametrize("name", ["full-plate", "Full plate armor"])
def test_an_agreed_price_changes_nothing_else(fantasy, name):
    fantasy.play(GetItem(ANN, name, buy=True, cost=9), mark(ANN, "armor", 3))
    assert fantasy.values(ANN, "wealth burdened armor") == (11, 1, 3)


def test_an_item_of_the_tables_own(fantasy):
    fantasy.play(
        GetItem(ANN, "bell clapper", buy=True, cost=3, custom=Item(load=2, tags=("+1harm", "burdensome")))
    )
    assert fantasy.values(ANN, "wealth burdened") == (17, 1)
    assert fantasy.when(hit(ANN, BO, 3, 3, 3, item="clapper")).harm == 4
    fantasy.play(GetItem(ANN, "bell clapper", buy=True))
    assert (fantasy.carrying(ANN), fantasy.value(ANN, "wealth")) == ({"bell clapper": 2}, 14)


def test_a_listed_item_takes_a_further_tag(fantasy):
    mace = fantasy.play(GetItem(ANN, "mace", custom=Item(tags=("+1harm",)))).first(ItemGained).item
    assert mace.tags == ("melee", "heavy", "+1harm")
    assert "a different mace" in fantasy.says(GetItem(ANN, "mace"))


def test_a_tag_whose_number_no_rule_reads_is_refused(fantasy):
    assert "+1harm" in fantasy.says(GetItem(ANN, "maul", custom=Item(tags=("12-harm",))))
    assert fantasy.when(GetItem(ANN, "relic", custom=Item(tags=("9mm",)))).advice == {
        "free-tag": "No rule reads 9mm."
    }


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (GetItem(ANN, "zither"), "unknown"),
        (GetItem(ANN, "sword", amount=0), "bad-amount"),
        (GetItem(ANN, "zither", cost=-1), "bad-amount"),
        (Restock(ANN), "nothing-to-clear"),
        (Restock(FOE), "no-gear"),
        (have(""), "which-item"),
    ],
)
def test_what_is_refused(fantasy, command, code):
    assert fantasy.refuses(command) == code


def test_supplies_cost_1_each(fantasy):
    fantasy.play(GetItem(ANN, "1 Supplies", buy=True, amount=2))
    assert (fantasy.values(ANN, "supplies wealth"), fantasy.carrying(ANN)) == ((6, 18), {})


@pytest.mark.parametrize(
    ("name", "weeks", "comforts", "cost"),
    [
        ("a roof over your head", 1, "", 0),
        ("a roof over your head", 1, "safe", 1),
        ("lodging", 2, "comfortable private", 4),
        ("lodging", 1, "safe comfortable private luxurious prestigious convenient", 6),
    ],
)
def test_lodging_costs_1_a_week_for_each_comfort(fantasy, name, weeks, comforts, cost):
    fantasy.play(GetItem(ANN, name, buy=True, amount=weeks, custom=Item(tags=tuple(comforts.split()))))
    assert (fantasy.value(ANN, "wealth"), fantasy.carrying(ANN)) == (20 - cost, {})


@pytest.mark.parametrize(
    ("item", "left"),
    [("lantern", (3, 19, 0)), ("tent", (2, 19, 0)), ("chalk", (4, 20, 1)), ("spyglass", (4, 17, 1))],
)
def test_having_what_you_need_pays_load_in_supplies_and_cost_in_wealth(fantasy, item, left):
    fantasy.play(GetItem(ANN, "satchel"), have(item))
    assert fantasy.values(ANN, "supplies wealth gear") == left
    assert item in fantasy.carrying(ANN)


def test_only_the_burdened_have_burdensome_things(fantasy):
    assert fantasy.refuses(have("anvil")) == "not-burdened"
    fantasy.play(GetItem(ANN, "longspear"), have("anvil"))
    assert fantasy.value(ANN, "supplies") == 1


@pytest.mark.parametrize(
    "items",
    [
        "tindertwig reagents drug antitoxin smoke-stick glue acid poison watch full-plate",
        "alchemists-fire pistol blunderbuss shot grenade",
        "riding-horse draft-horse warhorse pack-animal donkey mule llama",
        "lodging supplies",
    ],
)
def test_only_mundane_gear_can_be_had(fantasy, items):
    assert {fantasy.refuses(have(item)) for item in items.split()} == {"not-mundane"}


def test_gear_runs_out_and_1_supplies_clears_it_all(fantasy):
    assert fantasy.refusal(have("chalk")).remedies[0].action == "buy-container"
    fantasy.play(GetItem(ANN, "belt"), have("chalk"), have("wax"))
    assert fantasy.refusal(have("soap")).remedies[0].action == "restock"
    assert fantasy.then(Restock(ANN)) == [Spent(ANN, "supplies", 1), Cleared(ANN, "gear", 2)]
