"""Finders of what needs no campaign: numbers, dice, entries and free text."""

import re
from collections.abc import Callable, Collection, Iterator

from cli.prompt.grammar import english
from cli.prompt.grammar.english import Words
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import SPAN, UNLIKELY, Finder, Found, either, phrases
from cli.prompt.grammar.tokens import Kind, Token, Tokens
from ledger.dice.throws import Expression, Throw, no_roller
from ledger.domain import names
from ledger.domain.errors import Refusal

ROLLED = "roll dice die get come up show throw be have land with for on at = d4 d6 d8 d10 d12 2d6 3d6"
"""The words that lead up to dice."""

_TEXT = 8  # for each word of free text, so that a word with a meaning is not taken for it
_NAMED_PAIR = either("", phrases("", "snake eyes", "1"), phrases("", "boxcars, box cars", "6"))
_FACES = {word + ending: face for word, face in english.NUMBERS.items() for ending in ("", "s", "es")}
_SIGNS = {"+": 1, "plus": 1, "-": -1, "minus": -1}


def of_kind(what: str, *kinds: Kind, value: Callable[[Token], str] = lambda token: token.text) -> Finder:
    """One token. Its cost is low enough to come first in a terse line."""

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        if tokens[at].kind in kinds:
            yield Found(at + 1, value(tokens[at]), 1)

    return Finder(what, find)


def _digits(token: Token) -> str:
    return str(token.number)


NUMBER = of_kind("a number", "number", value=_digits)
COUNT = of_kind("a number", "number", "times", value=_digits)
QUOTED = of_kind("a text in quotes", "quoted")
ENTRY = of_kind("an entry, such as #12", "entry", value=_digits)
ORDINAL = either(
    "", *(phrases("", f"{nth} option, {nth} one", str(n)) for n, nth in enumerate(english.ORDINALS, 1))
)


def _find_signed(tokens: Tokens, at: int) -> Iterator[Found]:
    token, following = tokens[at], tokens[at + 1 : at + 2]
    if token.kind == "signed":
        yield Found(at + 1, f"{token.number:+}", 1)
    elif token.key in _SIGNS and token.kind != "pause" and following and following[0].kind == "number":
        yield Found(at + 2, f"{_SIGNS[token.key] * following[0].number:+}", 2)


SIGNED = Finder("a signed number, such as +1", _find_signed)


def _runs_of_faces(tokens: Tokens, at: int) -> Iterator[tuple[int, list[int]]]:
    """`3,4`, `3 4`, `a 3 and a 4`, `3 + 4`: each run of numbers from here, with its end."""
    faces: list[int] = []
    while at < len(tokens) and tokens[at].kind in ("number", "faces"):
        token = tokens[at]
        faces += (
            [token.number] if token.kind == "number" else [int(f[:9]) for f in re.findall(r"\d+", token.key)]
        )
        at += 1
        yield at, list(faces)
        while at < len(tokens) and (
            tokens[at].key in (",", "+", "/") or tokens[at].stem in ("and", "a", "an")
        ):
            at += 1


def _doubles(tokens: Tokens, at: int) -> Iterator[tuple[int, list[int]]]:
    yield from ((found.end, [int(found.value)] * 2) for found in _NAMED_PAIR.find(tokens, at))
    if tokens[at].stem in ("doubl", "two", "pair") and at + 1 < len(tokens):
        at += 2 if tokens[at + 1].key == "of" and at + 2 < len(tokens) else 1
        face = tokens[at].number if tokens[at].kind == "number" else _FACES.get(tokens[at].key)
        has_s = [token.key for token in tokens[at + 1 : at + 2]] == ["s"]
        if face and (tokens[at - 1].stem != "two" or has_s or tokens[at].kind == "word"):
            yield at + 1 + has_s, [face, face]


def can_show(expression: Expression, faces: list[int]) -> bool:
    """Say whether these dice could show those faces, or that sum."""
    try:
        expression.throw(Throw(tuple(faces)) if faces[1:] else Throw(value=faces[0]), no_roller)
    except Refusal:
        return False
    return True


