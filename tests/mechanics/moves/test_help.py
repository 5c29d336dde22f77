"""Helping and hindering. What late help does to the roll that it is for is a correction's work."""

import pytest

from ledger.domain.parts import Aid, Term
from ledger.mechanics.moves.events import HelpGiven, HelpUsed, MoveMade
from tests.mechanics.scenario import ANN, BO, FOE, NOW, Given, hit, mark, move, trait


def helping(who=BO, name="help", **parts):
    return move(who, name, **{"target": ANN, "field": "steady"} | parts)


def test_waiting_help_is_used_and_names_its_entry():
    used, made = Given("fantasy", HelpGiven(ANN, Aid(BO, 1, 9))).then(move(ANN, "take-a-risk", 6))
    assert (used, made.roll.terms) == (HelpUsed(ANN, (9,), cost=True), (Term(1, "help", BO, 9),))


@pytest.mark.parametrize(("name", "total"), [("help", 8), ("hinder", 5)])
def test_before_the_dice_it_waits_for_the_next_roll(fantasy, name, total):
    fantasy.play(helping(name=name))
    assert (fantasy.value(BO, "steady"), fantasy.play(hit(ANN, BO, 3, 3, 3)).harm) == (1, 3)
    assert [fantasy.total(move(ANN, "fight", 7)) for _ in range(2)] == [total, 7]


def test_after_the_dice_it_is_for_that_roll_alone(fantasy):
    on = fantasy.play(move(ANN, "fight", 6)).number
    late = fantasy.play(helping(target="", on=on))
    assert late.all(HelpGiven) == [HelpGiven(ANN, Aid(BO, 1, late.number), on)]
    assert fantasy.total(move(ANN, "fight", 7)) == 7


def test_each_helper_counts_once(fantasy):
    fantasy.play(helping())
    assert fantasy.refuses(helping()) == "helps-twice"
    assert fantasy.refuses(helping(on=fantasy.play(move(ANN, "fight", 5)).number)) == "helps-twice"


def test_help_can_mark_a_quality(fantasy):
    fantasy.play(trait(BO, "Uncanny", 0, "fey"), helping(field="fey"))
    assert fantasy.values(BO, "uncanny fey") == (0, 1)


@pytest.mark.parametrize(
    ("parts", "code"),
    [
        ({"field": ""}, "needs-detail"),
        ({"field": "scared"}, "unknown"),
        ({"target": ""}, "needs-target"),
        ({"target": BO}, "needs-target"),
        ({"target": FOE}, "needs-target"),
        ({"on": NOW}, "not-helpable"),
    ],
)
def test_help_needs_another_pc_and_a_mark(fantasy, parts, code):
    assert fantasy.refuses(helping(**parts)) == code


def test_late_help_is_for_whoever_made_the_roll(fantasy):
    on = fantasy.play(move(fantasy.add("pc", "Cy"), "fight", 6)).number
    assert fantasy.refuses(helping(on=on)) == "wrong-target"


def test_help_needs_a_free_box(fantasy):
    fantasy.play(mark(BO, "steady", 3))
    assert fantasy.refuses(helping()) == "no-room"


@pytest.mark.parametrize(("name", "change"), [("help", +1), ("interfere", -2)])
def test_a_hit_with_hx_changes_the_next_roll_and_a_partial_hit_exposes_the_helper(apocalypse, name, change):
    for thrown, band, counts in ((4, "6-", 0), (5, "7-9", 1), (7, "7-9", 1), (8, "10+", 1)):
        made = apocalypse.play(move(BO, name, thrown, target=ANN)).first(MoveMade)
        assert (made.roll.total, made.roll.band, "lay yourself open" in made.outcome) == (
            thrown + 2,
            band,
            band == "7-9",
        )
        assert apocalypse.total(move(ANN, "act-under-fire", 7)) == 8 + change * counts
    assert apocalypse.total(move(ANN, "act-under-fire", 7)) == 8


def test_hx_is_one_way_and_only_with_another_pc(apocalypse):
    assert apocalypse.when(move(ANN, "help", 7, target=BO)).roll.modifier == 0
    for target in ("", BO, FOE):
        assert "another PC" in apocalypse.says(move(BO, "help", 7, target=target))


def test_the_harm_roll_cannot_be_helped(apocalypse):
    on = apocalypse.play(move(ANN, "suffer-harm", 7)).number
    assert "not a roll that can be helped" in apocalypse.says(move(BO, "help", 10, on=on))


@pytest.mark.parametrize(("option", "total"), [("aid", 10), ("interfere", 7)])
def test_aid_or_interfere_rolls_bonds(dungeon, option, total):
    assert dungeon.total(move(BO, "aid-or-interfere", 5, option, target=ANN)) == 7
    assert dungeon.total(move(ANN, "hack-and-slash", 7)) == total


def test_where_one_helper_counts_so_does_one_hinderer(apocalypse):
    cy = apocalypse.add("pc", "Cy")
    apocalypse.play(move(BO, "help", 10, target=ANN), move(cy, "interfere", 10, target=ANN))
    assert apocalypse.total(move(ANN, "act-under-fire", 7)) == 7 + 1 + 1 - 2
