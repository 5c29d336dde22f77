"""A character sheet: as plain data, and laid out in sections for a terminal or a page to draw."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import calendar, fields, ids, limits, names, world
from ledger.domain import status as fates
from ledger.domain.phrases import words_of
from ledger.domain.state import Character, State, Timer
from ledger.mechanics import bonds
from ledger.mechanics.harm import clock as harm_clock
from ledger.mechanics.inventory import carrying, catalogue
from ledger.mechanics.spells import casting
from ledger.rulesets.field import Field
from projections.entries.linking import Linker
from projections.sheets.choices import BlowView, ChoiceView, open_choices, waiting_blows
from projections.sheets.goals import GoalView, goals
from projections.words import secrecy, wording

if TYPE_CHECKING:
    from projections.sheets.lore import Lore

_TITLES = {
    "stat": "Stats", "score": "Scores", "purse": "", "trait": "Traits", "kit": "Kit", "harm": "Harm",
    "condition": "Conditions", "debility": "Debilities", "status": "Status", "hold": "Holds",
    "bonus": "Waiting", "build": "Build",
}  # fmt: skip
_FEATURES = {
    "move": "Learned",
    "swap": "Rolls",
    "owns": "Has",
    "improvement": "Improved",
    "form": "Forms",
    "spell": "Spellbook",
    "chosen": "Chosen",
    "prepared": "Prepared",
    "lost": "Lost spells",
    "ongoing": "Ongoing",
    "bond": "Bonds",
    "key": "Keys",
}
_ALWAYS_SHOWN = ("stat", "purse", "trait", "harm", "condition", "debility", "build", "score")
_PROSE = 60  # characters, past which a text has a row to itself
_BRIEF = 10  # characters, in what the players see of a value


class Cell(Struct):
    """A label with either `text` or `boxes`. `dial` names each box of a track that is drawn as a clock.

    It may show a `field`, an `item` or another `line`, by its id.
    """

    label: str
    text: str = ""
    marks: int = 0
    boxes: int = 0
    dial: tuple[str, ...] = ()
    secrecy: str = ""
    field: str = ""
    item: str = ""
    line: str = ""


class Section(Struct):
    """Some rows under a title. `key` is the field group or kind of line, such as `harm` or `items`."""

    key: str
    title: str
    rows: list[list[Cell]]


class Sheet(Struct):
    """A whole sheet, laid out for drawing."""

    name: str
    kind: str
    playbook: str
    retired: bool
    sections: list[Section]
    choices: list[ChoiceView]
    blows: list[BlowView]
    goals: list[GoalView]
    secrecy: str = ""
    id: str = ""
    status: str = ""
    lore: "Lore | None" = None


def sheet(
    state: State, character: Character, known: State | None = None, lore: "Lore | None" = None
) -> Sheet:
    """Return a character's sheet.

    `known` is the players' state, for the GM, whose view then marks whatever they lack.
    """
    sections = _sections(state, character)
    who = character.id
    if known and who in known.characters:
        _mark_secrets(sections, state, known, who)
        if gone := _gone_in_secret(character, known):
            sections.append(Section("gone", "Lost", [[Cell(name, secrecy="secret") for name in gone]]))
    return Sheet(
        character.name,
        character.kind,
        character.playbook,
        character.retired,
        sections,
        open_choices(state, who, known),
        waiting_blows(state, who, known),
        goals(state, who, unfinished=True, known=known),
        secrecy.of_name(character, known),
        id=who,
        status=status(state, character),
        lore=lore,
    )


def status(state: State, character: Character) -> str:
    """Return `dead`, `down`, `retired`, `absent` or nothing."""
    if fate := fates.fate(state, character):
        return fate
    return "retired" if character.retired else "absent" if character.id in state.absent else ""


def on_the_screen(state: State) -> list[Character]:
    """Return those other than PCs whose numbers may matter now: no places, and no foes beaten earlier."""
    others = (c for c in state.active() if c.kind not in ("pc", "place", "faction"))
    return [character for character in others if not fates.has_left_the_scene(state, character)]


def _sections(state: State, character: Character) -> list[Section]:
    sections = (
        *_description(state, character),
        *_field_sections(state, character),
        _segments(state, character),
        *_written_sections(state, character),
    )
    filled = (section for section in sections if section.rows)
    return sorted(filled, key=lambda section: section.key == "details")  # which may run to pages


def _is_a_description(name: str, field: Field) -> bool:
    return field.group == world.DESCRIPTION or (name == "about" and field.holds_words)


def _description(state: State, character: Character) -> Iterator[Section]:
    for name, field in fields.declared(state, character).items():
        if (
            _is_a_description(name, field)
            and fields.is_known(character, name)
            and (text := str(fields.value(state, character, name)))
        ):
            shown = by_todays_names(state, text) if name == "cast" else text
            yield Section(name, wording.capital(name), [[Cell("", shown, field=name)]])
    if character.former_names and character.id != ids.PARTY:
        yield Section("was", "Once called", [[Cell("", ", ".join(character.former_names))]])


def by_todays_names(state: State, text: str) -> str:
    """Return a text with each former name in it changed for the present one."""
    text = f"with {text}"  # so that a first word which is also a plain one is taken for a name
    for start, end, who in reversed(list(Linker(state).links(text, 0))):
        if not set(words_of(text[start:end])) <= set(words_of(state.name(who))):
            text = text[:start] + state.name(who) + text[end:]
    return text.removeprefix("with ")


def _segments(state: State, character: Character) -> Section:
    """The line for each segment of a countdown, with a box that is marked once it is reached."""
    rows = []
    if character.kind in world.COUNTDOWNS and (ticks := fields.define(state, character, "ticks")):
        clock = _cell(state, character, "ticks", ticks)
        marks = fields.number(state, character, "ticks")
        for number in range(1, (clock.boxes or limits.BOXES) + 1):
            if line := fields.segment_line(character, number):
                hour = clock.dial[number - 1] if clock.dial else str(number)
                field = ids.member_field(world.SEGMENT, str(number))
                rows.append([Cell(f"{'■' if number <= marks else '□'} {hour}", line, field=field)])
    return Section("segments", "Countdown", rows)


def _gone_in_secret(character: Character, known: State) -> list[str]:
    """The lines that only the players' copy of a sheet still has."""
    theirs = known.characters[character.id]
    return [
        *(held.item.name for key, held in theirs.items.items() if key not in character.items),
        *(known.feature_name(line) for key, line in theirs.features.items() if key not in character.features),
        *(trait.name for key, trait in theirs.traits.items() if key not in character.traits),
        *(injury.text for key, injury in theirs.injuries.items() if key not in character.injuries),
    ]


