"""What is left of each choice that the rules give a new PC, as controls and the requests that they make.

Nothing records that a choice was made: it is read off the sheet, however it got there.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ledger import requests
from ledger.domain import fields, ids, lines, names
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.mechanics.bonds import COUNTED, AddBond, AddKey
from ledger.mechanics.characters.improvements import Highlight
from ledger.mechanics.inventory import catalogue
from ledger.mechanics.inventory.getting import ItemRequest
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.spells import spellbook
from ledger.rulesets.field import Field
from ledger.rulesets.model import StartingChoice
from projections.table import offers
from projections.table.forms.model import Asked, Control, Option, gone
from projections.words import wording
from projections.words.untyped import untyped

_NOTE = 240  # characters of what a move, an item or a playbook is
_USUAL_STATS = range(-3, 4)

Requests = list[requests.Request]


class Part(NamedTuple):
    """What is left of one choice. A PC is unfinished while one `is_owed`."""

    controls: Sequence[Control] = ()
    requests: Callable[[Asked], Requests] = lambda asked: []
    is_owed: bool = False
    lead: str = ""


def brief(text: str) -> str:
    """Return the start of a ruleset's text, to go under an option."""
    text = " ".join(untyped(text).split())
    return text[:_NOTE].rpartition(" ")[0] + "…" if text[_NOTE:] else text


def is_new(state: State, sheet: Character) -> bool:
    """Say whether no more than one session has started since a PC was added."""
    return len(state.sessions) - state.sessions_before(sheet.entry) <= 1


class Chooser(NamedTuple):
    """One choice before one PC. `name` keeps its controls apart from those of the others."""

    state: State
    sheet: Character
    choice: StartingChoice
    name: str

    def part(self) -> Part:
        """Return what is left of the choice."""
        choice = self.choice
        if not (choice.of or choice.fields or choice.moves or choice.items or choice.kits):
            return Part(lead=choice.text)
        make = _fill_in if choice.fields else _KINDS[choice.of]
        found = make(self)
        return found._replace(is_owed=False) if choice.optional else found

    def picking(self, options: list[Option], taken: int, make: Callable[[list[str]], Requests]) -> Part:
        """Return the part that takes the rest of `pick`; or, where the rules give no number, any of them."""
        pick, text = self.choice.pick, self.choice.text
        left = min(pick - taken, len(options))
        if not options or (left < 1 if pick else taken):
            return Part()

        def picked(asked: Asked) -> Requests:
            values = list(dict.fromkeys(asked.many(self.name)))
            _check_offered(values, options)
            if len(values) != left if pick else not values:
                if self.choice.optional and not values:
                    return []
                raise Refusal("how-many", "{text}: choose {left}.", text=text, left=left if pick else "some")
            return make(values)

        says_how_many = left > 1 and "choose" not in text.lower()
        label = f"{text}: choose {left}" if says_how_many else text
        return Part([Control("one" if left == 1 else "any", self.name, label, options)], picked, True)


def _check_offered(values: Sequence[str], options: Sequence[Option]) -> None:
    if not {option.value for option in options}.issuperset(values):
        raise gone("That is not among the choices now.")


# Moves and gear


def _moves_and_gear(chooser: Chooser) -> Part:
    state, sheet, choice, _ = chooser
    rules, who = state.rules, sheet.id
    offered = rules.playbook(sheet.playbook).offers if choice.of else choice.moves
    moves = {key: rules.moves[key] for key in offered if key in rules.moves}
    kits = [
        kit
        for kit in (*({key: 1} for key in choice.items), *choice.kits)
        if all(key in rules.items or fields.define(state, sheet, key) for key in kit)
    ]
    options = [
        *(
            Option(f"move {key}", one.name, brief(one.when))
            for key, one in moves.items()
            if not sheet.knows(key)
        ),
        *(_kit_option(chooser, f"kit {n}", kit) for n, kit in enumerate(kits) if not _has_had(chooser, kit)),
    ]

    def take(value: str) -> Iterator[requests.Request]:
        sort, _, key = value.partition(" ")
        if sort == "move":
            yield Learn(who, key)
            return
        for name, count in kits[int(key)].items():
            is_an_item = name in rules.items
            yield ItemRequest(who, name, count) if is_an_item else requests.Change("gain", who, name, count)

    taken = len(moves) + len(kits) - len(options)
    return chooser.picking(options, taken, lambda values: [one for value in values for one in take(value)])


