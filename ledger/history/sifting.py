"""Reading only those entries that may matter, told from their stored lines without decoding them."""

from collections.abc import Callable, Iterator
from functools import cached_property

import msgspec

from ledger.entry import Entry
from ledger.history.overlay import Amendment, Overlay
from ledger.history.secrecy import Screen
from ledger.history.timeline import Timeline
from ledger.state import State
from ledger.store.log import checked

_BACKSLASH = ord("\\")

Sieve = Callable[[bytes], bool]
"""Given the JSON of an entry or of a new version of one. It may pass too much, but never too little."""


def _has_escapes(line: bytes) -> bool:
    """Another program may have spelt any letter so, where a sieve would miss it."""
    return _BACKSLASH in line and b"\\u" in line


class Sifted(Timeline):
    """Its entries are those that pass the sieve, with those that correct them. Its states are the whole's.

    It also has all that are undone, flagged or late, and those that have late ones behind them.
    """

    def __init__(self, whole: Timeline, sieve: Sieve) -> None:
        super().__init__(
            whole.log,
            players=whole.players,
            progress=whole.progress,
            caches=whole.caches,
            reader=whole.reader,
        )
        self.head = whole.head
        self.head_hash = whole.head_hash
        self._whole = whole
        self._sieve = sieve

    def overlay(self, after: int, as_of: int | None = None) -> Overlay:
        return self._whole.overlay(after, as_of)

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        return self._whole.state(as_of=as_of, upto=upto)

    @cached_property
    def screen(self) -> Screen:
        return self._whole.screen

    def _read(self, after: int, upto: int, previous: str | None = None) -> Iterator[Entry]:
        overlay, sieve = self.overlay(after), self._sieve
        amendments = overlay.amendments
        wanted = {number for number, now in amendments.items() if number > after and self._is_wanted(now)}
        wanted.update(overlay.roots, self.state().late)
        for row in self.log.rows(after, upto):
            if row.number % 1000 == 0 and self.progress:
                self.progress(row.number - after, upto - after)
            if row.number in wanted or sieve(row.line) or _has_escapes(row.line):
                if amendment := amendments.get(row.number):
                    wanted.update((amendment.undone_by, *amendment.revised_by))
                yield checked(row, None)

    def _is_wanted(self, amendment: Amendment) -> bool:
        if amendment.undone_by or amendment.flagged:
            return True
        return amendment.revision is not None and self._sieve(msgspec.json.encode(amendment.revision))
