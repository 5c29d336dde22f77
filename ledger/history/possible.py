"""Folding the players' state, so that each sheet in it is one that the rules allow.

Open entries are decided on the true sheets. Where a secret has changed a number, the same entry can take the
players' copy past a limit: a debt that isn't real, or a sixth mark of five. The players' sheet then does
what it would have done by itself. It stops at the limit, or rolls over.
"""

from collections.abc import Iterator

from ledger import events as e
from ledger import fields, ids, lines, names
from ledger.entry import EntryRevised, Standing
from ledger.evolve import evolve, tallied
from ledger.history import version1
from ledger.history.secrecy import Screen
from ledger.rules.field import Field
from ledger.state import Character, State


def fold_for_players(state: State, standing: Standing) -> tuple[e.Event, ...]:
    """Apply what players see of an entry, in place. Returns the events that were added to mend it."""
    if standing.secret:
        _withhold_entry(state, standing)
    if standing.undone_by:
        return ()
    screen, events = Screen(state), standing.events
    touched: dict[str, list[str]] = {}
    for event in version1.announced(standing, events, state) if standing.entry.format == 1 else events:
        seen = screen.event(event)
        if isinstance(event, e.FieldChanged):
            _follow_the_truth(state, event, is_seen=seen is not None)
        if seen is None:
            _withhold(state, event)
            continue
        evolve(state, (seen,), standing.number)
        if (who := e.whose(seen)) in state.withheld and who in state.characters:
            touched.setdefault(who, []).extend([seen.field] if isinstance(seen, e.FieldChanged) else [])
    if not touched:
        return ()
    return tuple(
        event for who, named in touched.items() for event in _mend(state, who, named, standing.number)
    )


def _withhold_entry(state: State, standing: Standing) -> None:
    """Whatever any version of a secret entry named stays secret, even once it is undone."""
    state.secret_entries.add(standing.number)
    revisions = (c.events for c in standing.entry.corrections if isinstance(c, EntryRevised))
    for version in (standing.entry.events, standing.events, *revisions):
        for event in version:
            _withhold(state, event)


def _withhold(state: State, event: e.Event) -> None:
    """Note that the players' copy of a sheet may differ from the true one, and which lines it lacks."""
    who, named = e.whose(event), dict(_named_by(event))
    if who and (named or who not in state.withheld):
        state.withheld[who] = state.withheld.get(who, {}) | named


def _named_by(event: e.Event) -> Iterator[tuple[str, str]]:
    for line, label in lines.introduced(event):
        yield line, label.name
    if isinstance(event, e.CharacterAdded | e.CharacterRenamed):
        yield ids.named_line("name", event.name), event.name
    elif isinstance(event, e.FieldChanged) and (member := ids.field_name(event.field).member):
        yield ids.line_behind(event.field), names.fold(member)


def _follow_the_truth(state: State, event: e.FieldChanged, *, is_seen: bool) -> None:
    """Keep the true value of each number that a secret has changed, to tell a real debt from a false one."""
    truth = state.true_numbers.get(event.who, {})
    if event.who not in state.characters or (is_seen and event.field not in truth):
        return
    held = truth.get(event.field, fields.stored_number(state, state.characters[event.who], event.field))
    now = (
        tallied(held, event)
        if isinstance(event, e.Tally)
        else event.value
        if isinstance(event, e.FieldSet)
        else 0
    )
    if isinstance(now, int):
        state.true_numbers[event.who] = truth | {event.field: now}


def _mend(state: State, who: str, changed: list[str], number: int) -> Iterator[e.Event]:
    """Those that the entry changed, and the tracks whose room it may have."""
    sheet = state.characters[who]
    pending = [
        *changed,
        *(name for name, field in fields.declared(state, sheet).items() if not field.has_fixed_limits),
    ]
    while pending:
        sheet, name = state.characters[who], pending.pop(0)
        field = fields.define(state, sheet, name)
        for event in _within_limits(state, sheet, name, field) if field else ():
            if isinstance(event, e.Gained):  # by a rollover that the true sheet has not had
                _follow_the_truth(state, e.Gained(who, event.field, 0), is_seen=False)
                pending.append(event.field)
            evolve(state, (event,), number)
            yield event


def _within_limits(state: State, sheet: Character, name: str, field: Field) -> tuple[e.Event, ...]:
    """A number stays past its limit only as far as the true one is, by a ruling or a forced correction."""
    value, true = sheet.values.get(name), state.true_numbers.get(sheet.id, {}).get(name)
    is_plain = field.has_fixed_limits and isinstance(field.start, int)  # a formula may have read a secret
    if not isinstance(value, int) or (true is None and is_plain):
        return ()
    span = fields.span(state, sheet, field)
    if true is None or not is_plain or field.ends != "never":  # their true room or value is not followed
        true = span.nearest(value)
    for rollover in field.rollover:
        direction = 1 if rollover.at > rollover.to else -1
        if (value - rollover.at) * direction >= 0 > (true - rollover.at) * direction:
            rest = span.nearest(rollover.to + value - rollover.at)
            return e.FieldSet(sheet.id, name, rest, "rolled over"), e.Gained(sheet.id, rollover.gain, 1)
    limit = span.nearest(value)
    allowed = max(value, min(limit, true)) if value < limit else min(value, max(limit, true))
    return () if allowed == value else (e.FieldSet(sheet.id, name, allowed),)
