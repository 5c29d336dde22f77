"""Writing a file whole or not at all, and never over another by accident."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import StoreError


def _taken(path: Path) -> StoreError:
    return StoreError(
        "exists", "{path} already exists, and was left as it is.", "Choose another name.", path=path
    )


def unwritable(path: Path, error: OSError) -> StoreError:
    return StoreError(
        "unwritable",
        "Can't write {path}: {reason}.",
        "Check that the folder exists, is writable and has room.",
        path=path,
        reason=error.strerror,
    )


@contextmanager
def building(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """An empty scratch file beside `path`, which takes its name once the block succeeds."""
    if not overwrite and os.path.lexists(path):
        raise _taken(path)
    scratch = path.parent / f".pbta-{os.urandom(6).hex()}.tmp"
    try:
        scratch.touch(exist_ok=False)
        yield scratch
        _flush(scratch, os.O_RDWR)
        if not overwrite:
            _claim(scratch, path)
        else:
            scratch.replace(path)
        with suppress(OSError):  # Windows can't flush a folder
            _flush(path.parent, os.O_RDONLY)
    except FileExistsError:
        raise _taken(path) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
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
        scratch.replace(path)
