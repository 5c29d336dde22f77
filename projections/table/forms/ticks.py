"""Ticking a row of boxes up to one of them, or rubbing it out from there, as a pencil would."""

from ledger import requests
from ledger.domain import fields
from projections.table.forms.model import SHEET_FORMS, Asked, Form, buttons, gone
from projections.words import wording


@SHEET_FORMS("tick")
def tick_form(asked: Asked) -> Form:
    """Return the form that leaves a field with `to` boxes marked. A page sends it without showing it."""
    state, sheet, name = asked.state, asked.sheet, asked.one("field")
    field = fields.every(state, sheet).get(name)
    if field is None or field.holds_words:
        raise gone("That is no longer on the sheet.")
    marked, wanted = fields.number(state, sheet, name), asked.number("to")
    form = Form(
        title=f"{sheet.name} · {wording.capital(wording.label(state, sheet, name))}",
        fixed={"field": name, "to": wanted},
        lead=[f"Now {marked} marked."],
        basis=str(marked),
    )
    if wanted > marked:
        form.request = lambda: requests.Change("mark", sheet.id, name, wanted - marked)
        form.finish = [buttons(mark=f"Mark {wanted - marked}")]
    elif wanted < marked:
        form.request = lambda: requests.Change("clear", sheet.id, name, marked - wanted)
        form.finish = [buttons(clear=f"Clear {marked - wanted}")]
    return form
