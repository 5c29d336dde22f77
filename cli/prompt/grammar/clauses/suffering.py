"""Taking harm: `maren takes 2 harm`, `kesh loses footing`, `ila harm grip wounded`."""

from collections.abc import Iterator
from functools import partial

from cli.prompt.grammar import english, finders, harm_words, vocabulary
from cli.prompt.grammar.finders import ROLLED, joined, last_of, led
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, Span, saying
from cli.prompt.grammar.harm_words import AMOUNT, SOME_HARM, UNIT
from cli.prompt.grammar.terms import PART, SPAN, Finder, Found, either, phrases
from cli.prompt.grammar.tokens import Tokens
from cli.prompt.reading import Command
from ledger.dice.notation import looks_like_dice
from projections.table import offers

_TAKING = {
    "take": "take, suffer, hit for, get hit for, hurt for",
    "get": "get, receive, eat",
    "order": "harm, hurt, damage, wound",
    "deal": "deal, inflict, do, give, add, apply",
}
_SETTLING = {
    "take": "take it, take blow, take hit, take harm, take damage, suffer, settle",
    "soak": "soak, absorb",
}
_HURT = ("hurt", "shot", "bitten", "burnt", "struck", "stung", "cut")
_SOAKING = "soak absorb mark tap use with lose on by 1 one"
_SOAKS_ONE = phrases(
    "",
    """soaks, soaks 1, soaks one, takes 1, takes one, absorbs 1, absorbs one, to soak, to soak 1, to soak it,
    to reduce it, to reduce it by 1""",
)


def _ways_to_take_it(clause: Clause, *, bare_fields: bool) -> list[Slot]:
    """A condition needs a word such as `soaks` before it, since `and is scared` may be something further."""
    scope, sheet = clause.scope, clause.sheet
    soaks = harm_words.soaks(scope, sheet)

    def stands_alone(name: str) -> bool:
        field = vocabulary.define(scope, sheet, name)
        return scope.terse or field.type != "boxes" or (bare_fields and field.group != "condition")

    marks = vocabulary.named_fields(scope, sheet, "a box to mark", offers.harm_marks(scope.state, sheet))
    attacker = vocabulary.someone_else(scope, sheet, scope.character, source=True).called("from whom")
    return [
        Slot(
            "--soak",
            either(soaks.what, soaks.only(stands_alone), joined(soaks, _SOAKS_ONE)),
            many=True,
            terse=True,
        ),
        Slot("--soak", either("", soaks, joined(soaks, _SOAKS_ONE)), _SOAKING, bare=False, many=True),
        Slot("", phrases("", "before armor")),
        Slot("--mark", marks, "mark take", bare=bare_fields, many=True, terse=True),
        Slot("--from", attacker, "from by", bare=False, terse=True),
        Slot("--injury", finders.QUOTED.called("an injury, in quotes"), terse=True),
        harm_words.piercing(scope),
        *harm_words.common_slots(scope),
    ]


def _terse_amount(tokens: Tokens, at: int) -> Iterator[Found]:
    word = tokens[at].text
    if word.isdecimal() or looks_like_dice(word):
        yield Found(at + 1, word, 0)


def _suffering(clause: Clause, amount: Finder) -> Shape:
    scope = clause.scope
    where_from = finders.text(scope, "", without=lambda token: token.stem in scope.meaningful)
    slots = [
        Slot("amount", amount.called("how much harm"), "for another", needed=not scope.terse, terse=True),
        Slot("--dice", finders.dice(scope), f"{ROLLED} harm move", terse=True),
        Slot("", led("from by", where_from).dearer(PART)),
        *_ways_to_take_it(clause, bare_fields=True),
    ]
    first = clause.first(amount)
    build = partial(harm_words.taking, scope, clause.who)
    return Shape(slots, build, colour=lambda at: first is not None and at > first)


