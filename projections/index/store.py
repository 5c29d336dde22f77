"""The index's files, in the user's cache folder: a folder for each campaign, and in it one for each audience.

Beside each lies its seal, a database that is locked while the index is in use, and that holds its checksum.
An index that doesn't match its seal is damaged or half written, and is begun again. So it needs no journal.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

_PATIENCE = 3  # seconds to wait for another process
_UNJOURNALLED = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"
_OWNER = "campaign"  # the file that says which campaign a folder is for


def folder_of(campaign: Path) -> Path:
    """Return the folder for the indexes of the campaign at this path. It may not exist yet."""
    digest = sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:16]
    return user_cache_path("pbta", appauthor=False) / "index" / digest


def discard(campaign: Path) -> None:
    """Delete the campaign's indexes, if it has any."""
    with suppress(RuntimeError):  # a user with no home has none
        shutil.rmtree(folder_of(campaign), ignore_errors=True)


def connect(file: Path | str = ":memory:") -> sqlite3.Connection:
    """Return a connection that neither waits for the disk nor leaves a journal on it."""
    connection = sqlite3.connect(file, uri=True)
    connection.executescript(_UNJOURNALLED)
    return connection


@contextmanager
def opened(
    campaign: Path, audience: str, edition: str, update: Callable[[sqlite3.Connection], None]
) -> Iterator[sqlite3.Connection]:
    """Hold an audience's index, once `update` has committed its changes to it and they have been sealed.

    It starts empty unless it is whole and of this `edition`. Raises `OSError` or `sqlite3.Error` if it can't
    be had.
    """
    file = _private_folder(campaign) / f"{audience}.sqlite"
    with closing(_locked(file.with_suffix(".seal"))) as seal:
        if not file.exists() or seal.execute("PRAGMA user_version").fetchone() != (_checksum(file, edition),):
            file.unlink(missing_ok=True)
            file.touch(0o600)
            _prune(file.parent.parent)
        with closing(connect(file)) as index:
            update(index)
            if index.total_changes:
                seal.execute(f"PRAGMA user_version={_checksum(file, edition)}")
            yield index


def _private_folder(campaign: Path) -> Path:
    folder = folder_of(campaign)
    for own in (folder.parent, folder):
        own.mkdir(0o700, parents=True, exist_ok=True)
    if not (folder / _OWNER).exists():
        (folder / _OWNER).touch(0o600)
        (folder / _OWNER).write_bytes(os.fsencode(os.path.realpath(campaign)))
    return folder


def _locked(file: Path) -> sqlite3.Connection:
    """Only SQLite may open a seal that exists: closing it any other way would drop this process's locks."""
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    seal = sqlite3.connect(file, timeout=_PATIENCE)
    try:
        seal.executescript(f"{_UNJOURNALLED}; BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        seal.close()
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            file.unlink()
        raise
    return seal


def _checksum(file: Path, edition: str) -> int:
    """SQLite doesn't notice a changed value, so every byte is read. The result fits its `user_version`."""
    checksum = zlib.crc32(edition.encode())
    with file.open("rb") as source:
        for piece in iter(partial(source.read, 1 << 18), b""):
            checksum = zlib.crc32(piece, checksum)
    return checksum >> 1 or 1


def _prune(folders: Path) -> None:
    """Delete the indexes of campaigns that have been moved or deleted."""
    for owner in list(folders.glob(f"*/{_OWNER}")):
        with suppress(OSError):
            if not Path(os.fsdecode(owner.read_bytes())).exists():
                shutil.rmtree(owner.parent)
