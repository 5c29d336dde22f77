"""The GM's form for any part of an entry. They are read off its command, so a new one needs nothing here.

The two tables only make it friendlier: a part that they lack goes by its own name, and is typed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ledger import requests
from ledger.domain import fields, ids, marks, world
from ledger.domain.commands import Command
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.mechanics import tables
from ledger.mechanics.moves.commands import MakeMove, Pick
from ledger.mechanics.moves.events import MoveMade
from ledger.resolving.fixing import fixable, fixed_entry, parts_unused_by
from ledger.rulesets.move import Move
from projections.entries.narrator import Narrator
from projections.table import offers
from projections.table.forms import goals, goods, picks
from projections.table.forms.corrections import basis_of, entry_named
from projections.table.forms.model import FORMS, Asked, Control, Form, Option, buttons, in_play
from projections.table.forms.parts import Part, part_of
from projections.words import wording
from projections.words.untyped import untyped

_LABELS = {
    "target": "On whom", "by": "By whom", "to": "To whom", "subject": "With whom", "allies": "With help from",
    "dice": "The dice", "total": "The total, as called", "rolled": "The dice of its effects",
    "expression": "Which dice", "ifs": "What was true", "mod": "Bonus or penalty", "uses": "Uses",
    "picks": "What was picked", "on": "The entry that it answers", "mark": "What it marks or clears",
    "amount": "How many", "verb": "What was done", "text": "The words", "reason": "What for",
    "until": "When it wears off", "ap": "Ignores armor", "soaks": "Soaked by", "buy": "Bought",
    "sell": "Sold", "wear": "Worn", "like": "Like which monster", "any_one": "Any one of them will do",
    "strong": "On a strong hit", "weak": "On a weak hit", "miss": "On a miss",
}  # fmt: skip
_OFTEN_FORGOTTEN = ("ifs", "mod", "amount")
_NEVER_TYPED = ("currency", "is_made")


class _Then(NamedTuple):
    """The table just before the entry, with the sheet and the move that the form now names."""

    state: State
    sheet: Character
    move: Move


def _words(words: list[str]) -> list[Option]:
    return [Option(word, wording.capital(word.replace("-", " "))) for word in dict.fromkeys(words)]


def _fields(then: _Then, wanted: Callable[..., object] = lambda field: not field.derive) -> list[Option]:
    every = fields.every(then.state, then.sheet).items()
    return picks.labelled(then.state, then.sheet, (name for name, field in every if wanted(field)))


def _stats(then: _Then) -> list[Option]:
    return picks.labelled(then.state, then.sheet, fields.stats(then.state, then.sheet))


def _lines(then: _Then, lines: Iterable[str]) -> list[Option]:
    return [Option(one, then.state.spell(then.sheet.lines[one])) for one in lines if one in then.sheet.lines]


def _items(then: _Then) -> list[Option]:
    listed = {option.value: option._replace(note="") for option in goods.catalogue(then.state)}
    return list(({one.value: one for one in _words(list(then.sheet.items))} | listed).values())


_OPTIONS: dict[str, Callable[[_Then], list[Option]]] = {
    "move": lambda then: [Option(key, move.name) for key, move in then.state.rules.moves.items()],
    "ifs": lambda then: [Option(m.id, wording.modifier(m)) for m in then.move.modifiers if not m.only_if],
    "picks": lambda then: list(picks.ticks(then.state, then.sheet, then.move.all_options())),
    "uses": lambda then: _fields(then, lambda field: field.type == "hold" and field.bonus),
    "field": _fields,
    "mark": _fields,
    "stat": _stats,
    "stats": _stats,
    "item": _items,
    "weapon": lambda then: _words(list(then.sheet.items)),
    "soaks": lambda then: _words(offers.soaks(then.state, then.sheet)),
    "marks": lambda then: _words(offers.harm_marks(then.state, then.sheet)),
    "goal": lambda then: goals.open_needs(then.state),
    "playbook": lambda then: [Option(key, book.name) for key, book in then.state.rules.playbooks.items()],
    "kind": lambda then: [
        Option(one, wording.capital(wording.kind(one))) for one in (*then.state.rules.fields, *world.KINDS)
    ],
    "Remove.name": lambda then: _lines(
        then, (*then.sheet.features, *then.sheet.traits, *then.sheet.injuries)
    ),
    "NoteInjury.text": lambda then: [Option(key, one.text) for key, one in then.sheet.injuries.items()],
    "RollOnTable.name": lambda then: [Option(key, one.name) for key, one in tables.every(then.state).items()],
}
"""By the part's name, or by its command's and its own."""


def _options(then: _Then, part: Part) -> list[Option]:
    """What the entry has is always among them, though it is no longer on offer."""
    if part.fixed_words:
        return _words(list(part.fixed_words))
    is_someone = not part.marks.isdisjoint((marks.CHARACTER, marks.PLAYER))
    offer = (
        _OPTIONS.get(f"{part.command}.{part.name}", _OPTIONS.get(part.name)) if part.takes is str else None
    )
    found = in_play(then.state) if is_someone or part.name == "subject" else offer(then) if offer else []
    listed = {option.value for option in found}
    lacking = [Option(was, _spelt(then, was)) for was in dict.fromkeys(part.was) if was not in listed]
    return [*lacking, *{option.value: option for option in found}.values()] if found else []


def _spelt(then: _Then, typed: str) -> str:
    """Several characters, a pick with what it names, or a field."""
    texts = {option.id: f"{untyped(option.text)}: " for option in then.move.all_options()}
    option, _, detail = typed.partition(":")
    lead, rest = (texts[option], detail) if option in texts else ("", typed)
    lines = {one.value: one.label for one in _lines(then, then.sheet.lines)}
    each = (lines.get(one) or fields.typed_id(then.state, one) for one in rest.split(", "))
    return (lead + ", ".join(then.state.name(one) if ids.is_id(one) else one for one in each)).rstrip(": ")


def _then(asked: Asked, entry: CurrentEntry, parts: Mapping[str, Part]) -> _Then:
    state = asked.view.state_at(entry.number, including=False)
    made = asked.view.entry(entry.command.on).first(MoveMade) if isinstance(entry.command, Pick) else None
    who, move = ("".join(parts[name].typed(asked)) if name in parts else "" for name in ("who", "move"))
    sheet = state.characters.get(made.who if made else who) or state.characters[ids.PARTY]
    move = made.move if made else move
    return _Then(state, sheet, state.rules.move(move if move in state.rules.moves else ""))


def _of_a_move(asked: Asked, entry: CurrentEntry, parts: Mapping[str, Part], move: Move) -> Iterator[Part]:
    """Only what the move in the form has a use for. The ledger drops what belonged to another."""
    unused, is_another = parts_unused_by(move), parts["move"].is_changed(asked)
    made = entry.first(MoveMade)
    for part in parts.values():
        if is_another and part.name in ("ifs", "picks"):
            yield part._replace(was=[])
        elif part.name == "total" and part.was and made and made.roll:
            yield part._replace(was=[str(made.roll.total)])  # with any late help, as a fix gives it
        elif part.stored_name not in unused or (part.was and not is_another):
            yield part


def _values(part: Part, command: Command) -> Iterator[Part]:
    """A part for each of a new sheet's values, and one for more, since a fix changes only those it names."""
    for name, value in dict(getattr(command, part.stored_name)).items():
        yield Part(f"{part.name}.{name}", name, [value])
    yield Part(part.name, "", [], is_a_list=True)