def _has_had(chooser: Chooser, kit: dict[str, int]) -> bool:
    """What has been used up or dropped since counts too. Goods that go into a counter leave only that."""
    items, sheet = chooser.state.rules.items, chooser.sheet
    if carried := [key for key in kit if key in items and not items[key].grants]:
        return all(lines.item_line(key) in sheet.lines for key in carried)
    return not any(_is_as_printed(chooser, items[key].grants if key in items else key) for key in kit)


def _kit_option(chooser: Chooser, value: str, kit: dict[str, int]) -> Option:
    rules = chooser.state.rules
    items = {key: catalogue.listed(rules, key)[1] for key in kit if key in rules.items}

    def called(key: str) -> str:
        if key not in items:
            return f"{kit[key]} {fields.label(chooser.state, chooser.sheet, key)}"
        return items[key].name + (f" ×{kit[key]}" if kit[key] > 1 else "")

    notes = (
        ", ".join(filter(None, (f"{item.armor} armor" if item.armor else "", *item.tags, item.text)))
        for item in items.values()
    )
    label = wording.capital(names.either(map(called, kit), "and"))
    return Option(value, label, brief("; ".join(filter(None, notes))))


# What else is picked


def _keys(chooser: Chooser) -> Part:
    state, sheet = chooser.state, chooser.sheet
    own = state.rules.playbook(sheet.playbook).keys
    free = sorted(offers.free_keys(state), key=lambda key: key[0] not in own)
    options = [Option(name, name, brief(text)) for name, text in free]
    taken = len(sheet.features_of("key"))
    return chooser.picking(options, taken, lambda keys: [AddKey(sheet.id, key) for key in keys])


def _highlights(chooser: Chooser) -> Part:
    state, sheet = chooser.state, chooser.sheet
    family = state.rules.rolls.highlight
    if not family or any(ids.field_name(name).family == family for name in sheet.values):
        return Part()
    options = [Option(stat, _label(chooser, stat)) for stat in fields.stats(state, sheet)]
    return chooser.picking(options, 0, lambda stats: [Highlight(sheet.id, tuple(stats))])


def _spells(chooser: Chooser) -> Part:
    state, sheet, choice, name = chooser
    spells, room = state.rules.spells, spellbook.room_in_book(state, sheet)
    if room < 1 or sheet.features_of("spell"):
        return Part()
    keys = spellbook.can_inscribe(state, sheet)
    options = [Option(key, spells[key].called(key), brief(spells[key].text)) for key in keys]
    so_many = Chooser(state, sheet, StartingChoice(text=choice.text, pick=room), name)
    return so_many.picking(options, 0, lambda chosen: [Learn(sheet.id, spells=tuple(chosen))])


def _bonds(chooser: Chooser) -> Part:
    """Bonds are free only to a new PC. Where they are counted, they are with other PCs alone."""
    state, sheet, choice, name = chooser
    written = sheet.features_of("bond")
    if "bonds" not in state.rules.modules or (written and not is_new(state, sheet)):
        return Part()
    tied = {sheet.id, *(bond.subject for bond in written)}
    others = [pc for pc in state.active("pc") if pc.id not in tied]
    controls = [Control("text", f"{name} {pc.id}", f"With {pc.name}") for pc in others]
    with_anything = not (written or fields.define(state, sheet, COUNTED))
    if with_anything:
        controls += [
            Control("text", f"{name} subject", "With whom or what else?" if others else "With whom or what?"),
            Control("text", f"{name} text", "What that bond says"),
        ]

    def write(asked: Asked) -> Requests:
        bonds = [(pc.id, text) for pc in others if (text := asked.one(f"{name} {pc.id}"))]
        last = asked.one(f"{name} subject"), asked.one(f"{name} text")
        return [
            AddBond(sheet.id, *bond) for bond in (*bonds, *([last] if with_anything and any(last) else ()))
        ]

    return Part(controls, write, bool(others) and not written, choice.text if controls else "")


