"""Every standing change to a field, with the value before and after it."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger import events as e
from ledger import fields
from ledger.entry import Standing
from ledger.evolve import evolve
from ledger.history.timeline import Timeline
from ledger.rules.model import Value
from ledger.state import State


class Change(NamedTuple):
    standing: Standing
    event: e.Event
    who: str
    field: str
    before: Value
    after: Value


def changes(timeline: Timeline) -> Iterator[Change]:
    """One for each event, so XP that is gained and then rolls over in one entry shows as both."""
    state = State()
    for standing in timeline.entries():
        for event in () if standing.undone_by else standing.events:
            touched = [(who, name, _value(state, who, name)) for who, name in _touched(state, event)]
            evolve(state, (event,), standing.number)
            for who, name, before in touched:
                yield Change(standing, event, who, name, before, _value(state, who, name))


def _value(state: State, who: str, name: str) -> Value:
    return fields.value(state, state.characters[who], name)


def _touched(state: State, event: e.Event) -> list[tuple[str, str]]:
    if isinstance(event, e.Tally | e.FieldSet) and event.who in state.characters:
        return [(event.who, event.field)]
    if isinstance(event, e.HoldsEnded):
        return [
            (character.id, name)
            for character in state.active()
            for name, held in character.values.items()
            if held and name.partition(".")[0] in event.fields
        ]
    return []
