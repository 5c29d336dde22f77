"""HTML as its tags and the words between them, in one pass.

The standard library's parser goes back over each tag that is never closed, which takes time by the square.
Here, as in a browser, whatever is left open runs to the end of the text.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

_QUOTED = r"""(?:"[^"]*+"?+|'[^']*+'?+)"""
_MARKUP = re.compile(
    rf"<(/?)([a-zA-Z][^\s/>]*+)((?:[^>=]++|=\s*+{_QUOTED}?+)*+)(>?)"
    r"|<!--(?:-?>|.*?(?:--!?>|\Z))"
    r"|<(?:!(?!\[)|\?)[^>]*+>?",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rf"([^\s/=]++)(?:\s*+=\s*+({_QUOTED}|\S*+))?+")
_ENDS_OF_CODE = {name: re.compile(rf"</{name}\b|\Z", re.IGNORECASE) for name in ("script", "style")}


class Tag(NamedTuple):
    """An opening tag, or one that `closes`. Its `attributes` are as written."""

    name: str
    closes: bool
    attributes: str

    def attribute(self, name: str) -> str:
        """Return an attribute's value, or an empty text if the tag lacks it."""
        given = _ATTRIBUTE.finditer(self.attributes) if name in self.attributes.lower() else ()
        value = next((found[2] or "" for found in given if found[1].lower() == name), "")
        return _unescaped(value[1:-1] if value.startswith(("'", '"')) else value)


def _unescaped(text: str) -> str:
    try:
        return unescape(text)
    except ValueError:  # a character's number, with thousands of digits
        return text


def pieces(html: str) -> Iterator[Tag | str]:
    """Yield the tags and words of some HTML, without comments or code. A `<` with no `>` after it is text."""
    at, last = 0, html.rfind(">")
    while (found := _MARKUP.search(html, at)) and found.start() < last:
        if found.start() > at:
            yield _unescaped(html[at : found.start()])
        at = found.end()
        if found[4]:
            yield (tag := Tag(found[2].lower(), bool(found[1]), found[3]))
            if not tag.closes and tag.name in _ENDS_OF_CODE:
                at = next(_ENDS_OF_CODE[tag.name].finditer(html, at)).start()
    if at < len(html):
        yield _unescaped(html[at:])
