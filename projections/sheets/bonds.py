"""What ties the characters to one another: written bonds, and numbers such as Hx."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.domain import fields, ids, status
from ledger.domain.state import Character, State
from ledger.mechanics.bonds import COUNTED
from projections.sheets import sheets
from projections.words import secrecy, wording


class BondView(Struct):
    """A tie that `who` has with a `subject`. One that is only a number has a `value`, which `text` spells."""

    who: str
    subject: str
    text: str
    value: int | None
    secrecy: str


def bonds(state: State, known: State | None = None) -> list[BondView]:
    """Return the ties of all who are in play and alive.

    `known` is the players' state, for the GM, whose view then marks whatever they lack.
    """
    living = (sheet for sheet in state.active() if not status.is_dead(state, sheet))
    return [
        tie for sheet in living for tie in (*_written(state, sheet, known), *_numbers(state, sheet, known))
    ]


def _written(state: State, sheet: Character, known: State | None) -> Iterator[BondView]:
    theirs = known.characters.get(sheet.id) if known else None
    for bond in sheet.features_of("bond"):
        subject, mark = state.feature_name(bond), secrecy.of_name(sheet, known)
        if known and theirs:
            seen = theirs.features.get(bond.id)
            if seen is None or seen.text != bond.text:
                mark = secrecy.of_part(known, sheet.id, words=subject)
            elif known.feature_name(seen) != subject:
                mark = f"partly {secrecy.SECRET}"
        yield BondView(sheet.name, subject, bond.text, None, mark)


def _numbers(state: State, sheet: Character, known: State | None) -> Iterator[BondView]:
    for name, value in sheet.values.items():
        family, other = ids.field_name(name).family, state.characters.get(ids.character_in(name))
        field = fields.define(state, sheet, name) if other and not other.retired else None
        if not (other and field and isinstance(value, int)):
            continue
        label = field.name or family
        if family == COUNTED:
            value -= sum(bond.subject == other.id for bond in sheet.features_of("bond"))
            text = f"{wording.plural(value, 'bond')}, not yet put into words" if value > 0 else ""
        else:
            text = f"{label} {wording.signed(value)}" if field.type == "stat" else ""
        if text:
            yield BondView(
                sheet.name, other.name, text, value, sheets.field_secrecy(state, sheet, name, known)
            )
