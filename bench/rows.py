"""The work that is measured, and the target that each piece is held to."""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple
from zlib import crc32

from bench import peers, seats
from bench.campaigns import EARLY_ENTRY
from bench.measure import Sample, Words, answer_times, timed, typical

SHORT, LONG, HUGE = 100, 10_000, 100_000
EXPORTS = ("markdown", "obsidian", "html", "partylog", "csv", "sqlite", "jsonl")

_PBTA = Path(sys.executable).with_name("pbta")
_ROLL = ("roll", "bryn", "take-a-risk", "--dice", "3,4")
_LINES = (
    "bryn overcome 3,4",
    "note The bridge is out, and the river is rising",
    "ila take-a-risk",
    "corvo +2 wealth",
    "maud get-answers 2,3",
    "fix last --dice 5,6",
    "bryn evade",
    "undo",
    "corvo -1 wealth",
    "scene The ford",
)
_PLAIN_LINES = (
    "Bryn tries to overcome, and rolls a 3 and a 4.",
    "secret: the bridge is out, and the river is rising",
    "ila takes a risk",
    "corvo gets 2 wealth",
    "maud rolled 5 to get answers",
    "bryn evades with advantage",
    "undo that",
    "Corvo spends 1 wealth and marks xp",
    "new scene: The ford",
    "three days pass",
)
_AGAINST_PEER = (
    ("rebuild", 1.5, "; aim 1×"),
    (f"undo {EARLY_ENTRY}", 6, "; aim 3×"),
    (f"fix {EARLY_ENTRY} --amount 2", 6, "; aim 3×"),
    (f"gain bryn wealth 1 --after {EARLY_ENTRY}", 6, "; aim 3×"),
    ("why bryn wealth", 1, ""),
    ("log --text mudwight", 1, ""),
    ("find mudwight", 1, ""),
    ("export markdown", 6, ""),
    ("export html", 12, ""),
)
_CROWD, _UNDOS = 3000, 200
_QUICK_ROUNDS, _PROMPT_LINES = 31, 500
_SLOW_ROUNDS, _SLOW_SECONDS = 5, 12
_LINEAR, _MEGABYTES, _SILENCE = 15, 150, 2


class Row(NamedTuple):
    """`met` is None where the work could not be measured."""

    work: str
    measured: str
    target: str
    met: bool | None


