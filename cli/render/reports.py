"""Luck and the recap, as lines."""

from collections.abc import Iterator

from cli import console
from cli.render import entries, sheets
from cli.render.layout import flow, heading, table, wrap
from ledger.names import either
from projections import wording
from projections.luck import FALSE_ALARMS, Luck, Results
from projections.recap import Recap

_BAR = 36
_FACES = 12  # of a larger die, only those that came up are listed
_VERDICTS = {
    "too-few": "Too few throws to judge the dice: a test of d6 takes 30 faces, or 30 sums.",
    "fair": "The dice look fair.",
    "suspect": f"The dice are suspect: fair ones do this at most 1 time in {round(1 / FALSE_ALARMS)}.",
}


def _chart(tally: Results) -> Iterator[str]:
    top = max(max(count.seen, count.expected) for count in tally.bands.values()) or 1
    for band, count in tally.bands.items():
        yield f"{wording.band(band):<4} seen     {'█' * round(_BAR * count.seen / top)} {count.seen}"
        yield console.Styled(
            f"     expected {'░' * round(_BAR * count.expected / top)} {count.expected:.1f}", "dim"
        )


def luck(found: Luck, title: str) -> Iterator[str]:
    yield heading(f"{title} · {wording.plural(found.rolls, 'roll')}")
    yield from _chart(found)
    if found.groups:
        yield ""
        rows = (
            (name, str(t.rolls), *(f"{c.seen} ({c.expected:.1f})" for c in t.bands.values()))
            for name, t in found.groups.items()
        )
        yield from table([("seen (expected)", "rolls", *map(wording.band, found.bands)), *rows])
    yield ""
    for test in found.tests:
        counts = (
            f"{name}:{seen}" for name, seen in test.counts.items() if seen or len(test.counts) <= _FACES
        )
        result = "too few" if test.p is None else f"{test.verdict}, p = {test.p:.2g}"
        yield from flow((*counts, f"({result})"), f"{test.source.title()} {test.of} ".ljust(15), "  ")
    yield console.Styled(_VERDICTS[found.verdict], "bold")


def recap(found: Recap) -> Iterator[str]:
    session = f", in session {found.session} ({found.date})" if found.session else ""
    yield heading(wording.joined(": ", f"Previously{session}", found.title))
    for beat in found.story:
        yield from wrap(
            wording.marked(beat.text, beat.secrecy), {"scene": "", "note": "  ", "turn": "  · "}[beat.kind]
        )
    yield from () if found.story else ["Nothing of note was recorded."]
    if found.calendar or found.hanging or found.choices or found.blows or found.goals:
        yield heading("Still hanging")
        yield from wrap(f"It is {found.calendar}.") if found.calendar else ()
        yield from table((name, ", ".join(things)) for name, things in found.hanging.items())
        yield from entries.open_things(found.choices, found.blows, "")
        yield from sheets.goal_lines(found.goals, "Goal of ")
    if any(found.spotlight.values()):
        yield heading("Spotlight")
        yield from flow((f"{name} {moves}" for name, moves in found.spotlight.items()), "Moves made: ")
        yield from wrap(f"Give {either(found.overlooked, 'and')} a turn.") if found.overlooked else ()
