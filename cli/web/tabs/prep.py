"""The GM's prep: everyone and everything but the PCs, with what the players know of each."""

from itertools import islice

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import read, tab
from ledger.domain import limits
from ledger.mechanics.story.notes import NoteWritten
from ledger.resolving import seats
from projections.sheets import listing
from projections.table import shelves

_A_TASTE = 6
_A_PAGE = 40


@tab("prep", "Prep", gm=2)
def prep(page: Page) -> Markup:
    """Draw the newest of each kind, or a page of the one `kind`; with `words`, only what has them."""
    state, known = page.state, page.view.known_today()
    words, kind = page.one("words")[: limits.NAME], page.one("kind")
    every, tables = shelves.shelves(state, known, words), shelves.table_rows(state, known, words)
    asked = page.one("from")
    start = int(asked) if kind and asked.isascii() and asked.isdigit() and len(asked) < 9 else 0
    wanted = slice(start, start + (_A_PAGE if kind else _A_TASTE))
    of_any_kind = (shelves.UNMET,) if words else (shelves.UNMET, shelves.RETIRED)

    def drawn(row: shelves.Row) -> Markup:
        return page.kept.drawn(("prep", row.id), row, lambda: part("prep.html", "row", row))

    shown = [
        (shelf, [drawn(shelves.row(state, sheet, known)) for sheet in shelf.sheets[wanted]])
        for shelf in every
        if shelf.key == kind or not (kind or shelf.key in of_any_kind)
    ]
    return part("prep.html", "prep", words, kind, wanted, every, shown, tables)


@read("prep-notes")
def notes(page: Page) -> Markup:
    """Draw the latest notes with these `words` that are still prep."""
    if not page.visitor.is_gm:
        raise seats.forbidden()
    entries = listing.withheld_entries(page.view, prep=True, latest_first=True)
    found = (
        (entry.number, note.text, page.state.name(note.about) if note.about else "")
        for entry in entries
        for note in entry.all(NoteWritten)
        if shelves.has_words(page.one("words"), note.text)
    )
    latest = list(islice(found, _A_PAGE + 1))
    return part("prep.html", "notes", latest[:_A_PAGE], has_more=len(latest) > _A_PAGE)
