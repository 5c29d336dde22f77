"""Ctrl-C at any moment of a line costs at most that line."""

import signal
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress
from itertools import count

import pytest

from cli.prompt.play.loop import answer_line
from cli.table import Table
from tests.faults.harness import FILE, sql, times

pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
"""Python drops an interrupt that comes while it finalises an object."""

STORING = ("/ledger/store/", "/ledger/application.py", "/snapshot_store.py", "/repository.py")
STORING += ("/eventsourcing/", "/contextlib.py", "/threading.py")


@pytest.fixture(autouse=True)
def _ctrl_c_interrupts():
    """Even where the tests were started in the background, with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@contextmanager
def interrupted_at(moment):
    """Python takes signals as a function starts and as a C call ends. Those of storing are counted."""
    moments = count()

    def step(frame, event, _):
        file = frame.f_code.co_filename.replace("\\", "/")
        is_storing = any(place in file for place in STORING)
        if event in ("call", "c_return") and is_storing and next(moments) == moment:
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(step)
    try:
        yield moments
    finally:
        sys.setprofile(None)


def stored():
    return sql("SELECT count(*) FROM stored_events")[0][0]


@pytest.mark.parametrize("line", ["gain Bryn wealth 1", "note late --after 3"])
def test_the_prompt_and_other_writers_carry_on(vale, line, capsys):
    vale(f"backup {FILE}")
    with closing(Table(FILE)) as table:
        for _ in range(2):
            with interrupted_at(-1) as moments:
                answer_line(table, line)
        capsys.readouterr()
        points = range(0, next(moments), times(37, 1) * (3 if "--after" in line else 1))
        assert points
        for moment in points:
            before = stored()
            with suppress(KeyboardInterrupt), interrupted_at(moment):
                error = answer_line(table, line)
                assert error is None or isinstance(error, KeyboardInterrupt), (moment, error)
            with closing(sqlite3.connect(FILE, timeout=0, isolation_level=None)) as other:
                other.execute("BEGIN EXCLUSIVE")
            assert stored() in (before, before + 1)
            acknowledged = capsys.readouterr().out
            assert stored() == before + 1 or not acknowledged
            before = stored()
            assert answer_line(table, "note next") is None, moment
            assert capsys.readouterr().out.startswith(f"#{before + 1}") and stored() == before + 1, moment
    assert vale(f"-c {FILE} verify")["ok"]
    with capsys.disabled():
        print(f"\nCtrl-C at {len(points)} moments of `{line}`")
