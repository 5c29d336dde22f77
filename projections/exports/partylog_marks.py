"""Keeping users' words as text in Partylog. The notation has no escapes, so its marks become look-alikes."""

import re
from collections import Counter

from projections.exports import direction
from projections.exports.text import one_line

_IN_TEXT = str.maketrans("[]|", "［］｜")
_IN_NAMES = str.maketrans("()>+,&", "（）＞＋，＆")
_IN_ASIDES = str.maketrans("()", "（）")
_OPENING_SIGNS = {"+": "＋", "-": "−"}
_SPEECH = re.compile(r'^([^:]+:\s*)"(.*)"$')


def plain(words: str) -> str:
    """Return words on one line, with look-alikes for the notation's brackets, bars and arrows."""
    return one_line(words).translate(_IN_TEXT).replace("=>", "⇒").replace("->", "→").replace("@(", "＠(")


def text(words: str) -> str:
    """Return plain words that keep their own order, and leave the notation around them in its."""
    return direction.isolated(plain(words))


def name(words: str) -> str:
    """Return a name as plain words, without the marks that join several actors. Readers match it as it is."""
    return plain(words).translate(_IN_NAMES)


def value(words: str) -> str:
    """Return a tag's value, where even a drawn arrow would mean that one value replaces another."""
    return text(words).replace("→", "⟶")


def label(words: str) -> str:
    """Return a tag's label, which a colon would end, and a leading sign would add or remove."""
    marked = value(words).replace(":", "：")
    return _OPENING_SIGNS.get(marked[:1], marked[:1]) + marked[1:]


def aside(kind: str, marked: str) -> str:
    """Return a line outside the fiction. Its words have been through `text` or the like already."""
    return f"({kind}: {marked.translate(_IN_ASIDES)})"


def narration(line: str) -> str:
    """Return a line that can't be read as dialogue, as any in the form `…: "…"` would be."""
    return _SPEECH.sub(r"\1“\2”", line)


class Distinct:
    """A reader knows a thing only by its name, so the second of a name gets `~2`."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        """Return the wanted name, with a number if it has been claimed before."""
        self._seen[wanted.lower()] += 1
        count = self._seen[wanted.lower()]
        return wanted if count == 1 else self.claim(f"{wanted} ~{count}")
