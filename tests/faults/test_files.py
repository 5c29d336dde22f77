"""Files that are missing, oddly named, from a newer version, or no campaign at all."""

import os
import sys
from pathlib import Path
from shutil import copy

import pytest

from tests.driver import link, not_on_windows
from tests.faults.harness import ENTRIES, FILE, JOURNAL, crash_in_a_write, forge, refusal, sql, stored_lines

COMMANDS = ["status", "note hello", "verify", "rebuild", "backup new.db", "salvage new.db"]


def unix_names(*names):
    return [pytest.param(name, marks=not_on_windows("Windows forbids the name")) for name in names]


@pytest.mark.parametrize("line", COMMANDS)
@pytest.mark.parametrize(
    "name", ["typo.pbta", "nowhere/typo.pbta", *unix_names(":memory:", "file:typo?mode=rwc")]
)
def test_a_missing_file_is_never_created(pbta, name, line):
    assert f"no campaign at {Path(name)}" in refusal(pbta.run(f"-c {name} {line}"))
    assert list(Path().iterdir()) == []


STRANGERS = {
    "empty": lambda: FILE.touch(),
    "text": lambda: FILE.write_text("Dear diary\n" * 500),
    "an export": lambda: FILE.write_text('{"hash":"00"}\n'),
    "another database": lambda: sql("CREATE TABLE recipes (name)"),
    "a folder": lambda: FILE.mkdir(),
    "a pipe": lambda: os.mkfifo(FILE) if hasattr(os, "mkfifo") else pytest.skip("needs named pipes"),
}


@pytest.mark.parametrize("kind", [*STRANGERS, "a database in WAL mode"])
def test_what_is_not_a_campaign_is_left_alone(pbta, kind):
    STRANGERS.get(kind, lambda: sql("PRAGMA journal_mode=WAL"))()
    before = FILE.is_file() and FILE.read_bytes()
    for line in COMMANDS:
        message = refusal(pbta.run(f"-c {FILE} {line}"))
        assert ("Nothing can be saved" if "salvage" in line else "is not a campaign") in message
    assert (FILE.is_file() and FILE.read_bytes()) == before
    assert list(Path().iterdir()) == [FILE]


NEWER = {
    "file": lambda: sql("PRAGMA user_version=99"),
    "format": lambda: forge(lambda entries: entries[0]["events"][0].update(format=99)),
    "event": lambda: forge(lambda entries: entries[-1].update(events=[{"type": "dragon-tamed.v1"}])),
    "field": lambda: forge(lambda entries: entries[-1].update(mood="grim")),
}


@pytest.mark.parametrize("what", NEWER)
def test_a_newer_version_asks_for_an_upgrade_and_is_not_called_damage(road, what):
    NEWER[what]()
    before = stored_lines()
    for line in COMMANDS:
        assert "newer version" in refusal(road.run(line))
    assert stored_lines() == before


@pytest.mark.parametrize(
    "name",
    [
        "with spaces",
        "#1 & 100%41",
        "mode=memory",
        "Долина 谷 وادي 🎲",
        *unix_names("what?mode=ro", ":memory:", 'it\'s "ours"', "two\nlines"),
        pytest.param(
            "latin-\udce9", marks=pytest.mark.skipif(sys.platform != "linux", reason="needs any bytes")
        ),
    ],
    ids=ascii,
)
def test_odd_paths(pbta, name):
    folder = Path(name)
    folder.mkdir()
    path, spare = folder / f"{name}.pbta", folder / f"{name} 2"
    pbta(["-c", path, "new", "Vale", "--game", "fantasy"])
    pbta(["-c", path, "note", "hello"])
    pbta(["-c", path, "backup", spare])
    assert pbta(["-c", spare, "verify"])["entries"] == 2
    assert set(Path().rglob("*")) == {folder, path, spare}


def test_a_name_too_long_for_the_system(road):
    for line in (f"-c {'x' * 300} status", f"backup {'x' * 300}"):
        assert "too long" in refusal(road.run(line))


def test_a_campaign_is_recorded_through_a_link(road):
    if not link("link", FILE):
        pytest.skip("needs symbolic links")
    road("-c link note hello")
    assert road("verify")["entries"] == ENTRIES + 1 and Path("link").is_symlink()


@pytest.mark.parametrize(
    "line",
    [
        "-c spare.db backup {}",
        "-c spare.db salvage {}",
        "-c {} import all.jsonl",
        "-c {} new Vale --game fantasy",
        "-c {} run founding.play",
    ],
)
def test_no_campaign_is_made_beside_the_journal_of_another(road, line):
    road.play("backup spare.db \n export jsonl -o all.jsonl")
    Path("founding.play").write_text("new Vale --game fantasy")
    crash_in_a_write()
    FILE.rename("moved.db")
    assert f"{JOURNAL} belongs to an earlier file" in refusal(road.run(line.format(FILE)))
    assert not FILE.exists()
    JOURNAL.rename("moved.db-journal")
    assert road("-c moved.db verify")["entries"] == ENTRIES
    road(line.format(FILE))
    assert road("verify")["ok"]


@pytest.mark.parametrize(
    "make_spare", [lambda road: road("backup spare.db"), lambda _: copy(FILE, "spare.db")]
)
def test_a_spare_copied_beside_the_journal_of_a_crash_is_not_wrecked_by_it(road, make_spare):
    make_spare(road)
    road("note later")
    crash_in_a_write()
    copy("spare.db", FILE)
    for line in COMMANDS:
        assert "left by a crash in another copy" in refusal(road.run(line))
    assert FILE.read_bytes() == Path("spare.db").read_bytes()
    JOURNAL.unlink()
    assert road("verify")["entries"] == ENTRIES


@pytest.mark.parametrize("line", ["backup {}", "salvage {}", "-c {} new Vale --game fantasy"])
def test_no_file_is_written_over(road, line):
    before = FILE.read_bytes()
    assert "already exists" in refusal(road.run(line.format(FILE)))
    assert FILE.read_bytes() == before
