"""A sentence is a list of plain pieces, so that each format can escape, stress and link them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from projections.deeds import Mention
from projections.linking import Link

Prose = list[str]


class MoveName(str):
    pass


class Clause(NamedTuple):
    """Clauses in a row with one subject share a sentence. One without a subject is a sentence already."""

    who: Mention
    verb: str
    rest: Prose


def linked(text: str, links: Iterable[Link]) -> Prose:
    """Someone's own words, with each name in them as a mention."""
    found: Prose = []
    done = 0
    for start, end, who in links:
        found += [text[done:start], Mention(text[start:end], who)]
        done = end
    return [piece for piece in (*found, text[done:]) if piece]


def for_several(verb: str) -> str:
    """`gains` as it follows several subjects."""
    first, space, rest = verb.partition(" ")
    return {"is": "are", "has": "have", "goes": "go"}.get(first, first.removesuffix("s")) + space + rest


def listed(parts: Sequence[Prose], joiner: str = " and ") -> Prose:
    found: Prose = []
    for index, part in enumerate(parts):
        found += [joiner if index == len(parts) - 1 else ", ", *part] if index else part
    return found


def quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def closed(sentence: Prose) -> Prose:
    return sentence if sentence[-1].rstrip("”").endswith((".", "!", "?", "…")) else [*sentence, "."]
