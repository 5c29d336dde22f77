"""Which dice in an entry count towards a verdict, and whose they were."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from ledger.dice.bands import Scale
from ledger.dice.throws import Throw
from ledger.domain.events import Event, whose
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics import kinds
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.inventory.events import ItemUsed
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.tables import TableRolled
from projections.words.results import scale_of

_WITH_DICE = kinds(MoveMade, BlowStruck, DiceRolled, TableRolled)


class Speaker(NamedTuple):
    """Someone with no sheet, whose rolls were imported."""

    name: str


Thrower = str | Speaker
"""A character's id, or a speaker."""


class Thrown(NamedTuple):
    """One throw of the expression `dice`, whose it was, and the `move` that it was for, if any."""

    throw: Throw
    dice: str = "2d6"
    who: Thrower = ""
    move: str = ""


class Rolled(NamedTuple):
    """A move's roll as the dice left it, before anything was paid to set its total or shift its band."""

    who: Thrower
    move: str
    name: str
    scale: Scale
    modifier: int
    total: int


class Dice(Struct, array_like=True):
    """All that luck counts of one entry, which is in this `session`, or between sessions for 0."""

    session: int
    throws: list[Thrown]
    roll: Rolled | None = None


def dice_in(state: State, entry: CurrentEntry) -> Dice | None:
    """Return what luck counts of an entry, which may be undone, or None if it has no dice."""
    if _WITH_DICE.isdisjoint(map(type, entry.events + entry.original.events)):
        return None
    dice = Dice(state.session_number(entry.number), list(throws_in(entry)))
    made = None if entry.undone_by else entry.first(MoveMade)
    if made and (roll := made.roll):
        scale, bought = scale_of(state.rules, made.move, roll), roll.bought
        dice.roll = Rolled(
            roller_of(made), made.move, made.name, scale, roll.modifier - bought, roll.total - bought
        )
    return dice if dice.throws or dice.roll else None


def roller_of(made: MoveMade) -> Thrower:
    """Return who rolled a move."""
    return made.who or Speaker(made.speaker or "Someone")


def throws_in(entry: CurrentEntry) -> Iterator[Thrown]:
    """Yield an entry's throws: the program's as first thrown, even if undone, and typed ones as corrected."""
    typed = () if entry.undone_by else entry.events
    for events, by_program in ((entry.original.events, True), (typed, False)):
        for event in _each_throw_once(events):
            thrown = _throw_in(entry, event)
            if thrown and thrown.throw.by_program == by_program:
                yield thrown


def _throw_in(entry: CurrentEntry, event: Event) -> Thrown | None:
    if isinstance(event, MoveMade) and event.roll:
        who = roller_of(entry.first(MoveMade) or event)
        return Thrown(event.roll.dice, event.roll.scale.dice, who, event.move)
    if not (isinstance(event, BlowStruck | DiceRolled | TableRolled) and event.dice and event.dice.faces):
        return None
    if isinstance(event, BlowStruck):
        return Thrown(event.dice, event.expression, event.by)
    chooser = entry.first(MoveMade) or entry.first(OptionPicked) or entry.first(ItemUsed)
    return Thrown(event.dice, event.expression, chooser.who if chooser else whose(event))


def _each_throw_once(events: Iterable[Event]) -> Iterator[Event]:
    """The events that may have dice. One blow on several targets was thrown once."""
    previous = None
    for event in events:
        if type(event) is BlowStruck:
            is_again = (
                previous
                and previous.who != event.who
                and (previous.by, previous.dice) == (event.by, event.dice)
            )
            previous = event
            if is_again:
                continue
        if type(event) in _WITH_DICE:
            yield event
