"""Recording another copy's later entries here, one by one, each decided again on this copy's sheets."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger.application import Campaign
from ledger.dice.throws import no_roller, throws_in
from ledger.domain import ids
from ledger.domain.commands import Clerical, Command, Play, cites
from ledger.domain.decide import Decision
from ledger.domain.errors import Damaged, Notice, Refusal
from ledger.domain.events import Event, evolve
from ledger.entry import (
    Correction,
    Entry,
    EntryRevised,
    EntryUndone,
    adopted_in,
    is_replay,
    same_facts,
)
from ledger.history.corrections.fixes import patched, settled
from ledger.history.corrections.plan import DIFFERS, Plan
from ledger.history.corrections.playing import late_help
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.corrections.replaying import Judge
from ledger.history.corrections.rework import rework
from ledger.history.merge import copies
from ledger.history.merge.conflicts import Conflict, conflict
from ledger.history.merge.misfits import Misfit, Sides, clashes, laid_open, shaken
from ledger.history.merge.renumbering import renumbered
from ledger.history.merge.sameness import Likeness, likeness, secrecy, treated_otherwise
from ledger.history.merge.sessions import SessionMatcher, latest_start
from ledger.history.new_entry import Signature
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Fix, Merge, Redo, Undo
from ledger.mechanics.story.sessions import Attend, EndSession, StartSession
from ledger.rulesets import loader
from ledger.store.failures import corrupt
from ledger.store.log import Log, whole_part

_UNEQUALLY_SECRET = "#{number} here is the same, but the two are not equally secret. Reveal or hide one."
_TREATED_OTHERWISE = "#{number} here is the same, but left #{other} otherwise. Undo one of the two."


class Merged(NamedTuple):
    """`entry` closes the merge, or is 0 if there was none. `brought` maps numbers here to theirs.

    `there` does so too for what both copies did. A merge that has `opened` anything must not be kept.
    """

    entry: int
    parted: int
    brought: dict[int, int]
    absorbed: int
    misfits: list[Misfit]
    opened: list[Misfit]
    conflict: Conflict | None
    there: dict[int, int]


def merge(campaign: Campaign, path: Path) -> Merged:
    """Stage the merge, with whatever doesn't fit kept as played. The caller keeps or drops it."""
    campaign.backups.is_wanted_first = True
    with closing(Log.open(path, read_only=True)) as log:
        log.refresh()
        try:
            return _Merger(campaign, Timeline(log)).run()
        except Damaged:  # which doesn't say in which of the two copies it was met
            _, damage = whole_part(log.rows(0, log.head.number))
            if damage:
                raise corrupt(path, f"at #{damage.entry}, {damage.reason}") from None
            raise


