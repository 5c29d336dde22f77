"""What follows when a number crosses a line, however it got there."""

from collections.abc import Iterable, Iterator

from ledger import events as e
from ledger import fields, ids
from ledger.commands import Play
from ledger.decide import tally
from ledger.decide.draft import Draft, settles
from ledger.rules.model import Threshold
from ledger.state import State


def _is_reached(state: State, who: str, name: str, threshold: Threshold) -> bool:
    sheet = state.characters[who]
    value, line = fields.number(state, sheet, name), fields.work_out(state, sheet, threshold.at)
    return value <= line if threshold.falling else value >= line


def _watched(state: State, events: Iterable[e.Event]) -> Iterator[tuple[str, str, Threshold]]:
    """The thresholds on each sheet that these events change. A family's are on its members that they do."""
    changed: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, e.FieldChanged | e.ItemGained | e.ItemLost) and event.who in state.characters:
            changed.setdefault(event.who, []).extend(
                [event.field] if isinstance(event, e.FieldChanged) else []
            )
    for who, named in changed.items():
        for family, field in state.rules.fields.get(state.characters[who].kind, {}).items():
            for threshold in field.thresholds:
                members = (name for name in named if ids.field_name(name).family == family)
                yield from (
                    (who, name, threshold) for name in (dict.fromkeys(members) if field.per else [family])
                )


def crossed(before: State, after: State, events: Iterable[e.Event]) -> list[tuple[str, Threshold]]:
    return [
        (who, threshold)
        for who, name, threshold in _watched(before, events)
        if _is_reached(after, who, name, threshold) and not _is_reached(before, who, name, threshold)
    ]


@settles
def _pay_out(draft: Draft, command: Play) -> None:
    """It is done once, so one threshold's gain sets off no other's."""
    if any(threshold.gain for _, _, threshold in _watched(draft.before, draft.events)):
        for who, threshold in crossed(draft.before, draft.state, draft.events):
            if threshold.gain:
                tally.nudge(draft, who, threshold.gain, 1)
