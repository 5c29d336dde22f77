"""Reading a sheet: which fields a character has, what they are called, and their values."""

from collections.abc import Callable, Collection
from functools import lru_cache

from ledger import names
from ledger.errors import Refusal
from ledger.rules.model import Field, Ruleset, Trait, Value
from ledger.state import Character, State


@lru_cache(maxsize=256)
def _trait_fields(name: str, trait: Trait) -> dict[str, Field]:
    own = Field(type="boxes", name=trait.name, group="trait", boxes=trait.boxes, menu=trait.questions)
    qualities = {names.fold(q): Field(type="boxes", name=q, group="quality") for q in trait.qualities}
    return {name: own, **qualities}


def declared(state: State, character: Character) -> dict[str, Field]:
    """The fields of this character's kind, and their own traits. A family such as `hx` appears once."""
    found = state.rules.fields.get(character.kind, {})
    for name, trait in character.traits.items():
        found = found | _trait_fields(name, trait)
    return found


def define(state: State, character: Character, name: str) -> Field | None:
    for trait_id, trait in character.traits.items():
        if own := _trait_fields(trait_id, trait).get(name):
            return own
    fields = state.rules.fields.get(character.kind, {})
    return fields.get(name) or fields.get(name.partition(".")[0])


def members(state: State, character: Character, name: str, field: Field) -> dict[str, str]:
    """The ids in a family, each with the name of its member: `hx.@3` and Marie."""
    held = [key.partition(".")[2] for key in character.values if key.startswith(name + ".")]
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
            found = {key: key for key in (*(names.fold(f.name) for f in character.features_of(name)), *held)}
    return {f"{name}.{key}": shown for key, shown in found.items()}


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


def spellings(state: State, character: Character, ids: Collection[str]) -> list[tuple[str, str]]:
    """What a user may type for each of these fields. `form.wolf` also answers to `wolf`."""
    found = [
        (typed, name) for name in ids for typed in (typed_id(state, name), label(state, character, name))
    ]
    for name in ids:
        member, field = name.partition(".")[2], define(state, character, name)
        if member and field and field.per == "name" and not define(state, character, member):
            found.append((member, name))
    return found


def paying(state: State, character: Character) -> list[str]:
    """The holds in hand that can be spent in place of marking a trait."""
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
    family, dot, member = typed.partition(".")
    families = names.matches(family, ((name, name) for name, field in fields.items() if field.per))
    if not (dot and len(families) == 1):
        hint = f"See the sheet: pbta sheet {names.word(character.name)}"
        named = spellings(state, character, every(state, character))
        return names.match(typed, named, f"field of {character.name}'s called", hint)
    name, field = families[0], fields[families[0]]
    if field.per == "character":
        other = state.find(member)
        if other.id == character.id:
            raise Refusal(f"{character.name} can't have {name} with themself.", "Name someone else.")
        return f"{name}.{other.id}"
    known = [(shown, key) for key, shown in members(state, character, name, field).items()]
    if field.per == "name" and not names.matches(member, known):
        return f"{name}.{names.fold(names.checked_name(member, name))}"
    return names.match(member, known, f"{name} for")


def typed_id(state: State, name: str) -> str:
    """A field's id as a user would type it: `hx.Marie` for `hx.@3`."""
    family, _, member = name.partition(".")
    return f"{family}.{state.name(member)}" if member.startswith("@") else name


def label(state: State, character: Character | None, name: str) -> str:
    field = define(state, character, name) if character else None
    family, _, member = typed_id(state, name).partition(".")
    shown = field.name if field and field.name else family.replace("-", " ")
    return f"{shown} {member}" if member else shown


def stored_number(state: State, character: Character, name: str) -> int:
    """The number on the sheet, or where it starts. Unlike `number`, it never derives from the inventory."""
    held = character.values.get(name)
    if held is None and (field := define(state, character, name)):
        held = sum(stored_number(state, character, part) for part in field.sum_of) or field.default
    return held if isinstance(held, int) else 0


def value(state: State, character: Character, name: str) -> Value:
    field = define(state, character, name)
    if field and field.derive:
        return int(_DERIVED[field.derive](state, character))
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


def capacity(state: State, character: Character, field: Field) -> int:
    """How many boxes a track has."""
    carried = character.items.values()
    match field.boxes_from:
        case "":
            return field.boxes
        case "worn-armor":
            return sum(c.item.armor * c.count for c in carried)
        case "containers":
            return sum(c.item.gear * c.count for c in carried)
    return stored_number(state, character, field.boxes_from)


def free_boxes(state: State, character: Character, name: str) -> int:
    field = define(state, character, name)
    return capacity(state, character, field) - stored_number(state, character, name) if field else 0


def menu(character: Character, field: Field) -> tuple[str, ...]:
    """What the field can be spent or marked for."""
    if field.menu_from == "questions":
        return tuple(question for trait in character.traits.values() for question in trait.questions)
    if field.menu_from == "keys":
        return tuple(key.name for key in character.features_of("key"))
    return field.menu


def slots_of(rules: Ruleset, tags: Collection[str]) -> set[str]:
    """Where an item with these tags is carried."""
    return {rules.tags[tag].slot for tag in tags if tag in rules.tags and rules.tags[tag].slot} or {"pack"}


def loads(state: State, character: Character) -> dict[str, tuple[int, int]]:
    """(load, room) for each kind of slot that the character has a `KIND-slots` field for."""
    rules, found = state.rules, {}
    for slot in ("worn", "pack", "burdened"):
        if f"{slot}-slots" in rules.fields.get(character.kind, {}):
            carried = character.items.values()
            load = sum(c.item.load * c.count for c in carried if slot in slots_of(rules, c.item.tags))
            room = stored_number(state, character, f"{slot}-slots")
            if slot == "pack":
                load += max(stored_number(state, character, rules.inventory.supplies), 0)
                room += sum(c.item.pack * c.count for c in carried)
            found[slot] = (load, room)
    return found


def _broken(state: State, character: Character) -> bool:
    breaks_at = state.rules.harm.breaks.get(str(value(state, character, "leader")))
    return breaks_at is not None and stored_number(state, character, "harm") >= breaks_at


_DERIVED: dict[str, Callable[[State, Character], int]] = {
    "burdened": lambda s, c: any(
        "burdened" in slots_of(s.rules, held.item.tags) for held in c.items.values()
    ),
    "out": lambda s, c: stored_number(s, c, "harm") >= max(stored_number(s, c, "hp"), 1),
    "broken": _broken,
    "last-harm": lambda s, c: c.last_harm.harm if c.last_harm else 0,
}
