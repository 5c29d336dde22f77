"""How unusual a number of misses is, when each roll had its own chance of one."""

from collections.abc import Mapping
from math import exp, expm1, lgamma, log, log1p, prod
from operator import mul
from typing import NamedTuple

from msgspec import Struct

from projections.luck.fairness import FALSE_ALARMS

_NEGLIGIBLE = 1e-24  # leaving such counts out keeps the work in proportion to the rolls, not to their square


class Misses(Struct):
    """One character's misses, against the odds.

    `p` is the chance that one of those looked at is this far from the odds, either way, by luck alone.
    `verdict` is `unlucky`, `lucky`, `ordinary`, or `too-few` where no result could have been unusual.
    """

    seen: int
    expected: float
    p: float
    verdict: str


class _Spread(NamedTuple):
    """The chance of each number of misses, from the `fewest` up."""

    fewest: int
    chances: list[float]


def judge_misses(seen: int, rolls: Mapping[float, int], among: int) -> Misses:
    """Return how unusual the misses are, given how many `rolls` were made at each chance of one.

    The tails are exact: Poisson binomial.
    """
    spread = _Spread(0, [1.0])
    for chance, count in rolls.items():
        spread = _added(spread, _binomial(count, chance))
    at = seen - spread.fewest
    at_most, at_least = sum(spread.chances[: max(at + 1, 0)]), sum(spread.chances[max(at, 0) :])
    p = _for_any_of(among, min(at_most, at_least))
    if p <= FALSE_ALARMS:
        verdict = "unlucky" if at_least < at_most else "lucky"
    else:
        verdict = "ordinary" if _for_any_of(among, _rarest(rolls)) <= FALSE_ALARMS else "too-few"
    return Misses(seen, sum((chance * count for chance, count in rolls.items()), 0.0), p, verdict)


def _for_any_of(among: int, tail: float) -> float:
    """Doubled, as good luck would be remarked on too; then Šidák's allowance for looking at several."""
    return 1.0 if 2 * tail >= 1 else abs(expm1(among * log1p(-2 * tail)))


def _rarest(rolls: Mapping[float, int]) -> float:
    """The chance of missing every roll that could go either way, or none, whichever is less."""
    uncertain = [(chance, count) for chance, count in rolls.items() if 0 < chance < 1]
    return min(prod(p**count for p, count in uncertain), prod((1 - p) ** count for p, count in uncertain))


def _binomial(count: int, chance: float) -> _Spread:
    if chance in (0, 1):
        return _Spread(count if chance else 0, [1.0])

    def exactly(misses: int) -> float:
        hits = count - misses
        ways = lgamma(count + 1) - lgamma(misses + 1) - lgamma(hits + 1)
        return exp(ways + misses * log(chance) + hits * log1p(-chance))

    return _trimmed(0, [exactly(misses) for misses in range(count + 1)])


def _added(one: _Spread, other: _Spread) -> _Spread:
    size, backwards = len(other.chances), other.chances[::-1]
    chances = [
        sum(
            map(
                mul,
                one.chances[max(together - size + 1, 0) : together + 1],
                backwards[max(size - 1 - together, 0) :],
            )
        )
        for together in range(len(one.chances) + size - 1)
    ]
    return _trimmed(one.fewest + other.fewest, chances)


def _trimmed(fewest: int, chances: list[float]) -> _Spread:
    kept = [index for index, chance in enumerate(chances) if chance > _NEGLIGIBLE]
    return _Spread(fewest + kept[0], chances[kept[0] : kept[-1] + 1])
