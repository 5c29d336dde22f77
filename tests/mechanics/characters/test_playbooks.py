"""What a playbook starts a PC with, and what changes when they take another."""

import pytest

from ledger.mechanics.characters.cast import Add
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.characters.playbooks import PlaybookTaken, TakePlaybook
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.sheets.bookkeeping import Set
from tests.mechanics.scenario import ANN, BO, FOE, move, spend


@pytest.mark.parametrize(
    ("playbook", "start", "own_trait", "items", "magic"),
    [
        (
            "warden",
            ("best", 3, 2),
            ("Fierce", 3, "strong", "grim"),
            "sword, shield, light armor, satchel",
            [],
        ),
        (
            "hedge-witch",
            ("worst", 2, 3),
            ("Uncanny", 3, "fey", "learned"),
            "staff, cloak of pockets, pouch of common herbs",
            ["Hexing", "Warding"],
        ),
        (
            "wayfarer",
            ("middle", 4, 3),
            ("Sly", 3, "light-footed", "glib"),
            "bow, quiver of arrows, dagger, backpack",
            [],
        ),
    ],
)
def test_a_playbook_fills_the_sheet(fantasy, playbook, start, own_trait, items, magic):
    added = fantasy.play(Add("pc", "Cy", playbook=playbook))
    cy = added.first(CharacterAdded).who
    assert (added.advice, fantasy.values(cy, "harm-die wealth supplies")) == ({}, start)
    assert own_trait in [(one.name, one.boxes, *one.qualities) for one in fantasy.sheet(cy).traits.values()]
    assert (", ".join(fantasy.carrying(cy)), list(fantasy.lines(cy, "move"))) == (items, magic)


def test_given_values_outrank_the_playbook(fantasy):
    assert fantasy.value(fantasy.add("pc", "Cy", "wealth=9", playbook="warden"), "wealth") == 9


@pytest.mark.parametrize(
    ("book", "die"), [("hedge-witch", "worst"), ("wayfarer", "middle"), ("Pirate", "best")]
)
def test_the_harm_die_follows_the_playbook_and_the_purse_does_not(fantasy, book, die):
    cy = fantasy.add("pc", "Cy", playbook="warden")
    fantasy.play(TakePlaybook(cy, book))
    assert fantasy.values(cy, "harm-die wealth") == (die, 3)


def test_a_playbook_that_the_rules_lack_is_only_a_name(fantasy):
    taken = fantasy.when(TakePlaybook(ANN, "Pirate"))
    assert (taken.events, list(taken.advice)) == ((PlaybookTaken(ANN, "Pirate"),), ["only-a-name"])


def test_only_a_pc_takes_one_and_not_the_one_that_they_have(dungeon):
    assert dungeon.refuses(TakePlaybook(FOE, "thief")) == "only-a-pc"
    assert dungeon.refuses(TakePlaybook(BO, "thief")) == "known-already"


@pytest.mark.parametrize(
    ("playbook", "hp", "damage", "load", "moves"),
    [
        ("bard", 6, 6, 9, 4),
        ("cleric", 8, 6, 10, 5),
        ("druid", 6, 6, 6, 5),
        ("fighter", 10, 10, 12, 3),
        ("paladin", 10, 10, 12, 4),
        ("ranger", 8, 8, 11, 4),
        ("thief", 6, 8, 9, 5),
        ("wizard", 4, 4, 7, 5),
    ],
)
def test_a_class(dungeon, playbook, hp, damage, load, moves):
    al = dungeon.add("pc", "Al", "constitution=9 strength=13", playbook=playbook)
    assert dungeon.values(al, "hp damage load") == (hp + 9, f"d{damage}", load + 1)
    assert len(dungeon.lines(al, "move")) == moves


@pytest.fixture
def cleric(dungeon):
    """She has STR +3, WIS +2 and INT +0."""
    return dungeon.add("pc", "Odile", "wisdom=16 strength=18", playbook="cleric")


def test_a_new_class_ends_the_old_ones_swap(dungeon, cleric):
    casting = move(cleric, "cast-a-spell", 6)
    assert dungeon.when(casting).roll.modifier == 2
    assert dungeon.play(TakePlaybook(cleric, "wizard"), casting).roll.modifier == 0


def test_a_swap_of_their_own_outlasts_the_class(dungeon, cleric):
    dungeon.play(Learn(cleric, "cast-a-spell", stat="str"), TakePlaybook(cleric, "wizard"))
    assert dungeon.when(move(cleric, "cast-a-spell", 6)).roll.modifier == 3


def test_a_new_class_brings_its_own_die_hit_points_and_load(dungeon, cleric):
    dungeon.play(spend(cleric, "rations", 2), TakePlaybook(cleric, "wizard"))
    assert dungeon.values(cleric, "damage max-hp hp load rations") == ("d4", 4 + 10, 4 + 10, 7 + 3, 5 - 2)


def test_a_die_that_was_set_by_hand_stays(dungeon, cleric):
    dungeon.play(Set(cleric, "damage", "d8"), TakePlaybook(cleric, "wizard"))
    assert dungeon.value(cleric, "damage") == "d8"


def test_a_playbook_gives_no_second_of_what_is_carried(fantasy):
    fantasy.play(GetItem(ANN, "sword"), TakePlaybook(ANN, "warden"))
    assert fantasy.carrying(ANN) == {"sword": 1, "shield": 1, "light armor": 1, "satchel": 1}
