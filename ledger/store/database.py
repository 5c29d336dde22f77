"""The connection to the one SQLite file, kept true to whatever file has the campaign's name."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from ledger.disk import files, windows
from ledger.domain.errors import Conflict, StoreError, TooNew, remedy
from ledger.domain.events import FORMAT
from ledger.store import failures, interrupts, journal
from ledger.store.codec import Sealed
from ledger.store.failures import Corrupt, DiskFailure, Gone, NoCampaign, Replaced

APPLICATION_ID = int.from_bytes(b"PbtA")
WAIT_SECONDS = 30.0

STREAM = "campaign"
ENTRIES = "stored_events"
SNAPSHOTS = "stored_snapshots"
SCHEMA = (
    f"CREATE TABLE {ENTRIES} (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
    "PRIMARY KEY (originator_id, originator_version))"
)
"""eventsourcing's table, spelt out because it is part of the file format."""

_HOLDS = (
    f"SELECT 1 FROM {ENTRIES} WHERE originator_id=? AND originator_version=? "
    "AND CAST(ifnull(state, '') AS BLOB)=?"
)
_DURABLE = ("synchronous=EXTRA", "fullfsync=ON")  # a plain fsync on macOS stops at the drive's cache
_SCRATCH = ("synchronous=OFF", "journal_mode=MEMORY")  # it is flushed once it is whole, or thrown away

_LOCKS: WeakValueDictionary[str, RLock] = WeakValueDictionary()
"""One for each file. Reading it by hand drops every lock that this process has on it, so none may be held."""


class _Connection(SQLiteConnection):
    def commit(self) -> None:
        """Commit, or else roll back: SQLite leaves the file locked when a reader outlasts a commit."""
        try:
            super().commit()
        except sqlite3.Error:
            self.rollback()
            raise


