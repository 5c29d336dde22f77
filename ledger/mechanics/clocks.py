"""Clocks, threats and fronts. Their ticks and lines are fields like any other, from `ledger.domain.world`."""

from collections.abc import Iterator

from ledger.domain import fields, ids, world
from ledger.domain.advice import Played, adviser
from ledger.domain.errors import Notice
from ledger.domain.state import Character, State
from ledger.mechanics.sheets.events import FieldChanged


def segment_of(field: str) -> int:
    """Return the number of the segment that this field is the line for, or 0."""
    family, member = ids.field_name(field)
    return int(member) if family == world.SEGMENT and member.isdecimal() else 0


def has_run_out(state: State, countdown: Character) -> bool:
    """Say whether a countdown is full. To the players, one whose length they don't know is not."""
    return fields.is_known(countdown, "segments") and fields.free_boxes(state, countdown, "ticks") <= 0


@adviser.first
def _lines_reached(played: Played) -> Iterator[Notice]:
    for who in dict.fromkeys(event.who for event in played.all(FieldChanged)):
        was, now = played.before.characters.get(who), played.after.characters[who]
        for line in fields.segments_reached(was, now) if was else ():
            yield Notice("segment", "{who}: {text}", who=now.name, text=line)
