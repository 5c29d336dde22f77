"""The GM's screen."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from cli.web.tabs.table import met


@tab("play", "Play", gm=1)
def play(page: Page) -> Markup:
    """Draw the line, what waits, the sheets in brief and the story."""
    return part("play.html", "play", page, met(page))
