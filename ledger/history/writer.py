"""Staging entries on a log: at its end, or at a place in the past."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from ledger.dice.throws import Roller
from ledger.domain.commands import Clerical
from ledger.domain.errors import Refusal, leave_out
from ledger.domain.events import FORMAT
from ledger.domain.state import Place, State
from ledger.entry import Correction, Entry, EntryRevealed
from ledger.history.corrections.plan import Plan
from ledger.history.corrections.proposal import Proposal
from ledger.history.corrections.rework import rework
from ledger.history.stretch import Cut, Stretch
from ledger.history.timeline import Progress, Timeline, new_caches
from ledger.store.log import Log


class Signature(NamedTuple):
    """When and by whom an entry was made. `origin` is the hash that it had where it was first recorded."""

    at: str
    author: str = ""
    seat: tuple[str, ...] = ()
    key: str = ""
    origin: str = ""


class Mark(NamedTuple):
    """A point to roll back to: the last entry, and the last of the stretch if one is under way."""

    head: int
    last_placed: int


class Writer:
    """Not safe between threads: `Campaign` guards it."""

    def __init__(self, log: Log, progress: Progress | None = None) -> None:
        self.log = log
        self.caches = new_caches(log)
        self._progress = progress
        self._stretch: Stretch | None = None

    def view(self, *, players: bool = False, reader: tuple[str, ...] = ()) -> Timeline:
        whole = Timeline(
            self.log, players=players, progress=self._progress, caches=self.caches, reader=reader
        )
        return Cut(whole, self._stretch) if self._stretch and not players else whole

    def mark(self) -> Mark:
        return Mark(self.log.head.number, self._stretch.last if self._stretch else 0)

    def roll_back(self, mark: Mark) -> None:
        self.log.discard(after=mark.head)
        if self._stretch:
            self._stretch.last = mark.last_placed

    def stage(self, proposal: Proposal, signature: Signature) -> int:
        """Returns the entry's number."""
        view, stretch = self.view(), self._stretch
        number, state = view.head + 1, proposal.state
        corrections = proposal.corrections
        if stretch and not isinstance(proposal.command, Clerical):
            corrections = (stretch.place_next(), *corrections)
            if state:
                state.late[number] = Place(stretch.start.root, state.place(stretch.last).rank + 1)
        self.log.stage(
            Entry(
                format=FORMAT,
                number=number,
                session=view.state().session or (state.session if state else 0),
                secret=proposal.secret,
                prep=proposal.prep,
                command=proposal.command,
                events=proposal.events,
                corrections=corrections,
                rulings=tuple(objection.code for objection in proposal.overruled),
                overruled=proposal.overruled,
                misfit=proposal.misfit,
                prev=view.head_hash,
                **signature._asdict(),
            )
        )
        if stretch and not isinstance(proposal.command, Clerical):
            stretch.last = number
        if state:
            self._arrive(state, corrections)
        return number

    def _arrive(self, state: State, corrections: tuple[Correction, ...]) -> None:
        """Spare the next reader a replay. The state holds secrecy too, so a change in that needs one."""
        if not any(isinstance(correction, EntryRevealed) for correction in corrections):
            view = self.view()
            reach = view.head - min((correction.entry for correction in corrections), default=view.head)
            view.arrive(state, replayed=reach)

    @contextmanager
    def placing(self, after: int | str, plan: Plan, roller: Roller) -> Iterator[None]:
        """What is staged meanwhile goes just after that entry, and is then set against all that follows."""
        if self._stretch:
            raise Refusal("placed-twice", "This is being placed in the past already.", leave_out("after"))
        whole = self.view()
        self._stretch = stretch = Stretch(whole, anchor_of(whole, after))
        try:
            yield
        finally:
            self._stretch = None
        if self.log.head.number >= stretch.first:
            plan.since = stretch.first
            self._settle(stretch, plan, roller)

    def _settle(self, stretch: Stretch, plan: Plan, roller: Roller) -> None:
        """The stretch's first entry takes the corrections, so that they go when the last of it is undone."""
        reworked = rework(self.view(), plan, roller, "place", stretch.anchor)
        if reworked.corrections:
            first, *rest = self.log.entries(stretch.first - 1, self.log.head.number)
            self.log.discard(after=stretch.first - 1)
            for entry in (replace(first, corrections=(*first.corrections, *reworked.corrections)), *rest):
                self.log.stage(replace(entry, prev=self.log.head.hash))
        else:
            self._arrive(reworked.state, (stretch.place_next(),))


def anchor_of(timeline: Timeline, after: int | str) -> int:
    """The entry meant: by its number, or as `s2`, the last of session 2 before its end."""
    session = timeline.session_named(after)
    if session is None:
        return timeline.find(after)
    stop = timeline.state().last_of(session)
    return timeline.just_before(stop) if stop else [s.number for s in timeline.story(session.start)][-1]
