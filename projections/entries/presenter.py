"""What a presenter is: all that the log, recap, chronicle, tables and exports say of one type of event."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar, get_args

from msgspec import Struct

from ledger.domain.events import Event
from ledger.domain.state import State
from projections.entries.account import Account
from projections.entries.lookup import Lookup, Reason
from projections.words.prose import NOBODY, Clause, Mention, Prose

E = TypeVar("E")

Entrance = Literal["new", "unmasked", "described", "equipped"]
"""How a character comes in. One who is not new had a part before, as someone unknown or by name alone.

One who is `equipped` has just come in, and the passage fills in their sheet.
"""


class Depth(IntEnum):
    """How much a telling has. Each has all that those before it do."""

    STORY = 1  # notes, scenes and turning points
    PLAY = 2  # and the rolls, harm and goods, as in a recap
    BOOKKEEPING = 3  # and every number on a sheet


class _Presenters(dict[type, type["Deed"]]):
    """Loads each when it is first wanted, so that a command pays only for the mechanics that it tells of."""

    def __missing__(self, event: type) -> type["Deed"]:
        usual = f"{__package__}.{_mechanic_of(event)}"
        if find_spec(usual):
            import_module(usual)
        if event not in self:
            import_module(f"{__package__}.every")
        require_presenters([event])
        return self[event]


PRESENTERS = _Presenters()
"""By type of event. Subclassing `Presenter[SomeEvent]` enters one."""


class Presenter(Struct, Generic[E], gc=False):
    """One event with the names for it, in the reader's own view, and the ways in which it is told.

    Most need only `detail`, which every view falls back on. `who` and `other` start as the event's `who`
    and `target`, and `look_up` fills in the rest.
    """

    event: E
    who: Mention = NOBODY
    other: Mention = NOBODY
    what: str = ""  # the field, line, item, requirement or question
    why: str = ""
    sort: str = ""  # the kind of line; or for a field, of character
    reasons: tuple[Reason, ...] = ()
    allies: tuple[Mention, ...] = ()

    kind: ClassVar[str] = "change"
    """The kind of an entry that no event heads, whose details then make its headline."""
    is_on_sheets: ClassVar[bool] = False
    """A receipt and Partylog list what changed on sheets and goals, and need say no more of it."""
    changes_every_sheet: ClassVar[bool] = False
    """Partylog must look at everyone's tags after it, and not only at its own character's."""
    is_routine: ClassVar[bool] = False
    """A recap leaves it out."""
    is_setup: ClassVar[bool] = False
    """Before play, the chronicle tells it with its character's arrival."""
    starts_play: ClassVar[bool] = False
    """After it, a campaign that has had no session is no longer being set up."""
    is_an_answer: ClassVar[bool] = False
    """The chronicle tells it with the `entry` that its event names."""
    marks_time: ClassVar[bool] = False
    """It is in everyone's chronicle, and keeps its place though it is revealed later."""
    rank: ClassVar[int] = 0
    """In a passage, lower ranks give their `joint_clauses` and `sentences` first."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for presented in (one for base in vars(cls).get("__orig_bases__", ()) for one in get_args(base)):
            for event in () if isinstance(presented, TypeVar) else get_args(presented) or (presented,):
                if PRESENTERS.setdefault(event, cls) is not cls:
                    raise TypeError(f"{event.__name__} has a presenter already: {PRESENTERS[event].__name__}")

    # Names

    def look_up(self, names: Lookup) -> None:
        """Fill in the names of whatever else the event refers to."""

    def join(self, earlier: list["Deed"]) -> None:
        """Take its place after the entry's earlier deeds."""
        earlier.append(self)

    def mentions(self) -> Iterator[Mention]:
        """Yield the characters that it names."""
        return filter(None, (self.who, self.other, *self.allies, *(reason.by for reason in self.reasons)))

    def does(self, verb: str, *rest: str) -> Clause:
        """Return a clause with `who` as its subject."""
        return Clause(self.who, verb, list(rest))

    # The log, receipts, tables and the browser

    def detail(self) -> Clause | None:
        """Return what happened in a few words, or None if it is not worth any."""
        return None

    def head(self, account: Account, state: State) -> bool:
        """Write into the account of its entry, and say whether that takes the place of its detail."""
        return False

    def particulars(self) -> list[str]:
        """Return what it wrote on a sheet beyond its detail, by which two versions of it are compared."""
        return []

    def beyond_sheets(self) -> Clause | None:
        """Return its detail, unless the changes to sheets and goals say as much."""
        return None if self.is_on_sheets else self.detail()

    # The chronicle and the recap

    def clause(self, passage: "Passage") -> Clause | None:
        """Return its part of the chronicle."""
        return self.detail()

    def joint_clauses(self, passage: "Passage") -> Iterable[tuple[Clause, list["Deed"]]]:
        """Return clauses that each stand for several untold deeds. The first of each type is asked."""
        return ()

    def sentences(self, passage: "Passage") -> Iterable[Prose]:
        """Return whole sentences to go before the passage's clauses. The first of each type is asked."""
        return ()

    def paragraph(self, passage: "Passage") -> Prose | None:
        """Return the whole text of a passage that it opens, if that is not to be made of sentences."""
        return None

    def description(self) -> Prose:
        """Return what it says of its character, as a sentence to follow their arrival."""
        return []

    def matters(self, state: State) -> bool:
        """Say whether a recap tells its entry."""
        return not self.is_routine and self.detail() is not None

    def depth(self, state: State) -> Depth:
        """Return the shortest telling that has its clause."""
        return Depth.BOOKKEEPING if self.is_routine else Depth.STORY

    # Partylog

    def notation(self, log: "Notation") -> Iterable[str]:
        """Return its own lines of Partylog. Without any, it is narrated in the chronicle's words."""
        return ()


