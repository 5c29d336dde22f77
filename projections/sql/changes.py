"""Every standing change to a field, in the story's order, with the value before and after it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ledger.domain import fields, ids
from ledger.domain.events import Event, evolve
from ledger.domain.state import State
from ledger.entry import Standing
from ledger.history.timeline import Timeline
from ledger.history.visibility.limits import changes_an_unknown
from ledger.mechanics.sheets.events import FieldChanged
from ledger.mechanics.story.sessions import HoldsEnded
from ledger.rulesets.types import Value


class Change(NamedTuple):
    standing: Standing
    event: Event
    who: str
    field: str
    before: Value
    after: Value


def changes(timeline: Timeline) -> Iterator[Change]:
    """One for each event, so XP that is gained and then rolls over in one entry shows as both."""
    state = State(late=timeline.state().late)
    for standing in _story(timeline, state):
        for event in () if standing.undone_by else standing.events:
            if changes_an_unknown(state, event):
                continue
            touched = [(who, name, _value(state, who, name)) for who, name in _touched(state, event)]
            evolve(state, (event,), standing.number)
            for who, name, before in touched:
                yield Change(standing, event, who, name, before, _value(state, who, name))


def _story(timeline: Timeline, state: State) -> Iterator[Standing]:
    """Only a fold of the players' state knows what their view adds, and whom they know by name alone."""
    if not timeline.players:
        yield from timeline.story()
        return
    for standing, known in timeline.steps():
        for sheet in filter(None, (known.characters.get(event.who) for event in standing.all(FieldChanged))):
            own = state.characters.get(sheet.id)
            if sheet.only_named and not (own and own.only_named):
                state.characters[sheet.id] = replace(sheet, values={})
        yield standing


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
