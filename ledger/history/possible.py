"""Folding the players' state, so that each sheet in it is one that the rules allow.

Open entries are decided on the true sheets. Where a secret has changed a number, the same entry can take the
players' copy past a limit: a debt that isn't real, or a sixth mark of five. The players' sheet then does what
it would have done by itself. It stops at the limit, or rolls over.
"""

from collections.abc import Iterator

from ledger import events as e
from ledger import fields, ids, lines, names
from ledger.entry import EntryRevised, Standing
from ledger.evolve import evolve
from ledger.history import version1
from ledger.history.secrecy import Screen
from ledger.state import Character, State


def fold_for_players(state: State, standing: Standing) -> tuple[e.Event, ...]:
    """Apply what players see of an entry, in place. Returns the events that were added to mend it."""
    if standing.secret:
        _withhold_entry(state, standing)
    if standing.undone_by:
        return ()
    screen = Screen(state)
    events = standing.events
    before: dict[str, Character] = {}
    for event in version1.announced(standing, events, state) if standing.entry.format == 1 else events:
        seen = screen.event(event)
        if seen is None:
            _withhold(state, event, names_too=isinstance(event, e.ItemGained) and bool(event.source))
            continue
        who = e.whose(seen)
        if who in state.withheld and who in state.characters:
            before.setdefault(who, state.characters[who])
        evolve(state, (seen,), standing.number)
    return tuple(event for sheet in before.values() for event in _mend(state, sheet, standing))


def _withhold_entry(state: State, standing: Standing) -> None:
    """Whatever any version of a secret entry named stays secret, even once it is undone."""
    state.secret_entries.add(standing.number)
    revisions = (c.events for c in standing.entry.corrections if isinstance(c, EntryRevised))
    for version in (standing.entry.events, standing.events, *revisions):
        for event in version:
            _withhold(state, event, names_too=True)


def _withhold(state: State, event: e.Event, *, names_too: bool) -> None:
    """Note that the players' copy of a sheet may differ from the true one, and which lines it lacks."""
    who = e.whose(event)
    if not who:
        return
    named = dict(_named_by(event)) if names_too else {}
    if named or who not in state.withheld:
        state.withheld[who] = state.withheld.get(who, {}) | named


def _named_by(event: e.Event) -> Iterator[tuple[str, str]]:
    for line, label in lines.introduced(event):
        yield line, label.name
    if isinstance(event, e.CharacterAdded | e.CharacterRenamed):
        yield ids.named_line("name", event.name), event.name
    elif isinstance(event, e.FieldChanged) and (member := ids.field_name(event.field).member):
        yield ids.line_behind(event.field), names.fold(member)


def _is_real(standing: Standing, who: str, name: str) -> bool:
    """Whether this entry may have put the true sheet past the same limit."""
    ruled = any(ruling.said or (ruling.who, ruling.field) == (who, name) for ruling in standing.overruled)
    return ruled or standing.flagged


def _mend(state: State, before: Character, standing: Standing) -> Iterator[e.Event]:
    """No entry takes a number further past its limit than it was."""
    who = before.id
    pending = list(state.characters[who].values)
    while pending:
        name = pending.pop(0)
        if not _is_real(standing, who, name) and (mends := _within_limits(state, before, name)):
            evolve(state, mends, standing.number)
            pending += (event.field for event in mends if isinstance(event, e.Gained))
            yield from mends


def _within_limits(state: State, before: Character, name: str) -> tuple[e.Event, ...]:
    sheet = state.characters[before.id]
    value = sheet.values[name]
    field = fields.define(state, sheet, name)
    if field is None or isinstance(value, str):
        return ()
    was = fields.stored_number(state, before, name)
    for rollover in field.rollover:
        if was < rollover.at <= value or value <= rollover.at < was:
            rest = fields.span(state, sheet, field).nearest(rollover.to + value - rollover.at)
            return e.FieldSet(sheet.id, name, rest, "rolled over"), e.Gained(sheet.id, rollover.gain, 1)
    allowed = fields.span(state, sheet, field).nearest(value)
    excess_before = abs(was - fields.span(state, before, field).nearest(was))
    if abs(value - allowed) <= excess_before:
        return ()
    return (e.FieldSet(sheet.id, name, allowed + (excess_before if value > allowed else -excess_before)),)
