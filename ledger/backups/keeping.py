"""Making one more backup, and thinning those that it makes needless."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

from ledger import safekeeping
from ledger.backups.folder import Backup, backups_of, folder_of, make_private, name_for
from ledger.disk import files
from ledger.domain.errors import StoreError
from ledger.history.repository import Progress
from ledger.store import codec
from ledger.store.log import Log

LATEST = 5
"""So many are kept whatever their age."""

_PERIODS = ((timedelta(days=30), "%Y-%m-%d"), (timedelta(days=365), "%Y-%m"), (timedelta.max, "%Y"))
"""Up to each age, the last of each day, month or year is kept."""


def keep(log: Log, progress: Progress | None = None) -> Backup:
    """Back up the stored entries. Nothing is thinned unless the new backup has been read back whole."""
    now, head, campaign = datetime.now(UTC).replace(microsecond=0), log.stored, log.database.path
    folder, fingerprint = folder_of(campaign), codec.fingerprint(head.number, head.hash)
    new = Backup(now, head.number, fingerprint, folder / name_for(now, fingerprint))
    try:
        make_private(folder)
    except OSError as error:
        raise files.unwritable(folder, error) from None
    if not new.path.exists():
        safekeeping.copy(log, head.number, new.path, progress, private=True)
    with suppress(OSError, StoreError):  # which only leaves more backups than are needed
        _thin(log, new)
    return new


def _thin(log: Log, new: Backup) -> None:
    """Delete needless backups that the new one holds all of, so never one of another history."""
    within = [old for old in backups_of(log.database.path) if old != new and _is_within(old, log, new)]
    for old in _needless([new, *sorted(within, key=lambda old: (old.entries, old.made), reverse=True)]):
        if _is_as_named(old):
            old.path.unlink(missing_ok=True)
    for scratch in new.path.parent.glob(files.SCRATCH.format("*")):  # left by a crash
        if scratch.stat().st_mtime < (new.made - timedelta(days=1)).timestamp():
            scratch.unlink()


def _is_within(old: Backup, log: Log, new: Backup) -> bool:
    is_shorter = 1 <= old.entries <= new.entries
    return is_shorter and codec.fingerprint(old.entries, log.hash_at(old.entries)) == old.fingerprint


def _needless(newest_first: list[Backup]) -> Iterator[Backup]:
    now = newest_first[0].made
    lengths: set[int] = set()
    periods: set[str] = set()
    for backup in newest_first:
        period = next(backup.made.strftime(form) for age, form in _PERIODS if now - backup.made < age)
        if backup.entries in lengths or (len(lengths) >= LATEST and period in periods):
            yield backup
        else:
            lengths.add(backup.entries)
            periods.add(period)


def _is_as_named(backup: Backup) -> bool:
    """Return whether it has the history that its name says. Someone may have opened it and played on."""
    with suppress(StoreError), closing(Log.open(backup.path, read_only=True)) as log:
        log.refresh()
        return codec.fingerprint(log.head.number, log.head.hash) == backup.fingerprint
    return False
