"""The tidy tables in SQLite: written to a file, or built for one read-only query.

Only this module imports sqlite-utils, which is slow to load.
"""

import math
import sqlite3
import time
from collections.abc import Collection
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from ledger.domain.errors import Refusal, StoreError, remedy
from projections.sql.tables import LINKS, SEARCHED, TABLES
from projections.story.scope import Scope

SECONDS = 10
ROWS = 250_000
ANSWER_CHARACTERS = 50_000_000
VALUE_BYTES = 10_000_000

_BATCH = 2000
_READS = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_RECURSIVE)
_READING_PRAGMAS = ("table_info", "table_list", "foreign_key_list", "index_list", "data_version")
_UNSAFE_FUNCTIONS = ("load_extension", "fts3_tokenizer")


class Found(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]


def _unwritten(error: Exception) -> StoreError:
    template = "Can't write the database: {reason}."
    return StoreError("unwritable", template, "Check that the disk has room.", reason=str(error))


def _fill(database: Database, scope: Scope, wanted: Collection[str]) -> None:
    """Create every table, and fill those wanted."""
    for name, tidy in TABLES.items():
        links = [(c, *LINKS[c]) for c in tidy.columns if c in LINKS and LINKS[c][0] != name]
        database.create_table(name, tidy.columns, pk=next(iter(tidy.columns)), foreign_keys=links)
    for source in dict.fromkeys(TABLES[name].rows for name in wanted):
        rows = source(scope, wanted)
        while batch := list(islice(rows, _BATCH)):
            for name in {name for name, _ in batch}:
                insert = f"INSERT INTO {name} VALUES ({','.join('?' * len(TABLES[name].columns))})"
                database.conn.executemany(insert, (row for table, row in batch if table == name))
    database.conn.commit()
    database.index_foreign_keys()


def write(scope: Scope, path: Path) -> None:
    """Into an empty scratch file, which needs no journal."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF")
            database = Database(connection, execute_plugins=False)
            _fill(database, scope, TABLES)
            database.table("entries").enable_fts(SEARCHED, tokenize="porter")
            connection.commit()
    except sqlite3.OperationalError as error:
        raise _unwritten(error) from None


def query(scope: Scope, sql: str) -> Found:
    """Runs on a temporary copy, never on the campaign. Only the tables that it names are filled."""
    with closing(sqlite3.connect("")) as connection:
        database = Database(connection, execute_plugins=False)
        try:
            _fill(database, scope, [name for name in TABLES if name in sql.lower()])
            if "entries_fts" in sql.lower():
                database.table("entries").enable_fts(SEARCHED, tokenize="porter")
            connection.commit()
        except sqlite3.OperationalError as error:
            raise _unwritten(error) from None
        deadline = time.monotonic() + SECONDS
        connection.execute("PRAGMA query_only=ON")
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, VALUE_BYTES)
        connection.set_authorizer(_reads_only)
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        try:
            return _fetch(database.execute(sql))
        except (sqlite3.Error, ValueError) as error:
            if str(error) == "interrupted" and time.monotonic() <= deadline:
                raise KeyboardInterrupt from None  # SQLite swallows one that lands in the progress handler
            raise _explained(error, sql) from None


def _reads_only(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    allowed = (
        action in _READS
        or (action == sqlite3.SQLITE_FUNCTION and second not in _UNSAFE_FUNCTIONS)
        or (action == sqlite3.SQLITE_PRAGMA and str(first).lower() in _READING_PRAGMAS)
        # Opening a virtual table such as json_each asks this. SQLite itself refuses a real update.
        or (action == sqlite3.SQLITE_UPDATE and first == "sqlite_master")
    )
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def _fetch(cursor: sqlite3.Cursor) -> Found:
    if not cursor.description:
        raise Refusal("not-a-query", "That is not a query.", "Try: select * from rolls", _tables())
    found, size = Found([], []), 0
    for name, *_ in cursor.description:
        spellings = (name, *(f"{name}_{n}" for n in range(2, len(found.columns) + 2)))
        found.columns.append(next(s for s in spellings if s not in found.columns))
    for row in cursor:
        found.rows.append(tuple(map(_portable, row)))
        size += sum(len(value) if isinstance(value, str) else 4 for value in found.rows[-1])
        if len(found.rows) > ROWS or size > ANSWER_CHARACTERS:
            raise Refusal(
                "too-large",
                "The answer is too large: the limit is {rows:,} rows or {characters:,} characters.",
                "Add a LIMIT.",
                remedy("export", form="sqlite"),
                rows=ROWS,
                characters=ANSWER_CHARACTERS,
            )
    return found


def _portable(value: Any) -> Any:
    """JSON has neither bytes nor infinity."""
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _tables() -> str:
    return f"Tables: {', '.join(TABLES)}, entries_fts."


def _explained(error: Exception, sql: str) -> Refusal:
    message = str(error).rstrip(".")
    if message == "interrupted":
        return Refusal(
            "too-slow",
            "The query was stopped after {seconds} seconds.",
            "Look for a join without a condition, or a recursion without an end.",
            seconds=SECONDS,
        )
    if any(sign in message for sign in ("authoriz", "readonly", "may not be modified")):
        return Refusal("read-only", "A query can only read.", "Use SELECT.", remedy("fix", entry="ENTRY"))
    named = [f"{name}: {', '.join(t.columns)}" for name, t in TABLES.items() if name in sql.lower()]
    return Refusal("bad-query", "SQLite says: {reason}.", *named, _tables(), reason=message)
