"""The disposable cache of states. A snapshot that is damaged, outdated or out of place is ignored."""

import os
import zlib
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from eventsourcing.sqlite import SQLiteAggregateRecorder

from ledger.domain.errors import Conflict, StoreError
from ledger.domain.state import State
from ledger.store.database import Database
from ledger.store.failures import Corrupt

VERSION = 10
"""Raise this whenever `State` or `evolve` changes."""

KEPT = 5
_TABLE = "stored_snapshots"
_TOPIC = f"state.v{VERSION}:"
_LARGEST = 100_000_000

Key = tuple[int, str]
"""A position in the log, and the hash of the entry there."""


class Snapshots:
    """The states of one view: the GM's or the players'."""

    def __init__(self, database: Database, view: str) -> None:
        self._database, self._view = database, view
        self._recorder = SQLiteAggregateRecorder(database.datastore, _TABLE)

    def stored(self) -> list[Key]:
        try:
            rows = self._database.select(
                f"SELECT originator_version, topic FROM {_TABLE} WHERE originator_id=?", self._view
            )
        except StoreError:
            return []
        return [
            (position, topic.removeprefix(_TOPIC))
            for position, topic in rows
            if isinstance(position, int) and position > 0 and str(topic).startswith(_TOPIC)
        ]

    def load(self, key: Key) -> State | None:
        """zlib's checksum shows damage."""
        position, head = key
        with suppress(StoreError, zlib.error, msgspec.MsgspecError, ValueError, TypeError, RecursionError):
            with self._database.guard():
                (row,) = self._recorder.select_events(self._view, gt=position - 1, lte=position)
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(row.state, _LARGEST)
            return (
                msgspec.json.decode(data, type=State) if unpacker.eof and row.topic == _TOPIC + head else None
            )
        return None

    def save(self, states: Mapping[Key, State], keep: list[Key]) -> None:
        """Add these states, and drop all others but `keep`. A cache that can't be written is no error."""
        rows = [
            (self._view, position, _TOPIC + head, zlib.compress(msgspec.json.encode(state), 1))
            for (position, head), state in states.items()
        ]
        with suppress(StoreError):
            try:
                self._replace(rows, keep)
            except (Corrupt, Conflict):
                self.clear()
                self._replace(rows, [])

    def _replace(self, rows: list[tuple[str, int, str, bytes]], keep: list[Key]) -> None:
        kept = ",".join(str(position) for position, _ in keep)
        with self._database.transaction(commit=True) as cursor:
            cursor.execute(
                f"DELETE FROM {_TABLE} WHERE originator_id=? AND originator_version NOT IN ({kept})",
                (self._view,),
            )
            cursor.executemany(self._recorder.insert_events_statement, rows)

    def clear(self) -> None:
        """Discard every view's snapshots. A table too damaged to drop is set aside."""
        try:
            self._renew(f"DROP TABLE IF EXISTS {_TABLE}")
        except Corrupt:
            self._renew(f"ALTER TABLE {_TABLE} RENAME TO damaged_{os.urandom(4).hex()}")

    def _renew(self, removal: str) -> None:
        with self._database.transaction(commit=True) as cursor:
            for statement in (removal, *self._recorder.create_table_statements):
                cursor.execute(statement)
