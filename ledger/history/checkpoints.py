"""States that a replay can start from, in memory and in the file.

A checkpoint is the state as it stood just after one entry, under that entry's number and hash. It depends
on nothing later, so it never needs invalidating: one of entries that were rolled back just never matches.
"""

from collections.abc import Callable, Iterator
from functools import partial
from threading import Lock

from ledger.domain.state import State
from ledger.history.overlay import LatestOverlay
from ledger.store.log import Log
from ledger.store.snapshots import KEPT, Key, Snapshots

STRIDE = 50


def is_recent(position: int, head: int) -> bool:
    return position % STRIDE == 0 and position > head - (KEPT - 1) * STRIDE


def is_a_rung(position: int, upto: int) -> bool:
    """Rungs lie twice as far apart for each doubling of the way back, so a few serve any walk backwards."""
    strides, rest = divmod(position, STRIDE)
    return not rest and 0 <= upto - position < 2 * STRIDE * (strides & -strides)


class Checkpoints:
    """Those of one view: the GM's or the players'. Several threads may share them."""

    def __init__(self, log: Log, *, players: bool, trusts_file: bool = True) -> None:
        self.on_disk = Snapshots(log.database, "players" if players else "gm")
        self.latest: tuple[Key, State] | None = None
        self.overlay = LatestOverlay(log)
        self._log = log
        self._trusts_file = trusts_file
        self._kept: dict[Key, State] = {}
        self._rungs: dict[Key, State] = {}
        self._unsaved: set[Key] = set()
        self._lock = Lock()

    def starts(self, upto: int) -> Iterator[tuple[Key, Callable[[], State | None]]]:
        """Where a replay could start, latest first. The file is asked only if memory won't do."""
        if (latest := self.latest) and 0 <= upto - latest[0][0] < STRIDE:
            yield latest[0], latest[1].copy
        with self._lock:
            keys = {*self._kept, *self._rungs}
        for key in sorted(keys.union(self.on_disk.stored() if self._trusts_file else ()), reverse=True):
            if key[0] <= upto:
                yield key, partial(self.load, key)

    def load(self, key: Key) -> State | None:
        with self._lock:
            if key in self._rungs:
                return self._rungs[key]
            if key not in self._kept and (state := self.on_disk.load(key)):
                self._kept[key] = state
            return self._kept.get(key)

    def arrive(self, key: Key, state: State, *, replayed: int) -> None:
        """Remember the state at the head, which took a replay of that many entries to reach."""
        self.latest = key, state
        is_due = replayed > (KEPT - 2) * STRIDE or key[0] % STRIDE == 0
        if is_due and key not in self._kept:  # or a mere look would write to the file
            self.keep(key, state)

    def keep(self, key: Key, state: State) -> None:
        with self._lock:
            self._kept[key] = state
            self._unsaved.add(key)
            for old in sorted(self._kept)[:-KEPT]:
                del self._kept[old]

    def keep_rung(self, upto: int, key: Key, state: State) -> None:
        """One that was passed on the way to the past entry `upto`. It is kept in memory only."""
        with self._lock:
            self._rungs = {other: kept for other, kept in self._rungs.items() if is_a_rung(other[0], upto)}
            self._rungs[key] = state

    def is_current(self, key: Key) -> bool:
        """Whether the log has that entry, and so the whole history that the state was folded from."""
        position, expected = key
        return position <= self._log.head.number and self._log.hash_at(position) == expected

    def save(self) -> None:
        """Write new checkpoints to the file."""
        with self._lock:
            for key in [key for key in self._unsaved if not self.is_current(key)]:
                self._kept.pop(key, None)
            new = {key: state for key, state in self._kept.items() if key in self._unsaved}
            self._unsaved.clear()
        if new:
            taken = {position for position, _ in new}
            older = [key for key in self.on_disk.stored() if key[0] <= self._log.head.number]
            older = sorted((key for key in older if key[0] not in taken), reverse=True)
            self.on_disk.save(new, keep=older[: KEPT - len(new)])