def _changes(asked: Asked, parts: list[Part]) -> dict[str, object]:
    changes = {part.name: part.value(asked) for part in parts if part.is_changed(asked)}
    values = {name.partition(".")[2]: changes.pop(name) for name in list(changes) if "." in name}
    for line in asked.one("new.values").splitlines():
        name, equals, value = line.partition("=")
        if line.strip() and not equals:
            raise Refusal("no-value", "'{typed}' has no value.", "Write it like hp=6", typed=line)
        values |= {name.strip(): value.strip()} if equals else {}
    if not (changes or values):
        raise Refusal("no-change", "Nothing has been changed.", "Change what was wrong.")
    return changes | ({"values": values} if values else {})


def _label(then: _Then, part: Part) -> str:
    if part.name == "values":
        return "Other values, such as hp=6"
    name = fields.label(then.state, None, part.stored_name) if "." in part.name else part.name
    return _LABELS.get(part.name) or wording.capital(name.replace("_", " "))


@FORMS("fix")
def fix_form(asked: Asked) -> Form:
    """Return the form that changes any part of an entry, with those that it has first."""
    asked.for_the_gm()
    entry = fixed_entry(asked.view, entry_named(asked).number)
    steps = {name: step for name, step in fixable(entry.command).items() if name not in _NEVER_TYPED}
    every = {name: part_of(step, name) for name, step in steps.items()}
    then = _then(asked, entry, every)
    is_a_move = isinstance(steps.get("move"), MakeMove)
    parts = [
        one
        for part in (_of_a_move(asked, entry, every, then.move) if is_a_move else every.values())
        for one in (_values(part, steps[part.name]) if part.takes is Mapping else [part])
    ]
    first: list[Control] = []
    more: list[Control] = []
    for part in parts:
        options = _options(then, part)
        is_forgettable = part.name in _OFTEN_FORGOTTEN and (options or part.takes is int)
        is_likely = every.get(part.name, part).was or part.is_needed or is_forgettable
        (first if is_likely else more).extend(part.controls(asked, _label(then, part), options))
    account = Narrator(asked.view).account(entry)
    return Form(
        title=f"Fix #{entry.number} {account.headline}",
        fixed={"entry": entry.number},
        request=lambda: requests.Fix(entry.number, _changes(asked, parts), asked.one("why")),
        lead=[account.sums if parts else "It has no part to change. Undo it, and add it where it belongs."],
        controls=first,
        more=[*more, Control("text", "why", "Why it is fixed")] if parts else [],
        finish=[buttons(fix="Fix it")] if parts else [],
        basis=basis_of(entry),
    )
