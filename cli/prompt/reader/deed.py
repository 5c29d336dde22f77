"""How a deed is declared: the mentions that it can explain, and the commands that it makes of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cli.prompt.reader import own_words, people  # noqa: F401 (for their finders)
from cli.prompt.reader.chart import Chart
from cli.prompt.reader.mention import Mention, covered
from cli.prompt.reader.scale import GUESS, PLAIN
from cli.prompt.reading import Command, Commands, repeated

_MANY = 12


class Mismatch(Exception):
    """The mentions that a deed has picked don't go together."""


def insist(*conditions: object) -> None:
    """Give up the mentions that a deed has picked, unless all of these hold."""
    if not all(conditions):
        raise Mismatch


class Meant(NamedTuple):
    """A reading of some or all of a line: its commands, and the `cost` of all that it supposes or passes.

    If it is offered, `why` says what is in doubt, and `label` how it differs from its rivals. Of the `story`
    tokens that it passes, the `unplaced` may matter. It `may_say_more` if another deed could use one of them.
    """

    cost: int
    commands: Commands
    is_a_guess: bool = False
    unplaced: tuple[int, ...] = ()
    story: tuple[int, ...] = ()
    label: str = ""
    why: str = ""
    may_say_more: bool = False

    @property
    def is_whole(self) -> bool:
        """Say whether it could be recorded without asking, if it has no rival."""
        return not (self.is_a_guess or self.unplaced)

    def costing(self, more: int, label: str = "") -> "Meant":
        """Return it at this much more."""
        is_a_guess = self.is_a_guess or more >= GUESS
        return self._replace(cost=self.cost + more, is_a_guess=is_a_guess, label=label or self.label)

    def unsure(self, *doubts: object) -> "Meant":
        """Return it as a guess, if there is any of these doubts. It costs little, so as to keep its place."""
        return self._replace(cost=self.cost + PLAIN, is_a_guess=True) if any(doubts) else self


def flags(**values: str | bool | Iterable[str]) -> Command:
    """Return a flag for each value that is not empty. `for_` is `--for`, and a true value a switch."""
    words: list[str] = []
    for name, value in values.items():
        flag = f"--{name.rstrip('_')}"
        if isinstance(value, bool):
            words += [flag] * value
        else:
            words += repeated(flag, [value] if isinstance(value, str) else value)
    return tuple(words)


def meant(*words: str, **values: str | bool | Iterable[str]) -> Meant:
    """Return one command, with these `flags`, and without its empty words."""
    return Meant(0, ((*filter(None, words), *flags(**values)),))


def together(parts: Sequence[Meant]) -> Meant:
    """Return several things as one reading."""
    commands = tuple(command for part in parts for command in part.commands)
    cost, is_a_guess = max(part.cost for part in parts), any(part.is_a_guess for part in parts)
    return parts[0]._replace(cost=cost, commands=commands, is_a_guess=is_a_guess)


class Said:
    """The mentions that a deed has picked in a clause, in order, and the tokens that it has `passed`."""

    def __init__(self, chart: Chart, places: range, picked: list[Mention], passed: Sequence[int]) -> None:
        self.chart, self.context, self.rules = chart, chart.context, chart.context.rules
        self.places, self.picked, self.passed = places, picked, passed

    def __getitem__(self, kinds: str) -> list[Mention]:
        wanted = kinds.split()
        return [one for one in self.picked if one.kind in wanted]

    def first(self, kinds: str) -> Mention | None:
        """Return the first that it picked of these kinds, if any."""
        return next(iter(self[kinds]), None)

    def one(self, kinds: str) -> str:
        """Return the value of the first that it picked of these kinds, or nothing."""
        return next((one.value for one in self[kinds]), "")

    def values(self, kinds: str) -> list[str]:
        """Return the values of all that it picked of these kinds."""
        return [one.value for one in self[kinds]]

    def part(self, kinds: str, part: str) -> str:
        """Return the value of a part of the first that it picked of these kinds, or nothing."""
        return next((one.part(part) for one in self[kinds]), "")

    def number(self, kinds: str) -> str:
        """Return the faces or the number in the first that it picked of these kinds, or nothing."""
        return next((one.number for one in self[kinds]), "")

    def after(self, words: str) -> Mention | None:
        """Return whoever is named just after one of these words."""
        return next((one for one in self["WHO"] if one.follows(words)), None)

    def found(self, kinds: str) -> list[Mention]:
        """Return the clause's mentions of these kinds, picked or not, but for far-fetched ones."""
        return [one for one in self.chart.near(kinds) if one.places and one.start in self.places]

    def also(self, one: Mention, kinds: str) -> list[Mention]:
        """Return what else of these kinds the very words of a mention may be."""
        return [other for other in self.found(kinds) if other.places == one.places]

    def has(self, words: str) -> bool:
        """Say whether the clause holds any of these words, in any form."""
        return any(self.chart.tokens[at].means(words) for at in self.places)

    def is_given(self, flag: str) -> bool:
        """Say whether the clause has this flag as it stands."""
        return any(self.chart.tokens[at].key.partition("=")[0] == flag for at in self.places)

    def passes(self, one: Mention, other: Mention) -> bool:
        """Say whether it passes over a word that is after one mention and before another."""
        return any(one.end <= at < other.start for at in self.passed)

    @cached_property
    def is_terse(self) -> bool:
        """Whether the clause is shorthand: it passes nothing over, and has no small word of its own."""
        others = (self.chart.tokens[at] for at in {*self.places} - covered(self.picked))
        return not self.passed and not any(token.kind == "word" and not token.is_a_word for token in others)


Build = Callable[[Said], Iterator[Meant]]


class Slot(NamedTuple):
    """A place for at `most` so many mentions of these kinds."""

    kinds: tuple[str, ...]
    most: int
    is_a_list: bool


class Deed(NamedTuple):
    """One thing that a clause can say."""

    needed: list[Slot]
    slot_of: dict[str, Slot]
    idle: list[str]
    is_scattered: bool
    may_be_asked: bool
    build: Build

    def own(self, picked: Iterable[Mention]) -> list[Mention]:
        """Return those of some mentions that it needs."""
        return [one for one in picked if self.slot_of[one.kind] in self.needed]


DEEDS: list[Deed] = []


def deed(
    needs: str, may: str = "", idle: str = "", *, scattered: bool = False, asked: bool = False
) -> Callable[[Build], Build]:
    """Return a decorator for the function that gives a deed's readings.

    A clause has the kinds of mention that it `needs`, and `may` have the others, in any order. `A|B` is one
    of either kind, `A2` up to two, `A+` any number, and `A&` a list. `idle` kinds are explained, and change
    nothing. Story words among what it needs make it a guess, unless it is `scattered`. A question can mean
    it only if it can be `asked`.
    """

    def slots(text: str) -> Iterator[Slot]:
        for slot in text.split():
            most = {"+": _MANY, "&": _MANY, "2": 2}.get(slot[-1], 1)
            yield Slot(tuple(slot.rstrip("+&2").split("|")), most, slot.endswith("&"))

    def declare(build: Build) -> Build:
        slot_of = {kind: slot for slot in slots(f"{needs} {may}") for kind in slot.kinds}
        DEEDS.append(Deed(list(slots(needs)), slot_of, idle.split(), scattered, asked, build))
        return build

    return declare
