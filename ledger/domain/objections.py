"""What the rules can have against an entry that the GM may overrule, and how each is said."""

from collections.abc import Callable
from functools import partial

from ledger.domain import fields
from ledger.domain.ids import CharacterId, FieldId, LineId, NeedId
from ledger.domain.names import plural
from ledger.domain.parts import Part
from ledger.domain.state import State

TEMPLATES: dict[str, str] = {}
"""The sentence of each objection, by its code, which is part of the file format."""


class Objection(Part, frozen=True):
    """What the rules had against an entry. One that the GM overruled is stored, as a ruling.

    `found` is what the sheet or the rules showed at the time; the other facts say which objection it is.
    Version 1 stored only a sentence, which is then in `said`.
    """

    code: str
    who: CharacterId = ""
    field: FieldId = ""
    line: LineId = ""
    goal: NeedId = ""
    name: str = ""
    amount: int = 0
    found: int = 0
    said: str = ""


def objection(code: str, template: str) -> Callable[..., Objection]:
    """Declare a kind of objection with its sentence, and return what makes one from its facts."""
    TEMPLATES[code] = template
    return partial(Objection, code)


def facts(state: State, objection: Objection) -> dict[str, object]:
    """Return an objection's facts, with each reference looked up."""
    character = state.characters.get(objection.who)
    label = character.lines.get(objection.line) if character else None
    need = state.need(objection.goal)
    return {
        "who": state.name(objection.who),
        "field": fields.label(state, character, objection.field),
        "line": state.spell(label) if label else "that",
        "goal": need.text if need else "a goal",
        "name": objection.name,
        "amount": objection.amount,
        "found": objection.found,
        "boxes": plural(objection.found, "free box", "free boxes"),
    }


def sentence(state: State, objection: Objection) -> str:
    """Return an objection as a sentence."""
    template = TEMPLATES.get(objection.code)
    return template.format_map(facts(state, objection)) if template else objection.said or objection.code