def _mark_secrets(sections: list[Section], state: State, known: State, who: str) -> None:
    seen = _sections(known, known.characters[who])
    theirs = {section.key: [cell for row in section.rows for cell in row] for section in seen}
    for section in sections:
        cells = theirs.get(section.key, [])
        alike = [replace(cell, field="") for cell in cells]
        for cell in (cell for row in section.rows for cell in row if replace(cell, field="") not in alike):
            key = cell.line or cell.label
            other = next((other for other in cells if (other.line or other.label) == key), None)
            shown = "" if other is None else other.text or f"{other.marks}/{other.boxes}"
            owner = state.owner(who) if section.key == "owner" else None
            mark = secrecy.of_part(known, owner.id if owner else who, cell.field, cell.label)
            if other and other.label != cell.label:  # they read the line, but not whom it is about
                mark, shown = f"partly {mark}", ""
            cell.secrecy = f"{mark}; players see {shown}" if 0 < len(shown) <= _BRIEF else mark


def field_secrecy(state: State, character: Character, name: str, known: State | None) -> str:
    """Return the mark for one field: nothing, if the players have the same value."""
    if known is None:
        return ""
    theirs = known.characters.get(character.id)
    if theirs is None:
        return secrecy.of_name(character, known)
    other = ids.character_in(name)
    is_theirs = (
        fields.is_known(theirs, name)
        and fields.define(known, theirs, name)
        and (not other or other in known.characters)
    )
    if is_theirs and fields.shown_value(known, theirs, name) == fields.shown_value(state, character, name):
        return ""
    return secrecy.of_part(known, character.id, name)


def _group(field: Field) -> str:
    if field.group:
        return "trait" if field.group == "quality" else field.group
    return {"hold": "hold", "forward": "bonus", "ongoing": "bonus"}.get(field.type, "purse")


