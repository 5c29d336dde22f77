"""Who is dead, and who is out of the fight. It follows from their sheet, by the game's way of harm."""

from collections.abc import Callable
from typing import Literal

from ledger.domain import fields, world
from ledger.domain.registry import Registry
from ledger.domain.state import Character, State

Fate = Literal["", "down", "dead"]

by_harm: Registry[str, Callable[[State, Character], Fate]] = Registry()
"""By `harm.style`: what the harm on a sheet comes to."""


def fate(state: State, character: Character) -> Fate:
    """Return whether a character is dead, out of the fight (`down`), or neither."""
    if not ((character.values or character.told_fate) and world.is_a_creature(character.kind)):
        return ""
    if fields.number(state, character, "dead") > 0:
        return "dead"
    is_told = character.only_named or character.told_fate is not None
    read = None if is_told else by_harm.get(state.rules.harm.style)
    found = read(state, character) if read else character.told_fate
    return found or ("down" if fields.number(state, character, "defeated") > 0 else "")


def is_dead(state: State, character: Character) -> bool:
    """Say whether a character is dead."""
    return fate(state, character) == "dead"


def has_left_the_scene(state: State, character: Character) -> bool:
    """Say whether a foe was beaten in an earlier scene, and has been left alone since."""
    return character.kind != "pc" and character.id not in state.stirred and bool(fate(state, character))
