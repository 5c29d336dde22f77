"""A line as tokens: words, numbers, dice and marks."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from cli import app
from cli.prompt.reader import english
from cli.prompt.reader.words import Word, scan
from ledger.dice.notation import find_dice
from ledger.domain import limits, names
from ledger.domain.errors import Refusal

LONGEST = 120

_PIECE = re.compile(
    r"(?P<DICE>[0-9]*d[0-9%]+)"
    r"|(?P<HOUR>[0-9]{1,2}:00)|(?P<BAND>7[-–]9|1[02]\+(?![0-9])|6-(?!\w))|(?P<PATH>[0-9]+(?:\.[0-9]+)+)"
    r"|(?P<ENTRY>#[0-9]+)|(?P<TIMES>[x×][0-9]+(?!\w)|[0-9]+[x×](?!\w))"
    r"|(?P<SIGNED>(?:\+|(?<![^\W\d])[-−]|[-−](?=[0-9]+$))[0-9]+)|(?P<N>[0-9]+)"
    r"|(?P<word>[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*(?:['’][^\W\d_]+)*|&)"
    r"|(?P<inner>(?<=\w)[-_.](?=\w)|(?<=[^\W\d])/)|(?P<pause>[,;.!?…|]+|^[–—]+$|[–—])|(?P<mark>\*\*+|--+|[-=]>|[-+]=|[^'’])",
    re.IGNORECASE,
)
_RUN = re.compile(
    r"(?<![\w.])\.[0-9]+\w*|[0-9]+['’](?!\w)|[^\W_]+(?:(?:-|(?<=[0-9])\.(?=[0-9]))[^\W_]+)*(?:['’]s\b)?"
)
"""Letters and digits that are written as one."""

_SHORTENED = re.compile(r"(?i)['’](?:s|re|ve|m|ll|d)$")
_SAME = {"=>": "->", "→": "->", "➡": "->", ">": "->", "−": "-"}
_DIGITS = 9


def too_tangled() -> Refusal:
    """Return the refusal for a line that is too involved to read."""
    advice = "Split it up, and give each name in full; or to write it down, start it with note."
    return limits.too_large("That line is too involved to read", LONGEST, "words", advice)


class Token(NamedTuple):
    """A piece of a line. `key` is its folded text, and `stem` what that shares with its other forms.

    A `kind` in capitals is a mention by itself. A flag's `stem` is its value. `lead` is the stem of what
    stands before it, past any articles, and it `opens` a clause if that is a joiner or nothing.
    """

    kind: str
    text: str
    start: int
    end: int
    key: str
    stem: str
    lead: str = ""
    opens: bool = False

    def means(self, words: str) -> bool:
        """Say whether it is one of these words, in any form."""
        return self.stem in english.stems(words)

    @property
    def is_possessive(self) -> bool:
        """Say whether it ends in `'s`."""
        return self.text.lower().endswith(("'s", "’s"))

    @property
    def is_a_word(self) -> bool:
        """Say whether it is a word that carries meaning."""
        return self.kind == "word" and self.stem not in english.SMALL

    @property
    def is_a_filler(self) -> bool:
        """Say whether it can stand inside a phrase, as an article or a bracket can."""
        is_a_mark = self.kind == "mark" and self.key not in ("+", "-", "=", "->", "/", "+=", "-=")
        return is_a_mark or self.kind == "flag" or (self.kind == "word" and self.stem in english.FILLERS)

    @property
    def is_a_joiner(self) -> bool:
        """Say whether it can stand between two clauses."""
        return self.kind == "pause" or (self.kind == "word" and self.stem in english.JOINERS)


BLANK = Token("", "", 0, 0, "", "")
"""What stands before a line, and after it."""


def linked(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield the tokens, each with its `lead`, and with whether it `opens` a clause."""
    before = BLANK
    for token in tokens:
        opens = before is BLANK or before.is_a_joiner or token.is_a_joiner
        yield token._replace(lead=before.stem, opens=opens)
        before = before if token.is_a_filler else token


@cache
def _switches() -> frozenset[str]:
    """The flags of a roll or a blow that take no value."""
    parameters = (parameter for name in ("move", "harm") for parameter in app.command(name).params)
    return frozenset(
        ("--help", *(flag for p in parameters if getattr(p, "is_flag", False) for flag in p.opts))
    )