class _Merger:
    def __init__(self, campaign: Campaign, theirs: Timeline) -> None:
        self.campaign = campaign
        self.theirs = theirs
        self.before = self.campaign.view()
        self.parted = copies.parting(self.before, theirs)
        self.sessions = SessionMatcher(theirs, self._here)
        self.numbers: dict[int, int] = {}
        """From theirs to ours, after the parting. It is 0 for one that has no counterpart."""
        self.ours_alone: dict[int, Likeness | None] = {}
        """Our entries that the other copy lacks, each with its likeness."""
        self.origins: set[str] = set()
        self.brought: dict[int, int] = {}
        self.absorbed: dict[str, int] = {}
        self.reasons: dict[int, Notice] = {}
        self.left_out: list[Misfit] = []
        self.twins: dict[int, Notice] = {}
        """Their entries that would be the same as one of ours, if they were equally secret."""
        self.treatment = Plan("keep")
        """What their entry did with those that rested on it, which is done with them here too."""

    def run(self) -> Merged:
        offered = list(copies.since(self.theirs, self.parted))
        theirs = self._match(offered)
        ours = list(self.ours_alone)
        for entry, origin in offered:
            if entry.number not in self.numbers:
                self._take_in(entry, origin)
            if isinstance(entry.command, StartSession):
                self._add_absences(entry, origin)
        if not (self.brought or self.absorbed):
            return Merged(0, self.parted, {}, 0, [], [], None, {})
        source = self.theirs.log.database.path.name
        closing_entry = Merge(source, tuple(self.brought), tuple(self.absorbed.items()))
        proposal = Proposal(closing_entry, state=self.campaign.view().state())
        number = self.campaign.stage(proposal, self.campaign.signature())
        there = {here: there for there, here in self.numbers.items()}
        sides = Sides(self.before, self.theirs, self.campaign.view(), self.parted, there, self.brought)
        return Merged(
            number,
            self.parted,
            self.brought,
            len(self.absorbed),
            list(self._misfits(sides)),
            list(laid_open(sides, ours, theirs, self._here)),
            self._conflict(ours, theirs),
            there,
        )

    def _match(self, theirs: list[copies.Original]) -> list[int]:
        """Pair off what earlier merges, in either direction, have dealt with. Returns the rest of theirs."""
        ours = list(copies.since(self.before, self.parted))
        known = {origin: entry.number for entry, origin in ours} | copies.absorbed(self.before, self.parted)
        for origin, number in copies.absorbed(self.theirs, self.parted).items():
            if origin in known and number:
                self.numbers[number] = known[origin]
        self.origins = set(known)
        self.numbers |= {entry.number: known[origin] for entry, origin in theirs if origin in known}
        matched, state = set(self.numbers.values()), self.before.state()
        self.ours_alone = {
            e.number: likeness(self.before.entry(e.number), e.command, latest_start(state, e.number), state)
            for e, _ in ours
            if e.number not in matched
        }
        new = [entry for entry, _ in theirs if entry.number not in self.numbers]
        for entry in new:
            for rules in adopted_in(entry):
                loader.check_stored(rules, f"#{entry.number} of the other copy")
        return [entry.number for entry in new]

    def _here(self, number: int) -> int:
        return number if number <= self.parted else self.numbers.get(number, 0)

    def _command(self, entry: Entry) -> Command:
        """Their command, in this copy's numbers."""
        command = renumbered(entry.command, self._here)
        if not isinstance(command, Fix):
            return command
        target = self.theirs.log.entry(cites(entry.command)).command
        assert isinstance(target, Play), "only play is fixed"
        fixed = renumbered(patched(target, command.changes), self._here)
        return replace(command, changes=settled(command.changes, fixed, asked=fixed))

    @staticmethod
    def _target(entry: Entry) -> int:
        """A redo is the undoing of an undo, which its first correction names."""
        return entry.corrections[0].entry if isinstance(entry.command, Redo) else cites(entry.command)

    def _done_here_too(self, entry: Entry) -> int | None:
        """Our entry that did the same; or 0, if there is nothing here for theirs to act on."""
        state, command = self.campaign.view().state(), entry.command
        if isinstance(command, StartSession):
            return self._same_start(entry)
        if isinstance(command, EndSession):
            return self.sessions.same_end(state, entry)
        if isinstance(command, Clerical) and not self._has_its_target(entry):
            return 0
        session = self._here(latest_start(self.theirs.state(), entry.number))
        like = likeness(self.theirs.entry(entry.number), self._command(entry), session, state)
        if like is None:
            return None
        alike = [
            number
            for number, ours in self.ours_alone.items()
            if ours and (ours.deed, ours.session) == (like.deed, like.session)
        ]
        same = next((number for number in alike if self.ours_alone[number] == like), None)
        if alike and not same:
            self._note_twin(entry, alike[0])
        if same and (otherwise := treated_otherwise(entry, self.before.entry(same).original, self.parted)):
            reason = Notice("treated-otherwise", _TREATED_OTHERWISE, number=same, other=otherwise)
            self.left_out.append(Misfit(entry.number, 0, reason))
        return same

    def _same_start(self, entry: Entry) -> int | None:
        """Only its title can be secret."""
        same = self.sessions.same_start(self.campaign.view().state(), entry, self.ours_alone)
        theirs = self.theirs.entry(entry.number)
        is_titled = isinstance(theirs.command, StartSession) and theirs.command.text
        if same and is_titled and secrecy(theirs) != secrecy(self.before.entry(same)):
            self._note_twin(entry, same)
            return None
        return same

    def _note_twin(self, entry: Entry, ours: int) -> None:
        if not (self.theirs.entry(entry.number).undone_by or self.before.entry(ours).undone_by):
            self.twins[entry.number] = Notice("unequally-secret", _UNEQUALLY_SECRET, number=ours)

    def _has_its_target(self, entry: Entry) -> bool:
        """Where each copy started or ended a session for itself, neither takes back the other's."""
        target = self._target(entry)
        ours = self._here(target)
        if target <= self.parted or not ours:
            return bool(ours)
        mine, theirs = self.campaign.recorder.entry(ours), self.theirs.log.entry(target)
        each_did_it = not (mine.origin or theirs.origin)
        return not (each_did_it and isinstance(mine.command, StartSession | EndSession))

    # One entry

    def _take_in(self, entry: Entry, origin: str) -> None:
        same = self._done_here_too(entry)
        if same is None:
            same = self._record(entry, origin)
        if same is not None:
            self.numbers[entry.number] = self.absorbed[origin] = same
            self.ours_alone.pop(same, None)

    def _record(self, entry: Entry, origin: str) -> int | None:
        """Stage a copy. A correction that has no effect here, or can't be made, is left out: that gives 0."""
        after = self.sessions.place(self.campaign.view(), entry)
        is_a_start = isinstance(entry.command, StartSession)
        if is_a_start and not after:
            self._end_the_session()
        number = self.campaign.view().head + 1
        self.numbers[entry.number] = number
        continues_a_stretch = entry.placed and entry.placed.after == entry.number - 1
        self._note_treatment(entry, self.treatment if continues_a_stretch else Plan("keep"))
        sessions = self.campaign.view().state().sessions
        with self._placing(after, self._plan(entry)):
            try:
                proposal = self._propose(entry)
            except Refusal as refusal:
                if entry.command.is_a_correction or _is_done_already(entry, refusal):
                    self._leave_out(entry, refusal)
                    return 0
                proposal = self._as_played(entry, refusal)
            seat = tuple(ids.renumbered(who, self._here) for who in entry.seat)
            self.campaign.stage(proposal, Signature(entry.at, entry.author, seat, entry.key, origin))
            self.brought[number] = entry.number
            is_followed = len(self.campaign.view().state().sessions) <= len(sessions)
            if is_a_start and is_followed and not self.theirs.entry(entry.number).undone_by:
                self._end_the_session()
        return None

    def _note_treatment(self, entry: Entry, plan: Plan) -> None:
        for correction in entry.corrections:
            if isinstance(correction, EntryUndone):
                plan.agreed[self._here(correction.entry)] = "cascade"
            elif is_replay(correction):
                had = throws_in(self.theirs.log.entry(correction.entry).command)
                new = [throw for throw in throws_in(correction.command) if throw not in had]
                plan.agreed[self._here(correction.entry)] = "replay"
                plan.dice[self._here(correction.entry)] = new
        self.treatment = plan

    def _placing(self, after: int | None, plan: Plan) -> AbstractContextManager[None]:
        return self.campaign.placing(after, plan, no_roller) if after else nullcontext()

    def _end_the_session(self) -> None:
        """To make way for the next, if one is under way."""
        if self.campaign.view().state().session:
            ending = propose(self.campaign.view(), EndSession(), Options(), no_roller)
            self.brought[self.campaign.stage(ending, self.campaign.signature())] = 0

    def _add_absences(self, entry: Entry, origin: str) -> None:
        """Where their start of a session is left out for ours, each absence in it becomes an entry."""
        start = self._here(entry.number)
        if not start or self.campaign.recorder.entry(start).origin == origin:
            return
        for index, who in self.sessions.absences_lacking(self.campaign.view(), entry, start):
            if f"{origin}.{index}" in self.origins:  # and has been undone here since
                continue
            with suppress(Refusal), self._placing(start, Plan("keep")):  # they may have left play here
                absence = propose(self.campaign.view(), Attend(who, absent=True), Options(), no_roller)
                signature = Signature(entry.at, entry.author, origin=f"{origin}.{index}")
                self.brought[self.campaign.stage(absence, signature)] = entry.number

    def _leave_out(self, entry: Entry, why: Refusal) -> None:
        if not (_is_done_already(entry, why) or self.theirs.entry(entry.number).undone_by):
            self.left_out.append(Misfit(entry.number, 0, why))

    def _plan(self, entry: Entry) -> Plan:
        """Whatever is disturbed is kept for now, since a later entry of theirs may yet put it right."""
        revisions = [correction for correction in entry.corrections if isinstance(correction, EntryRevised)]
        rulings = (*entry.overruled, *(ruling for revision in revisions for ruling in revision.overruled))
        agreed, dice = dict(self.treatment.agreed), self.treatment.dice
        return Plan("keep", agreed=agreed, dice=dice, rulings=renumbered(rulings, self._here))

    def _propose(self, entry: Entry) -> Proposal:
        view, plan, command = self.campaign.view(), self._plan(entry), self._command(entry)
        options = Options(entry.secret, force=any(ruling.said for ruling in entry.overruled), prep=entry.prep)
        if isinstance(command, Undo | Redo):
            plan.restore_misfits = True
            undo = Undo(on=self._here(self._target(entry)), others=getattr(command, "others", ()))
            return propose(view, undo, options, no_roller, plan)._replace(command=command)
        proposal = propose(view, command, options, no_roller, plan)
        facts = (renumbered(events, self._here) for events in self._facts(entry))
        if command.is_replayed_unasked or any(same_facts(proposal.events, events) for events in facts):
            return proposal
        return self._as_played(entry, DIFFERS)

    def _facts(self, entry: Entry) -> Iterator[tuple[Event, ...]]:
        """Its events; and for an entry of an earlier format, the events that it would have today."""
        yield entry.events
        if entry.format == 1 and isinstance(entry.command, Play):
            judge = Judge.as_of(self.theirs, entry.number, entry.number)
            if isinstance(then := judge.decide(entry.number, entry.command, force=True), Decision):
                yield then.events

    def _as_played(self, entry: Entry, reason: Notice) -> Proposal:
        view = self.campaign.view()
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
            prep=entry.prep,
            overruled=copy.overruled,
            state=state,
            misfit=True,
        )

    # What is left amiss

    def _misfits(self, sides: Sides) -> Iterator[Misfit]:
        """A twin is named once, and for being one. A correction that is so here already is no twin."""
        twins = {number: why for number, why in self.twins.items() if self._here(number)}
        yield from (Misfit(number, self._here(number), why) for number, why in twins.items())
        others = (*shaken(sides, self.reasons), *clashes(sides, self.ours_alone), *self.left_out)
        yield from (misfit for misfit in others if misfit.there not in twins)

    def _conflict(self, ours: list[int], theirs: list[int]) -> Conflict | None:
        in_our_order = sorted(ours, key=self.before.state().place)
        in_their_order = map(self._here, sorted(theirs, key=self.theirs.state().place))
        return conflict(self.campaign.view(), in_our_order, list(filter(None, in_their_order)))


def _is_done_already(entry: Entry, why: Refusal) -> bool:
    return why.code == entry.command.done_already
