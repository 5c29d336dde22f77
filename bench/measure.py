"""Timing whole processes, as a user's shell would run them."""

import os
import pty
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

Words = Sequence[str | Path]

CACHE = "cache"
"""The folder, within the one worked in, where pbta keeps its indexes."""


class Sample(NamedTuple):
    """One timing. `silence` is the longest time for which nothing was written to the terminal.

    `processor` is its CPU time, which other work on the machine changes less than it does `seconds`.
    """

    seconds: float
    megabytes: float
    silence: float
    processor: float


def environment(folder: Path) -> dict[str, str]:
    """Return an environment without the user's settings and folders, in which bytecode is kept."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PBTA_"))}
    data = dict.fromkeys(("XDG_DATA_HOME", "XDG_STATE_HOME"), str(folder / "user"))
    return (
        kept | data | {"XDG_CACHE_HOME": str(folder / CACHE), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    )


def timed(words: Words, folder: Path) -> Sample:
    """Time one run, from start to exit. Its standard error is a terminal, so that progress is shown."""
    terminal, stderr = pty.openpty()
    env, shown, moments = environment(folder), b"", [perf_counter()]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=stderr, cwd=folder, env=env) as process:
        os.close(stderr)
        with suppress(OSError):  # how Linux says that the terminal's other end has closed
            while text := os.read(terminal, 65536):
                shown += text
                moments.append(perf_counter())
        _, status, usage = os.wait4(process.pid, 0)
        moments.append(perf_counter())
    os.close(terminal)
    if status:
        sys.exit(f"{' '.join(map(str, words))} failed:\n{shown[-2000:].decode(errors='replace')}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Sample(
        moments[-1] - moments[0],
        megabytes,
        max(b - a for a, b in pairwise(moments)),
        usage.ru_utime + usage.ru_stime,
    )


def typical(samples: Sequence[Sample]) -> Sample:
    """Return the median times, and the peak memory."""
    seconds, megabytes, silences, processor = zip(*samples, strict=True)
    return Sample(median(seconds), max(megabytes), median(silences), median(processor))


def answer_times(words: Words, lines: Sequence[str], folder: Path) -> Iterator[float]:
    """Feed a prompt one line at a time, and time each until its answer, which follows the commit."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        words, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, bufsize=0, env=environment(folder)
    ) as process:
        assert process.stdin and process.stdout
        for line in lines:
            start = perf_counter()
            process.stdin.write(f"{line}\n".encode())
            answer = process.stdout.read(65536)
            seconds = perf_counter() - start
            if not (answer.startswith(b"#") or line.startswith("explain ")):
                sys.exit(f"'{line}' was not recorded:\n{answer.decode(errors='replace')}")
            yield seconds
