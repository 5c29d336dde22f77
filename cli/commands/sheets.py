"""Reading sheets, now or at any past point."""

from collections.abc import Iterator
from typing import Annotated

from cli.params import At, FieldName, Who, argument, reads
from cli.render import entries, layout
from cli.render import sheets as render
from cli.table import Answer, Table
from ledger import fields
from ledger.errors import Unknown
from ledger.state import Character, State
from projections import sheets
from projections.choices import open_choices, waiting_blows
from projections.differences import between

_OTHERS_SHOWN = 12


def _find(table: Table, state: State, typed: str) -> Character:
    """By today's name or, at a past point, by the name that they had then."""
    now = table.state()
    try:
        return state.find(typed if state is now else now.find(typed).id)
    except Unknown:
        return state.find(typed)


@reads
def sheet(
    table: Table,
    who: Annotated[str | None, argument("[WHO]", "Whose; the party if left out.", "who")] = None,
    at: At = None,
) -> Answer:
    """Show a character's sheet, or the party on one screen.

    Example: pbta sheet Bryn
    """
    state = table.state(at)
    if who:
        character = _find(table, state, who)
        return Answer(
            lambda: sheets.sheet_data(state, character), render.full(sheets.sheet(state, character))
        )
    return Answer((sheets.sheet_data(state, character) for character in state.active()), party(state))


def party(state: State) -> Iterator[str]:
    yield layout.heading(state.title + f" · session {state.session}" * bool(state.session))
    yield from (
        render.party([sheets.sheet(state, c) for c in state.active("pc")])
        if state.active("pc")
        else ["No PCs yet: pbta add pc NAME"]
    )
    if others := [character for character in state.active() if character.kind != "pc"]:
        yield ""
        yield from render.party([sheets.sheet(state, character) for character in others[-_OTHERS_SHOWN:]])
        if len(others) > _OTHERS_SHOWN:
            yield f"and {len(others) - _OTHERS_SHOWN} earlier ones; `pbta retire WHO` clears them away"
    if state.choices or state.blows:
        yield from entries.open_things(open_choices(state), waiting_blows(state), "Open  ", most=4)


@reads
def get(table: Table, who: Who, field: FieldName, at: At = None) -> Answer:
    """Print one value.

    Example: pbta get Bryn wealth --at s1
    """
    state = table.state(at)
    character = _find(table, state, who)
    name = fields.resolve(state, character, field)
    value = fields.value(state, character, name)
    return Answer(
        {"who": character.name, "field": fields.typed_id(state, name), "value": value}, [str(value)]
    )


@reads
def why(table: Table, who: Who, field: FieldName) -> Answer:
    """Trace a value to the entries that made it.

    Example: pbta why Bryn wealth
    """
    from projections.why import why as trace

    state = table.state()
    character = state.find(who)
    name = fields.resolve(state, character, field)
    steps = trace(table.view, character.id, name)
    title = (
        f"{character.name}'s {fields.label(state, character, name)} is {fields.value(state, character, name)}"
    )
    rows = layout.table((f"#{step.entry}", f"→ {step.value}", step.summary) for step in steps)
    return Answer(steps, [title + (":" if steps else ", and has never changed."), *rows])


@reads
def diff(
    table: Table,
    start: Annotated[str, argument("FROM", "An entry, or a session's end: s1.")],
    end: Annotated[str, argument("[TO]", "Likewise; now if left out.")] = "last",
) -> Answer:
    """Show what changed on the sheets between two points.

    Example: pbta diff s1 last
    """
    changes = between(table.state(start), table.state(end))
    return Answer(changes, entries.differences(changes, "") if changes else ["Nothing changed."])
