"""The disposable cache of states. A snapshot that is damaged, outdated or out of place is ignored."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from ledger.errors import StoreError
from ledger.state import State
from ledger.store.database import Corrupt, Database

VERSION = 1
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

    def _sql(self, statement: str, *values: object, commit: bool = False) -> Any:
        with self._database.guard(), self._database.datastore.transaction(commit=commit) as cursor:
            cursor.execute(statement, values)
            return cursor.fetchall()

    def stored(self) -> list[Key]:
        try:
            rows = self._sql(
                f"SELECT originator_version, topic FROM {_TABLE} WHERE originator_id=?", self._view
            )
        except StoreError:
            return []
        return [
            (position, topic.removeprefix(_TOPIC))
            for position, topic in rows
            if isinstance(position, int) and position > 0 and str(topic).startswith(_TOPIC)
        ]

    def load(self, position: int) -> State | None:
        """zlib's checksum shows damage."""
        with suppress(StoreError, zlib.error, msgspec.MsgspecError, ValueError, TypeError, RecursionError):
            with self._database.guard():
                (row,) = self._recorder.select_events(self._view, gt=position - 1, lte=position)
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(row.state, _LARGEST)
            return msgspec.json.decode(data, type=State) if unpacker.eof else None
        return None

    def save(self, states: Mapping[Key, State], keep: list[Key]) -> None:
        """Add these states, and drop all others but `keep`. A cache that can't be written is no error."""
        rows = [
            StoredEvent(self._view, position, _TOPIC + head, zlib.compress(msgspec.json.encode(state), 1))
            for (position, head), state in states.items()
        ]
        kept = ",".join(str(position) for position, _ in keep)
        with suppress(StoreError):
            try:
                self._sql(
                    f"DELETE FROM {_TABLE} WHERE originator_id=? AND originator_version NOT IN ({kept})",
                    self._view,
                    commit=True,
                )
            except Corrupt:
                self.clear()
            with self._database.guard():
                self._recorder.insert_events(rows)

    def clear(self) -> None:
        """Discard every view's snapshots."""
        self._sql(f"DROP TABLE IF EXISTS {_TABLE}", commit=True)
        with self._database.guard():
            self._recorder.create_table()
