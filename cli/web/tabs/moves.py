"""A player's moves, and all else that they can do."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from projections.table import paper


@tab("moves", "Moves", player=2, with_story=True)
def moves(page: Page) -> Markup:
    """Draw the moves of the visitor's PC."""
    assert page.own
    state, own = page.state, page.own
    open_groups = 2 if own.features_of("move") else 1
    contents = own.name, paper.move_list(state, own), open_groups, paper.other_deeds(state, own)
    return page.kept.drawn((own.id, "moves"), contents, lambda: part("moves.html", "moves", *contents))
