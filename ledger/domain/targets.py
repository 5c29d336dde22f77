"""Words that stand for several characters: `everyone`, a list, or the plural of some copies."""

import re
from collections.abc import Callable

from ledger.domain import names, status
from ledger.domain.errors import Refusal, Unknown, remedy
from ledger.domain.state import Character, State

EVERYONE = ("everyone", "everybody")


def present(state: State) -> list[Character]:
    """Return the PCs who are at the table, and alive."""
    return [pc for pc in state.active("pc") if pc.id not in state.absent and not status.is_dead(state, pc)]


def played_by(state: State, typed: str, find: Callable[[str], Character]) -> list[Character]:
    """Return a character, or all the PCs that a player has had. A whole name goes before a prefix."""
    key = names.fold(typed)
    pcs = [sheet for sheet in state.characters.values() if sheet.kind == "pc"]
    named = [(names.fold(str(pc.values.get("player", ""))), pc) for pc in pcs]
    players = names.matching_ids(typed, (name for name, _ in named))
    theirs = [pc for name, pc in named if players == [name]]
    if players == [key] and not state.called(typed):
        return theirs
    try:
        return [find(typed)]
    except Unknown:
        if not theirs:
            raise
        return theirs


def pcs_of(state: State, typed: str) -> list[Character]:
    """Return a PC by name; or else the PCs of the player of that name."""
    found = played_by(state, typed, state.find)
    if found[0].kind != "pc":
        raise Refusal("only-a-pc", "Only a PC has {what}.", "Name a PC, or a player.", what="a player")
    return found


def several(
    state: State,
    typed: str,
    *,
    find: Callable[[str], Character] | None = None,
    seen: Callable[[], State] | None = None,
) -> list[Character] | None:
    """Return those whom the words mean, or None if they are one character's name or nobody's.

    `find` reads a single name. `seen` gives the state in which a crowd is counted, if not this one.
    """
    find = find or state.find
    key = names.fold(typed)
    if state.called(typed):
        return None
    if crowd := _crowd(state, key):
        return (_as_seen(state, seen(), key) if seen else []) or crowd
    if key in EVERYONE:
        raise Refusal("nobody", "No PC is present.", remedy("see-party"))
    parts = _parts(typed)
    if not parts[1:] or _is_a_name(typed, find):
        return None
    each = (several(state, part, find=find, seen=seen) or [find(part)] for part in parts)
    return list({character.id: character for some in each for character in some}.values())


def _is_a_name(typed: str, find: Callable[[str], Character]) -> bool:
    """Or the start of one, or of several."""
    try:
        find(typed)
    except Refusal as refusal:
        return refusal.code == "ambiguous"
    return True


def in_place_of(who: str, were: list[str], are: list[str]) -> str:
    """Return who has taken a character's place in a list, if anyone has."""
    gone, come = (one for one in were if one not in are), (one for one in are if one not in were)
    return dict(zip(gone, come, strict=False)).get(who, "")


def next_copy(state: State, name: str) -> int:
    """Return the number of the next copy: a second wave goes on from those still in play."""
    copy = re.compile(re.escape(names.fold(name)) + "-([0-9]{1,6})")
    found = (copy.fullmatch(other.key) for other in state.active())
    return max((int(taken[1]) for taken in found if taken), default=0) + 1


def copied_from(name: str) -> str:
    """Return `goblin` for Goblin 2, and nothing for a name with no number."""
    copy = re.fullmatch(r"(.+)-\d+", names.fold(name)) if name[-1:].isdigit() else None
    return copy[1] if copy else ""


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r",|\s(?:and|&)\s", typed) if part.strip()]


def _crowd(state: State, key: str) -> list[Character]:
    return present(state) if key in EVERYONE else _copies(state, key)


def _as_seen(state: State, seen: State, key: str) -> list[Character]:
    """The crowd in another view, as far as it is truly in play."""
    return [state.characters[one.id] for one in _crowd(seen, key) if one.id in state.in_play]


def _copies(state: State, key: str) -> list[Character]:
    """`goblins` are Goblin 1, Goblin 2 and so on: those who still stand, or else all of them."""
    wanted = key.removeprefix("the-").removeprefix("all-")
    if not wanted.endswith(("s", "men")):
        return []
    found = [
        character
        for character in state.active()
        if (original := copied_from(character.key)) and wanted in names.plurals_of(original)
    ]
    return [character for character in found if not status.fate(state, character)] or found
