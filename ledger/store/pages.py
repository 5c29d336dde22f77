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
from typing import BinaryIO

from ledger.store import codec
from ledger.store.codec import Sealed

_TABLE_LEAF = b"\x0d"
_USUAL_SIZE = 4096
_START = re.compile(
    rb'(%b|%b)(?=\{"hash":"[0-9a-f]{64}","entry":\{"number":([0-9]{1,9}),)'
    % (re.escape(codec.PLAY.encode()), re.escape(codec.CORRECTION.encode()))
)


def rows(path: Path) -> Iterator[Sealed]:
    """The rows that can be found, unchecked, in order from the first until one is missing."""
    with path.open("rb") as file:
        pages = _Pages(file)
        places = {row.number: place for place, row in pages.every_row()}
        number = 1
        while number in places and (row := pages.row(*places[number])):
            yield row
            number += 1


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A variable-length number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return value, end + 1


class _Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        size = int.from_bytes(file.read(18)[16:])
        self._size = 65536 if size == 1 else size if size >= 512 and size.bit_count() == 1 else _USUAL_SIZE
        self._count = -(-file.seek(0, 2) // self._size)

    def _read(self, page: int) -> bytes:
        self._file.seek(max(page - 1, 0) * self._size)
        return self._file.read(self._size)

    def every_row(self) -> Iterator[tuple[tuple[int, int], Sealed]]:
        """Each row that matches its hash, with its page and offset."""
        for page in range(2, self._count + 1):
            data, offsets = self._read(page), tuple[int, ...]()
            if data.startswith(_TABLE_LEAF):
                with suppress(StructError):
                    offsets = unpack_from(f">{int.from_bytes(data[3:5])}H", data, 8)
            for offset in set(offsets):
                if (row := self.row(page, offset)) and codec.is_whole(row.line):
                    yield (page, offset), row

    def row(self, page: int, offset: int) -> Sealed | None:
        data = self._read(page)
        try:
            length, offset = _varint(data, offset)
            _, offset = _varint(data, offset)
        except IndexError:
            return None
        local = self._local(length)
        if not (start := _START.search(data, offset, offset + min(local, 200))):
            return None
        parts, missing = [data[start.end() : offset + local]], length - local
        link, seen = data[offset + local : offset + local + 4], set[bytes]()
        while missing > 0 and link not in seen:
            seen.add(link)
            overflow = self._read(int.from_bytes(link))
            parts.append(overflow[4 : 4 + missing])
            link, missing = overflow[:4], missing - (self._size - 4)
        return Sealed(int(start[2]), start[1].decode(), b"".join(parts))

    def _local(self, length: int) -> int:
        """How much of a row lies in its own page, with the rest in a chain of overflow pages."""
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return length
        fitted = least + (length - least) % (self._size - 4)
        return fitted if fitted <= most else least
