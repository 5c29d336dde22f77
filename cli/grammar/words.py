"""Splitting a line into words as people type it: apostrophes are letters, and curly quotes are quotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger import limits
from ledger.errors import Refusal

_WORD = re.compile(
    r"""(?P<before>[^\s"“”„«'‘]*[=:])?"""
    r"""(?:(?:"(?P<a>(?:[^"\\]|\\.)*)["”]|[“”„«](?P<b>[^“”"»]*)[“”"»])(?=[.,;:!?)]*(?:\s|$))"""
    r"""|['‘](?P<c>.*?)['’](?=\s|$))"""
    r"""|(?P<bare>\S+)"""
)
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
    return "" if line.startswith("#") else line


def scan(line: str) -> Iterator[Word]:
    """A `#` on its own starts a comment; `#14` is an entry."""
    for found in _WORD.finditer(line):
        bare = found["bare"]
        if bare == "#":
            return
        if bare is None:
            escaped = found["a"]
            text = (found["b"] or found["c"] or "") if escaped is None else _unescaped(escaped)
            yield Word((found["before"] or "") + text, *found.span(), quoted=not found["before"])
        elif bare[0] in '"“„«':
            advice = "End it with another, followed by a space."
            raise Refusal("open-quote", "The quote in {word} is never closed.", advice, word=bare)
        else:
            yield Word(_as_meant(bare), *found.span())


def _unescaped(text: str) -> str:
    """The two backslashes that start the name of a Windows share are both meant."""
    return text if _SHARE.fullmatch(text) else re.sub(r'\\(["\\])', r"\1", text)


def _as_meant(word: str) -> str:
    """Word processors turn -- and - into dashes, and phones put a capital after one."""
    word = re.sub(r"^[–−](?=\d)", "-", re.sub(r"^[–—](?=[A-Za-z])", "--", word))
    return re.sub(r"^--[A-Za-z-]+", lambda flag: flag[0].lower(), word)


def split(line: str) -> list[str]:
    return [word.text for word in scan(line)]


def free_text(rest: str) -> list[str]:
    """The rest of a `note` or `scene` line as its flags and one text, which needs no quotes."""
    flags = []
    valued = r'after[ =]+(?:[#s]?[0-9]+|last)|(?:about|to)[ =]+(?:"[^"]+"|[^\s"]+)'
    flag = rf"(?:--|[–—])(secret|force|cascade|json|help|{valued})"
    while found := re.search(rf"(?:^|\s){flag}$|^{flag}(?:\s|$)", rest):
        flags += [part.strip('"') for part in re.split("[ =]+", f"--{found[1] or found[2]}", maxsplit=1)]
        rest = (rest[: found.start()] + rest[found.end() :]).strip()
    whole = _WORD.match(rest)
    if (
        whole
        and whole["bare"] is None
        and not whole["before"]
        and re.fullmatch(r"\s*(#\s.*)?", rest[whole.end() :])
    ):
        rest = split(rest)[0]
    elif stray := re.search(r"(?:^|\s)(--[A-Za-z][\w-]*)(?:\s|$)", rest):
        raise Refusal(
            "stray-flag",
            "{flag} is not a flag that can stand there.",
            "Put --secret last, or the text in quotes.",
            flag=stray[1],
        )
    return [*flags, "--", rest] if rest else flags
