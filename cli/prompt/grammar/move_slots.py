"""All that can be said along with a move: its dice, its bonuses, its target and its picks."""

from collections.abc import Iterator
from contextlib import suppress

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.finders import NUMBER, ROLLED, SIGNED, joined, last_of, led
from cli.prompt.grammar.frames import Clause, Slot
from cli.prompt.grammar.terms import PART, RECALLED, Finder, Term, either, phrases
from ledger.dice.notation import parse_expression
from ledger.dice.throws import Expression
from ledger.domain import fields, ids
from ledger.domain.errors import Refusal
from ledger.rulesets.move import Move
from projections.table import offers

NEXT = "next"

_BECAUSE = phrases("", "for, from, because, because of, since, due to, thanks to")
_BONUS = phrases("", "bonus, penalty, modifier, mod")
_SUM = phrases("", "dice total, dice sum, dice add up to, two dice add up to, dice come to")
_NOT = phrases("", "not")
_LEANINGS = {"--advantage": ("advantage", "adv"), "--disadvantage": ("disadvantage", "dis", "disadv")}
_LAST = phrases("", "last, last roll, that roll, previous roll, latest roll", "last")
_NEXT = phrases("", "next roll, next move, next time", NEXT)
_PICKING = "pick choose take ask select go with for as mark off clear use lose spend"
_AIMING = "on at against to with versus for upon over toward after of"


def slots(clause: Clause, move: Move) -> list[Slot]:
    """Return the slots that can follow this move in a clause."""
    of_the_roll = (*_dice(clause, move), *_lines(clause, move), *_bonuses(clause, move)) if move.roll else ()
    return [*of_the_roll, *_of_any_move(clause, move), *_picks(clause, move), *_of_some_moves(clause, move)]


def _possible_dice(clause: Clause, move: Move) -> list[Expression]:
    """Nothing, where they depend on the sheet."""
    is_said = any(token.key.lstrip("-").startswith(("adv", "dis")) for token in clause.tokens)
    may_lean = is_said or any(modifier.advantage for modifier in move.modifiers)
    with suppress(Refusal):
        usual = parse_expression(move.dice or clause.scope.rules.rolls.dice)
        return [usual, usual.leaning(1)] if may_lean else [usual]
    return []


def _dice(clause: Clause, move: Move) -> Iterator[Slot]:
    scope = clause.scope
    yield Slot("--dice", finders.dice(scope, _possible_dice(clause, move)), ROLLED, terse=True)
    yield Slot("--dice", joined(_SUM, NUMBER, value=last_of))
    yield Slot("band", finders.of_kind("", "band"), "for on")
    stat = vocabulary.stat(scope, clause.sheet, *move.stats)
    yield Slot("--stat", stat, "with use on plus roll by", needed=not clause.verb, terse=True)
    yield Slot("--stat", joined(stat, phrases("", "instead")), "with use on plus roll")
    yield Slot("", joined(phrases("", "instead of, rather than, before, before adding"), stat))
    yield Slot("again", stat.unlisted().dearer(PART), "with by")
    if "." in move.stat:
        yield Slot("", vocabulary.word(scope, ids.field_name(move.stat).family), "with plus")
    for flag, words in _LEANINGS.items():
        leaning = vocabulary.word(scope, flag, *words)
        yield Slot(flag, leaning.dearer(PART), "with at", terse=True)
        yield Slot("", joined(_NOT, leaning), "with")


def _lines(clause: Clause, move: Move) -> Iterator[Slot]:
    """`+1 for better armed` counts once. `+1 armed` may be two things, and costs as much as two."""
    ticked = vocabulary.modifiers(clause.scope, clause.verb, move)
    adds = {modifier.id: modifier.adds for modifier in move.modifiers}

    def line(amount: str, *words: str) -> str:
        return words[-1] if adds[words[-1]] == int(amount) else ""

    with_its_bonus = either(
        "",
        joined(SIGNED, _BECAUSE, ticked, between="be she he they", value=line),
        joined(SIGNED, ticked, value=line).dearer(10),
        joined(SIGNED, finders.of_several_words(ticked), value=line),
        joined(ticked, SIGNED, value=lambda name, amount: line(amount, name)).dearer(1),
    )
    by_number = finders.of_kind("", "line")
    yield Slot(
        "--if", either(ticked.what, ticked, by_number), "with in by on at use get", many=True, terse=True
    )
    yield Slot("--if", with_its_bonus, "with at", many=True)
    yield Slot("", joined(_NOT, ticked).dearer(RECALLED + 1), "with", many=True)


def _bonuses(clause: Clause, move: Move) -> Iterator[Slot]:
    scope, sheet = clause.scope, clause.sheet
    yield Slot("--mod", SIGNED, "with at take get", many=True, terse=True)
    yield Slot("--mod", joined(SIGNED, either("", _BECAUSE, _BONUS)), "with at", many=True)
    yield Slot("", _on_the_sheet_already(clause, move), "with at use", many=True)
    if move.stake:
        name = move.stake.field
        money = vocabulary.word(scope, name) if scope.terse else vocabulary.field(scope, sheet)
        stake = joined(NUMBER, money.only(lambda found: found == name)).costing(0).called(f"some {name}")
        in_its_name = joined(NUMBER, vocabulary.moves(scope, sheet).only(lambda key: key == clause.verb))
        yield Slot("--stake", in_its_name)
        yield Slot("--stake", stake, "with spend pay invest drop for on", terse=True)


