"""Sessions: starting and ending one, those that are past, and the recap, which the players can read too."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import read, tab
from ledger.domain import limits, targets
from ledger.store import codec
from projections.story.recap import recap as recap_of
from projections.table import review

_A_PAGE = 12


def _number(page: Page, name: str) -> int:
    """A session's number from the address. One that there has not been is as good as none."""
    typed = page.one(name)[: limits.NAME]
    return int(typed) if typed.isdecimal() and int(typed) <= len(page.state.sessions) else 0


@tab("sessions", "Sessions", gm=3)
def sessions(page: Page) -> Markup:
    """Draw the session under way or the next, and the past ones; or with a `session`, its recap alone."""
    state = page.state
    if number := _number(page, "session"):
        return part("sessions.html", "one", state, number, _number(page, "since"), page.one("as"))
    until = _number(page, "until") or len(state.sessions)
    ended = state.sessions[-1].end if state.sessions else 0
    return part(
        "sessions.html",
        "sessions",
        state,
        pcs=[pc for pc in state.active("pc") if pc.id in state.absent or pc in targets.present(state)],
        questions=review.turns(state) if state.sessions else [],
        past=state.sessions[max(until - _A_PAGE, 0) : until][::-1],
        fingerprint=codec.fingerprint(ended, page.view.log.hash_at(ended)) if ended else "",
        audience=page.one("as"),
    )


@read("recap")
def recap(page: Page) -> Markup:
    """Draw the recap of a `session` and those `since` another, or of the latest.

    The GM may read it `as` the players would. Unless it is `on` a page, it is drawn for the dialog.
    """
    last = _number(page, "session")
    numbers = range(min(_number(page, "since") or last, last), last + 1) if last else ()
    found = recap_of(page.view.for_players if page.one("as") and page.seat.is_gm else page.view, numbers)
    return part("recap.html", "recap", found, len(page.state.sessions), is_alone=not page.one("on"))
