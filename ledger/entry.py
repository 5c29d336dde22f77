"""An entry is all that one command recorded: events of its own, and corrections to earlier entries."""

from typing import TypeVar

from ledger.commands import Command, Play
from ledger.events import Event, Fact, Part

FORMAT = 1
"""The version of the stored format. docs/format.md says when it must rise."""

F = TypeVar("F", bound=Fact)


class EntryUndone(Fact, frozen=True, tag="entry-undone.v1"):
    entry: int


class EntryRestored(Fact, frozen=True, tag="entry-restored.v1"):
    entry: int


class EntryRevised(Fact, frozen=True, tag="entry-revised.v1"):
    """The whole new version of an entry, and the fixes that it takes in."""

    entry: int
    command: Play
    events: tuple[Event, ...]
    rulings: tuple[str, ...] = ()
    fixes: tuple[int, ...] = ()


class EntryFlagged(Fact, frozen=True, tag="entry-flagged.v1"):
    """The entry is kept as played, though something that it rested on has changed."""

    entry: int
    flagged: bool = True


class EntryRevealed(Fact, frozen=True, tag="entry-revealed.v1"):
    entry: int
    revealed: bool = True


Correction = EntryUndone | EntryRestored | EntryRevised | EntryFlagged | EntryRevealed


class Entry(Part, frozen=True, kw_only=True):
    """`rulings` are the objections that `--force` overruled; `prev` is the hash of the entry before."""

    number: int
    at: str
    session: int = 0
    author: str = ""
    secret: bool = False
    command: Command
    events: tuple[Event, ...] = ()
    corrections: tuple[Correction, ...] = ()
    rulings: tuple[str, ...] = ()
    prev: str = ""


class Standing(Part, frozen=True):
    """An entry as it now stands. `entry` is the original, and never changes."""

    entry: Entry
    command: Command
    events: tuple[Event, ...]
    rulings: tuple[str, ...] = ()
    undone_by: int = 0
    revised_by: tuple[int, ...] = ()
    fixes: tuple[int, ...] = ()
    flagged: bool = False
    revealed: bool = False

    @property
    def number(self) -> int:
        return self.entry.number

    @property
    def secret(self) -> bool:
        return self.entry.secret and not self.revealed

    def all(self, kind: type[F]) -> list[F]:
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[F]) -> F | None:
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None
