"""An entry in the making: the events so far, and the state as they would leave it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from ledger import fields, names
from ledger.dice import Roller
from ledger.entry import Standing
from ledger.errors import Refusal
from ledger.events import Event
from ledger.evolve import evolve
from ledger.rules.model import Field, Ruleset
from ledger.state import Character, State

FORCE_HINT = "Or record it anyway, as a ruling: add --force"


class Circumstances(NamedTuple):
    """All that a decision needs besides the state. `cited` gives the entry that the command's `on` names."""

    number: int
    roller: Roller
    force: bool = False
    secret: bool = False
    cited: Callable[[], Standing] | None = None


class Draft:
    def __init__(self, state: State, circumstances: Circumstances) -> None:
        self.number, self.roller, self._force, self.secret, self._cited = circumstances
        self.events: list[Event] = []
        self.rulings: list[str] = []
        self.warnings: list[str] = []
        self._state = state
        self._applied = 0
        self._paying = False

    @property
    def state(self) -> State:
        """The state with this entry's events so far. It is copied only if it is read after an event."""
        if self._applied < len(self.events):
            if not self._applied:
                self._state = self._state.copy()
            evolve(self._state, self.events[self._applied :], self.number)
            self._applied = len(self.events)
        return self._state

    @property
    def rules(self) -> Ruleset:
        return self._state.rules

    def emit(self, event: Event) -> None:
        self.events.append(replace(event, secret=True) if self.secret and not self._paying else event)

    @contextmanager
    def paying(self) -> Iterator[None]:
        """Costs stay public even when the roll is secret."""
        self._paying = True
        try:
            yield
        finally:
            self._paying = False

    def object(self, message: str, *hints: str) -> None:
        """Refuse impossible bookkeeping, unless the GM has overruled it."""
        if not self._force:
            raise Refusal(message, *hints, FORCE_HINT)
        self.rulings.append(message)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def require(self, module: str) -> None:
        if module not in self.rules.modules:
            raise Refusal(
                f"{self.rules.name} has no {module}.", f'A ruleset adds them with modules = ["{module}"].'
            )

    def cited(self) -> Standing:
        assert self._cited, "a command that cites an entry is decided with it"
        standing = self._cited()
        if standing.undone_by:
            raise Refusal(f"#{standing.number} has been undone.", "Find the entry that stands: pbta log")
        return standing

    def find(self, typed: str) -> str:
        """The id of a character who is still in play."""
        character = self.state.find(typed)
        if character.retired:
            self.object(f"{character.name} has retired.", "Undo that to bring them back: see pbta log")
        return character.id

    def sheet(self, who: str) -> Character:
        """An id from an entry kept as played can outlive its character, and is then refused."""
        return self.state.characters.get(who) or self.state.find(who or "@")

    def name(self, who: str) -> str:
        return self.state.name(who)

    def word(self, who: str) -> str:
        return names.word(self.name(who))

    def field(self, who: str, name: str) -> Field:
        field = fields.define(self.state, self.sheet(who), name)
        if field is None:
            raise Refusal(f"{self.name(who)} has no {name}.", f"See the sheet: pbta sheet {self.word(who)}")
        return field

    def has(self, who: str, name: str) -> bool:
        return fields.define(self.state, self.sheet(who), name) is not None

    def value(self, who: str, name: str) -> int:
        return fields.number(self.state, self.sheet(who), name)

    def free(self, who: str, name: str) -> int:
        return fields.free_boxes(self.state, self.sheet(who), name)

    def label(self, who: str, name: str) -> str:
        return fields.label(self.state, self.sheet(who), name)
