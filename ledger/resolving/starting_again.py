"""A player's change of playbook, while they are still making the character."""

from itertools import islice

from ledger.domain import ids
from ledger.domain.events import whose
from ledger.domain.seats import Seat
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.moves.events import MoveMade

_LOOK_BACK = 200


def choices_so_far(seat: Seat, who: str, view: Timeline) -> tuple[int, ...] | None:
    """Return the entries that another playbook would take back, or None if it is too late for one.

    The player must have added the PC, and be the only one to have changed the sheet, with no move or blow.
    """
    found: list[int] = []
    for entry in islice(view.newest_first(), _LOOK_BACK):
        if entry.undone_by or who not in map(whose, entry.events):
            continue
        if not (seat.plays(who) and who in entry.original.seat and _is_only_on_the_sheet(entry, who)):
            return None
        if entry.number == ids.entry_of(who):
            return tuple(found)
        found.append(entry.number)
    return None


def _is_only_on_the_sheet(entry: CurrentEntry, who: str) -> bool:
    return all(
        whose(event) == who and not (event.thrown() or isinstance(event, MoveMade | HarmSuffered))
        for event in entry.events
    )
