"""What is left amiss once another copy's entries have been taken in."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from ledger.domain.errors import Notice
from ledger.entry import CurrentEntry
from ledger.history.corrections.fixes import clash
from ledger.history.merge.disclosure import opened
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Fix

_DISTURBED = Notice("disturbed", "It rests on something that the other copy changed.")
_OPENED = Notice("opened", "The players can't see all of it in its own copy, and after the merge they would.")


class Misfit(NamedTuple):
    """An entry that does not fit, by its number in the other copy and in this one. Either may be 0."""

    there: int
    here: int
    reason: Notice


class Sides(NamedTuple):
    """Both copies as they were, the same up to the entry where they `parted`, and this one as `merged`.

    `there` maps later numbers here to theirs, and `brought` has those that the merge added.
    """

    ours: Timeline
    theirs: Timeline
    merged: Timeline
    parted: int
    there: dict[int, int]
    brought: Collection[int]


def laid_open(
    sides: Sides, ours: list[int], theirs: list[int], here: Callable[[int], int]
) -> Iterator[Misfit]:
    """Yield those of each copy's own entries of which the players would now see more."""
    yield from (Misfit(0, number, _OPENED) for number in opened(sides.ours, ours, sides.merged, int))
    yield from (Misfit(number, 0, _OPENED) for number in opened(sides.theirs, theirs, sides.merged, here))


def shaken(sides: Sides, reasons: dict[int, Notice]) -> Iterator[Misfit]:
    """Yield what now stands only as played, or by a ruling, and stood firm in each copy that had it."""
    correcting = sides.merged.log.corrections(sides.ours.head, sides.merged.head)
    corrected = (correction.entry for entry in correcting for correction in entry.corrections)
    for number in sorted({*corrected, *sides.brought}):
        current = sides.merged.entry(number)
        theirs = number if number <= sides.parted else sides.there.get(number, 0)
        earlier = [sides.ours.entry(number)] if number <= sides.ours.head else []
        earlier += [sides.theirs.entry(theirs)] if theirs else []
        if not current.undone_by and _is_shakier(current, earlier):
            yield Misfit(theirs, number, reasons.get(number, _DISTURBED))


def _is_shakier(entry: CurrentEntry, earlier: list[CurrentEntry]) -> bool:
    newly_flagged = entry.flagged and not any(other.flagged for other in earlier)
    return newly_flagged or (bool(entry.overruled) and not any(other.overruled for other in earlier))


def clashes(sides: Sides, ours_alone: Iterable[int]) -> Iterator[Misfit]:
    """Yield our own fixes, where the other copy took their entry back or fixed the same part otherwise."""
    for entry in map(sides.ours.entry, ours_alone):
        if entry.undone_by or not isinstance(fix := entry.command, Fix):
            continue
        target = sides.merged.entry(fix.on)
        later = (sides.merged.log.entry(number).command for number in target.fixes if number in sides.brought)
        if target.undone_by:
            template = "The other copy took back #{number}, which this fixed."
        elif any(isinstance(other, Fix) and clash(fix.changes, other.changes) for other in later):
            template = "The other copy fixed the same part of #{number} in another way."
        else:
            continue
        yield Misfit(0, entry.number, Notice("fixed-here", template, number=fix.on))
