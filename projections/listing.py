"""Who and what there is, a line each; and the secrets that have yet to come out."""

from collections.abc import Callable

from msgspec import Struct

from ledger import fates, world
from ledger.history.timeline import Timeline
from ledger.state import Character, State
from projections import sheets
from projections.account import Account
from projections.narrate import Narrator

_WORDS = ("about", "pronouns", "player")

GROUPS: dict[str, Callable[[str], bool]] = {
    "cast": world.is_a_creature,
    "places": lambda kind: kind == "place",
    "factions": lambda kind: kind == "faction",
    "threats": lambda kind: kind in world.COUNTDOWNS,
}
"""Each list, with its test of a kind."""


class Listed(Struct):
    """`status` is `dead`, `down`, `absent`, `retired` or empty."""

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
    theirs = known.characters.get(character.id) if known else character
    words = [str(character.values.get(name, "")) for name in _WORDS]
    is_partly_secret = theirs and words != [theirs.values.get(name, "") for name in _WORDS]
    about, pronouns, player = words
    return Listed(
        name=character.name,
        kind=character.kind,
        about=about,
        pronouns=pronouns,
        player=player,
        status=sheets.status(state, character),
        former_names=character.former_names,
        secrecy=sheets.name_secrecy(character, known) or ("partly secret" if is_partly_secret else ""),
        id=character.id,
    )


def group(timeline: Timeline, name: str) -> list[Listed]:
    """PCs first, and those who are still about before the fallen and the retired."""
    state, known = timeline.state(), timeline.known()
    found = [sheet for sheet in state.all_ever() if GROUPS[name](sheet.kind)]
    found.sort(key=lambda sheet: (sheet.retired or bool(fates.fate(state, sheet)), sheet.kind != "pc"))
    return [listed(state, sheet, known) for sheet in found]


def secrets(timeline: Timeline) -> list[Account]:
    """The entries of play that stand and are secret, in the story's order. The players' view has none."""
    known, narrator = timeline.known(), Narrator(timeline)
    numbers = sorted(known.secret_entries, key=narrator.state.place) if known else ()
    found = map(timeline.entry, numbers)
    return [narrator.account(standing) for standing in found if standing.events and not standing.undone_by]
