"""Keeping each of the players' sheets to one that the rules allow.

Open entries are decided on the true sheets. Where a secret has changed a number, the same entry can take the
players' copy past a limit: a debt that isn't real, or a sixth mark of five. The players' sheet then does
what it would have done by itself. It stops at the limit, or rolls over.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.domain import fields, status
from ledger.domain.events import Event, evolve
from ledger.domain.state import Character, State
from ledger.history.visibility.strangers import sheet_of
from ledger.mechanics.sheets.events import FieldChanged, FieldSet, Gained, Tally, tallied
from ledger.rulesets.field import Field


def follow_the_truth(state: State, event: FieldChanged, *, is_seen: bool) -> None:
    """Keep the true value of each field that the players may have otherwise."""
    truth, sheet = state.withheld.true_values.get(event.who, {}), sheet_of(state, event.who)
    if sheet is None or (is_seen and event.field not in truth and not sheet.only_named):
        return
    if isinstance(event, Tally):
        held = fields.stored_number(state, replace(sheet, values=sheet.values | truth), event.field)
        state.withheld.true_values[event.who] = truth | {event.field: tallied(held, event)}
    elif isinstance(event, FieldSet):
        state.withheld.true_values[event.who] = truth | {event.field: event.value}


def changes_an_unknown(state: State, event: Event) -> bool:
    """Say whether it is a change to a number that they don't know, and so would give them a false one."""
    sheet = state.characters.get(event.who) if isinstance(event, Tally) else None
    if not (isinstance(event, Tally) and sheet and sheet.only_named) or event.field in sheet.values:
        return False
    field = fields.define(state, sheet, event.field)
    return not (event.rises and field and field.start == 0)


def forget_what_prep_changed(state: State, event: FieldChanged, *, is_prep: bool, is_seen: bool) -> None:
    """Drop a number that prep has outdated, on a sheet known by name, once open play next changes it."""
    sheet, outdated = state.characters.get(event.who), state.withheld.outdated.get(event.who, ())
    if not (sheet and sheet.only_named and event.field in sheet.values) or event.field == "ticks":
        return
    if is_prep:
        state.withheld.outdated[sheet.id] = (*outdated, event.field)
    elif is_seen and event.field in outdated:
        state.withheld.outdated[sheet.id] = tuple(name for name in outdated if name != event.field)
        _forget(state, sheet.id, event.field)


def _forget(state: State, who: str, field: str) -> None:
    sheet = state.characters[who]
    state.characters[who] = replace(
        sheet, values={name: held for name, held in sheet.values.items() if name != field}
    )


def tell_the_fate(state: State, who: str) -> None:
    """Let them see what open harm has truly come to, whatever their own numbers say."""
    sheet = state.characters[who]
    own = replace(sheet, values=sheet.values | {"dead": 0, "defeated": 0}, told_fate=None)
    truth = own.values | state.withheld.true_values.get(who, {}) | {"dead": 0, "defeated": 0}
    fate = status.fate(state, replace(own, values=truth, only_named=False))
    state.characters[who] = replace(sheet, told_fate=None if fate == status.fate(state, own) else fate)


def mend(state: State, who: str, changed: list[str], number: int) -> Iterator[Event]:
    """Bring within their limits the numbers that an entry changed, and the tracks whose room it may have."""
    sheet = state.characters[who]
    if sheet.only_named:  # its limits are not known, but for zero
        for name in changed:
            value, true = sheet.values.get(name), state.withheld.true_values.get(who, {}).get(name)
            if isinstance(value, int) and value < 0 and value != true:
                _forget(state, who, name)
        return
    pending = [
        *changed,
        *(name for name, field in fields.declared(state, sheet).items() if not field.has_fixed_limits),
    ]
    while pending:
        sheet, name = state.characters[who], pending.pop(0)
        field = fields.define(state, sheet, name)
        for event in _within_limits(state, sheet, name, field) if field else ():
            if isinstance(event, Gained):  # by a rollover that the true sheet has not had
                follow_the_truth(state, Gained(who, event.field, 0), is_seen=False)
                pending.append(event.field)
            evolve(state, (event,), number)
            yield event


def _within_limits(state: State, sheet: Character, name: str, field: Field) -> tuple[Event, ...]:
    """A number stays past its limit only as far as the true one is, by a ruling or a forced correction."""
    value, true = sheet.values.get(name), state.withheld.true_values.get(sheet.id, {}).get(name)
    is_plain = field.has_fixed_limits and isinstance(field.start, int)  # a formula may have read a secret
    if not isinstance(value, int) or (true is None and is_plain):
        return ()
    span = fields.span(state, sheet, field)
    if (
        not isinstance(true, int) or not is_plain or field.ends != "never"
    ):  # their true room or value is not followed
        true = span.nearest(value)
    for rollover in field.rollover:
        direction = 1 if rollover.at > rollover.to else -1
        if (value - rollover.at) * direction >= 0 > (true - rollover.at) * direction:
            rest = span.nearest(rollover.to + value - rollover.at)
            return FieldSet(sheet.id, name, rest, "rolled over"), Gained(sheet.id, rollover.gain, 1)
    limit = span.nearest(value)
    allowed = max(value, min(limit, true)) if value < limit else min(value, max(limit, true))
    return () if allowed == value else (FieldSet(sheet.id, name, allowed),)
