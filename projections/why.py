"""Tracing one value to the entries that made it."""

from msgspec import Struct

from ledger import fields
from ledger.history.timeline import Timeline
from ledger.rules.model import Value
from projections.narrate import Narrator


class Step(Struct):
    entry: int
    value: Value
    session: int
    summary: str


def why(timeline: Timeline, who: str, name: str) -> list[Step]:
    """Each standing entry that changed the field, or tried to, and the value after it."""
    narrator, steps = Narrator(timeline), []
    seen = None
    value: Value | None = None
    for standing, state in timeline.steps(int(who[1:]) - 1):
        character = state.characters.get(who)
        if character is None or character is seen:
            continue
        before, seen, value = value, character, fields.value(state, character, name)
        named = any(getattr(e, "field", "") == name and getattr(e, "who", "") == who for e in standing.events)
        if named or before not in (None, value):
            steps.append(
                Step(standing.number, value, standing.entry.session, narrator.view(standing).summary)
            )
    return steps
