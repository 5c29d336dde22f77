"""The story as it now stands: chapters of beats, with what was undone left out. It is read as a stream."""

from collections import OrderedDict
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from ledger.batches import drawn_ahead
from ledger.domain import ids
from ledger.domain.state import Session
from ledger.entry import Standing
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.inventory.events import ItemGained
from ledger.mechanics.moves.events import ChoiceClosed, MoveMade, OptionPicked
from ledger.mechanics.sheets.events import FeatureWritten, FieldSet, Marked
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import AttendanceNoted, SceneStarted, SessionStarted
from ledger.mechanics.story.time import TimePassed
from ledger.mechanics.traits import TraitAdded
from projections.entries.account import Account
from projections.entries.deeds import Deed
from projections.entries.reveals import unmasked_by
from projections.sheets.lore import lore_of
from projections.sheets.sheets import Sheet
from projections.story.highlights import Moment, Onlooker, Turn, moments
from projections.story.prose import Prose, linked, named
from projections.story.scope import Scope
from projections.story.sentences import Entrance, tell
from projections.words import secrecy, wording

REACH = 200
"""A pick or a soak joins its move or blow if that is among this many beats before it."""

_ABOUT = "About "
_SECRECY = attrgetter("secrecy")
_TURNS = attrgetter("turns")
_SETTING_UP = (FieldSet, Marked, TraitAdded, FeatureWritten, ItemGained)
_ANSWERS = (OptionPicked, ChoiceClosed, HarmSuffered)
_FOR_ALL = kinds(SessionStarted, SceneStarted, TimePassed)
_PLAY = (SceneStarted, NoteWritten, MoveMade, BlowStruck)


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


class Beat(Struct, frozen=True):
    """One entry, with the entries that answer it. `kind` is `scene`, `note` or `play`."""

    kind: str
    prose: Prose
    views: list[Account]
    told_at: int
    turns: tuple[Turn, ...] = ()
    is_revealed: bool = False

    @property
    def lead(self) -> str:
        """What goes before it. A character who is revealed simply enters the story."""
        if not self.is_revealed or _arrives(self.view):
            return ""
        return "Revealed," if self.prose[0] == _ABOUT.lower() else "Revealed:"

    @property
    def deeds(self) -> list[Deed]:
        return [deed for view in self.views for deed in view.deeds]

    @property
    def secrecy(self) -> str:
        return self.views[0].secrecy or ("partly secret" if any(map(_SECRECY, self.views)) else "")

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


class _Open(Struct, frozen=True):
    chapter: Chapter
    moments: list[Moment]


