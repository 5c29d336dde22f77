"""What happens at the table: dice that belong to no move, and a session's end."""

import re
from collections.abc import Iterator

from cli import registry
from cli.prompt.grammar import finders
from cli.prompt.grammar.english import Words
from cli.prompt.grammar.finders import ROLLED
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import Finder, Found
from cli.prompt.grammar.tokens import Tokens
from cli.prompt.reading import Command, repeated
from ledger.dice.notation import parse_expression, with_purpose
from ledger.domain.errors import Refusal

_SHOWING = Words("roll get come show throw land be dice die result")
_THROWING = Words("roll get come be")
_PLACING = "in on at for with to of"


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
        with_purpose(re.sub("=|->", " is ", text).rstrip(". "))
    except Refusal:
        return True
    return False


def _called_faces(scope: Scope) -> Finder:
    """Numbers that can only be what the dice showed: `2d6 3,4`, `d6 weather, 4`, `d6 weather got 4`.

    The 3 of `2d6 3 goblins` is none, nor is the 4 of `1d6 guards in room 4`.
    """
    faces = finders.dice(scope)

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        before = next((token for token in reversed(tokens[:at]) if token.key not in ("a", "an")), None)
        if before and before.kind == "word" and not _announces_faces(tokens, tokens.index(before)):
            return
        for found in faces.find(tokens, at):
            after = next((token for token in tokens[found.end :][:1] if token.kind == "word"), None)
            if not after or "," in found.value or after.key in ("for", "on", "with"):
                yield found

    return faces._replace(find=find)


def _announces_faces(tokens: Tokens, at: int) -> bool:
    """As `got` does, and the `on` of `lands on`."""
    is_a_particle = tokens[at].key in ("up", "on") and at > 0
    return tokens[at - is_a_particle].stem in _SHOWING


def _last_numbers(scope: Scope) -> Finder:
    """Those that end the line straight after a word. They may be faces, or part of what the roll is for."""
    faces = finders.dice(scope)

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        if at and tokens[at - 1].kind == "word" and not _announces_faces(tokens, at - 1):
            for found in faces.find(tokens, at):
                if all(token.kind in ("pause", "flag") for token in tokens[found.end :]):
                    yield found._replace(value=f"{found.value} {scope.text(tokens[at : found.end])}")

    return Finder("", find)


def _is_a_slip(expression: str, faces: str) -> bool:
    """Several faces that the dice can't show were mistyped, and the program must not roll in their place."""
    numbers = list(map(int, faces.split(",")))
    return len(numbers) > 1 and not finders.can_show(parse_expression(expression), numbers)


def _roll_in(clause: Clause) -> int:
    return next(at for at, token in enumerate(clause.tokens) if token.stem == "roll")


@Frame(subject="none")
def _free_dice(clause: Clause) -> Shape | None:
    scope = clause.scope
    first = next((token for token in clause.own if token.kind == "dice"), None)
    if not first or scope.state.called(first.text) or _would_change_the_total(scope.line[first.start :]):
        return None
    if clause.tokens[0].key in registry.first_words() and clause.tokens[0].key not in ("roll", "dice"):
        return None
    is_rolled_by_name = clause.has("roll") and clause.first(scope.character) == clause.start
    if clause.first(scope.character) in (clause.start, clause.start + 1) and not is_rolled_by_name:
        return None
    purpose = finders.text(scope, "what it is for", without=lambda token: token.stem in _THROWING)
    slots = [
        Slot("expression", Finder("dice", _find_expression), needed=True),
        Slot("--dice", _called_faces(scope), ROLLED),
        Slot("unclear", _last_numbers(scope), _PLACING),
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
        if next(iter(filled)) != "expression" and clause.tokens[clause.start].kind != "word":
            return
        faces, _, typed = filled.one("unclear").partition(" ")
        why = filled.one("--for")
        if not faces:
            yield rolled(filled, why, filled.one("--dice"))
        elif "--dice" not in filled:
            yield rolled(filled, why, faces)
            if not _is_a_slip(filled.one("expression"), faces):
                end = scope.line.rfind(typed) + len(typed)
                yield rolled(filled, scope.line[scope.line.rfind(why or typed, 0, end) : end], "")

    def rolled(filled: Filled, why: str, faces: str) -> Command:
        reason = ": ".join(filter(None, (filled.one("who"), why)))
        return ("dice", filled.one("expression"), *repeated("--for", [reason]), *repeated("--dice", [faces]))

    return Shape(slots, build, "roll dice die throw gm mc")


_ENDING = """end session, end of session, session end, session over, session be over, wrap up, wrap session,
    close session, finish session, stop session, session done, call it a night, that be a wrap"""


@Frame(saying(_ENDING), subject="none", verb_anywhere=True)
def _end_of_session(clause: Clause) -> Shape:
    return Shape([], lambda filled: [("session", "end")], "session tonight today for let all folks")
