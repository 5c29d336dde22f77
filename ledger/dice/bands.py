"""The bands of a roll. Each is named for its totals: `6-`, `7-9`, `10+`, or just `6`."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

USUAL = ("6-", "7-9", "10+")
BEST = "12+"
"""Under the usual bands, a move may give this part of the last one a result of its own."""

NO_BAND = ""
"""The only band of dice that were rolled elsewhere, and are not the game's own."""

Tone = Literal["miss", "weak", "strong", "best"]


@lru_cache(maxsize=256)
def totals(band: str) -> tuple[int | None, int | None] | None:
    """Return the lowest and highest total in a band, with None for an open end; or None for no band."""
    found = re.fullmatch(r"(-?[0-9]{1,6})(?:([-+])|-(-?[0-9]{1,6}))?", band)
    if not found:
        return None
    first = int(found[1])
    return None if found[2] == "-" else first, None if found[2] == "+" else int(found[3] or first)


class Scale(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """How a roll is thrown and read. Its `bands` run from low to high, and the first few are `misses`."""

    dice: str = "2d6"
    bands: tuple[str, ...] = USUAL
    misses: int = 1
    high_is_bad: bool = False

    def band_of(self, total: int) -> str:
        """Return the band in which a total falls."""
        for band in self.bands:
            _, high = totals(band) or (None, None)
            if high is None or total <= high:
                return band
        return self.bands[-1]

    def shifted(self, band: str, steps: int) -> str:
        """Return the band so many steps above this one, or below, stopping at either end."""
        return self.bands[max(0, min(self.bands.index(band) + steps, len(self.bands) - 1))]

    def tone(self, band: str) -> Tone:
        """Return how good a band is for whoever rolled it."""
        if band not in self.bands:
            return "miss" if self.high_is_bad else "best"
        from_the_worst = self.bands[::-1] if self.high_is_bad else self.bands
        rank = from_the_worst.index(band) - self.misses
        hits = len(self.bands) - self.misses
        if rank < 0:
            return "miss"
        if rank == 0 and hits > 1:
            return "weak"
        return "best" if rank == hits - 1 and hits > 2 else "strong"


TWO_D6 = Scale()
