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


def _options(state: State, sheet: Character) -> Iterator[tuple[str, Option]]:
    """Yield each thing that could be taken, under its heading."""
    for name in offers.advances(state, sheet):
        move, field = state.rules.moves.get(name), fields.define(state, sheet, name)
        if move and move.learned:
            yield "Learn a move", Option(name, move.name, brief(move.when))
        elif field and field.per:
            yield "Take", Option(name, wording.capital(wording.label(state, sheet, name)))
        elif field:
            now = fields.number(state, sheet, name)
            was, will_be = (wording.signed(one) if field.signed else one for one in (now, now + 1))
            yield "Raise", Option(name, f"+1 {wording.label(state, sheet, name)}", f"{was} → {will_be}")
        else:
            yield "Take", Option(name, advances_of(state, sheet)[name].text)


@SHEET_FORMS("improve")
def improve_form(asked: Asked) -> Form:
    """Return the form that takes an improvement."""
    state, sheet, rules = asked.state, asked.sheet, asked.state.rules.improvements
    groups: dict[str, list[Option]] = {}
    for heading, option in _options(state, sheet):
        groups.setdefault(heading, []).append(option)
    takes_words = not advances_of(state, sheet) or any(not way.what for way in open_ways(state, sheet))
    words = [Control("text", "words", "Something else, in your own words")] if takes_words else []
    cost, left = fields.work_out(state, sheet, rules.cost), unspent(state, sheet)
    price = f"It costs {cost} {fields.label(state, sheet, rules.field)}." if cost > 1 else ""
    return Form(
        title=f"{sheet.name} improves",
        request=lambda: Improve(sheet.id, asked.one("what"), asked.one("words")),
        lead=[wording.joined(" ", f"{names.plural(left, 'improvement')} to take.", price)],
        controls=[
            *(Control("one", "what", name, found) for name, found in groups.items()),
            *(() if groups else words),
        ],
        more=words if groups else [],
        finish=[buttons(take="Take it")],
        basis=str(left),
    )