def _on_the_sheet_already(clause: Clause, move: Move) -> Finder:
    """`+1 forward` or `+2 hard`, where the roll adds just that by itself."""
    scope, sheet = clause.scope, clause.sheet
    waiting = vocabulary.field(scope, sheet, "forward", "ongoing")
    own_stat = vocabulary.stat(scope, sheet, *move.stats).only(lambda name: name == move.stat)

    def counted(amount: str, name: str) -> str:
        return name if fields.number(scope.state, sheet, name) == int(amount) else ""

    with_its_value = joined(SIGNED, either("", waiting, own_stat), between="for from", value=counted)
    return either("", with_its_value, waiting).unlisted()


def _of_any_move(clause: Clause, move: Move) -> Iterator[Slot]:
    scope, sheet, key = clause.scope, clause.sheet, clause.verb
    target = vocabulary.someone_else(scope, sheet, scope.character).called("a target")
    if not scope.terse:
        is_passive = clause.is_an_order and clause.tokens[clause.named.start].key == "by"
        target = target.where(
            lambda tokens, at: is_passive or at >= clause.said.start or at > clause.named.end
        )
        target = target.dearer(-1) if offers.is_aimed(scope.rules, move) else target
    yield Slot("--target", target, _AIMING, terse=True)

    marks = offers.move_marks(scope.state, sheet, move)
    marked = vocabulary.named_fields(scope, sheet, "what it marks", marks)
    yield Slot("--mark", marked, "mark with use tap clear by tick spend", terse=True)

    held = [name for name in offers.holds(scope.state, sheet) if name not in marks]
    yield Slot(
        "--use",
        vocabulary.named_fields(scope, sheet, "a hold", held),
        "use spend with burn 1 one",
        many=True,
        terse=True,
    )
    source = vocabulary.named_fields(scope, sheet, "", held, whole=False)
    with_its_bonus = joined(SIGNED, source, between="from for of forward bonus", value=last_of)
    yield Slot("--use", with_its_bonus, "use spend with take", many=True)

    yield Slot("--on", finders.ENTRY.unlisted(), "on for with", terse=True)
    if move.can("help"):
        which = vocabulary.word(scope, "last") if scope.terse else either("", _LAST, _NEXT)
        yield Slot("--on", which.called("the roll to help"), "on for with", terse=True)
    yield Slot("--secret", vocabulary.word(scope, "--secret", "secret"), many=True, terse=True)
    yield Slot("", vocabulary.carried(scope, sheet).unlisted(), "with use", bare=False)
    said_again = vocabulary.moves(scope, sheet).only(lambda name: name == key)
    yield Slot("wish", phrases("", "want to, would like to"))
    yield Slot("", said_again.dearer(PART), "by of to and", many=True)


def _picks(clause: Clause, move: Move) -> Iterator[Slot]:
    scope, listed = clause.scope, move.all_options()
    named = vocabulary.options(scope, clause.sheet, clause.verb, listed)
    ids = {option.id for option in listed}

    def is_a_pick(text: str) -> bool:
        return text.partition(":")[0].lower() in ids

    spelt_out = either("", finders.of_kind("", "detail"), finders.QUOTED.only(is_a_pick))
    yield Slot(
        "--pick",
        either(named.what, named.dearer(0 if scope.terse else 2), spelt_out),
        _PICKING,
        many=True,
        terse=True,
    )
    if listed:
        yield Slot("twice", phrases("", "twice"))
        yield Slot("--pick", finders.ORDINAL, _PICKING, many=True)
        numbers = finders.of_kind("", "number", "faces")
        yield Slot(
            "--pick", numbers, "pick choose option", bare=not move.roll, many=True, terse=not move.roll
        )
    about = finders.QUOTED.only(lambda text: not is_a_pick(text)).costing(8)
    yield Slot("--about", about, "ask about", terse=True)
    yield Slot("--about", led("about ask" if move.asks else "about", finders.text(scope, "")))


def _of_some_moves(clause: Clause, move: Move) -> Iterator[Slot]:
    scope = clause.scope
    if move.goal:
        needs = [
            Term(path, hints=(need.text,))
            for path, goal, need in scope.state.numbered_needs()
            if not (goal.dropped or need.done)
        ]
        goal = either("", finders.of_kind("", "path"), scope.among("", needs)).unlisted()
        yield Slot("--goal", goal.called("a requirement, such as 1.2"), "on for goal to of work", terse=True)
    if move.can("produce"):
        yield Slot("--item", vocabulary.listed(scope), "for to produce get pull out", terse=True)
    if move.can("take-form"):
        forms = [form.name for form in clause.sheet.features_of("form")]
        yield Slot("--about", scope.among("a form", forms), "into as to", terse=True)
        yield Slot("--about", finders.text(scope, ""), "into as", bare=False)
    if move.number:
        yield Slot("--number", NUMBER, "level number", bare=not move.roll)
    if any(effect.rolls for effect in move.effects):
        yield Slot("--effect-dice", finders.dice(scope).unlisted(), "heal for d4 d6 d8 d10 be", bare=False)
