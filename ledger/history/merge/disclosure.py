"""What a merge would show the players that one of the copies kept from them."""

from collections.abc import Callable, Iterable, Iterator

from ledger.domain import ids
from ledger.domain.marks import texts_in
from ledger.history.merge.renumbering import renumbered
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Redo, Undo


def opened(copy: Timeline, own: Iterable[int], merged: Timeline, here: Callable[[int], int]) -> Iterator[int]:
    """Yield the entries that a copy had a say in, and that players see more of after the merge.

    Those are its `own`, which the other copy never saw, and the ones that they correct. So a reveal of
    what both copies had is merged like any other entry. `here` gives an entry's number in `merged`.
    """
    for number in sorted(_with_their_targets(copy, own)):
        seen = _words(copy.for_players, number, here)
        withheld = _words(copy, number, here) - seen
        if withheld and here(number) and withheld & _words(merged.for_players, here(number), int):
            yield number


def _with_their_targets(copy: Timeline, own: Iterable[int]) -> set[int]:
    found = set()
    for entry in map(copy.entry, own):
        if isinstance(entry.command, Undo | Redo):
            continue
        found.add(entry.number)
        if not entry.undone_by:
            found |= {each.entry for each in entry.original.corrections if each is not entry.original.placed}
    return found


def _words(view: Timeline, number: int, here: Callable[[int], int]) -> set[str]:
    """Every text that this view has in an entry's events, their types among them."""
    events = [event for entry in view.entries(number - 1, number) for event in entry.events]
    return {text for text in texts_in(renumbered(tuple(events), here)) if not ids.is_id(text)}
