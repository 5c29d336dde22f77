"""What changes hands: `maren gives 5 wealth to tolly`, `rook takes juniper's shotgun`."""

from collections.abc import Iterator
from functools import partial

from cli.prompt.grammar import vocabulary
from cli.prompt.grammar.finders import COUNT, SIGNED
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.reasons import reason
from cli.prompt.grammar.terms import either, phrases
from cli.prompt.reading import Command
from ledger.domain import fields

_VERBS = {
    "give": "give, hand, pass, lend, loan, pay, toss, throw, slip, send, tip, transfer, return, bribe, offer",
    "share": "share",
    "lose": "lose",
    "take": "take, get, receive, steal, borrow, collect, loot, win, grab",
}
_EVERYTHING = phrases("", "everything, all, all gear, all stuff, whole kit", "all")


@Frame(saying(_VERBS), to="from")
def _with_a_verb(clause: Clause) -> Shape:
    return _shape(clause, gives=clause.verb != "take", is_led=clause.verb != "give")


@Frame()
def _no_verb(clause: Clause) -> Shape | None:
    """`maren 5 wealth to tolly`."""
    if clause.has("to") == clause.has("from") or clause.named.start > clause.start + 1:
        return None
    return _shape(clause, gives=clause.has("to"), is_led=True)


def _shape(clause: Clause, *, gives: bool, is_led: bool) -> Shape:
    scope, state = clause.scope, clause.scope.state
    other = vocabulary.someone_else(scope, clause.sheet, scope.anyone, source=not gives)
    holders = (
        [clause.sheet] if gives else [sheet for sheet in (*state.active(), *state.party()) if sheet.items]
    )
    goods = either("something carried", _EVERYTHING, *(vocabulary.carried(scope, sheet) for sheet in holders))
    slots = [
        Slot(
            "other",
            other.called("to whom" if gives else "from whom"),
            "to in into with" if gives else "from off",
            not is_led,
            needed=True,
        ),
        Slot("amount", COUNT),
        Slot("bonus", SIGNED.unlisted()),
        Slot("field", vocabulary.field(scope, clause.sheet, "counter", "hold", "forward", "ongoing")),
        Slot("item", goods),
        reason(scope, "why"),
    ]
    if not gives:
        owner = other.changed(lambda found: found if clause.tokens[found.end - 1].is_possessive else None)
        slots.append(Slot("other", owner.unlisted()))
    return Shape(slots, partial(_build, clause, gives), "of back over more", clause.is_scenery)


def _build(clause: Clause, gives: bool, filled: Filled) -> Iterator[Command]:
    """Of money that passes to or from someone with no purse, only one side is recorded."""
    scope, rules, other = clause.scope, clause.scope.rules, filled.one("other")
    giver, taker = (clause.who, other) if gives else (other, clause.who)
    amount = filled.get("amount", [])
    name = filled.one("field", rules.inventory.money if amount and clause.has("pay") else "")
    if "bonus" in filled:  # it costs the giver nothing
        if name and vocabulary.define(scope, clause.sheet, name).signed and not amount:
            yield ("gain", taker, name, filled.one("bonus"), "--for", f"from {giver}")
    elif "item" in filled:
        if "field" not in filled:
            yield ("item", "drop", giver, filled.one("item"), *amount, "--to", taker)
    elif name and name not in (rules.bound("harm"), rules.bound("hp")):
        if fields.define(scope.state, scope.who(other).sheet, name):
            yield ("give", giver, taker, name, *amount)
        else:
            why = " ".join(
                (f"to {other}" if gives else f"from {other}", *map("for {}".format, filled.get("why", ())))
            )
            yield ("spend" if gives else "gain", clause.who, name, *amount, "--for", why)
