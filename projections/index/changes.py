"""What each entry did to the fields of sheets. This part of the index is folded in the story's order."""

from collections import ChainMap
from collections.abc import Iterator
from typing import NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import fields, ids
from ledger.domain.events import Event, evolve, whose
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.history.visibility.limits import changes_an_unknown
from ledger.mechanics import AnyEvent
from ledger.mechanics.sheets.events import FieldChanged
from ledger.mechanics.story.sessions import HoldsEnded
from ledger.rulesets.types import Value

REDEFINED = ""
"""The `who` of an `Outcome` that says only that new rules define the sheets otherwise."""


class Change(Struct, array_like=True):
    """What one event did to one field. XP that is gained and then rolls over in one entry is two of these."""

    event: AnyEvent
    who: str
    field: str
    before: Value
    after: Value


class Outcome(NamedTuple):
    """The value in which a whole entry left a stored field that it changed, or tried to."""

    entry: int
    who: str
    field: str
    value: Value


def fold(timeline: Timeline, root: int) -> Iterator[tuple[int, list[Change], list[Outcome]]]:
    """Yield the number, the changes and the outcomes of each entry that stands, from that one on."""
    start = timeline.state(upto=root - 1)
    before = State(rules=start.rules, characters=start.characters.copy(), in_play=start.in_play)
    for entry, after in timeline.steps(root):
        if entry.undone_by:
            continue
        touched = {sheet.id: sheet for sheet in _sheets_touched(entry, before, after)}
        outcomes = [one for sheet in touched.values() for one in _outcomes(entry, before, after, sheet)]
        if after.rules is not before.rules and _definitions(after) != _definitions(before):
            outcomes.append(Outcome(entry.number, REDEFINED, "", ""))
        yield entry.number, list(_changes(entry, before, after)), outcomes
        before.characters.update(touched)
        before.rules, before.in_play = after.rules, after.in_play


def _sheets_touched(entry: CurrentEntry, before: State, after: State) -> Iterator[Character]:
    """The retired, who may be thousands, change only in entries that are about them."""
    yield from filter(None, map(after.characters.get, map(whose, entry.events)))
    yield from after.changed_since(before)
    if len(after.characters) != len(before.characters):
        yield from (sheet for who, sheet in after.characters.items() if who not in before.characters)


def _definitions(state: State) -> object:
    party = state.characters.get(ids.PARTY)
    return state.rules.fields, party and fields.declared(state, party)


def _outcomes(entry: CurrentEntry, before: State, after: State, sheet: Character) -> Iterator[Outcome]:
    was = before.characters.get(sheet.id)
    named = {event.field for event in entry.all(FieldChanged) if event.who == sheet.id}
    altered = {name for name, _ in sheet.values.items() ^ was.values.items()} if was else set()
    for name in {*named, *altered, *(ids.field_name(name).family for name in altered)}:
        if fields.is_known(sheet, name):
            value = fields.shown_value(after, sheet, name)
            if name in named or (
                was and fields.is_known(was, name) and fields.shown_value(before, was, name) != value
            ):
                yield Outcome(entry.number, sheet.id, name, value)


def _changes(entry: CurrentEntry, before: State, after: State) -> Iterator[Change]:
    """The events are applied again, one at a time, to a scratch state that lies over the sheets."""
    if not any(isinstance(event, FieldChanged | HoldsEnded) for event in entry.events):
        return
    sheets = cast(dict[str, Character], ChainMap({}, before.characters))
    state = State(rules=before.rules, characters=sheets, in_play=before.in_play)
    for sheet in filter(None, (after.characters.get(event.who) for event in entry.all(FieldChanged))):
        if sheet.only_named and sheet.id not in sheets:  # the players meet them in this entry
            sheets[sheet.id] = replace(sheet, values={})
    for event in entry.events:
        if not changes_an_unknown(state, event):
            touched = [(who, name, _value(state, who, name)) for who, name in _touched(state, event)]
            evolve(state, (event,), entry.number)
            yield from (Change(event, who, name, was, _value(state, who, name)) for who, name, was in touched)


def _value(state: State, who: str, name: str) -> Value:
    return fields.value(state, state.characters[who], name)


def _touched(state: State, event: Event) -> list[tuple[str, str]]:
    if isinstance(event, FieldChanged) and event.who in state.characters:
        return [(event.who, event.field)]
    if isinstance(event, HoldsEnded):
        return [
            (character.id, name)
            for character in state.active()
            for name, held in character.values.items()
            if held and ids.field_name(name).family in event.fields
        ]
    return []
