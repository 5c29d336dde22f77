"""Dice, bands, waiting bonuses and choices, in the way that both games share."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.dice.notation import parse_expression, parse_throw
from ledger.dice.throws import TWO_D6, system_roller
from ledger.domain.errors import Refusal


@pytest.mark.parametrize(
    ("total", "band"), [(2, "6-"), (6, "6-"), (7, "7-9"), (9, "7-9"), (10, "10+"), (12, "10+")]
)
def test_bands(vale, total, band):
    assert vale(f"roll Bryn take-a-risk --dice {total}")["roll"]["band"] == band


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


def test_the_system_die_has_six_faces():
    assert {system_roller(6) for _ in range(600)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("expression", "dice", "total"),
    [
        ("1d6+1", "4", 5),
        ("d20", "17", 17),
        ("w[3d6]", "5,2,4", 2),
        ("m[3d6]", "5,2,4", 4),
        ("b[3d6]-1", "5,2,4", 4),
    ],
)
def test_free_dice(vale, expression, dice, total):
    assert vale(f"dice {expression} --dice {dice}")["roll"]["total"] == total


@pytest.mark.parametrize("expression", ["101d6", "1d1001", "0d6", "1d0", "b[3d6", "2d6+9999999", "six"])
def test_dice_have_limits(vale, expression):
    vale.refused(f"dice {expression}")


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


def test_forward_goes_with_the_next_roll_and_ongoing_stays(vale):
    vale.play("gain Bryn forward 2 \n gain Bryn ongoing -1 \n dice 2d6 \n hit Bryn Ogre --dice 1,1,1")
    assert [vale("roll Bryn evade --dice 7")["roll"]["total"] for _ in range(2)] == [8, 6]
    vale("clear Bryn ongoing")
    assert vale("roll Bryn evade --dice 7")["roll"]["total"] == 7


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


def test_a_choice_without_effects_lapses_after_the_next_session(vale):
    vale.play("roll Bryn fight --dice 7 \n roll Bryn scrounge --dice 7 \n session end \n session start")
    assert [choice["entry"] for choice in vale("status")["choices"]] == [6, 7]
    vale("session end")
    assert [choice["entry"] for choice in vale("status")["choices"]] == [7]


def test_the_limit_on_open_choices_spares_those_that_change_a_sheet(vale, monkeypatch):
    monkeypatch.setattr("ledger.domain.limits.OPEN_CHOICES", 2)
    vale.play("roll Bryn scrounge --dice 7 \n" + "roll Bryn fight --dice 7 \n" * 4)
    assert [choice["entry"] for choice in vale("status")["choices"]] == [6, 9, 10]
