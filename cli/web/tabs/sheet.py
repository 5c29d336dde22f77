"""Character sheets: a player's own, those that a watcher follows, and any other on demand."""

from markupsafe import Markup

from cli.web.drawing import functions, part
from cli.web.page import Page
from cli.web.tabs import read, tab
from projections.index import notes
from projections.sheets.sheets import sheet
from projections.table import paper

functions.update(most_ticked=paper.MOST_BOXES, plight=paper.plight)


@tab("sheet", "Sheet", player=1, with_story=True)
def own_sheet(page: Page) -> Markup:
    """Draw the sheet of the visitor's PC."""
    assert page.own
    shown = paper.paper(page.state, page.own, page.sheet(page.own), is_theirs=page.plays(page.own))
    key = page.view.players, page.own.id, page.role, "paper"
    return page.kept.drawn(key, shown, lambda: part("paper.html", "paper", shown))


@tab("sheets", "Sheets", watcher=1, with_story=True)
def watched_sheets(page: Page) -> Markup:
    """Draw one PC's sheet, or everyone's in brief."""
    return part("sheets.html", "watched", page, own_sheet(page) if page.own else None)


@read("sheet")
def one_sheet(page: Page) -> Markup:
    """Draw one character's sheet in full."""
    character = page.state.character(page.one("who"))
    shown = sheet(page.state, character, page.view.known(), notes.lore_of(page.view, character))
    held = paper.paper(page.state, character, shown, is_theirs=page.plays(character))
    return part("paper.html", "paper", held, in_the_dialog=True)
