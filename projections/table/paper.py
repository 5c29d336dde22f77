"""A sheet as its player holds it: how they fare, what a tap can tick, and their moves."""

from typing import Literal, NamedTuple

from ledger.domain import fields, ids, status, world
from ledger.domain.state import Character, State
from ledger.mechanics.harm import clock
from ledger.mechanics.moves.stats import swap_line
from ledger.rulesets.move import Move
from projections.sheets.sheets import Cell, Sheet
from projections.table.forms import Link
from projections.table.forms.moves import moves_of
from projections.table.forms.sheet import deeds_of
from projections.words import wording
from projections.words.untyped import untyped

MOST_BOXES = 12
"""In a row that is ticked. A longer one is changed by its form."""

_BESIDE = {
    "harm": "harm",
    "heal": "harm",
    "injury": "harm",
    "goods": "items",
    "new-goal": "goals",
    "making": "foot",
    "fields": "foot",
}
"""The part of the sheet by which a form is offered. Any other is offered with the moves."""


class Plight(NamedTuple):
    """How near a character is to death: `grave` if at its door, and in `words`."""

    level: Literal["", "grave", "dead"] = ""
    words: str = ""


class Paper(NamedTuple):
    """A sheet, with all else that drawing it takes.

    `pool` is the field of its hit points, what is left of them and the most. `ticked` are the fields whose
    boxes a tap changes, and `actions` the forms that are offered beside each section.
    """

    sheet: Sheet
    plight: Plight
    pool: tuple[str, int, int] | None
    ticked: frozenset[str]
    actions: dict[str, list[Link]]


class Listed(NamedTuple):
    """A move on a player's list: what it `adds` to the dice, and `when` it is made."""

    link: Link
    adds: str
    when: str


def paper(state: State, character: Character, sheet: Sheet, *, is_theirs: bool) -> Paper:
    """Return a sheet for a page. Only one that `is_theirs` can be changed."""
    cells = [cell for section in sheet.sections for row in section.rows for cell in row]
    actions: dict[str, list[Link]] = {}
    for link in deeds_of(state, character) if is_theirs else ():
        actions.setdefault(_BESIDE.get(str(link.values["form"]), ""), []).append(link)
    ticked = frozenset(cell.field for cell in cells if is_theirs and _can_be_ticked(state, character, cell))
    return Paper(sheet, plight(state, character), _pool(state, character), ticked, actions)


def other_deeds(state: State, character: Character) -> list[Link]:
    """Return links to what a PC can do that is no move, and has no place on their sheet."""
    return [link for link in deeds_of(state, character) if link.values["form"] not in _BESIDE]


def plight(state: State, character: Character) -> Plight:
    """Return how near a character is to death, by the game's way of harm."""
    fate = status.fate(state, character)
    if fate == "dead":
        return Plight("dead", "Dead")
    pool = _pool(state, character)
    is_spent = character.kind == "pc" and fate and pool and pool[1] <= 0
    if is_spent or fields.number(state, character, "dying") > 0:
        return Plight("grave", "Dying")
    if fate:
        return Plight("grave", "Out of the fight")
    if clock.in_danger(state, character):
        return Plight("grave", "Badly hurt")
    return Plight("grave", "Harm is full") if _has_no_room_for_harm(state, character) else Plight()


def _has_no_room_for_harm(state: State, character: Character) -> bool:
    declared = fields.declared(state, character).items()
    tracks = [name for name, field in declared if field.group == "harm" and field.type == "boxes"]
    return bool(tracks) and not any(fields.free_boxes(state, character, name) > 0 for name in tracks)


def _pool(state: State, character: Character) -> tuple[str, int, int] | None:
    name = state.rules.bound("hp")
    field = fields.define(state, character, name)
    if not field or field.type != "counter" or field.max is None or not fields.is_known(character, name):
        return None
    return name, fields.number(state, character, name), fields.span(state, character, field).high or 0


def _can_be_ticked(state: State, character: Character, cell: Cell) -> bool:
    """Harm on a clock is left out, since armor and a move come with it. A countdown has its own form."""
    if character.kind in world.COUNTDOWNS:
        return False
    field = fields.define(state, character, cell.field) if 0 < cell.boxes <= MOST_BOXES else None
    is_harm_on_a_clock = state.rules.harm.style == "clock" and cell.field == state.rules.bound("harm")
    return field is not None and not field.derive and not is_harm_on_a_clock


def move_list(state: State, character: Character) -> dict[str, list[Listed]]:
    """Return a PC's moves by group, their playbook's first."""

    def listed(link: Link) -> Listed:
        key = str(link.values["move"])
        move = state.rules.move(key)
        return Listed(link, _adds(state, character, key, move) if move.roll else "", untyped(move.when))

    return {group: list(map(listed, links)) for group, links in moves_of(state, character).items()}


def _adds(state: State, character: Character, key: str, move: Move) -> str:
    """The stat, with its value if it has just one; or else the dice."""
    swap = character.features.get(swap_line(key))
    name = swap.text if swap else move.stat
    field = fields.define(state, character, name) if name else None
    if field and not field.per and not move.stats:
        value = wording.signed(fields.number(state, character, name))
        return f"{fields.label(state, character, name)} {value}"
    if family := fields.declared(state, character).get(ids.field_name(name).family):
        return f"+{family.name or ids.field_name(name).family}"
    dice = move.dice or state.rules.rolls.dice
    return "+stat" if move.stats else "roll" if "{" in dice else dice
