"""eventsourcing's repository, for a log in which a later entry can correct an earlier one.

The library hands a projector the latest snapshot, and then the events since. That holds here too, once
the two stores that it reads have taken the corrections into account.
"""

from collections.abc import Callable, Iterator
from typing import Any

from eventsourcing.application import Repository, project_aggregate
from eventsourcing.persistence import EventStore

from ledger.entry import Entry
from ledger.history.aggregate import Aggregate, Projector, StoryEntry
from ledger.history.overlay import Overlay, OverlayCache
from ledger.history.snapshot_store import SnapshotStore, is_far, spaced_back_from
from ledger.store.log import PAGE, Log
from ledger.store.snapshots import Snapshot

Progress = Callable[[int, int], None]
"""Told now and then how many entries of how many are done."""

Corrections = Callable[[int, int], Overlay]
"""Gives the corrections by which to read the entries in (after, upto]."""


def read_entries(
    log: Log, after: int, upto: int, progress: Progress | None, previous: str | None = None
) -> Iterator[Entry]:
    """Yield what `Log.entries` does, and report progress."""
    for done, entry in enumerate(log.entries(after, upto, previous), 1):
        if done % PAGE == 0 and progress:
            progress(done, upto - after)
        yield entry


class _Story(EventStore[str]):
    """The events for a projector: entries as corrected, in the story's order.

    The library's store would fetch them all at once, and has no way to check one row against the last.
    """

    def __init__(self, log: Log, corrections: Corrections, progress: Progress | None) -> None:
        self._log = log
        self._corrections = corrections
        self._progress = progress

    def get(self, originator_id: str, *, gt: int | None = None, lte: Any = None, **_: Any) -> Iterator[Any]:
        return self.between(gt or 0, lte, self._corrections(gt or 0, lte))

    def between(self, after: int, upto: int, overlay: Overlay) -> Iterator[StoryEntry]:
        entries = read_entries(self._log, after, upto, self._progress, self._log.hash_at(after))
        for entry, place in overlay.in_story_order(entries):
            yield overlay.current(entry), place


class _UsableSnapshots(EventStore[str]):
    """The snapshot for a projector: the latest that no correction since has reached back across."""

    def __init__(self, snapshots: SnapshotStore, corrections: Corrections) -> None:
        self._snapshots = snapshots
        self._corrections = corrections

    def get(self, originator_id: str, *, lte: Any = None, **_: Any) -> Iterator[Snapshot]:
        for version in self._snapshots.versions(originator_id, lte):
            is_usable = not self._corrections(version, lte).crosses(version)
            if is_usable and (snapshot := self._snapshots.load(originator_id, version)):
                yield snapshot
                return


class CampaignRepository(Repository[str]):
    """Gives an aggregate as it stood at any version; or, with other `corrections`, as they would have it."""

    event_store: _Story
    snapshot_store: _UsableSnapshots

    def __init__(
        self,
        snapshots: SnapshotStore,
        progress: Progress | None = None,
        corrections: Corrections | None = None,
    ) -> None:
        self.log = snapshots.log
        self.snapshots = snapshots
        self.progress = progress
        self.overlays = OverlayCache(self.log)
        self._corrections = corrections or self.overlays.get
        super().__init__(
            _Story(self.log, self._corrections, progress),
            snapshot_store=_UsableSnapshots(snapshots, self._corrections),
            fastforward=False,  # it would apply new entries to a cached aggregate that they have corrected
        )
        self.cache = None if corrections else snapshots.latest

    def corrected_by(self, corrections: Corrections) -> "CampaignRepository":
        """Return a repository of the same log and snapshots that reads the past by later corrections."""
        return CampaignRepository(self.snapshots, self.progress, corrections)

    def get(
        self,
        aggregate_id: str,
        *,
        version: int | None = None,
        projector_func: Any = project_aggregate,
        **_: Any,
    ) -> Any:
        """Return the `Aggregate` at a version, by default the log's head, taking snapshots on the way."""
        head = self.log.head.number
        version = head if version is None else version
        cache = self.cache if version == head else None
        if cache and (cached := cache.cache.get(aggregate_id)) and cached.version == head:
            return cached
        start = self._take_snapshots_toward(aggregate_id, version, projector_func)
        aggregate: Aggregate = super().get(aggregate_id, version=version, projector_func=projector_func)
        if cache:
            self.remember(aggregate, replayed_from=start)
        return aggregate

    def remember(self, aggregate: Aggregate, replayed_from: int) -> None:
        """Cache the aggregate at the log's head, and take a snapshot if it was a long way to it."""
        self.snapshots.latest.put(aggregate.id, aggregate)
        if is_far(aggregate.version - replayed_from):
            self.snapshots.put([Snapshot.take(aggregate)])

    def _take_snapshots_toward(self, aggregate_id: str, version: int, project: Projector) -> int:
        """Replay as far as the last snapshot that is due. Return the version that it started from."""
        found = list(self.snapshot_store.get(aggregate_id, lte=version))
        start = found[0].originator_version if found else 0
        overlay, needed = self._corrections(start, version), spaced_back_from(version)
        if due := [stop for stop in needed if stop > start and not overlay.crosses(stop)]:
            aggregate = project(None, found)
            for stop in due:
                aggregate = project(aggregate, self.event_store.between(aggregate.version, stop, overlay))
                if version == self.log.head.number:
                    self.snapshots.put([Snapshot.take(aggregate)])
                else:  # a look at the past should not write to the file
                    self.snapshots.put_past(Snapshot.take(aggregate), needed)
        return start
