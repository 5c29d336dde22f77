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
_LATIN_NAME = r"[A-Z][\w'’-]*"
_IN_A_RUN = rf"[^A-Za-z·→=;:|()\[\]“”+−×#{_MARKS}]"
_NO_SUM = r"(?![\w+/×]|[.,]\d| →)"
# Whole quotations and asides; or else a run that stops at the marks and the words with which the program
# joins its parts. A capitalised word or a number that stands in the run, or ends it, is part of a name.
_PHRASE = re.compile(
    rf"(?<=“)[^“”]+(?=”)|(?<=\()[{_RIGHT_TO_LEFT}][^()]*(?=\))"
    rf"|[{_RIGHT_TO_LEFT}](?:(?:{_IN_A_RUN}|(?<= ){_LATIN_NAME} )*[{_RIGHT_TO_LEFT}])?"
    rf"(?: {_LATIN_NAME}| \d+{_NO_SUM})*[!?]*"
)
_JOINS = re.compile(r"[·→=“]| [a-z]+ ")
_TO_THE_RIGHT, _TO_THE_LEFT = "\u200e", "\u200f"
_ISOLATE_TO_THE_RIGHT, _ISOLATE_TO_THE_LEFT = "\u2066", "\u2067"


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


def runs_right_to_left(line: str) -> bool:
    """Say whether most of its words do, or in a tie the first. It may open with a name in another script."""
    words = [has_right_to_left(word) for word in line.split() if any(map(str.isalpha, word))]
    return 2 * sum(words) + sum(words[:1]) > len(words)


def lead(line: str) -> str:
    """Return the unseen letter that gives a line its direction, where a reader would go by its first."""
    if not has_right_to_left(line):
        return ""
    return _TO_THE_LEFT if runs_right_to_left(line) else _TO_THE_RIGHT


def phrases(line: str) -> Iterator[tuple[str, bool]]:
    """Yield the pieces of a line that the program put together, each with whether it is a phrase apart."""
    if _ANY_RIGHT_TO_LEFT.match(line) and runs_right_to_left(line) and not _JOINS.search(line):
        words = line.rstrip(": ")  # it is all someone's own, but for the colon after a label
        yield from ((words, True), (line[len(words) :], False))
        return
    done = 0
    for found in _PHRASE.finditer(line):
        if has_right_to_left(found[0]):
            yield line[done : found.start()], False
            yield found[0], True
            done = found.end()
    yield line[done:], False


def own(words: str) -> str:
    """Return a line of someone's own words as plain text that keeps its direction wherever it is put."""
    if not has_right_to_left(words):
        return words
    gap = " " if "://" in words or "www." in words.lower() else ""  # or a mark would join the address
    opener = _ISOLATE_TO_THE_LEFT if runs_right_to_left(words) else _ISOLATE_TO_THE_RIGHT
    return f"{opener}{gap}{words}{gap}{_END_OF_ISOLATE}"


def isolated(line: str) -> str:
    """Return a line of the program's as plain text that runs left to right, whatever words are in it."""
    if not has_right_to_left(line):
        return line
    return "".join(_TO_THE_RIGHT + own(piece) if is_own else piece for piece, is_own in phrases(line))
