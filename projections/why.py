"""Tracing one value to the entries that made it."""

from msgspec import Struct

from ledger import fields, ids
from ledger.events import FieldChanged
from ledger.history.timeline import Timeline
from ledger.rules.data import Value
from projections.narrate import Narrator


class Step(Struct):
    entry: int
    value: Value
    session: int
    summary: str
    secrecy: str


def why(timeline: Timeline, who: str, name: str) -> list[Step]:
    """Each standing entry that changed the field, or tried to, with the value after it, in story order."""
    narrator = Narrator(timeline)
    steps = []
    seen = None
    value: Value | None = None
    for standing, state in timeline.steps(ids.entry_of(who)):
        character = state.characters.get(who)
        if character is None or character is seen:
            continue
        seen = character
        before, value = value, fields.shown_value(state, character, name)
        is_named = any((event.who, event.field) == (who, name) for event in standing.all(FieldChanged))
        if is_named or before not in (None, value):
            account = narrator.account(standing)
            steps.append(Step(standing.number, value, account.session, account.summary, account.secrecy))
    return steps
