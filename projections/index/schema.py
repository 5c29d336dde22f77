"""The tables of the index, and those of `query` and the SQLite export (see docs/reference/query.md)."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from ledger.rulesets.types import Value

Columns = dict[str, type]

_TYPES = {"#": int, "*": bytes}  # SQLite keeps whatever it is given in a column of bytes


def _columns(listed: str) -> Columns:
    """A `#` marks an integer, and a `*` any value. The rest are text."""
    return {name.rstrip("#*"): _TYPES.get(name[-1], str) for name in listed.split()}


TABLES = {
    "sessions": _columns("session# date title first_entry# last_entry#"),
    "characters": _columns("id# name kind playbook retired# about pronouns player"),
    "entries": _columns(
        "entry# session# date at author kind who target summary text details refers_to# undone# "
        "corrected# secret# place# after# prep#"
    ),
    "rolls": _columns(
        "entry# session# date who who_id# move move_name target die1# die2# dice# modifier# total# band "
        "source undone# corrected# rerolls# secret# expression faces"
    ),
    "modifiers": _columns("id# entry# amount# reason helper"),
    "changes": _columns("id# entry# session# who who_id# field event amount# value# text reason secret#"),
    "mentions": _columns("id# entry# who who_id#"),
    "sheets": _columns("id# who who_id# field value# text"),
    "goals": _columns("goal# title who who_id# done# dropped# any_one# invested# xp# progress#"),
    "needs": _columns("need goal# parent text done# any_one#"),
}
"""The first column of each is its primary key."""

WORDED = {
    **{name: columns for name, columns in TABLES.items() if "entry" in columns},
    # Every entry, even one that this audience can't see, which has no `place`. `seen` is a checksum.
    "story": _columns("entry# root# rank# session# place# seen# batch#"),
    # What the filters go by. `folded` is searched for any text, and `search_fts` for `words` and `labels`.
    "search": _columns("entry# date day corrected_by folded* words labels"),
    "attempts": _columns("entry# who move session# undone_by#"),
}
"""The index's tables that are filled from an entry and the state at the head."""

FOLDED = {"effects": _columns("entry# changes*"), "outcomes": _columns("id# entry# who field value*")}
"""Those that are filled from an entry and the story before it."""

_BOOKKEEPING = {"position": _columns("number# hash"), "batches": _columns("batch# reads*")}

_LINKS = {
    "entry": ("entries", "entry"),
    "session": ("sessions", "session"),
    "who_id": ("characters", "id"),
    "goal": ("goals", "goal"),
}
"""A column with one of these names is a foreign key, except in the table that it points to."""


def lay_out_index(connection: sqlite3.Connection) -> None:
    """Create the index's tables in an empty database."""
    from sqlite_utils import Database  # slow to import, and not needed to read or catch up

    database = Database(connection, execute_plugins=False)
    for name, columns in (WORDED | FOLDED | _BOOKKEEPING).items():
        table = database.create_table(name, columns, pk=next(iter(columns)))
        if "id" in columns:
            table.create_index(["entry"])
    database.table("story").create_index(["root"])
    database.table("story").create_index(["batch"])
    database.table("outcomes").create_index(["who", "field"])
    database.table("search").enable_fts(["words", "labels"], tokenize="ascii")


def lay_out_tables(connection: sqlite3.Connection) -> None:
    """Create the public tables in an empty database, with an index on each foreign key."""
    from sqlite_utils import Database

    database = Database(connection, execute_plugins=False)
    for name, columns in TABLES.items():
        links = [(c, *_LINKS[c]) for c in columns if c in _LINKS and _LINKS[c][0] != name]
        database.create_table(name, columns, pk=next(iter(columns)), foreign_keys=links)
    database.index_foreign_keys()


def add_full_text(connection: sqlite3.Connection) -> None:
    """Make `entries_fts` from the public table of entries."""
    from sqlite_utils import Database

    entries = Database(connection, execute_plugins=False).table("entries")
    entries.enable_fts(("summary", "text", "details"), tokenize="porter")


Row = tuple[str, tuple[object, ...]]
"""A table's name, and a value for each of its columns."""


def insert(connection: sqlite3.Connection, rows: Iterable[Row]) -> None:
    """Add rows to their tables."""
    by_table = defaultdict[str, list[tuple[object, ...]]](list)
    for table, values in rows:
        by_table[table].append(values)
    for table, found in by_table.items():
        connection.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(found[0]))})", found)


def split(value: Value) -> tuple[int | None, str | None]:
    """Return a field's value as the two columns `value` and `text`."""
    return (value, None) if isinstance(value, int) else (None, value)
