"""The store replaces how eventsourcing connects. If the library changes that, these fail first."""

import sqlite3
import sys
from contextlib import closing

import pytest
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from ledger.disk import files
from ledger.domain.errors import StoreError
from ledger.store.database import SCHEMA, Database
from tests.faults.harness import ENTRIES, FILE, sql


@pytest.fixture
def database(road):
    with closing(Database(FILE)) as opened:
        yield opened


def test_the_library_alone_would_force_wal():
    with closing(SQLiteDatastore("plain.db")) as datastore:
        SQLiteApplicationRecorder(datastore).create_table()
    assert sql("PRAGMA journal_mode", path="plain.db") == [("wal",)]
    assert sql("SELECT sql FROM sqlite_master WHERE type='table'", path="plain.db") == [(SCHEMA,)]


def test_its_recorder_reads_through_our_connection(database):
    rows = SQLiteApplicationRecorder(database).select_events("campaign", desc=True, limit=1)
    assert rows[0].originator_version == ENTRIES
    assert sql("PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize(
    ("pragma", "value"),
    [("journal_mode", "delete"), ("synchronous", 3), ("fullfsync", 1), ("trusted_schema", 0)],
)
def test_every_connection_in_the_pool_is_ours(database, pragma, value):
    with database.transaction(commit=False) as first, database.transaction(commit=False) as second:
        assert first.sqlite_cursor.connection is not second.sqlite_cursor.connection
        for cursor in (first, second):
            cursor.execute(f"PRAGMA {pragma}")
            assert cursor.fetchone()[0] == value


def test_a_connection_that_cannot_be_used_is_not_called_damage(database):
    with (
        pytest.raises(StoreError, match="can't be used just now"),
        database.transaction(commit=False) as cursor,
    ):
        cursor.sqlite_cursor.close()
        cursor.execute("SELECT 1")


def test_macos_is_asked_to_flush_the_drive_too(monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, request: asked.append(request))
    with files.building(FILE):
        pass
    assert asked == [51, 51]  # the file, and its folder


def test_a_reader_cannot_write(road):
    with closing(Database(FILE, read_only=True)) as reader, pytest.raises(StoreError, match="read-only"):
        reader.select("DELETE FROM stored_events")


@pytest.mark.parametrize("name", ["erase", ""])
def test_a_trigger_added_after_opening_is_denied(database, name):
    database.check()
    sql(f'CREATE TRIGGER "{name}" AFTER DELETE ON stored_snapshots BEGIN DELETE FROM stored_events; END')
    with (
        database.transaction(commit=False) as cursor,
        pytest.raises(sqlite3.DatabaseError, match="not authorized"),
    ):
        cursor.execute("DELETE FROM stored_snapshots")
