"""Reading only those entries that may matter, told from their stored lines without decoding them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

import msgspec

from ledger.domain.state import State
from ledger.entry import Entry
from ledger.history.overlay import Overlay
from ledger.history.timeline import Timeline
from ledger.history.visibility.screen import Screen
from ledger.store.log import PAGE, checked

_LINE = attrgetter("line")


class Page:
    """Lines of JSON, each of an entry or of a new version of one. They are quicker to search as one text."""

    def __init__(self, lines: list[bytes], text: bytes | None = None) -> None:
        self.lines = lines
        self._text = b"".join(lines) if text is None else text
        self._ends = list(accumulate(map(len, lines)))

    def having(self, *signs: bytes) -> set[int]:
        """The indexes of the lines that have any of these."""
        found = set()
        for sign in signs:
            start = self._text.find(sign)
            while 0 <= start < len(self._text):
                index = bisect_right(self._ends, start)
                found.add(index)
                start = self._text.find(sign, self._ends[index])
        return found

    def translated(self, table: bytes) -> "Page":
        """The same lines, to be searched with each byte changed for another."""
        return Page(self.lines, self._text.translate(table))


Sieve = Callable[[Page], set[int]]
"""Gives the indexes of the lines that may matter. It may pass too much, but never too little."""


def _with_escapes(page: Page) -> set[int]:
    """Another program may have spelt any letter so, where a sieve would miss it."""
    return {index for index in page.having(b"\\") if b"\\u" in page.lines[index]}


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
        overlay = self.overlay(after)
        wanted = {*self._amended(overlay, after), *overlay.roots, *self.state().late}
        for rows in self.log.pages(after, upto):
            if len(rows) == PAGE and self.progress:
                self.progress(rows[-1].number - after, upto - after)
            page, first = Page(list(map(_LINE, rows))), rows[0].number
            wanted.update(first + index for index in self._sieve(page) | _with_escapes(page))
            for number in filter(wanted.__contains__, range(first, first + len(rows))):
                if amendment := overlay.amendments.get(number):
                    wanted.update((amendment.undone_by, *amendment.revised_by))
                yield checked(rows[number - first], None)

    def _amended(self, overlay: Overlay, after: int) -> Iterator[int]:
        """Those that are undone or flagged, or whose new versions pass."""
        later = {number: now for number, now in overlay.amendments.items() if number > after}
        yield from (number for number, now in later.items() if now.undone_by or now.flagged)
        revisions = [now.revision for now in later.values() if now.revision]
        passing = self._sieve(Page(list(map(msgspec.json.encode, revisions))))
        yield from (revisions[index].entry for index in passing)
