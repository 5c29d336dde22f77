"""Saying how a sheet now stands: `set rook's hx with doc to 2`, `nix has 2 barter left`, `hag 4/6`."""

from collections.abc import Iterator

from cli.prompt.reader.deed import Meant, Said, deed, insist, meant, together
from cli.prompt.reader.deeds.healing import with_hit_points
from cli.prompt.reader.scale import CLEAR, SLIGHT
from ledger.domain import ids, world
from ledger.rulesets.field import Field


def now_at(said: Said, who: str, name: str, value: str, *, is_what_is_left: bool = False) -> Meant:
    """Return the command that brings a field to a value.

    Hit points get there by the game's way of harm, unless they are set outright or for the first time.
    """
    context, rules = said.context, said.rules
    if name == rules.bound("hp") and value.isdecimal() and rules.harm.style and said.one("SET") != "set":
        taken = context.number(who, rules.bound("harm")) if rules.harm.style == "boxes" else 0
        change = int(value) - (context.number(who, name) - taken)
        if change and (is_what_is_left or taken) and (change <= taken or context.sheet(who).kind == "pc"):
            return with_hit_points(said, who, change)
    return meant("set", who, name, value)


@deed("FIELD SET|CHANGE|FROM_TO|OF WHO2", "N|SIGNED|HOUR|DICE|LEVEL WHY", "LEFT TOTAL SET LABEL")
@deed("FROM_TO|OF|HOUR WHO", "", "LEFT SET UNIT")
def _set(said: Said) -> Iterator[Meant]:
    """With no field, `4/6` is hit points and `9:00` is harm."""
    who, *other = said.values("WHO")
    value, pair = said.first("N SIGNED HOUR DICE LEVEL"), said.first("FROM_TO OF")
    has_hit_points = pair and said.context.field(who, said.rules.bound("hp"))
    name = said.one("FIELD") or said.rules.bound("hp" if has_hit_points else "harm")
    field = said.context.field(who, name) or Field(derive="nothing")
    insist(not field.derive, not (pair and value), (field.per == "character") == bool(other))
    insist(said["FIELD"] or world.is_a_creature(said["WHO"][0].of))
    insist(not said["CHANGE"] or (value and value.follows("to")))
    name = ids.member_field(name, other[0]) if other else name
    if pair:
        yield now_at(said, who, name, pair.parts[-(pair.kind == "FROM_TO")].value, is_what_is_left=True)
    elif not value:
        insist(said.one("SET") == "none")
        yield now_at(said, who, name, "0", is_what_is_left=True)
    else:
        insist(value.kind != "SIGNED" or field.signed, (value.kind == "DICE") == (field.type == "text"))
        is_left = said.has("left remaining down at drop fall")
        one = now_at(said, who, name, value.value.removeprefix("+"), is_what_is_left=is_left)
        yield one.costing(SLIGHT * (field.type in ("forward", "ongoing")))


@deed("AMOUNT& WHO")
def _stat_line(said: Said) -> Iterator[Meant]:
    """`snow cool +1 hard -1 hot 2`, as it stands on a sheet."""
    who, amounts = said.one("WHO"), said["AMOUNT"]
    declared = [said.context.field(who, one.parts[0].value) for one in amounts]
    insist(amounts[1:], all(declared), all(one.number for one in amounts))
    is_being_made = not said.context.state.session and not any(one.part("SIGNED") for one in amounts)
    insist(is_being_made or all(field and field.type == "stat" for field in declared))
    values = [meant("set", who, one.part("FIELD"), one.number.removeprefix("+")) for one in amounts]
    yield together(values).costing(-CLEAR)
