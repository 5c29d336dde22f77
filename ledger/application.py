"""One open campaign, and the one door by which anything is recorded in it."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import random
from threading import RLock
from time import sleep
from typing import NamedTuple, Self, TypeVar

from ledger import requests
from ledger.backups.schedule import Schedule
from ledger.dice.throws import Roller, system_roller
from ledger.domain import limits
from ledger.domain.advice import advise
from ledger.domain.errors import Conflict, Notice, Refusal, StoreError
from ledger.domain.seats import GM, Seat
from ledger.domain.state import State
from ledger.history.corrections.discretion import check_for_secret_names, minding_prep
from ledger.history.corrections.plan import Plan
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.timeline import Progress, Timeline
from ledger.history.writer import Signature, Writer
from ledger.mechanics.sheets.thresholds import at_thresholds
from ledger.resolving import seats
from ledger.resolving.reading import malformed
from ledger.resolving.resolve import place_of_answer, resolve
from ledger.store import codec
from ledger.store.failures import Gone, Replaced
from ledger.store.log import Log

T = TypeVar("T")

Clock = Callable[[], datetime]
"""Gives the present moment, with its time zone."""

_ATTEMPTS = 200


def system_clock() -> datetime:
    return datetime.now(UTC).astimezone()


def _opened(path: Path, *, read_only: bool) -> Log:
    log = Log.open(path, read_only=read_only)
    try:
        log.refresh()
    except BaseException:
        log.close()
        raise
    return log


class Receipt(NamedTuple):
    """`entry` is the number of what was recorded. The states, in the seat's view, are not public.

    `before` and `after` are the whole campaign's; `there` is the state just after the entry, at its place.
    """

    entry: int
    warnings: tuple[Notice, ...]
    before: State
    after: State
    there: State


class Campaign:
    """Safe to share between threads: while one records, the others wait."""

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
        self.log = log
        self.author = author
        self.clock = clock
        self.roller = roller
        self.writer = Writer(log, progress)
        self.backups = Schedule(progress, is_on=backs_up)
        self._progress = progress
        self._lock = RLock()
        self._depth = 0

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
        log = _opened(Path(path), read_only=read_only)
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
        """A new campaign of a built-in game or a ruleset file, never over another file."""
        from ledger.rulesets import loader  # kept off the start-up path

        request = requests.New(title, *loader.load(game))
        with Log.creating(Path(path)) as log:
            cls(log, author=author, clock=clock).submit(request)
        return cls.open(path, author=author, clock=clock, roller=roller)

    def close(self) -> None:
        """Keep what a long replay has learnt, and let go of the file."""
        with self._lock:
            self.backups.catch_up(self.log, is_closing=True)
            for checkpoints in self.writer.caches.values():
                with suppress(StoreError):
                    checkpoints.save()
            self.log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.log.database.path

    @property
    def fingerprint(self) -> str:
        with self._lock:
            return codec.fingerprint(self.log.head.number, self.log.head.hash)

    def view(self, *, players: bool = False, reader: tuple[str, ...] = (), refresh: bool = True) -> Timeline:
        """The history up to this moment. With `refresh`, that takes in what other processes have added."""
        with self._lock:
            if refresh and not self._depth:
                self.log.refresh()
            return self.writer.view(players=players, reader=reader)

    # Staying open

    def follow(self) -> Notice | None:
        """Take up another copy if one has been put in the file's place, and say what became of the first.

        Whoever stays open calls this before each piece of work. From the first call, a campaign that can
        record holds its latest entries in memory, so that it can set aside those that the newcomer lacks.
        """
        with self._lock:
            try:
                if not self.log.database.read_only:
                    self.log.remember()
                if not self._depth:
                    self.log.keep_up()
            except Replaced:
                return self._take_up(_opened(self.path, read_only=self.log.database.read_only))
            return None

    def last_look(self) -> Notice | None:
        """`follow`, before closing, when there is no more waiting for a file that has gone."""
        try:
            return self.follow()
        except Gone:
            return self._set_aside(None)
        except StoreError as error:
            return error

    def _take_up(self, newcomer: Log) -> Notice | None:
        try:
            notice = self._set_aside(newcomer)
        except BaseException:
            newcomer.close()
            raise
        old = self.log
        self.log, self.writer = newcomer, Writer(newcomer, self._progress)
        old.close()
        return self.follow() or notice

    def _set_aside(self, newcomer: Log | None) -> Notice | None:
        from ledger.store.displaced import set_aside  # kept off the start-up path

        return set_aside(list(self.log.recent), self.path, newcomer) if self.log.recent else None

    # Recording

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
                self._depth = 0
                self.log.discard(after=0)
                self.writer = Writer(self.log, self._progress)
                raise

    def _storing(self, work: Callable[[], T], *, dry_run: bool) -> T:
        def work_and_commit() -> T:
            self.backups.is_wanted_first = False
            result = work()
            if not dry_run:
                self.backups.commit(self.log)
            return result

        for attempt in range(_ATTEMPTS):
            self.log.refresh()
            try:
                result = self._staging(work_and_commit, keep=False)
            except Conflict:
                sleep(random() * 0.002 * attempt)
            else:
                with suppress(StoreError):  # the work is stored, and must not be reported as a failure
                    self.writer.caches[False].save()
                if not dry_run:
                    self.backups.catch_up(self.log)
                return result
        raise Conflict

    def _staging(self, work: Callable[[], T], *, keep: bool) -> T:
        mark = self.writer.mark()
        self._depth += 1
        is_done = False
        try:
            result = work()
            is_done = True
            return result
        finally:
            self._depth -= 1
            if not (keep and is_done):
                self.writer.roll_back(mark)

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
        after: requests.EntryName | None = None,
        key: str = "",
    ) -> Receipt:
        """Record a request, or raise `Refusal` and record nothing. A `key` records only once."""
        options = Options(
            secret=secret or prep, prep=prep and not secret, open=open, force=force, cascade=cascade
        )
        if not seat.is_gm and (any(options) or after is not None):
            raise seats.forbidden()
        if options.secret and open:
            raise Refusal(
                "secret-and-open", "An entry can't be both secret and open.", "Ask for one of the two."
            )
        if not isinstance(request, requests.Request):
            raise malformed(TypeError(f"{type(request).__name__} is no request"))
        limits.check(key)

        def work() -> Receipt:
            if key and (earlier := self.recorded_under(key, seat)):
                return earlier
            before = self.writer.view(players=not seat.is_gm).state()
            place = place_of_answer(request, self.writer.view()) if after is None and seat.is_gm else after
            if place is None:
                return self._record(request, seat, options, key)
            receipt = self.place(place, lambda: self._record(request, seat, options, key), options)
            return receipt._replace(before=before, after=self.writer.view().state())

        return self.transaction(work)

    def place(self, after: requests.EntryName, work: Callable[[], T], options: Options) -> T:
        """Put all that `work` records just after that entry, or `s2` for the end of that session.

        That is inside the session, unless `work` starts one of its own.
        """
        options.check_one_policy()

        def placed(after: requests.EntryName) -> T:
            with self.writer.placing(after, Plan(options.policy), self.roller):
                return work()

        try:
            return self.transaction(partial(placed, after))
        except Refusal as refusal:
            starts_one = "in-session" in (refusal.code, refusal.facts.get("cause"))
            session = self.view().session_named(after) if starts_one else None
            if not (session and session.end):
                raise
        return self.transaction(partial(placed, session.end))

    def signature(self, seat: Seat = GM, key: str = "") -> Signature:
        at = self.clock().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return Signature(at, seat.name or self.author, seat=seat.characters or (), key=key)

    def recorded_under(self, key: str, seat: Seat) -> Receipt | None:
        """For the entry that this seat has lately recorded under this key, if there is one."""
        with self._lock:
            found = self.log.with_key(key, after=max(self.log.head.number - limits.KEY_MEMORY, 0))
            earlier = next((entry for entry in found if entry.seat == (seat.characters or ())), None)
            now = self.writer.view(players=not seat.is_gm).state()
            return Receipt(earlier.number, (), now, now, now) if earlier else None

    def _record(self, request: requests.Request, seat: Seat, options: Options, key: str) -> Receipt:
        view = self.writer.view(players=not seat.is_gm)
        before = view.state()
        if seat.is_gm:
            proposal = minding_prep(view, self._for_the_gm(request, view, options), options, self.roller)
        else:
            settled = seats.permitted(seat, request, view, self.clock().date(), self.roller)
            proposal = seats.on_the_true_sheets(settled, self.writer.view(), self.roller)
        number = self.writer.stage(proposal, self.signature(seat, key))
        view = self.writer.view(players=not seat.is_gm)
        after = view.state()
        if seat.is_gm and not (options.open or proposal.secret):
            check_for_secret_names(view, before)
        played = proposal.played if seat.is_gm else seats.as_seen(proposal.played, before, view)
        warnings = (
            *proposal.notices,
            *(advise(played) if played else ()),
            *at_thresholds(before, after),
        )
        return Receipt(number, warnings, before, after, after)

    def _for_the_gm(self, request: requests.Request, view: Timeline, options: Options) -> Proposal:
        if not isinstance(request, requests.Fix):
            command = resolve(request, view, self.clock().date(), secret=options.secret)
            return propose(view, command, options, self.roller)
        from ledger.resolving.fixing import fit  # kept off the start-up path

        fix, notices = fit(request, view)
        proposal = propose(view, fix, options, self.roller)
        return proposal._replace(notices=(*notices, *proposal.notices))
