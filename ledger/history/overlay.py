"""What corrections have made of earlier entries. Each correction states its result, so the last one wins."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ledger.entry import Correction, Entry, EntryFlagged, EntryRestored, EntryRevised, EntryUndone, Standing
from ledger.events import Event


class Amendment(NamedTuple):
    undone_by: int = 0
    revision: EntryRevised | None = None
    revised_by: tuple[int, ...] = ()
    flagged: bool = False
    revealed: bool = False


class Overlay:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.amendments: dict[int, Amendment] = {}
        self._reach: list[tuple[int, int]] = []
        for entry in entries:
            self._reach.append((entry.number, min(correction.entry for correction in entry.corrections)))
            for correction in entry.corrections:
                self.add(correction, entry.number)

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
            case _:
                now = was._replace(revealed=correction.revealed)
        self.amendments[correction.entry] = now

    def crosses(self, position: int) -> bool:
        """Whether an entry after `position` corrects one at or before it."""
        for by, earliest in reversed(self._reach):
            if by <= position:
                return False
            if earliest <= position:
                return True
        return False

    def events(self, entry: Entry) -> tuple[Event, ...]:
        """What an entry now adds to the state. Most were never corrected, and need no `Standing` built."""
        if entry.number not in self.amendments:
            return entry.events
        standing = self.standing(entry)
        return () if standing.undone_by else standing.events

    def standing(self, entry: Entry) -> Standing:
        amendment = self.amendments.get(entry.number)
        if amendment is None:
            return Standing(entry, entry.command, entry.events, entry.rulings)
        undone_by, revision, revised_by, flagged, revealed = amendment
        version = revision or entry
        events = (
            tuple(replace(event, secret=False) for event in version.events) if revealed else version.events
        )
        fixes = revision.fixes if revision else ()
        return Standing(
            entry, version.command, events, version.rulings, undone_by, revised_by, fixes, flagged, revealed
        )
