"""Splitting a text into words, and finding a name's words among them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ledger.domain import names

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts in which each character is taken as a word
WORD = rf"(?:[^\W_{_UNSPACED}]+|[\u0300-\u036f])+|[{_UNSPACED}]"  # slow to compile, so not at start-up


def words_of(name: str) -> tuple[str, ...]:
    """Return a name's words as they are compared, less any leading `the`."""
    words = tuple(map(names.fold, re.findall(WORD, name)))
    return words[1:] if words[1:] and words[0] == "the" else words


@lru_cache(maxsize=4096)
def key_of(name: str) -> tuple[str, ...]:
    """Return the same without their accents, which a typist may leave out."""
    return tuple(map(_plain, words_of(name)))


def _plain(key: str) -> str:
    return key if key.isascii() else names.unaccented(key)


class Phrase(NamedTuple):
    """Some words of a text, by their indexes. One word `is_set_apart` only by a capital or by `the`."""

    start: int
    end: int
    is_set_apart: bool

    def is_within(self, other: "Phrase") -> bool:
        """Say whether it lies inside another."""
        return other.start <= self.start and self.end <= other.end


class Text:
    """A text split into words, in which names can be looked for."""

    def __init__(self, text: str) -> None:
        self._words: list[str] = re.findall(WORD, text)
        self.keys = tuple(_plain(names.fold(word)) for word in self._words)

    def find(self, key: tuple[str, ...]) -> Iterator[Phrase]:
        """Yield each place where it has these words in a row, in any case."""
        for start in range(len(self.keys)) if key and key[0] in self.keys else ():
            if self.keys[start : start + len(key)] == key:
                follows_the = self.keys[start - 1 : start] == ("the",)
                is_set_apart = bool(key[1:]) or follows_the or not self._words[start][0].islower()
                yield Phrase(start, start + len(key), is_set_apart)
