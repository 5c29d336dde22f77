"""Several commands as one entry."""

import pytest

from ledger.mechanics.sheets.events import Cleared, Gained, Spent
from ledger.mechanics.together import Several
from tests.mechanics.scenario import ANN, BO, clear, gain, harm, mark, move, pick, spend


def several(*steps, crowd=False):
    return Several(steps, crowd)


def test_each_step_meets_the_sheets_as_the_one_before_left_them(fantasy):
    earn, pay = gain(BO, "wealth", 2), spend(BO, "wealth", 2)
    assert fantasy.then(several(earn, pay)) == [Gained(BO, "wealth", 2), Spent(BO, "wealth", 2)]
    assert fantasy.refuses(several(pay, earn)) == "not-enough"


def test_one_of_a_crowd_with_nothing_to_do_is_left_out_unless_all_are(fantasy):
    steps = clear(ANN, "scared"), clear(BO, "scared")
    assert fantasy.refuses(several(*steps, crowd=True)) == "nothing-to-clear"
    fantasy.play(mark(BO, "scared"))
    assert fantasy.then(several(*steps, crowd=True)) == [Cleared(BO, "scared", 1)]
    assert fantasy.refuses(several(*steps)) == "nothing-to-clear"


def test_one_of_a_crowd_who_cannot_pay_is_not_left_out(fantasy):
    assert fantasy.refuses(several(spend(ANN, "wealth"), spend(BO, "wealth"), crowd=True)) == "not-enough"


def test_the_same_dice_of_harm_on_several_are_thrown_once(fantasy):
    faces = iter([2, 5])
    fantasy.play(several(harm(ANN, "1d6"), harm(BO, "1d6")), roller=lambda sides: next(faces))
    assert (fantasy.value(ANN, "roughed-up"), fantasy.value(BO, "roughed-up")) == (2, 2)


@pytest.mark.parametrize(
    ("steps", "what"),
    [
        ((move(ANN, "take-a-risk", 7), move(BO, "take-a-risk", 7)), "roll"),
        ((move(ANN, "prepare", None, "day"), move(BO, "catch-your-breath")), "move"),
        ((move(ANN, "prepare"), move(BO, "prepare")), "open choice"),
    ],
)
def test_an_entry_has_one_roll_one_move_and_one_open_choice(fantasy, steps, what):
    assert f"only one {what}." in fantasy.says(several(*steps))


def test_an_entry_answers_one_earlier_entry(fantasy):
    rolls = [fantasy.play(move(who, "fight", 7)).number for who in (ANN, BO)]
    assert "one earlier entry" in fantasy.says(several(*(pick("blow", on=roll) for roll in rolls)))


def test_a_helper_helps_once_in_an_entry(fantasy):
    helping = move(BO, "help", on=fantasy.play(move(ANN, "fight", 5)).number, field="steady")
    assert "only one help from each helper" in fantasy.says(several(helping, helping))
