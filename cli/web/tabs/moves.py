"""A player's moves, and all else that they can do."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from projections.table.forms.moves import moves_of
from projections.table.forms.sheet import deeds_of


@tab("moves", "Moves", player=2, with_story=True)
def moves(page: Page) -> Markup:
    """Draw the moves of the visitor's PC."""
    assert page.own
    contents = page.own.name, moves_of(page.state, page.own), deeds_of(page.state, page.own)
    return page.kept.drawn((page.own.id, "moves"), contents, lambda: part("moves.html", "moves", *contents))
