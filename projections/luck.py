"""Are my dice cursed? Results against exact odds, and a test of the dice themselves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import erfc, exp, pi, sqrt

from msgspec import Struct

from ledger import events as e
from ledger.dice import Throw, band_of, parse_expression
from ledger.entry import Standing
from ledger.history.timeline import Timeline
from projections.history import Filter

BANDS = ("6-", "7-9", "10+")
FALSE_ALARMS = 0.02
"""The stated rate: fair dice are called suspect no more often than this."""

_LEVEL = FALSE_ALARMS / 2  # the margin covers chi-square's roughness on small samples
_FEWEST = 30  # so that every cell of a test expects at least five
_SUM_CELLS = ((2, 3, 4), (5, 6), (7,), (8, 9), (10, 11, 12))


def _chance(total: int) -> float:
    return (6 - abs(total - 7)) / 36


def odds(modifier: int) -> dict[str, float]:
    ways = Counter(band_of(first + second + modifier) for first in range(1, 7) for second in range(1, 7))
    return {band: ways[band] / 36 for band in BANDS}


class Count(Struct):
    seen: int = 0
    expected: float = 0.0


class Results(Struct):
    rolls: int
    bands: dict[str, Count]


class DiceTest(Struct):
    """One chi-square test: of `faces` or `sums`, thrown at the `table` or by the `program`."""

    source: str
    of: str
    counts: dict[str, int]
    p: float | None
    verdict: str


class Luck(Results):
    verdict: str
    tests: list[DiceTest]
    groups: dict[str, Results]


def _tally(rolls: Counter[tuple[int, str]]) -> Results:
    """From how often each (modifier, band) came up."""
    bands = {band: Count() for band in BANDS}
    for (modifier, band), times in rolls.items():
        bands[band].seen += times
        for name, chance in odds(modifier).items():
            bands[name].expected += chance * times
    return Results(rolls.total(), bands)


def _tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-square at least this large, in closed form for the two cases used."""
    if freedom == 4:
        return exp(-statistic / 2) * (1 + statistic / 2)
    return erfc(sqrt(statistic / 2)) + sqrt(2 * statistic / pi) * exp(-statistic / 2) * (1 + statistic / 3)


def _test(source: str, of: str, cells: dict[str, tuple[int, float]]) -> DiceTest:
    total = sum(seen for seen, _ in cells.values())
    p = None
    if total >= _FEWEST:
        p = _tail(
            sum((seen - total * chance) ** 2 / (total * chance) for seen, chance in cells.values()),
            len(cells) - 1,
        )
    return DiceTest(source, of, {name: seen for name, (seen, _) in cells.items()}, p, "too-few")


def fairness(throws: Iterable[Throw]) -> tuple[str, list[DiceTest]]:
    """Test d6 faces, and 2d6 sums that have none. The tests share the stated rate between them."""
    faces: dict[str, Counter[int]] = {"table": Counter(), "program": Counter()}
    sums: Counter[int] = Counter()
    for throw in throws:
        if throw.faces:
            faces["program" if throw.by_program else "table"].update(throw.faces)
        else:
            sums[throw.value] += 1
    tests = [
        _test(source, "faces", {str(face): (seen[face], 1 / 6) for face in range(1, 7)})
        for source, seen in faces.items()
        if seen
    ]
    if sums:
        cells = {
            "-".join(map(str, sorted({cell[0], cell[-1]}))): (
                sum(sums[n] for n in cell),
                sum(map(_chance, cell)),
            )
            for cell in _SUM_CELLS
        }
        tests.append(_test("table", "sums", cells))
    run = [test for test in tests if test.p is not None]
    for test in run:
        test.verdict = "suspect" if (test.p or 0) < _LEVEL / len(run) else "fair"
    verdicts = {test.verdict for test in run}
    return "suspect" if "suspect" in verdicts else "fair" if run else "too-few", tests


def _throw_in(standing: Standing, event: e.Event, move: str) -> tuple[Throw | None, str]:
    """The d6 in an event, and who threw them. Asking for a move leaves out all other dice."""
    if isinstance(event, e.MoveMade) and event.roll and move in ("", event.move):
        return event.roll.dice, (standing.first(e.MoveMade) or event).who
    if move or not (isinstance(event, e.BlowStruck | e.DiceRolled) and event.dice and event.dice.faces):
        return None, ""
    is_d6 = parse_expression(event.expression).sides == 6
    return event.dice if is_d6 else None, event.by if isinstance(event, e.BlowStruck) else ""


def _throws(standing: Standing, wanted: Filter) -> Iterator[Throw]:
    """The program's dice count as first thrown, even if undone. Typed dice count as corrected."""
    typed = () if standing.undone_by else standing.events
    for events, by_program in ((standing.entry.events, True), (typed, False)):
        for event in events:
            throw, who = _throw_in(standing, event, wanted.move)
            if throw and throw.by_program == by_program and wanted.who in ("", who):
                yield throw


def luck(timeline: Timeline, wanted: Filter, by: str = "") -> Luck:
    """`by` is `character`, `move`, `session` or nothing."""
    state = timeline.state()
    keys: dict[str, Callable[[int, e.MoveMade], str]] = {
        "character": lambda session, made: state.name(made.who),
        "move": lambda session, made: made.name,
        "session": lambda session, made: f"Session {session}" if session else "Between",
    }
    rolls: Counter[tuple[int, str]] = Counter()
    groups: dict[str, Counter[tuple[int, str]]] = {}
    throws: Counter[Throw] = Counter()
    for standing in timeline.story():
        session = state.session_number(standing.number) if wanted.sessions or by == "session" else 0
        if wanted.sessions and session not in wanted.sessions:
            continue
        throws.update(_throws(standing, wanted))
        made = None if standing.undone_by else standing.first(e.MoveMade)
        if made and made.roll and wanted.who in ("", made.who) and wanted.move in ("", made.move):
            result = (made.roll.modifier, band_of(made.roll.total))
            rolls[result] += 1
            if by:
                groups.setdefault(keys[by](session, made), Counter())[result] += 1
    verdict, tests = fairness(throws.elements())
    whole = _tally(rolls)
    return Luck(
        whole.rolls, whole.bands, verdict, tests, {name: _tally(part) for name, part in groups.items()}
    )
