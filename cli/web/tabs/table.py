"""Who else is at the table; and for the GM, the seats."""

from markupsafe import Markup

from cli.web import downloads
from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from projections.table import board


@tab("table", "Table", player=4, watcher=3)
def others(page: Page) -> Markup:
    """Draw the other PCs, the party, the clocks, and those who have been met."""
    return part("table.html", "others", page, met(page))


def met(page: Page) -> Markup:
    """Draw the newest of the people and places whose sheets are not shown."""
    return page.once("met", lambda: part("sheets.html", "met", board.met(page.view, page.on_the_table)))


@tab("table", "Table", gm=5)
def arrangements(page: Page) -> Markup:
    """Draw what the GM arranges for the table, none of which is an entry."""
    assert page.room
    return part("table.html", "arrangements", page, page.room.arrangements(page.visitor), downloads.KINDS)
