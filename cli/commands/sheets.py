"""Reading sheets, now or at any past point."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import asdict

from cli.output import entries, layout
from cli.output import sheets as render
from cli.params import At, FieldName, Who, argument
from cli.registry import reads
from cli.table import Answer, Table
from ledger.domain import fields, names, targets
from ledger.domain.errors import Unknown
from ledger.domain.state import Character, State
from projections.sheets import differences, sheets
from projections.sheets.choices import open_choices, waiting_blows
from projections.sheets.sheet_data import sheet_data
from projections.words import wording

_NOT_KNOWN = "not known"
_OTHERS_SHOWN = 12


def _find(table: Table, state: State, typed: str) -> Character:
    """By today's name or, at a past point, by the name that they had then."""
    now = table.state()
    try:
        return state.find(typed if state is now else now.find(typed).id)
    except Unknown:
        return state.find(typed)


@reads("sheet", "Look", 2)
def sheet(
    table: Table,
    who: Annotated[str | None, argument("[WHO]", "Whose; the party if left out.", "who")] = None,
    at: At = None,
) -> Answer:
    """Show a character's sheet, or the party on one screen.

    Example: pbta sheet Bryn
    """
    state = table.state(at)
    if who and not (names.fold(who) in targets.EVERYONE and targets.several(state, who)):
        return _full(table, at, state, _find(table, state, who))
    known = table.known(at)
    return Answer(
        (sheet_data(state, character, known) for character in (*state.active(), *state.party())),
        _party(state, known),
    )


def _full(table: Table, at: str | None, state: State, character: Character) -> Answer:
    from projections.index.notes import lore_of

    lore, known = lore_of(table.view, character, table.moment(at)), table.known(at)
    return Answer(
        lambda: sheet_data(state, character, known) | asdict(lore),
        render.full(sheets.sheet(state, character, known, lore)),
    )


def _party(state: State, known: State | None) -> Iterator[str]:
    yield layout.heading(f"{state.title} · session {state.session}" if state.session else state.title)
    yield from (
        render.party([sheets.sheet(state, c, known) for c in (*state.active("pc"), *state.party())])
        if state.active("pc")
        else ["No PCs yet: pbta add pc NAME"]
    )
    if others := sheets.on_the_screen(state):
        yield ""
        yield from render.party(
            [sheets.sheet(state, character, known) for character in others[-_OTHERS_SHOWN:]]
        )
        if len(others) > _OTHERS_SHOWN:
            yield f"and {len(others) - _OTHERS_SHOWN} earlier ones: pbta list"
    if state.choices or state.blows:
        yield from entries.open_things(
            open_choices(state, known=known), waiting_blows(state, known=known), "Open  ", most=4
        )


@reads("get", "Look", 3)
def get(table: Table, who: Who, field: FieldName, at: At = None) -> Answer:
    """Print one value.

    Example: pbta get Bryn wealth --at s1
    """
    state = table.state(at)
    character = _find(table, state, who)
    name = fields.named(state, character, field)
    value = fields.shown_value(state, character, name) if fields.is_known(character, name) else None
    mark = sheets.field_secrecy(state, character, name, table.known(at))
    data = {"who": character.name, "field": fields.typed_id(state, name), "value": value, "secrecy": mark}
    return Answer(data, [_NOT_KNOWN if value is None else wording.marked(str(value), mark)])


@reads("why", "Audit", 4)
def why(table: Table, who: Who, field: FieldName) -> Answer:
    """Trace a value to the entries that made it.

    Example: pbta why Bryn wealth
    """
    from projections.index.why import why as trace

    state = table.state()
    character = state.find(who)
    name = fields.named(state, character, field)
    if not fields.is_known(character, name):
        return Answer([], [f"{character.name}'s {fields.label(state, character, name)} is {_NOT_KNOWN}."])
    steps = trace(table.view, character.id, name)
    value = fields.shown_value(state, character, name)
    title = f"{character.name}'s {fields.label(state, character, name)} is {value}"
    rows = layout.table(
        (f"#{step.entry}", f"→ {step.value}", wording.marked(step.summary, step.secrecy)) for step in steps
    )
    return Answer(steps, [title + (":" if steps else ", and has never changed."), *rows])


@reads("diff", "Audit", 5)
def diff(
    table: Table,
    start: Annotated[str, argument("FROM", "An entry, or a session's end: s1.")],
    end: Annotated[str, argument("[TO]", "Likewise; now if left out.")] = "last",
) -> Answer:
    """Show what changed on the sheets between two points.

    Example: pbta diff s1 last
    """
    changes = differences.between(table.state(start), table.state(end))
    if (before := table.known(start)) and (after := table.known(end)):
        changes = differences.marked(changes, differences.between(before, after))
    return Answer(changes, entries.differences(changes, "") if changes else ["Nothing changed."])
