"""Reading entries straight from the pages of a file that SQLite can't read, or can't be trusted with.

No index, schema or header is needed: every line carries its own hash and its number, so a wrong guess
here is only ever a line that fails its check. The layout is that of https://www.sqlite.org/fileformat.html
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from struct import error as StructError
from struct import unpack_from
from typing import BinaryIO, NamedTuple

from ledger.store import codec
from ledger.store.codec import Sealed
from ledger.store.database import STREAM

_TABLE_LEAF = b"\x0d"
_SIZES = (4096, 512, 1024, 2048, 8192, 16384, 32768, 65536)
_LEAST_USABLE = 480
_TOPIC = re.compile(
    rb"(%b|%b)(?=\{)" % (re.escape(codec.PLAY.encode()), re.escape(codec.CORRECTION.encode()))
)
_TOPIC_WITHIN = 35  # bytes of a row's start, which is the least that its own page ever holds
_NUMBER = re.compile(rb'\{"hash":"[0-9a-f]{64}","entry":\{"number":([0-9]{1,9}),')
_FIRST_ROW = re.compile(rb"%b\x01?%b" % (STREAM.encode(), re.escape(codec.PLAY.encode())))


class _Cell(NamedTuple):
    """Where a row starts: its page, and the offset there of the first of its `length` bytes."""

    page: int
    offset: int
    length: int


def rows(path: Path) -> Iterator[Sealed]:
    """Yield the rows that can be found, unchecked, in order from the first until one is missing."""
    with path.open("rb") as file:
        if not (pages := _measured(file)):
            return
        places = {row.number: cell for cell, _ in pages.cells() if (row := pages.row(cell))}
        number = 1
        while number in places and (row := pages.row(places[number])):
            yield row
            number += 1


def _measured(file: BinaryIO) -> "_Pages | None":
    """Return the pages at the size, and with the reserved bytes, that make the first entry whole.

    What the header says is tried first, but it may be what is damaged.
    """
    header = file.read(21).ljust(21, b"\0")
    stated = int.from_bytes(header[16:18])
    for size in sorted(_SIZES, key=lambda size: size != (65536 if stated == 1 else stated)):
        firsts = (cell for cell, start in _Pages(file, size, size).cells() if _FIRST_ROW.search(start))
        for cell in firsts:
            for reserved in (header[20], *range(256)):
                pages = _Pages(file, size, max(size - reserved, _LEAST_USABLE))
                if (row := pages.row(cell)) and row.number == 1:
                    return pages
    return None


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Return a variable-length number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return value, end + 1


class _Pages:
    """Only the first `usable` bytes of each hold data. The rest are reserved, as for a checksum."""

    def __init__(self, file: BinaryIO, size: int, usable: int) -> None:
        self._file, self._size, self._usable = file, size, usable
        self._end = file.seek(0, 2)

    def _read(self, page: int) -> bytes:
        self._file.seek(min(max(page - 1, 0) * self._size, self._end))
        return self._file.read(self._usable)

    def cells(self) -> Iterator[tuple[_Cell, bytes]]:
        """Yield whatever may be a row, with its first bytes."""
        page = 2
        while data := self._read(page):
            offsets = tuple[int, ...]()
            if data.startswith(_TABLE_LEAF):
                with suppress(StructError):
                    offsets = unpack_from(f">{int.from_bytes(data[3:5])}H", data, 8)
            for offset in set(offsets):
                with suppress(IndexError):
                    length, after_length = _varint(data, offset)
                    _, start = _varint(data, after_length)
                    yield _Cell(page, start, length), data[start : start + _TOPIC_WITHIN]
            page += 1

    def row(self, cell: _Cell) -> Sealed | None:
        """Return a cell's row, if it matches its hash. In a small page even its number may overflow."""
        data, end = self._read(cell.page), cell.offset + self._local(cell.length)
        if not (topic := _TOPIC.search(data, cell.offset, min(end, cell.offset + _TOPIC_WITHIN))):
            return None
        rest = self._overflow(data[end : end + 4], cell.offset + cell.length - end)
        line = b"".join((data[topic.end() : end], *rest))
        number = _NUMBER.match(line)
        return Sealed(int(number[1]), topic[1].decode(), line) if number and codec.is_whole(line) else None

    def _overflow(self, link: bytes, missing: int) -> Iterator[bytes]:
        seen = set[bytes]()
        while missing > 0 and link not in seen:
            seen.add(link)
            data = self._read(int.from_bytes(link))
            yield data[4 : 4 + missing]
            link, missing = data[:4], missing - (self._usable - 4)

    def _local(self, length: int) -> int:
        """Return how much of a row lies in its own page. The rest is in a chain of overflow pages."""
        most, least = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        if length <= most:
            return length
        fitted = least + (length - least) % (self._usable - 4)
        return fitted if fitted <= most else least