class _Pool(SQLiteConnectionPool):
    """The one place that reaches inside eventsourcing, whose own connections force WAL.

    With a rollback journal the one file is the whole campaign between writes, and a read-only folder
    can be read. Even a reader opens the file for writing if it may, to roll back a write cut short.
    """

    pragmas: tuple[str, ...] = ()

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(
            self.db_name, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.row_factory = sqlite3.Row
            for pragma in ("trusted_schema=OFF", "cell_size_check=ON", *self.pragmas):
                connection.execute(f"PRAGMA {pragma}")
            connection.set_authorizer(_no_triggers_or_views)
        except BaseException:
            connection.close()
            raise
        return _Connection(connection, max_age=None)


def _no_triggers_or_views(action: int, *names: str | None) -> int:
    """Deny both. A campaign has neither, and a stranger's file could run SQL of its own by them."""
    return sqlite3.SQLITE_OK if names[-1] is None else sqlite3.SQLITE_DENY


def _stamp(file: Path) -> tuple[int, ...]:
    """Return a value that changes when the file is written to or replaced."""
    try:
        found = file.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Database(SQLiteDatastore):
    """The datastore of one campaign, on which threads take turns.

    `anchor` is the last entry seen, without which the file is another copy.
    """

    def __init__(self, path: Path, *, read_only: bool = False, scratch: Path | None = None) -> None:
        """Connect to a file that exists: `path`, or the `scratch` file that is to take that name."""
        self.path, self.read_only, self.is_scratch = path, read_only, scratch is not None
        self.file = (scratch or path).absolute()
        self.anchor: Sealed | None = None
        self.has_failed = False
        self._lock = _LOCKS.setdefault(os.path.realpath(self.file), RLock())
        self._is_guarded = False
        self._seen: tuple[int, ...] | None = None
        self._uri = f"file:{quote(os.fsencode(self.file), safe='')}?mode=rw"  # with no host, even for a share
        super().__init__(self._uri, originator_id_type="text")
        self._connect()

    def _connect(self) -> None:
        self.pool.close()
        self.pool = pool = _Pool(db_name=self._uri)
        pool.pragmas = (*(_SCRATCH if self.is_scratch else _DURABLE), f"query_only={self.read_only}")

    def factory(self, env: Environment) -> SQLiteFactory:
        """Return the library's infrastructure factory, on this datastore rather than one of its own."""
        factory = SQLiteFactory(Environment(env.name, env | {SQLiteFactory.SQLITE_DBNAME: self._uri}))
        factory.datastore = self
        return factory

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """Give a cursor inside `guard`. The library's recorders do all their work through this."""
        with self.guard(writes=commit), super().transaction(commit=commit) as cursor:
            yield cursor

    def select(self, statement: str, *values: object) -> list[Any]:
        """Return the rows of a query, as tuples."""
        with self.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None
            return cursor.sqlite_cursor.execute(statement, values).fetchall()

    def holds(self, row: Sealed) -> bool:
        """Return whether the file has exactly this row."""
        return bool(self.select(_HOLDS, STREAM, row.number, row.line))

    def lay_out(self) -> None:
        """Make an empty file a campaign."""
        with self.transaction(commit=True) as cursor:
            cursor.execute(f"PRAGMA application_id={APPLICATION_ID}")
            cursor.execute(f"PRAGMA user_version={FORMAT}")
            cursor.execute(SCHEMA)
        SQLiteAggregateRecorder(self, SNAPSHOTS).create_table()

    def check(self) -> None:
        """Make sure that this is a campaign, in a format that this version knows, and nothing more."""
        files.check_name(self.path)
        with self._opening():
            if not stat.S_ISREG(self.file.stat().st_mode):
                raise NoCampaign(self.path)
        try:
            with self.transaction(commit=False) as cursor:
                execute = cursor.sqlite_cursor.execute
                (application,) = execute("PRAGMA application_id").fetchone()
                (version,) = execute("PRAGMA user_version").fetchone()
                schema = execute("SELECT tbl_name, sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
        except StoreError:
            with self._lock, self._opening(), self.file.open("rb") as file:
                header = file.read(100)
            self._check_marks(int.from_bytes(header[68:72]), int.from_bytes(header[60:64]))
            raise
        self._check_marks(application, version)
        if [sql for table, sql in schema if str(table).lower() == ENTRIES] != [SCHEMA] or any(
            not str(sql).startswith(("CREATE TABLE ", "CREATE INDEX ")) for _, sql in schema
        ):
            raise Corrupt(
                "foreign-schema",
                "{path} has tables, views or triggers that pbta did not make.",
                remedy("salvage", campaign=self.path),
                path=self.path,
            )
        if not self.read_only:  # another program may have left the file in WAL mode
            with (
                self.guard(),
                suppress(sqlite3.OperationalError),
                self.get_connection(commit=True) as connection,
            ):
                connection.cursor().execute("PRAGMA journal_mode=DELETE")

    def _check_marks(self, application: int, version: int) -> None:
        if application != APPLICATION_ID:
            raise NoCampaign(self.path) from None
        if version > FORMAT:
            raise TooNew(str(self.path)) from None

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise StoreError(
                "no-campaign",
                "There is no campaign at {path}.",
                "Check the name.",
                remedy("new-campaign"),
                path=self.path,
            ) from None
        except OSError as error:
            if windows.is_held_against_writers(self.file):
                raise files.held(self.path) from None
            raise StoreError(
                "unreadable",
                "Can't open {path}: {reason}.",
                "Check the name and its permissions.",
                path=self.path,
                reason=error.strerror,
            ) from None

    @contextmanager
    def guard(self, *, writes: bool = False) -> Iterator[None]:
        """Run a use of the connection on the right file, with Ctrl-C put off and any failure explained."""
        with self._lock:
            if self._is_guarded:
                with self._explaining():
                    yield
                return
            with interrupts.postponed():
                self._is_guarded = True
                try:
                    if not self.is_scratch:
                        self._follow_the_name()
                        if writes:
                            self.check_anchor()
                    with self._explaining():
                        yield
                    if writes:
                        self._note_own_write()
                finally:
                    self._is_guarded = False

    def has_changed(self) -> bool:
        """Return whether the file's size or times have changed since it was last used."""
        return _stamp(self.file) != self._seen

    def check_anchor(self) -> None:
        """Raise `Replaced` if the file lacks the last entry seen. Its times may be too coarse to tell."""
        with self.guard():
            self.select("PRAGMA shrink_memory")
            if self.anchor and not self.holds(self.anchor):
                self._seen = None
                raise Replaced(self.path)

    def _follow_the_name(self) -> None:
        """Connect afresh if the file has changed.

        A connection keeps the pages of a file that is written over, and all of one that is moved over.
        It would even take the new file's journal for its own.
        """
        if (stamp := _stamp(self.file)) == self._seen:
            return
        self._seen = None
        if journal.is_anothers(self.file):
            raise failures.anothers_journal(self.file, self.path)
        if self.anchor:
            self._connect()
            if not stamp:
                raise Gone(self.path)
            try:
                self.check()
                self.check_anchor()
            except (Corrupt, NoCampaign):
                raise Gone(self.path) from None
        self._seen = stamp

    def _note_own_write(self) -> None:
        stamp = _stamp(self.file)
        if self._seen and stamp[:1] == self._seen[:1]:
            self._seen = stamp

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except (PersistenceError, sqlite3.Error, UnicodeDecodeError) as error:
            failure = failures.explained(error, self.file, self.path)
            if isinstance(failure, DiskFailure | Replaced):
                self.has_failed = True
                self._seen = None
            if failure.code == "busy":  # Windows may have let it connect only for reading
                self._seen = None
            raise failure from None

    def close(self) -> None:
        """Let go of the file for good."""
        with self._lock, interrupts.postponed():
            self.anchor = None  # so that nothing connects again
            super().close()

    def __del__(self) -> None:
        self.pool.close()  # without `close`, since the collector may run while any lock is held
