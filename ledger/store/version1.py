"""Lines of format version 1, upgraded as they are read.

Version 1 quoted names where later versions refer. What one line shows to be a reference becomes one here;
`history/visibility/version1.py` deals with those that only the whole campaign can tell from a user's words.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import attrgetter, or_
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from ledger import entry as current
from ledger.dice.throws import Throw
from ledger.domain import ids, names
from ledger.domain.commands import cites
from ledger.domain.events import Event, Personal
from ledger.domain.objections import Objection
from ledger.domain.parts import Detail, Part, Term
from ledger.entry import Entry
from ledger.mechanics import EVENTS, AnyCommand, AnyPlay, kinds, traits
from ledger.mechanics.bonds import AddBond
from ledger.mechanics.goals.events import GoalPursued
from ledger.mechanics.harm import events as harm_events
from ledger.mechanics.harm.commands import Hit
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted, NoteInjury
from ledger.mechanics.inventory import events as inventory_events
from ledger.mechanics.inventory.events import ItemGained
from ledger.mechanics.inventory.handing import DropItem
from ledger.mechanics.moves import events as moves_events
from ledger.mechanics.moves.commands import MakeMove, Pick
from ledger.mechanics.moves.events import HelpUsed, MoveMade
from ledger.mechanics.sheets import events as sheets_events
from ledger.mechanics.sheets.events import FeatureAmended, FieldChanged, FieldSet, Gained, Marked, Tally
from ledger.mechanics.story import sessions
from ledger.mechanics.traits import AddTrait
from ledger.rulesets.model import Trait

_OVERRAN = "That is more than the clock holds."
_COSTS = kinds(FieldChanged, HelpUsed, sheets_events.Removed, GoalPursued)
_HELPER = attrgetter("by")
_OWN_TERMS = ("harm", "weapon", "size", "numbers", "formation", "situation")


class SessionStarted(Event, frozen=True, tag="session-started.v1"):
    """A session began. It stated its number, which is now counted."""

    number: int
    date: str
    title: str = ""


class SessionEnded(Event, frozen=True, tag="session-ended.v1"):
    """A session ended. It stated its number, which is now counted."""

    number: int


class ChoicesLapsed(Event, frozen=True, tag="choices-lapsed.v1"):
    """The choices that were opened before an entry lapsed."""

    before: int


class TraitAdded(Personal, frozen=True, tag="trait-added.v1"):
    """A trait was added or extended, and is quoted whole."""

    id: str
    trait: Trait


class FeatureWritten(Personal, frozen=True, tag="feature-written.v1"):
    """A line was written on a sheet, with any other character's name spelt out in it."""

    id: str
    kind: str
    name: str
    text: str = ""
    hold: str = ""


class Removed(Personal, frozen=True, tag="removed.v1"):
    """A line was removed from a sheet, and is quoted by name."""

    id: str
    name: str


class OptionPicked(Personal, frozen=True, tag="option-picked.v1"):
    """An option was picked, and its text is quoted."""

    entry: int
    list: str
    option: str
    text: str
    detail: str = ""


class BlowStruck(Personal, frozen=True, tag="blow-struck.v1"):
    """A blow was struck, with its weapon quoted by name."""

    entry: int
    harm: int
    by: str = ""
    weapon: str = ""
    expression: str = ""
    dice: Throw | None = None
    terms: tuple[Term, ...] = ()
    tags: tuple[str, ...] = ()
    pierces: int = 0
    waits: bool = False


class ItemLost(Personal, frozen=True, tag="item-lost.v1"):
    """An item was lost, and is quoted by name."""

    id: str
    name: str
    count: int = 1


RETIRED_EVENTS = (
    SessionStarted, SessionEnded, ChoicesLapsed, TraitAdded, FeatureWritten, Removed, OptionPicked,
    BlowStruck, ItemLost,
)  # fmt: skip

if TYPE_CHECKING:
    OldEvent = Any
else:
    OldEvent = reduce(or_, (*EVENTS, *RETIRED_EVENTS))


class Correction(Part, frozen=True, kw_only=True):
    """What an earlier entry now is. Each had a mark of secrecy, which is dropped."""

    entry: int
    secret: bool = False


class EntryUndone(Correction, frozen=True, tag="entry-undone.v1"):
    """The entry no longer stands."""


class EntryRestored(Correction, frozen=True, tag="entry-restored.v1"):
    """The entry stands again."""


class EntryRevised(Correction, frozen=True, tag="entry-revised.v1"):
    """The entry has a new version, whose rulings are sentences."""

    command: AnyPlay
    events: tuple[OldEvent, ...]
    rulings: tuple[str, ...] = ()
    fixes: tuple[int, ...] = ()


