"""What corrections have made of earlier entries. Each correction states its result, so the last one wins."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain.events import Event
from ledger.domain.state import Place
from ledger.entry import (
    Correction,
    CurrentEntry,
    Entry,
    EntryFlagged,
    EntryPlaced,
    EntryRestored,
    EntryRevealed,
    EntryRevised,
    EntryUndone,
    with_secrecy,
)
from ledger.mechanics.corrections import Redo, Reveal, Undo
from ledger.store.codec import Sealed
from ledger.store.log import Log


class Amendment(Struct, frozen=True, gc=False):
    """What corrections have made of one entry. None leaves that part as it was recorded."""

    undone_by: int = 0
    revisions: tuple[EntryRevised, ...] = ()
    revised_by: tuple[int, ...] = ()
    flagged: bool | None = None
    disclosure: EntryRevealed | None = None


_AS_RECORDED = Amendment()


class Overlay:
    """The corrections in these entries, which are all that have any past the entry `after`."""

    def __init__(self, entries: Iterable[Entry] = (), after: int = 0) -> None:
        self.after = after
        self.amendments: dict[int, Amendment] = {}
        self.correctors: dict[int, Entry] = {}
        self.reveals: list[Entry] = []
        self._reach: list[tuple[int, int]] = []
        self._behind: dict[int, list[Entry]] = {}
        self._take_in(entries)

    def _take_in(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._reach.append((entry.number, min(correction.entry for correction in entry.corrections)))
            if entry.placed:
                self._place(entry, entry.placed)
            self.correctors[entry.number] = entry
            if isinstance(entry.command, Reveal):
                self.reveals.append(entry)
            for correction in entry.corrections:
                self.add(correction, entry.number)

    def copy(self, later: Iterable[Entry] = ()) -> "Overlay":
        """Return one that further corrections can be tried on, with those of these later entries."""
        other = Overlay(after=self.after)
        other.amendments = self.amendments.copy()
        other.reveals = self.reveals.copy()
        other._reach = self._reach.copy()
        other._behind = self._behind.copy()
        other.correctors = self.correctors.copy()
        other._take_in(later)
        return other

    def _place(self, entry: Entry, placed: EntryPlaced) -> None:
        behind = self._behind[placed.entry] = [*self._behind.get(placed.entry, ())]  # copies share the old
        index = len(behind) if placed.after != placed.entry else 0
        while index and behind[index - 1].number != placed.after:
            index -= 1
        behind.insert(index, entry)

    def add(self, correction: Correction, by: int) -> None:
        """Take in a correction that the entry `by` makes."""
        was = self.amendments.get(correction.entry, _AS_RECORDED)
        match correction:
            case EntryUndone():
                now = replace(was, undone_by=by)
            case EntryRestored():
                now = replace(was, undone_by=0)
            case EntryRevised():
                now = replace(was, revisions=(*was.revisions, correction), revised_by=(*was.revised_by, by))
            case EntryFlagged():
                now = replace(was, flagged=correction.flagged)
            case EntryRevealed():
                now = replace(was, disclosure=correction)
            case EntryPlaced():
                return
        self.amendments[correction.entry] = now

    def add_since(self, correction: Correction, as_of: int) -> None:
        """Add, to an overlay of the past, a correction that no snapshot of that time has taken in."""
        self.add(correction, as_of + 1)
        self._reach.append((as_of + 1, correction.entry))

    def crosses(self, position: int) -> bool:
        """Return whether an entry after `position` corrects, or is placed behind, one at or before it."""
        for by, earliest in reversed(self._reach):
            if by <= position:
                return False
            if earliest <= position:
                return True
        return False

    @property
    def roots(self) -> Iterable[int]:
        """The entries that have late ones placed behind them."""
        return self._behind.keys()

    def last_standing(self, upto: int) -> int:
        """Return the last entry that stands and is no undo or redo, or `after` if none past that does."""
        for number in range(upto, self.after, -1):
            corrector = self.correctors.get(number)
            is_an_undo_or_redo = corrector and isinstance(corrector.command, Undo | Redo)
            if not (is_an_undo_or_redo or self.amendments.get(number, _AS_RECORDED).undone_by):
                return number
        return self.after

    def in_story_order(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Place | None]]:
        """Yield these entries less those added late, each followed by the late ones placed behind it."""
        for entry in entries:
            if not (entry.corrections and entry.placed):
                yield entry, None
                if entry.number in self._behind:
                    for rank, late in enumerate(self._behind[entry.number], 1):
                        yield late, Place(entry.number, rank)

    def events(self, entry: Entry) -> tuple[Event, ...]:
        """Return what an entry now adds to the state. Most were never corrected, and are quick."""
        if entry.number not in self.amendments:
            return entry.events
        current = self.current(entry)
        return () if current.undone_by else current.events

    def current(self, entry: Entry) -> CurrentEntry:
        """Return an entry as these corrections leave it."""
        number = entry.number
        amendment = self.amendments.get(number)
        if amendment is None:
            return CurrentEntry(
                number,
                entry,
                entry.command,
                entry.events,
                entry.overruled,
                entry.secret,
                entry.misfit,
                prep=entry.prep,
            )
        revision = amendment.revisions[-1] if amendment.revisions else None
        version = revision or entry
        disclosure = amendment.disclosure or entry.disclosure
        secret = not disclosure.revealed
        return CurrentEntry(
            number,
            entry,
            version.command,
            version.events if secret == entry.secret else with_secrecy(version.events, secret),
            version.overruled,
            secret=secret,
            flagged=entry.misfit if amendment.flagged is None else amendment.flagged,
            undone_by=amendment.undone_by,
            revised_by=amendment.revised_by,
            fixes=revision.fixes if revision else (),
            prep=disclosure.prep,
            named=disclosure.named,
        )


class OverlayCache:
    """Reads overlays from a log. That of its head is kept and carried on, so each correction is read once."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._kept: tuple[Sealed, Overlay] | None = None

    def get(self, after: int, as_of: int) -> Overlay:
        """Return how the entries past `after` stood just after `as_of`. Copy it before adding to it."""
        head = self._log.head
        if as_of != head.number:
            return Overlay(self._log.corrections(after, as_of), after)
        overlay = self._carried_on(head, after)
        if overlay is None:
            further = max(after - (as_of - after) // 4, 0)  # a snapshot before it is often asked for next
            overlay = Overlay(self._log.corrections(further, as_of), further)
        self._kept = head, overlay
        return overlay

    def _carried_on(self, head: Sealed, after: int) -> Overlay | None:
        if self._kept is None:
            return None
        then, overlay = self._kept
        if after < overlay.after or not after <= then.number <= head.number:
            return None
        if then == head:
            return overlay
        if self._log.hash_at(then.number) != then.hash:  # it was rolled back
            return None
        later = list(self._log.corrections(then.number, head.number))
        return overlay.copy(later) if later else overlay
