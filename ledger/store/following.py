"""Staying with a campaign's path while another copy, such as a synced one, is put in the file's place."""

from collections.abc import Callable
from pathlib import Path

from ledger.domain.errors import Notice
from ledger.store.failures import Replaced
from ledger.store.log import Log


def opened(path: Path, *, read_only: bool) -> Log:
    """Return the log in a file, with its head read. One that fails is closed again."""
    log = Log.open(path, read_only=read_only)
    try:
        log.refresh()
    except BaseException:
        log.close()
        raise
    return log


def follow(log: Log, attach: Callable[[Log], None], *, is_busy: bool) -> Notice | None:
    """Give `attach` any copy that has taken this log's place, and say what became of the log's own entries.

    From the first call, a log that can record holds its latest entries in memory, so that it can set aside
    those that the newcomer lacks. One that `is_busy` with a transaction reads nothing new.
    """
    try:
        if not log.database.read_only:
            log.remember()
        if not is_busy:
            log.keep_up()
    except Replaced:
        return _take_up(log, attach)
    return None


def _take_up(log: Log, attach: Callable[[Log], None]) -> Notice | None:
    newcomer = opened(log.database.path, read_only=log.database.read_only)
    try:
        notice = set_aside(log, newcomer)
    except BaseException:
        newcomer.close()
        raise
    attach(newcomer)
    log.close()
    return follow(newcomer, attach, is_busy=False) or notice


def set_aside(log: Log, newcomer: Log | None) -> Notice | None:
    """Keep the log's latest entries in a file of their own, if the newcomer lacks any or there is none."""
    from ledger.store import displaced  # kept off the start-up path

    return displaced.set_aside(list(log.recent), log.database.path, newcomer) if log.recent else None
