"""The marks by which the GM can tell what the players don't know: `secret` or `prep`."""

from collections.abc import Callable, Iterable

from ledger.domain import ids
from ledger.domain.events import whose
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.events import NAMING
from ledger.mechanics.story.notes import NoteWritten
from projections.words.prose import Mention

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


def of_table(known: State, key: str) -> str:
    """Return the mark for a rollable table, by its id. The rules' own have none."""
    return of_entry(known, ids.entry_of(key)) if ids.is_id(key) else ""


def of_secret_entry(entry: CurrentEntry, name_of: Callable[[str], str]) -> str:
    """Return the mark for a secret entry, which one player may have read, or whose names may be out."""
    note = entry.events[0] if entry.events else None
    if type(note) is NoteWritten and note.to and note.secret:
        return f"for {name_of(note.to)} alone"
    mark = PREP if entry.prep else SECRET
    if not entry.named:
        return mark
    is_all_out = all(
        isinstance(event, NAMING) and event.who in entry.named and not getattr(event, "playbook", "")
        for event in entry.events
    )
    return "" if is_all_out else f"partly {mark}"


def of_open_entry(timeline: Timeline, entry: CurrentEntry, named: Iterable[Mention]) -> str:
    """Return the mark for an open entry that holds events or names which the players lack, or nothing."""
    if not entry.events:
        return ""
    known, seen = timeline.screen.known, timeline.screen.events(entry)
    stands = timeline.state().characters  # an entry kept as played can outlive a character, who is no secret
    whole = tuple(event for event in entry.events if whose(event) in stands or not whose(event))
    if whole and not seen:
        return SECRET
    if any(known.name(name.id) != name for name in named if name.id in stands):
        return f"partly {SECRET}"
    lacking = {of_part(known, whose(event)) for event in whole if event not in seen}
    if not lacking:
        return ""
    has_secret_parts = any(whose(event) in known.withheld.lines for event in whole)
    return f"partly {SECRET if has_secret_parts else max(lacking)}"


def of_line_reached(known: State | None, who: str, line: str) -> str:
    """Return the mark for a line that a countdown has come to, or nothing."""
    theirs = known.characters.get(who) if known else None
    return "" if known is None or (theirs and line in theirs.values.values()) else SECRET
