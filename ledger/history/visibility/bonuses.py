"""Telling which modifiers of an open roll or blow come from something that the players' sheets lack."""

from collections.abc import Iterable, Iterator

from ledger.domain import fields, ids
from ledger.domain.events import Event, whose
from ledger.domain.parts import Term
from ledger.domain.state import State
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.moves.events import MoveMade


def secret_bonuses(known: State, events: tuple[Event, ...]) -> tuple[str, ...]:
    """Return their labels, and their fields. `known` is the players' state just before the entry."""
    found: list[str] = []
    for event in events:
        reasons = {term.reason for term in _terms(event)}
        if isinstance(event, BlowStruck):  # whose own amount is called so, and comes from no field
            reasons.discard("harm")
        if reasons:
            sides = _sides(event)
            if not known.withheld.differing.isdisjoint(sides):
                found += _from_fields(known, sides, reasons)
                found += _from_conditions(known, event, reasons) if isinstance(event, MoveMade) else ()
    return tuple(dict.fromkeys(found))


def lost_a_secret_bonus(known: State, was: tuple[Event, ...], now: tuple[Event, ...]) -> bool:
    """Say whether an entry once had a modifier from a field that a secret changed, perhaps since undone."""
    kept = {(term.reason, term.field) for event in now for term in _terms(event)}
    for event in was:
        lost = {
            word for t in _terms(event) if (t.reason, t.field) not in kept for word in (t.reason, t.field)
        }
        for sheet in filter(None, map(known.characters.get, _sides(event) if lost else ())):
            changed = known.withheld.lines.get(sheet.id, {})
            for name in (name for name in fields.every(known, sheet) if ids.field_line(name) in changed):
                if not lost.isdisjoint((name, fields.label(known, sheet, name))):
                    return True
    return False


def _sides(event: Event) -> tuple[str, ...]:
    """Those whose fields can modify it. Only the one who suffers harm has any that lessen it."""
    if isinstance(event, HarmSuffered):
        return (event.who,)
    return whose(event), getattr(event, "by", ""), getattr(event, "target", "")


def _terms(event: Event) -> tuple[Term, ...]:
    """They are an event's `terms`, or those of its `roll`."""
    return getattr(getattr(event, "roll", None) or event, "terms", ())


def _from_fields(known: State, sides: Iterable[str], reasons: set[str]) -> Iterator[str]:
    """A stat is always rolled, so its label tells nothing."""
    for sheet in filter(None, map(known.characters.get, sides)):
        for name, true in known.withheld.true_values.get(sheet.id, {}).items():
            field, words = fields.define(known, sheet, name), (name, fields.label(known, sheet, name))
            is_lacking = field and field.type != "stat" and true and not sheet.values.get(name)
            if is_lacking and not reasons.isdisjoint(words):
                yield from words


def _from_conditions(known: State, made: MoveMade, reasons: set[str]) -> Iterator[str]:
    move, sheet = known.rules.moves.get(made.move), known.characters.get(made.who)
    if move and sheet:
        reader = fields.Reader(known, sheet, made.target)
        for modifier in move.modifiers:
            told = [reason for reason in reasons if reason.startswith(modifier.text)]
            if told and modifier.only_if and not reader.number(modifier.only_if):
                yield from told
