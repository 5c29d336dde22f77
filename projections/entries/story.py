"""Presenters for sessions, scenes, notes, time and attendance."""

from ledger.domain import calendar
from ledger.domain.state import State
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import (
    AttendanceNoted,
    ChoicesLapsed,
    HoldsEnded,
    SceneStarted,
    SessionEnded,
    SessionStarted,
)
from ledger.mechanics.story.time import TimePassed
from projections.entries.account import Account
from projections.entries.linking import linked
from projections.entries.lookup import Lookup
from projections.entries.presenter import Passage, Presenter, Silent
from projections.words import nouns
from projections.words.prose import Clause, Mention, Prose, named, sentence
from projections.words.wording import joined

ABOUT = "About "
"""It opens a note that doesn't name whom it is about."""


class SessionStartedPresenter(Presenter[SessionStarted]):
    """Tells the start of a session. The chronicle has a chapter for it, and says only who is missing."""

    marks_time = True

    def head(self, account: Account, state: State) -> bool:
        session = state.session_of(account.entry)
        is_undone = not (session and session.start == account.entry)  # it gets the number that it would have
        begins = f"Session {state.sessions_before(account.entry) + is_undone} begins, {self.event.date}"
        return account.head("session-start", joined(": ", begins, self.event.title), self.event.title)

    def paragraph(self, passage: Passage) -> Prose:
        absent = [deed.who for deed in passage.all(AttendanceNoted)]
        return [*named(absent), " are" if absent[1:] else " is", " not in this session."] if absent else []


class SessionEndedPresenter(Presenter[SessionEnded]):
    """Tells the end of a session."""

    def head(self, account: Account, state: State) -> bool:
        number = state.session_number(account.entry) or state.sessions_before(account.entry) + 1  # if undone
        return account.head("session-end", f"Session {number} ends")


class SceneStartedPresenter(Presenter[SceneStarted]):
    """Tells a scene by its title."""

    kind = "scene"
    marks_time = starts_play = True

    def head(self, account: Account, state: State) -> bool:
        return account.head(self.kind, joined(": ", "Scene", self.event.title), self.event.title)

    def paragraph(self, passage: Passage) -> Prose:
        return [self.event.title or "A new scene"]


class HoldsEndedPresenter(Silent[HoldsEnded]):
    """Says nothing, since the event doesn't know who held any."""

    changes_every_sheet = True


class ChoicesLapsedPresenter(Silent[ChoicesLapsed]):
    """Says nothing: it is bookkeeping."""


class NoteWrittenPresenter(Presenter[NoteWritten]):
    """Tells a note in its writer's own words. `who` is its speaker or subject, and `other` its reader."""

    kind = "note"
    starts_play = True

    def look_up(self, names: Lookup) -> None:
        note = self.event
        self.who = Mention(note.speaker, "") if note.speaker else names.mention(note.about or note.by)
        self.other = names.mention(note.to)

    def head(self, account: Account, state: State) -> bool:
        account.who, account.target = str(self.who), str(self.other)
        return account.head(self.kind, joined(": ", self.who, self.event.text), self.event.text)

    def paragraph(self, passage: Passage) -> Prose:
        text = self.event.text.strip()
        links = passage.names.linker.links(text, passage.entry)
        if self.event.by or self.event.speaker:
            return [self.who, ": ", *linked(text, links)]
        is_unnamed = self.who and all(link.who != self.who.id for link in links)
        return [*([ABOUT, self.who, ": "] if is_unnamed else []), *linked(text, links)]


class TimePassedPresenter(Presenter[TimePassed]):
    """Tells a span of time, or a new date."""

    kind = "time"
    marks_time = True

    def detail(self) -> Clause:
        date, span = self.event.date, self.event.span
        if date:
            return sentence(f"The date is {date}")
        if [count for count, _ in span] == [1]:
            unit = span[0][1]
            return sentence(f"{'An' if unit == 'hour' else 'A'} {unit} passes")
        return sentence(f"{calendar.spelt(span)} pass")

    def head(self, account: Account, state: State) -> bool:
        account.text = account.text or str(self.detail())
        return False

    def clause(self, passage: Passage) -> Clause:
        if self.event.date:
            return sentence(f"It is {self.event.date}")
        count, _, rest = str(self.detail()).partition(" ")
        is_one_number = count.isdigit() and not self.event.span[1:]
        return sentence(f"{nouns.number(int(count)).capitalize() if is_one_number else count} {rest}")


class AttendanceNotedPresenter(Presenter[AttendanceNoted]):
    """Tells that a player has left the session, or is back."""

    kind = "character"
    is_routine = True

    def detail(self) -> Clause:
        return self.does("is", "absent" if self.event.absent else "present")

    def clause(self, passage: Passage) -> Clause:
        return self.does("is", "away for the rest of the session" if self.event.absent else "back")