class Silent(Presenter[E]):
    """A presenter for an event that is not worth any words."""

    def detail(self) -> None:
        return None


Deed = Presenter[Any]
"""Any event, in its presenter."""


class Passage:
    """The deeds of one entry and of those that answer it, as the chronicle tells them together.

    The `fallen` are the characters in it who were dead or out of the fight already. `said` has what the
    chapter need not be told again.
    """

    def __init__(
        self,
        names: Lookup,
        entry: int,
        deeds: Sequence[Deed],
        fallen: Sequence[str] = (),
        entrance: Entrance = "new",
        depth: Depth = Depth.BOOKKEEPING,
        said: set[str] | None = None,
    ) -> None:
        if depth != Depth.BOOKKEEPING:
            deeds = [deed for deed in deeds if deed.depth(names.state) <= depth]
        self.is_only_story = depth == Depth.STORY
        self.said = set() if said is None else said
        self.names, self.state = names, names.state
        self.entry = entry
        self.deeds = deeds
        self.fallen = fallen
        self.entrance = entrance
        self.first: dict[type, Deed] = {}
        for deed in deeds:
            self.first.setdefault(type(deed.event), deed)
        self.untold = deeds
        self.clauses: list[Clause] = []
        self.closing: list[Prose] = []

    def has(self, *kinds: type) -> bool:
        """Say whether it has an event of any of these types."""
        return not self.first.keys().isdisjoint(kinds)

    def all(self, kind: type[E]) -> list[Presenter[E]]:
        """Return its deeds with this type of event."""
        return deeds_of(self.deeds, kind) if kind in self.first else []


class Notation(Protocol):
    """Partylog's spelling, which keeps users' words from being read as its marks."""

    state: State

    def name(self, who: Mention) -> str:
        """Return a character's name as their tags have it."""

    def text(self, words: str) -> str:
        """Return any other words."""

    def dice(self, expression: str, faces: Sequence[int], reasons: Iterable[Reason] = ()) -> str:
        """Return what was rolled, followed by the faces and the modifiers."""


def present(names: Lookup, events: Iterable[Event]) -> list[Deed]:
    """Return an entry's events in their presenters, with every name looked up."""
    deeds: list[Deed] = []
    for event in events:
        who, target = getattr(event, "who", ""), getattr(event, "target", "")
        deed = PRESENTERS[type(event)](event, names.mention(who), names.mention(target))
        deed.look_up(names)
        deed.join(deeds)
    return deeds


def deeds_of(deeds: Iterable[Deed], kind: type[E]) -> list[Presenter[E]]:
    """Return the deeds with this type of event."""
    return [deed for deed in deeds if type(deed.event) is kind]


def _mechanic_of(event: type) -> str:
    return event.__module__.removeprefix("ledger.mechanics.").split(".")[0]


def require_presenters(events: Iterable[type]) -> None:
    """Refuse a type of event that no presenter tells or is `Silent` about."""
    for event in events:
        presenter = PRESENTERS.get(event, Presenter)
        if presenter.detail is Presenter.detail and presenter.head is Presenter.head:
            name, mechanic = event.__name__, _mechanic_of(event)
            raise TypeError(
                f"{name} has no presenter with a `detail`. Put one in projections/entries/{mechanic}.py:\n\n"
                f"class {name}Presenter(Presenter[{name}]):\n"
                "    def detail(self) -> Clause:\n"
                '        return self.does("VERB", "THE REST")\n'
            )
