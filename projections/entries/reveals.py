"""Where in the story each secret came out."""

from collections.abc import Iterator

from ledger.entry import CurrentEntry, EntryRevealed
from ledger.history.timeline import Timeline


def _reveals(timeline: Timeline, first: int) -> Iterator[tuple[int, EntryRevealed]]:
    """Those that stand, from about this entry on, each with the number of the entry that holds it."""
    after = timeline.state().place(first).root - 1
    overlay = timeline.overlay(after)
    for entry in overlay.reveals:
        if entry.number > after and not overlay.current(entry).undone_by:
            yield from ((entry.number, one) for one in entry.corrections if isinstance(one, EntryRevealed))


def revealed_by(timeline: Timeline, first: int) -> dict[int, int]:
    """Return each entry that was revealed at or after this one, with the last reveal of it that stands."""
    return {correction.entry: number for number, correction in _reveals(timeline, first)}


def unmasked_by(timeline: Timeline, first: int) -> dict[int, int]:
    """Return each such entry with the reveal that gave the names in it, less prep, which play meets."""
    found: dict[int, int] = {}
    named: set[int] = set()
    for number, correction in _reveals(timeline, first):
        if correction.entry not in named and not timeline.log.entry(correction.entry).prep:
            found[correction.entry] = number
        named.update([correction.entry] if correction.named else ())
    return found


def is_withheld(entry: CurrentEntry) -> bool:
    """Say whether nothing of an entry has come out, not even a name."""
    return entry.secret and not entry.named
