"""A sheet configuration's ranges, as bands that take every total once."""

import re
from itertools import groupby, pairwise

from ledger.dice.bands import BEST, USUAL
from ledger.importers.foundry.values import JsonObject, name, table, words

RESULTS = ("failure", "partial", "success", "critical")
_TOTALS = range(-100, 201)


def by_result(bands: tuple[str, ...]) -> dict[str, str]:
    """Return a band for each of Foundry's usual results, for moves that come with no configuration."""
    return dict(zip(RESULTS, (*bands, BEST) if bands == USUAL else bands, strict=False))


def _range(text: str) -> range | None:
    found = re.fullmatch(r"(-?\d{1,3})(?:(\+)|(-)(-?\d{1,3})?)?", re.sub("[–−]", "-", "".join(text.split())))
    if not found:
        return None
    first = int(found[1])
    if found[2]:
        return range(first, _TOTALS.stop)
    if found[3] and not found[4]:
        return range(_TOTALS.start, first + 1)
    return range(first, int(found[4] or first) + 1)


def read(results: JsonObject, left: list[str]) -> dict[str, str]:
    """Return each result's band, from low to high. Of overlapping ranges the first counts, as in Foundry."""
    ranges = {}
    for key, result in results.items():
        typed = words(table(result).get("range"))
        if found := _range(typed):
            ranges[key] = found
        elif typed:
            left.append(f"the range of {name(key)}, {name(typed)}, can't be read")
    owners = [(total, next((key for key in ranges if total in ranges[key]), "")) for total in _TOTALS]
    lows: dict[str, int] = {}
    for key, run in groupby(owners, key=lambda owner: owner[1]):
        if key in lows:
            left.append(f"the totals of {name(key)} above another result's count with that one")
        elif key:
            lows[key] = next(run)[0]
    left += (
        f"{name(key)} never comes up, since an earlier range covers it" for key in ranges if key not in lows
    )
    if len(lows) < 2 or max(lows.values()) < 1:
        if results:
            left.append("its ranges make no bands, so the usual three are used")
        return by_result(USUAL)
    starts = list(lows.values())
    bands = [
        f"{starts[1] - 1}-",
        *(str(low) if low == above - 1 else f"{low}-{above - 1}" for low, above in pairwise(starts[1:])),
        f"{starts[-1]}+",
    ]
    if not all(key for _, key in owners):
        left.append(f"totals that no range takes count with the nearest band: {', '.join(bands)}")
    return dict(zip(lows, bands, strict=True))
