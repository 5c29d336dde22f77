"""Turning any command into a proposed entry. Undo, redo, fix, reveal and late help also correct the past."""

from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger import limits
from ledger.commands import Command, Fix, Pick, Play, Redo, Reveal, Undo, cites
from ledger.decide import Circumstances, decide
from ledger.dice import Roller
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
from ledger.history.rework import Dependent, Plan, Policy, Reworked, rework
from ledger.history.timeline import Timeline
from ledger.state import State


class Options(NamedTuple):
    secret: bool = False
    force: bool = False
    cascade: bool = False


class Proposal(NamedTuple):
    """An entry's content, and the state after it if that is known without a replay."""

    command: Command
    events: tuple[Event, ...] = ()
    corrections: tuple[Correction, ...] = ()
    secret: bool = False
    rulings: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    state: State | None = None


class RestsOn(Refusal):
    """Later entries rest on the one to be changed. The caller can put them in the user's words."""

    def __init__(self, verb: str, target: Standing, dependents: list[Dependent]) -> None:
        numbers = ", ".join(f"#{dependent.standing.number}" for dependent in dependents)
        super().__init__(f"Can't {verb} #{target.number}: {numbers} rest on it.", "Add --cascade or --force.")
        self.verb, self.target, self.dependents = verb, target, dependents


def propose(timeline: Timeline, command: Command, options: Options, roller: Roller) -> Proposal:
    if cites(command):
        timeline.check_number(cites(command))
    if isinstance(command, Undo):
        return _undo(timeline, command, options, roller)
    if isinstance(command, Redo):
        return _redo(timeline, options)
    if isinstance(command, Fix):
        return _fix(timeline, command, options, roller)
    return _play(timeline, command, options, roller)


def _rework(
    timeline: Timeline, verb: str, target: Standing, plan: Plan, options: Options, roller: Roller
) -> Reworked:
    policy: Policy = "cascade" if options.cascade else "keep" if options.force else "refuse"
    reworked = rework(timeline, plan, policy, roller)
    if reworked.dependents and policy == "refuse":
        raise RestsOn(verb, target, reworked.dependents)
    return reworked


def _play(timeline: Timeline, command: Play, options: Options, roller: Roller) -> Proposal:
    number, state = timeline.head + 1, timeline.state()
    given = Circumstances(
        number, roller, options.force, options.secret, partial(timeline.entry, cites(command))
    )
    decision = decide(state, command, given)
    corrections: list[Correction] = []
    warnings = decision.warnings
    if isinstance(command, Reveal):
        return Proposal(
            command, decision.events, _revealed(timeline, command.on, options), rulings=decision.rulings
        )
    for event in decision.events:
        if isinstance(event, HelpGiven) and event.on:
            plan = Plan(aid={event.on: {number: event.aid}})
            reworked = _rework(timeline, "change", timeline.entry(event.on), plan, options, roller)
            corrections, state = reworked.corrections, reworked.state
            decision = decide(state, decision.command, given)  # the helper's own sheet may have changed too
            warnings += tuple(reworked.warnings)
    state = state.copy()
    evolve(state, decision.events, number)
    return Proposal(
        decision.command,
        decision.events,
        tuple(corrections),
        decision.secret,
        decision.rulings,
        warnings,
        state,
    )


def _revealed(timeline: Timeline, number: int, options: Options) -> tuple[Correction, ...]:
    """The entry, and the secret picks, settlements and fixes that answered it."""
    if options.secret or not timeline.entry(number).secret:
        raise Refusal(
            f"#{number} is not secret, or would stay so.", "See the secret entries: pbta log --kind secret"
        )
    return tuple(
        EntryRevealed(standing.number)
        for standing in timeline.entries(number - 1)
        if standing.secret
        and not standing.undone_by
        and (
            standing.number == number or (cites(standing.command) == number and not standing.first(HelpGiven))
        )
    )


def _target(timeline: Timeline, number: int, verb: str) -> Standing:
    target = timeline.entry(number)
    if number == 1:
        raise Refusal(f"Can't {verb} #1: it created the campaign.", "To start over, make another: pbta new")
    if isinstance(target.command, Undo | Redo):
        remedy = (
            "Reverse the latest undo: pbta redo" if isinstance(target.command, Undo) else "Use pbta undo."
        )
        raise Refusal(f"Can't {verb} #{number}: it is itself an undo or a redo.", remedy)
    if target.undone_by:
        raise Refusal(f"#{number} was already undone, by #{target.undone_by}.", "See what stands: pbta log")
    return target


