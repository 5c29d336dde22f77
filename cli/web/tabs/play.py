"""The GM's screen: the PCs at a glance, the foes of the scene, and the countdowns."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from ledger.domain import status
from projections.table import stage


@tab("play", "Play", gm=1, with_story=True)
def play(page: Page) -> Markup:
    """Draw the line, what waits, and a card for each sheet that is in hand."""
    state = page.state
    now = stage.stage(state, page.view.known_today())
    return part(
        "play.html",
        "play",
        page,
        party=list(map(page.card, (*state.active("pc"), *now.allies))),
        foes=list(map(page.card, now.foes)),
        has_fallen=any(status.fate(state, foe) for foe in now.foes),
        clocks=list(map(page.card, now.countdowns)),
    )
