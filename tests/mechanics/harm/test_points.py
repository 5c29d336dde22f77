"""Harm as damage: the attacker's own dice, less armor, off hit points."""

import pytest

from ledger.mechanics.characters.cast import Add
from ledger.mechanics.harm.commands import Heal
from ledger.mechanics.sheets.bookkeeping import Set
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    dice,
    gain,
    harm,
    hit,
    move,
)


@pytest.mark.parametrize(
    ("before", "blow", "taken"),
    [
        ([], hit(ANN, FOE, 10), 9),
        ([], hit(ANN, FOE, 1), 0),
        ([], hit(ANN, FOE, 4, item="long-sword"), 4),
        ([], hit(ANN, FOE, 4, item="dueling-rapier"), 4),
        ([], hit(FOE, BO, 4), 5),
        ([], hit(FOE, BO, 4, tags="ignores-armor"), 6),
        ([move(ANN, "hack-and-slash", 10, "press:3")], hit(ANN, FOE, 4), 6),
        ([move(BO, "volley", 8, "glancing:3")], hit(BO, FOE, 8), 4),
        ([move(BO, "volley", 8, "glancing:6")], hit(BO, FOE, 2), 0),
        ([gain(ANN, "damage-bonus", 2)], hit(ANN, FOE, 4), 5),
        ([Set(FOE, "damage", "D8 + 2")], hit(FOE, ANN, 5), 7),
        ([Set(FOE, "damage", "b[2d6]")], hit(FOE, ANN, 2, 5), 5),
    ],
)
def test_damage(dungeon, before, blow, taken):
    hp = dungeon.value(blow.target, "hp")
    assert dungeon.play(*before, blow).harm == taken
    assert dungeon.value(blow.target, "hp") == hp - taken


def test_damage_forward_is_used_up(dungeon):
    dungeon.play(gain(ANN, "damage-bonus", 2))
    assert [dungeon.play(hit(ANN, FOE, 4)).harm for _ in range(2)] == [5, 3]


def test_hit_points_stay_between_zero_and_the_maximum(dungeon):
    assert "1d10 can't show 11" in dungeon.says(hit(ANN, FOE, 11))
    dungeon.play(harm(ANN, 30))
    assert (dungeon.value(ANN, "hp"), dungeon.fate(ANN)) == (0, "down")
    dungeon.play(move(ANN, "make-camp"))
    assert dungeon.values(ANN, "hp rations") == (13, 4)
    dungeon.play(Heal(ANN, 40))
    assert (dungeon.value(ANN, "hp"), dungeon.refuses(Heal(ANN, 1))) == (25, "unhurt")


def test_the_unhurt_can_still_make_camp(dungeon):
    dungeon.play(move(ANN, "make-camp"))
    assert dungeon.values(ANN, "hp rations") == (25, 4)


def test_nothing_is_soaked(dungeon):
    assert dungeon.refuses(harm(BO, 3, soaks="armor")) == "has-hit-points"


@pytest.mark.parametrize(("rats", "others", "bonus"), [(4, (), 3), (4, (FOE,), 1), (3, (FOE,), 0)])
def test_attackers_are_shared_among_their_targets(dungeon, rats, others, bonus):
    first, *fellows = (added.who for added in dungeon.play(Add("npc", "Rat", copies=rats)).events)
    assert dungeon.when(hit(first, ANN, 2, fellows=tuple(fellows), others=others)).harm == 2 + bonus


@pytest.mark.parametrize("damage", ["quite a lot", "3", "d8 and poison", "0d6", "1000d6"])
def test_damage_that_is_no_dice_is_refused_when_given(dungeon, damage):
    assert dungeon.refuses(Add("npc", "Thing", (("damage", damage),))) == "not-rollable"
    assert dungeon.refuses(Set(FOE, "damage", damage)) == "not-rollable"


@pytest.mark.parametrize(("thrown", "hp"), [(8, 21), (2, 15)])
def test_arcane_art_heals_only_on_a_hit(dungeon, thrown, hp):
    bard = dungeon.add("pc", "Al", playbook="bard")
    dungeon.play(harm(ANN, 10), move(bard, "arcane-art", thrown, "heal", target=ANN, rolled=(dice(6),)))
    assert dungeon.value(ANN, "hp") == hp
