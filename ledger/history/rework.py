"""Working out what a change to the past does to everything after it.

Two states are folded side by side from the earliest entry touched: history as it stands, and history
as it would be. An entry *rests on* the change if deciding it again comes out differently in the two.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from ledger.commands import Aid, Fix, MakeMove, Play, Redo, Undo, cites
from ledger.decide import Circumstances, Decision, decide
from ledger.dice import Roller, no_roller
from ledger.entry import (
    Correction,
    EntryFlagged,
    EntryRestored,
    EntryRevealed,
    EntryRevised,
    EntryUndone,
    Standing,
)
from ledger.errors import Refusal
from ledger.events import Event, HelpGiven
from ledger.evolve import evolve
from ledger.history.overlay import Overlay
from ledger.history.timeline import Timeline
from ledger.state import State

Policy = Literal["refuse", "cascade", "keep"]
"""What becomes of the entries that rest on a change."""

_PASSES = 20


@dataclass
class Plan:
    """`aid` maps a roll to the late help that changes for it: the help's entry, and its aid or None."""

    undo: set[int] = field(default_factory=set)
    restore: set[int] = field(default_factory=set)
    aid: dict[int, dict[int, Aid | None]] = field(default_factory=dict)
    fix: Fix | None = None


class Dependent(NamedTuple):
    standing: Standing
    reason: str


class Reworked(NamedTuple):
    corrections: list[Correction]
    dependents: list[Dependent]
    state: State
    warnings: list[str]
    fix: Fix | None


def rework(timeline: Timeline, plan: Plan, policy: Policy, roller: Roller) -> Reworked:
    """Undoing or revising late help changes an earlier roll, so a pass can widen the plan and go again."""
    for _ in range(_PASSES):
        sweep = _Pass(timeline, plan, policy, roller)
        sweep.run()
        if not sweep.widened:
            return Reworked(sweep.corrections, sweep.dependents, sweep.new, sweep.warnings, plan.fix)
    raise Refusal("Those entries change one another without end.", "Undo the late help first.")


def facts(events: tuple[Event, ...]) -> list[Event]:
    """Events without their secrecy, which a reveal changes and which no rule depends on."""
    return [replace(event, secret=False) for event in events]


def _same(outcome: Decision | Refusal, events: tuple[Event, ...]) -> bool:
    return isinstance(outcome, Decision) and (
        outcome.events == events or facts(outcome.events) == facts(events)
    )


def patched(command: Play, changes: dict[str, Any]) -> Play:
    try:
        return msgspec.convert(msgspec.to_builtins(command) | msgspec.to_builtins(changes), type(command))
    except msgspec.ValidationError as error:
        raise Refusal(
            f"That fix does not fit the entry: {error}.", "Undo the entry and record it anew."
        ) from None


