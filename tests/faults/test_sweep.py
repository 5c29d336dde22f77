"""A fault at every write, sync and unlink: each time the campaign is whole, and what is said is true."""

import json
import shutil
from collections import Counter
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from tests.faults.harness import FILE, FULL, JOURNAL, stored_lines
from tests.faults.injecting import FAULTS, changes_of, need_strace, restorer, traced

NEW = Path("new.db")


class Work(NamedTuple):
    line: str
    writes: Path


WORK = {
    "recording": Work("move Bryn fight --dice 3,4", FILE),
    "session end": Work("run evening.play", FILE),
    "script": Work("run more.play", FILE),
    "merge": Work("merge other.db", FILE),
    "import": Work(f"-c {NEW} import all.jsonl", NEW),
    "backup": Work(f"backup {NEW}", NEW),
    "founding script": Work(f"-c {NEW} run founding.play", NEW),
}


@pytest.fixture
def brink(pbta):
    """A campaign whose next entry is due a snapshot, so that the cache is written too."""
    need_strace()
    Path("founding.play").write_text("new Road --game fantasy\nadd pc Bryn\n" + "gain Bryn wealth 1\n" * 50)
    Path("start.play").write_text("new Road --game fantasy\nadd pc Bryn\n" + "note so far\n" * 46)
    Path("more.play").write_text(f"gain Bryn wealth 2\nnote {'x' * 9000}\nspend Bryn wealth 1\n")
    Path("evening.play").write_text("session start\nsession end\n")
    pbta("run start.play")
    shutil.copy(FILE, "other.db")
    pbta("-c other.db run more.play")
    pbta("note 'only here'")
    pbta("export jsonl -o all.jsonl")
    return pbta


def commands_in(pbta, path):
    """What a campaign holds, which must be whole; or None if there is no such file."""
    if not path.exists():
        return None
    assert pbta(f"-c {path} verify")["ok"]
    return [json.loads(line)["entry"]["command"] for line in stored_lines(path)]


def check_what_was_said(result, fault, point, is_done):
    said = result.err
    assert not any(word in said for word in ("Traceback", "pbta failed", "damaged", "read-only"))
    assert is_done or not result.out
    if fault in ("kill", "Ctrl-C"):
        assert result.code in ((-9,) if fault == "kill" else (130,)) and not said
    elif point.shown.startswith("write(1<"):
        assert is_done and result.code == 1 and "Anything recorded is safe" in said
    elif is_done:
        assert result.code == 0 and result.out
        assert not said or "failed to confirm" in said or "no backup was made" in said
    else:
        assert result.code == 1 and ("nothing was recorded" in said or f"Can't write {NEW}" in said)


def sample(points, seed):
    """Every point, or in a small run one of them."""
    return points if FULL else [Random(seed).choice(points)]


@pytest.mark.parametrize("name", WORK)
def test_every_fault_at_every_point(brink, name, capsys, data_folder):
    work, reset = WORK[name], restorer()
    files, old_lines, before = set(Path().iterdir()), stored_lines(), commands_in(brink, WORK[name].writes)
    brink(work.line)
    after = commands_in(brink, work.writes)
    reset()
    points, tally = changes_of(work.line, reset), Counter()
    for fault in FAULTS:
        for point in sample(points, f"{name} {fault}"):
            result, calls = traced(work.line, point.injection(fault))
            found = commands_in(brink, work.writes)
            try:
                (hit,) = (call for call in calls if call[:2] == point[:2])
                assert "INJECTED" in hit.shown or "signal" in FAULTS[fault]
                assert found in (before, after)
                assert stored_lines()[: len(old_lines)] == old_lines
                check_what_was_said(result, fault, point, found == after)
                for backup in data_folder.rglob("*Z-*.pbta"):
                    assert commands_in(brink, backup) in (before, after)
                if fault != "kill" and "unlink" not in point.call:
                    assert set(Path().iterdir()) <= files | {NEW, JOURNAL}
                if found == before:
                    brink(work.line)
                    assert commands_in(brink, work.writes) == after
            except AssertionError as error:
                error.add_note(f"{fault} at {point}: {result}")
                raise
            tally["done" if found == after else "not done"] += 1
            tally["warned"] += "failed to confirm" in result.err
            reset()
    with capsys.disabled():
        print(
            f"\n{name}: {len(points)} points; {tally['not done']} faults left nothing, "
            f"{tally['done']} left all of it, {tally['warned']} of those with a warning"
        )


def last_sync_of_a_commit(line):
    points = changes_of(line, restorer())
    unlinked = next(n for n, point in enumerate(points) if "unlink" in point.call)
    return points[unlinked + 1]


def test_an_entry_that_outlives_a_failed_sync_is_acknowledged_and_play_goes_on(brink):
    point = last_sync_of_a_commit("note one")
    result, _ = traced("play", point.injection("I/O error"), stdin="note one --open\nnote two --open\n")
    assert (result.code, result.out) == (0, "#50  one\n#51  two\n")
    assert result.err.startswith("#50 is recorded, but the disk failed to confirm it")
    assert brink("verify")["entries"] == 51


def test_a_new_file_whose_name_is_not_confirmed_says_so(brink):
    point = [point for point in changes_of(f"backup {NEW}", restorer()) if "sync" in point.call][-1]
    result, _ = traced(f"backup {NEW}", point.injection("I/O error"))
    assert result.code == 0 and result.err.startswith(f"{NEW} is written, but the disk failed to confirm it")


def test_a_disk_that_fails_for_good_after_a_commit_leaves_the_outcome_open(brink):
    point, reset = last_sync_of_a_commit("note one"), restorer()
    _, calls = traced("note one")
    reset()
    earlier = takewhile(lambda call: call[:2] != point[:2], calls)
    opened = sum(call.call == "openat" for call in earlier)
    result, _ = traced("note one", point.injection("I/O error"), f"openat:error=EIO:when={opened + 1}+")
    assert result.code == 1 and "#50 may or may not be recorded" in result.err
    assert brink("verify")["entries"] == 50
