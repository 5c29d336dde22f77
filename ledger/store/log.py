"""The append-only log of a campaign: entries in, entries out, each checked against the chain."""

import os
import warnings
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, starmap
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from ledger.disk import files
from ledger.domain.errors import Damaged, StoreError, Unconfirmed, remedy
from ledger.entry import Entry
from ledger.store import codec, failures, interrupts, journal
from ledger.store.codec import Sealed
from ledger.store.database import ENTRIES, STREAM, Database
from ledger.store.failures import Corrupt, DiskFailure
from ledger.store.snapshots import Snapshots

PAGE = 1000
REMEMBERED = 5000

_NUMBER = attrgetter("number")

# Long reads go round the recorder. Its rows cost as much again as SQLite's, and it can filter by topic
# only in row-id order, which another program may have upset.
_ROWS = (
    f"SELECT originator_version, topic, CAST({{}} AS BLOB) FROM {ENTRIES} WHERE originator_id=? "
    f"AND originator_version>? AND originator_version<=? AND {{}} ORDER BY originator_version LIMIT {PAGE}"
)
_ANY = _ROWS.format("state", "state NOT NULL")  # such a row shows as a gap; `ifnull` would copy every line
_CORRECTIONS = _ROWS.format("ifnull(state, '')", f"topic='{codec.CORRECTION}'")
_HOLDING = _ROWS.format("state", "instr(CAST(state AS BLOB), ?)")


