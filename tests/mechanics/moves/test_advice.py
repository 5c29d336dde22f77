"""Warnings about a move that is recorded all the same."""

import pytest

from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.story.notes import Note
from ledger.mechanics.story.sessions import Attend, Scene
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    harm,
    hit,
    mark,
    move,
)


@pytest.mark.parametrize(
    "condition", ["miserable", "scared", "confused", "exhausted", "furious", "wounded", "maimed", "dying"]
)
def test_a_condition_reminds_the_gm_and_subtracts_nothing(fantasy, condition):
    made = fantasy.play(mark(ANN, condition), move(ANN, "fight", 7))
    assert (made.roll.total, made.advice) == (
        7,
        {"marked": f"Ann is {condition}: they may have to push themselves."},
    )


def test_it_is_said_once_in_a_scene_and_again_after_a_new_mark(fantasy):
    steps = mark(ANN, "scared"), Note("On it goes"), mark(ANN, "furious"), Scene()
    assert [bool(fantasy.play(step, move(ANN, "fight", 7)).advice) for step in steps] == [
        True,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("name", ["rest-and-relax", "recover"])
def test_it_is_not_said_to_one_who_rests_or_recovers(fantasy, name):
    assert fantasy.play(mark(ANN, "wounded"), move(ANN, name, 7)).advice == {}


def test_being_burdened_reminds_the_gm(fantasy):
    assert "Ann is burdened" in fantasy.play(GetItem(ANN, "anvil"), move(ANN, "evade", 7)).advice["marked"]


def test_a_healer_is_reminded_of_their_own_conditions_and_expects_a_wound(fantasy):
    advice = fantasy.play(mark(ANN, "scared"), move(ANN, "heal", 7, target=BO)).advice
    assert "Ann is scared" in advice["marked"]
    assert advice["unexpected"] == "Bo is not wounded, maimed or dying."


def test_recover_expects_a_wound(fantasy):
    assert fantasy.when(move(ANN, "recover", 7)).advice == {"unexpected": "Ann is not wounded or maimed."}


@pytest.mark.parametrize(
    ("before", "command", "code"),
    [
        (mark(ANN, "dead"), move(ANN, "fight", 7), "dead"),
        (harm(FOE, 4), hit(FOE, ANN, 1, 1, 1), "down"),
        (Attend(ANN, absent=True), move(ANN, "fight", 7), "absent"),
    ],
)
def test_the_dead_the_beaten_and_the_absent_act_with_a_warning(fantasy, before, command, code):
    assert list(fantasy.play(before, command).advice) == [code]


def test_an_effect_that_meets_a_limit_says_so(fantasy):
    assert (
        "at-limit"
        in fantasy.play(mark(BO, "bedridden"), move(ANN, "heal", 10, "bedridden", target=BO)).advice
    )
