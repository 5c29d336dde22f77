"""Reading a sheet: which fields a character has, what they are called, and their values."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from ledger import ids, lines, names
from ledger.errors import Refusal, remedy
from ledger.registry import Registry
from ledger.rules.model import Field, Value
from ledger.state import Character, State


class MenuLine(NamedTuple):
    """Something that a field can be spent for. `line` is its id, if it is written on the sheet."""

    text: str
    line: str = ""


derived: Registry[str, Callable[[State, Character], int]] = Registry()
"""The procedures' answers to a field's `derive`."""

capacities: Registry[str, Callable[[Character], int]] = Registry()
"""Their answers to its `boxes_from`."""

menus: Registry[str, Callable[[Character], Iterable[MenuLine]]] = Registry()
"""Their answers to its `menu_from`."""


def declared(state: State, character: Character) -> dict[str, Field]:
    """The fields of this character's kind, and their own traits. A family such as `hx` appears once."""
    found = state.rules.fields.get(character.kind, {})
    for name, trait in character.traits.items():
        found = found | lines.trait_fields(name, trait)
    return found


def define(state: State, character: Character, name: str) -> Field | None:
    for key, trait in character.traits.items():
        if own := lines.trait_fields(key, trait).get(name):
            return own
    fields = state.rules.fields.get(character.kind, {})
    return fields.get(name) or fields.get(ids.field_name(name).family)


def members(state: State, character: Character, family: str, field: Field) -> dict[str, str]:
    """The ids in a family, each with the name of its member: `hx.@3` and Marie."""
    held = [member for name, member in map(ids.field_name, character.values) if name == family and member]
    match field.per:
        case "character":
            others = [*(c.id for c in state.active("pc")), *held]
            found = {
                who: state.name(who) for who in others if who != character.id and who in state.characters
            }
        case "stat":
            found = {key: key for key, other in declared(state, character).items() if _is_stat(other)}
        case "move":
            moves = state.rules.moves.items()
            found = {key: key for key, move in moves if any(r.advanced for r in move.results.values())}
        case _:
            written = (names.fold(feature.name) for feature in character.features_of(family))
            found = {key: key for key in (*written, *held)}
    return {ids.member_field(family, key): shown for key, shown in found.items()}


def _is_stat(field: Field) -> bool:
    return field.type == "stat" and not field.per


def every(state: State, character: Character) -> dict[str, Field]:
    """All of a character's fields, with each family spelt out."""
    found: dict[str, Field] = {}
    for name, field in declared(state, character).items():
        found |= dict.fromkeys(members(state, character, name, field) if field.per else [name], field)
    return found


def among(state: State, character: Character, wanted: Collection[str]) -> list[str]:
    """The number fields with one of these ids or groups."""
    return [
        name
        for name, field in every(state, character).items()
        if (name in wanted or field.group in wanted)
        and not field.derive
        and field.type not in ("choice", "text")
    ]


def spellings(state: State, character: Character, wanted: Collection[str]) -> list[tuple[str, str]]:
    """What a user may type for each of these fields. `form.wolf` also answers to `wolf`."""
    found = [
        (typed, name) for name in wanted for typed in (typed_id(state, name), label(state, character, name))
    ]
    for name in wanted:
        member = ids.field_name(name).member
        field = define(state, character, name)
        if member and field and field.per == "name" and not define(state, character, member):
            found.append((member, name))
    return found


def paying(state: State, character: Character) -> list[str]:
    """The holds in hand that can be spent in place of marking a box."""
    return [
        name
        for name, field in every(state, character).items()
        if field.pays and number(state, character, name)
    ]


def resolve(state: State, character: Character, typed: str) -> str:
    """The id of the field that `typed` means."""
    field = define(state, character, typed)
    if field and not field.per and "." not in typed:
        return typed
    fields = declared(state, character)
    family, member = ids.field_name(typed)
    families = names.matches(family, ((name, name) for name, field in fields.items() if field.per))
    if "." in typed and len(families) == 1:
        return _resolve_member(state, character, families[0], member)
    named = spellings(state, character, every(state, character))
    see_sheet = remedy("see-sheet", who=character.name)
    return names.match(typed, named, f"field of {character.name}'s called", see_sheet)


