"""What follows when a number crosses a line, or its limit moves past it, however that came about."""

from collections.abc import Iterable, Iterator

from ledger.domain import fields, ids
from ledger.domain.commands import Play
from ledger.domain.decide import Draft, settles
from ledger.domain.errors import Notice
from ledger.domain.events import Event, whose
from ledger.domain.state import State
from ledger.mechanics.sheets import tally
from ledger.mechanics.sheets.events import FieldChanged
from ledger.rulesets.field import Threshold


def _is_reached(state: State, who: str, name: str, threshold: Threshold) -> bool:
    sheet = state.characters[who]
    value, line = fields.number(state, sheet, name), fields.work_out(state, sheet, threshold.at)
    return value <= line if threshold.falling else value >= line


def crossed(before: State, after: State) -> Iterator[tuple[str, Threshold]]:
    """Yield each threshold that is reached now and was not, with whose it is."""
    for sheet in after.changed_since(before):
        if sheet.id not in before.characters:
            continue
        for family, field in after.rules.fields.get(sheet.kind, {}).items():
            for threshold in field.thresholds:
                members = (name for name in sheet.values if ids.field_name(name).family == family)
                for name in members if field.per else [family]:
                    is_reached = _is_reached(after, sheet.id, name, threshold)
                    if is_reached and not _is_reached(before, sheet.id, name, threshold):
                        yield sheet.id, threshold


def _may_pay(state: State, events: Iterable[Event]) -> bool:
    """A quick look, which spares most entries a copy of the state."""
    kinds = {state.characters[who].kind for who in map(whose, events) if who in state.characters}
    sheets = (state.rules.fields.get(kind, {}).values() for kind in kinds)
    return any(threshold.gain for sheet in sheets for field in sheet for threshold in field.thresholds)


@settles.first
def _keep_within_limits(draft: Draft, command: Play) -> None:
    """A maximum that falls takes its number down with it."""
    before = draft.before
    if not before.rules.has_moving_maximums:
        return
    changed = (event.who for event in draft.events if isinstance(event, FieldChanged))
    for sheet in (before.characters[who] for who in dict.fromkeys(changed) if who in before.characters):
        for name in sheet.values:
            field = before.rules.fields.get(sheet.kind, {}).get(name)
            if field and isinstance(field.max, str):
                was = fields.work_out(before, sheet, field.max)
                now = fields.work_out(draft.state, draft.sheet(sheet.id), field.max)
                held = draft.value(sheet.id, name)
                if now < min(was, held):
                    tally.nudge(draft, sheet.id, name, now - held, tally.Why("its new limit"))


@settles.first
def _pay_out(draft: Draft, command: Play) -> None:
    """It is done once, so one threshold's gain sets off no other's."""
    if draft.before.rules.has_paying_thresholds and _may_pay(draft.before, draft.events):
        for who, threshold in list(crossed(draft.before, draft.state)):
            if threshold.gain:
                tally.nudge(draft, who, threshold.gain, 1)


def at_thresholds(before: State, after: State) -> Iterator[Notice]:
    """Yield a warning for each threshold crossed. A correction can cross one too."""
    for who, threshold in crossed(before, after):
        if threshold.text:
            yield Notice("threshold", "{who}: {text}", who=after.name(who), text=threshold.text)
