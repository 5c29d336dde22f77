"""Recording in the past: one entry, or a whole stretch of play, placed just after an earlier entry."""

from collections.abc import Iterator
from functools import cached_property

from ledger.domain.errors import Refusal, remedy
from ledger.domain.state import Place, State
from ledger.entry import Entry, EntryPlaced, Standing
from ledger.history.overlay import Overlay
from ledger.history.timeline import Timeline


class Stretch:
    """While it is recorded, the story is read as if it ended there. `first` is its first entry."""

    def __init__(self, whole: Timeline, anchor: int) -> None:
        self.anchor = anchor
        self.first = whole.head + 1
        self.today = whole.state()
        self.start = self.today.place(anchor)
        self.last = anchor
        self.latest: tuple[str, State] | None = None
        self._whole = whole

    @cached_property
    def known_today(self) -> State:
        return self._whole.known_today()

    def place_next(self) -> EntryPlaced:
        return EntryPlaced(self.start.root, after=self.last)

    def includes(self, number: int) -> bool:
        """Whether an entry is part of the story so far."""
        return number >= self.first or self.today.place(number) <= self.start


class Cut(Timeline):
    """The GM's view during a stretch. Its states are of a story cut short, so none goes into the cache."""

    def __init__(self, whole: Timeline, stretch: Stretch) -> None:
        super().__init__(whole.log, progress=whole.progress, caches=whole.caches)
        self.whole = whole
        self.stretch = stretch

    def known_here(self) -> State:
        return self.for_players.state_at(self.stretch.last, including=True)

    def known_today(self) -> State:
        """As it was before the stretch, since each entry of that would take a replay of all that follows."""
        return self.stretch.known_today

    def cited(self, number: int) -> Standing:
        if not self.stretch.includes(number):
            template = "#{number} comes later in the story than that."
            raise Refusal("not-yet", template, remedy("place", entry=number), number=number)
        return self.entry(number)

    def sweep(
        self, overlay: Overlay, after: int, upto: int, previous: str | None = None
    ) -> Iterator[tuple[Entry, Place | None]]:
        root, first = self.stretch.start.root, self.stretch.first
        for entry, place in super().sweep(overlay, after, min(upto, root), previous):
            if self.stretch.includes(entry.number):
                yield entry, place
        if upto >= first:  # corrections made meanwhile have no place in the story
            yield from super().sweep(overlay, max(after, first - 1), upto)

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        stretch = self.stretch
        if as_of is not None or (upto is not None and upto < stretch.start.root):
            return self.whole.state(as_of=as_of, upto=upto)
        if not (stretch.latest and stretch.latest[0] == self.head_hash):
            self.arrive(self.whole.state_at(stretch.last, including=True), replayed=0)
        assert stretch.latest
        return stretch.latest[1]

    def arrive(self, state: State, *, replayed: int) -> None:
        self.stretch.latest = self.head_hash, state
