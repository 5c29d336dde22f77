"""What happens at the table: dice that belong to no move, and a session's end."""

import re
from collections.abc import Iterator
from functools import partial

from cli.grammar import finders
from cli.grammar.finders import ROLLED
from cli.grammar.frames import Clause, Filled, Shape, Slot, frame, saying
from cli.grammar.terms import Finder, Found
from cli.grammar.tokens import Tokens
from cli.reading import Command
from ledger.errors import Refusal
from ledger.notation import with_purpose


def _find_expression(tokens: Tokens, at: int) -> Iterator[Found]:
    """`2d6 + 1`, with or without its spaces."""
    if tokens[at].kind != "dice":
        return
    text, at = tokens[at].key, at + 1
    yield Found(at, text, 2)
    while at < len(tokens):
        has_a_sign = (
            tokens[at].key in ("+", "-")
            and at + 1 < len(tokens)
            and tokens[at + 1].kind in ("dice", "number")
        )
        if not (has_a_sign or tokens[at].kind == "signed"):
            return
        end = at + 1 + has_a_sign
        text, at = text + "".join(token.key for token in tokens[at:end]), end
        yield Found(at, text, 1)


def _would_change_the_total(text: str) -> bool:
    """As the rest of `4d6 drop lowest` would."""
    try:
        with_purpose(re.sub(r"\s*(=|->)", " is ", text).rstrip(". "))
    except Refusal:
        return True
    return False


def _stands_alone(clause: Clause, found: Found) -> Found | None:
    """The 3 of `2d6 3 goblins` may be no die."""
    is_before_a_word = [token.kind for token in clause.tokens[found.end :][:1]] == ["word"]
    return None if is_before_a_word and "," not in found.value and not clause.has("for") else found


def _roll_in(clause: Clause) -> int:
    return next(at for at, token in enumerate(clause.tokens) if token.stem == "roll")


@frame(subject="none")
def _free_dice(clause: Clause) -> Shape | None:
    scope = clause.scope
    first = next((token for token in clause.own if token.kind == "dice"), None)
    if not first or _would_change_the_total(scope.line[first.start :]):
        return None
    is_rolled_by_name = clause.has("roll") and clause.first(scope.character) == clause.start
    if clause.first(scope.character) in (clause.start, clause.start + 1) and not is_rolled_by_name:
        return None
    purpose = finders.text(
        scope, "what it is for", without=lambda token: token.stem in ("get", "roll", "come", "be")
    )
    slots = [
        Slot("expression", Finder("dice", _find_expression), needed=True),
        Slot("--dice", finders.dice(scope).changed(partial(_stands_alone, clause)), ROLLED),
        Slot(
            "--for",
            purpose.where(lambda tokens, at: not (is_rolled_by_name and at < _roll_in(clause))),
            "for",
        ),
        Slot(
            "who",
            scope.character.where(lambda tokens, at: is_rolled_by_name and at == clause.start).unlisted(),
        ),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        if "who" in filled:
            filled["--for"] = [": ".join((*filled["who"], *filled.get("--for", ())))]
        if next(iter(filled)) == "expression" or clause.tokens[clause.start].kind == "word":
            yield ("dice", filled.one("expression"), *filled.flags())

    return Shape(slots, build, "roll dice die throw gm mc")


_ENDING = """end session, end of session, session end, session over, session be over, wrap up, wrap session,
    close session, finish session, stop session, session done, call it a night, that be a wrap"""


@frame(saying(_ENDING), subject="none", verb_anywhere=True)
def _end_of_session(clause: Clause) -> Shape:
    return Shape([], lambda filled: [("session", "end")], "session tonight today for let all folks")
