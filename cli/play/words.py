"""Splitting a line into words as people type it: apostrophes are letters, and curly quotes are quotes."""

import re

from ledger import limits
from ledger.errors import Refusal

_WORD = re.compile(
    r"""(?P<before>[^\s"“”„«'‘]*[=:])?(?:"(?P<a>(?:[^"\\]|\\.)*)["”]|[“”„«](?P<b>[^“”"»]*)[“”"»]|['‘](?P<c>.*?)['’])(?=\s|$)"""
    r"""|(?P<bare>\S+)"""
)


class Quoted(str):
    """A word that was in quotes, and so is text rather than shorthand."""


def tidy(line: str) -> str:
    """A line without its margins, a pasted prompt or `pbta`, or a comment that fills it."""
    if len(line) > limits.LINE:
        raise limits.too_large("That line is too long", limits.LINE, "characters", "Split it up.")
    line = re.sub(
        r"(?i)^(?:[$>]\s+)?(?:pbta(?:>\s*|\s+|$))?", "", line.strip().strip("\ufeff\u200b\x1a").strip()
    )
    return "" if line.startswith("#") else line


def split(line: str) -> list[str]:
    """A `#` on its own starts a comment; `#14` is an entry."""
    words: list[str] = []
    for found in _WORD.finditer(line):
        bare = found["bare"]
        if bare == "#":
            break
        if bare is None:
            text = (
                re.sub(r'\\(["\\])', r"\1", found["a"])
                if found["a"] is not None
                else found["b"] or found["c"] or ""
            )
            words.append(found["before"] + text if found["before"] else Quoted(text))
        elif bare[0] in '"“„«':
            raise Refusal(
                "open-quote",
                "The quote in {word} is never closed.",
                "End it with another, followed by a space.",
                word=bare,
            )
        else:  # word processors turn -- and - into dashes
            words.append(re.sub(r"^[–−](?=\d)", "-", re.sub(r"^[–—](?=[A-Za-z])", "--", bare)))
    return words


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
