"""Deciding a stored entry again."""

from collections.abc import Callable

from ledger.dice.throws import Roller, no_roller
from ledger.domain.commands import Play
from ledger.domain.decide import Circumstances, Decision, decide
from ledger.domain.errors import Refusal
from ledger.domain.events import Event
from ledger.domain.objections import Objection
from ledger.domain.state import State
from ledger.entry import CurrentEntry, same_facts
from ledger.history.timeline import Timeline

Outcome = Decision | Refusal


class Judge:
    """Decides entries on one state. `entry` reads other entries as they stand in the same history."""

    def __init__(self, state: State, entry: Callable[[int], CurrentEntry]) -> None:
        self.state = state
        self._entry = entry

    @classmethod
    def as_of(cls, timeline: Timeline, number: int, as_of: int) -> "Judge":
        """Return a judge for the entry `number`, by the history as it stood just after the entry `as_of`."""

        def entry(cited: int) -> CurrentEntry:
            return timeline.overlay(cited - 1, as_of).current(timeline.log.entry(cited))

        return cls(timeline.state_at(number, including=False, as_of=as_of), entry)

    def decide(
        self,
        number: int,
        command: Play,
        rulings: tuple[Objection, ...] = (),
        *,
        force: bool = False,
        roller: Roller = no_roller,
    ) -> Outcome:
        """Return what the command of entry `number` comes to here: its decision, or its refusal."""
        try:
            return decide(self.state, command, Circumstances(number, roller, force, rulings, self._entry))
        except Refusal as refusal:
            return refusal

    def rulings(self, number: int, command: Play, stored: tuple[Objection, ...]) -> tuple[Objection, ...]:
        """Return an entry's rulings. Version 1 kept only sentences, so those are found by deciding it."""
        if not any(ruling.said for ruling in stored):
            return stored
        forced = self.decide(number, command, force=True)
        return forced.overruled if isinstance(forced, Decision) else ()


def gives(outcome: Outcome, events: tuple[Event, ...]) -> bool:
    """Return whether an outcome is a decision with just these events, secrecy aside."""
    return isinstance(outcome, Decision) and same_facts(outcome.events, events)
