"""The story as it now stands: chapters of beats, with what was undone left out. It is read as a stream."""

import re
from collections import OrderedDict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import NamedTuple

from ledger import events as e
from ledger import ids
from ledger.entry import Standing
from ledger.state import Session
from projections import wording
from projections.account import Account
from projections.deeds import Deed
from projections.exports.prose import Prose
from projections.exports.telling import tell
from projections.narrate import Narrator
from projections.scope import Scope

REACH = 200
"""A pick or a soak joins its move or blow if that is among this many beats before it."""

_SETTING_UP = (e.FieldSet, e.Marked, e.TraitAdded, e.FeatureWritten, e.ItemGained)
_PLAY = (e.SceneStarted, e.NoteWritten, e.MoveMade, e.BlowStruck)


class Chapter(NamedTuple):
    """A session; or else the interlude after session `number`, which for 0 is the prologue."""

    number: int
    is_session: bool
    title: str = ""
    date: str = ""

    @property
    def name(self) -> str:
        return f"Session {self.number}" if self.is_session else "Interlude" if self.number else "Prologue"

    @property
    def heading(self) -> str:
        return f"{self.name}: {self.title}" if self.title else self.name

    @property
    def when(self) -> str:
        if not self.is_session:
            return f"After session {self.number}" if self.number else ""
        day = date.fromisoformat(self.date)
        return f"{day.day} {day:%B} {day.year}"


class Beat(NamedTuple):
    """One entry, with the entries that answer it. `kind` is `scene`, `note` or `play`."""

    kind: str
    prose: Prose
    views: list[Account]

    @property
    def deeds(self) -> list[Deed]:
        return [deed for view in self.views for deed in view.deeds]

    @property
    def secrecy(self) -> str:
        return self.view.secrecy or ("partly secret" if any(view.secrecy for view in self.views) else "")

    @property
    def view(self) -> Account:
        return self.views[0]

    @property
    def mechanics(self) -> str:
        """The arithmetic and the rules' own words, led by the entry's number."""
        view = self.view
        parts = [" ".join(v.sums.replace("   ", ", ").split()) for v in self.views]
        if view.kind in ("move", "pick"):
            parts += [view.outcome, *("; ".join(map(str, v.details)) for v in self.views)]
        parts += [change for v in self.views for change in v.changes]
        if view.rulings or view.flagged:
            parts.append("a ruling")
        return " · ".join((f"#{view.entry}", *filter(None, parts)))


class _Open(NamedTuple):
    chapter: Chapter
    standings: list[Standing]


class Chronicle:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.narrator = scope, Narrator(scope.timeline)
        self._named = re.compile(rf"(?<!\w){re.escape(scope.now.name(scope.who))}(?!\w)", re.IGNORECASE)

    def chapters(self) -> Iterator[tuple[Chapter, Iterator[Beat]]]:
        """Read each chapter's beats before asking for the next. A session appears even if it has none."""
        for chapter, told in groupby(self._beats(), lambda pair: pair[0]):
            yield chapter, (beat for _, beat in told if beat)

    def _chapter(self, number: int) -> Chapter:
        if session := self.scope.now.session_of(number):
            return Chapter(
                session.number,
                True,
                wording.marked(session.title, self._title_secrecy(session)),
                session.date,
            )
        return Chapter(self.scope.now.sessions_before(number), False)

    def _title_secrecy(self, session: Session) -> str:
        known = self.scope.timeline.known() if session.title else None
        return "secret" if known and session.start in known.secret_entries else ""

    def _chosen(self, chapter: Chapter) -> bool:
        """An interlude is, if the sessions on both sides of it are."""
        chosen = self.scope.in_session
        return chosen(chapter.number) and (chapter.is_session or chosen(chapter.number + 1))

    def _gathered(self) -> Iterator[_Open]:
        recent: OrderedDict[int, _Open] = OrderedDict()
        playing = False
        for standing in self.scope.timeline.story(*self.scope.span):
            chapter = self._chapter(standing.number)
            if standing.number == 1 or standing.undone_by or not standing.events or not self._chosen(chapter):
                continue
            playing = playing or chapter.number > 0 or any(isinstance(ev, _PLAY) for ev in standing.events)
            parent = recent.get(_answers(standing) if playing else _belongs_to(standing))
            if parent and parent.chapter == chapter and parent.standings[0].secret == standing.secret:
                parent.standings.append(standing)
                continue
            recent[standing.number] = _Open(chapter, [standing])
            if len(recent) > REACH:
                yield recent.popitem(last=False)[1]
        yield from recent.values()

    def _beats(self) -> Iterator[tuple[Chapter, Beat | None]]:
        """In one character's chronicle, a scene waits until they have a part in it."""
        waiting: tuple[Chapter, Beat] | None = None
        for chapter, standings in self._gathered():
            lead = standings[0]
            if lead.first(e.SessionStarted):
                yield chapter, None
            elif self.scope.who and lead.first(e.SceneStarted):
                waiting = chapter, self._beat(standings)
            elif any(map(self._concerns, standings)):
                beat = self._beat(standings)
                if beat.prose:
                    if waiting and waiting[0] == chapter:
                        yield waiting
                    waiting = None
                    yield chapter, beat

    def _concerns(self, standing: Standing) -> bool:
        if self.scope.concerns(standing):
            return True
        note = standing.first(e.NoteWritten)
        return bool(note and self._named.search(note.text))

    def _beat(self, standings: list[Standing]) -> Beat:
        views = list(map(self.narrator.account, standings))
        view, state = views[0], self.scope.now
        if view.kind == "scene":
            return Beat("scene", [view.text or "A new scene"], views)
        if view.kind == "note":
            return Beat("note", [view.text], views)
        answers = [deed for answer in views[1:] for deed in answer.deeds]
        if standings[0].first(e.CharacterAdded):
            arrival, more = tell(state, view.entry, view.deeds), tell(state, view.entry, answers)
            return Beat("play", [*arrival, " ", *more] if more else arrival, views)
        return Beat("play", tell(state, view.entry, [*view.deeds, *answers]), views)


def _answers(standing: Standing) -> int:
    """The move that this entry picks for, or the blow that it settles."""
    for event in standing.events:
        if isinstance(event, e.OptionPicked | e.ChoiceClosed | e.HarmSuffered):
            return event.entry
    return 0


def _belongs_to(standing: Standing) -> int:
    """Before play, the filling in of a sheet is told with the entry that added the character."""
    owners = {event.who if isinstance(event, _SETTING_UP) else "" for event in standing.events}
    return ids.entry_of(owners.pop()) if len(owners) == 1 else 0


def kind_of(playbook: str, kind: str, retired: bool, secrecy: str = "") -> str:
    """The line under a character's name."""
    return wording.joined(
        ", ", wording.capital(playbook or wording.kind(kind)), "retired" if retired else "", secrecy
    )