class EntryFlagged(Correction, frozen=True, tag="entry-flagged.v1"):
    """The entry is kept as played, or no longer is."""

    flagged: bool = True


class EntryRevealed(Correction, frozen=True, tag="entry-revealed.v1"):
    """The entry is now open, or secret again."""

    revealed: bool = True


class OldEntry(Part, frozen=True, kw_only=True):
    """An entry as version 1 stored it."""

    number: int
    at: str
    session: int = 0
    author: str = ""
    secret: bool = False
    command: AnyCommand
    events: tuple[OldEvent, ...] = ()
    corrections: tuple[EntryUndone | EntryRestored | EntryRevised | EntryFlagged | EntryRevealed, ...] = ()
    rulings: tuple[str, ...] = ()
    prev: str = ""


_decode = msgspec.json.Decoder(OldEntry).decode


def decode(body: bytes) -> Entry:
    """Return the entry in a line's body, upgraded to the present types."""
    old = _decode(body)
    command, events = _upgraded(old.number, old.command, old.events)
    return Entry(
        format=1,
        number=old.number,
        at=old.at,
        session=old.session,
        author=old.author,
        secret=old.secret,
        command=command,
        events=events,
        corrections=tuple(map(_correction, old.corrections)) if old.corrections else (),
        overruled=_objections(old.rulings) if old.rulings else (),
        prev=old.prev,
    )


def _objections(sentences: tuple[str, ...]) -> tuple[Objection, ...]:
    return tuple(Objection("", said=sentence) for sentence in sentences)


def _correction(old: Correction) -> current.Correction:
    match old:
        case EntryRevised():
            command, events = _upgraded(old.entry, old.command, old.events)
            return current.EntryRevised(old.entry, command, events, _objections(old.rulings), old.fixes)
        case EntryFlagged():
            return current.EntryFlagged(old.entry, old.flagged)
        case EntryRevealed():
            return current.EntryRevealed(old.entry, old.revealed)
        case EntryRestored():
            return current.EntryRestored(old.entry)
    return current.EntryUndone(old.entry)


class _Entry(msgspec.Struct, gc=False):
    """The version of an entry whose events are being upgraded."""

    number: int
    command: Any
    events: tuple[OldEvent, ...]

    def before(self, event: OldEvent) -> tuple[OldEvent, ...]:
        """Return the events that come before this very one."""
        return self.events[: next(index for index, other in enumerate(self.events) if other is event)]


def _upgraded(number: int, command: Any, events: tuple[OldEvent, ...]) -> tuple[Any, tuple[Event, ...]]:
    upgraded, entry = [], _Entry(number, command, events)
    for old in events:
        upgrade = _UPGRADES.get(type(old))
        upgraded.append(upgrade(old, entry) if upgrade else old)
    events = tuple(upgraded)
    if type(command) is MakeMove and not _COSTS.isdisjoint(map(type, events)):
        events = tuple(_with_costs(events))
    elif type(command) is AddBond and events and isinstance(bond := events[-1], sheets_events.FeatureWritten):
        command = replace(command, subject=bond.subject or command.subject)
    return command, events


def _with_costs(events: tuple[Event, ...]) -> Iterator[Event]:
    """Mark as costs all that comes before the move, and a highlight's XP with its rolling over."""
    is_made = False
    previous: Event | None = None
    for event in events:
        if not is_made:
            is_made = isinstance(event, MoveMade)
            is_cost = type(event) in _COSTS
        else:
            is_cost = _is_highlight(event, previous)
        previous = replace(event, cost=True, secret=False) if is_cost else event
        yield previous


def _is_highlight(event: Event, previous: Event | None) -> bool:
    follows_one = previous is not None and previous.cost
    if isinstance(event, Gained | Marked):
        return event.reason == "highlighted" or (follows_one and isinstance(previous, FieldSet))
    return follows_one and isinstance(event, FieldSet) and event.reason == "rolled over"


def _trait(old: TraitAdded, entry: _Entry) -> Event:
    """Take what was added from the command, since the event held the whole trait."""
    trait = old.trait
    if isinstance(entry.command, AddTrait):
        given = entry.command.trait
        added = {names.fold(quality) for quality in given.qualities}
        qualities = tuple(quality for quality in trait.qualities if names.fold(quality) in added)
        questions = tuple(question for question in trait.questions if question in given.questions)
        trait = replace(trait, qualities=qualities, questions=questions)
    return traits.TraitAdded(old.who, old.id, trait, secret=old.secret)