def _resolve_member(state: State, character: Character, family: str, typed: str) -> str:
    field = declared(state, character)[family]
    if field.per == "character":
        other = state.find(typed)
        if other.id == character.id:
            template = "{who} can't have {field} with themself."
            raise Refusal("themself", template, "Name someone else.", who=character.name, field=family)
        return ids.member_field(family, other.id)
    known = [(shown, key) for key, shown in members(state, character, family, field).items()]
    if field.per == "name" and not names.matches(typed, known):
        return ids.member_field(family, names.fold(names.checked_name(typed, family)))
    return names.match(typed, known, f"{family} for")


def typed_id(state: State, name: str) -> str:
    """A field's id as a user would type it: `hx.Marie` for `hx.@3`."""
    parts = ids.field_name(name)
    return ids.member_field(parts.family, state.name(parts.character)) if parts.character else name


def label(state: State, character: Character | None, name: str) -> str:
    field = define(state, character, name) if character else None
    family, member = ids.field_name(typed_id(state, name))
    shown = field.name if field and field.name else family.replace("-", " ")
    return f"{shown} {member}" if member else shown


def stored_number(state: State, character: Character, name: str) -> int:
    """The number on the sheet, or where it starts. Unlike `number`, it is never derived."""
    held = character.values.get(name)
    if held is None and (field := define(state, character, name)):
        held = sum(stored_number(state, character, part) for part in field.sum_of) or field.default
    return held if isinstance(held, int) else 0


def value(state: State, character: Character, name: str) -> Value:
    field = define(state, character, name)
    if field and field.derive:
        return int(derived[field.derive](state, character))
    if field and field.type in ("choice", "text"):
        return str(character.values.get(name, field.default or ""))
    return stored_number(state, character, name)


def number(state: State, character: Character, name: str) -> int:
    """A field's value, or for a choice its rank, counted from `min`. A missing field is 0."""
    held = value(state, character, name)
    if isinstance(held, int):
        return held
    field = define(state, character, name)
    return field.levels.index(held) + (field.min or 0) if field and held in field.levels else 0


def as_typed(state: State, character: Character) -> dict[str, Value]:
    """Every value on a sheet, under the id that a user would type."""
    return {typed_id(state, name): value(state, character, name) for name in every(state, character)}


def capacity(state: State, character: Character, field: Field) -> int:
    """How many boxes a track has."""
    if not field.boxes_from:
        return field.boxes
    if field.boxes_from in capacities:
        return capacities[field.boxes_from](character)
    return stored_number(state, character, field.boxes_from)


def free_boxes(state: State, character: Character, name: str) -> int:
    field = define(state, character, name)
    return capacity(state, character, field) - stored_number(state, character, name) if field else 0


class Span(NamedTuple):
    """The values that a number field can have. None is no limit."""

    low: int | None
    high: int | None

    def nearest(self, number: int) -> int:
        if self.low is not None and number < self.low:
            return self.low
        return self.high if self.high is not None and number > self.high else number


def span(state: State, character: Character, field: Field) -> Span:
    low = 0 if field.min is None and not field.signed else field.min
    return Span(low, capacity(state, character, field) if field.type == "boxes" else field.max)


def menu(state: State, character: Character, name: str) -> list[MenuLine]:
    """What the field can be spent or marked for."""
    field = define(state, character, name)
    if field is None:
        return []
    if field.menu_from:
        return list(menus[field.menu_from](character))
    if name in character.traits:
        return [MenuLine(question, lines.question_line(question)) for question in field.menu]
    return list(map(MenuLine, field.menu))


def from_menu(typed: str, offered: list[MenuLine]) -> MenuLine:
    """The line of a menu that a number or a prefix names. Anything else is the user's own words."""
    numbered = {str(index): line for index, line in enumerate(offered, 1)}
    found = names.matches(typed, ((line.text, line) for line in offered))
    return numbered.get(typed) or (found[0] if len(found) == 1 else MenuLine(typed))
