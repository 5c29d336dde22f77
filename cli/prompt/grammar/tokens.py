"""A line as tokens. In a terse line each word is one; in plain English, words are cut up further."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Literal, NamedTuple

from cli.prompt.grammar import english
from cli.prompt.grammar.words import Word, scan
from ledger.domain import limits, names
from ledger.domain.errors import Refusal

Kind = Literal[
    "word", "quoted", "flag", "pause", "symbol", "number", "signed", "faces", "dice", "entry", "path", "line",
    "detail", "hour", "times", "band",
]  # fmt: skip

_SWITCHES = (
    "--secret", "--open", "--force", "--sure", "--json", "--cascade", "--ap", "--help", "--players",
    "--advantage", "--disadvantage", "--any", "--all", "--quick", "--replay", "--dry-run",
)  # fmt: skip

_TERSE = re.compile(
    r"(?P<number>[0-9]+)|(?P<faces>[0-9]+(?:[,+][0-9]+)*,?)|(?P<signed>[+-][0-9]+)|(?P<entry>#[0-9]+)"
    r"|(?P<path>[0-9]+(?:\.[0-9]+)+)|(?P<line>[0-9][a-f])|(?P<detail>[\w-]+:.*)"
    r"|(?P<dice>[0-9]*d[0-9%]\S*|[0-9]+d[fF]\S*|[wmb]\[\S+)|(?P<word>.*)",
    re.DOTALL,
)
_POOL = r"(?:[wmb]\[[0-9]*d[0-9]+\]|[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]*)?|[0-9]+df)"
_PLAIN = re.compile(
    rf"(?P<dice>{_POOL}(?:[-+](?:{_POOL}|[0-9]+))*(?!\w))"
    r"|(?P<hour>[0-9]{1,2}:00)|(?P<band>7-9|10\+(?![0-9])|12\+(?![0-9])|6-(?!\w)|[0-9]+-[0-9]+$)"
    r"|(?P<path>[0-9]+(?:\.[0-9]+)+)|(?P<faces>[0-9]+(?:[,/][0-9]+)+|[0-9]+(?:\+[0-9]+)+)"
    r"|(?P<entry>#[0-9]+)|(?P<times>[x×][0-9]+(?!\w)|[0-9]+[x×](?!\w))"
    r"|(?P<signed>(?:\+|(?<![^\W\d])[-−]|[-−](?=[0-9]+$))[0-9]+)|(?P<number>[0-9]+)"
    r"|(?P<word>[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*(?:['’][^\W\d_]+)*|&)"
    r"|(?P<inner>(?<=\w)[-_./](?=\w)|(?<=^w)/)|(?P<pause>[,;:.!?…()\[\]]+|^[-–—]+$|[–—])|(?P<symbol>->|[^'’])",
    re.IGNORECASE,
)
_RUN = re.compile(
    r"(?<![\w.])\.[0-9]+\w*|[0-9]+['’](?!\w)"
    r"|[^\W_]+(?:(?:-|(?<=[0-9])\.(?=[0-9]))[^\W_]+)*(?:['’]s\b)?"
)
"""Letters and digits that are written as one."""

_MEASURES = english.Words(
    "ft foot feet inch yd yard mm cm m metre meter gauge cal caliber calibre",
    "lb pound oz kg litre liter gallon",
)
_SHORTENED = re.compile(r"(?i)['’](?:s|re|ve|m|ll|d)$")
_DIGITS = 9
LONGEST = 120


def too_tangled() -> Refusal:
    """Return the refusal for a line that is too involved to read."""
    advice = "Split it up; or to write it down, start it with note."
    return limits.too_large("That line is too involved to read", LONGEST, "words", advice)


class Token(NamedTuple):
    """`key` is its folded text, and `stem` what that shares with its other forms. A flag has its `value`."""

    kind: Kind
    text: str
    start: int
    end: int
    key: str
    stem: str
    value: str | None = None

    @property
    def number(self) -> int:
        """The one in it. One that is too long is cut, and is still too large."""
        return english.NUMBERS.get(self.key) or int(re.sub(r"[^-0-9]", "", self.key)[:_DIGITS] or 0)

    @property
    def has_digits(self) -> bool:
        """Whether it is a word such as `AK47`, or `D4`, which may be a name as well as dice."""
        return self.kind in ("word", "dice") and any(map(str.isdigit, self.key))

    @property
    def is_possessive(self) -> bool:
        """Say whether it ends in `'s`."""
        return self.text.lower().endswith(("'s", "’s"))

    @property
    def starts_a_deed(self) -> bool:
        """As `takes` or `marks` does."""
        return self.stem in english.DEEDS and self.key.endswith("s")

    @property
    def is_idle(self) -> bool:
        """Say whether it is a pause, a flag or a word that changes nothing."""
        return self.kind in ("pause", "flag") or (self.kind == "word" and self.stem in english.IDLE)

    @property
    def is_a_joiner(self) -> bool:
        """Say whether it can stand between two clauses."""
        return self.kind == "pause" or (self.kind == "word" and self.stem in english.JOINERS)


Tokens = Sequence[Token]


def tokens_of(line: str, *, terse: bool, takes_a_number: Callable[[str], bool]) -> tuple[Token, ...]:
    """Digits are part of the word that they are joined to, unless its stem `takes_a_number`: `2xp`, `hp7`."""
    found: list[Token] = []
    words = scan(line)
    for word in words:
        text = word.text
        if word.quoted:
            found.append(Token("quoted", text, word.start, word.end, names.fold(text), ""))
        elif re.match(r"--[a-z]", text):
            flag = text if terse else text.rstrip(".!")
            value = None if flag in _SWITCHES or "=" in flag else next(words, None)
            found.append(Token("flag", flag, word.start, (value or word).end, flag, "", value and value.text))
        elif terse:
            found.append(_whole(word))
        else:
            found += islice(_pieces(word, takes_a_number), LONGEST + 1)
        if len(found) > LONGEST:
            raise too_tangled()
    return tuple(found if terse else _with_pauses(_with_measures(found, takes_a_number)))


def _with_measures(tokens: list[Token], takes_a_number: Callable[[str], bool]) -> list[Token]:
    """`50 ft` is one word, as `50ft` is."""
    found: list[Token] = []
    for token in tokens:
        is_a_measure = token.stem in _MEASURES and token.text.islower() and not takes_a_number(token.stem)
        if is_a_measure and found and found[-1].kind == "number":
            number = found.pop()
            key = f"{number.key}-{token.key}"
            token = Token("word", f"{number.text} {token.text}", number.start, token.end, key, key)
        found.append(token)
    return found


def _with_pauses(tokens: list[Token]) -> Iterator[Token]:
    """Between words, `+` is one; and so is the `no` of `no, wait`."""
    for token, following in zip_longest(tokens, tokens[1:]):
        is_a_sum = following and following.kind in ("number", "dice")
        is_a_cry = token.key == "no" and token is tokens[0] and following and following.key in (",", "wait")
        is_a_pause = is_a_cry or (token.key == "+" and not is_a_sum)
        yield token._replace(kind="pause", stem="") if is_a_pause else token


def _kind(found: re.Match[str]) -> Kind:
    return found.lastgroup  # type: ignore[return-value]


def _whole(word: Word) -> Token:
    found = _TERSE.fullmatch(word.text)
    assert found, "anything is a word"
    key = word.text if found["signed"] else names.fold(word.text)
    return Token(_kind(found), word.text, word.start, word.end, key, key)


def _pieces(word: Word, takes_a_number: Callable[[str], bool]) -> Iterator[Token]:
    if re.fullmatch(r"[^\W\d][\w-]*:[^\W\d].*", word.text):
        yield Token("detail", word.text, word.start, word.end, names.fold(word.text), "")
        return
    if word.end - word.start > len(word.text) + 1 and "=" in word.text:  # about="a tall man"
        name, _, value = word.text.partition("=")
        yield from _pieces(Word(f"{name}=", word.start, word.start + len(name) + 1), takes_a_number)
        yield Token("quoted", value, word.start + len(name) + 1, word.end, names.fold(value), "")
        return
    at = 0
    for run in _RUN.finditer(word.text):
        if _is_one_word(run[0], takes_a_number) and not word.text.endswith(("+", "-", "−"), 0, run.start()):
            yield from _cut_up(word, at, run.start())
            key, at = names.fold(_SHORTENED.sub("", run[0])), run.end()
            yield Token("word", run[0], word.start + run.start(), word.start + at, key, key)
    yield from _cut_up(word, at, len(word.text))


def _is_one_word(run: str, takes_a_number: Callable[[str], bool]) -> bool:
    """`AK-47`, `9mm`, `.38` and `50'` are. `2d6`, `x3`, `3-harm` and `6s` are not."""
    if not any(map(str.isdigit, run)) or re.fullmatch(r"[0-9]s|[0-9]['’]s", run):
        return False
    if run[0] == "." or run[-1] in "'’":
        return True
    first, *rest = islice(_PLAIN.finditer(run), LONGEST)
    letters = [english.stem(names.fold(piece[0])) for piece in (first, *rest) if piece["word"]]
    has_dice_within = any(piece["dice"] or piece["times"] for piece in rest)
    return not all(map(takes_a_number, letters)) or (has_dice_within and not letters)


def _cut_up(word: Word, begin: int, stop: int) -> Iterator[Token]:
    for found in _PLAIN.finditer(word.text, begin, stop):
        text, start, end = found[0], word.start + found.start(), word.start + found.end()
        if found["word"]:
            yield from _word(text, start, end)
        elif not found["inner"]:
            key = text.lower().replace("−", "-")
            yield Token(_kind(found), text, start, end, key, key)


def _word(text: str, start: int, end: int) -> Iterator[Token]:
    key = names.fold(_SHORTENED.sub("", text)) or text
    is_a_number = key in english.NUMBERS
    yield Token("number" if is_a_number else "word", text, start, end, key, english.stem(key))
