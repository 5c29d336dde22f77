"""All that a seat can record, as forms made from the ruleset and the sheets. A front end only draws them."""

from importlib import import_module

from ledger.domain.discovery import modules_in
from projections.table.forms import late
from projections.table.forms.model import FORMS, SHEET_FORMS, Asked, Form, Link, gone

__all__ = ["Asked", "Form", "Link", "form_for", "gone"]

for module in modules_in(__name__, __path__):
    import_module(module)


def form_for(asked: Asked) -> Form:
    """Return the form that the values name, as it now stands, with only the controls that are usable."""
    name = asked.one("form")
    if not (make := FORMS.get(name) or SHEET_FORMS.get(name)):
        raise gone("There is no such form.")
    asked = late.back_then(asked) if asked.one("after") else asked
    form = make(asked)
    whose = {"who": asked.sheet.id} if name in SHEET_FORMS else {}
    # What was shown as prep stays so, though a session has started or a reveal has come while it was open.
    form.secrecy = form.secrecy or asked.one("secrecy")
    promised = {"secrecy": form.secrecy} if form.secrecy else {}
    form.fixed = {"form": name, **whose, **form.fixed, **promised}
    form.controls, form.more, form.finish = (
        [control for control in part if control.is_usable] for part in (form.controls, form.more, form.finish)
    )
    return late.placed(form, asked) if asked.one("after") else form
