"""The table's live story: the latest entries, a page at a time."""

from itertools import islice
from typing import NamedTuple

from ledger.entry import CurrentEntry, EntryRevealed
from ledger.history.timeline import Timeline
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.index import history

PAGE = 30


class Told(NamedTuple):
    """An entry in the story. `revealed` are the entries that it brought out."""

    account: Account
    revealed: list[Account]


def page(view: Timeline, before: int = 0) -> list[CurrentEntry]:
    """Return the latest entries that the reader may see, or those before an entry, newest first."""
    upto = min(before - 1, view.head) if before > 0 else view.head
    found: list[CurrentEntry] = []
    while upto and len(found) < PAGE:
        after = max(upto - PAGE - 10, 0)
        found += reversed(list(view.entries(after, upto)))
        upto = after
    return found[:PAGE]


def told(view: Timeline, entries: list[CurrentEntry]) -> list[Told]:
    """Return the accounts of one page of entries."""
    if not entries:
        return []
    accounts = history.between(view, after=entries[-1].number - 1, upto=entries[0].number)
    narrator = Narrator(view)
    return [
        Told(account, _revealed(narrator, entry))
        for account, entry in zip(reversed(list(accounts)), entries, strict=True)
    ]


def _revealed(narrator: Narrator, entry: CurrentEntry) -> list[Account]:
    corrections = () if entry.undone_by else entry.original.corrections
    numbers = (one.entry for one in corrections if isinstance(one, EntryRevealed) and one.revealed)
    shown = (seen for number in numbers for seen in narrator.timeline.entries(number - 1, number))
    return [narrator.account(seen) for seen in islice(shown, PAGE) if not seen.secret]
