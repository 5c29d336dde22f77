"""JSON Lines out and in, and backups."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.exports.hostile import SECRET
from tests.exports.reading import files_in


def dump(pbta):
    pbta("export jsonl -o all.jsonl")
    return Path("all.jsonl").read_bytes()


def test_an_import_has_the_same_fingerprint_and_exports_the_same_bytes(hostile):
    data, whole = dump(hostile), hostile("verify")
    assert len([json.loads(line) for line in data.splitlines()]) == whole["entries"]
    assert SECRET.encode() in data
    assert hostile("-c copy.pbta import all.jsonl")["fingerprint"] == whole["fingerprint"]
    hostile("-c copy.pbta export jsonl -o again.jsonl")
    assert Path("again.jsonl").read_bytes() == data
    assert hostile("-c copy.pbta log") == hostile("-c hostile.pbta log")


@pytest.mark.parametrize(
    "in_transit",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
    ids=["bom", "crlf", "utf-16", "no-last-newline", "blank-lines"],
)
def test_an_export_that_was_only_saved_again_loads(hostile, in_transit):
    Path("sent.jsonl").write_bytes(in_transit(dump(hostile)))
    fingerprint = hostile("verify")["fingerprint"]
    assert hostile("-c copy.pbta import sent.jsonl")["fingerprint"] == fingerprint


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (lambda lines: [line.replace(b"quiet week", b"noisy week") for line in lines], 14),
        (lambda lines: lines[:7] + lines[8:], 8),
        (lambda lines: lines[:8] + lines[7:], 9),
        (lambda lines: [*lines[:-1], lines[-1][:40]], 23),
        (lambda lines: [b"entry,who", *lines], 1),
    ],
    ids=["edited", "missing", "repeated", "cut-short", "not-json"],
)
def test_a_damaged_import_names_the_line_and_creates_nothing(tale, damage, line):
    Path("all.jsonl").write_bytes(b"\n".join(damage(dump(tale).splitlines())))
    assert f"line {line}:" in tale.refused("-c copy.pbta import all.jsonl")
    assert files_in().keys() == {"vale.pbta", "all.jsonl"}


@pytest.mark.parametrize(
    "line", ["import all.jsonl", "-c vale.pbta import all.jsonl", "backup vale.pbta", "backup all.jsonl"]
)
def test_neither_an_import_nor_a_backup_replaces_a_file(tale, line):
    dump(tale)
    before = files_in()
    assert "already exists" in tale.refused(line)
    assert files_in() == before


def test_a_backup_made_in_the_middle_of_a_write_holds_what_was_stored(tale):
    whole = tale("verify")
    with closing(sqlite3.connect("vale.pbta", isolation_level=None)) as writer:
        writer.execute("begin immediate")
        writer.execute(
            "insert into stored_events select originator_id, 24, topic, state from stored_events limit 1"
        )
        assert tale("backup spare.copy")["fingerprint"] == whole["fingerprint"]
    assert tale("-c spare.copy verify") == whole
    assert tale("-c spare.copy note Onward")["entry"] == 24
