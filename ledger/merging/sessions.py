"""Where another copy's entries belong among this copy's sessions."""

from collections.abc import Callable, Collection

from ledger import commands as c
from ledger.entry import Entry
from ledger.history.timeline import Timeline
from ledger.state import Session, State


class SessionMatcher:
    """`theirs` is the other copy's state, and `here` gives the number here of an entry there, or 0."""

    def __init__(self, theirs: State, here: Callable[[int], int]) -> None:
        self._theirs = theirs
        self._here = here

    def _ours(self, ours: State, session: Session | None) -> Session | None:
        start = self._here(session.start) if session else 0
        return next((other for other in reversed(ours.sessions) if other.start == start), None)

    def same_start(self, ours: State, command: c.StartSession, unmatched: Collection[int]) -> int | None:
        """Our entry that started the same session: on that day, and under no other title."""
        for session in ours.sessions:
            is_alike = session.date == command.date and command.text in ("", session.title)
            if is_alike and session.start in unmatched:
                return session.start
        return None

    def same_end(self, ours: State, entry: Entry) -> int | None:
        """Our entry that ended the same session, or 0 if there is no session left for theirs to end."""
        if session := self._ours(ours, self._theirs.session_of(entry.number)):
            return ours.last_of(session) or None
        return None if ours.session or entry.placed else 0

    def place(self, view: Timeline, entry: Entry) -> int | None:
        """The entry to put it after, if its session or its interlude is over here. Otherwise it goes last.

        One that answers or helps another never goes before that one.
        """
        after, cited = self._by_its_session(view, entry), c.cites(entry.command)
        if after and cited and (ours := self._here(cited)):
            return max(after, ours, key=view.state().place)
        return after

    def _by_its_session(self, view: Timeline, entry: Entry) -> int | None:
        if entry.placed:
            return self._here(entry.placed.after) or None
        if isinstance(entry.command, c.Clerical | c.Reveal | c.StartSession | c.EndSession):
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
