"""Taking an improvement."""

from collections.abc import Iterator

from ledger.domain import fields, names
from ledger.domain.state import Character, State
from ledger.mechanics.characters.advances import advances_of, open_ways
from ledger.mechanics.characters.improvements import Improve, unspent
from projections.table import offers
from projections.table.forms.model import SHEET_FORMS, Asked, Control, Form, Link, Option, buttons
from projections.table.forms.starting_choices import brief
from projections.words import wording


def link(state: State, sheet: Character) -> Link:
    """Return the link to a PC's improvements."""
    left = unspent(state, sheet)
    return Link("Improve", {"form": "improve", "who": sheet.id}, f"{left} to take" if left > 1 else "")


def _options(state: State, sheet: Character) -> Iterator[Option]:
    for name in offers.advances(state, sheet):
        move, field = state.rules.moves.get(name), fields.define(state, sheet, name)
        if move and move.learned:
            yield Option(name, move.name, brief(move.when))
        elif field and field.per:
            yield Option(name, wording.capital(wording.label(state, sheet, name)))
        elif field:
            now = fields.number(state, sheet, name)
            was, will_be = (wording.signed(one) if field.signed else one for one in (now, now + 1))
            yield Option(name, f"+1 {wording.label(state, sheet, name)}", f"{was} → {will_be}")
        else:
            yield Option(name, advances_of(state, sheet)[name].text)


@SHEET_FORMS("improve")
def improve_form(asked: Asked) -> Form:
    """Return the form that takes an improvement."""
    state, sheet, rules = asked.state, asked.sheet, asked.state.rules.improvements
    options = list(_options(state, sheet))
    takes_words = not advances_of(state, sheet) or any(not way.what for way in open_ways(state, sheet))
    words = [Control("text", "words", "Something else, in your own words")] if takes_words else []
    cost, left = fields.work_out(state, sheet, rules.cost), unspent(state, sheet)
    price = f"It costs {cost} {fields.label(state, sheet, rules.field)}." if cost > 1 else ""
    return Form(
        title=f"{sheet.name} improves",
        request=lambda: Improve(sheet.id, asked.one("what"), asked.one("words")),
        lead=[wording.joined(" ", f"{names.plural(left, 'improvement')} to take.", price)],
        controls=[Control("one", "what", "Take", options)] if options else words,
        more=words if options else [],
        finish=[buttons(take="Take it")],
        basis=str(left),
    )
