"""The page's roll audit: every roll of a move, with when it was made and what became of it."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from ledger.dice.bands import BEST, USUAL
from ledger.domain.errors import Refusal
from ledger.entry import Standing
from ledger.mechanics.moves.events import MoveMade
from projections.entries.account import Account, RollView
from projections.index.rerolls import Rerolls, attempt_in
from projections.story.selection import Selection
from projections.words.namesakes import distinct_names


class Row(NamedTuple):
    """One roll. `results` are the bands, and the word `miss`, by which a reader may ask for it."""

    view: Account
    who: str
    results: list[str]
    why_undone: str


class Audit:
    """Takes entries in the story's order, and writes their rows in the order recorded, up to `finish`."""

    def __init__(self, selection: Selection, write: Callable[[Row], object]) -> None:
        self._selection = selection
        self._narrator = selection.narrator
        self._write = write
        self._names = distinct_names(selection.now)
        self._rerolls = Rerolls()
        self._added_late: list[tuple[int, Standing, MoveMade]] = []
        self.count = 0

    def see(self, standing: Standing) -> None:
        """Take in the next entry of the story."""
        made = standing.first(MoveMade)
        if not (made and made.roll and self._selection.who in ("", made.who)):
            return
        if standing.number in self._selection.now.late:
            heappush(self._added_late, (standing.number, standing, made))
        else:
            self._catch_up(standing.number)
            self._add(standing, made)

    def finish(self) -> None:
        """Write the rows of the late rolls that are still waiting."""
        self._catch_up(self._selection.timeline.head)

    def _catch_up(self, upto: int) -> None:
        while self._added_late and self._added_late[0][0] <= upto:
            self._add(*heappop(self._added_late)[1:])

    def _add(self, standing: Standing, made: MoveMade) -> None:
        selection = self._selection
        rerolls = self._rerolls.see(attempt_in(self._narrator.state, standing))
        view = self._narrator.account(standing)
        if view.roll and selection.in_session(view.session):
            view.rerolls = rerolls
            self.count += 1
            who = self._names.get(made.who, view.who)
            self._write(Row(view, who, _results(view.roll), self._reason_for(standing.undone_by)))

    def _reason_for(self, correction: int) -> str:
        if not correction:
            return ""
        try:
            return self._narrator.account(self._selection.timeline.entry(correction)).text
        except Refusal:  # the players may not see that entry
            return ""


def _results(roll: RollView) -> list[str]:
    words = (roll.band, USUAL[-1] if roll.band == BEST else "", "miss" if roll.tone == "miss" else "")
    return [word for word in words if word]
