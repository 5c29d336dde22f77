"""One field of a sheet, as data."""

from functools import cached_property
from typing import Literal

from ledger.rulesets.types import Number, RulesetPart, Value


class Rollover(RulesetPart, frozen=True, kw_only=True):
    """On reaching `at` the field resets to `to`, and the field `gain` goes up by one."""

    at: int
    to: int
    gain: str


class Threshold(RulesetPart, frozen=True, kw_only=True):
    """On rising to `at`, or `falling` to it, the table is told `text` and the field `gain` goes up by one."""

    at: Number
    falling: bool = False
    text: str = ""
    gain: str = ""


class Field(RulesetPart, frozen=True, kw_only=True):
    """The definition of one thing on a sheet: a number, a row of boxes, a hold, a choice or a text."""

    type: Literal["counter", "stat", "boxes", "hold", "forward", "ongoing", "choice", "text"] = "counter"
    name: str = ""
    group: str = ""
    default: Value = 0
    min: Number | None = None
    max: Number | None = None
    levels: tuple[str, ...] = ()
    per: Literal["", "character", "stat", "move", "name"] = ""
    rollover: tuple[Rollover, ...] = ()
    derive: str = ""
    menu: tuple[str, ...] = ()
    menu_from: Literal["", "questions", "keys"] = ""
    quiet: bool = False
    # Boxes
    boxes: Number = 1
    labels: tuple[str, ...] = ()
    lowers: str = ""
    injury: bool = False
    reminder: str = ""
    gm_moves: tuple[str, ...] = ()
    # Holds
    ends: Literal["scene", "session", "never"] = "never"
    stacking: Literal["add", "replace", "higher"] = "add"
    bonus: int = 0
    once: bool = False
    pays: bool = False
    thresholds: tuple[Threshold, ...] = ()

    @cached_property
    def start(self) -> Number:
        """Return the number, or the formula, that the field has until it is first changed."""
        return 0 if self.holds_words else self.default

    @cached_property
    def first_level(self) -> int:
        """Return the number that the first of `levels` stands for."""
        return self.min if isinstance(self.min, int) else 0

    @cached_property
    def has_fixed_limits(self) -> bool:
        """Return whether its limits are plain numbers, with no formula to work out."""
        return all(isinstance(limit, int | None) for limit in (self.boxes, self.min, self.max))

    @cached_property
    def holds_words(self) -> bool:
        """Return whether its value is words, and not a number."""
        return self.type in ("choice", "text")

    @cached_property
    def is_aimed(self) -> bool:
        """Return whether it is a hold on one person. Under the family's own id, it is on no one."""
        return self.type == "hold" and self.per == "character"

    @cached_property
    def signed(self) -> bool:
        """Return whether its value is written with a sign, as +1."""
        return self.type in ("stat", "forward", "ongoing")
