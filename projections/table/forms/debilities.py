"""Taking a debility in place of the harm that a blow has done."""

from ledger import requests
from ledger.domain import fields
from ledger.mechanics.harm.debilities import can_be_averted
from projections.table import offers
from projections.table.forms.model import SHEET_FORMS, Asked, Control, Form, Option, gone
from projections.words import wording


@SHEET_FORMS("debility")
def debility_form(asked: Asked) -> Form:
    """Return the form that stops a PC's latest blow at the danger line."""
    state, sheet, last = asked.state, asked.sheet, asked.sheet.last_harm
    is_the_latest = last and last.entry == asked.number("entry")
    less = can_be_averted(state, sheet, asked.view.cited(last.entry)) if last and is_the_latest else 0
    if not (last and less):
        raise gone("It is too late for a debility against that blow.")
    track, declared = state.rules.bound("harm"), fields.declared(state, sheet)
    now, labels = fields.number(state, sheet, track), dict(enumerate(declared[track].labels, 1))
    options = [
        Option(
            name,
            wording.capital(fields.label(state, sheet, name)),
            f"{wording.signed(-1)} {fields.label(state, sheet, declared[name].lowers)}, for good",
        )
        for name in offers.free_debilities(state, sheet)
    ]
    return Form(
        title=f"{sheet.name} takes a debility",
        fixed={"entry": last.entry},
        request=lambda: requests.Harm(sheet.id, "", marks=asked.many("do"), on=last.entry),
        lead=[
            f"The harm then stops at {labels.get(now - less, now - less)}, and not at {labels.get(now, now)}."
        ],
        finish=[Control("buttons", "do", options=options)],
        basis=str(less),
    )
