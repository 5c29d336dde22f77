"""A full disk, and files and folders that can't be written."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.faults.harness import (
    ENTRIES,
    FILE,
    JOURNAL,
    crash_in_a_write,
    process,
    refusal,
    sql,
    stored_lines,
    times,
)

resource = pytest.importorskip("resource", reason="needs POSIX limits and permissions")

LONG_NOTE = f"note {'x' * 9000}"


def on_full_disk(line, room, stdin=""):
    """No file may be written past `room` bytes. Python would cut its bytecode short, so it writes none."""
    return process(
        line,
        stdin,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )


def test_a_full_disk_records_nothing_wherever_it_runs_out(road):
    before, size, steps = stored_lines(), FILE.stat().st_size, times(3, 60)
    for step in range(steps + 1):
        assert "full" in refusal(on_full_disk(LONG_NOTE + "x" * 900, size * step // steps))
        assert road("verify")["ok"]
        assert stored_lines() == before
    assert road(LONG_NOTE)["entry"] == ENTRIES + 1


def test_the_prompt_outlives_a_full_disk(road):
    result = on_full_disk("play", FILE.stat().st_size + 60_000, f"{LONG_NOTE}\n" * 12 + "status --json\n")
    recorded = sum(line.startswith("#") for line in result.out.splitlines())
    assert 0 < recorded < 12 and result.err.count("is full") == 12 - recorded
    assert json.loads(result.out.splitlines()[-1])["entries"] == ENTRIES + recorded
    assert road("verify")["entries"] == ENTRIES + recorded


def test_a_full_disk_can_be_read_without_a_cache(road):
    sheets = road.text("sheet")
    sql("DELETE FROM stored_snapshots")
    assert on_full_disk("sheet", 0) == (0, sheets, "")


@pytest.mark.parametrize(
    "line", ["backup new.pbta", "-c new.pbta new Vale --game fantasy", "export jsonl -o new.jsonl"]
)
def test_a_full_disk_leaves_no_part_of_a_new_file(road, line):
    before = set(Path().iterdir())
    assert "new." in refusal(on_full_disk(line, 20_000))
    assert set(Path().iterdir()) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_an_answer_that_cannot_be_written_is_still_recorded(road):
    with Path("/dev/full").open("w") as full:
        assert "Anything recorded is safe" in refusal(process("note kept", stdout=full))
    assert road("verify")["entries"] == ENTRIES + 1


def _obey_permissions():
    """Root ignores them, so on Linux the child gives up the two capabilities that let it."""
    pr_capbset_drop, cap_dac_override, cap_dac_read_search = 24, 1, 2
    with suppress(AttributeError):
        for capability in (cap_dac_override, cap_dac_read_search) if os.geteuid() == 0 else ():
            ctypes.CDLL(None).prctl(pr_capbset_drop, capability, 0, 0, 0)


@pytest.fixture
def unprivileged(road):
    """Runs the program as someone whom permissions bind."""
    probe = Path("probe")
    probe.touch(0o444)
    tried = subprocess.run(
        [sys.executable, "-c", "open('probe', 'w')"], preexec_fn=_obey_permissions, capture_output=True
    )
    probe.unlink()
    if b"PermissionError" not in tried.stderr:
        pytest.skip("this user can write to read-only files, and can't give that up")
    yield lambda line: process(line, preexec_fn=_obey_permissions)
    Path().chmod(0o700)


@pytest.mark.parametrize(
    ("locked", "mode", "named"),
    [(FILE, 0o444, str(FILE)), (Path(), 0o555, "The folder")],
    ids=["file", "folder"],
)
def test_a_read_only_campaign_can_be_read_but_not_written(road, unprivileged, locked, mode, named):
    sheets = road.text("sheet")
    sql("DELETE FROM stored_snapshots")  # so that reading would like to write
    before = FILE.read_bytes()
    locked.chmod(mode)
    for line in ("note hello", "rebuild"):
        message = refusal(unprivileged(line))
        assert message.startswith(named) and "read-only" in message
    assert unprivileged("sheet") == (0, sheets, "")
    assert unprivileged("verify").out.startswith("Whole")
    assert FILE.read_bytes() == before


@pytest.mark.parametrize(
    ("locked", "mode", "named"),
    [(FILE, 0o444, "it"), (Path(), 0o555, "its folder"), (JOURNAL, 0o444, "its -journal file")],
    ids=["file", "folder", "journal"],
)
def test_a_crash_that_cannot_be_rolled_back_does_not_blame_the_disk(road, unprivileged, locked, mode, named):
    crash_in_a_write()
    locked.chmod(mode)
    for line in ("status", "note hello", "verify"):
        assert f"can't be rolled back while {named} is read-only" in refusal(unprivileged(line))
    locked.chmod(0o700)
    assert road("verify")["entries"] == ENTRIES


def test_nothing_is_created_in_a_read_only_folder(unprivileged):
    Path("shelf").mkdir(0o555)
    assert "Can't write shelf/spare.pbta" in refusal(unprivileged("backup shelf/spare.pbta"))


def test_a_file_that_may_not_be_read_says_so(unprivileged):
    FILE.chmod(0)
    for line in ("status", "verify", "salvage new.pbta"):
        assert "Permission denied" in refusal(unprivileged(line))
