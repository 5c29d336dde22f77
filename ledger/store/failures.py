"""What can go wrong with the file, in the user's words. Only damage is called damage."""

import os
import sqlite3
from pathlib import Path

from ledger.disk import files, windows
from ledger.domain.errors import StoreError, remedy
from ledger.store import journal

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_AUTH", "SQLITE_TOOBIG")
_REFUSED = ("SQLITE_READONLY", "SQLITE_PERM")
_FAILED = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


class Corrupt(StoreError):
    """SQLite can't read part of the file, or can't be trusted with it."""


class NoCampaign(StoreError):
    """The file is not a campaign, or has lost the header that says so."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            "not-a-campaign",
            "{path} is not a campaign.",
            remedy("choose-campaign"),
            remedy("salvage", campaign=path),
            path=path,
        )


class DiskFailure(StoreError):
    """A write failed, and left the campaign as it was."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            "disk-failure",
            "The disk with {path} is full or failing, so nothing was recorded.",
            "Free some space and try again. The campaign is as it was.",
            path=path,
        )


class Replaced(StoreError):
    """The file by that name no longer has the history that was read from it."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            "replaced",
            "{path} was replaced by another copy while open, so nothing was recorded.",
            "Try again. If you still have the copy that was there, merge the two.",
            path=path,
        )


class Gone(StoreError):
    """What was an open campaign is missing, or is something else: perhaps a copy that is half written."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            "moved",
            "{path} was moved or written over while open, so nothing was recorded.",
            "Put it back, or let the copying finish, and try again.",
            path=path,
        )


def corrupt(path: Path, reason: str) -> Corrupt:
    """Return the error for a damaged file, which points to `salvage`."""
    rescue = remedy("salvage", campaign=path)
    return Corrupt("corrupt", "{path} is damaged: {reason}.", rescue, path=path, reason=reason)


def anothers_journal(file: Path, path: Path) -> StoreError:
    """Return the error for a journal that belongs to another copy of the file."""
    return StoreError(
        "leftover-journal",
        "{journal} was left by a crash in another copy of {path}, and would damage this one.",
        "If you still have the copy that crashed, put the journal beside that. If not, delete it.",
        journal=journal.beside(file),
        path=path,
    )


def explained(error: Exception, file: Path, path: Path) -> StoreError:
    """Return an error of SQLite's or eventsourcing's in the user's words. They know `file` as `path`."""
    cause = error.__cause__ or error
    code = getattr(cause, "sqlite_errorname", "")
    is_barred = code.startswith((*_REFUSED, "SQLITE_CANTOPEN")) and windows.is_held_against_writers(file)
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")) or is_barred:
        return files.held(path)
    if code == "SQLITE_READONLY_DBMOVED":
        return Replaced(path)
    if code.startswith(_REFUSED + _FAILED):
        return _not_written(code, file, path)
    is_garbled_text = not code and isinstance(cause, UnicodeDecodeError | sqlite3.OperationalError)
    if code.startswith(_DAMAGE) or is_garbled_text:
        return corrupt(path, str(error))
    template = "{path} can't be used just now: {reason}."
    return StoreError("unavailable", template, "Open it again.", path=path, reason=error)


def _not_written(code: str, file: Path, path: Path) -> StoreError:
    """Say why from the permissions, since SQLite's codes don't tell a read-only folder from a full one."""
    leftover = journal.beside(file)
    is_cut_short = os.path.lexists(leftover)
    needed = (file, leftover.parent, leftover) if is_cut_short else (file, leftover.parent)
    barred = [place for place in needed if not os.access(place, os.W_OK)]
    if barred and is_cut_short:
        return StoreError(
            "cut-short",
            "A write to {path} was cut short, and can't be rolled back while {what} is read-only.",
            "Make it writable, or copy the campaign elsewhere together with its -journal file.",
            path=path,
            what={file: "it", leftover.parent: "its folder", leftover: "its -journal file"}[barred[0]],
        )
    if code.startswith(_REFUSED) or (barred and code.startswith("SQLITE_CANTOPEN")):
        return StoreError(
            "read-only",
            "{what} is read-only, so nothing was recorded.",
            "Make it writable, or work on a copy.",
            what=f"The folder of {path}" if barred == [leftover.parent] else path,
        )
    return DiskFailure(path)
