"""Placing the tokens that a clause's subject and verb leave, each in a slot, as cheaply as can be."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cli.prompt.grammar import english
from cli.prompt.grammar.english import Words
from cli.prompt.grammar.frames import Clause, Filled, Shape, Slot
from cli.prompt.grammar.terms import Finder, Found, is_a_slip
from cli.prompt.grammar.tokens import Token, Tokens, too_tangled

SKIP = 1
COLOUR = 25
_RUN_ON = 60  # for a semicolon inside a clause, which so counts only where nothing else will do
_RANKS = 16
_STEPS = 10_000


class Search:
    """What all the attempts at one line share: a limit on their work, and how far the best one came."""

    def __init__(self, length: int, *, terse: bool) -> None:
        self.length = length
        self.terse = terse
        self.furthest = -1
        self.fitting: list[Finder] = []
        self.lacking: list[Finder] = []
        self._steps = count(1)

    def step(self) -> int:
        """Count one step of the search and return its number, or refuse a line that takes too many."""
        if (number := next(self._steps)) > _STEPS:
            raise too_tangled()
        return number

    def weighed(self, at: int, cost: int) -> int:
        """In a terse line each word outweighs all that follow it, as if they were read one by one."""
        return cost * int(_RANKS ** (self.length - at)) if self.terse else cost

    def reach(
        self, tokens: Tokens, at: int, fitting: Sequence[Finder], lacking: Sequence[Finder] = ()
    ) -> None:
        """Note what could stand at this place. The end of a clause that is not the line's end is none."""
        if at < self.furthest or at >= len(tokens) < self.length:
            return
        if at > self.furthest:
            self.furthest, self.fitting, self.lacking = at, [], []
        self.fitting += fitting
        self.lacking += lacking[:1]


class Covering(NamedTuple):
    """The slots filled before the token `at`. `order` settles ties, so that a search is repeatable."""

    cost: int
    order: int
    at: int
    filled: tuple[tuple[str, str], ...] = ()
    passed: tuple[Token, ...] = ()

    def slots(self) -> Filled:
        """Return the values found, by slot."""
        filled = Filled()
        filled.passed = len(self.passed)
        for name, value in self.filled:
            filled.setdefault(name, []).append(value)
        return filled


class Cover:
    """The search for ways to fill one shape's slots from a clause's tokens."""

    def __init__(self, search: Search, clause: Clause, shape: Shape) -> None:
        self._search, self._clause, self._shape = search, clause, shape
        self._terse = search.terse
        self._slots = [slot for slot in shape.slots if slot.terse or not self._terse]
        self._claimed = {span.start: span.end for span in (clause.named, clause.said) if span.is_said}
        self._idle = Words(shape.idle, "each all" if clause.who and clause.subject.crowd else "")

    def ways(self, within: list[int]) -> Iterator[Covering]:
        """The cheapest first, while they cost no more than the least in that list, which may grow."""
        clause, search = self._clause, self._search
        cost = sum(search.weighed(span.start, span.cost) for span in (clause.named, clause.said))
        open_ways = [Covering(cost + search.weighed(clause.named.end, self._shape.cost), 0, clause.start)]
        seen = set()
        while open_ways and open_ways[0].cost <= min(within, default=open_ways[0].cost):
            way = heapq.heappop(open_ways)
            while way.at in self._claimed:
                way = way._replace(at=self._claimed[way.at])
            if (way.at, way.filled) in seen:
                continue
            seen.add((way.at, way.filled))
            taken = {name for name, _ in way.filled}
            free = [slot for slot in self._slots if slot.many or slot.name not in taken]
            lacking = [slot.finder for slot in self._slots if slot.needed and slot.name not in taken]
            if self._has_a_foothold(way):
                search.reach(clause.tokens, way.at, [slot.finder for slot in free if slot.name], lacking)
            if way.at < len(clause.tokens):
                for following in self._from(way, free):
                    heapq.heappush(open_ways, following)
            elif not lacking:
                yield way

    def _has_a_foothold(self, way: Covering) -> bool:
        """Whether it has understood enough for the place where it stops to mean something."""
        named, said = self._clause.named, self._clause.said
        if way.passed or way.at < max(named.end, said.end):
            return False
        is_only_a_small_word = said.end == said.start + 1 and self._clause.tokens[said.start].is_idle
        return bool(way.filled) or (said.is_said and not is_only_a_small_word) or way.at == named.end > 0

    def _from(self, way: Covering, free: list[Slot]) -> Iterator[Covering]:
        clause, search, at = self._clause, self._search, way.at
        tokens = clause.tokens[: min((place for place in self._claimed if place > at), default=None)]
        token, order = tokens[at], search.step()
        if token.key == ";" and not self._terse and clause.start < at < search.length - 1:
            yield way._replace(cost=way.cost + _RUN_ON, order=order, at=at + 1)
            return
        if self._is_small(token, at):
            yield way._replace(cost=way.cost + SKIP, order=order, at=at + 1)
        elif not self._terse and self._shape.colour(at) and self._is_colour(token):
            yield Covering(way.cost + COLOUR, order, at + 1, way.filled, (*way.passed, token))
        for slot in free:
            for found in self._fillers(slot, tokens, at):
                filled = (*way.filled, (slot.name, found.value)) if slot.name else way.filled
                yield Covering(
                    way.cost + search.weighed(at, found.cost), order, found.end, filled, way.passed
                )

    def _is_small(self, token: Token, at: int) -> bool:
        if self._terse or token.is_idle:
            return token.kind == "flag" or not self._terse
        return token.stem in self._idle or (at < self._clause.said.start and token.stem in english.RUN_UP)

    def _is_colour(self, token: Token) -> bool:
        """Whether a word can't matter: it names nothing, is no slip for a name, and starts no other deed."""
        meaningful = self._clause.scope.meaningful
        if (
            token.kind != "word"
            or token.has_digits
            or token.starts_a_deed
            or token.stem in english.HEDGES
            or token.stem in meaningful
        ):
            return False
        return token.key in english.COMMON or len(token.key) < 4 or not is_a_slip(token.stem, meaningful)

    def _fillers(self, slot: Slot, tokens: Tokens, at: int) -> Iterator[Found]:
        if slot.bare or self._terse:
            yield from slot.finder.find(tokens, at)
        if self._terse or not slot.after or tokens[at].stem not in (leads := Words(slot.after)):
            return
        for place in range(at + 1, len(tokens)):
            yield from slot.finder.find(tokens, place)
            token = tokens[place]
            if token.stem in english.JOINERS or not (token.stem in leads or token.is_idle):
                return
