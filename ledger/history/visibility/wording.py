"""The user's words in an entry, and what is left of a version whose words were replaced or taken back."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger.domain import ids, names, targets
from ledger.domain.commands import Command
from ledger.domain.events import Event
from ledger.domain.marks import ASIDE, WORDS, fields_marked, marked, texts_in
from ledger.mechanics.sheets.events import FieldChanged, FieldSet, Tally


def words_in(events: Iterable[Event]) -> list[str]:
    """Return every text in these events that a user may have typed."""
    found = []
    for event in events:
        found += marked(event, WORDS, ASIDE)
        if isinstance(event, FieldChanged) and not ids.character_in(event.field):
            found += filter(None, [ids.field_name(event.field).member])
    return found


def typed_words(command: Command, events: Iterable[Event]) -> list[str]:
    """Return those that the command gave, rather than the rules. A copy's name is, but for its number."""
    if not (words := words_in(events)):
        return []
    given = names.fold.__wrapped__("\0".join(texts_in(command)))
    return [text for text in words if (targets.copied_from(text) or names.fold.__wrapped__(text)) in given]


def in_present_words(
    command: Command, version: tuple[Event, ...], present: tuple[Event, ...]
) -> tuple[Event, ...]:
    """Return a past version of an entry with its own numbers and dice, but only the present one's words.

    An event that would then say nothing is left out. An entry that was undone has no `present` events.
    """
    stale = set(words_in(version)) - set(words_in(present))
    if not stale:
        return version
    reasons = {event.reason for event in version if isinstance(event, Tally | FieldSet)}
    stale -= reasons - set(typed_words(command, version))  # the rules give reasons too, such as a miss
    twins: dict[object, list[Event]] = {}
    for event in present:
        twins.setdefault(_part_played(event), []).append(event)
    return tuple(_reworded(version, twins, stale))


def _part_played(event: Event) -> object:
    return type(event), event.field if isinstance(event, FieldChanged) else ""


def _reworded(version: Iterable[Event], twins: dict[object, list[Event]], stale: set[str]) -> Iterator[Event]:
    for event in version:
        waiting = twins.get(_part_played(event))
        twin = waiting.pop(0) if waiting else None
        parts = [*fields_marked(type(event), WORDS), *fields_marked(type(event), ASIDE)]
        changes = {part: _swapped(getattr(event, part), getattr(twin, part, None), stale) for part in parts}
        if stale.isdisjoint(marked(event, WORDS)):
            yield replace(event, **changes)
        elif twin:
            spelt = {"id": twin.id} if hasattr(twin, "id") else {}  # a line's id spells its name
            yield replace(event, **changes | spelt)


def _swapped(old: Any, new: Any, stale: set[str]) -> Any:
    if isinstance(old, msgspec.Struct):
        parts = old.__struct_fields__
        return replace(old, **{p: _swapped(getattr(old, p), getattr(new, p, None), stale) for p in parts})
    if stale.isdisjoint(texts_in(old)):
        return old
    return new if type(new) is type(old) else type(old)()
