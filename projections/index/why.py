"""Tracing one value to the entries that made it."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.domain import fields, ids
from ledger.domain.state import Character
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.inventory.events import ItemChanged
from ledger.mechanics.sheets.events import FieldChanged
from ledger.rulesets.types import Value
from projections.entries.narrator import Narrator
from projections.index import reading
from projections.index.changes import REDEFINED

_OUTCOMES = "SELECT entry, value FROM outcomes WHERE who=? AND field=? ORDER BY id"


class Step(Struct):
    """An entry that changed a field, or tried to, with the value after it."""

    entry: int
    value: Value
    session: int
    summary: str
    secrecy: str


Trail = list[tuple[int, Value]]
"""The number of each entry that stands and bore on a value, with the value after it, in the story's order."""


def why(timeline: Timeline, who: str, name: str) -> list[Step]:
    """Return the steps that stand, in the story's order."""
    return steps_in(timeline, trail_of(timeline, who, name))


def trail_of(timeline: Timeline, who: str, name: str) -> Trail:
    """Return the trail of a field."""
    found = _indexed(timeline, who, name)
    return [(one.number, value) for one, value in replayed(timeline, who, name)] if found is None else found


def steps_in(timeline: Timeline, trail: Trail) -> list[Step]:
    """Return a trail, or some of one, in words."""
    values = dict(trail)
    accounts = map(Narrator(timeline).account, reading.entries_at(timeline, list(values)))
    return [Step(one.entry, values[one.entry], one.session, one.summary, one.secrecy) for one in accounts]


def _indexed(timeline: Timeline, who: str, name: str) -> Trail | None:
    """None for a field that a formula gives, or may once have given, since that can read anything."""
    state = timeline.state()
    field = fields.define(state, state.characters[who], name)
    if field and (field.derive or not isinstance(field.start, int) or name in state.rules.perks):
        return None
    with reading.index_of(timeline) as index:
        values = dict(index.execute(_OUTCOMES, (who, name)))
        redefined = [state.place(number) for number, _ in index.execute(_OUTCOMES, (REDEFINED, ""))]
    if any(place > state.place(ids.entry_of(who) or 1) for place in redefined):
        return None
    return list(values.items())


def replayed(timeline: Timeline, who: str, name: str) -> Iterator[tuple[CurrentEntry, Value]]:
    """Yield each step with its value, by looking at the field after every entry."""
    value: Value | None = None
    for entry, state in timeline.steps(ids.entry_of(who)):
        character = state.characters.get(who)
        if character is None or entry.undone_by or not fields.is_known(character, name):
            continue
        before, value = value, fields.shown_value(state, character, name)
        is_named = any((event.who, event.field) == (who, name) for event in entry.all(FieldChanged))
        if is_named or before not in (None, value):
            yield entry, value


def carried(sheet: Character, key: str) -> Value:
    """Return how many of an item a character has, with any uses that are gone from the one in hand."""
    held = sheet.items.get(key)
    return 0 if held is None else f"{held.count} ({held.spent} used)" if held.spent else held.count


def trail_of_item(timeline: Timeline, who: str, key: str) -> Trail:
    """Return the trail of an item, by looking at the sheet after every entry."""
    return [
        (entry.number, carried(state.characters[who], key))
        for entry, state in timeline.steps(ids.entry_of(who))
        if not entry.undone_by and any((one.who, one.id) == (who, key) for one in entry.all(ItemChanged))
    ]
