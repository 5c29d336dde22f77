"""Recording another copy's later entries here, one by one, each decided again on this copy's sheets."""

from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger import commands as c
from ledger.campaign import Campaign
from ledger.decide import Decision
from ledger.dice import no_roller
from ledger.entry import Entry, EntryRevised, EntryUndone, Standing, same_facts
from ledger.errors import Notice, Refusal, remedy
from ledger.events import Event, RulesetAdopted
from ledger.evolve import evolve
from ledger.history.corrections import propose
from ledger.history.plan import DIFFERS, Plan, Policy
from ledger.history.proposal import Options, Proposal
from ledger.history.replaying import Judge, parts_of, patched
from ledger.history.timeline import Timeline
from ledger.history.writer import Signature
from ledger.merging import copies
from ledger.merging.renumbering import renumbered
from ledger.rules import loader
from ledger.state import Session
from ledger.store.log import Log

_DONE_ALREADY = {
    c.Undo: "undone",
    c.Fix: "no-change",
    c.Reveal: "not-secret",
    c.Hide: "secret-already",
    c.Adopt: "same-rules",
    c.Retire: "retired",
}
"""For each kind of command, the refusal which says that this copy has done the same."""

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
        return _Merger(campaign, Timeline(log)).run()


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
        self.numbers: dict[int, int] = {}
        """From theirs to ours, after the parting."""
        self.brought: dict[int, int] = {}
        self.absorbed: dict[str, int] = {}
        self.not_here: set[int] = set()
        """Their entries that have no copy of their own here."""
        self.reasons: dict[int, Notice] = {}
        self.conflicts: list[Misfit] = []
        self.cascaded: dict[int, Policy] = {}

    def run(self) -> Merged:
        had = {origin: entry.number for entry, origin in copies.since(self.before, self.parted)}
        had_done = copies.absorbed(self.before, self.parted)
        for entry, origin in copies.since(self.theirs, self.parted):
            if origin in had:
                self.numbers[entry.number] = had[origin]
            elif origin in had_done:
                self.numbers[entry.number] = had_done[origin]
                self.not_here.add(entry.number)
            else:
                self._take(entry, origin)
        if not (self.brought or self.absorbed):
            return Merged(0, self.parted, {}, 0, [])
        closing_entry = c.Merge(
            self.theirs.log.database.path.name, tuple(self.brought), tuple(self.absorbed.items())
        )
        number = self.writer.stage(
            Proposal(closing_entry, state=self.writer.view().state()), self.campaign.signature()
        )
        return Merged(
            number, self.parted, self.brought, len(self.absorbed), [*self._misfits(), *self.conflicts]
        )

    def _here(self, number: int) -> int:
        return number if number <= self.parted else self.numbers.get(number, 0)

    def _take(self, entry: Entry, origin: str) -> None:
        command = entry.command
        same = self._same_boundary(entry) if isinstance(command, c.StartSession | c.EndSession) else None
        if same is None and isinstance(command, c.Clerical) and self._target(entry) in self.not_here:
            same = 0
        if same is None:
            if (
                isinstance(command, c.StartSession)
                and not entry.placed
                and self.writer.view().state().session
            ):
                self._end_our_session()
            same = self._record(entry, origin)
        if same is not None:
            self.numbers[entry.number] = self.absorbed[origin] = same
            self.not_here.add(entry.number)

    @staticmethod
    def _target(entry: Entry) -> int:
        """A redo is the undoing of an undo, which its first correction names."""
        return entry.corrections[0].entry if isinstance(entry.command, c.Redo) else c.cites(entry.command)

    # Sessions

    def _our_session(self, number: int) -> Session | None:
        """The session here that is the one around their entry."""
        theirs = self.theirs.state().session_of(number)
        start = self._here(theirs.start) if theirs else 0
        return next((s for s in reversed(self.writer.view().state().sessions) if s.start == start), None)

    def _same_boundary(self, entry: Entry) -> int | None:
        """Our entry that started or ended the same session, if both copies did."""
        state, command = self.writer.view().state(), entry.command
        if not isinstance(command, c.StartSession):
            session = self._our_session(entry.number)
            if session:
                return state.last_of(session) or None
            return None if state.session or entry.placed else 0
        taken = set(self.numbers.values())
        for session in state.sessions:
            is_ours_alone = self.parted < session.start <= self.before.head and session.start not in taken
            if is_ours_alone and session.date == command.date and command.text in ("", session.title):
                return session.start
        return None

    def _end_our_session(self) -> None:
        proposal = propose(self.writer.view(), c.EndSession(), Options(), no_roller)
        self.brought[self.writer.stage(proposal, self.campaign.signature())] = 0

    def _place(self, entry: Entry) -> int | str | None:
        """Where they placed it; or in its session, if that is over here; or else at the end."""
        if entry.placed:
            return self._here(entry.placed.after) or None
        if isinstance(entry.command, c.Clerical | c.Reveal | c.StartSession | c.EndSession):
            return None
        session = self._our_session(entry.number)
        return f"s{session.number}" if session and self.writer.view().state().last_of(session) else None

    # One entry

    def _record(self, entry: Entry, origin: str) -> int | None:
        """Stage a copy. If this campaign has done the same, or can't, it returns the entry that did, or 0."""
        number = self.writer.view().head + 1
        self.numbers[entry.number] = number
        if not (
            entry.placed and entry.placed.after == entry.number - 1
        ):  # a stretch's first entry has its cascade
            self.cascaded = {}
        self.cascaded |= {
            self._here(c.entry): "cascade" for c in entry.corrections if isinstance(c, EntryUndone)
        }
        after = self._place(entry)
        placing = self.writer.placing(after, self._plan(entry), no_roller) if after else nullcontext()
        with placing:
            try:
                proposal = self._propose(entry)
            except Refusal as refusal:
                if refusal.code == _DONE_ALREADY.get(type(entry.command)):
                    return 0
                if isinstance(entry.command, c.Clerical | c.Reveal):
                    self.conflicts.append(Misfit(entry.number, 0, refusal))
                    return 0
                proposal = self._as_played(entry, refusal)
            seat = renumbered(entry, self._here).seat if entry.seat else ()
            self.writer.stage(proposal, Signature(entry.at, entry.author, seat, entry.key, origin))
        self.brought[number] = entry.number
        return None

    def _plan(self, entry: Entry) -> Plan:
        revisions = [correction for correction in entry.corrections if isinstance(correction, EntryRevised)]
        rulings = (*entry.overruled, *(ruling for revision in revisions for ruling in revision.overruled))
        return Plan("keep", agreed=self.cascaded, rulings=renumbered(rulings, self._here))

    def _propose(self, entry: Entry) -> Proposal:
        view, plan = self.writer.view(), self._plan(entry)
        options = Options(secret=entry.secret, force=any(ruling.said for ruling in entry.overruled))
        command = renumbered(entry.command, self._here)
        if isinstance(command, c.Undo | c.Redo):
            plan.restore_misfits = True
            undo = c.Undo(on=self._here(self._target(entry)))
            return propose(view, undo, options, no_roller, plan)._replace(command=command)
        if isinstance(command, c.Fix):
            return self._fix(entry, command, options, plan)
        for event in entry.events:
            if isinstance(event, RulesetAdopted):
                loader.vet(event.rules, f"#{entry.number} of the other copy")
        proposal = propose(view, command, options, no_roller, plan)
        if not any(
            same_facts(proposal.events, renumbered(events, self._here)) for events in self._facts(entry)
        ):
            return self._as_played(entry, DIFFERS)
        return proposal

    def _facts(self, entry: Entry) -> Iterator[tuple[Event, ...]]:
        """Its events; and for an entry of an earlier format, the events that it would have today."""
        yield entry.events
        if entry.format == 1 and not isinstance(entry.command, c.Clerical):
            then = Judge.as_of(self.theirs, entry.number, entry.number).decide(
                entry.number, entry.command, force=True
            )
            if isinstance(then, Decision):
                yield then.events

    def _as_played(self, entry: Entry, reason: Notice) -> Proposal:
        view = self.writer.view()
        copy = renumbered(replace(entry, corrections=()), self._here)
        self.reasons[view.head + 1] = reason
        state = view.state().copy()
        evolve(state, copy.events, view.head + 1)
        return Proposal(
            copy.command, copy.events, secret=entry.secret, overruled=copy.overruled, state=state, misfit=True
        )

    def _fix(self, entry: Entry, command: c.Fix, options: Options, plan: Plan) -> Proposal:
        target = self.theirs.log.entry(c.cites(entry.command)).command
        assert not isinstance(target, c.Clerical), "only play is fixed"
        changes = parts_of(renumbered(patched(target, command.changes), self._here), command.changes)
        view = self.writer.view()
        proposal = propose(view, replace(command, changes=changes), options, no_roller, plan)
        for ours in view.entry(command.on).fixes:
            other = view.log.entry(ours).command
            is_ours_alone = self.parted < ours and ours not in self.numbers.values()
            if is_ours_alone and isinstance(other, c.Fix) and other.changes.keys() & changes.keys():
                template = "#{fix} here fixed the same part of #{number} in another way."
                clash = Notice("fixed-twice", template, fix=ours, number=command.on)
                self.conflicts.append(Misfit(entry.number, view.head + 1, clash))
        return proposal

    def _misfits(self) -> Iterator[Misfit]:
        """What stands only as played, or by a ruling, and stood firm in each copy that had it."""
        view = self.writer.view()
        there = {ours: theirs for theirs, ours in self.numbers.items() if theirs not in self.not_here}
        touched = {
            c.entry for entry in view.log.corrections(self.before.head, view.head) for c in entry.corrections
        }
        for number in sorted({*touched, *self.brought}):
            standing = view.entry(number)
            theirs = number if number <= self.parted else there.get(number, 0)
            earlier = [self.before.entry(number)] if number <= self.before.head else []
            earlier += [self.theirs.entry(theirs)] if theirs else []
            if not standing.undone_by and _is_shakier(standing, earlier):
                yield Misfit(theirs, number, self.reasons.get(number, _DISTURBED))


def _is_shakier(standing: Standing, earlier: list[Standing]) -> bool:
    newly_flagged = standing.flagged and not any(other.flagged for other in earlier)
    return newly_flagged or (bool(standing.overruled) and not any(other.overruled for other in earlier))
