"""The story as it now stands: chapters of beats, with what was undone left out. It is read as a stream."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ledger.domain import ids
from ledger.domain.events import whose
from ledger.domain.state import Session
from ledger.entry import CurrentEntry
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.sheets.events import FieldSet
from ledger.mechanics.story.sessions import SessionStarted
from projections.entries.account import Account
from projections.entries.every import events_where
from projections.entries.presenter import Depth, Entrance
from projections.entries.reveals import unmasked_by
from projections.entries.story import ABOUT
from projections.index.notes import lore_of
from projections.sheets.sheets import Sheet
from projections.story.abridging import worth_telling
from projections.story.beats import Beat, arrives
from projections.story.highlights import MARK_TIME, Moment, Steps, Turn, moments
from projections.story.selection import Selection
from projections.story.sentences import by_pronoun, tell
from projections.words import secrecy, wording
from projections.words.prose import Prose

REACH = 200
"""A pick or a soak joins its move or blow if that is among this many beats before it."""

_TURNS = attrgetter("turns")
_SETUP = events_where(lambda presenter: presenter.is_setup)
_ANSWERS = events_where(lambda presenter: presenter.is_an_answer)
_PLAY = events_where(lambda presenter: presenter.starts_play)


class Chapter(NamedTuple):
    """A session; or else the interlude after session `number`, which for 0 is the prologue."""

    number: int
    is_session: bool
    title: str = ""
    date: str = ""

    @property
    def name(self) -> str:
        """Return what it is called, whatever its title."""
        return f"Session {self.number}" if self.is_session else "Interlude" if self.number else "Prologue"

    @property
    def heading(self) -> str:
        """Return its name, with its title if it has one."""
        return f"{self.name}: {self.title}" if self.title else self.name

    @property
    def when(self) -> str:
        """Return a session's date in words, or which session an interlude follows."""
        if not self.is_session:
            return f"After session {self.number}" if self.number else ""
        day = date.fromisoformat(self.date)
        return f"{day.day} {day:%B} {day.year}"


class _Open(NamedTuple):
    """A beat that later entries may still join."""

    chapter: Chapter
    moments: list[Moment]


