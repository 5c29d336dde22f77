"""Finding who and what a text names. It is done as the text is read, among the names that the reader knows.

So a note links to someone who was added after it, or renamed since, and never through a secret name.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ledger.domain import ids, names
from ledger.domain.caching import cached_property
from ledger.domain.mentions import Name, Reading
from ledger.domain.phrases import WORD
from ledger.domain.state import Character, Place, State
from projections.words.prose import Mention, Prose


class Link(NamedTuple):
    """Where a text names a character."""

    start: int
    end: int
    who: str


class _Bearer(NamedTuple):
    """Someone who goes by some words, `since` a place in the story. They may be only `part` of the name."""

    who: str
    name: Name
    since: Place
    is_part: bool


class Linker:
    """Finds names in users' words: those of everyone in a state, or only of some `among` them."""

    def __init__(self, state: State, among: Iterable[Character] | None = None) -> None:
        self._state = state
        self._among = among
        self.links = lru_cache(maxsize=2048)(self._links)
        """Return the links in a text that was written in an entry. An export asks twice about each note."""

    @cached_property
    def _bearers(self) -> dict[tuple[str, ...], list[_Bearer]]:
        found: dict[tuple[str, ...], list[_Bearer]] = {}
        for character in self._state.characters.values() if self._among is None else self._among:
            if character.id == ids.PARTY and not character.former_names:
                continue
            starts = map(self._state.place, (character.entry, *character.renamed_in))
            for called, since in zip((*character.former_names, character.name), starts, strict=True):
                name = Name.of(called, character.kind)
                found.setdefault(name.words, []).append(_Bearer(character.id, name, since, is_part=False))
                for word in name.parts:
                    found.setdefault((word,), []).append(_Bearer(character.id, name, since, is_part=True))
        return found

    @cached_property
    def _single_names(self) -> set[str]:
        every = (bearer.name.words for bearers in self._bearers.values() for bearer in bearers)
        return {words[0] for words in every if len(words) == 1}

    @cached_property
    def _longest(self) -> dict[str, int]:
        """By its first word, how many words a name can have."""
        found: dict[str, int] = {}
        for words in filter(None, self._bearers):
            found[words[0]] = max(found.get(words[0], 0), len(words))
        return found

    def _links(self, text: str, entry: int) -> tuple[Link, ...]:
        words = list(map(names.fold, re.findall(WORD, text)))
        if self._longest.keys().isdisjoint(words):
            return ()
        reading = Reading(text, self._single_names)
        tokens = reading.tokens
        found: list[Link] = []
        done = 0
        for start, most in enumerate(map(self._longest.get, words)):
            if not most or start < done:
                continue
            for end in range(min(start + most, len(tokens)), start, -1):
                bearers = self._bearers.get(tuple(words[start:end]), ())
                meant = [bearer for bearer in bearers if reading.means(start, end, bearer.name)]
                if who := self._at_the_time(meant, self._state.place(entry)):
                    found.append(Link(tokens[start].start(), tokens[end - 1].end(), who))
                    done = end
                    break
        return tuple(found)

    @staticmethod
    def _at_the_time(bearers: list[_Bearer], place: Place) -> str:
        """Whoever had last taken the name, or else was next to. Part of a name must fit only one."""
        whole = [bearer for bearer in bearers if not bearer.is_part]
        already = [bearer for bearer in bearers if bearer.since <= place]
        if so_far := [bearer for bearer in already if not bearer.is_part]:
            return max(so_far, key=lambda bearer: bearer.since).who
        if whole and not already:
            return min(whole, key=lambda bearer: bearer.since).who
        fitting = {bearer.who for bearer in already or bearers}
        return fitting.pop() if len(fitting) == 1 else ""


def linked(text: str, links: Iterable[Link]) -> Prose:
    """Return a user's words, with each name in them as a mention."""
    found: Prose = []
    done = 0
    for start, end, who in links:
        found += [text[done:start], Mention(text[start:end], who)]
        done = end
    return [piece for piece in (*found, text[done:]) if piece]
