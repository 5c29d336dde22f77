"""Dice that are rolled for no move."""

import pytest

from ledger.dice.throws import Throw
from ledger.mechanics.dice import DiceRolled, RollDice
from tests.mechanics.scenario import (
    always,
    dice,
)


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("1d6+1", [4], 5),
        ("d20", [17], 17),
        ("w[3d6]", [5, 2, 4], 2),
        ("m[3d6]", [5, 2, 4], 4),
        ("b[3d6]-1", [5, 2, 4], 4),
    ],
)
def test_free_dice(fantasy, expression, faces, total):
    assert fantasy.when(RollDice(expression, dice(*faces))).first(DiceRolled).total == total


def test_the_program_rolls_those_that_are_not_given(fantasy):
    assert fantasy.then(RollDice("2d6+1", text="weather"), roller=always(4)) == [
        DiceRolled("2d6+1", Throw((4, 4), 8, by_program=True), 9, "weather")
    ]


def test_dice_must_be_possible(fantasy):
    assert fantasy.refuses(RollDice("1d6", dice(7))) == "impossible-dice"


@pytest.mark.parametrize("expression", ["101d6", "1d1001", "0d6", "1d0", "b[3d6", "2d6+9999999", "six"])
def test_dice_have_limits(fantasy, expression):
    assert fantasy.refusal(RollDice(expression), roller=always(1)).hints
