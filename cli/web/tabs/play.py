"""The GM's screen: the PCs at a glance, the foes of the scene, and the countdowns."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from ledger.domain import status
from ledger.domain.state import Character
from projections.table import cards, stage


@tab("play", "Play", gm=1, with_story=True)
def play(page: Page) -> Markup:
    """Draw the line, what waits, and a card for each sheet that is in hand."""
    state, known = page.state, page.view.known_today()
    now = stage.stage(state, known)

    def card(macro: str, who: Character, shown: object) -> Markup:
        return page.kept.drawn((macro, who.id), shown, lambda: part("play.html", macro, shown))

    def creature(who: Character) -> Markup:
        return card("creature", who, cards.creature(state, who, known, page.sheet))

    return part(
        "play.html",
        "play",
        page,
        party=list(map(creature, (*state.active("pc"), *now.allies))),
        foes=list(map(creature, now.foes)),
        has_fallen=any(status.fate(state, foe) for foe in now.foes),
        clocks=[card("countdown", who, cards.countdown(state, who, known)) for who in now.countdowns],
    )
