"""An entry is all that one request recorded: events of its own, and corrections to earlier entries."""

from collections.abc import Iterable
from typing import TypeGuard, TypeVar

from msgspec.structs import replace

from ledger.domain.commands import Command
from ledger.domain.events import Event
from ledger.domain.ids import CharacterId, EntryNumber
from ledger.domain.objections import Objection
from ledger.domain.parts import Part
from ledger.mechanics import AnyCommand, AnyEvent, AnyPlay
from ledger.mechanics.rules.adopting import RulesetAdopted
from ledger.rulesets.model import Ruleset

F = TypeVar("F", bound=Event)


class Amends(Part, frozen=True):
    """A correction: what an earlier entry now is."""

    entry: EntryNumber


class EntryUndone(Amends, frozen=True, tag="entry-undone.v1"):
    """The entry no longer counts."""


class EntryRestored(Amends, frozen=True, tag="entry-restored.v1"):
    """The entry was undone, and counts again."""


class EntryRevised(Amends, frozen=True, tag="entry-revised.v2"):
    """The whole new version of an entry, and the fixes that it takes in.

    One that is `replayed` is new only because something that it rested on has changed.
    """

    command: AnyPlay
    events: tuple[AnyEvent, ...]
    overruled: tuple[Objection, ...] = ()
    fixes: tuple[EntryNumber, ...] = ()
    replayed: bool = False


class EntryFlagged(Amends, frozen=True, tag="entry-flagged.v1"):
    """The entry is kept as played, though something that it rested on has changed."""

    flagged: bool = True


class EntryRevealed(Amends, frozen=True, tag="entry-revealed.v1"):
    """The entry is now open; or, if not `revealed`, secret, and perhaps only as `prep`.

    Even then, it gives the players the names by which they first know those who are `named`.
    """

    revealed: bool = True
    prep: bool = False
    named: tuple[CharacterId, ...] = ()


class EntryPlaced(Amends, frozen=True, tag="entry-placed.v1"):
    """The entry that holds this comes just `after` another in the story.

    `entry` is the nearest one at or before that place which was not itself added late.
    """

    after: EntryNumber


Correction = EntryUndone | EntryRestored | EntryRevised | EntryFlagged | EntryRevealed | EntryPlaced


class Entry(Part, frozen=True, kw_only=True):
    """docs/reference/format.md describes each key. `session` and `rulings` are only for other readers."""

    number: int
    format: int
    at: str
    session: int = 0
    author: str = ""
    seat: tuple[CharacterId, ...] = ()
    key: str = ""
    origin: str = ""
    secret: bool = False
    prep: bool = False
    command: AnyCommand
    events: tuple[AnyEvent, ...] = ()
    corrections: tuple[Correction, ...] = ()
    rulings: tuple[str, ...] = ()
    overruled: tuple[Objection, ...] = ()
    misfit: bool = False
    prev: str = ""

    @property
    def placed(self) -> EntryPlaced | None:
        """Return where the entry stands in the story, if it was added late. That correction comes first."""
        first = self.corrections[0] if self.corrections else None
        return first if isinstance(first, EntryPlaced) else None

    @property
    def disclosure(self) -> EntryRevealed:
        """Return the correction that would make it as open or as secret as it was recorded."""
        return EntryRevealed(self.number, not self.secret, self.prep)

    @property
    def root(self) -> int:
        """Return its own number; or, if it was added late, that of the entry that it is filed behind."""
        return self.placed.entry if self.placed else self.number


class CurrentEntry(Part, frozen=True):
    """An entry as it now stands. The `original` never changes. Prep is `secret` too."""

    number: int
    original: Entry
    command: Command
    events: tuple[Event, ...]
    overruled: tuple[Objection, ...] = ()
    secret: bool = False
    flagged: bool = False
    undone_by: int = 0
    revised_by: tuple[int, ...] = ()
    fixes: tuple[int, ...] = ()
    prep: bool = False
    named: tuple[CharacterId, ...] = ()

    @property
    def disclosure(self) -> EntryRevealed:
        """Return the correction that would make it as open or as secret as it now is."""
        return EntryRevealed(self.number, not self.secret, self.prep, self.named)

    def all(self, kind: type[F]) -> list[F]:
        """Return its events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[F]) -> F | None:
        """Return its first event of one kind, if it has any."""
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None


def adopted_in(entry: Entry) -> list[Ruleset]:
    """Return every ruleset in an entry, for checking one that came from elsewhere."""
    revised = (event for c in entry.corrections if isinstance(c, EntryRevised) for event in c.events)
    return [event.rules for event in (*entry.events, *revised) if isinstance(event, RulesetAdopted)]


def is_replay(correction: Correction) -> TypeGuard[EntryRevised]:
    """Say whether a correction is the new version of an entry that was replayed."""
    return isinstance(correction, EntryRevised) and correction.replayed


def with_secrecy(events: Iterable[Event], secret: bool) -> tuple[Event, ...]:
    """Return these events as those of a secret entry, or of an open one."""
    return tuple(replace(event, secret=secret and not event.cost) for event in events)


def same_facts(these: tuple[Event, ...], those: tuple[Event, ...]) -> bool:
    """Say whether two lots of events differ at most in who may see them, which no rule depends on."""
    return these == those or (len(these) == len(those) and _bare(these) == _bare(those))


def _bare(events: tuple[Event, ...]) -> list[Event]:
    return [replace(event, secret=False, cost=False) for event in events]
