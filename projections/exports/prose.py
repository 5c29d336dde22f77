"""A sentence is a list of plain pieces, so that each format can escape, stress and link them."""

from collections.abc import Sequence

Prose = list[str]


class MoveName(str):
    pass


def listed(parts: Sequence[Prose], joiner: str = " and ") -> Prose:
    found: Prose = []
    for index, part in enumerate(parts):
        found += [joiner if index == len(parts) - 1 else ", ", *part] if index else part
    return found


def quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def closed(sentence: Prose) -> Prose:
    return sentence if sentence[-1].rstrip("”").endswith((".", "!", "?", "…")) else [*sentence, "."]
