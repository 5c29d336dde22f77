"""Several commands as one entry."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.domain import commands as c
from ledger.domain.errors import Refusal
from ledger.domain.events import ChoiceOpened, Event, MoveMade

NOTHING_TO_DO = ("nothing-to-clear", "unhurt", "no-blow", "known-already", "no-change", "no-kit")
"""The refusals for which one of a crowd is passed over."""


def with_shared_throw(part: c.Step, previous: c.Step | None) -> c.Step:
    """The same dice of harm on several are thrown once."""
    if not (isinstance(part, c.Harm) and isinstance(previous, c.Harm) and part.value) or part.dice:
        return part
    is_the_same_blow = part.who != previous.who and (part.value, part.by) == (previous.value, previous.by)
    return replace(part, dice=previous.dice) if is_the_same_blow else part


def check_apart(parts: Sequence[c.Step], events: Sequence[Event]) -> None:
    """An entry's number stands for one roll, one open choice, and one earlier entry that it answers."""
    made = [event for event in events if isinstance(event, MoveMade)]
    if made[1:] and any(event.roll for event in made):
        raise _too_much("roll")
    if len({event.move for event in made}) > 1:
        raise _too_much("move")
    if len({(e.who, e.move) for e in events if isinstance(e, ChoiceOpened)}) > 1:
        raise _too_much("open choice")
    moves = [part for part in parts if isinstance(part, c.MakeMove)]
    if len(set(filter(None, map(c.cites, parts)))) > 1 or len({move.on for move in moves}) > 1:
        raise _too_much("earlier entry to answer")
    helpers = [move.who for move in moves if move.on]
    if len(set(helpers)) < len(helpers):
        raise _too_much("help from each helper")


def _too_much(what: str) -> Refusal:
    return Refusal("one-each", "An entry has only one {what}.", "Record them one at a time.", what=what)
