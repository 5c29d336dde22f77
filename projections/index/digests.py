"""Keeping what some work made of each session, so that the next time it does only the sessions that changed.

A session's digest covers the days after it too, and that of session 0 the time before play. It stands while
nothing up to its end has been corrected, nothing that the work had read of the state by then has changed,
and the texts in it link to the same names. The work is watched for all that, and declares none of it.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Generic, TypeVar

import msgspec

from ledger.history.timeline import Timeline
from projections.entries.linking import Link, Linker
from projections.index import reading
from projections.index.changed import Changes, Watched, marked

T = TypeVar("T")
U = TypeVar("U")

_LAYOUT = """
CREATE TABLE IF NOT EXISTS position (number INTEGER, hash TEXT);
CREATE TABLE IF NOT EXISTS digests (session INTEGER PRIMARY KEY, reads BLOB, links BLOB, digest BLOB);
"""  # sqlite-utils takes longer to import than most exports take
_Linked = tuple[str, int, tuple[Link, ...]]


class Remainder(Generic[T]):
    """The work still to do: its `sessions`, the digests `before` them, and what to read them by."""

    def __init__(self, whole: Timeline, first: int = 0, before: Iterable[T] = ()) -> None:
        self._starts = [1, *(session.start for session in whole.state().sessions)]
        self.sessions = range(first, len(self._starts))
        self.before = before
        self.timeline, self.linker = whole, Linker(whole.state())

    def start_of(self, session: int) -> int:
        """Return the entry at which a session's part of the story starts."""
        return self._starts[session]

    def in_turn(self, items: Iterable[tuple[int, U]]) -> Iterator[list[U]]:
        """Yield a list for each session, of things that come in order with their sessions' numbers."""
        session, found = self.sessions.start, list[U]()
        for number, item in items:
            while session < number:
                yield found
                session, found = session + 1, []
            if number == session:
                found.append(item)
        yield found
        yield from ([] for _ in range(session + 1, self.sessions.stop))


Work = Callable[[Remainder[T]], Iterable[T]]
"""Yields a digest for each session that remains, the same wherever it begins."""


def digests(timeline: Timeline, name: str, kind: type[T], work: Work[T]) -> Iterator[T]:
    """Return the digest of each session, from 0 on. Where none can be kept, all the work is done.

    `name` tells this work from any other, and is part of a file's name.
    """
    decode = partial(_unpacked, msgspec.msgpack.Decoder(kind))
    with ExitStack() as held:
        is_stored = timeline.head == timeline.log.stored.number
        update = partial(_catch_up, work=work, decode=decode)
        index = reading.from_a_file(timeline, held, update, name) if is_stored else None
        return _kept(index, decode) if index else iter(work(Remainder(timeline)))


def _catch_up(
    index: sqlite3.Connection, timeline: Timeline, work: Work[T], decode: Callable[[bytes], T]
) -> None:
    index.executescript(_LAYOUT)
    changes = Changes(index, timeline)
    if changes.are_none:
        return
    linker = Linker(timeline.state())
    first = _first_outdated(index, timeline, changes, linker)
    index.execute("DELETE FROM digests WHERE session >= ?", (first,))
    remainder, paths, linked = Remainder(timeline, first, _kept(index, decode)), set[str](), set[_Linked]()

    def links(text: str, entry: int) -> tuple[Link, ...]:
        linked.add((text, entry, found := linker.links(text, entry)))
        return found

    remainder.timeline = Watched(timeline, paths)
    remainder.linker = Linker(remainder.timeline.state())
    vars(remainder.linker).update(links=links)  # it reads every name, so its answers are noted instead
    for session, digest in zip(remainder.sessions, work(remainder), strict=True):
        row = session, marked(paths), _packed(linked), _packed(digest)
        index.execute("INSERT INTO digests VALUES (?, ?, ?, ?)", row)
        paths.clear()
        linked.clear()
    changes.commit()


def _first_outdated(index: sqlite3.Connection, timeline: Timeline, changes: Changes, linker: Linker) -> int:
    state, decoder = timeline.state(), msgspec.msgpack.Decoder(list[_Linked])
    untouched = next(number for number in reversed(range(changes.root)) if number not in state.late)
    touched = state.sessions_before(untouched)
    query = "SELECT session, reads, links FROM digests WHERE session < ? ORDER BY session"
    for session, reads, links in index.execute(query, (touched,)).fetchall():
        is_relinked = (linker.links(text, entry) != found for text, entry, found in _unpacked(decoder, links))
        if changes.outdate(reads) or any(is_relinked):
            return int(session)
    return touched


def _kept(index: sqlite3.Connection, decode: Callable[[bytes], T]) -> Iterator[T]:
    """They are all fetched now, so that the index can be let go of."""
    rows = index.execute("SELECT digest FROM digests ORDER BY session").fetchall()
    return (decode(digest) for (digest,) in rows)


def _packed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value, enc_hook=str.__str__), 1)


def _unpacked(decoder: "msgspec.msgpack.Decoder[T]", packed: bytes) -> T:
    return decoder.decode(zlib.decompress(packed))
