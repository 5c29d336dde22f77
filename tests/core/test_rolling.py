"""Dice, waiting bonuses and choices, as they are typed and shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.dice.notation import parse_expression, parse_throw
from ledger.dice.throws import TWO_D6, system_roller
from ledger.domain.errors import Refusal


def test_the_answer_shows_the_arithmetic_and_what_is_open(vale):
    vale("move Ila help --target Bryn --mark steady")
    assert vale.text("roll bryn fight --dice 3,4 --if armed").splitlines() == [
        "#7   Bryn · Fight   3+4 +1 better armed +1 help from Ila = 9   7–9",
        "     Bryn: − waiting help from Ila",
        "     Pick 1:  1 blow   2 defend   3 position   4 opening",
    ]


@pytest.mark.parametrize("dice", ["0,4", "7,1", "1", "13", "1,2,3", "3,", "x", "-3", "3.5", "''", "٣,٤"])
def test_impossible_dice_are_refused(vale, dice):
    assert "Give" in vale.refused(f"roll Bryn fight --dice={dice}")


def test_the_program_rolls_when_no_dice_are_typed(vale):
    roll = vale("roll Bryn fight --mod 1")["roll"]
    assert roll["source"] == "program"
    assert len(roll["dice"]) == 2 and set(roll["dice"]) <= {1, 2, 3, 4, 5, 6}
    assert roll["total"] == sum(roll["dice"]) + 1


def test_free_dice(vale):
    assert vale("dice b[3d6]-1 --dice 5,2,4")["roll"]["total"] == 4
    vale.refused("dice six")


def test_the_system_die_has_six_faces():
    assert {system_roller(6) for _ in range(600)} == {1, 2, 3, 4, 5, 6}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("0123456789dwmb[]+-, "))
def test_any_text_is_dice_or_a_refusal(text):
    for read in (
        lambda: TWO_D6.throw(parse_throw(text), system_roller),
        lambda: parse_expression(text).throw(None, system_roller),
    ):
        try:
            assert read().value >= 1
        except Refusal as refusal:
            assert refusal.hints


def test_a_scoped_bonus_waits_to_be_used(vale):
    vale("roll Bryn observe --dice 7")
    assert "--use observe" in vale.text("roll Bryn take-a-risk --dice 7")
    assert vale("roll Bryn take-a-risk --dice 7 --use observe")["roll"]["total"] == 8
    vale.refused("roll Bryn take-a-risk --dice 7 --use observe")


def test_picks_can_wait_and_come_one_at_a_time(vale):
    vale.play("roll Bryn fight --dice 10 \n roll Ila evade --dice 7")
    assert vale("pick avoid")["on"] == 7
    assert vale("pick 1")["picks"] == 1
    assert "already" in vale.refused("pick blow")
    assert "Make an opening" in vale.text("pick")
    vale("pick none")
    assert vale("status")["choices"] == []


def test_a_pick_too_many_can_be_forced_as_a_ruling(vale):
    vale("roll Bryn fight --dice 7 --pick blow")
    assert "--force" in vale.refused("pick defend --on 6")
    assert vale("pick defend --on 6 --force")["rulings"]