def _is_a_plural(scope: Scope, tokens: Tokens, at: int) -> bool:
    """The number in `fights 2 orcs` counts them."""
    if at == len(tokens) or tokens[at].is_possessive:
        return False
    named = (found.value for found in scope.character.find(tokens, at))
    return any(tokens[at].key in names.plurals_of(word) for name in named for word in english.words_of(name))


def dice(scope: Scope, possible: Collection[Expression] = ()) -> Finder:
    """The faces thrown, or their sum. Those that none of the `possible` dice could show are unlikely."""

    def find_terse(tokens: Tokens, at: int) -> Iterator[Found]:
        if tokens[at].kind in ("number", "faces"):
            text = tokens[at].text
            while text.endswith(",") and at + 1 < len(tokens):
                at += 1
                text += tokens[at].text
            yield Found(at + 1, text, 1)

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        for end, faces in (*_runs_of_faces(tokens, at), *_doubles(tokens, at)):
            if len(faces) == 1 and _is_a_plural(scope, tokens, end):
                continue
            fits = not possible or any(can_show(expression, faces) for expression in possible)
            run_together = list(map(int, str(faces[0]))) if len(faces) == 1 and 12 < faces[0] < 1000 else []
            if not fits and run_together and any(can_show(one, run_together) for one in possible):
                faces, fits = run_together, True
            yield Found(end, ",".join(map(str, faces)), SPAN if fits else SPAN + UNLIKELY)

    return Finder("dice, such as 3,4", find_terse if scope.terse else find)


def text(
    scope: Scope,
    what: str,
    *,
    to_the_end: bool = False,
    without: Callable[[Token], bool] = lambda token: False,
) -> Finder:
    """The user's own words, up to any pause or number; or all that is left of the line."""

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        if tokens[at].kind == "quoted":
            yield Found(at + 1, tokens[at].text, 1)
        elif to_the_end:
            end = next((end for end in range(at, len(tokens)) if tokens[end].kind == "flag"), len(tokens))
            is_the_rest = all(token.kind == "flag" for token in tokens[end:]) and tokens[at].kind != "pause"
            if is_the_rest and end > at and not scope.line[tokens[-1].end :].strip(" .!"):
                yield Found(end, scope.text(tokens[at:end]), SPAN)
        else:
            for end, token in enumerate(tokens[at:], at + 1):
                if (token.kind != "word" and token.key != "one") or without(token):
                    return
                if token.stem not in english.GLUE:
                    yield Found(end, scope.text(tokens[at:end]), SPAN + _TEXT * (end - at))

    return Finder(what, find)


def led(leads: str, finder: Finder, *, kept: bool = False) -> Finder:
    """What follows one of these words directly. If that is `kept`, it starts the text."""
    words = Words(leads)

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        if tokens[at].stem in words and at + 1 < len(tokens):
            yield from (found for found in finder.find(tokens, at if kept else at + 1) if found.end > at + 1)

    return finder._replace(find=find)


def of_several_words(finder: Finder) -> Finder:
    """Return a finder of only the matches that span more than one token."""
    return Finder("", lambda tokens, at: (found for found in finder.find(tokens, at) if found.end > at + 1))


def first_of(*values: str) -> str:
    """Return the first of the values."""
    return values[0]


def last_of(*values: str) -> str:
    """Return the last of the values."""
    return values[-1]


def joined(*parts: Finder, between: str = "", value: Callable[..., str] = first_of) -> Finder:
    """One thing after another, with any articles or those words `between`.

    `value` makes one of their values, or nothing where they don't go together.
    """
    small = Words(between)

    def find(tokens: Tokens, at: int, values: tuple[str, ...] = (), cost: int = 0) -> Iterator[Found]:
        if len(values) == len(parts):
            if made := value(*values):
                yield Found(at, made, cost)
            return
        for place in range(at, len(tokens)):
            for found in parts[len(values)].find(tokens, place):
                more = max(found.cost - SPAN, 0) if values else found.cost
                yield from find(tokens, found.end, (*values, found.value), cost + more)
            if not values or not (tokens[place].stem in small or tokens[place].stem in english.ARTICLES):
                return

    return Finder("", find)
