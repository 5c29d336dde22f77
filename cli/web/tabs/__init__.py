"""The tabs of a page, and the parts that are read on demand. Each is found by its file in this folder.

    @tab("prep", "Prep", gm=2)          the second of the GM's tabs, at ?tab=prep
    def prep(page: Page) -> Markup:
        return part("prep.html", "prep", page.state, page.one("kind"))

    @read("why")                        what a button with data-read="why?who=…" shows in the dialog
    def why(page: Page) -> Markup: ...

A tab is drawn again after each entry, on the thread that records. One that `is_slow` is drawn on the
reading thread, as every read is: when it is opened, and when its own seat has recorded something.

In a template, a link to `?tab=…` or a form with `data-get="?"` moves to a tab without loading the page
again, `data-form` opens a form, and `data-tap` sends a form's values at once.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from markupsafe import Markup

from ledger.domain.registry import Registry

if TYPE_CHECKING:
    from cli.web.page import Page

Draw = Callable[["Page"], Markup]
Role = Literal["gm", "player", "watcher"]


class Tab(NamedTuple):
    """One tab. `places` has its place in the row, for each role that has it."""

    name: str
    label: str
    draw: Draw
    places: Mapping[str, int]
    is_slow: bool
    with_story: bool


_TABS: list[Tab] = []
read: Registry[str, Draw] = Registry()
"""By address. Any visitor may ask for any, so each draws from the page's view or checks its role."""


def tab(
    name: str, label: str, *, is_slow: bool = False, with_story: bool = False, **places: int
) -> Callable[[Draw], Draw]:
    """Declare a tab for each role that is given a place. On a wide screen it may be `with_story`."""

    def enter(draw: Draw) -> Draw:
        _TABS.append(Tab(name, label, draw, places, is_slow, with_story))
        return draw

    return enter


def tabs_of(role: Role) -> list[Tab]:
    """Return the tabs that a role has, in their order."""
    return sorted((one for one in _TABS if role in one.places), key=lambda one: one.places[role])


def chosen(role: Role, name: str) -> Tab:
    """Return the role's tab of this name, or else its first."""
    own = tabs_of(role)
    return next((one for one in own if one.name == name), own[0])