_KINDS: dict[str, Callable[[Chooser], Part]] = {
    "": _moves_and_gear,
    "offers": _moves_and_gear,
    "keys": _keys,
    "highlights": _highlights,
    "spells": _spells,
    "bonds": _bonds,
}


# Fields


def _label(chooser: Chooser, name: str) -> str:
    return wording.capital(wording.label(chooser.state, chooser.sheet, name))


def _is_as_printed(chooser: Chooser, name: str) -> bool:
    """Say whether a field is blank, or just as the playbook gave it."""
    held = chooser.sheet.values.get(name)
    return held is None or str(held) == str(
        chooser.state.rules.playbook(chooser.sheet.playbook).set.get(name)
    )


def _fill_in(chooser: Chooser) -> Part:
    """Plain numbers are given all at once. Words, and numbers about others, can be given one by one."""
    state, sheet, choice, prefix = chooser
    wanted = {
        name: field
        for name, field in fields.every(state, sheet).items()
        if not (field.derive or {name, field.group, ids.field_name(name).family}.isdisjoint(choice.fields))
    }
    numbers = [name for name, field in wanted.items() if not (field.holds_words or field.per)]
    if not all(_is_as_printed(chooser, name) for name in numbers):
        wanted, numbers = {name: wanted[name] for name in wanted if name not in numbers}, []
    arrays = [sorted(array) for array in choice.arrays if len(array) == len(numbers)]
    controls = {
        name: _control(chooser, name, field, arrays if name in numbers else [])
        for name, field in wanted.items()
        if _is_as_printed(chooser, name)
    }
    is_signed = any(wanted[name].signed for name in numbers)
    listed = "; or ".join(", ".join(_number(one, is_signed) for one in array[::-1]) for array in arrays)

    def fill(asked: Asked) -> Requests:
        given = {name: value for name in controls if (value := asked.one(f"{prefix} {name}"))}
        for name, control in controls.items():
            if control.options and name in given:
                _check_offered([given[name]], control.options)
            elif control.options and not (choice.optional or wanted[name].per):
                raise Refusal("not-given", "{field} is still to be chosen.", field=control.label)
        if arrays and given and sorted(int(given[name]) for name in numbers if name in given) not in arrays:
            raise Refusal("not-the-array", "Use each of these numbers once: {listed}.", listed=listed)
        changed = (name for name in given if given[name].split() != str(sheet.values.get(name, "")).split())
        return [requests.Set(sheet.id, name, given[name]) for name in changed]

    lead = f"{choice.text}: {listed}." if arrays else choice.text
    is_owed = any(name not in sheet.values for name in controls)
    return Part(list(controls.values()), fill, is_owed, lead if controls else "")


def _number(value: int, is_signed: bool) -> str:
    return wording.signed(value) if is_signed else str(value)


def _control(chooser: Chooser, name: str, field: Field, arrays: list[list[int]]) -> Control:
    state, sheet = chooser.state, chooser.sheet
    own, label = f"{chooser.name} {name}", _label(chooser, name)
    printed = [str(sheet.values[name])] if name in sheet.values else []
    if field.holds_words:
        meanings = state.rules.playbook(sheet.playbook).meanings.get(name) or dict.fromkeys(field.levels, "")
        options = [Option(word, wording.capital(word), text) for word, text in meanings.items()]
        return Control("one" if options else "lines", own, label, options, printed)
    low, high = fields.span(state, sheet, field)
    if not (arrays or field.per):
        printed = [str(fields.stored_number(state, sheet, name))]
    if arrays:
        values: Sequence[int] = sorted({value for array in arrays for value in array}, reverse=True)
    elif field.signed:
        values = range(
            _USUAL_STATS[0] if low is None else low, (_USUAL_STATS[-1] if high is None else high) + 1
        )
    else:
        values = ()
    if not 0 < len(values) <= 2 * len(_USUAL_STATS):
        return Control("number", own, label, default=printed)
    return Control(
        "die", own, label, [Option(str(one), _number(one, field.signed)) for one in values], printed
    )
