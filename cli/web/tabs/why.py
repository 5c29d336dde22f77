"""Why a number is what it is: the entries that made it, newest first, in the reader's own view."""

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import read
from ledger.domain import fields, limits
from ledger.domain.errors import Refusal
from projections.index import why
from projections.words import wording

PAGE = 30


@read("why")
def trace(page: Page) -> Markup:
    """Draw a page of the steps by which a `field` came to its value, or an `item` to be carried."""
    view, state = page.view, page.state
    sheet = state.character(page.one("who"))
    if key := page.one("item"):
        if key not in sheet.items:
            raise Refusal("no-item", "{who} doesn't have that.", who=sheet.name)
        label, value = sheet.items[key].item.name or key, why.carried(sheet, key)
        trail = why.trail_of_item(view, sheet.id, key)
    else:
        name = fields.named(state, sheet, page.one("field"))
        label, is_known = wording.label(state, sheet, name), fields.is_known(sheet, name)
        value = fields.shown_value(state, sheet, name) if is_known else "not known"
        trail = why.trail_of(view, sheet.id, name) if is_known else []
    end = min(max(limits.integer(page.one("upto", str(len(trail))), "A step"), 0), len(trail))
    start = max(end - PAGE, 0)
    asked = {name: given for name, given in page.asked.items() if name != "upto"}
    return part(
        "auditing.html",
        "why",
        f"{sheet.name} · {wording.capital(label)}",
        value,
        why.steps_in(view, trail[start:end])[::-1],
        len(trail),
        newest=asked if end < len(trail) else None,
        older=asked | {"upto": start} if start else None,
        can_correct=page.visitor.is_gm,
    )
