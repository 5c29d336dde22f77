"""Splitting a line into words as people type it: apostrophes are letters, and curly quotes are quotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.domain import limits
from ledger.domain.errors import Refusal

_BARE = re.compile(r"\S+")
_OPENING = re.compile(r"""(?P<before>[^\s"“”„«'‘]*[=:])?(?P<quote>["“”„«'‘])""")
_THEN_A_SPACE = r"(?=[.,;:!?)]*(?:\s|$))"
_SHELLS_APOSTROPHE = "'\"'\"'"
_UP_TO_ITS_CLOSE = {
    '"': rf'((?:[^"\\]|\\.)*)["”]{_THEN_A_SPACE}',
    **dict.fromkeys("“”„«", rf'([^“”„«"»]*)[“”"»]{_THEN_A_SPACE}'),
    "'": rf"((?:{_SHELLS_APOSTROPHE}|[^']|'(?=\S))*+)'",
    "‘": r"(.*?)['’](?=\s|$)",
}
_FLAG_OF_A_TEXT = (
    r"(?:--|[–—])(secret|open|force|sure|cascade|replay|dry-run|json|help|after[ =]+(?:[#s]?[0-9]+|last)"
    r'|(?:about|to)[ =]+(?:"[^"]+"|[^\s"]+))'
)
_FLAGS_OF_A_TEXT = 14  # more than there are, so that one can be given twice
_SHARE = re.compile(r'\\(\\[^\\"]+){2,}')


class Word(NamedTuple):
    """One that was `quoted` is text rather than shorthand. `start` and `end` are its place in the line."""

    text: str
    start: int
    end: int
    quoted: bool = False


def tidy(line: str) -> str:
    """A line without its margins, a pasted prompt or `pbta`, or a comment that fills it."""
    if len(line) > limits.LINE:
        raise limits.too_large("That line is too long", limits.LINE, "characters", "Split it up.")
    line = re.sub(
        r"(?i)^(?:[$>]\s+)?(?:pbta(?:>\s*|\s+|$))?", "", line.strip().strip("\ufeff\u200b\x1a").strip()
    )
    return "" if re.match("#(?![0-9])", line) else line


def scan(line: str) -> Iterator[Word]:
    """A `#` on its own starts a comment; `#14` is an entry."""
    at, unclosed = 0, set[str]()
    while found := _BARE.search(line, at):
        bare = found[0]
        if bare == "#":
            return
        word = _quoted(line, found.start(), unclosed)
        if not word and bare[0] in '"“„«':
            advice = "End it with another, followed by a space."
            raise Refusal(
                "open-quote", "The quote in {word} is never closed.", advice, word=bare[: limits.NAME]
            )
        word = word or Word(_as_meant(bare), *found.span())
        yield word
        at = word.end


def _quoted(line: str, start: int, unclosed: set[str]) -> Word | None:
    """A single quote that nothing closes is put in `unclosed`, so that the line is searched only once."""
    opening = _OPENING.match(line, start)
    if not opening or (quote := opening["quote"]) in unclosed:
        return None
    if not (found := re.compile(_UP_TO_ITS_CLOSE[quote]).match(line, opening.end())):
        unclosed.update({quote} & set("'‘"))
        return None
    text = found[1].replace(_SHELLS_APOSTROPHE, "'") if quote == "'" else found[1]
    before = opening["before"] or ""
    return Word(before + (_unescaped(text) if quote == '"' else text), start, found.end(), quoted=not before)


def _unescaped(text: str) -> str:
    """The two backslashes that start the name of a Windows share are both meant."""
    return text if _SHARE.fullmatch(text) else re.sub(r'\\(["\\])', r"\1", text)


def _as_meant(word: str) -> str:
    """Word processors turn -- and - into dashes, and phones put a capital after one."""
    word = re.sub(r"^[–−](?=\d)", "-", re.sub(r"^[–—](?=[A-Za-z])", "--", word))
    return re.sub(r"^--[A-Za-z-]+", lambda flag: flag[0].lower(), word)


def split(line: str) -> list[str]:
    """Return the words of a line, without their quotes."""
    return [word.text for word in scan(line)]


def free_text(rest: str) -> list[str]:
    """The rest of a `note` or `scene` line as its flags and one text, which needs no quotes."""
    flags = []
    flag = _FLAG_OF_A_TEXT
    for _ in range(_FLAGS_OF_A_TEXT):
        found = re.match(rf"{flag}(?:\s|$)", rest) or re.search(rf"\s{flag}$", rest[-2 * limits.NAME :])
        if not found:
            break
        flags += [part.strip('"') for part in re.split("[ =]+", f"--{found[1]}", maxsplit=1)]
        is_first = not found[0][0].isspace()
        rest = (rest.removeprefix(found[0]) if is_first else rest.removesuffix(found[0])).strip()
    rest = rest.removeprefix("-- ")
    whole = _quoted(rest, 0, set())
    if whole and whole.quoted and re.fullmatch(r"\s*(#\s.*)?", rest[whole.end :]):
        rest = whole.text
    elif stray := re.search(r"(?:^|\s)(--[A-Za-z][\w-]*)(?:\s|$)", rest):
        raise Refusal(
            "stray-flag",
            "{flag} is not a flag that can stand there.",
            "Put flags such as --secret last, or the text in quotes.",
            flag=stray[1],
        )
    return [*flags, "--", rest] if rest else flags
