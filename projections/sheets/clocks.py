"""How far each clock, threat and front has run, and what it will bring next."""

from msgspec import Struct

from ledger.domain import fields, limits, world
from ledger.domain.state import Character, State
from ledger.mechanics.clocks import has_run_out
from projections.words import secrecy, wording


class ClockView(Struct):
    """A countdown. It has no `segments` if the reader doesn't know its length.

    `next` is the first line that it has yet to reach, at the segment `next_at`.
    """

    name: str
    kind: str
    ticks: int
    segments: int | None
    has_run_out: bool
    next: str
    next_at: int | None
    secrecy: str
    id: str

    @property
    def left(self) -> int:
        """Return how many segments it is known to have to go."""
        return max((self.segments or 0) - self.ticks, 0)

    @property
    def text(self) -> str:
        """Return where it stands, in words."""
        if self.has_run_out:
            return "run out"
        if not self.ticks and self.segments is None:
            return "not known"
        stands = f"{self.ticks} of {self.segments}" if self.segments else f"at {self.ticks}"
        return wording.joined("; ", stands, self.next and f"at {self.next_at}: {self.next}")


def clocks(state: State, known: State | None = None) -> list[ClockView]:
    """Return the countdowns in play: those nearest their end first, and last those that have run out.

    `known` is the players' state, for the GM, whose view then marks whatever they lack.
    """
    found = [_view(state, sheet, known) for sheet in state.active() if sheet.kind in world.COUNTDOWNS]
    return sorted(found, key=lambda clock: (clock.has_run_out, not clock.ticks, clock.left))


def _view(state: State, sheet: Character, known: State | None) -> ClockView:
    ticks = fields.number(state, sheet, "ticks")
    segments = (
        ticks + fields.free_boxes(state, sheet, "ticks") if fields.is_known(sheet, "segments") else None
    )
    ahead = range(ticks + 1, (segments or limits.BOXES) + 1)
    next_at = next((number for number in ahead if fields.segment_line(sheet, number)), None)
    line = fields.segment_line(sheet, next_at) if next_at else ""
    theirs = known.characters.get(sheet.id) if known else None
    differs = known and theirs and fields.number(known, theirs, "ticks") != ticks
    is_news = differs or (line and secrecy.of_line_reached(known, sheet.id, line))
    return ClockView(
        name=sheet.name,
        kind=sheet.kind,
        ticks=ticks,
        segments=segments,
        has_run_out=has_run_out(state, sheet),
        next=line,
        next_at=next_at,
        secrecy=secrecy.of_name(sheet, known) or (f"partly {secrecy.SECRET}" if is_news else ""),
        id=sheet.id,
    )
