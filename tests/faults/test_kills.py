"""SIGKILL in the middle of a write: no acknowledged entry is lost, and none is half stored."""

import os
import re
import signal
import subprocess
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from tests.faults.harness import ENTRIES, FILE, JOURNAL, command, stored_lines, times

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

ANSWERS = Path("answers.txt")
KILLS_A_FILE = 20  # all of it is verified after each, so one that grew for ever would take hours
ATTEMPTS = 20  # on a busy machine a short write can slip by unseen


@contextmanager
def doomed(line, stdin=os.devnull):
    with Path(stdin).open() as typed, ANSWERS.open("w") as answers:
        child = subprocess.Popen(command(line), stdin=typed, stdout=answers, stderr=subprocess.STDOUT)
    try:
        yield child
    finally:
        child.kill()
        child.wait()


def freeze_when(child, ready, random):
    """Stop the process at random moments until it is caught in the state wanted. False if it ends first."""
    while True:
        time.sleep(random.random() * 0.002)
        os.kill(child.pid, signal.SIGSTOP)
        if not os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1]):
            return False
        if ready():
            return True
        os.kill(child.pid, signal.SIGCONT)


def answered():
    return ANSWERS.stat().st_size > 0


def writing():
    return answered() and JOURNAL.exists()


def overwriting():
    """SQLite fills in the journal's header just before it begins to change the campaign file itself."""
    return writing() and any(JOURNAL.read_bytes()[:8])


def test_killing_the_prompt_loses_nothing_that_it_acknowledged(road, capsys):
    random, seen, kept = Random(8), Counter(), stored_lines()
    road("gain Bryn wealth 900000")
    purse = road.get("Bryn", "wealth") + road.get("Ila", "wealth")
    inside, anywhere = times(9, 500), times(3, 100)
    at_first = FILE.read_bytes(), kept

    def whenever():
        return answered() and random.random() < 0.1

    for kill in range(inside + anywhere):
        if kill % KILLS_A_FILE == 0:
            FILE.write_bytes(at_first[0])
            JOURNAL.unlink(missing_ok=True)
            kept = at_first[1]
        before = road("status")["entries"]
        lines = [
            f"note {kill}/{n} " + "x" * random.choice((10, 9000)) if n % 2 else "give Bryn Ila wealth 1"
            for n in range(600)
        ]
        Path("lines.txt").write_text("\n".join(lines))
        moment = whenever if kill >= inside else overwriting if kill % 3 else writing
        with doomed("play", "lines.txt") as child:
            assert freeze_when(child, moment, random), ANSWERS.read_text()
        acknowledged = [int(number) for number in re.findall(r"^#(\d+)", ANSWERS.read_text(), re.MULTILINE)]
        seen["journals"] += JOURNAL.exists()
        as_left = FILE.read_bytes()

        verdict = road("verify")
        seen["rolled back"] += FILE.read_bytes() != as_left
        seen["acknowledged"] += len(acknowledged)
        seen["unacknowledged"] += verdict["entries"] - acknowledged[-1]
        assert acknowledged == list(range(before + 1, acknowledged[-1] + 1))
        assert verdict["entries"] - acknowledged[-1] in (0, 1)
        stored = stored_lines()
        assert stored[: len(kept)] == kept
        for typed, line in zip(lines, stored[before:], strict=False):
            assert (typed.removeprefix("note ") if typed.startswith("note") else "give.v1").encode() in line
        assert road.get("Bryn", "wealth") + road.get("Ila", "wealth") == purse
        kept = stored
    assert seen["journals"] >= inside
    with capsys.disabled():
        print(
            f"\n{inside + anywhere} kills: {seen['journals']} left a journal, "
            f"{seen['rolled back']} had changed the file and were rolled back; "
            f"{seen['acknowledged']} entries acknowledged, none lost; "
            f"{seen['unacknowledged']} more stored whole but not yet acknowledged"
        )


def test_a_killed_script_is_stored_whole_or_not_at_all(road):
    """It is larger than SQLite's page cache, so the file is changed well before the commit."""
    random, count, caught, size = Random(8), 300, 0, 0
    Path("long.play").write_text(f"note {'x' * 9000}\n" * count)

    def growing():
        return JOURNAL.exists() and FILE.stat().st_size > size

    for _ in range(ATTEMPTS):
        before, size = road("status")["entries"], FILE.stat().st_size
        with doomed("run long.play") as child:
            caught += freeze_when(child, growing, random)
        assert road("verify")["entries"] in (before, before + count)
        if caught == times(1, 10):
            break
    assert caught


def test_a_killed_backup_leaves_no_part_of_a_file_under_its_name(road):
    random, spare = Random(8), Path("spare.db")
    for _ in range(ATTEMPTS):
        spare.unlink(missing_ok=True)
        with doomed(f"backup {spare}") as child:
            if freeze_when(child, lambda: any(Path().glob(".pbta-*.tmp")), random):
                break
    assert any(Path().glob(".pbta-*.tmp"))
    assert not spare.exists() or road(f"-c {spare} verify")["entries"] == ENTRIES
    assert road("backup other.db")["entries"] == ENTRIES
