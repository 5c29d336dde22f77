"""Who and what there is, a line each; and the secrets and prep that have yet to come out."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ledger.domain import status as fates
from ledger.domain import world
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.story.notes import NoteWritten
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.sheets import sheets
from projections.words import secrecy

_WORDS = ("about", "pronouns", "player")

GROUPS: dict[str, Callable[[str], bool]] = {
    "cast": world.is_a_creature,
    "places": lambda kind: kind == "place",
    "factions": lambda kind: kind == "faction",
    "threats": lambda kind: kind in world.COUNTDOWNS,
}
"""Each list, with its test of a kind."""


class Listed(Struct):
    """One line of a list. `status` is `dead`, `down`, `absent`, `retired` or empty."""

    name: str
    kind: str
    about: str
    pronouns: str
    player: str
    status: str
    former_names: tuple[str, ...]
    secrecy: str
    id: str


def listed(state: State, character: Character, known: State | None = None) -> Listed:
    """Return the line for one sheet, marked if the players lack any of it."""
    theirs = known.characters.get(character.id) if known else character
    words = [str(character.values.get(name, "")) for name in _WORDS]
    lacking = [
        name for name, own in zip(_WORDS, words, strict=True) if theirs and theirs.values.get(name, "") != own
    ]
    marks = {secrecy.of_part(known, character.id, name) for name in lacking} if known else set()
    about, pronouns, player = words
    return Listed(
        name=character.name,
        kind=character.kind,
        about=about,
        pronouns=pronouns,
        player=player,
        status=sheets.status(state, character),
        former_names=character.former_names,
        secrecy=secrecy.of_name(character, known) or (f"partly {max(marks)}" if marks else ""),
        id=character.id,
    )


def group(timeline: Timeline, name: str) -> list[Listed]:
    """Return one of the `GROUPS`: PCs first, and those still about before the fallen and the retired."""
    state, known = timeline.state(), timeline.known()
    found = [sheet for sheet in state.all_ever() if GROUPS[name](sheet.kind)]
    found.sort(key=lambda sheet: (sheet.retired or bool(fates.fate(state, sheet)), sheet.kind != "pc"))
    return [listed(state, sheet, known) for sheet in found]


def withheld_entries(timeline: Timeline, *, prep: bool, latest_first: bool = False) -> Iterator[CurrentEntry]:
    """Yield for the GM the entries of play that stand and are prep, or else secret, in story order."""
    known = timeline.known()
    numbers = (n for n in known.withheld.entries if (n in known.withheld.prep) == prep) if known else ()
    found = map(timeline.entry, sorted(numbers, key=timeline.state().place, reverse=latest_first))
    return (entry for entry in found if entry.events and not entry.undone_by)


def withheld(timeline: Timeline, *, prep: bool) -> list[Account]:
    """Return the accounts of those entries, less any that have wholly come out."""
    accounts = map(Narrator(timeline).account, withheld_entries(timeline, prep=prep))
    return [account for account in accounts if account.secrecy]


def left_out(view: Timeline) -> dict[str, int]:
    """Count the campaign's entries of play that stand and that this view lacks, as `prep` and `secret`."""
    counts = {secrecy.PREP: 0, secrecy.SECRET: 0}
    if view.players and (numbers := view.state().withheld.entries):
        overlay = view.overlay(min(numbers) - 1)
        for entry in map(overlay.current, map(view.log.entry, numbers)):
            note = entry.first(NoteWritten)
            if entry.events and not (entry.undone_by or (note and note.to in view.reader)):
                counts[secrecy.PREP if entry.prep else secrecy.SECRET] += 1
    return counts