class _Mapper(Mapper[str]):
    """Entries arrive already sealed. Unlike the default mapper, this one never imports a stored topic."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(STREAM, domain_event.number, domain_event.topic, domain_event.line)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        state = stored_event.state
        line = state if isinstance(state, bytes) else str(state).encode()
        return Sealed(stored_event.originator_version, stored_event.topic, line)


class Log:
    """Staged entries read like stored ones, until `commit` stores them all or `discard` forgets them."""

    def __init__(self, database: Database) -> None:
        self.database = database
        recorder = SQLiteApplicationRecorder(database.datastore)
        self._store: EventStore[Any] = EventStore(_Mapper(JSONTranscoder()), recorder)
        self._staged: list[Sealed] = []
        self._staged_corrections: list[Sealed] = []
        self._stored = Sealed(0, "", b"")
        self._last_pages: deque[list[Sealed]] = deque(maxlen=4)
        """The last that a long read reached. The entries that its own cite are mostly on them too."""
        self.recent: deque[Sealed] | None = None
        """The latest stored rows, once `remember` has been called."""

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> "Log":
        log = cls(Database(path, read_only=read_only))
        try:
            log.database.check()
        except BaseException:
            log.close()
            raise
        return log

    @classmethod
    @contextmanager
    def creating(cls, path: Path, *, private: bool = False) -> Iterator["Log"]:
        """An empty log that appears at `path` only if the block succeeds, and never over another file."""
        with files.building(path, private=private) as scratch:
            log = cls(Database(path, scratch=scratch))
            try:
                log.database.lay_out()
                Snapshots(log.database, "").clear()
                yield log
            finally:
                log.close()
            if (
                log.database.has_failed
            ):  # perhaps unremarked, in the cache, and there is no journal to mend it
                raise DiskFailure(path)

    def close(self) -> None:
        self.database.close()

    @property
    def head(self) -> Sealed:
        """The last entry, as of the last `refresh`."""
        return self._staged[-1] if self._staged else self._stored

    @property
    def stored(self) -> Sealed:
        """The last entry that is not merely staged."""
        return self._stored

    def refresh(self) -> None:
        """Take in what other processes have stored. Staged entries keep the head that they were built on."""
        if not self._staged:
            last = self._select(desc=True, limit=1)
            if last and isinstance(last[0].number, int):
                self._arrive(last[0])
            elif not self.database.is_scratch:
                raise failures.corrupt(self.database.path, "its last entry can't be found")

    def keep_up(self) -> None:
        """`refresh`, but only if the file seems to have changed, which is quicker to ask."""
        if self.database.has_changed():
            self.refresh()

    def _arrive(self, last: Sealed) -> None:
        if self.database.anchor not in (None, last):
            self.database.check_anchor()
        self._stored = self.database.anchor = last
        if self.recent is not None:
            after = max(self.recent[-1].number if self.recent else 0, last.number - REMEMBERED)
            try:
                self.recent.extend(self._matching(_ANY, after, last.number))
            except Corrupt:  # damage to old pages must not stop play
                self.recent = deque([last], REMEMBERED)

    def remember(self) -> None:
        """From now on, hold the latest rows in memory, to outlast a copy over the file."""
        if self.recent is None:
            self.recent = deque(maxlen=REMEMBERED)
            self.refresh()

    def stage(self, entry: Entry) -> None:
        sealed = codec.seal(entry)
        self._staged.append(sealed)
        if entry.corrections:
            self._staged_corrections.append(sealed)

    def commit(self) -> None:
        """Store the staged entries atomically, or raise `Conflict` if their numbers have been taken."""
        self.append(self._staged)
        self.discard(after=0)

    def discard(self, *, after: int) -> None:
        """Forget the staged entries that follow this one."""
        for staged in (self._staged, self._staged_corrections):
            while staged and staged[-1].number > after:
                staged.pop()

    def append(self, rows: Sequence[Sealed]) -> None:
        if not rows:
            return
        with interrupts.postponed():
            is_confirmed = self._put(rows)
            self._stored = self.database.anchor = rows[-1]
            if self.recent is not None:
                self.recent.extend(rows)
        if not is_confirmed:
            warnings.warn(Unconfirmed(f"#{rows[-1].number} is recorded"), stacklevel=1)

    def _put(self, rows: Sequence[Any]) -> bool:
        """False if they are stored though the disk failed, as when it is a commit's last sync that fails."""
        is_begun = False
        try:
            with self.database.guard(writes=True):
                is_begun = True
                self._store.put(rows)
        except DiskFailure:
            if is_begun and not self.database.is_scratch and self._outlived_failure(rows[-1]):
                return False
            raise
        return True

    def _outlived_failure(self, last: Sealed) -> bool:
        try:
            return self.database.holds(last)
        except StoreError:
            if os.path.lexists(journal.beside(self.database.file)):  # so it will be rolled back
                return False
            raise StoreError(
                "unknown-outcome",
                "The disk with {path} is failing, and #{entry} may or may not be recorded.",
                "Look before you try again.",
                remedy("see-log"),
                path=self.database.path,
                entry=last.number,
            ) from None

    def append_all(self, rows: Iterable[Sealed]) -> None:
        """Fill a new log, a page at a time."""
        remaining = iter(rows)
        while page := list(islice(remaining, PAGE)):
            self.append(page)

    def _select(self, **bounds: Any) -> list[Sealed]:
        with self.database.guard():
            found: list[Any] = list(self._store.get(STREAM, **bounds))
        return found

    def _page(self, query: str, after: int, upto: int, *more: object) -> list[Sealed]:
        return list(starmap(Sealed, self.database.select(query, STREAM, after, upto, *more)))

    def _matching(self, query: str, after: int, upto: int, *more: object) -> Iterator[Sealed]:
        stop = min(upto, self._stored.number)
        while after < stop:
            found = self._page(query, after, stop, *more)
            yield from found
            after = found[-1].number if len(found) == PAGE else stop

    def rows(self, after: int, upto: int) -> Iterator[Sealed]:
        """The stored rows in (after, upto], unchecked but for gaps."""
        return chain.from_iterable(self.pages(after, upto))

    def pages(self, after: int, upto: int) -> Iterator[list[Sealed]]:
        """The same, some at a time."""
        stored = self._stored.number
        while after < min(upto, stored):
            page = _unbroken(self._page_past(after, min(upto, stored)), after)
            if not page:
                raise Damaged(after + 1, "it is missing")
            yield page
            after += len(page)
        if staged := self._staged[max(after - stored, 0) : max(upto - stored, 0)]:
            yield staged

    def _page_past(self, after: int, upto: int) -> list[Sealed]:
        for held in self._last_pages:
            if held[0].number <= after + 1 and upto <= held[-1].number:
                return held[after + 1 - held[0].number : upto + 1 - held[0].number]
        page = self._page(_ANY, after, upto)
        if len(page) == PAGE and (page[0].number, page[-1].number) == (after + 1, after + PAGE):
            self._last_pages.append(page)
        return page

    def hash_at(self, number: int) -> str:
        return next(self.rows(number - 1, number)).hash

    def entry(self, number: int) -> Entry:
        return next(self.entries(number - 1, number))

    def with_key(self, key: str, after: int) -> Iterator[Entry]:
        """The entries past `after` that were recorded under this key."""
        rows = self._rows_holding(b'"key":' + msgspec.json.encode(key), after, self.head.number)
        return (entry for row in rows if (entry := checked(row, None)).key == key)

    def holding(self, texts: Iterable[str], is_wanted: Callable[[bytes], bool], upto: int) -> Iterator[Entry]:
        for text in texts:
            rows = self._rows_holding(text.encode(), 0, upto)
            yield from (checked(row, None) for row in rows if is_wanted(row.line))

    def _rows_holding(self, text: bytes, after: int, upto: int) -> Iterator[Sealed]:
        yield from self._matching(_HOLDING, after, upto, text)
        yield from (row for row in self._staged if after < row.number <= upto and text in row.line)

    def entries(self, after: int, upto: int, previous: str | None = None) -> Iterator[Entry]:
        """The entries in (after, upto]. `previous` is the hash that the first must follow, if known."""
        previous = previous if after else ""
        for row in self.rows(after, upto):
            yield checked(row, previous)
            previous = row.hash

    def corrections(self, after: int, upto: int) -> Iterator[Entry]:
        """Only those entries in (after, upto] that correct earlier ones."""
        yield from (checked(row, None) for row in self._matching(_CORRECTIONS, after, upto))
        staged = self._staged_corrections
        for row in staged[bisect_right(staged, after, key=_NUMBER) :]:
            if row.number <= upto:
                yield checked(row, None)

    def scan(self) -> Iterator[Sealed]:
        """Every stored row, unchecked, without trusting the last to say how many there are."""
        after = 0
        while rows := self._select(gt=after, limit=PAGE):
            yield from rows
            after += len(rows)


