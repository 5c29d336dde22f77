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
        raise Refusal(f"That line is too long: the limit is {limits.LINE:,} characters.", "Split it up.")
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
                f"The quote in {bare} is never closed.", "End it with another, followed by a space."
            )
        else:  # word processors turn -- and - into dashes
            words.append(re.sub(r"^[–−](?=\d)", "-", re.sub(r"^[–—](?=[A-Za-z])", "--", bare)))
    return words


def free_text(rest: str) -> list[str]:
    """The rest of a `note` or `scene` line as its flags and one text, which needs no quotes."""
    flags = []
    flag = r"(?:--|[–—])(secret|force|json|help)"
    while found := re.search(rf"(?:^|\s){flag}$|^{flag}(?:\s|$)", rest):
        flags.append(f"--{found[1] or found[2]}")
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
            f"{stray[1]} is not a flag that can stand there.", "Put --secret last, or the text in quotes."
        )
    return [*flags, "--", rest] if rest else flags
