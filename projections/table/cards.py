"""What a card says: as much of a sheet as can be read in mid-sentence."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ledger.domain import fields, status, world
from ledger.domain.state import Character, State
from ledger.mechanics.harm import blows, clock
from projections.sheets.sheets import Cell, Sheet
from projections.table import paper, stage
from projections.words import secrecy, wording

_IN_FORCE = ("condition", "debility", "status", "hold", "bonus", "injuries")


class Creature(NamedTuple):
    """A PC, an ally or a foe. `tracks` is harm that is not in `vitals`. One who `fights` can be struck."""

    id: str
    name: str
    playbook: str
    plight: str
    is_away: bool
    secrecy: str
    vitals: stage.Vitals
    tracks: list[Cell]
    facts: list[str]
    in_force: list[Cell]
    is_a_foe: bool
    fights: bool


def creature(
    state: State, who: Character, known: State | None, sheet_of: Callable[[Character], Sheet]
) -> Creature:
    """Return a card. A foe's whole sheet is laid out only where its numbers alone won't do."""
    is_a_foe, vitals = stage.is_a_foe(who), stage.vitals(state, who)
    is_measured = bool(vitals.most or vitals.harm)
    sections = sheet_of(who).sections if not (is_a_foe and is_measured) or _has_marks(state, who) else []
    keys = _IN_FORCE if who.kind == "pc" or is_measured else (*_IN_FORCE, "purse", "stat")
    cells = [(part.key, cell) for part in sections for row in part.rows for cell in row]
    harm = [cell for key, cell in cells if key == "harm" and cell.field and not is_measured]
    fate = wording.capital(wording.FATES.get(status.fate(state, who), ""))
    return Creature(
        who.id,
        who.name,
        who.playbook if who.playbook not in who.name else "",
        fate if is_a_foe else paper.plight(state, who).words,
        who.id in state.absent,
        secrecy.of_name(who, known),
        vitals,
        tracks=[cell for cell in harm if cell.marks or cell.text or cell is harm[0]],
        facts=list(filter(None, _facts(state, who))),
        in_force=[
            cell
            for key, cell in cells
            if key in keys
            and (cell.marks or cell.text not in ("", "0"))
            and wording.capital(cell.label) not in (fate, "Defeated")
        ],
        is_a_foe=is_a_foe,
        fights=state.rules.harm.style in blows.styles and world.is_a_creature(who.kind),
    )


def _facts(state: State, who: Character) -> Iterator[str]:
    if who.kind == world.PARTY:
        own = (goal for goal in state.goals.values() if goal.who == who.id)
        yield from (goal.root.text for goal in own if goal.is_open)
        yield wording.plural(len(who.items), "item") if who.items else ""
    else:
        yield clock.damage(state, who).removesuffix(".")
        yield from (*stage.arms(state, who), *stage.nature(state, who)[:1])


def _has_marks(state: State, who: Character) -> bool:
    marked = (fields.define(state, who, name) for name, value in who.values.items() if value)
    return bool(who.injuries) or any(field and field.type in ("boxes", "hold") for field in marked)


class Countdown(NamedTuple):
    """A clock, a threat or a front, with the line that it has reached and the next that is to come."""

    id: str
    name: str
    secrecy: str
    ticks: int
    segments: int
    hours: tuple[str, ...]
    reached: str
    coming: str


def countdown(state: State, who: Character, known: State | None) -> Countdown:
    """Return a countdown's card. It has no `segments` for a reader who doesn't know how many there are."""
    track, ticks = fields.declared(state, who)["ticks"], fields.number(state, who, "ticks")
    length = fields.capacity(state, who, track) if fields.has_known_limits(who, track) else 0
    lines = [fields.segment_line(who, number) for number in range(1, (length or ticks) + 1)]
    return Countdown(
        who.id,
        who.name,
        secrecy.of_name(who, known),
        ticks,
        length,
        track.labels if len(track.labels) == length else (),
        next(filter(None, reversed(lines[:ticks])), ""),
        next(filter(None, lines[ticks:]), ""),
    )
