"""Raising and lowering a field: `tolly gets 2 xp`, `kesh is no longer scared`, `kesh +5 wealth`."""

from collections.abc import Iterator

from cli.prompt.grammar import harm_words, vocabulary
from cli.prompt.grammar.finders import COUNT, NUMBER, SIGNED
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.reasons import reason
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import either, phrases
from cli.prompt.reading import Command
from ledger.mechanics.inventory import catalogue
from ledger.rulesets.field import Field
from projections.table import offers

_VERBS = {
    "gain": """gain, get, take, find, earn, receive, win, loot, pocket, collect, pick up, add, acquire, make,
        score, steal, lift, grab, hold, go up, increase, rise, raise, up, bank, scavenge, get paid, be paid,
        suffer, richer""",
    "award": "give, award, grant, hand out",
    "share": "split, share, divide",
    "mark": "mark, tick, check, tap, fill, fill in, mark down",
    "become": "become, feel, turn, end up",
    "spend": """spend, use, use up, pay, pay out, burn, eat, consume, expend, blow, waste, mark off, tick off,
        cross off, fire""",
    "lose": "lose, drop, go down, down, decrease, fall, lower, reduce, subtract, deduct, dock, poorer",
    "clear": """clear, erase, remove, unmark, untick, uncheck, not, no longer, no more, shake off, get over,
        recover from, recover, heal, reset, end, expire, wear off, take off, refresh, get rid of, stop""",
}
_UP = ("gain", "award", "share", "mark", "become")
_IDLE = """more another extra additional of box point by worth mark bonus penalty debility condition any
    anymore longer away evenly equally have as"""
_TROUBLES = ("harm", "condition", "debility", "status")


def _by_role(scope: Scope, who: str, name: str, amount: int) -> Command | None:
    """Harm and hit points go up and down by the game's way of harm."""
    rules = scope.rules
    is_harm, is_health = (bool(rules.harm.style) and name == rules.bound(role) for role in ("harm", "hp"))
    if (is_harm and amount < 0) or (is_health and amount > 0):
        return harm_words.healing(scope, who, str(abs(amount)))
    if is_health:
        return ("harm", who, str(-amount), *(["--ap"] if rules.harm.style == "points" else []))
    return ("harm", who, str(amount)) if is_harm else None


def _verbs_for_boxes(field: Field, verb: str, typed: str) -> list[str]:
    """To spend a box of armor is to mark it. To lose one could be either."""
    if verb in _UP and not typed.startswith("-"):
        return ["mark"]
    is_a_trouble = field.group in _TROUBLES or field.lowers
    if is_a_trouble or typed.startswith("-") or verb == "clear":
        return ["clear"]
    return ["mark"] if verb == "spend" else ["mark", "clear"]


def _verbs_for_a_number(scope: Scope, name: str, field: Field, verb: str, typed: str) -> list[str]:
    """`rook loses his cool` and `maren takes cover` have no number, and so change nothing."""
    is_xp = name == scope.rules.rolls.xp
    needs_a_number = field.type == "stat" or (verb in _UP and field.type != "counter")
    if verb == "become" or (needs_a_number and not typed):
        return []
    if verb == "mark" and not (is_xp or typed.startswith("+") or name == scope.rules.bound("harm")):
        return ["gain", "spend"]
    if verb in _UP and not typed.startswith("-"):
        return ["mark" if verb == "mark" else "gain"]
    if verb == "clear" or (field.signed and not typed):
        return ["clear"]
    return ["lower" if field.signed and verb != "spend" else "spend"]


def _is_part_of_the_last(clause: Clause, name: str, field: Field) -> bool:
    """In `takes 3 harm and taps armor`, the armor soaks that harm. It is no change of its own."""
    scope, last = clause.scope, clause.before[-1] if clause.before else ()
    if last[:2] == ("harm", clause.who):
        return name in offers.soaks(scope.state, clause.sheet) and field.group != "condition"
    if last[:2] == ("move", clause.who) and last[2] in scope.rules.moves:
        is_its_mark = name in offers.move_marks(scope.state, clause.sheet, scope.rules.move(last[2]))
        return (is_its_mark and "--mark" not in last) or (field.signed and not clause.said.is_said)
    return False


def _changed(clause: Clause, verb: str, name: str, filled: Filled) -> Iterator[Command]:
    """Each thing that the verb could do to that field."""
    scope, who, typed = clause.scope, clause.who, filled.one("amount")
    field, amount = vocabulary.define(scope, clause.sheet, name), typed.lstrip("+-")
    if (typed.startswith("+") and verb not in _UP) or _is_part_of_the_last(clause, name, field):
        return
    is_health = name == scope.rules.bound("hp")
    goes_up = verb in _UP and not typed.startswith("-") and not (verb == "mark" and is_health)
    by_role = _by_role(scope, who, name, int(amount) if goes_up else -int(amount)) if amount else None
    if by_role and (verb != "mark" or is_health):
        yield by_role
        return
    if field.type == "boxes":
        verbs = _verbs_for_boxes(field, verb, typed)
    else:
        verbs = _verbs_for_a_number(scope, name, field, verb, typed)
    for one in verbs:
        command = (
            ("gain", who, name, f"-{amount}") if one == "lower" else (one, who, name, *filter(None, [amount]))
        )
        yield (*command, *filled.flags())


