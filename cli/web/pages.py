"""Drawing a visitor's page: the frame, and the tab that they have open."""

from collections.abc import Mapping
from importlib import import_module

import segno
from markupsafe import Markup

from cli.web import tabs
from cli.web.drawing import Drawn, part, versioned
from cli.web.guards import nothing_here
from cli.web.links import TABLE
from cli.web.page import Kept, Page
from cli.web.room import Room, Visitor
from ledger.domain.discovery import modules_in
from ledger.domain.errors import Refusal
from ledger.history.timeline import Timeline
from ledger.resolving import seats

for module in modules_in(tabs.__name__, tabs.__path__):
    import_module(module)


class Pages:
    """Draws each visitor's page, again only when something has changed."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._kept = Kept()

    def board(self, visitor: Visitor, asked: Mapping[str, str] | None = None) -> Drawn:
        """Return a visitor's page, at the tab that their address `asked` for."""
        room = self._room
        page = Page(room.file.view(visitor.seat), visitor, asked or {}, self._kept, room)
        return page.once((visitor, *page.asked.items(), room.arrangements(visitor)), lambda: _draw(page))


def _draw(page: Page) -> Drawn:
    tab = tabs.chosen(page.role, page.one("tab"))
    body = None if tab.is_slow else tab.draw(page)
    html = part("frame.html", "frame", page, tabs.tabs_of(page.role), tab, body)
    title = f"{page.own.name} · {page.state.title}" if page.own else page.state.title
    return versioned(title, html)


def read(view: Timeline, visitor: Visitor, name: str, asked: Mapping[str, str]) -> Markup:
    """Return a part that is read on demand. The one named `tab` is the body of a slow tab."""
    page = Page(view, visitor, asked)
    if name == "tab" and (tab := tabs.chosen(page.role, page.one("tab"))).is_slow:
        return tab.draw(page)
    if name not in tabs.read:
        raise nothing_here()
    return tabs.read[name](page)


def invitation(room: Room, visitor: Visitor, who: str) -> str:
    """Return the table's link or one seat's, and its QR code, for the GM to hand out."""
    if not visitor.is_gm:
        raise seats.forbidden()
    place = next((place for place in room.places() if (place.pc.id if place.pc else "") == who), None)
    if place is None and who != TABLE:
        raise Refusal("no-seat", "That PC has no seat now.", "Only PCs whom the players know have one.")
    link = room.links.address + (place.path if place else room.links.table)
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3, title=f"QR code for {link}")
    return part("seats.html", "invitation", place, link, Markup(code))
