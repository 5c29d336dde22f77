"""Recording another copy's later entries here, one by one, each decided again on this copy's sheets."""

from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger import ids
from ledger.campaign import Campaign
from ledger.decide import Decision
from ledger.dice import no_roller
from ledger.entry import Correction, Entry, EntryRevised, EntryUndone, Standing, adopted_in, same_facts
from ledger.errors import Damaged, Notice, Refusal, remedy
from ledger.events import Event
from ledger.evolve import evolve
from ledger.history.corrections import propose
from ledger.history.fixes import clash, patched, settled
from ledger.history.plan import DIFFERS, Plan, Policy
from ledger.history.playing import late_help
from ledger.history.proposal import Options, Proposal
from ledger.history.replaying import Judge
from ledger.history.rework import rework
from ledger.history.timeline import Timeline
from ledger.history.writer import Signature
from ledger.merging import copies
from ledger.merging.renumbering import renumbered
from ledger.merging.sameness import likeness
from ledger.merging.sessions import SessionMatcher
from ledger.rules import loader
from ledger.store.failures import corrupt
from ledger.store.log import Log, whole_part

_DONE_ALREADY = {
    c.Undo: "undone",
    c.Redo: "undone",
    c.Fix: "no-change",
    c.Reveal: "not-secret",
    c.Hide: "secret-already",
}
"""For each kind of correction, the refusal which says that it is so here already, by some other way."""

_DISTURBED = Notice("disturbed", "It rests on something that the other copy changed.")


class Misfit(NamedTuple):
    """An entry that does not fit, by its number in the other copy and in this one. Either may be 0."""

    there: int
    here: int
    reason: Notice


class Merged(NamedTuple):
    """`entry` closes the merge, or is 0 if there was none. `brought` maps numbers here to theirs."""

    entry: int
    parted: int
    brought: dict[int, int]
    absorbed: int
    misfits: list[Misfit]


def merge(campaign: Campaign, path: Path) -> Merged:
    """Stage the merge, with whatever doesn't fit kept as played. The caller keeps or drops it."""
    with closing(Log.open(path, read_only=True)) as log:
        log.refresh()
        try:
            return _Merger(campaign, Timeline(log)).run()
        except Damaged:  # which doesn't say in which of the two copies it was met
            _, damage = whole_part(log.rows(0, log.head.number))
            if damage:
                raise corrupt(path, f"at #{damage.entry}, {damage.reason}") from None
            raise


def unfit(misfits: list[Misfit], *lines: str) -> Refusal:
    count = len(misfits)
    template = (
        "Nothing was merged: 1 entry doesn't fit."
        if count == 1
        else "Nothing was merged: {count} entries don't fit."
    )
    return Refusal(
        "misfits", template, *lines, "Put that right in either copy first.", remedy("keep"), count=count
    )


