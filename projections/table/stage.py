"""Who and what the GM has in hand now: the foes of this scene, those who stand by, and the countdowns."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ledger.domain import fields, ids, status, targets, world
from ledger.domain.state import Character, State
from ledger.mechanics.clocks import has_run_out
from projections.sheets import sheets
from projections.words import wording

FOES = 24
COUNTDOWNS = 8
_LOOK_BACK = 200  # sheets, from the newest; a long campaign has thousands that were never retired


class Stage(NamedTuple):
    """The sheets on the GM's table. `allies` are the party's, a shared one and whatever the PCs own."""

    allies: list[Character]
    foes: list[Character]
    countdowns: list[Character]


def stage(state: State, known: State) -> Stage:
    """Return what is on the GM's table. `known` is the players' state."""
    owned = [
        line.subject for who in (*state.active("pc"), *state.party()) for line in who.features_of("owns")
    ]
    theirs = (state.shared(), *map(state.characters.get, owned))
    allies = [*state.party(), *(sheet for sheet in theirs if sheet and not sheet.retired)]
    foes = (sheet for sheet in _about(state, known) if sheet not in allies)
    return Stage(allies, list(islice(foes, FOES))[::-1], _running(state))


def _running(state: State) -> list[Character]:
    """The countdowns that have moved in this scene, and then the newest that have yet to run out."""
    every = [sheet for sheet in reversed(state.active()) if sheet.kind in world.COUNTDOWNS]
    moved = (sheet for sheet in every if sheet.id in state.stirred)
    rest = (sheet for sheet in every if sheet.id not in state.stirred and not has_run_out(state, sheet))
    return sorted(islice(chain(moved, rest), COUNTDOWNS), key=lambda sheet: (sheet.entry, sheet.name))


def _about(state: State, known: State) -> Iterator[Character]:
    """Newest first: whoever has been touched in this scene, and whoever arrived in this session and stands.

    Prep stays off the table until play meets it, however lately it was written.
    """
    striking = {who for blow in state.struck for who in (blow.by, blow.who)}
    opening = state.place(state.sessions[-1].start if state.sessions else 0)
    newest = set(state.in_play[-_LOOK_BACK:])
    for who in filter((newest | striking | state.stirred).__contains__, reversed(state.in_play)):
        sheet = state.characters[who]
        if not is_a_foe(sheet) or (who in known.withheld.unmet and who not in striking):
            continue
        has_come = state.place(known.withheld.met.get(who, sheet.entry)) > opening
        is_about = who in state.stirred or (has_come and not status.fate(state, sheet))
        if who in striking or (is_about and _can_fight(state, sheet)):
            yield sheet


def is_a_foe(sheet: Character) -> bool:
    """Say whether a sheet is of a creature that the GM plays."""
    return sheet.kind != "pc" and world.is_a_creature(sheet.kind)


def _can_fight(state: State, sheet: Character) -> bool:
    return "defeated" in sheet.values or sheets.has_numbers(state, sheet)


def off_stage(state: State, known: State) -> Iterator[list[Character]]:
    """Yield those who could be brought in, newest first. Copies that were added together come as one."""
    now = stage(state, known)
    here = {sheet.id for sheet in (*now.allies, *now.foes)}
    wave: list[Character] = []
    for sheet in reversed(state.active()):
        if is_a_foe(sheet) and sheet.id not in here:
            if wave and not _are_copies(sheet, wave[0]):
                yield wave
                wave = []
            wave.insert(0, sheet)
    yield from [wave] if wave else ()


def _are_copies(one: Character, other: Character) -> bool:
    original = ids.entry_of(one.id) == ids.entry_of(other.id) and targets.copied_from(one.name)
    return bool(original) and original == targets.copied_from(other.name)


class Vitals(NamedTuple):
    """How a foe stands. They have `left` of `most` hit points, where the game counts those."""

    left: int = 0
    most: int = 0
    harm: str = ""


def vitals(state: State, sheet: Character) -> Vitals:
    """Return how much a foe can still take, or has taken, by the game's way of harm."""
    hp, harm = map(state.rules.bound, ("hp", "harm"))
    points, track = fields.define(state, sheet, hp), fields.define(state, sheet, harm)
    has, taken = fields.number(state, sheet, hp), fields.number(state, sheet, harm)
    if points and state.rules.harm.style == "boxes":
        return Vitals(max(has - taken, 0), max(has, 1))
    if points and (most := fields.span(state, sheet, points).high):
        return Vitals(max(has, 0), most)
    if track and track.type == "counter" and state.rules.harm.style == "clock":
        return Vitals(harm=wording.counted(taken, "harm") if taken else "Unhurt")
    return Vitals()


def arms(state: State, sheet: Character) -> list[str]:
    """Return the numbers that someone fights with, in short phrases, less those that are as usual."""
    declared, found = fields.of_the_game(state, sheet), []
    for name in map(state.rules.bound, ("armor", "damage", "weapon", "harm-die", "size", "count")):
        value = fields.value(state, sheet, name) if name in declared else ""
        is_damage = name == state.rules.bound("damage")
        if name in declared and declared[name].type == "boxes":
            room = fields.capacity(state, sheet, declared[name])
            value = f"{max(fields.free_boxes(state, sheet, name), 0)} of {room}" if room else ""
        if value and (is_damage or value != declared[name].default):
            found.append(f"{wording.capital(wording.label(state, sheet, name))} {value}")
    return found


def nature(state: State, sheet: Character) -> list[str]:
    """Return what the rules say of a monster in words, such as its attack and its tags."""
    declared = fields.of_the_game(state, sheet).items()
    return [
        str(sheet.values[name])
        for name, field in declared
        if field.group == "monster" and sheet.values.get(name)
    ]
