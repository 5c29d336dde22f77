"""Terse lines that are a command with its words in another order: `bryn gain xp`, `ila scared`, `1 3`."""

import re
from collections.abc import Iterator
from functools import partial

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot
from cli.prompt.grammar.scope import Scope, Who
from cli.prompt.grammar.terms import LATER_WORD, NOTHING, PREFIX, Finder, Found, either
from cli.prompt.grammar.tokens import Tokens
from cli.prompt.reading import Command
from ledger.domain import names, world
from ledger.mechanics.moves.choices import recent_choices
from projections.table import offers

_COMMANDS = """
    mark clear gain spend set give learn sheet get why heal injury tick bond key trait retire buy drop
    improve highlight playbook own
"""

_FATES = ("dead", "defeated")
"""These have to be typed in full: `ann de` is more likely to defend."""

_LAST_RESORT = LATER_WORD + 2


def _any_word(tokens: Tokens, at: int) -> Iterator[Found]:
    if tokens[at].kind != "flag":
        yield Found(at + 1, tokens[at].text, 1)


_ANY_WORD = Finder("", _any_word)
_REST = Slot("rest", _ANY_WORD, many=True, terse=True)


def _commands(scope: Scope, who: Who | None) -> Finder:
    if not (scope.terse and who):
        return NOTHING
    moves = offers.moves(scope.state, who.sheet)
    return scope.among("a command", [word for word in _COMMANDS.split() if word not in moves])


@Frame(_commands, terse=True)
def _command(clause: Clause) -> Shape:
    def build(filled: Filled) -> Iterator[Command]:
        rest = filled.get("rest", [])
        if clause.verb in ("buy", "drop"):
            count = rest[-1:] if rest[1:] and rest[-1].isdigit() else []
            name = " ".join(rest[: len(rest) - len(count)])
            yield ("item", clause.verb, clause.who, *filter(None, [name]), *count)
        elif clause.verb != "heal" or not rest or rest[0].isdigit():
            yield (clause.verb, clause.who, *rest)

    return Shape([_REST], build)


@Frame(terse=True)
def _sheet(clause: Clause) -> Shape | None:
    is_the_whole_line = not clause.start and (clause.scope.terse or clause.is_the_last)
    if not is_the_whole_line or clause.subject.crowd:
        return None
    return Shape([], lambda filled: [("sheet", clause.who)])


def _boxes(scope: Scope, who: Who | None) -> Finder:
    if not (scope.terse and who):
        return NOTHING
    state, sheet = scope.state, who.sheet
    taken = {*offers.moves(state, sheet), *_COMMANDS.split(), "hit", "harm", "soak"}
    boxes = [
        *offers.field_names(state, sheet, "boxes"),
        *([state.rules.rolls.xp] if sheet.kind == "pc" else []),
    ]
    named = scope.among("a box to mark", [name for name in boxes if name not in taken])
    return named.changed(lambda found: None if found.value in _FATES and found.cost >= PREFIX else found)


@Frame(_boxes, terse=True)
def _mark(clause: Clause) -> Shape:
    amount = finders.of_kind("a number", "number", "signed").only(lambda typed: not typed.startswith("-"))
    slots = [Slot("amount", amount, terse=True)]
    return Shape(slots, lambda filled: [("mark", clause.who, clause.verb, *filled.get("amount", ()))])


def _find_change(clause: Clause, tokens: Tokens, at: int) -> Iterator[Found]:
    """A sign, with any number and field that are joined to it."""
    found = tokens[at].kind != "quoted" and re.fullmatch(r"([+-][0-9]*)([^\W\d].*)?", tokens[at].text)
    if found:
        name = vocabulary.terse_field(clause.scope, clause.sheet, found[2]) if found[2] else ""
        if name or not found[2]:
            yield Found(at + 1, f"{found[1]} {name}", 0)


def _find_field(clause: Clause, tokens: Tokens, at: int) -> Iterator[Found]:
    if tokens[at].kind != "flag" and (
        name := vocabulary.terse_field(clause.scope, clause.sheet, tokens[at].text)
    ):
        yield Found(at + 1, name, LATER_WORD + 1)


@Frame(terse=True)
def _signed(clause: Clause) -> Shape | None:
    """`+2 wealth`, `wealth -1`, `-scared`; and for a clock, the number alone."""
    scope, sheet = clause.scope, clause.sheet
    if not (scope.terse and any(token.text.startswith(("+", "-")) for token in clause.own)):
        return None

    def build(filled: Filled) -> Iterator[Command]:
        signed, _, attached = filled.one("change").partition(" ")
        sign, amount, name = signed[0], signed[1:], attached or filled.one("field")
        field = vocabulary.define(scope, sheet, name)
        if not name:
            if sheet.kind in world.COUNTDOWNS:
                yield ("tick", clause.who, f"{sign}{amount or 1}")
        elif attached and "field" in filled:
            return
        elif sign == "+":
            yield ("gain", clause.who, name, *filter(None, [amount]), *filled.flags())
        elif field.signed:
            yield ("gain", clause.who, name, f"-{amount or 1}", *filled.flags())
        else:
            verb = "clear" if field.type == "boxes" else "spend"
            yield (verb, clause.who, name, amount or "1", *filled.flags())

    field = Finder("a field", partial(_find_field, clause), lambda: offers.field_names(scope.state, sheet))
    slots = [
        Slot("change", Finder("", partial(_find_change, clause)), needed=True, terse=True),
        Slot("field", field, terse=True),
        Slot("--for", finders.QUOTED.unlisted(), terse=True),
    ]
    return Shape(slots, build)


def _answers(scope: Scope, who: Who | None) -> Finder:
    """A word of an answer to the latest choice. If that is too old, the ledger will say so."""
    state = scope.state
    latest = next(reversed(recent_choices(state) or [*state.choices.values()]), None)
    if not scope.terse or (who and not (latest and who.sheet.id in (latest.who, latest.target))):
        return NOTHING
    words = offers.answers(state)

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        token = tokens[at]
        head = token.text.partition(":")[0]
        is_a_number = re.fullmatch(r"[0-9][0-9,]*", head) and (
            latest or all(t.kind != "word" for t in tokens)
        )
        if token.kind != "flag" and (is_a_number or (head and offers.starting_with(head, words))):
            rank = 0 if is_a_number else PREFIX - 1 if names.fold(head) in words else PREFIX
            yield Found(at + 1, token.text, _LAST_RESORT if who else rank)

    return Finder("an option", find, lambda: words)


@Frame(_answers, subject="optional", terse=True)
def _pick(clause: Clause) -> Shape:
    """Words that are no options make any other reading the likelier."""
    rest = _REST._replace(
        finder=either("an option", _answers(clause.scope, None), _ANY_WORD.dearer(_LAST_RESORT))
    )
    is_named = clause.who and not any(token.key == "--on" for token in clause.own)
    recent = recent_choices(clause.scope.state)
    whose = ("--on", str(recent[-1].entry)) if is_named and recent else ()
    return Shape([rest], lambda filled: [("pick", clause.verb, *filled.get("rest", ()), *whose)])


@Frame(lambda scope, who: finders.of_kind("", "dice") if scope.terse else NOTHING, subject="none", terse=True)
def _dice(clause: Clause) -> Shape | None:
    if clause.scope.state.called(clause.verb):  # a droid's name
        return None
    return Shape([_REST], lambda filled: [("dice", clause.verb, *filled.get("rest", ()))])
