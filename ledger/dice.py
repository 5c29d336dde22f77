"""Dice: reading expressions and typed faces, and throwing what was not typed."""

import re
from collections.abc import Callable
from random import SystemRandom
from typing import NamedTuple

from msgspec import Struct

from ledger import limits
from ledger.errors import Refusal
from ledger.names import plural

Roller = Callable[[int], int]
"""Gives one face of a die with that many sides."""

KEEPS = {"w": "worst", "m": "middle", "b": "best"}

_EXPRESSION = re.compile(
    r"(?:(?P<keep>[wmb])\[)?(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9})(?(keep)\])(?P<add>[+-][0-9]{1,9})?"
)


class Throw(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Dice as they fell. `faces` is empty when only their `value` was called out."""

    faces: tuple[int, ...] = ()
    value: int = 0
    by_program: bool = False


class Expression(NamedTuple):
    """`2d6+1`, or `b[3d6]`: some like dice, summed or with one kept, plus a number."""

    dice: int
    sides: int
    add: int = 0
    keep: str = ""

    def __str__(self) -> str:
        dice = f"{self.dice}d{self.sides}"
        return (f"{self.keep[0]}[{dice}]" if self.keep else dice) + (f"{self.add:+}" if self.add else "")

    def throw(self, typed: Throw | None, roller: Roller) -> Throw:
        """Check the dice that were typed, or roll if there are none. The value leaves out `add`."""
        if typed is None:
            typed = Throw(tuple(roller(self.sides) for _ in range(self.dice)), by_program=True)
        faces = typed.faces or ((typed.value,) if self.dice == 1 else ())
        counted = 1 if self.keep else self.dice
        if not faces and counted <= typed.value <= counted * self.sides:
            return typed
        if len(faces) == self.dice and all(1 <= face <= self.sides for face in faces):
            return Throw(faces, self._value(faces), typed.by_program)
        shown = ",".join(map(str, faces or (typed.value,)))
        raise Refusal(
            "impossible-dice",
            "{dice}d{sides} can't show {shown}.",
            self._what_fits(),
            dice=self.dice,
            sides=self.sides,
            shown=shown,
        )

    def _what_fits(self) -> str:
        faces = f"Give {plural(self.dice, 'face')} from 1 to {self.sides}"
        if self.dice == 1:
            return f"{faces}."
        if self.keep:
            return f"{faces}, or the die kept."
        return f"{faces}, or a sum from {self.dice} to {self.dice * self.sides}."

    def _value(self, faces: tuple[int, ...]) -> int:
        if not self.keep:
            return sum(faces)
        return sorted(faces)[{"worst": 0, "middle": len(faces) // 2, "best": -1}[self.keep]]


TWO_D6 = Expression(2, 6)


def parse_expression(typed: str) -> Expression:
    found = _EXPRESSION.fullmatch("".join(typed.lower().replace("−", "-").split()))
    if not found:
        raise Refusal(
            "not-an-expression",
            "'{typed}' is not a dice expression.",
            "Write one like 2d6, 1d6+1, or w[3d6], m[3d6], b[3d6] for the worst, middle or best die.",
            typed=typed[: limits.NAME],
        )
    count, sides = int(found["count"] or 1), int(found["sides"])
    if not (1 <= count <= limits.DICE and 2 <= sides <= limits.SIDES):
        raise Refusal(
            "unrollable",
            "Can't roll {dice}d{sides}.",
            f"Roll 1 to {limits.DICE} dice of 2 to {limits.SIDES} sides.",
            dice=count,
            sides=sides,
        )
    return Expression(count, sides, limits.number(int(found["add"] or 0)), KEEPS.get(found["keep"], ""))


def parse_throw(typed: str) -> Throw:
    """`3,4` is two faces; `7` is a sum, or the one die that counts."""
    parts = re.split(r"\s*[,+]\s*|\s+", typed.strip(), maxsplit=limits.DICE)
    if not all(re.fullmatch("[0-9]{1,7}", part) for part in parts):
        raise Refusal(
            "not-dice",
            "Can't read '{typed}' as dice.",
            "Give the faces, such as 3,4, or their sum.",
            typed=typed[: limits.NAME],
        )
    numbers = tuple(map(int, parts))
    return Throw(faces=numbers) if len(numbers) > 1 else Throw(value=numbers[0])


def system_roller(sides: int) -> int:
    return SystemRandom().randint(1, sides)


def no_roller(sides: int) -> int:
    """For deciding a past entry again, when dice are never rolled anew."""
    raise Refusal(
        "no-dice", "That would need dice that were never thrown.", "Undo the entry and play it again."
    )


def band_of(total: int) -> str:
    return "10+" if total >= 10 else "7-9" if total >= 7 else "6-"
