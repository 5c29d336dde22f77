"""Several programs at one campaign."""

import json
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from ledger.application import Campaign
from ledger.domain.errors import StoreError
from ledger.requests import Note
from ledger.store import database
from tests.faults.harness import ENTRIES, FILE, process, running, say, sql, stored_lines, times

WRITERS = 8


def files_beside():
    return [path.name for path in Path().glob(f"{FILE}?*")]


def test_eight_prompts_lose_nothing_and_overspend_nothing(road, capsys):
    rounds = times(15, 250)
    purse = WRITERS * rounds // 2
    start = road(f"set Bryn wealth {purse}")["entry"]

    def write(writer):
        lines = (f"note --json {writer}/{n}\nspend Bryn wealth 1 --json\n" for n in range(rounds))
        return process("play", "".join(lines))

    with ThreadPoolExecutor(WRITERS) as pool:
        results = list(pool.map(write, range(WRITERS)))
    numbers = sorted(json.loads(line)["entry"] for result in results for line in result.out.splitlines())
    complaints = [line for result in results for line in result.err.splitlines() if line[0] != " "]
    assert numbers == list(range(start + 1, start + 1 + WRITERS * rounds + purse))
    assert len(complaints) == purse and all("Wealth" in line for line in complaints), set(complaints)
    assert road.get("Bryn", "wealth") == 0
    assert road("verify")["entries"] == numbers[-1]
    notes = [json.loads(line)["entry"]["command"].get("text") for line in stored_lines()[start:]]
    for writer in range(WRITERS):
        own = [note for note in notes if note and note.startswith(f"{writer}/")]
        assert own == [f"{writer}/{n}" for n in range(rounds)]
    with capsys.disabled():
        print(f"\n{WRITERS} writers: {len(numbers)} entries stored, {len(complaints)} overspendings refused")


def test_eight_commands_race_for_the_last_coins(road):
    for _ in range(times(1, 20)):
        road("set Bryn wealth 3")
        with ThreadPoolExecutor(WRITERS) as pool:
            results = list(pool.map(process, ["spend Bryn wealth 1"] * WRITERS))
        assert sorted(result.code for result in results) == [0] * 3 + [1] * 5
        assert all("Wealth" in result.err for result in results if result.code)
        assert road.get("Bryn", "wealth") == 0
    assert road("verify")["ok"]


def test_of_several_that_create_one_file_only_one_does(pbta):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(process, [f"-c {FILE} new Title{n} --game fantasy" for n in range(4)]))
    (winner,) = (n for n, result in enumerate(results) if result.code == 0)
    assert sum("already exists" in result.err for result in results) == 3
    assert f"Title{winner}" in pbta.text("status")


def test_a_reader_that_outlasts_a_write_leaves_the_campaign_usable(road, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with closing(Campaign.open(FILE)) as campaign:
        with closing(sqlite3.connect(FILE, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM stored_events").fetchall()
            with pytest.raises(StoreError, match="Another program is holding"):
                campaign.submit(Note("held up"))
        assert campaign.submit(Note("free again")).entry == ENTRIES + 1
    assert road("verify")["entries"] == ENTRIES + 1


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_copy_taken_during_play_is_whole(road, mode):
    """A database browser may have left the file in WAL mode."""
    sql(f"PRAGMA journal_mode={mode}")
    with running("play") as prompt:
        for n in range(times(3, 60)):
            entry = say(prompt, f"gain Bryn wealth {n + 1}")["entry"]
            shutil.copy(FILE, "copy.db")
            assert road("-c copy.db verify")["entries"] == entry
            assert files_beside() == []


def test_a_copy_taken_while_serving_is_whole(road):
    with running("serve --port 0") as server:
        link = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
        for n in range(times(2, 60)):
            entry = road(f"note 'Seen live {n}'")["entry"]
            with build_opener(ProxyHandler({})).open(link, timeout=30) as page:
                assert page.status == 200
            shutil.copy(FILE, "copy.db")
            assert road("-c copy.db verify")["entries"] == entry
