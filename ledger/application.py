"""The eventsourcing application: one open campaign, and the one door by which anything is recorded in it.

The aggregate and its projectors are in `history/aggregate.py`.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import random
from threading import RLock
from time import sleep
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import msgspec
from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.utils import Environment, EnvType
from msgspec.structs import replace

from ledger import requests
from ledger.backups.schedule import Schedule
from ledger.dice.by_hand import Ask, ByHand
from ledger.dice.throws import Roller, system_roller
from ledger.domain import limits
from ledger.domain.advice import advise
from ledger.domain.errors import Conflict, Notice, Refusal, StoreError, leave_out
from ledger.domain.seats import GM, Seat
from ledger.domain.state import State
from ledger.entry import EntryRevealed
from ledger.history.aggregate import CAMPAIGN, PROJECTORS, Aggregate
from ledger.history.corrections.discretion import check_for_secret_names, minding_prep
from ledger.history.corrections.plan import Plan
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.insertion import Insertion, TruncatedTimeline, anchor_of
from ledger.history.new_entry import Signature, next_entry
from ledger.history.repository import CampaignRepository, Progress
from ledger.history.snapshot_store import INTERVAL, SnapshotStore, is_slow_to_replay
from ledger.history.timeline import Timeline
from ledger.mechanics.rules.adopting import New
from ledger.mechanics.sheets.thresholds import at_thresholds
from ledger.resolving import seats
from ledger.resolving.reading import asks_for_a_roll, malformed
from ledger.resolving.resolve import place_of_answer, resolve
from ledger.store import codec, following, interrupts
from ledger.store.failures import Gone
from ledger.store.log import Log
from ledger.store.mapper import EntryMapper, EntryRecorded
from ledger.store.snapshots import Snapshot

T = TypeVar("T")

Clock = Callable[[], datetime]
"""Gives the present moment, with its time zone."""

_ATTEMPTS = 200


def system_clock() -> datetime:
    """Return the present moment, in the local time zone."""
    return datetime.now(UTC).astimezone()


class Receipt(NamedTuple):
    """What came of a request. `entry` is its number. The states, in the seat's view, are not public.

    `before` and `after` are the whole campaign's; `there` is the state just after the entry, at its place.
    """

    entry: int
    warnings: tuple[Notice, ...]
    before: State
    after: State
    there: State


class Campaign(Application[str]):
    """One open campaign. Threads may share it: while one records, the others wait."""

    snapshot_class = Snapshot
    snapshotting_intervals: ClassVar[dict[Any, int]] = {Aggregate: INTERVAL}
    snapshotting_projectors: ClassVar[dict[Any, Any]] = {Aggregate: PROJECTORS[CAMPAIGN]}

    recorder: Log
    snapshots: SnapshotStore
    _repository: CampaignRepository

    def __init__(
        self,
        log: Log,
        *,
        author: str = "",
        clock: Clock = system_clock,
        roller: Roller = system_roller,
        progress: Progress | None = None,
        backs_up: bool = False,
    ) -> None:
        self.author = author
        self.clock = clock
        self.roller = roller
        self.backups = Schedule(progress, is_on=backs_up)
        self._progress = progress
        self._lock = RLock()
        self._attach(log)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        *,
        author: str = "",
        read_only: bool = False,
        clock: Clock = system_clock,
        roller: Roller = system_roller,
        progress: Progress | None = None,
    ) -> Self:
        """Return the campaign in a file."""
        log = following.opened(Path(path), read_only=read_only)
        return cls(log, author=author, clock=clock, roller=roller, progress=progress, backs_up=True)

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        title: str,
        game: str = "fantasy",
        *,
        author: str = "",
        clock: Clock = system_clock,
        roller: Roller = system_roller,
    ) -> Self:
        """Return a new campaign of a built-in game or a ruleset file, never over another file."""
        from ledger.rulesets import loader  # kept off the start-up path

        request = New(title, *loader.load(game))
        with Log.creating(Path(path)) as log:
            cls(log, author=author, clock=clock).submit(request)
        return cls.open(path, author=author, clock=clock, roller=roller)

    def close(self) -> None:
        """Make any backup that is owed, store the new snapshots, and let go of the file."""
        with self._lock:
            self.backups.catch_up(self.recorder, is_closing=True)
            for aggregate_id in PROJECTORS:
                self.snapshots.flush(aggregate_id)
            super().close()

    def __del__(self) -> None:
        """Do nothing. The library would call `close`, which writes, whenever the collector happens to run."""

    # The library's parts

    def _attach(self, log: Log) -> None:
        """Construct the application on a log, with nothing cached and no transaction under way."""
        with interrupts.postponed():
            self.recorder = log
            self._depth = 0
            self._insertion: Insertion | None = None
            super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Return fixed settings. The library's own come from environment variables, which can import code."""
        return Environment(name, {InfrastructureFactory.IS_SNAPSHOTTING_ENABLED: "yes"})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        """Return the SQLite factory, on the campaign's own connection."""
        return self.recorder.database.factory(env)

    def construct_mapper(self) -> EntryMapper:
        """Return the mapper that writes the file format."""
        return EntryMapper(self.construct_transcoder())

    def construct_recorder(self) -> Log:
        """Return the log, which was opened first so that a file that is no campaign is refused untouched."""
        return self.recorder

    def construct_snapshot_store(self) -> SnapshotStore:
        """Return a store that holds snapshots back until their entries are committed."""
        return SnapshotStore(self.recorder)

    def construct_repository(self) -> CampaignRepository:
        """Return a repository that takes corrections into account."""
        return CampaignRepository(self.snapshots, self._progress)

    # Reading

    @property
    def path(self) -> Path:
        """The campaign's file."""
        return self.recorder.database.path

    @property
    def fingerprint(self) -> str:
        """The last entry's number and the start of its hash, which vouch for the history so far."""
        with self._lock:
            return codec.fingerprint(self.recorder.head.number, self.recorder.head.hash)

    def view(self, *, players: bool = False, reader: tuple[str, ...] = (), refresh: bool = True) -> Timeline:
        """Return the history up to now. With `refresh`, that takes in what other processes have added."""
        with self._lock:
            if refresh and not self._depth:
                self.recorder.refresh()
            whole = Timeline(self.recorder, players=players, repository=self._repository, reader=reader)
            return TruncatedTimeline(whole, self._insertion) if self._insertion and not players else whole

    def follow(self, *, is_closing: bool = False) -> Notice | None:
        """Take up another copy if one has been put in the file's place, and say what became of the first.

        Whoever stays open calls this before each piece of work. One that `is_closing` waits no longer for a
        file that has gone, and returns a failure as its notice.
        """
        with self._lock:
            try:
                return following.follow(self.recorder, self._attach, is_busy=bool(self._depth))
            except StoreError as error:
                if not is_closing:
                    raise
                return following.set_aside(self.recorder, None) if isinstance(error, Gone) else error

    # Transactions

    def transaction(self, work: Callable[[], T], *, dry_run: bool = False) -> T:
        """Store all that `work` records, or none of it. If another process gets in first, it runs again.

        One inside another is stored with it, and can be rolled back alone.
        """
        with self._lock:
            if self._depth:
                return self._staging(work, keep=not dry_run)
            try:
                return self._storing(work, dry_run=dry_run)
            except KeyboardInterrupt:  # it may have come in the midst of tidying up
                self.recorder.discard(after=0)
                self._attach(self.recorder)
                raise

    def _storing(self, work: Callable[[], T], *, dry_run: bool) -> T:
        def work_and_commit() -> T:
            self.backups.is_wanted_first = False
            result = work()
            if not dry_run:
                self.backups.commit(self.recorder)
            return result

        for attempt in range(_ATTEMPTS):
            self.recorder.refresh()
            try:
                result = self._staging(work_and_commit, keep=False)
            except Conflict:
                sleep(random() * 0.002 * attempt)
            else:
                self.snapshots.flush(CAMPAIGN)
                if not dry_run:
                    self.backups.catch_up(self.recorder)
                return result
        raise Conflict

    def _staging(self, work: Callable[[], T], *, keep: bool) -> T:
        head, insertion = self.recorder.head.number, self._insertion
        last_placed = insertion.last if insertion else 0
        self._depth += 1
        is_done = False
        try:
            result = work()
            is_done = True
            return result
        finally:
            self._depth -= 1
            if not (keep and is_done):
                self._discard(after=head)
                if insertion:
                    insertion.last = last_placed

    def _discard(self, *, after: int) -> None:
        self.recorder.discard(after=after)
        self.snapshots.roll_back()

    # Recording

    def submit(
        self,
        request: requests.Request,
        *,
        seat: Seat = GM,
        secret: bool = False,
        prep: bool = False,
        open: bool = False,
        force: bool = False,
        cascade: bool = False,
        replay: bool = False,
        thrown: Sequence[tuple[int, str]] = (),
        after: requests.EntryName | None = None,
        key: str = "",
        ask: Ask | None = None,
    ) -> Receipt:
        """Record a request, or raise `Refusal` and record nothing. A `key` records only once.

        Where the program is never to roll, `ask` gives the dice that the request lacks.
        """
        options = Options(secret or prep, force, cascade, prep and not secret, open, replay, tuple(thrown))
        if not seat.is_gm and (any(options) or after is not None):
            raise seats.forbidden()
        if options.secret and open:
            raise Refusal(
                "secret-and-open", "An entry can't be both secret and open.", "Ask for one of the two."
            )
        if not isinstance(request, requests.Request):
            raise malformed(TypeError(f"{type(request).__name__} is no request"))
        limits.check((key, options.thrown))

        def work() -> Receipt:
            if key and (earlier := self.recorded_under(key, seat)):
                return earlier
            before = self.view(players=not seat.is_gm).state()
            place = place_of_answer(request, self.view()) if after is None and seat.is_gm else after
            roller = self._roller_for(seat, request, ask)
            record = partial(self._decide_and_stage, request, seat, options, key, roller)
            if place is None:
                receipt = record()
                if options.thrown:
                    options.check_dice_were_used(self.recorder.entry(receipt.entry))
                return receipt
            receipt = self.place(place, record, options)
            return receipt._replace(before=before, after=self.view().state())

        return self.transaction(work)

    def _roller_for(
        self, seat: Seat, request: requests.Request | None = None, ask: Ask | None = None
    ) -> Roller:
        """It goes by today's setting, even for an entry that is put in the past."""
        today = Timeline(self.recorder, repository=self._repository).state()
        if not (today.habits.never_roll and seat.own_dice) or (request and asks_for_a_roll(request)):
            return self.roller
        return ByHand(self.roller, ask)

    def place(self, after: requests.EntryName, work: Callable[[], T], options: Options) -> T:
        """Put all that `work` records just after that entry, or `s2` for the end of that session.

        That is inside the session, unless `work` starts one of its own.
        """
        options.check_one_policy()

        def placed(after: requests.EntryName) -> T:
            first = self.recorder.head.number + 1
            with self.placing(after, options.plan(), self._roller_for(GM)):
                result = work()
            if options.thrown and self.recorder.head.number >= first:
                options.check_dice_were_used(self.recorder.entry(first))
            return result

        try:
            return self.transaction(partial(placed, after))
        except Refusal as refusal:
            starts_one = "in-session" in (refusal.code, refusal.facts.get("cause"))
            session = self.view().session_named(after) if starts_one else None
            if not (session and session.end):
                raise
        return self.transaction(partial(placed, session.end))

    @contextmanager
    def placing(self, after: requests.EntryName, plan: Plan, roller: Roller) -> Iterator[None]:
        """Put what is staged meanwhile just after that entry, and then set it against all that follows."""
        if self._insertion:
            raise Refusal("placed-twice", "This is being placed in the past already.", leave_out("after"))
        whole = self.view()
        self._insertion = insertion = Insertion(whole, anchor_of(whole, after))
        try:
            yield
        finally:
            self._insertion = None
        if self.recorder.head.number >= insertion.first:
            self._settle(insertion, plan, roller)

    def _settle(self, insertion: Insertion, plan: Plan, roller: Roller) -> None:
        """Save its entries again, the first with the corrections, which then go when the last is undone."""
        from ledger.history.corrections.rework import rework  # kept off the start-up path

        plan.since = insertion.first
        reworked = rework(self.view(), plan, roller, "place", insertion.anchor)
        if not reworked.corrections:
            self._repository.remember(
                Aggregate(CAMPAIGN, self.view().head, reworked.state), insertion.start.root
            )
            return
        first, *rest = self.recorder.entries(insertion.first - 1, self.recorder.head.number)
        self._discard(after=insertion.first - 1)
        for entry in (replace(first, corrections=(*first.corrections, *reworked.corrections)), *rest):
            self.save(EntryRecorded(CAMPAIGN, entry.number, replace(entry, prev=self.recorder.head.hash)))

    def stage(self, proposal: Proposal, signature: Signature) -> int:
        """Save a proposal as the next entry of the transaction under way, and return its number."""
        view, insertion = self.view(), self._insertion
        number = view.head + 1
        entry = next_entry(view, insertion.place(proposal, number) if insertion else proposal, signature)
        # The proposal's state spares the next reader a replay, unless the entry changes what is secret.
        state = None if any(isinstance(c, EntryRevealed) for c in entry.corrections) else proposal.state
        aggregate = Aggregate(CAMPAIGN, number, state) if state and not insertion else None
        self.save(EntryRecorded(CAMPAIGN, number, entry), aggregate)
        if insertion:
            insertion.last = number if entry.placed else insertion.last
            insertion.latest = (self.recorder.head.hash, state) if state else None
        elif aggregate and is_slow_to_replay(entry, number):
            self.take_snapshot(CAMPAIGN, projector_func=PROJECTORS[CAMPAIGN])
        return number

    def signature(self, seat: Seat = GM, key: str = "") -> Signature:
        """Return the signature for an entry that this seat makes now."""
        at = self.clock().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return Signature(at, seat.name or self.author, seat=seat.characters or (), key=key)

    def recorded_under(self, key: str, seat: Seat) -> Receipt | None:
        """Return a receipt for the entry that this seat has lately recorded under this key, if any."""
        with self._lock:
            after = max(self.recorder.head.number - limits.KEY_MEMORY, 0)
            found = self.recorder.containing(b'"key":' + msgspec.json.encode(key), after=after)
            earlier = next((e for e in found if (e.key, e.seat) == (key, seat.characters or ())), None)
            if not earlier:
                return None
            view, number = self.view(players=not seat.is_gm, refresh=False), earlier.number
            return Receipt(number, (), view.as_it_stood(number - 1), view.as_it_stood(number), view.state())

    def _decide_and_stage(
        self, request: requests.Request, seat: Seat, options: Options, key: str, roller: Roller
    ) -> Receipt:
        view = self.view(players=not seat.is_gm)
        before = view.state()
        if seat.is_gm:
            proposal = minding_prep(view, self._for_the_gm(request, view, options, roller), options, roller)
        else:
            settled = seats.permitted(seat, request, view, self.clock().date(), roller)
            proposal = seats.on_the_true_sheets(settled, self.view(), roller)
        number = self.stage(proposal, self.signature(seat, key))
        view = self.view(players=not seat.is_gm)
        after = view.state()
        if seat.is_gm and not (options.open or proposal.secret):
            check_for_secret_names(view, before)
        played = proposal.played if seat.is_gm else seats.as_seen(proposal.played, settled, before, view)
        warnings = (
            *proposal.notices,
            *(advise(played) if played else ()),
            *at_thresholds(before, after),
        )
        return Receipt(number, warnings, before, after, after)

    def _for_the_gm(
        self, request: requests.Request, view: Timeline, options: Options, roller: Roller
    ) -> Proposal:
        if not isinstance(request, requests.Fix):
            command = resolve(request, view, self.clock().date(), secret=options.secret)
            return propose(view, command, options, roller)
        from ledger.resolving.fixing import fit  # kept off the start-up path

        fix, notices = fit(request, view)
        proposal = propose(view, fix, options, roller)
        return proposal._replace(notices=(*notices, *proposal.notices))
