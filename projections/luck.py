"""Are my dice cursed? Results against exact odds, and a test of the dice themselves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

from msgspec import Struct

from ledger import events as e
from ledger.bands import Scale
from ledger.dice import Throw
from ledger.entry import Standing
from ledger.history.timeline import Timeline
from ledger.notation import parse_expression
from projections.history import Filter
from projections.odds import odds

FALSE_ALARMS = 0.02
"""The stated rate: fair dice are called suspect no more often than this."""

_LEVEL = FALSE_ALARMS / 2  # the margin covers chi-square's roughness on small samples
_PER_FACE = 5  # what every cell of a test must expect
_FEWEST = 30
_SUM_CELLS = ((2, 3, 4), (5, 6), (7,), (8, 9), (10, 11, 12))


def _chance(total: int) -> float:
    return (6 - abs(total - 7)) / 36


class Thrown(NamedTuple):
    throw: Throw
    dice: str = "2d6"


class Fell(NamedTuple):
    """A roll as the dice left it, before anything was paid to set its total or shift its band."""

    scale: Scale
    modifier: int
    band: str


class Count(Struct):
    seen: int = 0
    expected: float = 0.0


class Results(Struct):
    rolls: int
    bands: dict[str, Count]


class DiceTest(Struct):
    """One chi-square test: of `faces` (a d6's), `d8 faces` or `sums`, from the `table` or `program`."""

    source: str
    of: str
    counts: dict[str, int]
    p: float | None
    verdict: str


class Luck(Results):
    verdict: str
    tests: list[DiceTest]
    groups: dict[str, Results]
    tones: dict[str, str]


def _tally(rolls: Counter[Fell], every_band: Iterable[str]) -> Results:
    bands = {band: Count() for band in every_band}
    for (scale, modifier, band), times in rolls.items():
        bands[band].seen += times
        for name, chance in odds(modifier, scale).items():
            bands[name].expected += chance * times
    return Results(rolls.total(), bands)


def _tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-square at least this large, by the finite series for whole degrees of freedom."""
    half = statistic / 2
    if not half:
        return 1.0
    powers = (freedom / 2 - step for step in range(1, freedom // 2 + 1))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return series + (erfc(sqrt(half)) if freedom % 2 else 0)


def _test(source: str, of: str, cells: dict[str, tuple[int, float]]) -> DiceTest:
    total = sum(seen for seen, _ in cells.values())
    p = None
    if total >= max(_FEWEST, _PER_FACE * len(cells)):
        p = _tail(
            sum((seen - total * chance) ** 2 / (total * chance) for seen, chance in cells.values()),
            len(cells) - 1,
        )
    return DiceTest(source, of, {name: seen for name, (seen, _) in cells.items()}, p, "too-few")


def fairness(throws: Iterable[Thrown]) -> tuple[str, list[DiceTest]]:
    """Test the faces of each kind of die, and 2d6 sums that have none. The tests share the stated rate."""
    faces: dict[tuple[bool, bool, int, int], Counter[int]] = {}
    sums: Counter[int] = Counter()
    for throw, dice in throws:
        if throw.faces:
            for pool, own in parse_expression(dice).shares(throw.faces):
                kind = throw.by_program, pool.sides != 6, pool.faces.start, pool.faces.stop
                faces.setdefault(kind, Counter()).update(own)
        elif dice == "2d6":
            sums[throw.value] += 1
    tests = []
    for (by_program, _, start, stop), seen in sorted(faces.items()):
        of = "dF faces" if start < 1 else "faces" if stop == 7 else f"d{stop - 1} faces"
        each = {str(face): (seen[face], 1 / (stop - start)) for face in range(start, stop)}
        tests.append(_test("program" if by_program else "table", of, each))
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


def _throw_in(standing: Standing, event: e.Event, move: str) -> tuple[Thrown | None, str]:
    """The dice in an event, and who threw them. Asking for a move leaves out all other dice."""
    if isinstance(event, e.MoveMade) and event.roll and move in ("", event.move):
        return Thrown(event.roll.dice, event.roll.scale.dice), (standing.first(e.MoveMade) or event).who
    if move or not (isinstance(event, e.BlowStruck | e.DiceRolled) and event.dice and event.dice.faces):
        return None, ""
    if isinstance(event, e.BlowStruck):
        return Thrown(event.dice, event.expression), event.by
    chooser = standing.first(e.MoveMade) or standing.first(e.OptionPicked)
    return Thrown(event.dice, event.expression), chooser.who if chooser else ""


def _each_throw_once(events: Iterable[e.Event]) -> Iterator[e.Event]:
    """One blow on several targets was thrown once."""
    previous = None
    for event in events:
        if isinstance(event, e.BlowStruck):
            is_again = (
                previous
                and previous.who != event.who
                and (previous.by, previous.dice) == (event.by, event.dice)
            )
            previous = event
            if is_again:
                continue
        yield event


def _throws(standing: Standing, wanted: Filter) -> Iterator[Thrown]:
    """The program's dice count as first thrown, even if undone. Typed dice count as corrected."""
    typed = () if standing.undone_by else standing.events
    for events, by_program in ((standing.entry.events, True), (typed, False)):
        for event in _each_throw_once(events):
            thrown, who = _throw_in(standing, event, wanted.move)
            if thrown and thrown.throw.by_program == by_program and wanted.who in ("", who):
                yield thrown


def luck(timeline: Timeline, wanted: Filter, by: str = "") -> Luck:
    """`by` is `character`, `move`, `session` or nothing."""
    state = timeline.state()
    keys: dict[str, Callable[[int, e.MoveMade], str]] = {
        "character": lambda session, made: state.name(made.who),
        "move": lambda session, made: made.name,
        "session": lambda session, made: f"Session {session}" if session else "Between",
    }
    rolls: Counter[Fell] = Counter()
    groups: dict[str, Counter[Fell]] = {}
    throws: Counter[Thrown] = Counter()
    for standing in timeline.story():
        session = state.session_number(standing.number) if wanted.sessions or by == "session" else 0
        if wanted.sessions and session not in wanted.sessions:
            continue
        throws.update(_throws(standing, wanted))
        made = None if standing.undone_by else standing.first(e.MoveMade)
        if made and made.roll and wanted.who in ("", made.who) and wanted.move in ("", made.move):
            roll = made.roll
            result = Fell(
                roll.scale, roll.modifier - roll.bought, roll.scale.band_of(roll.total - roll.bought)
            )
            rolls[result] += 1
            if by:
                groups.setdefault(keys[by](session, made), Counter())[result] += 1
    verdict, tests = fairness(throws.elements())
    usual = Scale(bands=state.rules.rolls.bands, misses=state.rules.rolls.misses)
    bands: dict[str, str] = {}
    for scale in (usual, *(fell.scale for fell in rolls)):
        bands |= {band: scale.tone(band) for band in scale.bands if band not in bands}
    whole = _tally(rolls, bands)
    by_group = {name: _tally(part, bands) for name, part in groups.items()}
    return Luck(whole.rolls, whole.bands, verdict, tests, by_group, tones=bands)