class _Merger:
    def __init__(self, campaign: Campaign, theirs: Timeline) -> None:
        self.campaign = campaign
        self.writer = campaign.writer
        self.theirs = theirs
        self.before = self.writer.view()
        self.parted = copies.parting(self.before, theirs)
        self.sessions = SessionMatcher(theirs.state(), self._here)
        self.numbers: dict[int, int] = {}
        """From theirs to ours, after the parting. It is 0 for one that has no counterpart."""
        self.ours_alone: dict[int, bytes | None] = {}
        """Our entries that the other copy lacks, each with its likeness."""
        self.brought: dict[int, int] = {}
        self.absorbed: dict[str, int] = {}
        self.reasons: dict[int, Notice] = {}
        self.left_out: list[Misfit] = []
        self.cascaded: dict[int, Policy] = {}

    def run(self) -> Merged:
        for entry, origin in self._new_entries():
            same = self._done_here_too(entry)
            if same is None:
                same = self._record(entry, origin)
            if same is not None:
                self.numbers[entry.number] = self.absorbed[origin] = same
                self.ours_alone.pop(same, None)
        if not (self.brought or self.absorbed):
            return Merged(0, self.parted, {}, 0, [])
        source = self.theirs.log.database.path.name
        closing_entry = c.Merge(source, tuple(self.brought), tuple(self.absorbed.items()))
        proposal = Proposal(closing_entry, state=self.writer.view().state())
        number = self.writer.stage(proposal, self.campaign.signature())
        misfits = [*self._shaken(), *self._clashes(), *self.left_out]
        return Merged(number, self.parted, self.brought, len(self.absorbed), misfits)

    def _new_entries(self) -> list[copies.Original]:
        """Theirs that no earlier merge, in either direction, has dealt with."""
        ours = list(copies.since(self.before, self.parted))
        known = {origin: entry.number for entry, origin in ours} | copies.absorbed(self.before, self.parted)
        for origin, number in copies.absorbed(self.theirs, self.parted).items():
            if origin in known and number:
                self.numbers[number] = known[origin]
        theirs = list(copies.since(self.theirs, self.parted))
        self.numbers |= {entry.number: known[origin] for entry, origin in theirs if origin in known}
        matched, state = set(self.numbers.values()), self.before.state()
        self.ours_alone = {e.number: likeness(e.command, state) for e, _ in ours if e.number not in matched}
        new = [original for original in theirs if original.entry.number not in self.numbers]
        for entry, _ in new:
            for rules in adopted_in(entry):
                loader.vet(rules, f"#{entry.number} of the other copy")
        return new

    def _here(self, number: int) -> int:
        return number if number <= self.parted else self.numbers.get(number, 0)

    def _command(self, entry: Entry) -> c.Command:
        """Their command, in this copy's numbers."""
        command = renumbered(entry.command, self._here)
        if not isinstance(command, c.Fix):
            return command
        target = self.theirs.log.entry(c.cites(entry.command)).command
        assert not isinstance(target, c.Clerical), "only play is fixed"
        fixed = renumbered(patched(target, command.changes), self._here)
        return replace(command, changes=settled(command.changes, fixed, asked=fixed))

    @staticmethod
    def _target(entry: Entry) -> int:
        """A redo is the undoing of an undo, which its first correction names."""
        return entry.corrections[0].entry if isinstance(entry.command, c.Redo) else c.cites(entry.command)

    def _done_here_too(self, entry: Entry) -> int | None:
        """Our entry that did the same; or 0, if there is nothing here for theirs to act on."""
        state, command = self.writer.view().state(), entry.command
        if isinstance(command, c.StartSession):
            return self.sessions.same_start(state, command, self.ours_alone)
        if isinstance(command, c.EndSession):
            return self.sessions.same_end(state, entry)
        if isinstance(command, c.Clerical) and not self._has_its_target(entry):
            return 0
        like = likeness(self._command(entry), state)
        return next((number for number, ours in self.ours_alone.items() if like and ours == like), None)

    def _has_its_target(self, entry: Entry) -> bool:
        """Where each copy started or ended a session for itself, neither takes back the other's."""
        target = self._target(entry)
        ours = self._here(target)
        if target <= self.parted or not ours:
            return bool(ours)
        mine, theirs = self.writer.log.entry(ours), self.theirs.log.entry(target)
        each_did_it = not (mine.origin or theirs.origin)
        return not (each_did_it and isinstance(mine.command, c.StartSession | c.EndSession))

    # One entry

    def _record(self, entry: Entry, origin: str) -> int | None:
        """Stage a copy. A correction that has no effect here, or can't be made, is left out: that gives 0."""
        if (
            isinstance(entry.command, c.StartSession)
            and not entry.placed
            and self.writer.view().state().session
        ):
            ending = propose(self.writer.view(), c.EndSession(), Options(), no_roller)
            self.brought[self.writer.stage(ending, self.campaign.signature())] = 0
        number = self.writer.view().head + 1
        self.numbers[entry.number] = number
        continues_a_stretch = entry.placed and entry.placed.after == entry.number - 1
        undone = [correction.entry for correction in entry.corrections if isinstance(correction, EntryUndone)]
        self.cascaded = (self.cascaded if continues_a_stretch else {}) | dict.fromkeys(
            map(self._here, undone), "cascade"
        )
        after = self.sessions.place(self.writer.view(), entry)
        with self.writer.placing(after, self._plan(entry), no_roller) if after else nullcontext():
            try:
                proposal = self._propose(entry)
            except Refusal as refusal:
                if isinstance(entry.command, c.Clerical | c.Reveal):
                    self._leave_out(entry, refusal)
                    return 0
                proposal = self._as_played(entry, refusal)
            seat = tuple(ids.renumbered(who, self._here) for who in entry.seat)
            self.writer.stage(proposal, Signature(entry.at, entry.author, seat, entry.key, origin))
        self.brought[number] = entry.number
        return None

    def _leave_out(self, entry: Entry, why: Refusal) -> None:
        is_moot = (
            why.code == _DONE_ALREADY.get(type(entry.command)) or self.theirs.entry(entry.number).undone_by
        )
        if not is_moot:
            self.left_out.append(Misfit(entry.number, 0, why))

    def _plan(self, entry: Entry) -> Plan:
        """Whatever is disturbed is kept for now, since a later entry of theirs may yet put it right."""
        revisions = [correction for correction in entry.corrections if isinstance(correction, EntryRevised)]
        rulings = (*entry.overruled, *(ruling for revision in revisions for ruling in revision.overruled))
        return Plan("keep", agreed=self.cascaded, rulings=renumbered(rulings, self._here))

    def _propose(self, entry: Entry) -> Proposal:
        view, plan, command = self.writer.view(), self._plan(entry), self._command(entry)
        options = Options(secret=entry.secret, force=any(ruling.said for ruling in entry.overruled))
        if isinstance(command, c.Undo | c.Redo):
            plan.restore_misfits = True
            undo = c.Undo(on=self._here(self._target(entry)))
            return propose(view, undo, options, no_roller, plan)._replace(command=command)
        proposal = propose(view, command, options, no_roller, plan)
        if any(same_facts(proposal.events, renumbered(events, self._here)) for events in self._facts(entry)):
            return proposal
        return self._as_played(entry, DIFFERS)

    def _facts(self, entry: Entry) -> Iterator[tuple[Event, ...]]:
        """Its events; and for an entry of an earlier format, the events that it would have today."""
        yield entry.events
        if entry.format == 1 and not isinstance(entry.command, c.Clerical):
            judge = Judge.as_of(self.theirs, entry.number, entry.number)
            if isinstance(then := judge.decide(entry.number, entry.command, force=True), Decision):
                yield then.events

    def _as_played(self, entry: Entry, reason: Notice) -> Proposal:
        view = self.writer.view()
        copy = renumbered(replace(entry, corrections=()), self._here)
        self.reasons[view.head + 1] = reason
        state = view.state()
        corrections: list[Correction] = []
        plan = self._plan(entry)
        plan.help = late_help(copy.events)
        if plan.help and not view.entry(plan.help[0]).undone_by:  # as played, it counted
            corrections, _, state, _ = rework(view, plan, no_roller, "change", plan.help[0])
        state = state.copy()
        evolve(state, copy.events, view.head + 1)
        return Proposal(
            copy.command,
            copy.events,
            tuple(corrections),
            secret=entry.secret,
            overruled=copy.overruled,
            state=state,
            misfit=True,
        )

    # What is left amiss

    def _shaken(self) -> Iterator[Misfit]:
        """What now stands only as played, or by a ruling, and stood firm in each copy that had it."""
        view = self.writer.view()
        there = {ours: theirs for theirs, ours in self.numbers.items()}
        corrections = (
            c for entry in view.log.corrections(self.before.head, view.head) for c in entry.corrections
        )
        for number in sorted({*(correction.entry for correction in corrections), *self.brought}):
            standing = view.entry(number)
            theirs = number if number <= self.parted else there.get(number, 0)
            earlier = [self.before.entry(number)] if number <= self.before.head else []
            earlier += [self.theirs.entry(theirs)] if theirs else []
            if not standing.undone_by and _is_shakier(standing, earlier):
                yield Misfit(theirs, number, self.reasons.get(number, _DISTURBED))

    def _clashes(self) -> Iterator[Misfit]:
        """Our own fixes, where the other copy took their entry back or fixed the same part otherwise."""
        view = self.writer.view()
        for standing in map(self.before.entry, self.ours_alone):
            if standing.undone_by or not isinstance(fix := standing.command, c.Fix):
                continue
            target = view.entry(fix.on)
            later = (view.log.entry(number).command for number in target.fixes if number in self.brought)
            if target.undone_by:
                template = "The other copy took back #{number}, which this fixed."
            elif any(isinstance(other, c.Fix) and clash(fix.changes, other.changes) for other in later):
                template = "The other copy fixed the same part of #{number} in another way."
            else:
                continue
            yield Misfit(0, standing.number, Notice("fixed-here", template, number=fix.on))


def _is_shakier(standing: Standing, earlier: list[Standing]) -> bool:
    newly_flagged = standing.flagged and not any(other.flagged for other in earlier)
    return newly_flagged or (bool(standing.overruled) and not any(other.overruled for other in earlier))
