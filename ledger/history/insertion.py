"""Recording in the past: one entry, or a run of them, placed just after an earlier entry."""

from collections.abc import Iterator

from ledger.domain.caching import cached_property
from ledger.domain.commands import Clerical
from ledger.domain.errors import Refusal, remedy
from ledger.domain.state import Place, State
from ledger.entry import CurrentEntry, Entry, EntryPlaced
from ledger.history.corrections.proposal import Proposal
from ledger.history.overlay import Overlay
from ledger.history.timeline import Timeline


class Insertion:
    """A run of entries that is being recorded just after `anchor`. `first` and `last` are its ends so far."""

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
        """The players' state at the end of the story, before this began."""
        return self._whole.known_today()

    def place(self, proposal: Proposal, number: int) -> Proposal:
        """Return the proposal for entry `number`, placed after those so far. A correction has no place."""
        if isinstance(proposal.command, Clerical):
            return proposal
        placed = EntryPlaced(self.start.root, after=self.last)
        if proposal.state:
            proposal.state.late[number] = Place(self.start.root, proposal.state.place(self.last).rank + 1)
        return proposal._replace(corrections=(placed, *proposal.corrections))

    def includes(self, number: int) -> bool:
        """Return whether an entry is part of the story so far."""
        return number >= self.first or self.today.place(number) <= self.start


class TruncatedTimeline(Timeline):
    """The GM's view during an insertion, in which the story ends at the place where entries are going."""

    def __init__(self, whole: Timeline, insertion: Insertion) -> None:
        super().__init__(whole.log, repository=whole.repository)
        self.whole = whole
        self.insertion = insertion

    def known_here(self) -> State:
        """Return the players' state at the place where the next entry goes."""
        return self.for_players.state_at(self.insertion.last, including=True)

    def known_today(self) -> State:
        """Return the players' state before the insertion, since each entry of that would need a replay."""
        return self.insertion.known_today

    def cited(self, number: int) -> CurrentEntry:
        """Return an entry that the next one may point at, or refuse one from later in the story."""
        if not self.insertion.includes(number):
            template = "#{number} comes later in the story than that."
            raise Refusal("not-yet", template, remedy("place", entry=number), number=number)
        return self.entry(number)

    def sweep(self, overlay: Overlay, after: int, upto: int) -> Iterator[tuple[Entry, Place | None]]:
        """Yield those of the entries in (after, upto] that are part of the story so far, in its order."""
        root, first = self.insertion.start.root, self.insertion.first
        for entry, place in super().sweep(overlay, after, min(upto, root)):
            if self.insertion.includes(entry.number):
                yield entry, place
        if upto >= first:  # corrections made meanwhile have no place in the story
            yield from super().sweep(overlay, max(after, first - 1), upto)

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        """Return the state at the end of the story so far, which is never cached, or an earlier one."""
        insertion = self.insertion
        if as_of is not None or (upto is not None and upto < insertion.start.root):
            return self.whole.state(as_of=as_of, upto=upto)
        if not (insertion.latest and insertion.latest[0] == self.head_hash):
            insertion.latest = self.head_hash, self.whole.state_at(insertion.last, including=True)
        return insertion.latest[1]


def anchor_of(timeline: Timeline, after: int | str) -> int:
    """Return the entry meant: by its number, or as `s2`, the last of session 2 before its end."""
    session = timeline.session_named(after)
    if session is None:
        return timeline.find(after)
    stop = timeline.state().last_of(session)
    return timeline.just_before(stop) if stop else [s.number for s in timeline.story(session.start)][-1]
