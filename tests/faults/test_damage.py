"""A damaged log is reported at its first bad entry, and the entries before that can be saved."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ledger.store.database import APPLICATION_ID, SCHEMA
from tests.faults import harness
from tests.faults.harness import ENTRIES, FILE, PAGE, forge, overwrite, refusal, sql, store, stored_lines

BAD = 170


def change(assignment):
    return lambda lines: sql(f"UPDATE stored_events SET {assignment} WHERE originator_version={BAD}")


def swap(lines):
    store(BAD, lines[BAD])
    store(BAD + 1, lines[BAD - 1])


def rehash(lines):
    store(BAD, harness.sealed(json.loads(lines[BAD - 1])["entry"] | {"author": "mallory"}))


ROW_DAMAGE = {
    "edited": lambda lines: store(BAD, lines[BAD - 1].replace(b'"author":"gm"', b'"author":"mc"')),
    "edited and hashed anew": rehash,
    "deleted": lambda lines: sql(f"DELETE FROM stored_events WHERE originator_version={BAD}"),
    "reordered": swap,
    "null": change("state=NULL"),
    "not UTF-8": change("state=CAST(x'fffe' AS TEXT)"),
    "another topic": change("topic='correction.v2'"),
    "another stream": change("originator_id='other'"),
    "renumbered": change("originator_version=99999999999"),
    "numbered in words": change("originator_version='many'"),
}


def first_bad(road):
    result = road.run("verify --json")
    number = json.loads(result.out)["first_bad"]
    assert f"#{number}" in refusal(result)
    return number


def salvaged(road):
    """The lines that salvage saves, into a campaign that is whole. The damaged file is left alone."""
    damaged = FILE.read_bytes()
    Path("saved.db").unlink(missing_ok=True)
    road("salvage saved.db")
    assert road("-c saved.db verify")["ok"]
    assert FILE.read_bytes() == damaged
    return stored_lines("saved.db")


def place_of(line):
    return FILE.read_bytes().index(line[:80])


@pytest.mark.parametrize("damage", ROW_DAMAGE)
def test_a_damaged_row(road, damage):
    lines = stored_lines()
    ROW_DAMAGE[damage](lines)
    assert first_bad(road) == BAD
    for line in ("rebuild", "backup spare.db", "export jsonl -o all.jsonl"):
        assert "damaged" in refusal(road.run(line))
    assert not Path("spare.db").exists() and not Path("all.jsonl").exists()
    assert salvaged(road) == lines[: BAD - 1]
    assert road("-c saved.db note onwards")["entry"] == BAD


def test_a_failed_rebuild_leaves_the_sheets_readable(road):
    sheets = road.text("sheet")
    store(BAD, b"")
    assert f"#{BAD}" in refusal(road.run("rebuild"))
    assert road.text("sheet") == sheets


def test_the_first_of_two_is_named_though_corrections_are_read_first(road):
    lines = stored_lines()
    ((correction,),) = sql("SELECT max(originator_version) FROM stored_events WHERE topic='correction.v1'")
    store(correction, b"")
    store(20, lines[19][:-9])
    assert first_bad(road) == 20


PAGE_DAMAGE = {
    "corrupt page": lambda start: overwrite(start, Random(8).randbytes(PAGE)),
    "truncated": lambda start: os.truncate(FILE, start),
    "wiped tail": lambda start: overwrite(start, bytes(FILE.stat().st_size - start)),
}


@pytest.mark.parametrize("damage", PAGE_DAMAGE)
def test_damaged_pages(road, damage):
    lines = stored_lines()
    start = place_of(lines[BAD - 1]) // PAGE * PAGE
    lost = min(number for number, line in enumerate(lines, 1) if start <= place_of(line) < start + PAGE)
    PAGE_DAMAGE[damage](start)
    assert first_bad(road) == lost
    assert salvaged(road) == lines[: lost - 1]


@pytest.mark.parametrize("part", ["header", "stored_events", "sqlite_autoindex_stored_events_1"])
def test_every_entry_outlives_the_loss_of_what_leads_to_it(road, part):
    lines = stored_lines()
    overwrite(0 if part == "header" else harness.root_page(part), bytes(PAGE))
    for line in ("status", "verify"):
        assert f"pbta -c {FILE} salvage" in refusal(road.run(line))
    assert salvaged(road) == lines


def lay_out_anew(size, reserved):
    """As a database tool might. SQLite keeps the reserved bytes that it finds in an empty file's header."""
    FILE.rename("old.db")
    with closing(sqlite3.connect(FILE)) as connection:
        connection.executescript(f"PRAGMA page_size={size}; PRAGMA application_id={APPLICATION_ID}")
    overwrite(20, bytes([reserved]))
    overwrite(105, ((size - reserved) % 65536).to_bytes(2))
    with closing(sqlite3.connect(FILE)) as connection:
        copy = "ATTACH 'old.db' AS old; INSERT INTO stored_events SELECT * FROM old.stored_events"
        connection.executescript(f"{SCHEMA}; {copy}")


