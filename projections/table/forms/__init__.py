"""All that a seat can record, as forms made from the ruleset and the sheets. A front end only draws them."""

from projections.table.forms import choices, corrections, goals, goods, harm, moves, sheet, story  # noqa: F401
from projections.table.forms.model import FORMS, Asked, Form, Link, gone

__all__ = ["Asked", "Form", "Link", "form_for", "gone"]


def form_for(asked: Asked) -> Form:
    """Return the form that the values name, as it now stands."""
    if asked.one("form") not in FORMS:
        raise gone("There is no such form.")
    return FORMS[asked.one("form")](asked)
