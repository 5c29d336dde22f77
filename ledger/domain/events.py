"""What every event is, and how events are applied to the state. The events themselves are in the mechanics.

An event holds a change, not the value after it, so that it stays true when an earlier entry is undone.
It refers, and does not quote: a name stands only in the event that gives it. Its tag and its field names
are the file format.
"""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, TypeVar

from ledger.dice.throws import Throw
from ledger.domain.ids import CharacterId
from ledger.domain.lines import Label
from ledger.domain.parts import Part
from ledger.domain.sight import Sight
from ledger.domain.state import Character, Record, State

FORMAT = 3
"""The version of the stored format. docs/reference/format.md says when it must rise."""

R = TypeVar("R", bound=Record)


class Event(Part, frozen=True, kw_only=True):
    """A fact of play. Each of its texts bears one of the marks in `ledger.domain.marks`.

    In a secret entry every event is `secret`, except a `cost`: what happens whatever the dice show.
    """

    secret: bool = False
    cost: bool = False

    can_be_a_cost: ClassVar[bool] = False
    is_never_secret: ClassVar[bool] = False
    """Whether the players are at the table when it happens, and so see it even in a secret entry."""
    may_be_of_a_stranger: ClassVar[bool] = False
    """Whether the players may see it though they don't know its character."""

    @abstractmethod
    def evolve(self, state: State, number: int) -> None:
        """Apply this event of entry `number` to the state, in place. It applies no rule and refuses nothing.

        A fact about something that is not there changes nothing: that happens in the players' view, and to
        entries kept as played after an undo.
        """

    @abstractmethod
    def as_seen(self, sight: Sight) -> "Event | None":
        """Return what the players see of it, given that it is open and that they know its character."""

    def shown(self, sight: Sight) -> "Event | None":
        """Return what the players see of it, if anything."""
        if self.secret and not self.is_never_secret:
            return None
        who = whose(self)
        if who and who not in sight.known.characters and not self.may_be_of_a_stranger:
            return None
        return self.as_seen(sight)

    def lines(self) -> dict[str, Label]:
        """Return the lines that it writes on its character's sheet, by id."""
        return {}

    def quotable(self, state: State) -> Iterable[str]:
        """Return the user's words in it that later entries quote, as they ask `Sight.may_quote` for them."""
        return ()

    def thrown(self) -> tuple[Throw, str] | None:
        """Return its dice, with what they were thrown as, if it has any."""
        dice = getattr(self, "dice", None)
        return (dice, getattr(self, "expression", "")) if dice else None

    def pass_over(self, known: State) -> None:
        """Keep the players' state in step with the GM's, though it is not given this event."""

    def kept_as(self, kind: type[R]) -> R:
        """Return a record for the state, with those of this event's fields that it has."""
        return kind(*[getattr(self, name) for name in kind.__struct_fields__])


class Personal(Event, frozen=True):
    """An event about one character."""

    who: CharacterId


class SheetChanged(Personal, frozen=True):
    """An event that changes its character's sheet."""

    @abstractmethod
    def change(self, state: State, sheet: Character) -> Character:
        """Return the sheet as this event leaves it."""

    def evolve(self, state: State, number: int) -> None:
        if sheet := state.characters.get(self.who):
            state.characters[self.who] = self.change(state, sheet)
            state.stirred.add(self.who)


def changes_nothing(event: Event, state: State, number: int) -> None:
    """Serve as `evolve` for an event that belongs to the history alone."""


def whole(event: Event, sight: Sight) -> Event | None:
    """Serve as `as_seen` for an event that holds only the rules' words, its own entry's, and characters."""
    return event


def evolve(state: State, events: Iterable[Event], number: int) -> None:
    """Apply the events of entry `number` to the state, in place."""
    for event in events:
        event.evolve(state, number)


def whose(event: Event) -> str:
    """Return the id of the character that an event is about, if any."""
    return getattr(event, "who", "")
