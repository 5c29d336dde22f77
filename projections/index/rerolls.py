"""Which rolls make an undone one again: the same move by the same character, next, in the same session."""

from typing import NamedTuple

from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics.moves.events import MoveMade


class Attempt(NamedTuple):
    """One roll of a move at this table."""

    entry: int
    who: str
    move: str
    session: int
    undone_by: int


def attempt_in(state: State, entry: CurrentEntry) -> Attempt | None:
    """Return the roll in an entry, if it has one that was made at this table."""
    made = entry.first(MoveMade)
    if not (made and made.roll) or made.elsewhere:
        return None
    number = entry.number
    return Attempt(number, made.who, made.move, state.session_number(number), entry.undone_by)


class Rerolls:
    """Pairs rolls with the undone ones that they repeat. Show it each, in the order recorded."""

    def __init__(self) -> None:
        self._undone: dict[tuple[str, str], Attempt] = {}

    def see(self, attempt: Attempt | None) -> int:
        """Return the undone entry that this roll makes again, or 0."""
        if attempt is None:
            return 0
        key = attempt.who, attempt.move
        earlier = self._undone.pop(key, None)
        if attempt.undone_by:
            self._undone[key] = attempt
        if earlier is None:
            return 0
        if earlier.undone_by > attempt.entry:
            self._undone.setdefault(key, earlier)
            return 0
        return earlier.entry if earlier.session == attempt.session else 0