def tokens_of(line: str, takes_a_number: Callable[[str], bool]) -> list[Token]:
    """Return a line's tokens. Digits are part of a word unless its stem `takes_a_number`: `2xp`, `hp7`."""
    found: list[Token] = []
    words = scan(line)
    for word in words:
        if word.quoted:
            found.append(Token("QUOTED", word.text, word.start, word.end, word.text, ""))
        elif re.match(r"--[a-z]", word.text):
            flag = word.text.rstrip(".!")
            value = None if "=" in flag or flag in _switches() else next(words, None)
            end, given = (value.end, value.text) if value else (word.end, "")
            found.append(Token("flag", flag, word.start, end, flag, given))
        else:
            for token in islice(_pieces(word, takes_a_number), LONGEST + 1):
                is_a_measure = token.stem in english.MEASURES and re.fullmatch("[a-z]+(?<!ing)", token.text)
                if is_a_measure and found and found[-1].kind == "N" and not takes_a_number(token.stem):
                    token = _word(line, found.pop().start, token.end)  # `50 ft` is one word, as `50ft` is
                found.append(token)
        if len(found) > LONGEST:
            raise too_tangled()
    for start, end in find_dice(line):
        within = [at for at, token in enumerate(found) if start <= token.start < end]
        first, last = (found[within[0]], found[within[-1]]) if within else (BLANK, BLANK)
        if (first.start, last.end) == (start, end) and first.kind != "QUOTED":
            text = line[start:end]
            key = re.sub(r" ?([-+]) ?", r"\1", text.lower())
            found[within[0] : within[-1] + 1] = [Token("DICE", text, start, end, key, key)]
    return found


def _pieces(word: Word, takes_a_number: Callable[[str], bool]) -> Iterator[Token]:
    name, sign, value = re.split("([=:]|$)", word.text, maxsplit=1)
    if value and word.end - word.start > len(word.text) + 1:  # about="a tall man"
        yield from _pieces(Word(name + sign, word.start, word.start + len(name) + 1), takes_a_number)
        yield Token("QUOTED", value, word.start + len(name) + 1, word.end, value, "")
        return
    if re.fullmatch("[0-9][a-f]", word.text):  # a modifier by its number
        yield Token("LINE", word.text, word.start, word.end, word.text, word.text)
        return
    placed, at = " " * word.start + word.text, word.start
    for run in _RUN.finditer(placed, at):
        if _is_one_word(run[0], takes_a_number) and not placed.endswith(("+", "-", "−"), 0, run.start()):
            yield from _cut_up(placed, at, run.start())
            yield _word(placed, *run.span())
            at = run.end()
    yield from _cut_up(placed, at, len(placed))


def _is_one_word(run: str, takes_a_number: Callable[[str], bool]) -> bool:
    """`AK-47`, `9mm`, `.38` and `50'` are. `2d6`, `x3`, `3-harm` and `6s` are not."""
    if not any(map(str.isdigit, run)) or re.fullmatch(r"[0-9]s|[0-9]['’]s", run):
        return False
    if run[0] == "." or run[-1] in "'’":
        return True
    first, *rest = islice(_PIECE.finditer(run), LONGEST)
    letters = [english.stem(names.fold(piece[0])) for piece in (first, *rest) if piece["word"]]
    has_dice_within = any(piece["DICE"] or piece["TIMES"] for piece in rest)
    return not all(map(takes_a_number, letters)) or (has_dice_within and not letters)


def _cut_up(line: str, start: int, end: int) -> Iterator[Token]:
    for found in _PIECE.finditer(line[start:end]):
        kind, text, span = found.lastgroup or "", found[0], (start + found.start(), start + found.end())
        if kind == "word":
            yield _word(line, *span)
        elif kind in ("N", "SIGNED", "ENTRY", "TIMES"):
            number = int(re.sub("[^-0-9]", "", text.replace("−", "-"))[:_DIGITS])
            key = f"{number:+}" if kind == "SIGNED" else str(number)
            yield Token(kind, text, *span, key, key)
        elif kind != "inner":
            key = _SAME.get(text, text.lower())
            yield Token(kind, text, *span, key, key)


def _word(line: str, start: int, end: int) -> Token:
    text = line[start:end]
    key = names.fold(_SHORTENED.sub("", text)) or text
    if key in english.NUMBERS:
        return Token("N", text, start, end, str(english.NUMBERS[key]), key)
    return Token("word", text, start, end, key, english.stem(key))
