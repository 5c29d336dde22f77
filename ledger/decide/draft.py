"""An entry in the making: the events so far, and the state as they would leave it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.dice.throws import Roller, no_roller
from ledger.domain import fields, objections
from ledger.domain.commands import Play
from ledger.domain.entry import Objection, Standing
from ledger.domain.errors import Refusal, Remedy, remedy
from ledger.domain.events import Event, FieldChanged, HelpUsed, Removed, Term
from ledger.domain.evolve import evolve
from ledger.domain.registry import Hooks, Registry
from ledger.domain.state import Character, State
from ledger.rulesets.field import Field
from ledger.rulesets.model import Ruleset

decides: Registry[type, Callable[["Draft", Any], Play]] = Registry()
"""For each type of command, the function that emits its events and returns it settled."""


settles: Hooks[Callable[["Draft", Play], None]] = Hooks()
"""Run once a command is decided, for what follows from a change however it was made."""


def _nothing_to_cite(number: int) -> Standing:
    raise Refusal("not-yet", "There is no entry #{number} at this point.", remedy("see-log"), number=number)


class Circumstances(NamedTuple):
    """All that a decision needs besides the state.

    `force` overrules every objection, and `rulings` only those. `entry` reads an earlier entry by number.
    """

    number: int
    roller: Roller = no_roller
    force: bool = False
    rulings: tuple[Objection, ...] = ()
    entry: Callable[[int], Standing] = _nothing_to_cite


class Draft:
    def __init__(self, state: State, circumstances: Circumstances) -> None:
        self.number = circumstances.number
        self.roller = circumstances.roller
        self.events: list[Event] = []
        self.overruled: list[Objection] = []
        self._circumstances = circumstances
        self._unused_rulings = list(circumstances.rulings)
        self.before = state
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

    def do(self, command: Play) -> Play:
        return decides[type(command)](self, command)

    def emit(self, event: Event) -> None:
        is_cost = self._paying and isinstance(event, FieldChanged | HelpUsed | Removed)
        self.events.append(replace(event, cost=True) if is_cost else event)

    @contextmanager
    def paying(self, paying: bool = True) -> Iterator[None]:
        """What is done to a sheet meanwhile is a cost, and so stays public even if the entry is secret."""
        outer, self._paying = self._paying, paying
        try:
            yield
        finally:
            self._paying = outer

    def object(self, objection: Objection, *remedies: Remedy | str) -> None:
        """Refuse impossible bookkeeping, unless the GM overrules it now or has overruled this very thing."""
        ruling = next((ruling for ruling in self._unused_rulings if _covers(ruling, objection)), None)
        if ruling:
            self._unused_rulings.remove(ruling)
        elif not self._circumstances.force:
            template, facts = objections.TEMPLATES[objection.code], objections.facts(self.state, objection)
            raise Refusal(objection.code, template, *remedies, remedy("overrule"), **facts)
        self.overruled.append(objection)

    def require(self, module: str) -> None:
        if module not in self.rules.modules:
            raise Refusal(
                "no-module",
                "{game} has no {module}.",
                f'A ruleset adds them with modules = ["{module}"].',
                game=self.rules.name,
                module=module,
            )

    def cited(self, number: int) -> Standing:
        standing = self._circumstances.entry(number)
        if standing.undone_by:
            raise Refusal("undone", "#{number} has been undone.", remedy("see-log"), number=number)
        return standing

    def in_play(self, who: str) -> str:
        """The same id, once it is clear that this character can take part. No one is no objection."""
        if who and self.sheet(who).retired:
            self.object(Objection("retired", who), "Undo their retirement to bring them back.")
        return who

    def sheet(self, who: str) -> Character:
        """An id from an entry kept as played can outlive its character, and is then refused."""
        return self.state.character(who)

    def name(self, who: str) -> str:
        return self.state.name(who)

    def see_sheet(self, who: str) -> Remedy:
        return remedy("see-sheet", who=self.name(who))

    def field(self, who: str, name: str) -> Field:
        field = fields.define(self.state, self.sheet(who), name)
        if field is None:
            template = "{who} has no {field}."
            raise Refusal("no-field", template, self.see_sheet(who), who=self.name(who), field=name)
        return field

    def has(self, who: str, name: str) -> bool:
        return fields.define(self.state, self.sheet(who), name) is not None

    def value(self, who: str, name: str) -> int:
        return fields.number(self.state, self.sheet(who), name)

    def read(self, who: str, role: str) -> int:
        """The value of the field that the ruleset binds to one of a procedure's roles."""
        return self.value(who, self.rules.bound(role))

    def free(self, who: str, name: str) -> int:
        return fields.free_boxes(self.state, self.sheet(who), name)

    def label(self, who: str, name: str) -> str:
        return fields.label(self.state, self.sheet(who), name)

    def term(self, amount: int, who: str, name: str) -> Term:
        """A modifier that comes from a field. One that the rules don't name is referred to, not quoted."""
        if name in self.rules.fields.get(self.sheet(who).kind, {}):
            return Term(amount, self.label(who, name))
        return Term(amount, "", field=name)


_SHORTFALLS = {"little-room": "no-room", "little-to-clear": "nothing-to-clear"}
"""Too little and none at all are one objection, said in two ways."""


def _covers(ruling: Objection, objection: Objection) -> bool:
    ruled, raised = (replace(o, code=_SHORTFALLS.get(o.code, o.code), found=0) for o in (ruling, objection))
    return ruled == raised
