"""What corrections have made of earlier entries. Each correction states its result, so the last one wins."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.entry import (
    Correction,
    Entry,
    EntryFlagged,
    EntryPlaced,
    EntryRestored,
    EntryRevealed,
    EntryRevised,
    EntryUndone,
    Standing,
    veiled,
)
from ledger.events import Event
from ledger.state import Place


class Amendment(NamedTuple):
    """None leaves the entry as it was recorded."""

    undone_by: int = 0
    revision: EntryRevised | None = None
    revised_by: tuple[int, ...] = ()
    flagged: bool | None = None
    secret: bool | None = None


class Overlay:
    """The corrections in these entries, which are all that have any past the entry `after`."""

    def __init__(self, entries: Iterable[Entry] = (), after: int = 0) -> None:
        self.after = after
        self.amendments: dict[int, Amendment] = {}
        self._reach: list[tuple[int, int]] = []
        self._behind: dict[int, list[Entry]] = {}
        for entry in entries:
            self._reach.append((entry.number, min(correction.entry for correction in entry.corrections)))
            if entry.placed:
                self._place(entry, entry.placed)
            for correction in entry.corrections:
                self.add(correction, entry.number)

    def copy(self) -> "Overlay":
        """One that further corrections can be tried on."""
        other = Overlay(after=self.after)
        other.amendments = self.amendments.copy()
        other._behind = self._behind
        return other

    def _place(self, entry: Entry, placed: EntryPlaced) -> None:
        behind = self._behind.setdefault(placed.entry, [])
        index = len(behind) if placed.after != placed.entry else 0
        while index and behind[index - 1].number != placed.after:
            index -= 1
        behind.insert(index, entry)

    def add(self, correction: Correction, by: int) -> None:
        was = self.amendments.get(correction.entry, Amendment())
        match correction:
            case EntryUndone():
                now = was._replace(undone_by=by)
            case EntryRestored():
                now = was._replace(undone_by=0)
            case EntryRevised():
                now = was._replace(revision=correction, revised_by=(*was.revised_by, by))
            case EntryFlagged():
                now = was._replace(flagged=correction.flagged)
            case EntryRevealed():
                now = was._replace(secret=not correction.revealed)
            case EntryPlaced():
                return
        self.amendments[correction.entry] = now

    def hide_as_in(self, today: "Overlay", as_of: int) -> None:
        """Make secret, in an overlay of the past, whatever has been hidden since."""
        for number, amendment in today.amendments.items():
            if amendment.secret and number <= as_of:
                self.add(EntryRevealed(number, revealed=False), as_of + 1)
                self._reach.append((as_of + 1, number))

    def crosses(self, position: int) -> bool:
        """Whether an entry after `position` corrects, or is placed behind, one at or before it."""
        for by, earliest in reversed(self._reach):
            if by <= position:
                return False
            if earliest <= position:
                return True
        return False

    def in_story_order(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Place | None]]:
        """These entries less those added late, each followed by the late ones placed behind it."""
        for entry in entries:
            if not (entry.corrections and entry.placed):
                yield entry, None
                if entry.number in self._behind:
                    for rank, late in enumerate(self._behind[entry.number], 1):
                        yield late, Place(entry.number, rank)

    def events(self, entry: Entry) -> tuple[Event, ...]:
        """What an entry now adds to the state. Most were never corrected, and need no `Standing` built."""
        if entry.number not in self.amendments:
            return entry.events
        standing = self.standing(entry)
        return () if standing.undone_by else standing.events

    def standing(self, entry: Entry) -> Standing:
        amendment = self.amendments.get(entry.number)
        if amendment is None:
            return Standing(entry, entry.command, entry.events, entry.overruled, entry.secret, entry.misfit)
        version = amendment.revision or entry
        secret = entry.secret if amendment.secret is None else amendment.secret
        return Standing(
            entry,
            version.command,
            version.events if secret == entry.secret else veiled(version.events, secret),
            version.overruled,
            secret=secret,
            flagged=entry.misfit if amendment.flagged is None else amendment.flagged,
            undone_by=amendment.undone_by,
            revised_by=amendment.revised_by,
            fixes=amendment.revision.fixes if amendment.revision else (),
        )