def _unbroken(page: list[Sealed], after: int) -> list[Sealed]:
    """Its rows as far as they are numbered on from `after`."""
    numbers = list(map(_NUMBER, page))
    if numbers == list(range(after + 1, after + 1 + len(page))):
        return page
    return page[: next(index for index, number in enumerate(numbers) if number != after + 1 + index)]


def chained(rows: Iterable[Sealed]) -> Iterator[Sealed]:
    """A log's rows from the first, checked, until the end or until `Damaged` names the first bad one."""
    previous = ""
    for number, row in enumerate(rows, 1):
        if row.number != number:
            raise Damaged(number, "it is missing")
        checked(row, previous)
        previous = row.hash
        yield row


def whole_part(rows: Iterator[Sealed]) -> tuple[Sealed, Damaged | None]:
    """The last row that follows from the first, and what ends the chain there if it is not the last."""
    last = Sealed(0, "", b"")
    try:
        for last in chained(rows):  # noqa: B007
            pass
    except Damaged as damage:
        return last, damage
    return last, None


def checked(row: Sealed, previous: str | None) -> Entry:
    entry = codec.unseal(row.number, row.line)
    if previous is not None and entry.prev != previous:
        raise Damaged(max(row.number - 1, 1), f"#{row.number} does not follow from it")
    if row.topic != codec.topic_of(entry):
        raise Damaged(row.number, "it is filed under the wrong topic")
    return entry
