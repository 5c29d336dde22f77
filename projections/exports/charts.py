"""The numbers behind the page's charts, in bounded memory however long the campaign."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, starmap
from typing import NamedTuple

from ledger.domain import fields
from ledger.domain.events import whose
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.mechanics import kinds
from ledger.mechanics.rules.adopting import RulesetAdopted
from ledger.mechanics.story.sessions import SessionStarted
from ledger.rulesets.model import Ruleset
from ledger.rulesets.types import Value
from projections.index.digests import Remainder, digests
from projections.story.selection import Selection
from projections.words.namesakes import distinct_names

WIDTH, HEIGHT = 400, 130
LINES = 8
_SESSION_LABELS = 10
_FOR_ALL = kinds(RulesetAdopted, SessionStarted)


class Line(NamedTuple):
    """One character's line on a chart: its SVG path, and its last value."""

    name: str
    path: str
    last: int


class Chart(NamedTuple):
    """One measure over time. `levels` and `sessions` are its axes' ticks: each a label and its position."""

    title: str
    lines: list[Line]
    levels: list[tuple[int, float]]
    sessions: list[tuple[int, float]]


class Point(NamedTuple):
    """A PC's total on each chart, after an entry."""

    entry: int
    who: str
    totals: list[int]


def _measures(rules: Ruleset) -> dict[str, list[str]]:
    """Each chart's title, and the fields that add up to it."""
    sheet = rules.fields.get("pc", {})
    wanted = (rules.rolls.xp, rules.inventory.supplies, rules.inventory.money)
    found = {sheet[name].name or name.capitalize(): [name] for name in wanted if name in sheet}
    harm = [name for name, field in sheet.items() if field.group == "harm" and not field.derive]
    harm_title = (sheet[harm[0]].name if len(harm) == 1 else "") or "Harm"
    measures = list(found.items())
    return dict([*measures[:1], *([(harm_title, harm)] if harm else []), *measures[1:]])


class Sampler:
    """Reads XP, harm and goods off the PCs' sheets. Show it each entry, with the state after it."""

    def __init__(self, rules: Ruleset) -> None:
        self._measures = list(_measures(rules).values())
        self._fields = [name for parts in self._measures for name in parts]
        declared = rules.fields.get("pc", {})
        self._has_formulas = any(isinstance(declared[name].default, str) for name in self._fields)
        self._stored: dict[str, list[Value | None]] | None = None

    def points(self, entry: CurrentEntry, state: State) -> list[Point]:
        """Return a point for each PC whose totals may have changed, and for all as a session starts."""
        is_for_all = self._stored is None or not _FOR_ALL.isdisjoint(map(type, entry.events))
        if self._stored is None:
            self._stored = {who: [] for who, sheet in state.characters.items() if sheet.kind == "pc"}
        found = []
        for who in (*(self._stored if is_for_all else ()), *map(whose, entry.events)):
            if (sheet := state.characters.get(who)) and sheet.kind == "pc":
                stored = list(map(sheet.values.get, self._fields))
                if is_for_all or self._has_formulas or stored != self._stored.get(who):
                    self._stored[who] = stored
                    found.append(
                        Point(entry.number, who, [_total(state, sheet, parts) for parts in self._measures])
                    )
        return found


def _total(state: State, sheet: Character, parts: list[str]) -> int:
    values = (fields.value(state, sheet, name) for name in parts)
    return sum(value for value in values if isinstance(value, int))


class Plotter:
    """Draws the points of a selection's PCs. Each line keeps one value for each step across the chart."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._measures = list(_measures(selection.state.rules))
        self._party = [c.id for c in selection.cast if c.kind == "pc"]
        self._points: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        start, stop = selection.span
        self._first = selection.now.place(start).root
        self._last = (
            selection.now.place(stop).root if stop else next(selection.timeline.newest_first()).number
        )

    def add(self, points: Iterable[Point]) -> None:
        """Plot the next points of the story."""
        for entry, who, totals in points:
            for title, total in zip(self._measures, totals, strict=True):
                line = self._points[title, who]
                if not line or total != next(reversed(line.values())):
                    line[self._across(entry)] = total

    def _across(self, entry: int) -> int:
        along = max(self._selection.now.place(entry).root - self._first, 0)
        return round(WIDTH * along / max(self._last - self._first, 1))

    def result(self) -> list[Chart]:
        """Return the charts. A party too large for the colours gets several of each measure."""
        selection, names = self._selection, distinct_names(self._selection.now)
        every = -(-len(selection.sessions) // _SESSION_LABELS) or 1
        sessions = [(one.number, float(self._across(one.start))) for one in selection.sessions[::every]]
        batches = [self._party[start : start + LINES] for start in range(0, len(self._party), LINES)]
        return [
            _chart(
                f"{title} ({number} of {len(batches)})" if batches[1:] else title,
                [(names.get(who) or selection.state.name(who), self._points[title, who]) for who in batch],
                sessions,
            )
            for title in self._measures
            for number, batch in enumerate(batches, 1)
        ]


def plotted(selection: Selection) -> list[Chart]:
    """Return a selection's charts, with no page round them. The index keeps each whole session's points."""
    plotter = Plotter(selection)
    if selection.filter.sessions:
        batches = starmap(Sampler(selection.state.rules).points, selection.steps())
        plotter.add(chain.from_iterable(batches))
    else:
        plotter.add(chain.from_iterable(digests(selection.timeline, "points", list[Point], _by_session)))
    return plotter.result()


def _by_session(remainder: Remainder[list[Point]]) -> Iterator[list[Point]]:
    timeline, state = remainder.timeline, remainder.timeline.state()
    sampler, steps = Sampler(state.rules), timeline.steps(remainder.start_of(remainder.sessions.start))
    points = (point for step in steps for point in sampler.points(*step))
    return remainder.in_turn((state.sessions_before(point.entry), point) for point in points)


def _chart(title: str, series: list[tuple[str, dict[int, int]]], sessions: list[tuple[int, float]]) -> Chart:
    values = [value for _, points in series for value in points.values()]
    low, high = min(0, *values), max(1, *values)
    step: int = next(
        s * 10**power for power in range(20) for s in (1, 2, 5) if (high - low) / (s * 10**power) <= 4
    )
    low, high = low // step * step, -(-high // step) * step

    def down(value: int) -> float:
        return round(HEIGHT * (high - value) / (high - low), 1)

    lines = []
    for index, (name, points) in enumerate(series):
        apart = 2.2 * (index - (len(series) - 1) / 2)  # so that equal values don't hide one another
        (x, value), *rest = points.items()
        steps = "".join(f"H{at}V{down(then) + apart:.1f}" for at, then in rest)
        lines.append(Line(name, f"M{x} {down(value) + apart:.1f}{steps}H{WIDTH}", [*points.values()][-1]))
    return Chart(title, lines, [(level, down(level)) for level in range(low, high + 1, step)], sessions)