class Chronicle:
    """Reads the chosen part of a campaign as chapters.

    `with_aftermath`, it goes on through the interlude that follows the last chosen session.
    If it is `only_prose`, each view in a beat is the mere gist of its entry. If a session is
    `recapped`, its play is told, and of any other only the story.
    """

    def __init__(
        self,
        selection: Selection,
        *,
        with_aftermath: bool = False,
        only_prose: bool = False,
        recapped: int | None = None,
    ) -> None:
        self.selection = selection
        self.with_aftermath = with_aftermath
        self.narrator = selection.narrator
        self._view = self.narrator.gist if only_prose else self.narrator.account
        self._sessions: dict[int, Chapter] = {}
        self._recapped = recapped
        self._said: defaultdict[Chapter, set[str]] = defaultdict(set)

    def chapters(self) -> Iterator[tuple[Chapter, Iterator[Beat]]]:
        """Yield each chapter, an empty session too, with beats that must be read before the next."""
        steps = self.selection.steps(to_the_end=self.with_aftermath)
        for chapter, told in groupby(self._beats(steps), lambda pair: pair[0]):
            beats = (beat for _, beat in told if beat)
            depth = self._depth(chapter)
            yield (
                chapter,
                beats if depth == Depth.BOOKKEEPING else worth_telling(self.selection.now, [*beats], depth),
            )

    def _depth(self, chapter: Chapter) -> Depth:
        if self._recapped is None:
            return Depth.STORY if self.selection.only_story else Depth.BOOKKEEPING
        return Depth.PLAY if chapter.number == self._recapped else Depth.STORY

    def _chapter(self, number: int) -> Chapter:
        session = self.selection.now.session_of(number)
        if session is None:
            return Chapter(self.selection.now.sessions_before(number), False)
        if session.number not in self._sessions:
            title = wording.marked(session.title, self._title_secrecy(session))
            self._sessions[session.number] = Chapter(session.number, True, title, session.date)
        return self._sessions[session.number]

    def _title_secrecy(self, session: Session) -> str:
        known = self.selection.timeline.known() if session.title else None
        return secrecy.of_entry(known, session.start)

    def _chosen(self, chapter: Chapter) -> bool:
        """An interlude is, if the sessions on both sides of it are."""
        chosen = self.selection.in_session
        return chosen(chapter.number) and (
            chapter.is_session or self.with_aftermath or chosen(chapter.number + 1)
        )

    def _gathered(self, steps: Steps) -> Iterator[_Open]:
        recent: OrderedDict[int, _Open] = OrderedDict()
        closed: list[_Open] = []
        playing = False
        for moment in moments(self.selection.timeline, self.selection.span[0], steps):
            entry = moment.current
            chapter = self._chapter(moment.told_at)
            if entry.number == 1 or not entry.events or not self._chosen(chapter):
                continue
            self.selection.lore.see(entry, moment.told_at)
            playing = playing or chapter.number > 0 or not _PLAY.isdisjoint(map(type, entry.events))
            is_setting_up = not playing or moment.is_revealed or _follows_its_arrival(entry, recent)
            parent = recent.get(_answers(entry) or (_belongs_to(entry) if is_setting_up else 0))
            if parent and parent.chapter == chapter and _go_together(parent.moments[0], moment):
                parent.moments.append(moment)
                continue
            recent[entry.number] = _Open(chapter, [moment])
            if len(recent) > REACH:
                closed.append(recent.popitem(last=False)[1])
            if len(closed) > 2 * REACH:  # reading and wording are each quicker in long turns
                yield from closed
                closed.clear()
        yield from (*closed, *recent.values())

    def _beats(self, steps: Steps) -> Iterator[tuple[Chapter, Beat | None]]:
        """In one character's chronicle, a scene waits until they have a part in it."""
        waiting: tuple[Chapter, Beat] | None = None
        for chapter, told in self._gathered(steps):
            if self.selection.who and not self._is_in_their_chronicle(told):
                continue
            if told[0].current.first(SessionStarted):
                yield chapter, self._absences(told[0].current)
            elif (beat := self._beat(chapter, told)).kind == "scene" and self.selection.who:
                waiting = chapter, beat
            elif beat.prose:
                if waiting and waiting[0] == chapter:
                    yield waiting
                waiting = None
                yield chapter, beat

    def _is_in_their_chronicle(self, told: list[Moment]) -> bool:
        is_for_all = not MARK_TIME.isdisjoint(map(type, told[0].current.events))
        return is_for_all or any(self.selection.concerns(moment.current) for moment in told)

    def _absences(self, start: CurrentEntry) -> Beat | None:
        view = self.narrator.account(start)
        deeds = [
            deed for deed in view.deeds if not self.selection.who or deed.who.id in ("", self.selection.who)
        ]
        prose = tell(self.narrator, start.number, deeds)
        return Beat("play", prose, [view], start.number) if prose else None

    def _beat(self, chapter: Chapter, told: list[Moment]) -> Beat:
        lead, turns = told[0], sum(map(_TURNS, told), ())
        views = [self._view(moment.current) for moment in told]
        kind = views[0].kind if views[0].kind in ("scene", "note") else "play"
        prose = self._prose(chapter, lead, views, turns)
        if lead.is_revealed and kind == "note" and prose[:1] == [ABOUT]:
            prose[0] = ABOUT.lower()
        return Beat(kind, prose, views, lead.told_at, turns, lead.is_revealed)

    def _prose(self, chapter: Chapter, lead: Moment, views: list[Account], turns: tuple[Turn, ...]) -> Prose:
        view, answers = views[0], [deed for answer in views[1:] for deed in answer.deeds]
        names, depth = self.narrator, self._depth(chapter)
        if not arrives(view):
            return tell(names, view.entry, [*view.deeds, *answers], turns, "new", depth, self._said[chapter])
        described = [deed for deed in answers if deed.description()]
        arrival = tell(names, view.entry, [*view.deeds, *described], (), self._entrance(lead), depth)
        rest = [deed for deed in answers if not deed.description()]
        more = tell(names, view.entry, rest, turns, "equipped", depth)
        return [*arrival, " ", *by_pronoun(names.state, more)] if more else arrival

    def _entrance(self, arrival: Moment) -> Entrance:
        added = arrival.current.first(CharacterAdded)
        if not (added and arrival.is_revealed and self._was_met_before(added.who, arrival.told_at)):
            return "new"
        unmasked = unmasked_by(self.selection.timeline, arrival.current.number)
        return "unmasked" if unmasked.get(arrival.current.number) == arrival.told_at else "described"

    def _was_met_before(self, who: str, entry: int) -> bool:
        """The lore that is gathered on the way has only the chosen sessions."""
        selection, place = self.selection, self.selection.now.place
        lore = (
            lore_of(selection.timeline, selection.now.characters[who])
            if selection.filter.sessions
            else selection.lore.of(who)
        )
        return lore.first_met is not None and place(lore.first_met.entry) < place(entry)


def _go_together(lead: Moment, other: Moment) -> bool:
    return (_secrecy_of(lead), lead.is_revealed) == (_secrecy_of(other), other.is_revealed)


def _secrecy_of(moment: Moment) -> tuple[bool, bool]:
    return moment.current.secret, moment.current.prep


def _follows_its_arrival(entry: CurrentEntry, recent: OrderedDict[int, _Open]) -> bool:
    return isinstance(entry.events[0], FieldSet) and _belongs_to(entry) == next(reversed(recent), None)


def _answers(entry: CurrentEntry) -> int:
    """The move that this entry picks for, or the blow that it settles."""
    for event in entry.events:
        if type(event) in _ANSWERS:
            return getattr(event, "entry", 0)
    return 0


def _belongs_to(entry: CurrentEntry) -> int:
    """Before play, the filling in of a sheet is told with the entry that added the character."""
    owners = {whose(event) if type(event) in _SETUP else "" for event in entry.events}
    return ids.entry_of(owners.pop()) if len(owners) == 1 else 0


def kind_of(sheet: Sheet) -> str:
    """Return the line under a character's name."""
    return wording.joined(
        ", ", wording.capital(sheet.playbook or wording.kind(sheet.kind)), sheet.status, sheet.secrecy
    )
