"""Keeping users' words as text in Markdown and in front matter."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from projections.exports import direction

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202e\ud800-\udfff\ufffe\uffff]")
# CommonMark's marks, and those that GitHub and Obsidian add: tables, tags, maths, comments and highlights.
# A bracket just after a wiki link would make it an ordinary one.
_MARKUP = re.compile(r"[\\`*_\[\]<|~$^#{]|&(?=#?\w+;)|%(?=%)|(?<=%)%|=(?==)|(?<==)=|!$|^\(")
_ADDRESS = re.compile(r"(?<![^\W_])(?:(?:https?|ftp)://|www\.)[^\W_][^\s<>\\`\"“”]*", re.IGNORECASE)
_MAY_NEED_CARE = re.compile(r"[^-A-Za-z0-9 ,.;:?'\"“”’−–]|[Ww]\.")
_REST_OF_WORD = re.compile(r"\S*")
_AFTER_AN_ADDRESS = "?!.,:;*_~'’"
_BRACKETS = {")": "(", "]": "[", "}": "{"}
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+>=:])")


def printable(text: str) -> str:
    """Return the text without control characters, or any mark that would turn the text around it.

    The one mark that spells words backwards is a disguise, so a sign of it is left.
    """
    if text.replace("\n", " ").isprintable():
        return text
    return direction.contained(_UNPRINTABLE.sub("\ufffd", text))


def one_line(text: str) -> str:
    """Return the text as one printable line, with single spaces."""
    return printable(" ".join(text.split()))


@lru_cache(maxsize=1024)
def escaped(text: str) -> str:
    """Return the text as it may stand in the middle of a line of Markdown.

    GitHub and Obsidian make a link of a web address and all that clings to it, backslashes too. So one that
    would get any is written as a link outright.
    """
    if not _MAY_NEED_CARE.search(text):
        return text
    flat = printable(text).replace("\n", " ").replace("\r", " ")
    pieces: list[str] = []
    done = 0
    for start, end in addresses(flat):
        if _would_be_misread(flat, start, end):
            pieces += (_without_markup(flat[done:start]), _link_to(flat[start:end]))
            done = end
    return "".join((*pieces, _without_markup(flat[done:])))


def inline(text: str) -> str:
    """Return some words as they may stand in a line of Markdown: on one line, escaped, and in their order."""
    return escaped(direction.isolated(one_line(text)))


def _would_be_misread(text: str, start: int, end: int) -> bool:
    found = _REST_OF_WORD.match(text, end)
    clinging = found[0] if found else ""
    is_enclosed = clinging.lstrip(_AFTER_AN_ADDRESS).startswith(("”", ">"))
    return is_enclosed or bool(_MARKUP.search(text[start:end] + clinging))


def _without_markup(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0]) or "\\" + found[0], text)


def addresses(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each web address starts and ends, without the punctuation of the sentence around it."""
    if "://" not in text and "www." not in text.lower():
        return
    for found in _ADDRESS.finditer(text):
        address = found[0].rstrip(_AFTER_AN_ADDRESS)
        while address[-1] in _BRACKETS and address.count(address[-1]) > address.count(_BRACKETS[address[-1]]):
            address = address[:-1].rstrip(_AFTER_AN_ADDRESS)
        yield found.start(), found.start() + len(address)


def _link_to(address: str) -> str:
    """Readers differ on whether `&copy;` in the short form is a sign, and it needs a scheme."""
    has_a_scheme = not address.lower().startswith("www.")
    if has_a_scheme and ";" not in address:
        return f"<{address}>"
    target = address if has_a_scheme else f"http://{address}"
    return f"[{_without_markup(address)}](<{target.replace('&', '&amp;')}>)"


def opening(line: str) -> str:
    """Return an escaped line, made safe to stand first in a paragraph or a list item."""
    line = line.strip()
    start = _BLOCK_START.match(line)
    return f"{start[1]}\\{line[start.start(2) :]}" if start else line


def directed(line: str) -> str:
    """Return an escaped line of someone's own words, safe to stand first, and running as most of them do."""
    line = opening(line)
    return direction.lead(line) + direction.own(line)


def paragraphs(pieces: Iterable[str], written: Callable[[str], str] = escaped) -> str:
    """Return text of several lines with its breaks kept. `written` gives a piece of one line in Markdown."""
    text = "".join(
        written(piece) if piece.isprintable() else "\n".join(map(written, _LINE_BREAK.split(piece)))
        for piece in pieces
    )
    lines = "\n".join(map(directed, text.strip().split("\n")))
    return "\n\n".join(part.replace("\n", "  \n") for part in re.split(r"\n{2,}", lines))


def front_matter(values: Mapping[str, object]) -> str:
    """Return YAML front matter with these values, leaving out the empty ones."""
    lines = (f"{key}: {yaml_value(value)}\n" for key, value in values.items() if value not in ("", [], None))
    return f"---\n{''.join(lines)}---\n\n"


def yaml_value(value: object) -> str:
    """Return a value in YAML, which takes JSON's scalars and lists."""
    if isinstance(value, list):
        return f"[{', '.join(map(yaml_value, value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    # A reader that knows no front matter takes it for Markdown, and must find no tags or links in it.
    quoted = json.dumps(one_line(value), ensure_ascii=False)
    return re.sub(r"[<\[`]", lambda found: f"\\u{ord(found[0]):04x}", quoted)
