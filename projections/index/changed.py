"""What has changed in a history since the index was last level with it, and so which work is out of date."""

import sqlite3
import zlib
from array import array
from collections.abc import Iterable, Iterator

from ledger.domain.caching import cached_property
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from projections.index import reads

_WITHDRAWN = "withdrawn"  # the path for what the state has lost to corrections, and the log still has
_KNOWN = "known"  # the path of the players' state, where it is read beside the reader's own


class Watched(Timeline):
    """The same history, with states at its head that add to `paths` each part that is read of them."""

    def __init__(self, whole: Timeline, paths: set[str], root: str = "") -> None:
        vars(self).update({k: v for k, v in vars(whole).items() if k not in ("screen", "for_players")})
        self._whole, self._paths, self._state = whole, paths, reads.watched(whole.state(), paths, root)

    @cached_property
    def for_players(self) -> Timeline:
        """The same history as the players see it, which is watched too."""
        self._paths.add(f"{_KNOWN}?")
        return Watched(self._whole.for_players, self._paths, _KNOWN)

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        """Return the watched state, or an earlier one, which follows from the story before it."""
        return self._state if as_of is upto is None else self._whole.state(as_of=as_of, upto=upto)

    def newest_first(self) -> Iterator[CurrentEntry]:
        """Yield the entries from the last recorded."""
        self._paths.add(_WITHDRAWN)
        yield from super().newest_first()


def marked(paths: Iterable[str]) -> bytes:
    """Return some paths in the form in which they are kept. Two with one mark only cost needless work."""
    return array("I", map(zlib.crc32, map(str.encode, paths))).tobytes()


def _marks(paths: Iterable[str]) -> set[int]:
    return set(array("I", marked(paths)))


class Changes:
    """All that lies between an index and a timeline. `last` is the index's entry, or 0 if it is of no use."""

    def __init__(self, index: sqlite3.Connection, timeline: Timeline) -> None:
        self._index, self._timeline = index, timeline
        last, expected = index.execute("SELECT * FROM position").fetchone() or (0, "")
        self.are_none = (last, expected) == (timeline.head, timeline.head_hash)
        self.last: int = last if 0 < last < timeline.head and timeline.log.hash_at(last) == expected else 0
        self._watches_the_players = False

    @cached_property
    def root(self) -> int:
        """The earliest place in the story that is new, or that a correction or a late entry has touched.

        An entry's account tells of its corrections, so to touch one of those is to touch the entry.
        """
        if not self.last:
            return 1
        log, place = self._timeline.log, self._timeline.state().place
        pending, touched = list(log.corrections(self.last, self._timeline.head)), set[int]()
        while pending:
            further = {correction.entry for correction in pending.pop().corrections} - touched
            touched |= further
            pending += map(log.entry, further)
        return min([self.last + 1, *(place(number).root for number in touched)])

    @cached_property
    def then(self) -> State:
        """The state that the index was level with."""
        return self._timeline.state(as_of=self.last)

    @cached_property
    def paths(self) -> set[str]:
        """The parts of the reader's state that have changed."""
        changed = set(reads.differences(self.then, self._timeline.state()))
        if any(self._timeline.log.corrections(self.last, self._timeline.head)):
            changed.add(_WITHDRAWN)
        return changed

    @cached_property
    def _own_marks(self) -> set[int]:
        return _marks(self.paths)

    @cached_property
    def _players_marks(self) -> set[int]:
        theirs = self._timeline.for_players
        return _marks(reads.differences(theirs.state(as_of=self.last), theirs.state(), _KNOWN))

    def outdate(self, read: bytes) -> bool:
        """Say whether they outdate work that read these `marked` paths. Ask in the order of the work.

        The players' states may take a replay, so they are compared only once some work has looked at them.
        """
        marks = array("I", read)
        self._watches_the_players = self._watches_the_players or not _marks([f"{_KNOWN}?"]).isdisjoint(marks)
        return not self._own_marks.isdisjoint(marks) or (
            self._watches_the_players and not self._players_marks.isdisjoint(marks)
        )

    def commit(self) -> None:
        """Note that the index is now level with the timeline."""
        self._index.execute("DELETE FROM position")
        self._index.execute(
            "INSERT INTO position VALUES (?, ?)", (self._timeline.head, self._timeline.head_hash)
        )
        self._index.commit()
