"""What a replay makes of the entries that followed a change."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain.events import Event
from ledger.entry import Correction, is_replay
from ledger.mechanics.moves.events import MoveMade, Roll
from projections.entries import revisions
from projections.entries.narrator import Narrator

LISTED = 200
"""How many are told one by one, of those whose band changed and again of the rest."""


class Replayed(Struct):
    """One entry that was decided again. `changed` says how, and the rest are of a move's roll, if any."""

    entry: int
    headline: str = ""
    changed: str = ""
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

    def data(self) -> list[Replayed]:
        """Return it for JSON: both kinds, by their numbers."""
        return sorted((*self.retold, *self.others), key=lambda one: one.entry)


def replay_in(narrator: Narrator, corrections: Iterable[Correction], since: int = 0) -> Replay:
    """Return what the latest corrections replayed: those of one entry, or of all from the entry `since`."""
    numbers = {one.entry for one in corrections if is_replay(one)}
    timeline, replay = narrator.timeline, Replay([], [], 0)
    for entry in timeline.entries(min(numbers) - 1, max(numbers)) if numbers else ():
        if entry.number not in numbers or entry.undone_by:
            continue
        *earlier, latest = timeline.versions(entry)
        was, now = [one for one in earlier if not since or one.by < since][-1].events, latest.events
        if since and was == now:
            continue
        found = _with_its_roll(Replayed(entry.number), was, now)
        kept = replay.others if found.band == found.band_was else replay.retold
        if len(kept) < LISTED:
            old, new = narrator.told(entry.number, was), narrator.told(entry.number, now)
            found.headline, found.changed = new.headline, "; ".join(map(str, revisions.compare(old, new)))
            kept.append(found)
        else:
            replay.untold += 1
    return replay


def _with_its_roll(found: Replayed, was: tuple[Event, ...], now: tuple[Event, ...]) -> Replayed:
    match [event.roll for event in (*was, *now) if isinstance(event, MoveMade)]:
        case [Roll() as old, Roll() as new]:
            return replace(found, total_was=old.total, total=new.total, band_was=old.band, band=new.band)
    return found
