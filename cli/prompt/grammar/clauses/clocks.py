"""Countdowns: `the flood advances`, `wind the flood back 1`, `tick shortage 9:00`."""

from collections.abc import Iterator

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.finders import COUNT, NUMBER, SIGNED
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot
from cli.prompt.grammar.reasons import reason
from cli.prompt.grammar.terms import either, phrases
from cli.prompt.reading import Command
from ledger.domain import fields, world

_WAYS = {
    "+": "tick, advance, up, forward, ahead, fill, fill in, mark, progress, bump, add, gain, increase",
    "-": "back, down, backward, rewind, untick, erase, clear, reduce, lose, remove",
    "0": "reset, empty",
}
_WAY = either("tick or back", *(phrases("", words, way) for way, words in _WAYS.items()))
_TWICE = either("", phrases("", "once", "1"), phrases("", "twice", "2"))
_IDLE = """clock countdown segment step notch box go move wind turn set push roll by on more another of o
    oclock get have times"""


def _places(clause: Clause, typed: str) -> list[str]:
    """In a game that tells its clocks by the hour, `to 6` may be an hour or a count of segments."""
    scope, hour = clause.scope, f"{typed}:00"
    ticks = vocabulary.define(scope, clause.sheet, "ticks")
    count = fields.capacity(scope.state, clause.sheet, ticks)
    if hour not in ticks.labels or len(ticks.labels) != count:
        return [typed]
    if clause.has("o oclock") or int(typed) > count:
        return [hour]
    return [hour, typed] if scope.rules.harm.style == "clock" and not clause.has("segment") else [typed]


@Frame(to="on to for from of")
def _countdown(clause: Clause) -> Shape | None:
    if clause.sheet.kind not in world.COUNTDOWNS:
        return None
    hour = finders.of_kind("an hour, such as 9:00", "hour")
    slots = [
        Slot("way", _WAY, many=True),
        Slot("amount", either("how many segments", COUNT, SIGNED, _TWICE)),
        Slot("to", hour, "to at"),
        Slot("to", NUMBER.unlisted(), "to at =", bare=False),
        reason(clause.scope),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        ways, amount = set(filled.get("way", ())), filled.one("amount")
        if "to" in filled or "0" in ways:
            if not amount:
                yield from (
                    ("set", clause.who, "ticks", value) for value in _places(clause, filled.one("to", "0"))
                )
        elif ways or amount.startswith(("+", "-")):
            sign = "-" if "-" in ways or amount.startswith("-") else ""
            yield ("tick", clause.who, sign + (amount.lstrip("+-") or "1"), *filled.flags())

    return Shape(slots, build, _IDLE, cost=-4)
