"""Foundry's HTML as plain text."""

import re
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import unquote

from ledger.foundry.values import words

_BLOCKS = frozenset(
    ("p", "div", "br", "li", "ul", "ol", "tr", "hr", "blockquote", "section", "h1", "h2", "h3", "h4")
)
_UNREAD = ("script", "style", "template")
_LINK = r"@\w{1,20}\[[^\]]{0,300}\]\{([^}]{0,300})\}"


class Read(NamedTuple):
    """`prose` is the `text` without the `items` of its lists. `rolls` are those made inline, as JSON.

    It `has_secrets` if some of it is for the GM alone, and that is left out.
    """

    text: str
    prose: str
    items: list[str]
    rolls: list[str]
    has_secrets: bool


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self.prose: list[str] = []
        self.items: list[list[str]] = []
        self.rolls: list[str] = []
        self.has_secrets = False
        self._lists = 0
        self._unread: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        classes = (given.get("class") or "").split()
        is_secret = tag == "section" and "secret" in classes and "revealed" not in classes
        self.has_secrets |= is_secret
        if tag in _UNREAD or is_secret or tag in self._unread:
            self._unread.append(tag)
        if self._unread:
            return
        if roll := given.get("data-roll"):
            self.rolls.append(unquote(roll))
        self._lists += tag in ("ul", "ol")
        self._break(tag)
        if tag == "li":
            self.text.append("- ")
            if self._lists == 1:
                self.items.append([])

    def handle_endtag(self, tag: str) -> None:
        if self._unread:
            self._unread = self._unread[:-1] if tag == self._unread[-1] else self._unread
        else:
            self._lists = max(self._lists - (tag in ("ul", "ol")), 0)
            self._break(tag)

    def _break(self, tag: str) -> None:
        is_just_begun = self.text[-1:] == ["- "]
        if tag in _BLOCKS and not is_just_begun:
            self._add("\n")
        elif tag in ("td", "th"):
            self._add(" ")

    def handle_data(self, data: str) -> None:
        if not self._unread and (data.strip() or self.text[-1:] != ["- "]):
            self._add(data)

    def _add(self, text: str) -> None:
        self.text.append(text)
        (self.items[-1] if self._lists and self.items else self.prose).append(text)


def _tidied(pieces: list[str], between: str = "\n") -> str:
    lines = (" ".join(line.split()) for line in re.sub(_LINK, r"\1", "".join(pieces)).splitlines())
    return words(between.join(filter(None, lines)))


def read(html: object) -> Read:
    reader = _Reader()
    # The parser gives up on a marked section that it doesn't know.
    reader.feed(words(html).replace("<![", "&lt;!["))
    reader.close()
    items = [text for item in reader.items if (text := _tidied(item, " "))]
    return Read(_tidied(reader.text), _tidied(reader.prose), items, reader.rolls, reader.has_secrets)
