"""Two copies of one campaign: where they parted, and which of their later entries are the same."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ledger.domain.commands import Command
from ledger.domain.errors import Refusal
from ledger.entry import Entry
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Merge, Redo, Undo

_ORIGIN_DIGITS = 20


class Original(NamedTuple):
    """An entry, and what identifies it in any copy: the hash that it had where it was first recorded."""

    entry: Entry
    origin: str


def parting(ours: Timeline, theirs: Timeline) -> int:
    """Return the last entry that both have. Each hash covers all before it, so it is found by halving."""

    def differs(number: int) -> bool:
        return ours.log.hash_at(number) != theirs.log.hash_at(number)

    shared = bisect_left(range(1, min(ours.head, theirs.head) + 1), True, key=differs)
    if not shared:
        raise Refusal(
            "another-campaign",
            "{path} is another campaign, and not a copy of this one.",
            "Only copies of one file can be merged.",
            path=theirs.log.database.path,
        )
    return shared


def _withdrawn(timeline: Timeline, parted: int) -> set[int]:
    """Merges are a copy's own affair: their undoing, the sessions they end, what an undone one brought."""
    found: set[int] = set()
    for entry in timeline.entries(parted):
        command = entry.command
        if isinstance(command, Merge):
            its_own = (n for n in command.brought if entry.undone_by or not timeline.log.entry(n).origin)
            found |= {entry.number, *its_own}
        elif isinstance(command, Undo | Redo) and _is_about_a_merge(timeline, command):
            found.add(entry.number)
    return found


def _is_about_a_merge(timeline: Timeline, command: Command) -> bool:
    while isinstance(command, Undo | Redo):
        command = timeline.log.entry(command.on).command
    return isinstance(command, Merge)


def since(timeline: Timeline, parted: int) -> Iterator[Original]:
    """Yield what a copy has to offer from after the parting, checked against its chain."""
    log, withdrawn = timeline.log, _withdrawn(timeline, parted)
    entries = log.entries(parted, timeline.head, previous=log.hash_at(parted))
    for entry, row in zip(entries, log.rows(parted, timeline.head), strict=True):
        if entry.number not in withdrawn:
            yield Original(entry, entry.origin or row.hash[:_ORIGIN_DIGITS])


def absorbed(timeline: Timeline, parted: int) -> dict[str, int]:
    """Return, by origin, what earlier merges found nothing new, with the entry here that had done it."""
    merges = (entry.command for entry in timeline.entries(parted) if not entry.undone_by)
    return {
        origin: number for merge in merges if isinstance(merge, Merge) for origin, number in merge.absorbed
    }
