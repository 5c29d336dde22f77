"""The numbers behind the page's charts, in bounded memory however long the campaign."""

from collections import Counter
from typing import NamedTuple

from ledger.state import State
from projections.changes import changes
from projections.scope import Scope

WIDTH, HEIGHT = 400, 130
LINES = 8
_SESSION_LABELS = 10


class Line(NamedTuple):
    name: str
    path: str
    last: int


class Chart(NamedTuple):
    """`levels` and `sessions` are the ticks of the two axes: each a label and its position."""

    title: str
    lines: list[Line]
    levels: list[tuple[int, float]]
    sessions: list[tuple[int, float]]


def _measures(state: State) -> dict[str, list[str]]:
    """Each chart's title, and the fields that add up to it."""
    rules, sheet = state.rules, state.rules.fields.get("pc", {})
    wanted = (rules.rolls.xp, rules.inventory.supplies, rules.inventory.money)
    found = {sheet[name].name or name.capitalize(): [name] for name in wanted if name in sheet}
    harm = [name for name, field in sheet.items() if field.group == "harm"]
    measures = list(found.items())
    return dict([*measures[:1], *([("Harm", harm)] if harm else []), *measures[1:]])


def over_time(scope: Scope) -> list[Chart]:
    """XP, harm and goods for the first few PCs. Each line keeps one value for each step across the chart."""
    party = {c.id: c for c in [c for c in scope.cast if c.kind == "pc"][:LINES]}
    measures, place = _measures(scope.state), scope.now.place
    start, stop = scope.span
    first, last = place(start).root, place(stop).root if stop else next(scope.timeline.newest_first()).number
    title_of = {name: title for title, parts in measures.items() for name in parts}

    def across(entry: int) -> int:
        return round(WIDTH * max(place(entry).root - first, 0) / max(last - first, 1))

    sheet = scope.state.rules.fields.get("pc", {})
    totals: Counter[tuple[str, str]] = Counter()
    for title, parts in measures.items():
        initial = sum(default for name in parts if isinstance(default := sheet[name].default, int))
        totals.update({(title, who): initial for who in party})
    points = {key: {across(party[key[1]].entry): value} for key, value in totals.items()}
    for change in changes(scope.timeline) if party else ():
        if stop and place(change.standing.number) > place(stop):
            break
        key = (title_of.get(change.field, ""), change.who)
        if key in points and isinstance(change.after, int) and isinstance(change.before, int):
            totals[key] += change.after - change.before
            points[key][across(change.standing.number)] = totals[key]

    every = -(-len(scope.sessions) // _SESSION_LABELS) or 1
    sessions = [(session.number, float(across(session.start))) for session in scope.sessions[::every]]
    return [
        _chart(title, [(c.name, points[title, who]) for who, c in party.items()], sessions)
        for title in measures
        if party
    ]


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
