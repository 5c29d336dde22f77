"""The work that is measured, and the target that each piece is held to."""

import os
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple
from zlib import crc32

from bench import peers, seats
from bench.campaigns import EARLY_ENTRY
from bench.measure import CACHE, Sample, Words, answer_times, timed, typical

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
    "Maud ducks under the broken cart and takes a risk, and that comes to 8 altogether.",
    "no, that was a 3 and a 4",
    "2d6 (5,3) = 8 bryn overcome",
    "corov gets 2 welth",
)
_AGAINST_PEER = (
    ("rebuild", 2.5),
    (f"undo {EARLY_ENTRY}", 10),
    (f"fix {EARLY_ENTRY} --amount 2", 10),
    (f"gain bryn wealth 1 --after {EARLY_ENTRY}", 10),
)
_REPORTS = (("export markdown", 6), ("export html", 12), ("luck", 1.5))
_A_SESSION = ("add npc 'Odo the Reeve'", *_LINES * 8, "session end", "session start")
_LOOK_UPS = (
    "why bryn wealth",
    "log --text mudwight",
    "find mudwight",
    "query 'select who, count(*), avg(total) from rolls where not undone group by who'",
)
_SINCE_INDEXED = (
    "add npc 'Mudwight Queen'",
    "note The Queen has the bell",
    "roll bryn overcome --dice 3,4",
    "fix last --dice 5,6",
    "gain bryn wealth 2",
    "undo",
    "session end",
)
_CROWD, _UNDOS, _REPLAYED = 3000, 200, 200
_MODULES = (40, 2_000, 4_000)  # documents
_AFTER_AN_IMPORT = (
    *(f"ruleset enable {rule}" for rule in ("miss-xp", "harm-track", "improvement")),
    "add pc Bryn --playbook playbook-0",
)
_QUICK_ROUNDS, _PROMPT_LINES = 31, 500
_SLOW_ROUNDS, _SLOW_SECONDS = 5, 12
_LINEAR, _MEGABYTES, _SILENCE = 15, 150, 2


class Row(NamedTuple):
    """One line of the results. `met` is None where the work has no target, or could not be measured."""

    work: str
    measured: str
    target: str
    met: bool | None
    at_long: str = ""  # the time for the same work in a campaign of `LONG` entries


