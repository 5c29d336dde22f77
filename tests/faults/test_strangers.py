"""A campaign from a stranger is data: it can't import or run anything, and nonsense in it is an error."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from tests.faults.harness import ENTRIES, FILE, forge, process, refusal, sql, store, stored_lines

CLASS_PATH = "planted:Thing"

PLANTS = {
    "entry": lambda: sql("UPDATE stored_events SET topic=?", CLASS_PATH),
    "event": lambda: forge(lambda entries: entries[-1].update(events=[{"type": CLASS_PATH}])),
    "snapshot": lambda: sql("UPDATE stored_snapshots SET topic=?", CLASS_PATH),
}


@pytest.mark.parametrize("place", PLANTS)
def test_a_class_path_is_never_imported(road, place):
    """`python -m` puts this folder on the path, so the module would be found."""
    Path("planted.py").write_text("open('imported', 'w')\nclass Thing: ...")
    PLANTS[place]()
    result = process("sheet")
    assert result.code == 0 if place == "snapshot" else refusal(result)
    Path("all.jsonl").write_bytes(b"\n".join(stored_lines()))
    assert process("-c new.db import all.jsonl").code == (place == "event")
    assert not Path("imported").exists()


def recreated(columns):
    return f"""
        ALTER TABLE stored_events RENAME TO old;
        CREATE TABLE stored_events (originator_id, originator_version, topic, state, {columns});
        INSERT INTO stored_events SELECT * FROM old;
        DROP TABLE old
    """


ERASE = "BEGIN DELETE FROM stored_events; END"
SCHEMAS = {
    "trigger": f"CREATE TRIGGER erase AFTER INSERT ON stored_events {ERASE}",
    "nameless trigger": f'CREATE TRIGGER "" AFTER INSERT ON stored_events {ERASE}',
    "trigger on the cache": f"CREATE TRIGGER erase AFTER DELETE ON stored_snapshots {ERASE}",
    "view": "ALTER TABLE stored_events RENAME TO t; CREATE VIEW stored_events AS SELECT * FROM t",
    "endless view": """
        DROP TABLE stored_snapshots;
        CREATE VIEW stored_snapshots(originator_id, originator_version, topic, state) AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT 'gm', i, '', '' FROM n
    """,
    "computed column": recreated("extra AS (hex(state))"),
    "a key that overwrites": recreated("PRIMARY KEY (originator_version) ON CONFLICT REPLACE"),
    "computed index": "CREATE INDEX extra ON stored_events (hex(state))",
}


@pytest.mark.parametrize("schema", SCHEMAS)
def test_sql_in_the_file_is_never_run_and_the_entries_can_still_be_had(road, schema):
    lines = stored_lines()
    with closing(sqlite3.connect(FILE)) as connection:
        connection.executescript(SCHEMAS[schema])
    before = FILE.read_bytes()
    for line in ("sheet", "note hello", "rebuild", "verify"):
        assert "that pbta did not make" in refusal(road.run(line))
    road("salvage saved.db")
    assert stored_lines("saved.db") == lines
    assert FILE.read_bytes() == before


def last(**parts):
    return lambda entries: entries[-1].update(parts)


def with_rules(change, *events):
    def adopt(entries):
        adopted = json.loads(json.dumps(entries[0]["events"][1]))
        change(adopted["rules"])
        entries[-1].update(events=[adopted, *events])

    return adopt


def misdirect_setting(rules):
    rules["settings"]["odd"] = next(iter(rules["settings"].values())) | {"sets": ["__class__.__init__.x"]}


def endless_sum(rules):
    rules["fields"]["pc"]["loop"] = rules["fields"]["pc"]["wealth"] | {"sum_of": ["loop"]}


UNREADABLE = {
    "wrong type": last(events=[{"type": "gained.v1", "who": "@2", "field": "xp", "amount": "lots"}]),
    "no command": last(command=None),
    "undoes the future": last(corrections=[{"type": "entry-undone.v1", "entry": 9999}]),
    "undoes creation": last(corrections=[{"type": "entry-undone.v1", "entry": 1}]),
    "a setting that reaches for code": with_rules(
        misdirect_setting, {"type": "setting-changed.v1", "name": "odd", "value": 1}
    ),
    "a sum of itself": with_rules(
        endless_sum, {"type": "gained.v1", "who": "@2", "field": "loop", "amount": 1}
    ),
}


@pytest.mark.parametrize("nonsense", UNREADABLE)
def test_a_well_hashed_entry_that_cannot_be_replayed_is_damage(road, nonsense):
    forge(UNREADABLE[nonsense])
    for line in ("sheet", "verify"):
        assert f"damaged at #{ENTRIES}" in refusal(road.run(line))
    assert road("salvage saved.db")["entries"] == ENTRIES - 1
    Path("all.jsonl").write_bytes(b"\n".join(stored_lines()))
    assert f"#{ENTRIES} is damaged" in refusal(road.run("-c new.db import all.jsonl"))
    assert not Path("new.db").exists()


@pytest.mark.parametrize("tag", [b"ruleset-adopted", rb"ruleset\u002dadopted"])
def test_the_rules_in_a_file_are_checked_as_an_imports_are(road, tag):
    forge(with_rules(endless_sum))
    body = stored_lines()[-1].partition(b'"entry":')[2][:-1].replace(b"ruleset-adopted", tag)
    store(ENTRIES, b'{"hash":"%b","entry":%b}' % (sha256(body).hexdigest().encode(), body))
    for line in ("verify", "backup spare.db"):
        assert f"#{ENTRIES}: its ruleset can't be played (fields.pc.loop" in refusal(road.run(line))
    assert road("salvage saved.db")["entries"] == ENTRIES - 1


def test_nonsense_that_replays_but_cannot_be_shown_is_no_traceback(road):
    forge(with_rules(endless_sum))
    result = process("get Bryn loop")
    assert result.code == 1 and "pbta failed (RecursionError" in result.err and "pbta verify" in result.err
    assert road("undo")["entry"] == ENTRIES + 1


def test_text_cannot_send_escapes_to_the_terminal(road):
    text = "\x1b]0;title\x07\x9b2J\u202e"
    note = {"type": "note-written.v1", "text": text}
    forge(last(author=text, command={"type": "note.v1", "text": text}, events=[note]))
    shown = road.text("show last") + road.text("log -n 1")
    assert "0;title" in shown and not set(shown) & set("\x1b\x07\x9b\u202e")
