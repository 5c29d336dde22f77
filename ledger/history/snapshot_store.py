"""The states that a replay can start from, in memory and in the file."""

from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import Any

from eventsourcing.application import Cache
from eventsourcing.persistence import EventStore, Recording

from ledger.entry import Entry
from ledger.history.aggregate import CAMPAIGN, PLAYERS
from ledger.mechanics.rules.adopting import RulesetAdopted
from ledger.store.log import Log
from ledger.store.snapshots import Snapshot, SnapshotTable

INTERVAL = 50
"""The entries between one snapshot and the next."""

KEPT = 5
"""How many of an aggregate's latest snapshots are kept, besides those that are spaced back from them."""

_LARGE_RULES = 200_000  # characters
_ByVersion = dict[int, Snapshot]


def is_far(entries: int) -> bool:
    """Return whether a replay of that many entries is worth a snapshot of its own."""
    return entries > 3 * INTERVAL


def is_slow_to_replay(entry: Entry, number: int) -> bool:
    """Return whether an entry is worth a snapshot: it corrects one far back, or brings large rules."""
    is_large = any(
        len(event.source) > _LARGE_RULES for event in entry.events if isinstance(event, RulesetAdopted)
    )
    return is_large or any(is_far(number - correction.entry) for correction in entry.corrections)


def spaced_back_from(version: int) -> list[int]:
    """Return the versions worth a snapshot on the way to that one, earliest first.

    They lie twice as far apart for each doubling of the way back, so a few serve any walk backwards.
    """
    steps = (INTERVAL << doublings for doublings in range(version.bit_length()))
    odd_multiples = (version - (version - step) % (2 * step) for step in steps)
    return sorted(found for found in odd_multiples if found > 0)


def _worth_keeping(versions: Iterable[int]) -> set[int]:
    """The latest, and a few further back, so that a reveal of last month's prep does not replay years."""
    latest = sorted(versions)[-KEPT:]
    return {*latest, *spaced_back_from(latest[-1])}


class SnapshotStore(EventStore[str]):
    """The application's snapshots, which threads may share. Unless it `reads_file`, it has only its own.

    The library's store writes each at once and keeps them all. Here one may be of entries that are only
    staged, so it waits in memory for `flush`.
    """

    def __init__(self, log: Log, *, reads_file: bool = True) -> None:
        self.log = log
        self.table = SnapshotTable(log)
        self.latest: Cache[str, Any] = Cache()
        """The repository's cache, of each aggregate as it was last seen at the head of the log."""
        self._reads_file = reads_file
        self._recent: dict[str, _ByVersion] = {CAMPAIGN: {}, PLAYERS: {}}
        self._past: dict[str, _ByVersion] = {CAMPAIGN: {}, PLAYERS: {}}
        self._unsaved: dict[str, set[int]] = {CAMPAIGN: set(), PLAYERS: set()}
        self._lock = Lock()

    def put(self, domain_events: Sequence[Any], **kwargs: Any) -> list[Recording[str]]:
        """Add snapshots that are meant for the file, in place of the oldest."""
        with self._lock:
            for snapshot in domain_events:
                recent = self._recent[snapshot.originator_id]
                recent[snapshot.originator_version] = snapshot
                self._unsaved[snapshot.originator_id].add(snapshot.originator_version)
                for old in recent.keys() - _worth_keeping(recent):
                    del recent[old]
        return []

    def put_past(self, snapshot: Snapshot, needed: Iterable[int]) -> None:
        """Hold a snapshot of the past in memory, and drop the others but for the versions still `needed`."""
        with self._lock:
            past = self._past[snapshot.originator_id] | {snapshot.originator_version: snapshot}
            self._past[snapshot.originator_id] = {n: past[n] for n in needed if n in past}

    def versions(self, aggregate_id: str, upto: int) -> Iterator[int]:
        """Yield the versions that may have a snapshot, latest first. The file is asked only if need be."""
        latest = self.latest.cache.get(aggregate_id)
        if latest and 0 <= upto - latest.version < INTERVAL:
            yield latest.version
        with self._lock:
            known = {*self._recent[aggregate_id], *self._past[aggregate_id]}
        known |= self.table.versions(aggregate_id) if self._reads_file else set()
        yield from sorted((version for version in known if version <= upto), reverse=True)

    def load(self, aggregate_id: str, version: int) -> Snapshot | None:
        """Return the snapshot at one of those versions, or None if it can't be used after all."""
        if (latest := self.latest.cache.get(aggregate_id)) and latest.version == version:
            return Snapshot.take(latest)
        with self._lock:
            recent = self._recent[aggregate_id]
            if held := recent.get(version) or self._past[aggregate_id].get(version):
                return held
            if stored := self._reads_file and self.table.load(aggregate_id, version):
                recent[version] = stored
            return stored or None

    def roll_back(self) -> None:
        """Forget the states of entries that the log has discarded."""
        head = self.log.head.number
        with self._lock:
            for held in (*self._recent.values(), *self._past.values()):
                for version in [version for version in held if version > head]:
                    del held[version]
            self.latest.cache = {key: one for key, one in [*self.latest.cache.items()] if one.version <= head}

    def flush(self, aggregate_id: str) -> None:
        """Write an aggregate's new snapshots to the file. If that fails, commands are only slower."""
        with self._lock:
            unsaved, self._unsaved[aggregate_id] = self._unsaved[aggregate_id], set()
            new = [snapshot for version, snapshot in self._recent[aggregate_id].items() if version in unsaved]
        if new:
            older = self.table.versions(aggregate_id) - unsaved
            kept = _worth_keeping({*older, *(snapshot.originator_version for snapshot in new)})
            self.table.save(aggregate_id, new, keep=older & kept)
