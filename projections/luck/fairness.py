"""Whether dice are fair, and which way they lean, from their faces alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

from msgspec import Struct

from ledger.dice.notation import parse_expression
from ledger.dice.throws import Throw
from projections.luck.throws import Thrown

FALSE_ALARMS = 0.02
"""The stated rate: fair dice are called suspect, or plain luck unusual, no more often than this."""

# Together they leave a margin, since both tests are rough on small samples.
_UNEVEN_LEVEL = FALSE_ALARMS / 2
_LEAN_LEVEL = FALSE_ALARMS / 4
_CLEAR_LEAN = 0.05  # enough to name a direction, once the dice are suspect anyway
_PER_FACE = 5  # what every cell of a test must expect
_FEWEST = 30
_SUM_CHANCES = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
_SUM_CELLS = {"2-4": (2, 3, 4), "5-6": (5, 6), "7": (7,), "8-9": (8, 9), "10-12": (10, 11, 12)}


class DiceTest(Struct):
    """The test of `faces` (a d6's), `d8 faces` or `sums`, from the `table` or `program`.

    `p` is for how uneven the counts are, and `lean_p` for how far the `mean` is from the `fair_mean`.
    `lean` is `low` or `high` for suspect dice that clearly do, and otherwise empty.
    """

    source: str
    of: str
    counts: dict[str, int]
    mean: float
    fair_mean: float
    p: float | None = None
    lean_p: float | None = None
    verdict: str = "too-few"
    lean: str = ""


class Fairness(NamedTuple):
    """The tests of some dice, and their verdict: `fair`, `suspect` or `too-few`."""

    verdict: str
    tests: list[DiceTest]


class _Die(NamedTuple):
    by_program: bool
    faces: range

    @property
    def name(self) -> str:
        """Return what its test is called."""
        if self.faces.start < 1:
            return "dF faces"
        return "faces" if len(self.faces) == 6 else f"d{len(self.faces)} faces"

    def order(self) -> tuple[bool, bool, int, int]:
        """Return its place in a report: the table's dice first, and d6 before the rest."""
        return self.by_program, len(self.faces) != 6, self.faces.start, self.faces.stop


@lru_cache(maxsize=1024)
def _faces_by_die(dice: str, throw: Throw) -> list[tuple[_Die, int]]:
    falls = parse_expression(dice).falls(throw.faces)
    return [(_Die(throw.by_program, fall.pool.faces), face) for fall in falls for face in fall.faces]


class Faces:
    """How often each face of each kind of die has come up, and each 2d6 sum that was called without faces."""

    def __init__(self) -> None:
        self._faces: defaultdict[_Die, Counter[int]] = defaultdict(Counter)
        self._sums: Counter[int] = Counter()

    def add(self, thrown: Thrown, times: int = 1) -> None:
        """Count a throw that was made so many times."""
        throw = thrown.throw
        if throw.faces:
            for die, face in _faces_by_die(thrown.dice, throw):
                self._faces[die][face] += times
        elif thrown.dice == "2d6":
            self._sums[throw.value] += times

    def judged(self, among: int = 1) -> Fairness:
        """Return the tests, which share the stated rate with each other and `among` all who are looked at."""
        dice = sorted((die for die in self._faces if len(die.faces) > 1), key=_Die.order)
        tests = [_test_faces(die, self._faces[die]) for die in dice]
        if self._sums:
            tests.append(_test("table", "sums", self._sums, _SUM_CHANCES, _SUM_CELLS))
        run = [test for test in tests if test.p is not None]
        for test in run:
            _give_verdict(test, len(run) * among)
        verdicts = {test.verdict for test in run}
        return Fairness("suspect" if "suspect" in verdicts else "fair" if run else "too-few", tests)


def _give_verdict(test: DiceTest, shares: int) -> None:
    assert test.p is not None and test.lean_p is not None
    is_suspect = test.p < _UNEVEN_LEVEL / shares or test.lean_p < _LEAN_LEVEL / shares
    test.verdict = "suspect" if is_suspect else "fair"
    if is_suspect and test.lean_p < _CLEAR_LEAN:
        test.lean = "low" if test.mean < test.fair_mean else "high"


def _test_faces(die: _Die, seen: Counter[int]) -> DiceTest:
    chances = dict.fromkeys(die.faces, 1 / len(die.faces))
    cells = {str(face): (face,) for face in die.faces}
    return _test("program" if die.by_program else "table", die.name, seen, chances, cells)


def _test(
    source: str, of: str, seen: Counter[int], chances: dict[int, float], cells: Mapping[str, tuple[int, ...]]
) -> DiceTest:
    """Chi-square over the `cells`, and a two-sided z-test of the total, corrected for continuity."""
    counts = {name: sum(seen[value] for value in cell) for name, cell in cells.items()}
    throws, total = sum(counts.values()), sum(value * seen[value] for value in chances)
    fair_mean = (min(chances) + max(chances)) / 2
    test = DiceTest(source, of, counts, total / throws if throws else fair_mean, fair_mean)
    if throws >= max(_FEWEST, _PER_FACE * len(cells)):
        expected = {name: throws * sum(chances[value] for value in cell) for name, cell in cells.items()}
        statistic = sum((counts[name] - due) ** 2 / due for name, due in expected.items())
        test.p = _chi_square_tail(statistic, len(cells) - 1)
        variance = throws * sum(chance * (value - fair_mean) ** 2 for value, chance in chances.items())
        test.lean_p = erfc(max(abs(total - throws * fair_mean) - 0.5, 0) / sqrt(2 * variance))
    return test


def _chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-square at least this large, by the finite series for whole degrees of freedom."""
    half = statistic / 2
    if not half:
        return 1.0
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return series + (erfc(sqrt(half)) if freedom % 2 else 0)
