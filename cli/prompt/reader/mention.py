"""A run of a line's tokens, and one thing that it may mean."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cli.prompt.reader import english
from cli.prompt.reader.scale import SLIGHT
from cli.prompt.reader.tokens import BLANK, Token


class Mention(NamedTuple):
    """Something that the tokens from `start` to before `end` may mean. With none, it is only understood.

    It is `loose` if it rests on a typo, a prefix or one word of something longer. `of` is the kind of a
    character, or the move or choice of an option. `parts` are the mentions that it is made of.
    """

    kind: str
    value: str
    start: int
    end: int
    cost: int = 0
    loose: int = 0
    of: str = ""
    parts: tuple["Mention", ...] = ()
    first: Token = BLANK
    last: Token = BLANK
    is_implied: bool = False

    @property
    def places(self) -> range:
        """Return the places of its tokens."""
        return range(self.start, self.end)

    @property
    def is_sure(self) -> bool:
        """Say whether it rests on no typo or prefix, and on more than a hint."""
        return not self.loose and self.cost <= SLIGHT

    @property
    def number(self) -> str:
        """Return the faces or the number in it, if any."""
        return self.part("FACES", "SIGNED", "N", "TIMES")

    def holds(self, other: "Mention") -> bool:
        """Say whether it covers all of another."""
        return self.start <= other.start and other.end <= self.end

    def follows(self, words: str) -> bool:
        """Say whether one of these words stands just before it."""
        return self.first.lead in english.stems(words)

    def part(self, *kinds: str) -> str:
        """Return the value of its first part of one of these kinds, or its own, or nothing."""
        return next((one.value for one in self.leaves() if one.kind in kinds), "")

    def leaves(self) -> Iterator["Mention"]:
        """Yield itself, and all that it is made of."""
        yield self
        for part in self.parts:
            yield from part.leaves()


def covered(mentions: Iterable[Mention]) -> set[int]:
    """Return the places of all their tokens."""
    return {at for one in mentions for at in one.places}
