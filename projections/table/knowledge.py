"""How much the players know of someone or something, for the GM."""

from typing import Literal

from ledger.domain import fields
from ledger.domain.state import Character, State
from ledger.mechanics.clocks import segment_of
from projections.sheets.sheets import field_secrecy
from projections.words import secrecy

Level = Literal["nothing", "name", "some", "all"]


def level(state: State, sheet: Character, known: State) -> Level:
    """Return how much of a sheet the players have. A countdown's lines to come are not counted."""
    theirs = known.characters.get(sheet.id)
    if theirs is None:
        return "nothing"
    if sheet.id not in known.withheld.differing:
        return "all"
    if theirs.only_named:
        has_more = any(theirs.values.values()) or any(_lines(theirs))
        return "some" if has_more else "name"
    is_whole = theirs.name == sheet.name and _lines(theirs) == _lines(sheet)
    return "all" if is_whole and not _fields_lacking(state, sheet, known) else "some"


def _lines(sheet: Character) -> list[set[str]]:
    return [set(table) for table in (sheet.items, sheet.features, sheet.traits, sheet.injuries)]


def _fields_lacking(state: State, sheet: Character, known: State) -> bool:
    reached = fields.number(state, sheet, "ticks")
    return any(
        segment_of(name) <= reached and field_secrecy(state, sheet, name, known) for name in sheet.values
    )


def keeping(state: State, sheet: Character, known: State, changed: list[str]) -> str:
    """Return the mark under which these fields must be changed, so that the players learn nothing by it.

    It is nothing only where they know every field.
    """
    theirs = known.characters.get(sheet.id)
    if theirs is None:
        return secrecy.of_name(sheet, known)
    if not (theirs.only_named or _fields_lacking(state, sheet, known)):
        return ""
    marks = {secrecy.of_part(known, sheet.id, name) for name in changed or [""]}
    return secrecy.SECRET if secrecy.SECRET in marks else secrecy.PREP


def of_a_copy(state: State, original: Character, known: State) -> str:
    """Return the mark for a copy of a sheet. One with a secret name is no prep, which play could meet."""
    if original.id in known.characters and known.name(original.id) != original.name:
        return secrecy.SECRET
    return keeping(state, original, known, list(original.values))
