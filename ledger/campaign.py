"""The facade: one open campaign, and the one path by which anything is recorded in it."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from random import random
from time import sleep
from typing import NamedTuple, Self, TypeVar

from ledger.commands import Command, New
from ledger.decide import check_limits
from ledger.dice import Roller, system_roller
from ledger.entry import Entry
from ledger.errors import Conflict
from ledger.history.corrections import Options, propose
from ledger.history.timeline import Progress, Timeline
from ledger.state import State
from ledger.store import codec
from ledger.store.log import Log

T = TypeVar("T")

_ATTEMPTS = 200
_USUAL = Options()


class Recorded(NamedTuple):
    entry: Entry
    before: State
    after: State
    warnings: tuple[str, ...]


class Campaign:
    def __init__(
        self, log: Log, *, author: str = "", roller: Roller = system_roller, progress: Progress | None = None
    ) -> None:
        self.log, self.author, self.roller = log, author, roller
        self.gm = Timeline(log, progress=progress)
        self.players = Timeline(log, players=True, progress=progress)
        self._in_transaction = False

    @classmethod
    def open(
        cls, path: Path, *, author: str = "", read_only: bool = False, progress: Progress | None = None
    ) -> Self:
        campaign = cls(Log.open(path, read_only=read_only), author=author, progress=progress)
        try:
            campaign.log.refresh()
        except BaseException:
            campaign.log.close()
            raise
        return campaign

    @classmethod
    def create(cls, path: Path, command: New, *, author: str = "", options: Options = _USUAL) -> Recorded:
        with Log.creating(path) as log:
            return cls(log, author=author).record(command, options)

    @property
    def path(self) -> Path:
        return self.log.database.path

    @property
    def fingerprint(self) -> str:
        return codec.fingerprint(self.log.head.number, self.log.head.hash)

    def view(self, *, players: bool = False) -> Timeline:
        """The history as it stands now, with what other processes have added."""
        self.log.refresh()
        return self.players if players else self.gm

    def record(self, command: Command, options: Options = _USUAL) -> Recorded:
        """Decide a command and store its entry, or refuse and store nothing."""
        return self.transaction(lambda: self._stage(command, options))

    def transaction(self, work: Callable[[], T], *, dry_run: bool = False) -> T:
        """Store all that `work` records, or none of it. If another process gets in first, it runs again."""
        if self._in_transaction:
            return work()
        for attempt in range(_ATTEMPTS):
            self.log.refresh()
            self._in_transaction = True
            try:
                result = work()
                if not dry_run:
                    self.log.commit()
                    self.gm.save()
                return result
            except Conflict:
                sleep(random() * 0.002 * attempt)
            finally:
                self._in_transaction = False
                self._discard()
        raise Conflict

    def _discard(self) -> None:
        if self.log.discard():
            self.gm.forget()
            self.players.forget()

    def _stage(self, command: Command, options: Options) -> Recorded:
        check_limits(command)
        before = self.gm.state()
        proposal = propose(self.gm, command, options, self.roller)
        entry = Entry(
            number=self.gm.head + 1,
            at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            session=before.session or (proposal.state or before).session,
            author=self.author,
            secret=proposal.secret,
            command=proposal.command,
            events=proposal.events,
            corrections=proposal.corrections,
            rulings=proposal.rulings,
            prev=self.log.head.hash,
        )
        self.log.stage(entry)
        if proposal.state:
            reach = entry.number - min((c.entry for c in entry.corrections), default=entry.number)
            self.gm.arrive(proposal.state, replayed=reach)
        return Recorded(entry, before, self.gm.state(), proposal.warnings)

    def close(self) -> None:
        """Keep what a long replay has learnt, and let go of the file."""
        self.gm.save()
        self.players.save()
        self.log.close()