class Workshop:
    """A folder with a campaign of each size, built when first needed and only ever copied."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._in_use: set[int] = set()

    def pbta(self, entries: int) -> Words:
        """The start of a command line for a fresh copy of the campaign of that size."""
        original, copy = self.folder / f"{entries}.pbta", self.folder / f"copy-of-{entries}.pbta"
        if not original.exists():
            print(f"Playing {entries:,} entries…", file=sys.stderr)
            # In another process, because a child's peak memory starts from its parent's.
            build: Words = [sys.executable, "-m", "bench.campaigns", original, str(entries)]
            subprocess.run(build, check=True, cwd=Path(__file__).parent.parent)
        if entries not in self._in_use:  # a campaign in use has a snapshot of each view
            timed([_PBTA, "-c", original, "sheet"], self.folder)
            self._in_use.add(entries)
        with original.open("rb") as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
            target.flush()
            os.fsync(target.fileno())  # or the first command to commit would pay for it
        return [_PBTA, "-c", copy]

    def on_a_copy(self, entries: int, command: str) -> Sample:
        with TemporaryDirectory(dir=self.folder) as folder:
            output: Words = ["-o", Path(folder, "export")] if command.startswith("export") else []
            return timed([*self.pbta(entries), *command.split(), *output], self.folder)

    def rehearsal(self, lines: list[str]) -> Words:
        """A command that plays these lines on the smallest campaign, and keeps none of them."""
        text = "\n".join(lines)
        script = self.folder / f"{crc32(text.encode())}.txt"
        script.write_text(text)
        return [*self.pbta(SHORT), "run", script, "--dry-run"]

    def interleaved(self, rounds: int, *commands: Words) -> list[Sample]:
        """Run each command in turn, round after round. The first round only compiles the bytecode."""
        samples = [[timed(words, self.folder) for words in commands] for _ in range(rounds + 1)]
        return [typical(column) for column in zip(*samples[1:], strict=True)]


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _ratio(work: str, ours: Sample, theirs: Sample, most: float, aim: str = "") -> Row:
    ratio = ours.seconds / theirs.seconds
    measured = f"{ratio:.2f}× ({_time(ours.seconds)} against {_time(theirs.seconds)})"
    return Row(work, measured, f"at most {most}×{aim}", ratio <= most)


def start(workshop: Workshop) -> Iterator[Row]:
    roll, bare = workshop.interleaved(
        _QUICK_ROUNDS, [*workshop.pbta(SHORT), *_ROLL], peers.bare_typer(workshop.folder)
    )
    yield _ratio("`roll`, against a bare typer program", roll, bare, 1.25)


def size(workshop: Workshop) -> Iterator[Row]:
    huge, short, commands = workshop.pbta(HUGE), workshop.pbta(SHORT), (_ROLL, ("sheet",), ("undo",))
    samples = workshop.interleaved(
        _QUICK_ROUNDS, *([*pbta, *command] for command in commands for pbta in (huge, short))
    )
    for command, at_huge, at_short in zip(commands, samples[::2], samples[1::2], strict=True):
        yield _ratio(f"`{command[0]}` at {HUGE:,} entries, against {SHORT}", at_huge, at_short, 1.2)


def prompt(workshop: Workshop) -> Iterator[Row]:
    for kind, script in (("A `play` line", _LINES), ("A line in plain English", _PLAIN_LINES)):
        lines = list(islice(cycle(script), len(script) + _PROMPT_LINES))
        answers = answer_times([*workshop.pbta(HUGE), "play"], lines, workshop.folder)
        pairs = list(zip(answers, peers.commit_times(workshop.folder, len(lines)), strict=True))
        ours, bare = ([1000 * time for time in times] for times in zip(*pairs[len(script) :], strict=True))
        slow, disk = (quantiles(times, n=20)[-1] for times in (ours, bare))
        measured = f"{slow:.1f} ms (a bare SQLite commit {disk:.1f} ms); median {median(ours):.1f} ms"
        yield Row(f"{kind} at {HUGE:,} entries, 95th percentile", measured, "at most 20 ms", slow <= 20)


def at_seats(workshop: Workshop) -> Iterator[Row]:
    times = seats.play(workshop.pbta(HUGE), workshop.folder)
    for what, seconds, most in (("answered", times.answered, 100), ("seen by the others", times.seen, 500)):
        slow = 1000 * quantiles(seconds, n=20)[-1]
        work = f"A tap {what}, with {seats.SEATS} seats at {HUGE:,} entries, 95th percentile"
        yield Row(
            work, f"{slow:.0f} ms; median {1000 * median(seconds):.0f} ms", f"at most {most} ms", slow <= most
        )


def _against_peer(command: str, most: float, aim: str, workshop: Workshop) -> Iterator[Row]:
    work = f"`{command}` at {HUGE:,} entries, against `ledger balance`"
    if not (balance := peers.ledger_balance(workshop.folder, HUGE)):
        yield Row(work, "`ledger` is not installed", f"at most {most}×", None)
        return
    workshop.on_a_copy(SHORT, command)  # which compiles the bytecode
    pairs = [
        (workshop.on_a_copy(HUGE, command), timed(balance, workshop.folder)) for _ in range(_SLOW_ROUNDS)
    ]
    ours, theirs = map(typical, zip(*pairs, strict=True))
    yield _ratio(work, ours, theirs, most, aim)


def peer(workshop: Workshop) -> Iterator[Row]:
    for command, most, aim in _AGAINST_PEER:
        yield from _against_peer(command, most, aim, workshop)


def crowd(workshop: Workshop) -> Iterator[Row]:
    """The same foes, who stay in play or retire. A note stands in for each retirement."""
    foes = [f"Foe{number}x" for number in range(_CROWD)]
    scripts = (
        [line for foe in foes for line in (f"add npc {foe}", f"hit Bryn {foe}", f"{last} {foe}")]
        for last in ("note", "retire")
    )
    kept, retired = workshop.interleaved(3, *map(workshop.rehearsal, scripts))
    yield _ratio(f"{_CROWD:,} NPCs who never retire, against as many who do", kept, retired, 1.5)


def undos(workshop: Workshop) -> Iterator[Row]:
    scripts = (["note Rain"] * count + ["undo"] * count for count in (3 * _UNDOS, _UNDOS))
    many, few = workshop.interleaved(1, *map(workshop.rehearsal, scripts))
    yield _ratio(f"A run of {3 * _UNDOS} undos, against {_UNDOS}", many, few, 4.5)


def _growth(command: str, workshop: Workshop) -> Iterator[Row]:
    """Work that reads the whole history. Its time at the smallest size is taken to be start-up."""
    workshop.on_a_copy(SHORT, command)
    samples, began = defaultdict[int, list[Sample]](list), perf_counter()
    while len(samples[HUGE]) < _SLOW_ROUNDS and perf_counter() - began < _SLOW_SECONDS:
        for entries in (SHORT, LONG, HUGE, LONG, SHORT):
            samples[entries].append(workshop.on_a_copy(entries, command))
    short, long, huge = (typical(samples[entries]) for entries in (SHORT, LONG, HUGE))
    growth = (huge.seconds - short.seconds) / max(long.seconds - short.seconds, 1e-6)
    yield Row(
        f"`{command}`, from {LONG:,} to {HUGE:,} entries",
        f"{growth:.1f}× ({_time(long.seconds)} to {_time(huge.seconds)}); "
        f"{huge.megabytes:.0f} MB; silent {huge.silence:.1f} s",
        f"at most {_LINEAR}×; {_MEGABYTES} MB; {_SILENCE} s",
        growth <= _LINEAR and huge.megabytes < _MEGABYTES and huge.silence <= _SILENCE,
    )


ROWS: dict[str, Callable[[Workshop], Iterator[Row]]] = {
    "start": start,
    "size": size,
    "prompt": prompt,
    "seats": at_seats,
    "peer": peer,
    "crowd": crowd,
    "undos": undos,
    "rebuild": partial(_growth, "rebuild"),
    "verify": partial(_growth, "verify"),
    "backup": partial(_growth, "backup"),
    "undo": partial(_growth, f"undo {EARLY_ENTRY}"),
    **{form: partial(_growth, f"export {form}") for form in EXPORTS},
}
