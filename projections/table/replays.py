"""What a replay makes of the entries that followed a change."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.entry import Correction, EntryRevised
from ledger.history.timeline import Timeline
from ledger.mechanics.moves.events import MoveMade
from projections.entries.narrator import Narrator

LISTED = 200
"""How many are told one by one, of those whose band changed and again of the rest."""


class Replayed(Struct):
    """One entry that was decided again. `changed` says how, and the rest are of a move's roll, if any."""

    entry: int
    headline: str
    changed: str
    total_was: int | None = None
    total: int | None = None
    band_was: str | None = None
    band: str | None = None


class Replay(Struct):
    """The entries whose roll has a new band, so that the table told another story, and then the rest."""

    retold: list[Replayed]
    others: list[Replayed]
    untold: int

    def __bool__(self) -> bool:
        return bool(self.retold or self.others)


def replay_in(narrator: Narrator, by: int, corrections: Iterable[Correction]) -> Replay:
    """Return what the corrections in the entry `by` replayed."""
    revised = [one for one in corrections if isinstance(one, EntryRevised) and one.replayed]
    found = _compared(narrator.timeline, by, revised) if revised else []
    retold = [one for one in found if one.band != one.band_was][:LISTED]
    others = [one for one in found if one.band == one.band_was][:LISTED]
    for one in (*retold, *others):
        one.headline, one.changed = narrator.change_in(narrator.timeline.entry(one.entry), by)
    return Replay(retold, others, len(found) - len(retold) - len(others))


def _compared(timeline: Timeline, by: int, revised: list[EntryRevised]) -> list[Replayed]:
    before = timeline.overlay(min(one.entry for one in revised) - 1, as_of=by - 1)
    found = []
    for now in revised:
        versions = (before.events(timeline.log.entry(now.entry)), now.events)
        rolls = [event.roll for events in versions for event in events if isinstance(event, MoveMade)]
        match rolls:
            case [old, new] if old and new:
                found.append(Replayed(now.entry, "", "", old.total, new.total, old.band, new.band))
            case _:
                found.append(Replayed(now.entry, "", ""))
    return found
