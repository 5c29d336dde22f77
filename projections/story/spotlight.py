"""Who had how much of the play."""

from collections import Counter

from ledger.domain import status
from ledger.domain.state import Session
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.story.sessions import AttendanceNoted
from projections.story.selection import Selection


class Spotlight:
    """The moves of each PC who is alive at the end of a selection, and the sessions that they were at."""

    def __init__(self, selection: Selection) -> None:
        state = selection.state
        self._pcs = [pc for pc in state.active("pc") if not status.is_dead(state, pc)]
        self._moves = Counter[str]()
        self._sessions = Counter[str]()
        for session in selection.sessions or (None,):
            self._count(selection, session)

    def _count(self, selection: Selection, session: Session | None) -> None:
        """A campaign that has had no session is counted whole."""
        now = selection.now
        entries = selection.timeline.story(*((session.start, now.last_of(session)) if session else (1, 0)))
        number = session.number if session else 0
        standing = (e for e in entries if not e.undone_by and now.sessions_before(e.number) == number)
        events = [event for entry in standing for event in entry.events]
        moves = Counter(event.who for event in events if isinstance(event, MoveMade) and not event.once)
        away = {event.who: event.absent for event in events if isinstance(event, AttendanceNoted)}
        self._moves += moves
        made = (pc.id for pc in self._pcs if now.sessions_before(pc.entry) <= number)
        self._sessions.update(who for who in made if moves[who] or not away.get(who))

    @property
    def moves(self) -> dict[str, int]:
        """Return, by id, the moves of each PC who was there for any of it."""
        return {pc.id: self._moves[pc.id] for pc in self._pcs if self._sessions[pc.id]}

    @property
    def away(self) -> list[str]:
        """Return the PCs who were there for none of it."""
        return [pc.id for pc in self._pcs if not self._sessions[pc.id]]

    def pace(self, who: str) -> float:
        """Return how many moves a PC made in a session that they were there for, on average."""
        return self._moves[who] / self._sessions[who]

    @property
    def overlooked(self) -> list[str]:
        """Return those who had half their share or less."""
        paces = {who: self.pace(who) for who in self.moves}
        fair_share = sum(paces.values()) / len(paces) if paces else 0
        return [who for who, pace in paces.items() if fair_share and pace <= fair_share / 2]
