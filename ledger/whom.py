"""Words that stand for several characters: `everyone`, a list, or the plural of some copies."""

import re

from ledger import fates, names
from ledger.errors import Refusal, Unknown, remedy
from ledger.state import Character, State

EVERYONE = ("everyone", "everybody")


def present(state: State) -> list[Character]:
    """The PCs who are at the table, and alive."""
    return [pc for pc in state.active("pc") if pc.id not in state.absent and not fates.is_dead(state, pc)]


def pcs_of(state: State, typed: str) -> list[Character]:
    """A character by name; or else the PCs of the player of that name."""
    try:
        return [state.find(typed)]
    except Unknown:
        named = [(names.fold(str(pc.values.get("player", ""))), pc) for pc in state.active("pc")]
        players = names.matches(typed, ((name, name) for name, _ in named))
        if len(players) != 1:
            raise
        return [pc for name, pc in named if name == players[0]]


def several(state: State, typed: str) -> list[Character] | None:
    """Those whom the words mean, unless they are one character's name or nobody's."""
    try:
        state.find(typed)
    except Unknown:
        if names.fold(typed) in EVERYONE:
            return _everyone(state)
        return _listed(state, typed) or _copies(state, typed) or None
    except Refusal:
        return None
    return None


def _everyone(state: State) -> list[Character]:
    if not (found := present(state)):
        raise Refusal("nobody", "No PC is present.", remedy("see-party"))
    return found


def _listed(state: State, typed: str) -> list[Character]:
    parts = [part.strip() for part in re.split(r",|\s(?:and|&)\s", typed) if part.strip()]
    if len(parts) < 2:
        return []
    found = (one for part in parts for one in several(state, part) or [state.find(part)])
    return list({character.id: character for character in found}.values())


def _copies(state: State, typed: str) -> list[Character]:
    """`goblins` are Goblin 1, Goblin 2 and so on: those who still stand, or else all of them."""
    wanted = names.fold(typed).removeprefix("the-").removeprefix("all-")
    found = [
        character
        for character in state.active()
        if (copy := re.fullmatch(r"(.+)-\d+", character.key)) and wanted in names.plurals_of(copy[1])
    ]
    return [character for character in found if not fates.fate(state, character)] or found