def _feature(old: FeatureWritten, entry: _Entry) -> Event:
    written_in, subject = ids.line_name(old.id)
    earlier = entry.before(old)
    if isinstance(entry.command, MakeMove | Pick):
        was_paid_for = bool(earlier) and isinstance(earlier[-1], Tally | Removed)
        if old.kind == "bond" and not was_paid_for:
            return FeatureAmended(old.who, old.id, text=old.text, secret=old.secret)
        if written_in and old.text.endswith(" will fail"):
            return FeatureAmended(old.who, old.id, note=old.text.rpartition("; ")[2], secret=old.secret)
    if written_in and isinstance(entry.command, MakeMove):
        name = entry.command.text
    else:
        name = "" if subject or written_in else old.name
    return sheets_events.FeatureWritten(
        old.who, old.id, old.kind, name, old.text, old.hold, subject, written_in, secret=old.secret
    )


def _pick(old: OptionPicked, entry: _Entry) -> Event:
    named = old.detail
    if ids.is_id(named):
        detail = Detail(subject=named)
    elif named and any(isinstance(one, FieldChanged) and one.field == named for one in entry.before(old)):
        detail = Detail(field=named)
    else:
        detail = Detail(words=named)
    return moves_events.OptionPicked(
        old.who, old.entry, old.list, old.option, old.text, detail, secret=old.secret
    )


def _blow(old: BlowStruck, entry: _Entry) -> Event:
    parts = msgspec.structs.asdict(old)
    del parts["weapon"]
    if on := cites(entry.command):
        is_edge = [term.reason not in (*_OWN_TERMS, *old.tags) for term in old.terms]
        parts["terms"] = tuple(
            replace(t, entry=on) if edge else t for t, edge in zip(old.terms, is_edge, strict=True)
        )
    return harm_events.BlowStruck(item=entry.command.item if isinstance(entry.command, Hit) else "", **parts)


def _harm(old: HarmSuffered, entry: _Entry) -> Event:
    if old.outcome.endswith(_OVERRAN):
        return replace(old, outcome=old.outcome.removesuffix(_OVERRAN).rstrip(), overran=True)
    return old


def _injury(old: InjuryNoted, entry: _Entry) -> Event:
    """Upgrade an injury. One that this entry did not make was written out again, whole."""
    command = entry.command
    if old.id == ids.made_in(entry.number):
        return old
    if isinstance(command, NoteInjury):
        return InjuryChanged(old.who, old.id, command.state, command.place, secret=old.secret)
    typed = [picked.detail for picked in command.picks] if isinstance(command, MakeMove | Pick) else []
    typed += [command.field] if isinstance(command, MakeMove) else []
    notes = (note for note in typed if old.state == "compensated" and old.text.endswith(f" ({note})"))
    return InjuryChanged(old.who, old.id, old.state, note=next(notes, ""), secret=old.secret)


def _item(old: ItemGained, entry: _Entry) -> Event:
    return replace(old, source=entry.command.who) if isinstance(entry.command, DropItem) else old


def _move(old: MoveMade, entry: _Entry) -> Event:
    """Give each helper's term the entry that it came from, wherever they can be paired."""
    if not (old.roll and old.roll.terms and any(map(_HELPER, old.roll.terms))):
        return old
    waiting = [number for used in entry.events if isinstance(used, HelpUsed) for number in used.entries]
    late = entry.command.aid if isinstance(entry.command, MakeMove) else ()
    sources = [*waiting, *(aid.entry for aid in late)]
    if len(sources) != sum(bool(term.by) for term in old.roll.terms):
        return old
    terms = (
        replace(term, entry=sources.pop(0), secret=False) if term.by else term for term in old.roll.terms
    )
    return replace(old, roll=replace(old.roll, terms=tuple(terms)))


_UPGRADES: dict[type, Callable[[Any, _Entry], Event]] = {
    SessionStarted: lambda old, entry: sessions.SessionStarted(old.date, old.title, secret=old.secret),
    SessionEnded: lambda old, entry: sessions.SessionEnded(secret=old.secret),
    ChoicesLapsed: lambda old, entry: sessions.ChoicesLapsed(secret=old.secret),
    Removed: lambda old, entry: sheets_events.Removed(old.who, old.id, secret=old.secret),
    ItemLost: lambda old, entry: inventory_events.ItemLost(old.who, old.id, old.count, secret=old.secret),
    TraitAdded: _trait,
    FeatureWritten: _feature,
    OptionPicked: _pick,
    BlowStruck: _blow,
    HarmSuffered: _harm,
    InjuryNoted: _injury,
    ItemGained: _item,
    MoveMade: _move,
}
