"""The exact chances of any dice, found by counting."""

from collections import Counter
from functools import lru_cache
from math import comb

from ledger.dice.bands import TWO_D6, Scale
from ledger.dice.notation import parse_expression
from ledger.dice.throws import Pool


def _ways_of(pool: Pool) -> Counter[int]:
    """Gives each face in turn, lowest first, to any number of the dice that have none yet."""
    if pool.form == "digits":
        return Counter(pool.value((tens, units)) for tens in pool.faces for units in pool.faces)
    counted = pool.counted
    ways = Counter({(0, 0): 1})
    for face in pool.faces:
        grown: Counter[tuple[int, int]] = Counter()
        for (placed, total), count in ways.items():
            for more in range(pool.dice - placed + 1):
                kept = len(range(max(placed, counted.start), min(placed + more, counted.stop)))
                grown[placed + more, total + kept * face] += count * comb(pool.dice - placed, more)
        ways = grown
    return Counter(
        {pool.sign * total: count for (placed, total), count in ways.items() if placed == pool.dice}
    )


@lru_cache(maxsize=128)
def ways(dice: str) -> Counter[int]:
    """Return in how many of its equally likely throws an expression comes to each total."""
    expression = parse_expression(dice)
    found = Counter({expression.add: 1})
    for pool in expression.pools:
        grown: Counter[int] = Counter()
        for value, count in _ways_of(pool).items():
            for total, before in found.items():
                grown[total + value] += before * count
        found = grown
    return found


def ways_by_band(modifier: int, scale: Scale = TWO_D6) -> dict[str, int]:
    """Return how many throws land in each band, with this modifier."""
    found = dict.fromkeys(scale.bands, 0)
    for total, count in ways(scale.dice).items():
        found[scale.band_of(total + modifier)] += count
    return found


def odds(modifier: int, scale: Scale = TWO_D6) -> dict[str, float]:
    """Return the chance of each band, with this modifier."""
    found = ways_by_band(modifier, scale)
    throws = sum(found.values())
    return {band: count / throws for band, count in found.items()}
