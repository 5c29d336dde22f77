"""The page's roll audit: every roll of a move or on a table, with when it was made and what became of it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.dice.bands import BEST, USUAL
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.moves.events import MoveMade
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.entries.presenter import deeds_of
from projections.index import history
from projections.index.digests import Remainder, digests
from projections.index.rerolls import Attempt, Rerolls, attempt_in
from projections.story.selection import Selection
from projections.words.namesakes import distinct_names


class Row(Struct, array_like=True):
    """One roll. `mover` is the id of whoever made the move, or None for a roll on a table."""

    view: Account
    mover: str | None
    why_undone: str
    attempt: Attempt | None

    @property
    def results(self) -> list[str]:
        """Return the bands, and the word `miss`, by which a reader may ask for it."""
        band, tone = (self.view.roll.band, self.view.roll.tone) if self.view.roll else ("", "")
        return list(filter(None, (band, USUAL[-1] if band == BEST else "", "miss" if tone == "miss" else "")))


def rows(selection: Selection) -> Iterator[tuple[str, Row]]:
    """Yield the selection's rolls, in the order recorded, each with the name of who made it."""
    names, gm = distinct_names(selection.now), selection.now.rules.gm_title
    for row in _every_row(selection.timeline):
        if row.view.roll and selection.in_session(row.view.session) and selection.who in ("", row.mover):
            yield gm if row.mover is None else names.get(row.mover, row.view.who), row


def _row(narrator: Narrator, entry: CurrentEntry) -> Row:
    view = narrator.account(entry)
    mover = next((deed.who.id for deed in deeds_of(view.deeds, MoveMade)), None)
    undos = narrator.timeline.entries(view.undone_by - 1, view.undone_by) if view.undone else ()
    why = "".join(narrator.account(undo).text for undo in undos)  # players may not see it
    return Row(replace(view, deeds=[], details=[]), mover, why, attempt_in(narrator.state, entry))


def _every_row(timeline: Timeline) -> Iterator[Row]:
    rerolls = Rerolls()
    for recorded in digests(timeline, "rolls", list[Row], lambda rest: rest.in_turn(_recorded(rest))):
        for row in recorded:
            row.view.rerolls = rerolls.see(row.attempt)
            yield row


def _recorded(remainder: Remainder[list[Row]]) -> Iterator[tuple[int, Row]]:
    """Each row, with the session in or after which it was recorded, though it may have been added late."""
    narrator = Narrator(remainder.timeline)
    state, session = narrator.state, 0
    done = state.place(remainder.start_of(remainder.sessions.start)).root - 1
    for entry in filter(history.is_a_roll, remainder.timeline.entries(done)):
        in_their_places = (number for number in range(entry.number, done, -1) if number not in state.late)
        session, done = max(session, state.sessions_before(next(in_their_places, 0))), entry.number
        yield session, _row(narrator, entry)
