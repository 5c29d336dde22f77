"""Keeping right-to-left words in their own order, and out of the order of what stands beside them."""

import re
from collections.abc import Iterator

_END_OF_EMBEDDING, _END_OF_ISOLATE = "\u202c", "\u2069"
_CLOSED_BY = {
    **dict.fromkeys("\u202a\u202b\u202d\u202e", _END_OF_EMBEDDING),
    **dict.fromkeys("\u2066\u2067\u2068", _END_OF_ISOLATE),
}
_MARKS = "\u202a-\u202e\u2066-\u2069"
_MARKED_STRETCH = re.compile(f"[{_MARKS}][^<\n]*")

_RIGHT_TO_LEFT = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_ANY_RIGHT_TO_LEFT = re.compile(f"[{_RIGHT_TO_LEFT}]")
# Whole quotations and asides; or else a run that stops at the marks with which the program joins its parts.
_PHRASE = re.compile(
    rf"(?<=“)[^“”]+(?=”)|(?<=\()[{_RIGHT_TO_LEFT}][^()]*(?=\))"
    rf"|[{_RIGHT_TO_LEFT}](?:[^A-Za-z·→=;:()\[\]“”+−×#{_MARKS}]*[{_RIGHT_TO_LEFT}])?[!?]*"
)


def contained(text: str) -> str:
    """Return the text without any mark of direction that is not closed before the next line or tag."""
    return _MARKED_STRETCH.sub(lambda found: _paired(found[0]), text)


def _paired(stretch: str) -> str:
    letters = list(stretch)
    opened: list[int] = []
    for index, letter in enumerate(stretch):
        if letter in _CLOSED_BY:
            opened.append(index)
            letters[index] = ""
        elif letter in (_END_OF_EMBEDDING, _END_OF_ISOLATE):
            letters[index] = ""
            if opened and _CLOSED_BY[stretch[opened[-1]]] == letter:
                start = opened.pop()
                letters[start], letters[index] = stretch[start], letter
    return "".join(letters)


def has_right_to_left(text: str) -> bool:
    """Say whether any letter of the text runs right to left."""
    return not text.isascii() and bool(_ANY_RIGHT_TO_LEFT.search(text))


def starts_right_to_left(text: str) -> bool:
    """Say whether its first letter runs right to left."""
    return bool(_ANY_RIGHT_TO_LEFT.match(text))


def phrases(line: str) -> Iterator[tuple[str, bool]]:
    """Yield the pieces of a line that the program put together, each with whether it is a user's words."""
    done = 0
    for found in _PHRASE.finditer(line):
        yield line[done : found.start()], False
        yield found[0], True
        done = found.end()
    yield line[done:], False
