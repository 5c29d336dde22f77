"""What a line is taken to mean: one or more ordinary commands."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cli.output.remedies import word
from ledger.domain.errors import LedgerError, Unknown

Command = tuple[str, ...]
Commands = tuple[Command, ...]

Style = Literal["formal", "terse", "plain"]
"""A line is a command in its own form; or shorthand, with the character first; or plain English."""

_MISFITS = frozenset((
    "usage", "ambiguous", "unplaced", "not-a-number", "not-dice", "impossible-dice", "not-an-expression",
    "not-an-entry", "not-a-time", "holds-words", "no-choice", "no-such-option", "no-such-part",
    "no-such-goal", "twice", "no-value", "open-quote", "stray-flag", "pick-too-many", "no-picks-left",
    "picked-already", "needs-detail",
))  # fmt: skip


class Reading(NamedTuple):
    """The commands that a line is taken to mean.

    `passed` are words that play no part in it. `rival` is what plain English makes of the same line.
    """

    commands: Commands
    style: Style = "formal"
    passed: tuple[str, ...] = ()
    rival: Commands = ()


def repeated(flag: str, values: Iterable[str]) -> Command:
    """Return the flag and a value, for each value that is not empty."""
    return tuple(word for value in values if value for word in (flag, value))


def spelt(commands: Iterable[Command]) -> str:
    """Return the commands as they could be typed."""

    def words(command: Command) -> Iterable[str]:
        is_needed = re.match("--?[A-Za-z]", command[-1])
        return (word(part) or '""' for part in command if part != "--" or is_needed)

    return "; ".join(" ".join(words(command)) for command in commands)


def is_a_misfit(error: LedgerError) -> bool:
    """Say whether the words were wrong for that reading, rather than the deed against the rules."""
    return isinstance(error, Unknown) or error.code in _MISFITS
