"""Changes that two copies made unknown to each other, and that don't commute.

Their events are applied in both orders, and the two states are compared. No kind of change is named here.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from ledger.domain.events import Event, evolve
from ledger.domain.marks import BOOKKEEPING, hints, marks_of
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.story.sessions import EndSession, HoldsEnded, StartSession

Part = tuple[object, ...]
"""The keys that lead to one value in a state, such as `characters`, `@2`, `values`, `wealth`."""

Changes = dict[int, tuple[Event, ...]]
"""The events of some entries, by number and in order."""


class Conflict(NamedTuple):
    """The entries of each copy, by their numbers here, that bear on what the two `outcomes` differ in.

    Those that are `overwriting` give the same result whatever came before them, as a `set` does.
    """

    outcomes: tuple[State, State]
    ours: list[int]
    theirs: list[int]
    overwriting: list[int]


def conflict(merged: Timeline, ours: Sequence[int], theirs: Sequence[int]) -> Conflict | None:
    """Return the conflict, if any, between what each copy did apart. What both did is in both lists.

    A session's end has the same place in either order, so holds are compared only since the last one.
    """
    if not (ours and theirs):
        return None
    first = min((*ours, *theirs), key=merged.state().place)
    story = [entry for entry in merged.story(first) if not entry.undone_by]
    bounds = [n for n, s in enumerate(story, 1) if isinstance(s.command, StartSession | EndSession)]
    if not bounds:
        return _within(merged, story, ours, theirs)
    whole = [_without_lapses(entry) for entry in story]
    return _within(merged, whole, ours, theirs) or _within(merged, story[bounds[-1] :], ours, theirs)


def _without_lapses(entry: CurrentEntry) -> CurrentEntry:
    is_a_bound = isinstance(entry.command, StartSession | EndSession)
    events = (event for event in entry.events if not (is_a_bound or isinstance(event, HoldsEnded)))
    return structs.replace(entry, events=tuple(events))


def _within(
    merged: Timeline, story: list[CurrentEntry], ours: Sequence[int], theirs: Sequence[int]
) -> Conflict | None:
    events = {entry.number: entry.events for entry in story if entry.events}
    left, right = ({n: events[n] for n in side if n in events} for side in (ours, theirs))
    if not (left and right):
        return None
    shared = {number: events[number] for number in events if number not in left and number not in right}
    start = _after(merged.state_at(story[0].number, including=False), shared)
    orders = (left | right, right | left)
    one, other = (_after(start, order) for order in orders)
    if not (parts := set(_differences(one, other))):
        return None
    overwrites = dict(pair for order in orders for pair in _bearing_on(parts, start, order))

    def behind(side: Changes) -> list[int]:
        """A side that changes none of the parts has changed what they start from, on the same sheet."""
        direct, sheets = [number for number in side if number in overwrites], {part[:2] for part in parts}
        return direct or [number for number, _ in _bearing_on(sheets, start, side)]

    return Conflict(
        (one, other),
        behind(left),
        [number for number in behind(right) if number not in left],
        [number for number in orders[0] if overwrites.get(number)],
    )


def _after(state: State, changes: Changes) -> State:
    state = state.copy()
    for number, events in changes.items():
        evolve(state, events, number)
    return state


def _bearing_on(parts: set[Part], state: State, changes: Changes) -> Iterator[tuple[int, bool]]:
    """Each entry that changes any of these parts, and whether doing it twice would change them no more."""
    for number, events in changes.items():
        before, state = state, _after(state, {number: events})
        if _overlap(parts, _differences(before, state)):
            yield number, not _overlap(parts, _differences(state, _after(state, {number: events})))


def _overlap(these: set[Part], those: Iterable[Part]) -> bool:
    return any(part[: len(other)] == other[: len(part)] for other in those for part in these)


def _differences(one: object, other: object, part: Part = ()) -> Iterator[Part]:
    if one is other or one == other:
        return
    these, those = _members(one), _members(other)
    if these is None or those is None:
        yield part
        return
    for key in these | those:
        yield from _differences(these.get(key), those.get(key), (*part, key))


def _members(value: object) -> dict[object, object] | None:
    """Things that were added to a list are the same in any order."""
    if isinstance(value, Struct):
        types = hints(type(value)).items()
        return {name: getattr(value, name) for name, hint in types if BOOKKEEPING not in marks_of(hint)}
    if isinstance(value, tuple):
        return {getattr(member, "id", None) or repr(member): member for member in value}
    return value if isinstance(value, dict) else None
