"""Notes, and dice that belong to no move."""

from ledger import requests
from ledger.domain.errors import Refusal
from ledger.mechanics import tables
from projections.table import knowledge
from projections.table.forms.model import FORMS, Asked, Control, Form, Link, Option, buttons, named
from projections.words import secrecy

_USUAL_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")


@FORMS("note")
def note_form(asked: Asked) -> Form:
    """Return the form that writes a note, which may be kept on the sheet that it is `about`."""
    state, is_gm = asked.state, asked.seat.is_gm
    about = state.characters.get(asked.one("about"))
    readers = named(state.active("pc")) if is_gm else []
    is_prep = is_gm and (asked.one("prep") or not state.session)
    kept = knowledge.keeping(state, about, asked.known, []) if is_gm and about and about.kind != "pc" else ""
    return Form(
        title=f"A note on {about.name}" if about else "Write a note",
        fixed={name: asked.one(name) for name in ("about", "prep") if asked.one(name)},
        request=lambda: requests.Note(asked.one("text"), about.id if about else "", asked.one("to")),
        lead=[] if is_gm else ["The whole table can read it."],
        controls=[Control("lines", "text", "The note")],
        more=[Control("one", "to", "For one player alone", [Option("", "No"), *readers])],
        finish=[buttons(write="Write it down")],
        secrecy=secrecy.SECRET
        if asked.one("to") and (kept or is_prep)
        else kept or (secrecy.PREP if is_prep else ""),
    )


@FORMS("dice")
def dice_form(asked: Asked) -> Form:
    """Return the form for dice that belong to no move."""

    def request() -> requests.Dice:
        expression = asked.one("other") or asked.one("dice")
        if not expression:
            raise Refusal("not-an-expression", "Which dice?", "Choose some, or type them.")
        return requests.Dice(expression, asked.one("faces") or None, asked.one("why"))

    own = [Control("text", "faces", "What your own dice showed")] if asked.seat.own_dice else []
    is_by_hand = own and asked.state.habits.never_roll
    return Form(
        title="Other dice",
        request=request,
        controls=[
            Control("one", "dice", "Which?", [Option(one, one) for one in _USUAL_DICE], ["d6"]),
            Control("text", "why", "What for"),
            *(own if is_by_hand else ()),
        ],
        more=[Control("text", "other", "Any others, such as 3d6+1"), *(() if is_by_hand else own)],
        finish=[buttons(roll="Record my dice" if is_by_hand or asked.one("faces") else "Roll")],
        links=[
            Link(table.name, {"form": "table", "table": key}, table.rolled_with)
            for key, table in tables.every(asked.state).items()
        ],
    )
