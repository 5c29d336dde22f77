"""The marks by which the GM can tell what the players don't know: `secret` or `prep`."""

from ledger.domain import ids
from ledger.domain.state import Character, State

SECRET = "secret"
PREP = "prep"


def of_name(character: Character, known: State | None) -> str:
    """Return the mark for a character as a whole. `known` is the players' state, if the reader is the GM."""
    theirs = known.characters.get(character.id) if known else character
    if theirs is None:
        return PREP if known and character.id in known.withheld.unmet else SECRET
    if character.retired and not theirs.retired:
        return "retired in secret"
    return "" if theirs.name == character.name else f"secret name; players know {theirs.name}"


def of_part(known: State, who: str, field: str = "", words: str = "") -> str:
    """Return the mark for a field of a sheet, or a line with these words, that the players have otherwise."""
    in_secret = known.withheld.lines.get(who, {})
    is_secret = ids.field_line(field) in in_secret or any(
        name and name in words for name in in_secret.values()
    )
    return SECRET if is_secret or who not in known.withheld.prepared else PREP


def of_entry(known: State | None, number: int) -> str:
    """Return the mark for an entry, or nothing."""
    if known is None or number not in known.withheld.entries:
        return ""
    return PREP if number in known.withheld.prep else SECRET


def of_line_reached(known: State | None, who: str, line: str) -> str:
    """Return the mark for a line that a countdown has come to, or nothing."""
    theirs = known.characters.get(who) if known else None
    return "" if known is None or (theirs and line in theirs.values.values()) else SECRET
