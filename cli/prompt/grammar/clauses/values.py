"""Saying how a sheet now stands: `set rook's hx with doc to 2`, `nix has 2 barter left`, `the troll dies`."""

from collections.abc import Iterator

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.finders import NUMBER, SIGNED, joined
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.terms import PART, either
from cli.prompt.reading import Command
from ledger.domain import fields, world

_SETTING = {
    "set": "set, change, make, put, reset",
    "is": """be, =, equals, now, at, be at, have, wear, stand at, down to, up to, drop to, go to, fall to,
        rise to, heal to, start with""",
    "none": "out of, run out of, have no",
}
_FATES = {
    "dead": "die, dead, killed, slain, get killed, perish",
    "defeated": "defeated, beaten, go down, down, out of the fight, knocked out, taken out, surrender",
}
_FELLING = {"dead": "kill, slay, murder, execute", "defeated": "defeat, knock out, take out, take down"}


@Frame(saying(_SETTING), to="for of on", verb_anywhere=True)
def _set(clause: Clause) -> Shape:
    scope, sheet = clause.scope, clause.sheet
    words = vocabulary.levels(scope, fields.declared(scope.state, sheet)).unlisted()
    slots = [
        Slot("field", vocabulary.field(scope, sheet)),
        Slot(
            "value",
            either("a value", NUMBER, SIGNED, finders.of_kind("", "hour", "dice"), words),
            "to at = be",
        ),
        Slot("text", finders.text(scope, "", to_the_end=True).dearer(PART), "to = be as"),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        is_an_hour = ":" in filled.one("value") and world.is_a_creature(sheet.kind)
        name = filled.one("field", scope.rules.bound("harm") if is_an_hour else "")
        field = vocabulary.define(scope, sheet, name)
        given = [*filled.get("value", ()), *filled.get("text", ()), *(["0"] if clause.verb == "none" else [])]
        if not name or len(given) != 1:
            return
        is_a_bonus = given[0].startswith(("+", "-")) and not field.signed
        if field.type == "text":
            if clause.verb != "set" and not _is_its_text(clause, name, given[0]):
                return
            yield ("set", clause.who, name, given[0])
        elif "text" not in filled and not is_a_bonus:
            yield _with_hit_points_left(clause, name, given[0].removeprefix("+"))

    return Shape(slots, build, "left remaining only total clock track", cost=-6)


def _is_its_text(clause: Clause, name: str, text: str) -> bool:
    """`pim's player is Dana` names them, and `pim's player is sick` doesn't."""
    return clause.has("be =") and (name != "player" or text.istitle())


def _with_hit_points_left(clause: Clause, name: str, value: str) -> Command:
    """Where hit points are a limit and harm is counted up to it, what is left is the difference."""
    scope, rules = clause.scope, clause.scope.rules
    if (
        name == rules.bound("hp")
        and rules.harm.style == "boxes"
        and value.isdecimal()
        and clause.verb != "set"
    ):
        most, taken = (fields.number(scope.state, clause.sheet, rules.bound(role)) for role in ("hp", "harm"))
        if int(value) <= most and (taken or clause.has("left remaining down at drop fall out")):
            return ("set", clause.who, rules.bound("harm"), str(most - int(value)))
    return ("set", clause.who, name, value)


@Frame()
def _stat_line(clause: Clause) -> Shape:
    """`snow cool +1 hard -1 hot 2`, as it stands on a sheet."""
    scope = clause.scope
    pair = joined(
        vocabulary.field(scope, clause.sheet), either("", NUMBER, SIGNED), between="= :", value="{}={}".format
    )

    def build(filled: Filled) -> Iterator[list[Command]]:
        pairs = [pair.rpartition("=") for pair in filled["pairs"]]
        has_a_sign = any(value.startswith(("+", "-")) for _, _, value in pairs)
        are_stats = all(vocabulary.define(scope, clause.sheet, name).type == "stat" for name, _, _ in pairs)
        if pairs[1:] and (are_stats if has_a_sign else not scope.state.session or are_stats):
            yield [("set", clause.who, name, value.removeprefix("+")) for name, _, value in pairs]

    return Shape([Slot("pairs", pair, many=True, needed=True)], build)


@Frame(saying(_FATES))
def _fate(clause: Clause) -> Shape | None:
    if not world.is_a_creature(clause.sheet.kind) or clause.is_an_order:
        return None
    return Shape([], lambda filled: [("mark", clause.who, clause.verb)], cost=PART)


@Frame(saying(_FELLING), agent=True)
def _fell(clause: Clause) -> Shape:
    victim = vocabulary.someone_else(clause.scope, clause.sheet, clause.scope.anyone).called("whom")
    why = ("--for", f"by {clause.who}")
    return Shape(
        [Slot("victim", victim, needed=True)], lambda f: [("mark", f.one("victim"), clause.verb, *why)]
    )


@Frame(saying("highlight, highlighted stats"), to="for", verb_anywhere=True)
def _highlight(clause: Clause) -> Shape | None:
    if not clause.scope.rules.rolls.highlight:
        return None
    stats = Slot("stats", vocabulary.stat(clause.scope, clause.sheet), many=True, needed=True)
    return Shape([stats], lambda filled: [("highlight", clause.who, *filled["stats"])], "get have stat")
