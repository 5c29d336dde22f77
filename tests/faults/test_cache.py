"""The cache is disposable: whatever becomes of it, the answers stay the same."""

import json
import zlib

import pytest

from ledger import Campaign
from ledger.history.snapshot_store import INTERVAL
from tests.faults.harness import ENTRIES, FILE, PAGE, forge, overwrite, refusal, root_page, sql


def positions():
    return [n for (n,) in sql("SELECT originator_version FROM stored_snapshots WHERE originator_id='gm'")]


def change_all(assignment):
    return lambda: sql(f"UPDATE stored_snapshots SET {assignment}")


def other_columns():
    sql("DROP TABLE stored_snapshots")
    sql("CREATE TABLE stored_snapshots (a, b)")


MISHAPS = {
    "emptied": lambda: sql("DELETE FROM stored_snapshots"),
    "dropped": lambda: sql("DROP TABLE stored_snapshots"),
    "other columns": other_columns,
    "noise": change_all("state=randomblob(500)"),
    "cut short": change_all("state=substr(state, 1, length(state) - 3)"),
    "null": change_all("state=NULL"),
    "text": change_all("state='text'"),
    "not a state": lambda: sql("UPDATE stored_snapshots SET state=?", zlib.compress(b'{"title":3}')),
    "older version": change_all("topic=replace(topic, 'state.v', 'state.v0.')"),
    "another history": change_all("topic=topic || '0'"),
    "misplaced": change_all("originator_version=originator_version - 1"),
    "past the end": change_all("originator_version=originator_version + 1000"),
    "corrupt page": lambda: overwrite(root_page("stored_snapshots"), b"\xff" * PAGE),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_damaged_cache_is_rebuilt_unasked(road, mishap):
    questions = ("sheet", "sheet --players", "sheet --at 260")
    answers = [road.text(question) for question in questions]
    MISHAPS[mishap]()
    assert road("verify")["ok"]
    assert [road.text(question) for question in questions] == answers
    assert ENTRIES in positions()
    assert road("note onwards")["entry"] == road("verify")["entries"] == ENTRIES + 1


@pytest.mark.parametrize("mishap", ["dropped", "corrupt page"])
def test_rebuild_needs_no_cache(road, mishap):
    MISHAPS[mishap]()
    assert road("rebuild")["entries"] == max(positions()) == ENTRIES


def test_the_cache_of_a_rewritten_history_is_ignored(road):
    wealth = road.get("Bryn", "wealth")
    forge(lambda entries: entries[5]["events"][0].update(amount=101))
    assert road.get("Bryn", "wealth") == wealth + 100


@pytest.mark.parametrize(("view", "which"), [("gm", "max"), ("gm", "min"), ("players", "max")])
def test_verify_finds_a_forged_snapshot_and_rebuild_discards_it(road, view, which):
    wealth = road.get("Bryn", "wealth", "--players")
    ((position, packed),) = sql(
        f"SELECT {which}(originator_version), state FROM stored_snapshots WHERE originator_id=?", view
    )
    state = json.loads(zlib.decompress(packed))
    state["characters"]["@2"]["values"]["wealth"] = 9999
    sql(
        "UPDATE stored_snapshots SET state=? WHERE originator_id=? AND originator_version=?",
        *(zlib.compress(json.dumps(state).encode()), view, position),
    )
    assert "pbta rebuild" in refusal(road.run("verify"))
    road("rebuild")
    assert road("verify")["ok"]
    assert road.get("Bryn", "wealth") == road.get("Bryn", "wealth", "--players") == wealth


def test_a_look_leaves_a_whole_cache_alone(road):
    road.play("\n".join(["note onwards"] * (INTERVAL - ENTRIES % INTERVAL)))
    road("sheet")
    before = FILE.read_bytes()
    road("sheet")
    assert FILE.read_bytes() == before


def test_entries_are_the_same_from_the_page_last_read(road):
    road.play("\n".join(f"note {number}" for number in range(ENTRIES + 1, 1101)))
    with Campaign.open(FILE) as campaign:
        view = campaign.view()
        assert len(list(view.entries())) == 1100
        for after, upto in ((499, 500), (990, 1000), (999, 1001), (1000, 1001)):
            texts = [entry.events[0].text for entry in view.entries(after, upto)]
            assert texts == [str(number) for number in range(after + 1, upto + 1)]
