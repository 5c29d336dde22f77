"""Where another copy's entries belong among this copy's sessions."""

from collections.abc import Callable, Collection

from ledger.domain.commands import Clerical, cites
from ledger.domain.state import Session, State
from ledger.entry import Entry
from ledger.history.merge.renumbering import renumbered
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Reveal
from ledger.mechanics.story.sessions import AttendanceNoted, EndSession, StartSession


def latest_start(state: State, entry: int) -> int:
    """Return the entry that had last started a session at an entry's place, or 0."""
    started = state.sessions_before(entry)
    return state.sessions[started - 1].start if started else 0


class SessionMatcher:
    """`here` gives the number here of an entry of the other `copy`, or 0."""

    def __init__(self, copy: Timeline, here: Callable[[int], int]) -> None:
        self._copy = copy
        self._theirs = copy.state()
        self._here = here

    def _as_corrected(self, entry: Entry) -> StartSession:
        command = self._copy.entry(entry.number).command
        assert isinstance(command, StartSession)
        return command

    def _ours(self, ours: State, session: Session | None) -> Session | None:
        start = self._here(session.start) if session else 0
        return next((other for other in reversed(ours.sessions) if other.start == start), None)

    def same_start(self, ours: State, entry: Entry, unmatched: Collection[int]) -> int | None:
        """Return our entry that started the same session: on that day, under no other title."""
        command = self._as_corrected(entry)
        for session in ours.sessions:
            is_alike = session.date == command.date and command.text in ("", session.title)
            if is_alike and session.start in unmatched:
                return session.start
        return None

    def absences_lacking(self, view: Timeline, entry: Entry, start: int) -> list[tuple[int, str]]:
        """Return those absent at their start, by index, of whom our session says nothing."""
        theirs, ours = self._copy.entry(entry.number), view.state()
        session = ours.session_of(start)
        if theirs.undone_by or not session or not theirs.first(AttendanceNoted):
            return []
        story = (current for current in view.story(start, ours.last_of(session)) if not current.undone_by)
        noted = {event.who for current in story for event in current.all(AttendanceNoted)}
        absent = renumbered(tuple(theirs.all(AttendanceNoted)), self._here)
        return [(index, event.who) for index, event in enumerate(absent) if event.who not in noted]

    def _by_its_date(self, view: Timeline, entry: Entry) -> int | None:
        """A session of theirs goes before the first of ours that was played later.

        It still follows those that it follows in their copy.
        """
        if not self._theirs.session_of(entry.number) or self._copy.entry(entry.number).undone_by:
            return None
        earlier = self._theirs.sessions[: self._theirs.sessions_before(entry.number) - 1]
        followed = {self._here(session.start) for session in earlier}
        sessions = view.state().sessions
        first = max((session.number for session in sessions if session.start in followed), default=0)
        played = (self._as_corrected(entry).date, entry.at)
        later = (one for one in sessions[first:] if (one.date, view.log.entry(one.start).at) > played)
        return next((view.just_before(session.start) for session in later), None)

    def same_end(self, ours: State, entry: Entry) -> int | None:
        """Return our entry that ended the same session, or 0 if there is none left to end."""
        if session := self._ours(ours, self._theirs.session_of(entry.number)):
            return ours.last_of(session) or None
        return None if ours.session or entry.placed else 0

    def place(self, view: Timeline, entry: Entry) -> int | None:
        """Return the entry to put theirs after, if its session or interlude is over here.

        One that answers or helps another never goes before that one.
        """
        after, cited = self._by_its_session(view, entry), cites(entry.command)
        if after and cited and (ours := self._here(cited)):
            return max(after, ours, key=view.state().place)
        return after

    def _by_its_session(self, view: Timeline, entry: Entry) -> int | None:
        if entry.placed:
            return self._here(entry.placed.after) or None
        if isinstance(entry.command, StartSession):
            return self._by_its_date(view, entry)
        if isinstance(entry.command, Clerical | Reveal | EndSession):
            return None
        ours, started = view.state(), self._theirs.sessions_before(entry.number)
        session = self._ours(ours, self._theirs.sessions[started - 1]) if started else None
        if started and not session:
            return None
        if session and self._theirs.session_of(entry.number):
            stop = ours.last_of(session)
        else:
            later = ours.sessions[session.number if session else 0 :]
            stop = later[0].start if later else 0
        return view.just_before(stop) if stop else None
