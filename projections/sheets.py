"""A character sheet: as plain data, and laid out in sections for a terminal or a page to draw."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import fields, names
from ledger.rules.model import Field, Item
from ledger.state import Character, State
from projections import wording
from projections.choices import BlowView, ChoiceView, open_choices, waiting_blows
from projections.goals import GoalView, goals

_TITLES = {
    "stat": "Stats", "purse": "", "trait": "Traits", "kit": "Kit", "harm": "Harm", "condition": "Conditions",
    "debility": "Debilities", "status": "Status", "hold": "Holds", "bonus": "Waiting", "build": "Build",
}  # fmt: skip
_FEATURES = {"move": "Learned", "form": "Forms", "bond": "Bonds", "key": "Keys"}
_ALWAYS_SHOWN = ("stat", "purse", "trait", "harm", "condition", "debility", "build")


class Cell(Struct):
    """A label with either `text` or `boxes`. `dial` names each box of a track that is drawn as a clock."""

    label: str
    text: str = ""
    marks: int = 0
    boxes: int = 0
    dial: tuple[str, ...] = ()


class Section(Struct):
    """`key` is the field group or kind of line, such as `harm`, `bond` or `items`."""

    key: str
    title: str
    rows: list[list[Cell]]


class Sheet(Struct):
    name: str
    kind: str
    playbook: str
    retired: bool
    sections: list[Section]
    choices: list[ChoiceView]
    blows: list[BlowView]
    goals: list[GoalView]


def sheet(state: State, character: Character) -> Sheet:
    sections = [*_field_sections(state, character), *_written_sections(state, character)]
    who = character.id
    return Sheet(
        character.name,
        character.kind,
        character.playbook,
        character.retired,
        [section for section in sections if section.rows],
        open_choices(state, who),
        waiting_blows(state, who),
        goals(state, who, unfinished=True),
    )


def _group(field: Field) -> str:
    if field.group:
        return "trait" if field.group == "quality" else field.group
    return {"hold": "hold", "forward": "bonus", "ongoing": "bonus"}.get(field.type, "purse")


def _cell(state: State, character: Character, name: str, field: Field) -> Cell:
    label, value = wording.label(state, character, name), fields.value(state, character, name)
    if isinstance(value, str):
        return Cell(label, value)
    if field.type == "boxes":
        boxes = max(fields.capacity(state, character, field), value)
        return Cell(
            label, marks=max(value, 0), boxes=boxes, dial=field.labels if len(field.labels) == boxes else ()
        )
    if field.type in ("stat", "forward", "ongoing"):
        starred = fields.number(state, character, f"{state.rules.rolls.highlight}.{name}")
        return Cell(label, wording.signed(value) + "*" * starred)
    if field.rollover and field.rollover[0].to == 0 <= value < field.rollover[0].at <= 12:
        return Cell(label, marks=value, boxes=field.rollover[0].at)
    if wording.is_scoped(field):
        return Cell(label, wording.times(wording.signed(field.bonus), value))
    return Cell(label, str(value) if value >= 0 else f"{wording.signed(value)} (debt)")


def _shown(state: State, character: Character, name: str, field: Field, cell: Cell) -> bool:
    if field.quiet or name.partition(".")[0] == state.rules.rolls.highlight:
        return False
    if field.per == "character":
        return not state.characters[name.partition(".")[2]].retired
    if field.group in _ALWAYS_SHOWN or (field.type == "boxes" and field.group != "status" and not field.per):
        return bool(cell.boxes or cell.text)
    return fields.value(state, character, name) not in (field.default, "")


def _field_sections(state: State, character: Character) -> Iterator[Section]:
    groups: dict[str, list[list[Cell]]] = {key: [] for key in _TITLES}
    titles = dict(_TITLES)
    every = fields.every(state, character)
    for name, field in every.items():
        cell, key = _cell(state, character, name, field), _group(field)
        if field.group == "quality" or not _shown(state, character, name, field, cell):
            continue
        if field.per and field.type != "hold":
            key = name.partition(".")[0]
            titles[key] = wording.capital(field.name or key)
            cell.label = fields.typed_id(state, name).partition(".")[2]
        rows = groups.setdefault(key, [])
        if field.group == "trait":
            trait = character.traits.get(name)
            qualities = map(names.fold, trait.qualities if trait else ())
            rows.append([cell, *(_cell(state, character, quality, every[quality]) for quality in qualities)])
            rows += [[Cell(f"  {question}")] for question in field.menu]
        elif cell.dial or not rows or rows[-1][-1].dial:
            rows.append([cell])
        else:
            rows[-1].append(cell)
    groups["bonus"] += [
        [
            Cell(
                f"{'help' if aid.amount > 0 else 'hindrance'} from {state.name(aid.by)}",
                wording.signed(aid.amount),
            )
        ]
        for aid in character.aid
    ]
    if in_danger(state, character):
        groups["harm"].append([Cell(wording.capital(state.rules.harm.danger_text))])
    if table := state.rules.harm.tables.get(character.kind):
        taken = min(fields.number(state, character, "harm"), len(table))
        groups["harm"] += [[Cell(table[taken - 1].text)]] if taken > 0 else []
    for key, rows in groups.items():
        yield Section(key, titles.get(key, wording.capital(key)), rows)


def in_danger(state: State, character: Character) -> bool:
    """Whether harm has passed the line beyond which it worsens by itself."""
    harm = state.rules.harm
    past = (
        harm.danger_text and character.kind == "pc" and fields.number(state, character, "harm") > harm.danger
    )
    return bool(past) and not fields.number(state, character, "stabilized")


def item_notes(item: Item) -> list[str]:
    numbers = (("armor +", item.armor), ("pack ", item.pack), ("gear ", item.gear), ("load ", item.load))
    return [*item.tags, *(f"{label}{value}" for label, value in numbers if value)]


def _written_sections(state: State, character: Character) -> Iterator[Section]:
    injuries = character.injuries.values()
    rows = [[Cell(i.text, f"({wording.joined(', ', i.place, i.state)})")] for i in injuries]
    yield Section("injuries", "Injuries", rows)
    rows = [
        [
            Cell(
                wording.times(held.item.name, held.count),
                f"({', '.join(notes)})" if notes else "",
            )
        ]
        for held in character.items.values()
        for notes in [item_notes(held.item)]
    ]
    loads = fields.loads(state, character).items()
    if rows and loads:
        rows.append([Cell(slot, f"{load}/{room}" + " over!" * (load > room)) for slot, (load, room) in loads])
    yield Section("items", "Carrying", rows)
    for kind, title in _FEATURES.items():
        features = [replace(f, name=state.feature_name(f)) for f in character.features_of(kind)]
        if any(feature.text for feature in features):
            yield Section(kind, title, [[Cell(f"{f.name}:" if f.text else f.name, f.text)] for f in features])
        elif features:
            yield Section(kind, title, [[Cell(feature.name) for feature in features]])
    lasting = [feature for feature in character.features.values() if feature.kind not in _FEATURES]
    rows = [[Cell(f"{f.kind}:", wording.aside(f.name, f.text))] for f in lasting]
    yield Section("lasting", "In force", rows)


def sheet_data(state: State, character: Character) -> dict[str, Any]:
    """The sheet for `--json`."""
    return {
        "name": character.name,
        "kind": character.kind,
        "playbook": character.playbook,
        "retired": character.retired,
        "fields": {
            fields.typed_id(state, name): fields.value(state, character, name)
            for name in fields.every(state, character)
        },
        "items": [
            {"name": held.item.name, "count": held.count, "load": held.item.load, "tags": held.item.tags}
            for held in character.items.values()
        ],
        "injuries": [
            {"text": i.text, "place": i.place, "state": i.state} for i in character.injuries.values()
        ],
        "features": [
            {"kind": f.kind, "name": state.feature_name(f), "text": f.text}
            for f in character.features.values()
        ],
        "help": [{"by": state.name(aid.by), "amount": aid.amount} for aid in character.aid],
        "choices": open_choices(state, character.id),
        "blows": waiting_blows(state, character.id),
    }


def at_a_glance(full: Sheet, keys: tuple[str, ...]) -> list[Cell]:
    """The cells of these sections that say something: marked boxes, and anything with a value."""
    cells = (cell for section in full.sections if section.key in keys for row in section.rows for cell in row)
    return [cell for cell in cells if cell.marks or cell.text]
