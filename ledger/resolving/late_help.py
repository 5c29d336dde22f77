"""Which rolls a player may still help or hinder: those of this scene that nothing rests on."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.moves.events import ChoiceClosed, HelpUsed, MoveMade, OptionPicked
from ledger.mechanics.sheets.events import Cleared, FieldSet, Gained, Marked, Spent, Used

_LOOK_BACK = 200


def open_rolls(state: State, newest_first: Iterable[CurrentEntry]) -> set[int]:
    """Return the entries of those rolls. It goes by events alone, since players are shown no commands."""
    recent = (s for s in islice(newest_first, _LOOK_BACK) if not s.undone_by)
    scene = [entry for entry in recent if state.is_of_this_scene(entry.number)]
    found: set[int] = set()
    taken_up: set[object] = set()
    for entry in sorted(scene, key=lambda entry: state.place(entry.number), reverse=True):
        made = entry.first(MoveMade)
        if made and made.roll and taken_up.isdisjoint(_leaves(entry, made)):
            found.add(entry.number)
        taken_up.update(_takes_up(entry))
    return found


def _leaves(entry: CurrentEntry, made: MoveMade) -> Iterator[object]:
    """What later play can take up from a roll: its choice, its maker's blow, and what it gave."""
    yield entry.number
    yield made.who
    for event in entry.events:
        if isinstance(event, Gained | Marked | FieldSet) and not event.cost:
            yield event.who, event.field


def _takes_up(entry: CurrentEntry) -> Iterator[object]:
    for event in entry.events:
        if isinstance(event, OptionPicked | ChoiceClosed | HarmSuffered):
            yield event.entry
        elif isinstance(event, HelpUsed):
            yield from event.entries
        elif isinstance(event, BlowStruck):
            yield event.by
            yield from (term.entry for term in event.terms)
        elif isinstance(event, Spent | Used | Cleared):
            yield event.who, event.field