class _Pass:
    def __init__(self, timeline: Timeline, plan: Plan, policy: Policy, roller: Roller) -> None:
        self.timeline, self.plan, self.policy, self.roller = timeline, plan, policy, roller
        self.number = timeline.head + 1
        self.corrections: list[Correction] = []
        self.dependents: list[Dependent] = []
        self.warnings: list[str] = []
        self.widened = False
        self.changed: set[int] = set()
        self.to_revise = {*plan.aid, *([plan.fix.on] if plan.fix else [])}
        self.after = min((*plan.undo, *plan.restore, *self.to_revise)) - 1
        self.before = timeline.overlay(self.after)
        self.proposed = Overlay()
        self.proposed.amendments = self.before.amendments.copy()
        self.old = timeline.state(upto=self.after).copy()
        self.new = self.old.copy()

    def run(self) -> None:
        for standing in self.timeline.sweep(self.before, self.after, self.timeline.head):
            events = self._visit(standing)
            if not standing.undone_by:
                evolve(self.old, standing.events, standing.number)
            evolve(self.new, events, standing.number)

    def _visit(self, standing: Standing) -> tuple[Event, ...]:
        """Settle what becomes of one entry, and return its events in the new history."""
        number, command = standing.number, standing.command
        if isinstance(command, Undo | Redo):
            return ()
        if isinstance(command, Fix):
            self._follow(standing, command.on)
            return ()
        if standing.undone_by:
            return self._restore(standing, command) if number in self.plan.restore else ()
        if number in self.plan.undo:
            return self._undo(standing)
        if number in self.to_revise:
            return self._revise(standing)
        outcome = self._decide(self.new, standing, command, self.proposed)
        if _same(outcome, standing.events):
            if standing.flagged:
                self._correct(EntryFlagged(number, False), standing)
            return standing.events
        baseline = self._decide(self.old, standing, command, self.before)
        if (
            _same(outcome, baseline.events)
            if isinstance(baseline, Decision)
            else isinstance(outcome, Refusal)
        ):
            return standing.events  # it was already out of step, and this change is not why
        reason = outcome.message if isinstance(outcome, Refusal) else "It would have come out differently."
        self.dependents.append(Dependent(standing, reason))
        if self.policy != "keep":
            return self._undo(standing)
        self._correct(EntryFlagged(number), standing)
        return standing.events

    def _correct(self, correction: Correction, target: Standing) -> None:
        hidden = target.secret and not isinstance(correction, EntryRevealed)
        self.corrections.append(replace(correction, secret=hidden))
        self.proposed.add(correction, self.number)
        self.changed.add(correction.entry)

    def _follow(self, fix: Standing, target: int) -> None:
        """A fix goes with its entry: undone with it, and restored with it."""
        gone = target in self.changed and self.proposed.amendments[target].undone_by
        if not fix.undone_by and (fix.number in self.plan.undo or gone):
            self._correct(EntryUndone(fix.number), fix)
        elif fix.undone_by and fix.number in self.plan.restore and target in self.changed and not gone:
            self._correct(EntryRestored(fix.number), fix)

    def _undo(self, standing: Standing) -> tuple[Event, ...]:
        self._correct(EntryUndone(standing.number), standing)
        self._knock_on(standing, ())
        return ()

    def _restore(self, standing: Standing, command: Play) -> tuple[Event, ...]:
        if not _same(self._decide(self.new, standing, command, self.proposed), standing.events):
            self.warnings.append(f"#{standing.number} no longer fits, and stays undone.")
            return ()
        self._correct(EntryRestored(standing.number), standing)
        self._knock_on(standing, standing.events)
        return self._revise(standing) if standing.number in self.to_revise else standing.events

    def _knock_on(self, standing: Standing, events: tuple[Event, ...]) -> None:
        """Carry a change in late help to the roll that it was for, and in a reveal to what it showed."""
        stands = not self.proposed.amendments[standing.number].undone_by
        for correction in standing.entry.corrections:
            if isinstance(correction, EntryRevealed):
                self._correct(EntryRevealed(correction.entry, stands), standing)
        was, now = (
            next((e for e in es if isinstance(e, HelpGiven) and e.on), None)
            for es in (standing.events, events)
        )
        if given := was or now:
            aid, changes = now.aid if now else None, self.plan.aid.setdefault(given.on, {})
            if standing.number not in changes or changes[standing.number] != aid:
                changes[standing.number] = aid
                self.widened = True

    def _revise(self, standing: Standing) -> tuple[Event, ...]:
        """Decide an entry again from its original input, the fixes that stand, and its late help."""
        number, fix = standing.number, self.plan.fix
        fixing = fix is not None and fix.on == number
        fixes = tuple(n for n in standing.fixes if n not in self.plan.undo)
        command: Any = standing.entry.command
        for earlier in fixes:
            stored: Any = next(self.timeline.log.entries(earlier - 1, earlier)).command
            command = patched(command, stored.changes)
        if fix and fixing:
            command, fixes = patched(command, fix.changes), (*fixes, self.number)
        if isinstance(standing.command, MakeMove):
            aid = {aid.entry: aid for aid in standing.command.aid} | self.plan.aid.get(number, {})
            command = replace(command, aid=tuple(given for _, given in sorted(aid.items()) if given))
        decision = self._decide_anew(
            standing, command, strict=bool(fix and fixing and "picks" in fix.changes)
        )
        if fix and fixing:
            resolved = {name: getattr(decision.command, name) for name in fix.changes}
            self.plan.fix = replace(fix, changes=msgspec.to_builtins(resolved))
            if decision.command == standing.command and decision.events == standing.events:
                raise Refusal(f"That would leave #{number} as it is.", f"See it: pbta show {number}")
        self._correct(
            EntryRevised(number, decision.command, decision.events, decision.rulings, fixes), standing
        )
        if standing.flagged:
            self._correct(EntryFlagged(number, False), standing)
        self._knock_on(standing, decision.events)
        return self.proposed.standing(standing.entry).events

    def _decide_anew(self, standing: Standing, command: Play, strict: bool) -> Decision:
        """Picks made with a roll are dropped, last first, where its new band no longer offers them."""
        forced = bool(standing.rulings)
        attempts = [(command, forced)]
        if isinstance(command, MakeMove) and not strict:
            attempts += [
                (replace(command, picks=command.picks[:n]), forced)
                for n in reversed(range(len(command.picks)))
            ]
        if self.policy == "keep":
            attempts.append((command, True))
        refusals = []
        for attempt, force in attempts:
            outcome = self._decide(self.new, standing, attempt, self.proposed, force, self.roller)
            if isinstance(outcome, Decision):
                if attempt is not command:
                    self.warnings.append(f"#{standing.number} no longer offers all that was picked with it.")
                return outcome
            refusals.append(outcome)
        raise Refusal(
            f"#{standing.number} can't be played that way. {refusals[0].message}", *refusals[0].hints
        )

    def _decide(
        self,
        state: State,
        standing: Standing,
        command: Play,
        overlay: Overlay,
        force: bool | None = None,
        roller: Roller = no_roller,
    ) -> Decision | Refusal:
        cited = partial(self._cited, cites(command), overlay)
        force = bool(standing.rulings) if force is None else force
        try:
            return decide(
                state, command, Circumstances(standing.number, roller, force, standing.entry.secret, cited)
            )
        except Refusal as refusal:
            return refusal

    def _cited(self, number: int, overlay: Overlay) -> Standing:
        if number <= self.after:
            return self.timeline.entry(number)
        return overlay.standing(next(self.timeline.log.entries(number - 1, number)))
