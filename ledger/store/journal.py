"""Telling whether the journal that a crash left belongs to the file that now lies beside it.

SQLite never asks, and wrecks a backup that was copied into the crashed file's place. The layout is that of
https://www.sqlite.org/fileformat.html#the_rollback_journal
"""

import os
from pathlib import Path
from struct import Struct
from typing import BinaryIO

_MAGIC = bytes.fromhex("d9d505f920a163d7")
_HEADER = Struct(">8sI8xII")
_FIRST_PAGE = (1).to_bytes(4)
_DATABASE_MAGIC = b"SQLite format 3\0"
_DATABASE_HEADER = 100
_WRITES = slice(24, 28)


def beside(file: Path) -> Path:
    """Return the path of a file's journal. SQLite follows links, and keeps it beside the file itself."""
    return Path(f"{os.path.realpath(file)}-journal")


def is_anothers(file: Path) -> bool:
    """Return whether a journal beside the file holds the header of some other file."""
    try:
        before = _header_in_journal(file)
        if not before.startswith(_DATABASE_MAGIC):
            return False
        with file.open("rb") as opened:
            now = opened.read(_DATABASE_HEADER)
        is_still_there = _header_in_journal(file) == before  # or else it was a write under way
    except OSError:
        return False
    return is_still_there and now.startswith(_DATABASE_MAGIC) and not _could_follow(now, before)


def _could_follow(now: bytes, before: bytes) -> bool:
    """Return whether the write either had not reached the header, or has been counted there."""
    return now == before or int.from_bytes(now[_WRITES]) == (int.from_bytes(before[_WRITES]) + 1) % 2**32


def _is_there(journal: Path) -> bool:
    """Look without `stat` on Windows, where it puts off the deletion that completes another's write.

    A third program could then find the journal, and roll back an entry that was reported as stored.
    """
    return os.access(journal, os.F_OK) if os.name == "nt" else journal.is_file()


def _header_in_journal(file: Path) -> bytes:
    if not _is_there(beside(file)):
        return b""
    with beside(file).open("rb") as journal:
        return _start_of_first_page(journal)


def _start_of_first_page(journal: BinaryIO) -> bytes:
    """Search the journal's segments, each a header in a sector of its own and then numbered pages."""
    at = 0
    while len(header := journal.read(_HEADER.size)) == _HEADER.size:
        magic, pages, sector, size = _HEADER.unpack(header)
        if magic != _MAGIC or not (sector and size):
            break
        at += sector
        for _ in range(pages):
            journal.seek(at)
            if (number := journal.read(4)) in (_FIRST_PAGE, b""):
                return journal.read(_DATABASE_HEADER) if number else b""
            at += 4 + size + 4
        at = journal.seek(at + -at % sector)
    return b""
