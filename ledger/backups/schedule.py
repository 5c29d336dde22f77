"""When an open campaign is backed up. All that does the work is imported only once a backup is due."""

import os
import warnings
from time import monotonic

from ledger.domain.errors import Damaged, LedgerError, Mishap, remedy
from ledger.history.repository import Progress
from ledger.mechanics.story.sessions import SessionEnded
from ledger.store.failures import Corrupt
from ledger.store.log import Log

PAUSE_SECONDS = 60
"""Sessions that end faster are a program's. A backup of each would make its work quadratic."""


class Schedule:
    """A backup is due after a session's end, and before entries from elsewhere are stored."""

    def __init__(self, progress: Progress | None = None, *, is_on: bool) -> None:
        self.is_wanted_first = False
        """Set during a transaction, for a backup just before it is stored."""
        self._is_on = is_on and os.environ.get("PBTA_BACKUPS", "").lower() != "off"
        self._progress = progress
        self._is_owed = False
        self._not_before = float("-inf")

    def commit(self, log: Log) -> None:
        """Store what is staged, and note whether it calls for a backup."""
        staged = log.entries(log.stored.number, log.head.number) if self._is_on else ()
        ends_a_session = any(type(event) is SessionEnded for entry in staged for event in entry.events)
        if self._is_on and self.is_wanted_first and 0 < log.stored.number < log.head.number:
            self._back_up(log)
        log.commit()
        self._is_owed |= ends_a_session

    def catch_up(self, log: Log, *, is_closing: bool = False) -> None:
        """Make the backup that is owed, if any, unless the last was made only just now."""
        if self._is_owed and (is_closing or monotonic() >= self._not_before):
            self._back_up(log)
            self._not_before = monotonic() + PAUSE_SECONDS

    def _back_up(self, log: Log) -> None:
        self._is_owed = False
        try:
            from ledger.backups.keeping import keep

            keep(log, self._progress)
        except Exception as error:  # whatever it is, play goes on
            warnings.warn(_failure(error), stacklevel=1)


def _failure(error: Exception) -> Mishap:
    """Return the warning. The store's own words for a failed write would say that nothing was recorded."""
    reason, advice = str(error).rstrip(".") or type(error).__name__, remedy("back-up")
    if isinstance(error, Damaged | Corrupt):
        reason, advice = "the campaign is damaged. Its earlier backups are untouched", remedy("verify")
    elif isinstance(error, LedgerError):
        place = error.facts.get("path") or error.facts.get("what") or "its folder"
        reason = f"{error.facts.get('reason') or error.code.replace('-', ' ')}, at {place}"
    return Mishap("no-backup", "Play goes on, but no backup was made: {reason}.", advice, reason=reason)
