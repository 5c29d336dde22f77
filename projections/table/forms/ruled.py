"""The fields that a rule changes, whose forms lead to that rule in place of a plain gain or loss."""

from typing import NamedTuple

from ledger.domain import fields
from ledger.domain.state import Character, State
from ledger.mechanics.characters.advances import advances_of
from ledger.mechanics.characters.improvements import unspent
from projections.table import offers
from projections.table.forms import improving
from projections.table.forms.model import Link

UP, DOWN = ("gain", "mark"), ("spend", "lower", "give")


class Ruled(NamedTuple):
    """The verbs that a field's form leaves out, `why`, and the ways to the rule."""

    verbs: tuple[str, ...] = ()
    why: str = ""
    links: tuple[Link, ...] = ()


def ruled(state: State, sheet: Character, name: str) -> Ruled:
    """Return what the rules keep for themselves of a field."""
    rules = state.rules
    if name == rules.bound("hp") and rules.harm.style == "points":
        harm = Link("Take harm", {"form": "harm", "who": sheet.id})
        return Ruled(why="Armor counts only against harm that is taken.", links=(harm,))
    if sheet.kind != "pc":
        return Ruled()
    return _by_improving(state, sheet, name) or _by_a_move(state, sheet, name) or Ruled()


def _by_improving(state: State, sheet: Character, name: str) -> Ruled | None:
    rules, advances = state.rules, advances_of(state, sheet).values()
    improve = (improving.link(state, sheet),) if unspent(state, sheet) else ()
    declared = fields.declared(state, sheet)
    rolls_over = name in declared and any(
        one.gain == rules.improvements.field for one in declared[name].rollover
    )
    if name == rules.rolls.xp and (rolls_over or name == rules.improvements.field):
        return Ruled(DOWN, "It goes towards an improvement.", improve)
    if name == rules.improvements.field or any(name in advance.reserves for advance in advances):
        return Ruled((*UP, *DOWN), "It is earned in play, and spent by taking an improvement.", improve)
    if any(name in fields.among(state, sheet, advance.fields) for advance in advances if advance.fields):
        is_signed = declared[name].signed if name in declared else False
        return Ruled(UP if is_signed else (*UP, *DOWN), "It rises by an improvement.", improve)
    if improve and name in offers.advances(state, sheet):
        return Ruled(UP, "It rises by an improvement.", improve)
    return None


def _by_a_move(state: State, sheet: Character, name: str) -> Ruled | None:
    """A move that comes due, as a new level does, spends its own cost, and raises what it is due by."""
    for key, move in offers.moves(state, sheet).items():
        if move.due and move.costs:
            link = (Link(move.name, {"form": "move", "who": sheet.id, "move": key}),)
            if any(cost.field == name for cost in move.costs):
                return Ruled(DOWN, f"It is spent by {move.name}.", link)
            if name in move.due.split() and any(
                (one.do, one.field) == ("gain", name) for one in move.effects
            ):
                return Ruled((*UP, *DOWN), f"It rises by {move.name}.", link)
    return None
