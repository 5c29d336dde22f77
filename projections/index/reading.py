"""Getting at the index of a timeline, up to date, and at the entries that it points to."""

import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import starmap
from pathlib import Path

from ledger.entry import CurrentEntry
from ledger.history.insertion import TruncatedTimeline
from ledger.history.timeline import Timeline
from projections.index import projector, store
from projections.index.rerolls import Attempt, Rerolls

_AT_ONCE = 200


@contextmanager
def index_of(timeline: Timeline) -> Iterator[sqlite3.Connection]:
    """Hold the index of just this timeline. Others wait for it meanwhile, so take what is needed and leave.

    Only stored entries reach its file. Staged ones are added to a copy in memory, and one that is built
    there from the start stands in for a file that can't be had.
    """
    with ExitStack() as held:
        index = from_a_file(timeline, held, projector.catch_up)
        if index is None or timeline.head > timeline.log.stored.number:
            kept, index = index, held.enter_context(closing(store.connect()))
            if kept:
                kept.backup(index)
            projector.catch_up(index, timeline)
        yield index


def from_a_file(
    timeline: Timeline,
    held: ExitStack,
    catch_up: Callable[[sqlite3.Connection, Timeline], None],
    part: str = "",
) -> sqlite3.Connection | None:
    """Hold the audience's file, or that for one `part` of its index, level with the stored entries.

    Returns None if it can't be had.
    """
    log = timeline.log
    if isinstance(timeline, TruncatedTimeline) or not log.stored.number or log.database.is_scratch:
        return None  # its story is cut short, or the campaign has no file yet
    if timeline.head > log.stored.number:
        timeline = Timeline(
            log,
            players=timeline.players,
            repository=timeline.repository,
            reader=timeline.reader,
            head=log.stored,
        )
    audience, edition = _audience_and_edition(timeline)
    name = f"{audience}-{part}" if part else audience
    try:
        return held.enter_context(
            store.opened(log.database.path, name, edition, lambda index: catch_up(index, timeline))
        )
    except (OSError, RuntimeError, sqlite3.Error):  # platformdirs raises the second for a user with no home
        return None


def _audience_and_edition(timeline: Timeline) -> tuple[str, str]:
    """The edition has all else that the rows depend on. The day of an entry is by the local clock."""
    readers = " ".join(sorted(timeline.reader))
    audience = f"player-{zlib.crc32(readers.encode()):08x}" if readers else "players"
    edition = (timeline.players, readers, _PROGRAM, sys.version, time.tzname, time.timezone)
    return audience if timeline.players else "gm", ascii(edition)


def _program() -> int:
    """A number that changes with any source file behind the rows, so that no version need be raised."""
    root = Path(__file__).parents[2]
    files = sorted(
        os.path.join(folder, name)  # noqa: PTH118 (several times quicker)
        for package in ("ledger", "projections")
        for folder, _, names in os.walk(root / package)
        for name in names
        if not folder.endswith("__pycache__")
    )
    return zlib.crc32(ascii([(found.st_size, found.st_mtime_ns) for found in map(os.stat, files)]).encode())


_PROGRAM = _program()  # now, since an upgrade may replace the files under a server that is running


def rerolls(index: sqlite3.Connection) -> dict[int, int]:
    """Return each roll that makes an undone one again, with that one."""
    pairing, attempts = Rerolls(), starmap(Attempt, index.execute("SELECT * FROM attempts ORDER BY entry"))
    return {attempt.entry: undone for attempt in attempts if (undone := pairing.see(attempt))}


def entries_at(timeline: Timeline, numbers: Sequence[int]) -> Iterator[CurrentEntry]:
    """Yield these entries, as they now stand."""
    if numbers:  # what takes long is done first, and once, while Ctrl-C is not put off
        timeline.overlay(min(numbers) - 1)
        timeline.state()
    for done in range(0, len(numbers), _AT_ONCE):
        if timeline.progress:
            timeline.progress(done, len(numbers))
        with timeline.log.database.guard():  # which costs more than a row does
            found = [one for n in numbers[done : done + _AT_ONCE] for one in timeline.entries(n - 1, n)]
        yield from found


def last_of(numbers: list[int], count: int | None) -> list[int]:
    """Return the last so many, or all of them for None."""
    return numbers if count is None else numbers[max(len(numbers) - count, 0) :]