def _undo(timeline: Timeline, command: Undo, options: Options, roller: Roller) -> Proposal:
    if options.cascade and options.force:
        raise Refusal("--cascade takes later entries back, and --force keeps them.", "Give one of the two.")
    standing = (
        s for s in timeline.newest_first() if not s.undone_by and not isinstance(s.command, Undo | Redo)
    )
    target = _target(timeline, command.on or next(standing).number, "undo")
    command, secret = replace(command, on=target.number), options.secret or target.secret
    if target.number == timeline.head and target.entry.corrections:
        return Proposal(command, corrections=_reversal(timeline, target), secret=secret)
    plan = Plan(undo={target.number})
    plan.restore = {c.entry for c in target.entry.corrections if isinstance(c, EntryUndone)}
    if isinstance(target.command, Fix):
        plan.aid[target.command.on] = {}  # decided again, without this fix
    reworked = _rework(timeline, "undo", target, plan, options, roller)
    return _proposal(command, reworked, secret)


def _proposal(command: Command, reworked: Reworked, secret: bool) -> Proposal:
    corrections, warnings = tuple(reworked.corrections), tuple(reworked.warnings)
    revealing = any(isinstance(correction, EntryRevealed) for correction in corrections)
    return Proposal(command, (), corrections, secret, (), warnings, None if revealing else reworked.state)


def _redo(timeline: Timeline, options: Options) -> Proposal:
    for standing in timeline.newest_first():
        if not isinstance(standing.command, Undo | Redo):
            break
        if isinstance(standing.command, Undo) and not standing.undone_by:
            secret = options.secret or standing.secret
            return Proposal(
                Redo(standing.command.on), corrections=_reversal(timeline, standing), secret=secret
            )
    raise Refusal("There is nothing to redo.", "An undo can be redone only until new play is recorded.")


def _reversal(timeline: Timeline, latest: Standing) -> tuple[Correction, ...]:
    """Put everything that the latest standing correction touched back exactly as it was before."""
    done = latest.entry.corrections
    before = timeline.overlay(min(correction.entry for correction in done), as_of=latest.number - 1)
    reversal: list[Correction] = [EntryUndone(latest.number, secret=latest.secret)]
    for correction in done:
        number, secret = correction.entry, correction.secret
        entry = next(timeline.log.entries(number - 1, number))
        was = before.standing(entry)
        if isinstance(correction, EntryRevised):
            revision = before.amendments[number].revision if number in before.amendments else None
            original: Any = entry.command
            reversal.append(
                revision or EntryRevised(number, original, entry.events, entry.rulings, secret=secret)
            )
        elif isinstance(correction, EntryFlagged):
            reversal.append(EntryFlagged(number, was.flagged, secret=secret))
        elif isinstance(correction, EntryRevealed):
            reversal.append(EntryRevealed(number, was.revealed, secret=secret))
        else:
            reversal.append((EntryUndone if was.undone_by else EntryRestored)(number, secret=secret))
    return tuple(reversal)


def _fix(timeline: Timeline, command: Fix, options: Options, roller: Roller) -> Proposal:
    target = _target(timeline, command.on, "fix")
    if isinstance(target.command, Fix):
        target = _target(timeline, target.command.on, "fix")
    changes = _fitted(timeline.state(), target, command.changes)
    reworked = _rework(
        timeline, "fix", target, Plan(fix=Fix(target.number, changes, command.why)), options, roller
    )
    assert reworked.fix
    return _proposal(reworked.fix, reworked, options.secret or target.secret)


def _fitted(state: State, target: Standing, changes: dict[str, Any]) -> dict[str, Any]:
    """The changes in the terms of the entry's own command. Characters go by the names they have today."""
    if not changes:
        raise Refusal("What should change?", f"Say so, as in: pbta fix {target.number} --dice 3,4")
    parts, fitted = target.command.__struct_fields__, {}
    for name, value in changes.items():
        if name == "amount" and "value" in parts:
            name, value = "value", str(value)
        elif name == "amount":
            value = limits.integer(str(value), "--amount")
        elif name == "text" and "text" not in parts and "value" in parts:
            name = "value"
        if name not in parts:
            raise Refusal(
                f"#{target.number} has no {name} to fix.", f"See what it holds: pbta show {target.number}"
            )
        fitted[name] = state.find(value).id if name in ("who", "target") else value
    if isinstance(target.command, Pick) and "dice" in fitted and "picks" not in fitted:
        fitted["picks"] = [replace(picked, die=None) for picked in target.command.picks]
    return fitted
