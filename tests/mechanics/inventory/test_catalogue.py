"""Every item, under the name that the game gives it, with its load, cost and tags."""

import pytest

from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.sheets.events import Spent
from tests.mechanics.scenario import (
    ANN,
)

# names, load, cost, tags
GOODS = [
    (
        "Candle, chalk, needle & thread, ball of twine, torch, bowl & spoon, mug, cup, jug, cooking oil, "
        "fishing line & hook, lamp oil, whetstone, wooden mallet, wooden stake, hunk of coal, wax, bandages, "
        "pouch, purse, wineskin (empty), soap, extra pair of socks, cowbell, quill",
        0, 0, "",
    ),
    (
        "Decent knife, tinderbox, glass vial, pot of ink, some sheets of paper, holy water, incense, "
        "pouch of table salt, pouch of common herbs, healing poultice, pipeleaf, flask of spirits, "
        "coil of silken rope, hand mirror, iron spike, map case, scroll case, small hourglass",
        0, 1, "",
    ),
    ("Map, lock, magnifying glass, wire cutter, glass cutter", 0, 2, ""),
    ("Spyglass, lock picks", 0, 3, ""),
    (
        "Bedroll, large sack (empty), coil of hemp rope, drum, extra set of simple clothes, wineskin (full), "
        "shovel, spade, bundle of kindling, extra shoes, blanket, lead ingot, iron ingot, fish net",
        1, 0, "",
    ),
    ("Jug of water, jug of cheap ale", 2, 0, ""),
    ("Bundle of firewood, portable anvil, quarter keg", 3, 0, "burdensome"),
    (
        "Grappling hook, mattock, lantern, bottle of good wine, blank book, length of chain, "
        "extra pair of boots, winter clothes",
        1, 1, "",
    ),
    ("Block & tackle, manacles, alchemical kit, religious text, book of lore", 1, 2, ""),
    ("Tent, roll-up sledge", 2, 1, ""),
    ("Belt & pouches, bandolier & pouches", 1, 1, "at-hand"),
    ("Satchel", 1, 1, "worn"),
    ("Backpack, coat of pockets, cloak of pockets, robe of pockets", 1, 2, "worn"),
    ("Frame pack", 1, 2, "worn burdensome"),
    ("Light armor", 1, 2, "worn cumbersome"),
    ("Heavy armor", 2, 3, "worn burdensome"),
    ("Shield", 1, 1, "-1harm tight"),
    ("Tindertwig, raw alchemical reagents, hallucinogenic drug, antitoxin, smoke stick", 0, 1, ""),
    ("Sovereign glue, potent acid, deadly poison, pocket watch", 0, 2, ""),
    ("Full plate armor", 2, 6, "worn burdensome fitted"),
    ("Riding horse, draft horse", 0, 2, ""),
    ("Warhorse", 0, 6, "fearless"),
    ("Pack animal, donkey, mule, llama", 0, 1, ""),
    ("Sword", 1, 2, "melee quick sharp tricky"),
    ("Axe, pick", 1, 1, "melee ap1 sharp sticks"),
    ("Mace, hammer", 1, 1, "melee heavy"),
    ("Flail", 1, 2, "melee forceful heavy tricky"),
    ("Spears (x2)", 1, 1, "melee thrown sharp"),
    ("Staff", 1, 0, "-1harm melee quick 2h"),
    ("Club, cudgel", 1, 0, "-1harm melee"),
    ("Dagger", 0, 1, "tight thrown quick sharp"),
    ("Polearm", 2, 2, "+1harm reach heavy sharp 2h burdensome"),
    ("Longspear", 1, 1, "reach sharp 2h burdensome"),
    ("Great axe, great pick", 2, 2, "+1harm melee ap2 forceful sharp heavy 2h sticks"),
    ("Greatsword", 2, 4, "+1harm melee quick sharp heavy tricky 2h"),
    ("Maul", 2, 1, "melee ap1 forceful heavy 2h burdensome"),
    ("Bow", 1, 1, "ranged aimed sharp ammo 2h"),
    ("Longbow", 1, 2, "+1harm ranged ap1 aimed sharp ammo tricky 2h"),
    ("Crossbow", 1, 2, "ranged ap1 aimed sharp ammo reload 2h"),
    ("Hand crossbow", 1, 3, "ranged aimed sharp ammo reload"),
    ("Heavy crossbow", 2, 3, "+1harm ranged ap1 aimed sharp ammo slow-reload 2h"),
    ("Quiver of arrows, quiver of bolts", 1, 1, "ammunition"),
    ("Pouch of sling stones", 1, 0, "ammunition"),
    ("Bunch of dirks", 1, 1, "thrown sharp"),
    ("Alchemist's fire", 1, 2, "thrown area burning dangerous fragile"),
    ("Flintlock pistol", 0, 4, "ap1 ranged aimed slow-reload dangerous"),
    ("Blunderbuss", 1, 4, "+1harm ap2 ranged aimed slow-reload dangerous 2h"),
    ("Shot & powder", 0, 2, "fragile"),
    ("Powder grenade", 0, 4, "+1harm thrown area dangerous fragile"),
]  # fmt: skip


@pytest.mark.parametrize(("names", "load", "cost", "tags"), GOODS)
def test_every_item(fantasy, names, load, cost, tags):
    for name in names.split(", "):
        bought = fantasy.when(GetItem(ANN, name, buy=True))
        (held,) = bought.after.characters[ANN].items.values()
        paid = sum(spent.amount for spent in bought.all(Spent))
        assert (held.item.load, paid, held.item.tags) == (load, cost, tuple(tags.split())), name


def test_each_name_is_a_different_item_and_there_are_no_others(fantasy):
    names = [name for listed, *_ in GOODS for name in listed.split(", ")]
    found = [fantasy.when(GetItem(ANN, name)).command.item for name in names]
    assert sorted([*found, "supplies", "lodging"]) == sorted(fantasy.state.rules.items)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("spear", "pair of spears"),
        ("rope", "coil of hemp rope"),
        ("hemp rope", "coil of hemp rope"),
        ("plate", "full plate armor"),
        ("large sack", "large sack (empty)"),
        ("table salt", "pouch of table salt"),
        ("torches", "torch"),
        ("candles", "candle"),
        ("a lantern", "lantern"),
        ("BLUND", "blunderbuss"),
    ],
)
def test_an_item_answers_to_what_people_call_it(fantasy, typed, name):
    fantasy.play(GetItem(ANN, typed))
    assert fantasy.carrying(ANN) == {name: 1}


def test_a_name_that_fits_several_lists_them(fantasy):
    assert "riding-horse or draft-horse" in fantasy.says(GetItem(ANN, "horse"))