class Chronicle:
    """`with_aftermath`, it goes on through the interlude that follows the last chosen session.

    If it is `only_prose`, each view in a beat is the mere gist of its entry.
    """

    def __init__(
        self,
        scope: Scope,
        *,
        with_aftermath: bool = False,
        only_prose: bool = False,
        onlooker: Onlooker | None = None,
    ) -> None:
        self.scope = scope
        self.with_aftermath = with_aftermath
        self.onlooker = onlooker
        self.narrator = scope.narrator
        self._view = self.narrator.gist if only_prose else self.narrator.account
        self._sessions: dict[int, Chapter] = {}

    def chapters(self) -> Iterator[tuple[Chapter, Iterator[Beat]]]:
        """Read each chapter's beats before asking for the next. A session appears even if it has none."""
        for chapter, told in groupby(drawn_ahead(self._beats()), lambda pair: pair[0]):
            yield chapter, (beat for _, beat in told if beat)

    def _chapter(self, number: int) -> Chapter:
        session = self.scope.now.session_of(number)
        if session is None:
            return Chapter(self.scope.now.sessions_before(number), False)
        if session.number not in self._sessions:
            title = wording.marked(session.title, self._title_secrecy(session))
            self._sessions[session.number] = Chapter(session.number, True, title, session.date)
        return self._sessions[session.number]

    def _title_secrecy(self, session: Session) -> str:
        known = self.scope.timeline.known() if session.title else None
        return secrecy.of_entry(known, session.start)

    def _chosen(self, chapter: Chapter) -> bool:
        """An interlude is, if the sessions on both sides of it are."""
        chosen = self.scope.in_session
        return chosen(chapter.number) and (
            chapter.is_session or self.with_aftermath or chosen(chapter.number + 1)
        )

    def _gathered(self) -> Iterator[_Open]:
        recent: OrderedDict[int, _Open] = OrderedDict()
        playing = False
        first, last = self.scope.span
        every_moment = moments(self.scope.timeline, first, 0 if self.with_aftermath else last, self.onlooker)
        for moment in drawn_ahead(every_moment):
            standing = moment.standing
            chapter = self._chapter(moment.told_at)
            if standing.number == 1 or not standing.events or not self._chosen(chapter):
                continue
            self.scope.lore.see(standing, moment.told_at)
            playing = playing or chapter.number > 0 or any(isinstance(ev, _PLAY) for ev in standing.events)
            is_setting_up = not playing or moment.is_revealed or _follows_its_arrival(standing, recent)
            parent = recent.get(_answers(standing) or (_belongs_to(standing) if is_setting_up else 0))
            if parent and parent.chapter == chapter and _go_together(parent.moments[0], moment):
                parent.moments.append(moment)
                continue
            recent[standing.number] = _Open(chapter, [moment])
            if len(recent) > REACH:
                yield recent.popitem(last=False)[1]
        yield from recent.values()

    def _beats(self) -> Iterator[tuple[Chapter, Beat | None]]:
        """In one character's chronicle, a scene waits until they have a part in it."""
        waiting: tuple[Chapter, Beat] | None = None
        for chapter, told, views in drawn_ahead(self._viewed()):
            lead = told[0].standing
            if lead.first(SessionStarted):
                yield chapter, self._absences(lead)
            elif self.scope.who and lead.first(SceneStarted):
                waiting = chapter, self._beat(told, views)
            elif (beat := self._beat(told, views)).prose:
                if waiting and waiting[0] == chapter:
                    yield waiting
                waiting = None
                yield chapter, beat

    def _viewed(self) -> Iterator[tuple[Chapter, list[Moment], list[Account]]]:
        for beat in drawn_ahead(self._gathered()):
            if not self.scope.who or self._is_in_their_chronicle(beat.moments):
                yield beat.chapter, beat.moments, [self._view(moment.standing) for moment in beat.moments]

    def _is_in_their_chronicle(self, told: list[Moment]) -> bool:
        is_for_all = not _FOR_ALL.isdisjoint(map(type, told[0].standing.events))
        return is_for_all or any(self.scope.concerns(moment.standing) for moment in told)

    def _absences(self, start: Standing) -> Beat | None:
        absent = [event.who for event in start.all(AttendanceNoted) if self.scope.who in ("", event.who)]
        if not absent:
            return None
        names = named([self.narrator.mention(who) for who in absent])
        prose = [*names, " are" if absent[1:] else " is", " not in this session."]
        return Beat("play", prose, [self.narrator.account(start)], start.number)

    def _beat(self, told: list[Moment], views: list[Account]) -> Beat:
        turns = sum(map(_TURNS, told), ())
        kind = views[0].kind if views[0].kind in ("scene", "note") else "play"
        lead = told[0]
        return Beat(kind, self._prose(lead, views, turns), views, lead.told_at, turns, lead.is_revealed)

    def _prose(self, lead: Moment, views: list[Account], turns: tuple[Turn, ...]) -> Prose:
        view, state = views[0], self.scope.now
        if view.kind == "scene":
            return [view.text or "A new scene"]
        if view.kind == "note":
            text, subject = view.text.strip(), view.deeds[0].who
            links = self.narrator.linker.links(text, view.entry)
            note = view.deeds[0].event
            if isinstance(note, NoteWritten) and (note.by or note.speaker):
                return [subject, ": ", *linked(text, links)]
            is_unnamed = subject and all(link.who != subject.id for link in links)
            about = _ABOUT.lower() if lead.is_revealed else _ABOUT
            return [*([about, subject, ": "] if is_unnamed else []), *linked(text, links)]
        answers = [deed for answer in views[1:] for deed in answer.deeds]
        if not _arrives(view):
            return tell(state, view.entry, [*view.deeds, *answers], turns)
        described = [deed for deed in answers if deed.is_a_description]
        arrival = tell(state, view.entry, [*view.deeds, *described], entrance=self._entrance(lead))
        more = tell(state, view.entry, [deed for deed in answers if not deed.is_a_description], turns)
        return [*arrival, " ", *more] if more else arrival

    def _entrance(self, arrival: Moment) -> Entrance:
        added = arrival.standing.first(CharacterAdded)
        if not (added and arrival.is_revealed and self._was_met_before(added.who, arrival.told_at)):
            return "new"
        unmasked = unmasked_by(self.scope.timeline, arrival.standing.number)
        return "unmasked" if unmasked.get(arrival.standing.number) == arrival.told_at else "described"

    def _was_met_before(self, who: str, entry: int) -> bool:
        """The lore that is gathered on the way has only the chosen sessions."""
        scope, place = self.scope, self.scope.now.place
        lore = (
            lore_of(scope.timeline, scope.now.characters[who])
            if scope.filter.sessions
            else scope.lore.of(who)
        )
        return lore.first_met is not None and place(lore.first_met.entry) < place(entry)


def _arrives(view: Account) -> bool:
    return CharacterAdded in [type(deed.event) for deed in view.deeds]


def _go_together(lead: Moment, other: Moment) -> bool:
    return (_secrecy_of(lead), lead.is_revealed) == (_secrecy_of(other), other.is_revealed)


def _secrecy_of(moment: Moment) -> tuple[bool, bool]:
    return moment.standing.secret, moment.standing.prep


def _follows_its_arrival(standing: Standing, recent: OrderedDict[int, _Open]) -> bool:
    return isinstance(standing.events[0], FieldSet) and _belongs_to(standing) == next(reversed(recent), None)


def _answers(standing: Standing) -> int:
    """The move that this entry picks for, or the blow that it settles."""
    for event in standing.events:
        if isinstance(event, _ANSWERS):
            return event.entry
    return 0


def _belongs_to(standing: Standing) -> int:
    """Before play, the filling in of a sheet is told with the entry that added the character."""
    owners = {event.who if isinstance(event, _SETTING_UP) else "" for event in standing.events}
    return ids.entry_of(owners.pop()) if len(owners) == 1 else 0


def kind_of(sheet: Sheet) -> str:
    """The line under a character's name."""
    return wording.joined(
        ", ", wording.capital(sheet.playbook or wording.kind(sheet.kind)), sheet.status, sheet.secrecy
    )
