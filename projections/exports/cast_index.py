"""The page's index: everyone and everywhere by name, with the sessions in which they come up."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from projections.sheets import listing
from projections.sheets.lore import Sighting
from projections.story.selection import Selection
from projections.words.letters import plain

RUNS = 6
"""Of someone who comes up more often, the first run of sessions and the latest are given."""


class Line(NamedTuple):
    """One name. `runs` are of sessions, each from one to another, with None where some are left out."""

    listed: listing.Listed
    runs: list[tuple[int, int] | None]


class CastIndex:
    """Notes who comes up in which session. Show it the story's sightings, in order."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._runs: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)

    def add(self, sightings: Iterable[Sighting]) -> None:
        """Take in the next sightings."""
        for sighting in sightings:
            if session := self._selection.now.session_number(sighting.at):
                for runs in map(self._runs.__getitem__, (*sighting.notes, *sighting.met)):
                    first = runs.pop()[0] if runs and runs[-1][1] >= session - 1 else session
                    runs.append((first, session))

    def result(self) -> dict[str, list[Line]]:
        """Return the lines under each heading that has any, by name."""
        selection = self._selection
        lines = [self._line(listing.listed(selection.state, c, selection.known)) for c in selection.cast]
        lines.sort(key=lambda line: plain(line.listed.name).removeprefix("the "))
        groups = {
            name.title(): [line for line in lines if belongs(line.listed.kind)]
            for name, belongs in listing.GROUPS.items()
        }
        return {title: members for title, members in groups.items() if members}

    def _line(self, listed: listing.Listed) -> Line:
        """A PC is in every session, and not only where a note names them."""
        runs = [] if listed.kind == "pc" else self._runs[listed.id]
        return Line(listed, [runs[0], None, *runs[1 - RUNS :]] if runs[RUNS:] else [*runs])
