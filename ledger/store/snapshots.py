"""The disposable snapshots in the file. One that is damaged, outdated or out of place is ignored."""

import os
import zlib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import astuple
from typing import Any, Self

import msgspec
from eventsourcing.persistence import EventStore, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from ledger.domain.errors import Conflict, StoreError
from ledger.domain.state import State
from ledger.store.database import SNAPSHOTS, STREAM
from ledger.store.failures import Corrupt
from ledger.store.log import Log

VERSION = 19
"""Raise this whenever `State` or `evolve` changes."""

_TOPIC = f"state.v{VERSION}:"
_LARGEST = 100_000_000
_UNREADABLE = (StoreError, zlib.error, msgspec.MsgspecError, ValueError, TypeError, RecursionError)


class Snapshot(msgspec.Struct, frozen=True):
    """A state as it stood just after one entry. No later entry changes that, so it never goes stale."""

    originator_id: str
    originator_version: int
    state: State

    @classmethod
    def take(cls, aggregate: Any) -> Self:
        """Return a snapshot of an aggregate, which shares its state."""
        return cls(aggregate.id, aggregate.version, aggregate.state)


class _SnapshotMapper(Mapper[str]):
    """A topic holds the hash of the snapshot's entry, which ties it to the whole history before it."""

    def __init__(self, log: Log) -> None:
        self._log = log

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        version, packed = domain_event.originator_version, msgspec.json.encode(domain_event.state)
        topic = _TOPIC + self._log.hash_at(version)
        return StoredEvent(_view(domain_event.originator_id), version, topic, zlib.compress(packed, 1))

    def to_domain_event(self, stored_event: StoredEvent) -> Snapshot:
        version, unpacker = stored_event.originator_version, zlib.decompressobj()
        if stored_event.topic != _TOPIC + self._log.hash_at(version):
            raise ValueError("it is of another history")
        packed = unpacker.decompress(stored_event.state, _LARGEST)  # the library's compressor has no limit
        if not unpacker.eof:  # which is where zlib's checksum is
            raise ValueError("it is cut short")
        return Snapshot(str(stored_event.originator_id), version, msgspec.json.decode(packed, type=State))


def _view(aggregate_id: str) -> str:
    """Return the name under which released files hold an aggregate's snapshots."""
    return "gm" if aggregate_id == STREAM else aggregate_id


class SnapshotTable:
    """The snapshots in the file. The library only ever adds to them, so deleting is done in SQL."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._database = log.database
        self._recorder = SQLiteAggregateRecorder(log.database, SNAPSHOTS)
        self._store = EventStore(_SnapshotMapper(log), self._recorder)

    def versions(self, aggregate_id: str) -> set[int]:
        """Return the entries of this log that seem to have a snapshot, without loading any."""
        query = f"SELECT originator_version FROM {SNAPSHOTS} WHERE originator_id=? AND topic LIKE ?"
        with suppress(StoreError):
            rows = self._database.select(query, _view(aggregate_id), f"{_TOPIC}%")
            return {n for (n,) in rows if isinstance(n, int) and 0 < n <= self._log.head.number}
        return set()

    def load(self, aggregate_id: str, version: int) -> Snapshot | None:
        """Return the snapshot at that entry, or None if it can't be used."""
        with suppress(*_UNREADABLE):
            (found,) = self._store.get(_view(aggregate_id), gt=version - 1, lte=version)
            assert isinstance(found, Snapshot)
            return Snapshot(aggregate_id, version, found.state)
        return None

    def save(self, aggregate_id: str, snapshots: Sequence[Snapshot], keep: Collection[int]) -> None:
        """Store these, and drop the aggregate's others but for `keep`. Failing to is no error."""
        with suppress(StoreError):
            try:
                self._replace(aggregate_id, snapshots, keep)
            except (Corrupt, Conflict):
                self.clear()
                self._replace(aggregate_id, snapshots, ())

    def _replace(self, aggregate_id: str, snapshots: Sequence[Snapshot], keep: Collection[int]) -> None:
        """Use one transaction where the library's `put` would be a second, since each waits for the disk."""
        rows = [astuple(self._store.mapper.to_stored_event(snapshot)) for snapshot in snapshots]
        others = f"originator_id=? AND originator_version NOT IN ({','.join(map(str, keep))})"
        with self._database.transaction(commit=True) as cursor:
            cursor.execute(f"DELETE FROM {SNAPSHOTS} WHERE {others}", (_view(aggregate_id),))
            cursor.executemany(self._recorder.insert_events_statement, rows)

    def clear(self) -> None:
        """Discard every snapshot. A table too damaged to drop is set aside."""
        try:
            self._renew(f"DROP TABLE IF EXISTS {SNAPSHOTS}")
        except Corrupt:
            self._renew(f"ALTER TABLE {SNAPSHOTS} RENAME TO damaged_{os.urandom(4).hex()}")

    def _renew(self, removal: str) -> None:
        with self._database.transaction(commit=True) as cursor:
            for statement in (removal, *self._recorder.create_table_statements):
                cursor.execute(statement)
