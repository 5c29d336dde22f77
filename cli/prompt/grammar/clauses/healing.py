"""Healing: `rook heals 1`, `doc patches rook up for 2`, `ava gets 7 hp back`."""

from collections.abc import Iterator

from cli.prompt.grammar import harm_words, vocabulary
from cli.prompt.grammar.finders import NUMBER, joined
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot
from cli.prompt.grammar.scope import Scope, Who
from cli.prompt.grammar.terms import NOTHING, Finder, either, phrases
from cli.prompt.reading import Command
from ledger.domain import fields
from ledger.domain.state import Character
from projections.table import offers

_VERBS = phrases("", "heal, recover, regain, restore, patch, mend, treat, bandage, cure, get")
_UNIT = either(
    "", harm_words.UNIT, phrases("", "hp, hit points, health, point, segment, box, segment of harm")
)
_ONE = phrases("", "segment, segment of harm, point, box", "1")
_ALL = phrases("", "full, fully, all, completely, all harm, all damage, full hp, full health", "all")


def _verbs(scope: Scope, who: Who | None) -> Finder:
    if not scope.terse:
        return _VERBS
    is_a_move = who and "heal" in offers.moves(scope.state, who.sheet)
    return NOTHING if is_a_move else vocabulary.word(scope, "heal")


def _missing(scope: Scope, sheet: Character) -> int:
    rules, state = scope.rules, scope.state
    if rules.harm.style != "points":
        return fields.number(state, sheet, rules.bound("harm"))
    name = rules.bound("hp")
    most = fields.span(state, sheet, vocabulary.define(scope, sheet, name)).high
    return (most or 0) - fields.number(state, sheet, name)


@Frame(_verbs, to="to on from for", terse=True)
def _heal(clause: Clause) -> Shape | None:
    """The subject is the patient, unless another is named."""
    scope, sheet = clause.scope, clause.sheet
    if not harm_words.can_be_hurt(clause):
        return None
    slots = [
        Slot(
            "patient",
            vocabulary.someone_else(scope, sheet, scope.anyone),
            "on to",
            needed=scope.terse,
            terse=True,
        ),
        Slot("amount", either("how much", NUMBER, joined(NUMBER, _UNIT), _ONE), "for by of", terse=True),
        Slot("amount", _ALL, "to"),
        Slot(
            "--by",
            vocabulary.someone_else(scope, sheet, scope.character, source=True).unlisted(),
            "by from",
            bare=False,
        ),
        Slot("back", phrases("", "back"), needed=clause.verb == "get"),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        patient, amount = filled.one("patient"), filled.one("amount")
        if patient and ("--by" in filled or clause.verb == "get"):
            return
        if amount == "all":
            healed_one = scope.who(patient or clause.who)
            amount = "" if healed_one.crowd else str(_missing(scope, healed_one.sheet))
        elif not amount and clause.verb == "heal" and not harm_words.is_healed_by_a_move(scope):
            amount = "1"
        if amount:
            healed = harm_words.healing(scope, patient or clause.who, amount)
            by = ("--by", clause.who) if patient else filled.flags()
            yield (*healed, *by) if healed[0] == "heal" else healed

    return Shape(slots, build, "up self", clause.is_scenery)