def _cell(state: State, character: Character, name: str, field: Field) -> Cell:
    cell = _shown_as(state, character, name, field)
    cell.field = name
    return cell


def _is_a_short_track(field: Field) -> bool:
    """A number that fills up and starts again from nothing, as XP may, is drawn as boxes."""
    return bool(field.rollover) and field.rollover[0].to == 0 and field.rollover[0].at <= 12


def _shown_as(state: State, character: Character, name: str, field: Field) -> Cell:
    label, value = wording.label(state, character, name), fields.value(state, character, name)
    if isinstance(value, str):
        meanings = state.rules.playbook(character.playbook).meanings.get(name, {})
        return Cell(label, wording.joined(": ", value, meanings.get(names.fold(value), "")))
    if not fields.has_known_limits(character, field):
        return Cell(label, str(value))
    if field.type == "boxes":
        boxes = max(fields.capacity(state, character, field), value)
        return Cell(
            label, marks=max(value, 0), boxes=boxes, dial=field.labels if len(field.labels) == boxes else ()
        )
    if field.signed:
        starred = fields.number(state, character, ids.member_field(state.rules.rolls.highlight, name))
        return Cell(label, wording.signed(value) + ("*" if starred else ""))
    if _is_a_short_track(field) and 0 <= value < field.rollover[0].at:
        return Cell(label, marks=value, boxes=field.rollover[0].at)
    if wording.is_scoped(field):
        return Cell(label, wording.times(wording.signed(field.bonus), value))
    if isinstance(field.max, str):
        return Cell(label, f"{value}/{fields.span(state, character, field).high}")
    return Cell(label, str(value) if value >= 0 else f"{wording.signed(value)} (debt)")


def _is_listed(state: State, name: str, field: Field) -> bool:
    """The rest are shown some other way, or not at all."""
    is_a_highlight = ids.field_name(name).family == state.rules.rolls.highlight
    return not (field.quiet or field.group == "quality" or is_a_highlight or _is_a_description(name, field))


def _says_something(state: State, character: Character, name: str, field: Field, cell: Cell) -> bool:
    member = ids.field_name(name).member
    if name in character.traits and field.group == "purse":
        return True
    if character.kind == "npc" and not has_numbers(state, character):
        return name in character.values and bool(cell.marks or cell.text)
    if field.per == "character" and member:
        held = fields.number(state, character, name)
        in_words = [line for line in character.features_of("bond") if line.subject == member]
        is_held = bool(held) and not (ids.field_name(name).family == bonds.COUNTED and held == len(in_words))
        return not state.characters[member].retired and (is_held or field.type == "stat")
    if isinstance(field.default, str) and not field.holds_words:
        return bool(field.group) or bool(fields.number(state, character, name))
    if field.type == "stat" and name in character.values:
        return True
    if field.group in _ALWAYS_SHOWN or (field.type == "boxes" and field.group != "status" and not field.per):
        return bool(cell.boxes or cell.text)
    return fields.value(state, character, name) not in (field.default, "")


def has_numbers(state: State, character: Character) -> bool:
    """Say whether a sheet has been given any numbers. An innkeeper has none until they are hurt."""
    declared = state.rules.fields.get(character.kind, {})
    return any(name in declared and name != "about" for name in character.values)


def _is_prose(cell: Cell) -> bool:
    return "\n" in cell.text or len(cell.text) > _PROSE


def _field_sections(state: State, character: Character) -> Iterator[Section]:
    groups: dict[str, list[list[Cell]]] = {key: [] for key in _TITLES}
    titles = dict(_TITLES)
    every = fields.every(state, character)
    for name, field in every.items():
        if not _is_listed(state, name, field):
            continue
        cell, key = _cell(state, character, name, field), _group(field)
        if not _says_something(state, character, name, field, cell):
            continue
        if field.per and field.type != "hold":
            key, cell.label = ids.field_name(fields.typed_id(state, name))
            if field.per == "move" and cell.label in state.rules.moves:
                cell.label = state.rules.moves[cell.label].name
            titles[key] = wording.capital(field.name or key)
        rows = groups.setdefault(key, [])
        if field.group == "trait":
            trait = character.traits.get(name)
            qualities = map(names.fold, trait.qualities if trait else ())
            rows.append([cell, *(_cell(state, character, quality, every[quality]) for quality in qualities)])
            rows += [[Cell(f"  {question}")] for question in field.menu]
        elif _is_prose(cell):
            rows.append([replace(cell, label=f"{cell.label.rstrip('.:')}:")])
        elif cell.dial or not rows or rows[-1][-1].dial or _is_prose(rows[-1][-1]):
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
    if not character.only_named and harm_clock.in_danger(state, character):
        groups["harm"].append([Cell(wording.capital(state.rules.harm.danger_text))])
    if not character.only_named and (damage := harm_clock.damage(state, character)):
        groups["harm"].append([Cell(damage)])
    if character.only_named and character.told_fate:
        groups["status"].append([Cell(wording.FATES[character.told_fate], marks=1, boxes=1)])
    for key, rows in groups.items():
        yield Section(key, titles.get(key, wording.capital(key)), rows)