@pytest.mark.parametrize("lost", ["index", "header"])
@pytest.mark.parametrize(
    ("size", "reserved"), [(512, 0), (512, 32), (1024, 0), (4096, 8), (4096, 255), (65536, 0), (65536, 12)]
)
def test_entries_are_saved_from_pages_of_any_shape(road, size, reserved, lost):
    lines = stored_lines()
    lay_out_anew(size, reserved)
    assert road("verify")["entries"] == ENTRIES and FILE.read_bytes()[20] == reserved
    overwrite(0 if lost == "header" else 2 * size, bytes(size))
    assert refusal(road.run("verify"))
    assert salvaged(road) == lines


def test_nothing_can_be_saved_without_the_first_entry(road):
    store(1, b"{}")
    assert first_bad(road) == 1
    assert "Nothing can be saved" in refusal(road.run("salvage saved.db"))
    assert not Path("saved.db").exists()


def test_random_damage_is_harmless_or_found(road, capsys):
    random, whole, lines, sheets = Random(8), FILE.read_bytes(), stored_lines(), road.text("sheet")
    rounds, found = harness.times(20, 1000), 0
    for _ in range(rounds):
        FILE.write_bytes(whole)
        within = random.choice((random.randrange(PAGE), random.randrange(32)))  # headers matter most
        offset = random.randrange(len(whole) // PAGE) * PAGE + within
        overwrite(offset, random.randbytes(random.choice((1, 4, 100, PAGE))))
        verdict = road.run("verify --json")
        if verdict.code:
            found += 1
            assert refusal(verdict) and road.run("sheet").code in (0, 1)
            if road.run("salvage saved.db").code == 0:
                saved = stored_lines("saved.db")
                assert saved == lines[: len(saved)], offset
                Path("saved.db").unlink()
        else:
            assert json.loads(verdict.out)["entries"] == ENTRIES, offset
            assert road.text("sheet") == sheets, offset
    assert found
    with capsys.disabled():
        print(f"\n{rounds} random overwrites: {found} reported, and the rest changed no entry and no sheet")


def test_moving_a_correction_to_another_row_changes_nothing(road):
    """As deleting it and putting it back in a database browser does."""
    wealth = road.get("Bryn", "wealth")
    road.play("gain Bryn wealth 50 \n undo \n note after")
    sql(f"UPDATE stored_events SET rowid=rowid + 5000 WHERE originator_version={ENTRIES + 2}")
    road("rebuild")
    assert road.get("Bryn", "wealth") == wealth


def test_a_fingerprint_holds_as_play_goes_on(road):
    fingerprint = road("verify")["fingerprint"]
    road.play("note later \n undo 6")
    assert road(f"verify --against {fingerprint}")["entries"] == ENTRIES + 2


@pytest.mark.parametrize(
    "rewrite", [lambda entries: entries[BAD].update(author="mallory"), list.pop], ids=["edited", "shortened"]
)
def test_only_a_fingerprint_shows_a_history_rewritten_with_care(road, rewrite):
    fingerprint = road("verify")["fingerprint"]
    forge(rewrite)
    assert road("verify")["ok"]
    assert "not the one with that fingerprint" in refusal(road.run(f"verify --against {fingerprint}"))


@pytest.mark.parametrize("typed", ["320", "320-ab", "-", "²-aaaaaaaaaa", "9" * 5000 + "-aaaaaaaaaa"], ids=len)
def test_a_mistyped_fingerprint_proves_nothing(road, typed):
    assert "not a fingerprint" in refusal(road.run(["verify", f"--against={typed}"]))