class Workshop:
    """A folder with a campaign of each size, built when first needed and only ever copied."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._in_use: set[int] = set()
        self._indexed: set[Path] = set()

    def pbta(self, entries: int) -> Words:
        """Return the start of a command line for a fresh copy of the campaign of that size, with no index."""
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
        shutil.rmtree(self.folder / CACHE, ignore_errors=True)
        return [_PBTA, "-c", copy]

    def on_a_copy(self, entries: int, command: str) -> Sample:
        """Time a command on a fresh copy of the campaign of that size."""
        return self._timed(self.pbta(entries), command)

    def with_an_index(
        self, entries: int, command: str, since: Sequence[str], first: str = "find bell"
    ) -> Sample:
        """Time a command on a fresh copy that `first` indexed, and that then had the lines `since`."""
        pbta, cache = self.pbta(entries), self.folder / CACHE
        spare = self.folder / f"index-of-{entries}-{crc32(first.encode())}"
        if spare in self._indexed:
            shutil.copytree(spare, cache)
        else:
            self._timed(pbta, first)
            shutil.rmtree(spare, ignore_errors=True)
            shutil.copytree(cache, spare)
            self._indexed.add(spare)
        if since:
            timed([*pbta, "run", self._script(since)], self.folder)
        return self._timed(pbta, command)

    def _timed(self, pbta: Words, command: str) -> Sample:
        with TemporaryDirectory(dir=self.folder) as folder:
            output: Words = ["-o", Path(folder, "export")] if command.startswith("export") else []
            return timed([*pbta, *shlex.split(command), *output], self.folder)

    def _script(self, lines: Sequence[str]) -> Path:
        text = "\n".join(lines)
        script = self.folder / f"{crc32(text.encode())}.txt"
        script.write_text(text)
        return script

    def rehearsal(self, lines: list[str]) -> Words:
        """Return a command that plays these lines on the smallest campaign, and keeps none of them."""
        return [*self.pbta(SHORT), "run", self._script(lines), "--dry-run"]

    def interleaved(self, rounds: int, *commands: Words) -> list[Sample]:
        """Run each command in turn, round after round. The first round only compiles the bytecode."""
        samples = [[timed(words, self.folder) for words in commands] for _ in range(rounds + 1)]
        return [typical(column) for column in zip(*samples[1:], strict=True)]


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _ratio(work: str, ours: Sample, theirs: Sample, most: float | None) -> Row:
    ratio = ours.seconds / theirs.seconds
    measured = f"{ratio:.2f}× ({_time(ours.seconds)} against {_time(theirs.seconds)})"
    return (
        Row(work, measured, f"at most {most}×", ratio <= most) if most else Row(work, measured, "none", None)
    )


def start(workshop: Workshop) -> Iterator[Row]:
    """Measure a roll against the start-up of the libraries alone."""
    roll, bare = workshop.interleaved(
        _QUICK_ROUNDS, [*workshop.pbta(SHORT), *_ROLL], peers.bare_typer(workshop.folder)
    )
    yield _ratio("`roll`, against a bare typer program", roll, bare, 1.25)


def size(workshop: Workshop) -> Iterator[Row]:
    """Measure everyday commands in a huge campaign against a short one."""
    huge, short, commands = workshop.pbta(HUGE), workshop.pbta(SHORT), (_ROLL, ("sheet",), ("undo",))
    samples = workshop.interleaved(
        _QUICK_ROUNDS, *([*pbta, *command] for command in commands for pbta in (huge, short))
    )
    for command, at_huge, at_short in zip(commands, samples[::2], samples[1::2], strict=True):
        yield _ratio(f"`{command[0]}` at {HUGE:,} entries, against {SHORT}", at_huge, at_short, 1.2)


def prompt(workshop: Workshop) -> Iterator[Row]:
    """Measure how long the prompt takes to answer a line."""
    for kind, script in (("A `play` line", _LINES), ("A line in plain English", _PLAIN_LINES)):
        lines = list(islice(cycle(script), len(script) + _PROMPT_LINES))
        answers = answer_times([*workshop.pbta(HUGE), "play"], lines, workshop.folder)
        pairs = list(zip(answers, peers.commit_times(workshop.folder, len(lines)), strict=True))
        ours, bare = ([1000 * time for time in times] for times in zip(*pairs[len(script) :], strict=True))
        slow, disk = (quantiles(times, n=20)[-1] for times in (ours, bare))
        measured = f"{slow:.1f} ms (a bare SQLite commit {disk:.1f} ms); median {median(ours):.1f} ms"
        yield Row(f"{kind} at {HUGE:,} entries, 95th percentile", measured, "at most 20 ms", slow <= 20)
    yield _reading_alone(workshop)


def _reading_alone(workshop: Workshop) -> Row:
    """Each line is explained, which is timed, and then recorded."""
    script = islice(cycle(_PLAIN_LINES), len(_PLAIN_LINES) + _PROMPT_LINES)
    lines = [typed for line in script for typed in (f"explain {line}", line)]
    answers = list(answer_times([*workshop.pbta(HUGE), "play"], lines, workshop.folder))
    times = [1000 * time for time in answers[2 * len(_PLAIN_LINES) :: 2]]
    slow = quantiles(times, n=20)[-1]
    work = f"A line in plain English, read but not recorded, at {HUGE:,} entries, 95th percentile"
    return Row(work, f"{slow:.1f} ms; median {median(times):.1f} ms", "at most 20 ms", slow <= 20)


def at_seats(workshop: Workshop) -> Iterator[Row]:
    """Measure how long a tap in a browser takes to be answered, and to be seen by the others."""
    times = seats.play(workshop.pbta(HUGE), workshop.folder)
    for what, seconds, most in (("answered", times.answered, 100), ("seen by the others", times.seen, 500)):
        slow = 1000 * quantiles(seconds, n=20)[-1]
        work = f"A tap {what}, with {seats.SEATS} seats at {HUGE:,} entries, 95th percentile"
        yield Row(
            work, f"{slow:.0f} ms; median {1000 * median(seconds):.0f} ms", f"at most {most} ms", slow <= most
        )


def _against_peer(what: str, run: Callable[[int], Sample], most: float | None, workshop: Workshop) -> Row:
    work = f"{what} at {HUGE:,} entries, against `ledger balance`"
    if not (balance := peers.ledger_balance(workshop.folder, HUGE)):
        return Row(work, "not measured: `ledger` is not installed", "", None)
    run(SHORT)  # which compiles the bytecode
    rounds = [(run(LONG), run(HUGE), timed(balance, workshop.folder)) for _ in range(_SLOW_ROUNDS)]
    long, huge, theirs = map(typical, zip(*rounds, strict=True))
    return _ratio(work, huge, theirs, most)._replace(at_long=_time(long.seconds))


def peer(workshop: Workshop) -> Iterator[Row]:
    """Measure the work that reads the whole history against `ledger balance`."""
    for command, most in _AGAINST_PEER:
        yield _against_peer(f"`{command}`", partial(workshop.on_a_copy, command=command), most, workshop)


def reports(workshop: Workshop) -> Iterator[Row]:
    """Measure exports and luck against `ledger balance`: after a session of play, and the first time."""
    for command, most in _REPORTS:
        again = partial(workshop.with_an_index, command=command, since=_A_SESSION, first=command)
        yield _against_peer(f"`{command}`, a session after the last one,", again, most, workshop)
        first = partial(workshop.on_a_copy, command=command)
        yield _against_peer(f"`{command}`, the first time,", first, None, workshop)


def look_ups(workshop: Workshop) -> Iterator[Row]:
    """Measure the commands that the index serves, with it up to date and with it a few entries behind."""
    for command in _LOOK_UPS:
        for how, since in (("up to date", ()), (f"{len(_SINCE_INDEXED)} entries behind", _SINCE_INDEXED)):
            run = partial(workshop.with_an_index, command=command, since=since)
            yield _against_peer(f"`{command}`, the index {how},", run, 1, workshop)


def crowd(workshop: Workshop) -> Iterator[Row]:
    """Measure foes who stay in play against as many who retire. A note stands in for each retirement."""
    foes = [f"Foe{number}x" for number in range(_CROWD)]
    scripts = (
        [line for foe in foes for line in (f"add npc {foe}", f"hit Bryn {foe}", f"{last} {foe}")]
        for last in ("note", "retire")
    )
    kept, retired = workshop.interleaved(3, *map(workshop.rehearsal, scripts))
    yield _ratio(f"{_CROWD:,} NPCs who never retire, against as many who do", kept, retired, 1.5)


def undos(workshop: Workshop) -> Iterator[Row]:
    """Measure how the time for a run of undos grows with its length."""
    scripts = (["note Rain"] * count + ["undo"] * count for count in (3 * _UNDOS, _UNDOS))
    many, few = workshop.interleaved(1, *map(workshop.rehearsal, scripts))
    yield _ratio(f"A run of {3 * _UNDOS} undos, against {_UNDOS}", many, few, 4.5)


def replay(workshop: Workshop) -> Iterator[Row]:
    """Measure a fix that replays every roll after it, against one as far back that disturbs nothing."""
    script = workshop.folder / "replayed.play"
    rolls = "roll bryn evade --dice 3,3\n" * _REPLAYED
    script.write_text(f"gain corvo wealth 1\ngain bryn ongoing 1\n{rolls}")
    samples: dict[str, list[Sample]] = {f"{HUGE + 2} --replay": [], f"{HUGE + 1}": []}
    for _, which in product(range(_SLOW_ROUNDS), samples):
        pbta = workshop.pbta(HUGE)
        timed([*pbta, "run", script], workshop.folder)
        samples[which].append(timed([*pbta, "fix", *which.split(), "--amount", "2"], workshop.folder))
    replaying, plain = map(typical, samples.values())
    yield _ratio(f"A replay of {_REPLAYED} entries at {HUGE:,}, against a plain fix", replaying, plain, 2)


def foundry(workshop: Workshop) -> Iterator[Row]:
    """Measure how the import of a module grows with its size, and a roll in the game that it makes."""
    folder, samples = workshop.folder, defaultdict[int, list[Sample]](list)
    for documents in _MODULES:
        build: Words = [sys.executable, "-m", "bench.modules", folder / f"module-{documents}", str(documents)]
        subprocess.run(build, check=True, cwd=Path(__file__).parent.parent)
    pbta: dict[int, Words] = {count: [_PBTA, "-c", folder / f"module-{count}.pbta"] for count in _MODULES}
    for _, documents in product(range(_SLOW_ROUNDS), _MODULES):
        Path(pbta[documents][-1]).unlink(missing_ok=True)
        samples[documents].append(timed([*pbta[documents], "import", f"module-{documents}"], folder))
    tiny, small, large = (typical(samples[documents]) for documents in _MODULES)
    slower = (large.processor - tiny.processor) / max(small.processor - tiny.processor, 1e-6)
    larger = (large.megabytes - tiny.megabytes) / max(small.megabytes - tiny.megabytes, 1e-6)
    most = 1.25 * (_MODULES[2] - _MODULES[0]) / (_MODULES[1] - _MODULES[0])
    yield Row(
        f"`import` of a module, from {_MODULES[1]:,} to {_MODULES[2]:,} documents",
        f"{slower:.1f}× in CPU time ({_time(small.processor)} to {_time(large.processor)}; "
        f"{_time(large.seconds)} by the clock); {larger:.1f}× in memory ({large.megabytes:.0f} MB)",
        f"at most {most:.1f}× each",
        max(slower, larger) <= most,
    )
    ends = (pbta[_MODULES[1]], pbta[_MODULES[0]])
    for start, line in product(ends, _AFTER_AN_IMPORT):
        timed([*start, *line.split()], folder)
    ours, theirs = workshop.interleaved(_QUICK_ROUNDS, *([*start, *_ROLL] for start in ends))
    row = _ratio(f"`roll` in a game of {_MODULES[1]:,} documents, against {_MODULES[0]}", ours, theirs, 1.2)
    yield row._replace(measured=f"{row.measured}; {ours.processor / theirs.processor:.2f}× in CPU time")


def _growth(command: str, workshop: Workshop, note: str = "") -> Iterator[Row]:
    """Work that reads the whole history. Its time at the smallest size is taken to be start-up."""
    workshop.on_a_copy(SHORT, command)
    samples, began = defaultdict[int, list[Sample]](list), perf_counter()
    while len(samples[HUGE]) < _SLOW_ROUNDS and perf_counter() - began < _SLOW_SECONDS:
        for entries in (SHORT, LONG, HUGE, LONG, SHORT):
            samples[entries].append(workshop.on_a_copy(entries, command))
    short, long, huge = (typical(samples[entries]) for entries in (SHORT, LONG, HUGE))
    growth = (huge.seconds - short.seconds) / max(long.seconds - short.seconds, 1e-6)
    yield Row(
        f"`{command}`{note}, from {LONG:,} to {HUGE:,} entries",
        f"{growth:.1f}× (to {_time(huge.seconds)}); {huge.megabytes:.0f} MB; silent {huge.silence:.1f} s",
        f"at most {_LINEAR}×; {_MEGABYTES} MB; {_SILENCE} s",
        growth <= _LINEAR and huge.megabytes < _MEGABYTES and huge.silence <= _SILENCE,
        _time(long.seconds),
    )


ROWS: dict[str, Callable[[Workshop], Iterator[Row]]] = {
    "start": start,
    "size": size,
    "prompt": prompt,
    "seats": at_seats,
    "peer": peer,
    "reports": reports,
    "look-ups": look_ups,
    "crowd": crowd,
    "undos": undos,
    "replay": replay,
    "foundry": foundry,
    "rebuild": partial(_growth, "rebuild"),
    "index": partial(_growth, "find mudwight", note=" with the first build of the index"),
    "verify": partial(_growth, "verify"),
    "backup": partial(_growth, "backup"),
    "undo": partial(_growth, f"undo {EARLY_ENTRY}"),
    **{form: partial(_growth, f"export {form}") for form in EXPORTS},
}