def _written_sections(state: State, character: Character) -> Iterator[Section]:
    injuries = character.injuries.values()
    rows = [[Cell(i.text, f"({wording.joined(', ', i.place, i.state)})")] for i in injuries]
    yield Section("injuries", "Injuries", rows)
    if character.kind != "pc" and (owner := state.owner(character.id)):
        yield Section("owner", "Belongs to", [[Cell(owner.name)]])
    yield Section("items", "Carrying", _carried(state, character))
    for kind, title in _FEATURES.items() if character.features else ():
        if kind == "prepared":
            yield Section("at-will", "At will", _at_will(state, character))
        written = [Cell(state.feature_name(f), f.text, line=f.id) for f in character.features_of(kind)]
        if any(cell.text for cell in written):
            yield Section(kind, title, [[replace(c, label=f"{c.label}:") if c.text else c] for c in written])
        elif written:
            yield Section(kind, title, [written])
    lasting = [feature for feature in character.features.values() if feature.kind not in _FEATURES]
    rows = [[Cell(f"{f.kind}:", wording.aside(state.feature_name(f), f.text), line=f.id)] for f in lasting]
    yield Section("lasting", "In force", rows)
    yield Section("timers", "Wears off", [[_timer(state, character, timer)] for timer in character.timers])


def _timer(state: State, character: Character, timer: Timer) -> Cell:
    if timer.line:
        what = state.spell(character.lines[timer.line])
    else:
        what = f"{wording.signed(timer.amount)} {wording.label(state, character, timer.field)}"
    left = calendar.spelt(calendar.span_of(timer.due - state.elapsed))
    when = f"with the {timer.until}" if timer.until in calendar.MOMENTS else f"in {left}"
    return Cell(what, when if timer.until in calendar.MOMENTS or left else "any time now")


def _at_will(state: State, character: Character) -> list[list[Cell]]:
    ready = (key for listed in state.rules.casting for key in casting.always_ready(state, character, listed))
    cells = [Cell(state.rules.spells[key].called(key)) for key in dict.fromkeys(ready)]
    return [cells] if cells else []


def _carried(state: State, character: Character) -> list[list[Cell]]:
    rows = []
    protecting = carrying.protecting(state, character)
    for key, held in character.items.items():
        is_spare = held.item.armor and key not in protecting and character.kind == "pc"
        worn = (f"{count} {fields.label(state, character, name)} marked" for name, count in held.marks)
        where = "stowed" if held.stowed else "spare" if is_spare else ""
        left = catalogue.uses_left(state.rules, key, held)
        notes = wording.joined(", ", where, *wording.item_notes(held.item, left), *worn)
        rows.append([Cell(wording.times(held.item.name, held.count), notes and f"({notes})", item=key)])
    if "pack" in carrying.loads(state, character) and (count := carrying.supplies(state, character)):
        name = fields.label(state, character, state.rules.inventory.supplies)
        rows.append([Cell(wording.times(name, count), f"(load {count})")])
    loads = [
        Cell(slot, f"{load}/{room} over!" if load > room else f"{load}/{room}")
        for slot, (load, room) in carrying.loads(state, character).items()
    ]
    return [*rows, loads] if rows and loads and not character.only_named else rows


def at_a_glance(full: Sheet, keys: tuple[str, ...]) -> list[Cell]:
    """Return the cells of these sections that say something: marked boxes, and anything with a value."""
    cells = (cell for section in full.sections if section.key in keys for row in section.rows for cell in row)
    return [cell for cell in cells if cell.marks or cell.text]
