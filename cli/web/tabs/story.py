"""The story: the latest entries, and earlier ones on demand."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page, drawn_entries
from cli.web.tabs import read, tab
from ledger.domain import limits
from projections.table import feed


@tab("story", "Story", player=3, watcher=2)
def story(page: Page) -> Markup:
    """Draw the latest entries, and the way to the recap."""
    return part("recap.html", "opener", page.state) + part("frame.html", "story", page)


@read("earlier")
def earlier(page: Page) -> Markup:
    """Draw the page of the story that comes before an entry."""
    entries = feed.page(page.view, limits.integer(page.one("before", "0"), "An entry"))
    return part("story.html", "earlier", drawn_entries(page.view, entries), can_correct=page.visitor.is_gm)
