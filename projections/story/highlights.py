"""The story as the table lived it: each secret where it came out, each entry with the turns it brought.

A death, or a goal reached, is no event. It is read off the sheets, so that it follows any correction.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.domain import fields, ids, status, world
from ledger.domain.calendar import Calendar
from ledger.domain.events import Event, whose
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterRetired
from ledger.mechanics.clocks import has_run_out
from ledger.mechanics.goals.events import NeedMet
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.inventory.events import ItemLost
from ledger.mechanics.sheets.events import FieldChanged
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import SessionStarted
from ledger.mechanics.story.time import TimePassed
from projections.entries.every import events_where
from projections.entries.reveals import is_withheld, revealed_by, unmasked_by
from projections.words import secrecy, wording

MARK_TIME = events_where(lambda presenter: presenter.marks_time)
_MAY_TURN = kinds(FieldChanged, TimePassed, CharacterRetired, ItemLost, NeedMet)

Steps = Iterator[tuple[CurrentEntry, State]]
"""Entries in the story's order, each with the state after it."""


class Turn(NamedTuple):
    """A turning point that an entry brought, though no event says so.

    `subject` is a character's id, or for `reached` a goal's.
    `gone` is one of the fallen who retires, and `searched` one of them who loses an item.
    """

    kind: Literal["dead", "down", "up", "gone", "searched", "reached", "segment", "runs-out", "dated"]
    subject: str = ""
    text: str = ""

    @property
    def is_news(self) -> bool:
        """Say whether it is told. The rest only bear on how their entry is worded."""
        return self.kind not in ("gone", "searched")


class Moment(Struct, frozen=True, gc=False):
    """An entry and its turns, `told_at` that entry or at the one that revealed it."""

    current: CurrentEntry
    told_at: int
    turns: tuple[Turn, ...] = ()

    @property
    def is_revealed(self) -> bool:
        """Say whether it is told later than it happened."""
        return self.told_at != self.current.number


def moments(timeline: Timeline, first: int, steps: Steps) -> Iterator[Moment]:
    """Yield the entries that stand among these steps, from the `first` on, each where it is told."""
    return as_told(timeline, first, _with_turns(timeline, steps))


def _with_turns(timeline: Timeline, steps: Steps) -> Iterator[tuple[CurrentEntry, tuple[Turn, ...]]]:
    """Each session is watched afresh, so that it reads the same wherever the reading began."""
    watcher = None
    for entry, state in steps:
        watcher = watcher or _Watcher(state, timeline)
        yield entry, () if entry.undone_by else watcher.turns(entry)
        if not entry.undone_by and entry.first(SessionStarted):
            watcher = _Watcher(state, timeline)


def as_told(
    timeline: Timeline, first: int, story: Iterable[tuple[CurrentEntry, tuple[Turn, ...]]]
) -> Iterator[Moment]:
    """Yield the moments of some entries, which come in the story's order with their turns."""
    place, revealed = timeline.state().place, revealed_by(timeline, first)
    unmasked = unmasked_by(timeline, first)
    waiting: dict[int, list[Moment]] = {}
    for number in sorted((number for number in revealed if place(number) < place(first)), key=place):
        for entry in timeline.entries(number - 1, number):
            if not (entry.undone_by or is_withheld(entry) or _stays_in_place(entry)):
                waiting.setdefault(revealed[number], []).append(Moment(entry, revealed[number]))
    for entry, turns in story:
        number = entry.number
        if entry.undone_by or (first > 1 and place(number) < place(first)):
            continue
        told_at = _told_at(entry, revealed, unmasked) if revealed else number
        if told_at != number and place(told_at) > place(number):
            waiting.setdefault(told_at, []).append(Moment(entry, told_at, turns))
        else:
            if number in waiting:
                yield from waiting.pop(number)
            yield Moment(entry, number, turns)


def _stays_in_place(entry: CurrentEntry) -> bool:
    return not MARK_TIME.isdisjoint(map(type, entry.events))


def _told_at(entry: CurrentEntry, revealed: dict[int, int], unmasked: dict[int, int]) -> int:
    """What was done in the open, but only to someone hidden, comes out with them."""
    number, events = entry.number, entry.events
    if is_withheld(entry) or not events:
        return number
    may_be_moved = number in revealed or ids.entry_of(_subject(events[0])) in unmasked
    if not may_be_moved or _stays_in_place(entry):
        return number
    subjects = [*map(_subject, events), *(blow.by for blow in entry.all(BlowStruck) if blow.by)]
    with_its_subjects = 0 if entry.secret else min(unmasked.get(ids.entry_of(who), 0) for who in subjects)
    return max(revealed.get(number, 0), with_its_subjects) or number


def _subject(event: Event) -> str:
    return event.about if type(event) is NoteWritten else whose(event)


class _Watcher:
    """Finds turns in a state that is changed in place, by remembering what it last saw there."""

    def __init__(self, state: State, timeline: Timeline) -> None:
        self._state = state
        self._timeline = timeline
        self._sheets = state.characters.copy()
        self._fates: dict[str, status.Fate] = {}
        self._reached = {key for key, goal in state.goals.items() if goal.root.done}

    def turns(self, entry: CurrentEntry) -> tuple[Turn, ...]:
        """Return those that an entry brought, which has just been applied."""
        return () if _MAY_TURN.isdisjoint(map(type, entry.events)) else tuple(self._turns(entry))

    def _turns(self, entry: CurrentEntry) -> Iterator[Turn]:
        state = self._state
        changed: dict[str, None] = {}
        for event in entry.events:
            if isinstance(event, FieldChanged):
                changed[event.who] = None
            elif isinstance(event, TimePassed) and self._adds_to_earlier_time(event):
                yield Turn("dated", text=str(state.calendar))
            elif isinstance(event, CharacterRetired | ItemLost) and self._has_fallen(event.who):
                yield Turn("searched" if isinstance(event, ItemLost) else "gone", event.who)
            elif isinstance(event, NeedMet):
                goal = state.goal_of(event.goal)
                if goal and goal.root.done and goal.root.id not in self._reached:
                    self._reached.add(goal.root.id)
                    yield Turn("reached", goal.root.id)
        for who in changed:
            if now := state.characters.get(who):
                yield from self._on_a_sheet(self._sheets.get(who), now, is_marked=entry.secret)
                self._sheets[who] = now

    def _adds_to_earlier_time(self, event: TimePassed) -> bool:
        """Only then does the calendar say more than the entry does."""
        now = self._state.calendar
        return bool(now.date and event.span) and now.since != Calendar().after(event.span).since

    def _has_fallen(self, who: str) -> bool:
        return who in self._state.characters and bool(status.fate(self._state, self._state.characters[who]))

    def _on_a_sheet(self, was: Character | None, now: Character, *, is_marked: bool) -> Iterator[Turn]:
        """Unless the whole entry `is_marked` as secret, a line that the players lack is."""
        state = self._state
        if now.kind in world.COUNTDOWNS:
            was = was or Character(now.id, now.kind, now.name, now.key)
            for line in fields.segments_reached(was, now):
                mark = "" if is_marked else secrecy.of_line_reached(self._timeline.known(), now.id, line)
                yield Turn("segment", now.id, wording.marked(line, mark))
            if has_run_out(state, now) and not has_run_out(state, was):
                yield Turn("runs-out", now.id)
            return
        if now.id not in self._fates:
            self._fates[now.id] = status.fate(state, was) if was else ""
        if (fate := status.fate(state, now)) != self._fates[now.id]:
            self._fates[now.id] = fate
            yield Turn(fate or "up", now.id)
