"""Opening the one SQLite file, and putting its failures into the user's words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from ledger.entry import FORMAT
from ledger.errors import Conflict, StoreError, TooNew

APPLICATION_ID = int.from_bytes(b"PbtA")
WAIT_SECONDS = 30


class Corrupt(StoreError):
    """SQLite itself can't read part of the file."""


class _Pool(SQLiteConnectionPool):
    """The one place that reaches inside eventsourcing, whose own connections force WAL.

    With a rollback journal the one file is the whole campaign between writes, and a read-only folder
    can be read.
    """

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(
            self.db_name, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA trusted_schema=OFF")
        connection.execute("PRAGMA synchronous=EXTRA")
        connection.set_authorizer(_no_triggers_or_views)
        return SQLiteConnection(connection, max_age=None)


def _no_triggers_or_views(action: int, *names: str | None) -> int:
    """A campaign has neither, so a stranger's file can't use them to run SQL of its own."""
    return sqlite3.SQLITE_DENY if names[-1] else sqlite3.SQLITE_OK


class Database:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        """Connect to a file that exists. Nothing here can create one."""
        self.path = path
        uri = f"{path.absolute().as_uri()}?mode={'ro' if read_only else 'rw'}"
        self.datastore = SQLiteDatastore(uri, originator_id_type="text")
        self.datastore.pool = _Pool(db_name=uri)

    def stamp(self) -> None:
        """Mark an empty file as a campaign."""
        with self.guard(), self.datastore.transaction(commit=True) as cursor:
            cursor.execute(f"PRAGMA application_id={APPLICATION_ID}")
            cursor.execute(f"PRAGMA user_version={FORMAT}")

    def check(self) -> None:
        """Make sure that this is a campaign, in a format that this version knows."""
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except FileNotFoundError:
            raise StoreError(
                f"There is no campaign at {self.path}.", "Check the name, or start one: pbta new"
            ) from None
        except OSError as error:
            raise StoreError(
                f"Can't open {self.path}: {error.strerror}.", "Check the name and its permissions."
            ) from None
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
            remedy = (
                "Load an export with pbta import." if b'{"' in header[:8] else "Name a .pbta file with -c."
            )
            raise StoreError(f"{self.path} is not a campaign.", remedy)
        if int.from_bytes(header[60:64]) > FORMAT:
            raise TooNew(str(self.path))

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
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return StoreError(f"Another program is holding {self.path}.", "Close it, then try again.")
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            what = self.path if not os.access(self.path, os.W_OK) else f"The folder of {self.path}"
            return StoreError(
                f"{what} is read-only, so nothing was recorded.", "Make it writable, or work on a copy."
            )
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return StoreError(
                f"The disk with {self.path} is full or failing, so nothing was recorded.",
                "Free some space and try again. The campaign is as it was.",
            )
        return Corrupt(f"{self.path} is damaged: {error}.", "Save what can be read: pbta salvage NEW.pbta")

    def close(self) -> None:
        self.datastore.close()
