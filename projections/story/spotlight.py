"""Who had how much of the play."""

from collections import Counter
from collections.abc import Iterable

from ledger.domain import status
from ledger.domain.state import State
from ledger.history.timeline import Timeline
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.story.sessions import AttendanceNoted
from projections.story.chronicle import Beat


class Spotlight:
    """Counts each PC's moves, and the sessions that they were there for."""

    def __init__(self, timeline: Timeline, state: State) -> None:
        """Only the PCs who are alive in this `state` are counted."""
        self._timeline = timeline
        self._pcs = [pc for pc in state.active("pc") if not status.is_dead(state, pc)]
        self._moves = Counter[str]()
        self._sessions = Counter[str]()

    def count(self, session: int, beats: Iterable[Beat]) -> None:
        """Take in one session; or, for 0, the play of a campaign that has had none."""
        now = self._timeline.state()
        opening = self._timeline.entry(now.sessions[session - 1].start).events if session else ()
        events = [*opening, *(deed.event for beat in beats if not beat.is_revealed for deed in beat.deeds)]
        moves = Counter(event.who for event in events if isinstance(event, MoveMade) and not event.once)
        away = {event.who: event.absent for event in events if isinstance(event, AttendanceNoted)}
        self._moves += moves
        made = (pc.id for pc in self._pcs if not session or now.sessions_before(pc.entry) <= session)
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
