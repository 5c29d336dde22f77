"""Writing a file whole or not at all, and never over another by accident."""

import errno
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.disk import windows
from ledger.domain.errors import StoreError, Unconfirmed

SCRATCH = ".pbta-{}.tmp"
"""The name of a file that is still being written."""


def _taken(path: Path) -> StoreError:
    return StoreError(
        "exists", "{path} already exists, and was left as it is.", "Choose another name.", path=path
    )


def held(path: Path) -> StoreError:
    """Return the error for a file that another program has open."""
    return StoreError("busy", "Another program is holding {path}.", "Close it, then try again.", path=path)


def check_name(path: Path) -> None:
    """Refuse a name that Windows forbids. It would report a missing folder, or write somewhere unseen."""
    if sys.platform == "win32" and (fault := windows.fault_in(path)):
        advice = "Leave out the \\ before the closing quote." if '"' in str(path) else "Choose another name."
        raise StoreError("bad-name", "Can't use {path}: {fault}.", advice, path=path, fault=fault)


def unwritable(path: Path, error: OSError) -> StoreError:
    """Return the error that says why `path`, or a file inside it, could not be written."""
    refused = Path(error.filename2 or error.filename or path)
    if isinstance(error, PermissionError) and windows.is_held(refused):
        return held(refused)
    if isinstance(error, PermissionError) and _is_protected(refused):
        advice = "Make it writable, or choose another name."
        return StoreError("read-only", "{path} is read-only, and was left as it is.", advice, path=refused)
    return StoreError(
        "unwritable",
        "Can't write {path}: {reason}.",
        "Check that the folder exists, is writable and has room.",
        path=path,
        reason=error.strerror,
    )


def _is_protected(path: Path) -> bool:
    """Only on Windows does a file's own mode keep another from taking its place."""
    return sys.platform == "win32" and path.is_file() and not os.access(path, os.W_OK)


def _check_for_journals(path: Path) -> None:
    """SQLite would play another file's journal into the new one. It may still be needed, so it is left."""
    for journal in (f"{path}-journal", f"{path}-wal"):
        if os.path.lexists(journal):
            raise StoreError(
                "leftover-journal",
                "{journal} belongs to an earlier file, and would damage a new {path}. Nothing was written.",
                "If that file was moved, put this beside it. If it is gone for good, delete this too.",
                "Or choose another name.",
                journal=journal,
                path=path,
            )


@contextmanager
def building(path: Path, *, overwrite: bool = False, private: bool = False) -> Iterator[Path]:
    """Yield an empty scratch file beside `path`, which takes its name once the block succeeds."""
    check_name(path)
    if not overwrite and os.path.lexists(path):
        raise _taken(path)
    _check_for_journals(path)
    scratch = path.parent / SCRATCH.format(os.urandom(6).hex())
    try:
        scratch.touch(0o600 if private else 0o666, exist_ok=False)
        yield scratch
        _flush(scratch, os.O_RDWR)
        _check_for_journals(path)
        if not overwrite:
            _claim(scratch, path)
        else:
            scratch.replace(path)
        _flush_name(path)
    except FileExistsError:
        raise _taken(path) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _flush_name(path: Path) -> None:
    try:
        _flush(path.parent, os.O_RDONLY)
    except OSError as error:  # any other means that folders can't be flushed here, as on Windows
        if error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT):
            warnings.warn(Unconfirmed(f"{path} is written"), stacklevel=1)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where that stops at the drive's cache
            import fcntl

            with suppress(OSError):  # not every file system can do more
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _claim(scratch: Path, path: Path) -> None:
    """A hard link fails if the name is taken, however late. Where there are none, reserve the name first."""
    try:
        os.link(scratch, path)
    except FileExistsError:
        raise
    except OSError:
        path.touch(exist_ok=False)
        try:
            scratch.replace(path)
        except OSError:
            path.unlink()
            raise
