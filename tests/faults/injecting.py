"""Making one system call of a `pbta` process fail, with strace."""

import os
import re
import shutil
import signal
import subprocess
from collections import Counter
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import pytest

from tests.driver import Result
from tests.faults.harness import command

CALLS = "openat,write,pwrite64,ftruncate,fsync,fdatasync,?unlink,unlinkat,?link,linkat,?rename,?renameat"

FAULTS = {
    "kill": "signal=KILL:when={}",
    "Ctrl-C": "signal=INT:when={}",
    "I/O error": "error=EIO:when={}",
    "full disk": "error=ENOSPC:when={}+",
}
"""A full disk stays full."""


class Point(NamedTuple):
    """The `count`th call of that name in a process, as strace showed it."""

    call: str
    count: int
    shown: str

    def injection(self, fault):
        how = FAULTS[fault].format(self.count)
        also_serves_others = self.call in ("openat", "write")  # imports, and the complaint itself
        return f"{self.call}:{how.rstrip('+') if also_serves_others else how}"


@cache
def _lack():
    if not shutil.which("strace"):
        return "needs `strace` on the PATH to make system calls fail"
    probe = subprocess.run(["strace", "-e", "trace=none", "true"], capture_output=True)
    return "strace may not trace processes here" if probe.returncode else ""


def need_strace():
    if _lack():
        pytest.skip(_lack())


def traced(line, *injections, stdin=""):
    """The result of a command, and its calls."""
    with NamedTemporaryFile("r", errors="replace") as trace:
        options = ["-y", "-o", trace.name, f"--trace={CALLS}", *(f"--inject={one}" for one in injections)]
        done = subprocess.run(
            ["strace", *options, *command(line)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        return Result(done.returncode, done.stdout, done.stderr), list(_points(trace))


def _points(trace):
    counts = Counter()
    for shown in trace:
        if found := re.match(r"(\w+)\(", shown):
            counts[found[1]] += 1
            yield Point(found[1], counts[found[1]], shown)


def changes_of(line, reset):
    """Each call by which a command makes, writes, syncs, names or removes a file, or prints its answer."""
    for _ in range(2):  # the first run may write bytecode too
        result, points = traced(line)
        assert result.code == 0, result
        reset()
    return [point for point in points if point.call != "openat" or "O_CREAT" in point.shown]


def restorer():
    """A function that puts the folder's files back as they are now, with no backups."""
    kept = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    def restore():
        shutil.rmtree(os.environ["XDG_DATA_HOME"], ignore_errors=True)
        for path in filter(Path.is_file, list(Path().iterdir())):
            path.unlink()
        for path, data in kept.items():
            path.write_bytes(data)

    return restore