@Frame(saying(_VERBS), to="to for from on off", verb_anywhere=True)
def _change(clause: Clause) -> Shape | None:
    """The verb follows the subject; or the field, in `nix's hx with rook goes up 1`."""
    scope, verb = clause.scope, clause.verb
    if (verb == "award" and not clause.is_an_order) or (verb == "share" and not clause.subject.crowd):
        return None
    if clause.is_an_order and clause.tokens[clause.said.start].key == "get":  # that command only looks
        return None
    if verb == "gain" and clause.is_an_order and clause.has("take") and clause.has("off from"):
        verb = "clear" if clause.has("off") else "lose"
    money = scope.rules.inventory.money if verb == "spend" and clause.has("pay") else ""
    slots = [
        Slot("field", vocabulary.counted_field(scope, clause.sheet), "on to", needed=not money),
        Slot("amount", either("how many", COUNT, SIGNED)),
        Slot("all", phrases("", "all")),
        reason(scope),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        name = filled.one("field", money)
        if (
            verb == "spend"
            and name == scope.rules.inventory.money
            and _is_for_sale(scope, filled.one("--for"))
        ):
            return
        if verb == "share":
            each, rest = divmod(int(filled.one("amount", "0")), len(clause.subject.crowd))
            if rest or each < 1:
                return
            filled["amount"] = [str(each)]
        if "all" in filled:
            if verb not in _UP and "amount" not in filled:
                yield ("clear", clause.who, name)
        elif "field" in filled or "amount" in filled:
            if vocabulary.define(scope, clause.sheet, name).per == "character" and "." in name:
                filled.setdefault("amount", ["1"])  # what one has with another goes up or down by 1
            yield from _changed(clause, verb, name, filled)

    return Shape(slots, build, _IDLE, clause.is_scenery)


def _is_for_sale(scope: Scope, words: str) -> bool:
    """Paying for such a thing is buying it."""
    key = catalogue.called(scope.rules.items, words) if words else ""
    return bool(key) and not scope.rules.items[key].service


@Frame(to="to for on")
def _no_verb(clause: Clause) -> Shape:
    """`kesh +5 wealth`, `yew's exhausted`, `xp for everyone`. A plain number may be a gain or a value."""
    scope, sheet = clause.scope, clause.sheet
    slots = [
        Slot("field", vocabulary.counted_field(scope, sheet), needed=True),
        Slot("amount", either("how many", NUMBER, SIGNED)),
        reason(scope),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        name, amount = filled.one("field"), filled.one("amount")
        field = vocabulary.define(scope, sheet, name)
        is_marked = field.type == "boxes" or name == scope.rules.rolls.xp
        if not amount:
            is_a_figure_of_speech = field.group in _TROUBLES and "--for" in filled and clause.has("to for")
            if is_marked and not is_a_figure_of_speech:  # dying to know
                yield from _changed(clause, "mark", name, filled)
            return
        is_unsigned = amount.isdecimal() and not is_marked and name != scope.rules.bound("harm")
        if is_unsigned and not (clause.has("to for each") or "--for" in filled):
            yield ("set", clause.who, name, amount)
        if not (is_unsigned and (field.type == "stat" or name == scope.rules.bound("hp"))):
            yield from _changed(clause, "gain", name, filled)

    return Shape(slots, build, "debility condition more another", cost=8)


@Frame(saying("ask"))
def _ask(clause: Clause) -> Shape:
    """`static asks balls: is that the truth?`, with a hold that is spent on such questions."""
    scope, sheet = clause.scope, clause.sheet
    held = [name for name in offers.holds(scope.state, sheet) if vocabulary.define(scope, sheet, name).menu]
    slots = [reason(scope)._replace(needed=True), Slot("", scope.character)]
    return Shape(slots, lambda filled: [("spend", clause.who, name, *filled.flags()) for name in held])


@Frame(saying("hit key, hit, trigger, earn, act on, follow"))
def _key_xp(clause: Clause) -> Shape | None:
    """`corvo hits his Magpie key`. Any XP that the line goes on to give is that same XP."""
    keys = vocabulary.keys(clause.scope, clause.sheet)
    if not clause.has("key"):
        return None
    xp = clause.scope.rules.rolls.xp
    slots = [
        Slot("--for", keys, "of", needed=True),
        Slot("amount", COUNT, "for"),
        Slot("", vocabulary.named_fields(clause.scope, clause.sheet, "", [xp]), "for mark get gain take"),
    ]
    return Shape(
        slots, lambda filled: [("mark", clause.who, xp, *filled.get("amount", ()), *filled.flags())], "key"
    )
