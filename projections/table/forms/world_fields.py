"""The controls that describe a sheet, made from its fields, and the values that were changed in them."""

from collections.abc import Iterator
from zlib import crc32

from ledger.domain import fields, world
from ledger.domain.state import Character, State
from ledger.rulesets.field import Field
from projections.table.forms.model import Asked, Control, Option
from projections.words import wording

_ROLES = ("hp", "armor", "damage", "weapon", "size", "harm-die", "leader")
_FEW = 6
_PASSAGES = ("about", "stakes")
_LABELS = {
    "about": "Description",
    "impulse": "Impulse: what it wants",
    "stakes": "What is at stake",
    "cast": "Cast: who belongs to it",
    "segments": "How many segments",
}


def describing(state: State, sheet: Character) -> dict[str, Field]:
    """Return the fields that say what a sheet is, words first. Holds and fates are play's to change."""
    found = {
        name: field
        for name, field in fields.declared(state, sheet).items()
        if not (field.derive or field.per or name in ("dead", "defeated"))
        and field.type not in ("hold", "forward", "ongoing")
    }
    return dict(sorted(found.items(), key=lambda pair: pair[0] not in _LABELS or pair[0] == "segments"))


def controls(state: State, sheet: Character) -> tuple[list[Control], list[Control]]:
    """Return a control for each of those fields, as the sheet has it: the usual ones, and then the rest."""
    every = describing(state, sheet)
    wanted = {*_LABELS, *map(state.rules.bound, _ROLES), *sheet.values}
    usual: list[Control] = []
    rest: list[Control] = []
    for name, field in every.items():
        is_usual = name in wanted or field.levels or field.group in ("stat", "monster") or len(every) <= _FEW
        (usual if is_usual and name != "pronouns" else rest).append(_control(state, sheet, name, field))
    return usual, rest


def _control(state: State, sheet: Character, name: str, field: Field) -> Control:
    label = _LABELS.get(name) or wording.capital(fields.label(state, sheet, name))
    value, key = str(sheet.values.get(name, fields.value(state, sheet, name))), f"set.{name}"
    if options := list(_options(field)):
        return Control("one", key, label, options, [value])
    if field.holds_words:
        return Control("lines" if name in _PASSAGES or "\n" in value else "text", key, label, default=[value])
    if name not in sheet.values and isinstance(field.default, str):
        return Control("number", key, f"{label}, if not the usual", default=[""])
    return Control("number", key, label, default=[value])


def _options(field: Field) -> Iterator[Option]:
    if field.type == "boxes" and field.boxes == 1:
        yield from (Option("0", "No"), Option("1", "Yes"))
    for rank, level in enumerate(field.levels, field.first_level):
        yield Option(level if field.holds_words else str(rank), wording.capital(level))


def countdown_lines(state: State, sheet: Character, length: int) -> list[Control]:
    """Return a control for what happens at each segment of a countdown of this length."""
    ticks = fields.define(state, sheet, "ticks") if sheet.kind in world.COUNTDOWNS else None
    hours = ticks.labels if ticks and len(ticks.labels) == length else range(1, length + 1)
    return [
        Control("text", f"set.{world.SEGMENT}.{n}", f"At {hour}", default=[fields.segment_line(sheet, n)])
        for n, hour in enumerate(hours if ticks else (), 1)
    ]


def _digest(text: str) -> str:
    return f"{crc32(ascii(text.split()).encode()):x}"


def as_opened(asked: Asked, shown: list[Control]) -> dict[str, str]:
    """Return values that remember what each control held when its form was opened.

    So a field that someone else has changed meanwhile is left as they left it.
    """
    names = {f"was.{control.name}": control for control in shown}
    return {name: asked.one(name) or _digest(control.default[0]) for name, control in names.items()}


def changes(asked: Asked, shown: list[Control]) -> dict[str, str]:
    """Return by field what was changed in these controls. A number that was left blank is no change."""
    was = as_opened(asked, shown)
    return {
        control.name.removeprefix("set."): given
        for control in shown
        if control.name in asked.values
        and _digest(given := asked.one(control.name)) != was[f"was.{control.name}"]
        and (given or control.kind in ("text", "lines"))
    }
