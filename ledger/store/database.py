"""Opening the one SQLite file, and putting its failures into the user's words."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from ledger.entry import FORMAT
from ledger.errors import Conflict, StoreError, TooNew, remedy

APPLICATION_ID = int.from_bytes(b"PbtA")
WAIT_SECONDS = 30.0

ENTRIES = "stored_events"
SCHEMA = (
    f"CREATE TABLE {ENTRIES} (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
    "PRIMARY KEY (originator_id, originator_version))"
)
"""eventsourcing's table, spelt out because it is part of the file format."""


_FAILURES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED"): (
        "busy",
        "Another program is holding {path}.",
        "Close it, then try again.",
    ),
    ("SQLITE_READONLY_DBMOVED",): (
        "moved",
        "{path} was moved or replaced while open, so nothing was recorded.",
        "Open it again.",
    ),
    ("SQLITE_READONLY_ROLLBACK",): (
        "cut-short",
        "A write to {path} was cut short, and can't be rolled back while it is read-only.",
        "Make it writable, or copy it together with its -journal file.",
    ),
    ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM"): (
        "read-only",
        "{what} is read-only, so nothing was recorded.",
        "Make it writable, or work on a copy.",
    ),
    ("SQLITE_FULL", "SQLITE_IOERR"): (
        "disk-failure",
        "The disk with {path} is full or failing, so nothing was recorded.",
        "Free some space and try again. The campaign is as it was.",
    ),
}
"""By how SQLite's name for the failure starts; the first that fits counts."""


class Corrupt(StoreError):
    """SQLite can't read part of the file, or can't be trusted with it."""


class NoCampaign(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            "not-a-campaign",
            "{path} is not a campaign.",
            remedy("choose-campaign"),
            remedy("salvage"),
            path=path,
        )


class _Connection(SQLiteConnection):
    def commit(self) -> None:
        """SQLite leaves the transaction open, and the file locked, when a reader outlasts a commit."""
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

    read_only = False

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(
            self.db_name, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA trusted_schema=OFF")
            connection.execute("PRAGMA cell_size_check=ON")
            connection.execute("PRAGMA synchronous=EXTRA")
            connection.execute(f"PRAGMA query_only={self.read_only}")
            connection.set_authorizer(_no_triggers_or_views)
        except BaseException:
            connection.close()
            raise
        return _Connection(connection, max_age=None)


def _no_triggers_or_views(action: int, *names: str | None) -> int:
    """A campaign has neither, so a stranger's file can't use them to run SQL of its own."""
    return sqlite3.SQLITE_OK if names[-1] is None else sqlite3.SQLITE_DENY


class Database:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        """Connect to a file that exists. Nothing here can create one."""
        self.path, self._read_only = path, read_only
        uri = f"{path.absolute().as_uri()}?mode=rw"
        self.datastore = SQLiteDatastore(uri, originator_id_type="text")
        self.datastore.pool = pool = _Pool(db_name=uri)
        pool.read_only = read_only

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[sqlite3.Cursor]:
        with self.guard(), self.datastore.transaction(commit=commit) as cursor:
            yield cursor.sqlite_cursor

    def select(self, statement: str, *values: object) -> list[Any]:
        with self.transaction() as cursor:
            cursor.row_factory = None
            return cursor.execute(statement, values).fetchall()

    def lay_out(self) -> None:
        """Make an empty file a campaign."""
        with self.transaction(commit=True) as cursor:
            cursor.execute(f"PRAGMA application_id={APPLICATION_ID}")
            cursor.execute(f"PRAGMA user_version={FORMAT}")
            cursor.execute(SCHEMA)

    def check(self) -> None:
        """Make sure that this is a campaign, in a format that this version knows, and nothing more."""
        with self._opening():
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise NoCampaign(self.path)
        try:
            with self.transaction() as cursor:
                (application,) = cursor.execute("PRAGMA application_id").fetchone()
                (version,) = cursor.execute("PRAGMA user_version").fetchone()
                schema = cursor.execute(
                    "SELECT tbl_name, sql FROM sqlite_master WHERE sql NOT NULL"
                ).fetchall()
        except StoreError:
            # Only now is the file read by hand: closing it drops every lock that this process has on it.
            with self._opening(), self.path.open("rb") as file:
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
                remedy("salvage"),
                path=self.path,
            )
        if not self._read_only:  # another program may have left the file in WAL mode
            with suppress(sqlite3.OperationalError), self.datastore.get_connection(commit=True) as connection:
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
            raise StoreError(
                "unreadable",
                "Can't open {path}: {reason}.",
                "Check the name and its permissions.",
                path=self.path,
                reason=error.strerror,
            ) from None

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except (PersistenceError, sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> StoreError:
        code = getattr(error.__cause__ or error, "sqlite_errorname", "")
        for prefixes, (name, template, advice) in _FAILURES.items():
            if code.startswith(prefixes):
                what = f"The folder of {self.path}" if os.access(self.path, os.W_OK) else self.path
                return StoreError(name, template, advice, path=self.path, what=what)
        return self.corrupt(str(error))

    def corrupt(self, reason: str) -> Corrupt:
        template = "{path} is damaged: {reason}."
        return Corrupt("corrupt", template, remedy("salvage"), path=self.path, reason=reason)

    def close(self) -> None:
        self.datastore.close()