@Frame(saying(_TAKING, terse="harm soak"), to="to on", terse=True)
def _harm(clause: Clause) -> Shape | None:
    """Only some verbs say by themselves that a number is harm."""
    if not harm_words.can_be_hurt(clause) or (clause.verb in ("order", "deal") and not clause.is_an_order):
        return None
    if clause.has("back") and clause.verb == "get":  # that is healing
        return None
    if clause.scope.terse:
        return _suffering(clause, Finder("", _terse_amount).where(lambda tokens, at: at == clause.said.end))
    unit_first = joined(UNIT, AMOUNT, value=last_of).costing(SPAN)
    says_so = (clause.verb in ("take", "order") or clause.has("deal inflict")) and (
        clause.said.is_said or clause.named.is_said
    )
    return _suffering(clause, either("", SOME_HARM, unit_first, *([AMOUNT] if says_so else [])))


def _find_passive(tokens: Tokens, at: int) -> Iterator[Found]:
    is_done_to_them = (
        tokens[at].stem in ("get", "be") and at + 2 < len(tokens) and tokens[at + 2].key == "for"
    )
    if is_done_to_them and (tokens[at + 1].key.endswith("ed") or tokens[at + 1].key in _HURT):
        yield Found(at + 3, "take", SPAN + PART)


@Frame(lambda scope, who: Finder("", _find_passive))
def _done_to(clause: Clause) -> Shape | None:
    """`ozric gets singed for 2 damage`, whatever the verb."""
    is_healing = clause.has("heal cure patch treat mend bandage restore")
    return _suffering(clause, SOME_HARM) if harm_words.can_be_hurt(clause) and not is_healing else None


@Frame(saying("deal, do, inflict, cause"), to="to on", verb_anywhere=True)
def _by_a_thing(clause: Clause) -> Shape | None:
    """`the blast does 3 harm to vesper`."""
    if not (clause.is_an_order and clause.own[0].stem in english.ARTICLES and harm_words.can_be_hurt(clause)):
        return None
    return _suffering(clause, SOME_HARM)._replace(colour=lambda at: at < clause.said.start)


@Frame(to="to on for")
def _no_verb(clause: Clause) -> Shape | None:
    """After a move of theirs in the same line, damage is what they deal."""
    is_harm = harm_words.can_be_hurt(clause) and clause.first(SOME_HARM) is not None
    follows_their_move = not clause.named.is_said and any("--target" in command for command in clause.before)
    is_dealt = follows_their_move and clause.scope.rules.harm.style == "points"
    return _suffering(clause, SOME_HARM) if is_harm and not is_dealt else None


@Frame(subject="optional")
@Frame(saying(_SETTLING), subject="optional")
def _settle(clause: Clause) -> Shape | None:
    """With no one named, it is the blow of the only one for whom any waits. Only `take` needs no soak."""
    state = clause.scope.state
    waiting = {blow.who for blow in state.blows}
    if not clause.who and len(waiting) == 1:
        clause = clause._replace(named=Span(0, 0, state.name(*waiting)))
    if not clause.who or clause.sheet.id not in waiting:
        return None

    def build(filled: Filled) -> Iterator[Command]:
        if attacker := filled.pop("--from", None):
            theirs = [
                blow for blow in state.waiting_for(clause.sheet.id) if [state.name(blow.by)] == attacker
            ]
            if not theirs:
                return
            filled["--on"] = [str(theirs[-1].entry)]
        if "--soak" in filled or clause.verb == "take":
            yield ("harm", clause.who, *filled.flags())

    slots = _ways_to_take_it(clause, bare_fields=clause.said.is_said)
    return Shape(slots, build, "blow hit harm all full 1 one to", cost=0 if clause.said.is_said else SPAN - 1)


@Frame(saying("injury, get injury, suffer injury, take injury, injured"), to="to for on")
def _injury(clause: Clause) -> Shape:
    what = Slot("text", finders.text(clause.scope, "the injury", to_the_end=True), "with", needed=True)
    return Shape([what], lambda filled: [("injury", clause.who, filled.one("text"))])
