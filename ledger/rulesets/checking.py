"""What every check of a ruleset is written with, and the hooks by which a mechanic adds checks of its own.

A check yields its faults. Its `key` is the dotted path of what it looks at, such as `moves.fight.stat`.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from ledger.domain import limits, names
from ledger.domain.registry import Hooks, Registry
from ledger.rulesets.field import Field
from ledger.rulesets.model import Ruleset
from ledger.rulesets.move import Effect, Move


class Fault(NamedTuple):
    """One thing wrong in a ruleset: the key where it is, what it is, and how to put it right."""

    key: str
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.key}: {self.problem}. {self.remedy}"


Faults = Iterator[Fault]


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Return a remedy for an unknown name: the closest known one, or else a list of them."""
    from difflib import get_close_matches  # kept off the start-up path

    known = [name[: limits.NAME] for name in known if name]
    close = get_close_matches(typed[: limits.NAME].lower(), known, n=1)
    if close:
        return f"Did you mean {close[0]}?"
    return f"Use {names.either(known[:30])}." if known else "Remove it, or define it first."


class SheetFields:
    """The fields of one kind of character, sorted by what a rule may do with them."""

    def __init__(self, fields: dict[str, Field]) -> None:
        self.fields = fields
        counted = {name: f for name, f in fields.items() if not f.holds_words}
        self.families = {name: f for name, f in counted.items() if f.per}
        self.numbers = {name: f for name, f in counted.items() if not f.per or f.is_aimed}
        self.writable = {name: f for name, f in self.numbers.items() if not f.derive}
        self.boxes = {name: f for name, f in self.writable.items() if f.type == "boxes"}
        self.spendable = {name: f for name, f in self.writable.items() if f.type != "boxes"}
        self.groups = {"trait", "quality", *counted, *(f.group for f in counted.values() if f.group)}

    def number(self, key: str, name: str, usable: Collection[str], what: str) -> Faults:
        """Yield a fault unless `name` is one of the `usable` fields, which `what` describes."""
        if name in self.fields and name not in usable:
            yield Fault(key, f"'{name}' is not {what}", suggestion("", usable))
        else:
            yield from known(key, name, usable, "field")

    def readable(self, key: str, name: str) -> Faults:
        """Yield a fault unless the field is a single number."""
        return self.number(key, name, self.numbers, "a single number")

    def changeable(self, key: str, name: str) -> Faults:
        """Yield a fault unless the field is a single number that is not derived."""
        return self.number(key, name, self.writable, "a single number that can be changed")

    def payable(self, key: str, name: str) -> Faults:
        """Yield a fault unless the field is a number that can be spent: neither derived nor boxes."""
        return self.number(key, name, self.spendable, "a number that can be spent")


class Sheets(Struct, frozen=True):
    """A ruleset, with the fields of a PC, and those of every kind together for effects on `anyone`."""

    rules: Ruleset
    pc: SheetFields
    anyone: SheetFields

    def deriving(self, how: str) -> Iterator[tuple[str, SheetFields]]:
        """Yield the key of each field that is derived by the function `how`, and the sheet that it is on."""
        for kind, fields in self.rules.fields.items():
            for name, field in fields.items():
                if field.derive == f"{how}()":
                    yield f"fields.{kind}.{name}.derive", SheetFields(fields)


class Context(Sheets, frozen=True):
    """A move that is being checked, with its ruleset and that ruleset's fields."""

    move: Move

    @property
    def shared(self) -> SheetFields:
        """Return the fields of the sheet that the PCs share, which are none if the game has no such sheet."""
        return SheetFields(self.rules.fields.get(self.rules.shared, {}))


class EffectKind(Struct, frozen=True):
    """What an effect declares under `@does`, beside the function that carries it out."""

    run: Callable[[Any, Effect], None]
    signed: bool  # its amount may be below zero
    aimed: bool  # its `who` may be someone else
    lasting: bool  # a choice that offers it changes a sheet, and so never lapses
    field: Literal["optional", "one", "any"] = "optional"  # "any" also takes `among`, or one of a family


effect_kinds: dict[str, EffectKind] = {}

checks: Hooks[Callable[[Sheets], Faults]] = Hooks()
"""The checks of what each mechanic needs from a ruleset."""

checks_effect: Registry[str, Callable[[str, Effect, Context], Faults]] = Registry()
"""By `do`, the check of what an effect needs from its move and its ruleset."""

roles: Hooks[Callable[[Ruleset], Iterable[str]]] = Hooks()
"""The roles, such as `armor`, in which each mechanic reads fields under these rules."""


def family(key: str, name: str, per: str, pc: SheetFields, *types: str) -> Faults:
    """Yield a fault unless `name` is empty, or is a PC's field with this `per` and one of these types."""
    if name:
        found = [n for n, field in pc.families.items() if field.per == per and field.type in types]
        yield from known(key, name, found, f'{types[0]} field with per = "{per}" called')


def good_id(key: str, name: str, signed: bool = False) -> Faults:
    """Yield a fault unless an id is easily typed. Only a `signed` one, like -1harm, starts with a hyphen."""
    plain = re.sub(r"[.:@,=#\x00-\x1f\x7f-\x9f]", "-", names.fold(name))
    plain = plain if signed else plain.lstrip("-")
    if plain != name or not name.strip("-") or name.isdigit() or len(name) > limits.NAME:
        example = plain[: limits.NAME] if plain.strip("-") and not plain.isdigit() else "my-id"
        yield Fault(key, "an id is a short word in lower case, with hyphens", f"Write it like {example}.")


def known(key: str, name: str, among: Collection[str], what: str) -> Faults:
    """Yield a fault, with a suggestion, unless `name` is among the known things, which `what` describes."""
    if name not in among:
        listed = sorted(among) if isinstance(among, set) else among
        yield Fault(key, f"there is no {what} '{name[: limits.NAME]}'", suggestion(name, listed))


def not_negative(key: str, table: object, parts: Iterable[str]) -> Faults:
    """Yield a fault for each of these keys of a table that holds a number below zero."""
    for part in parts:
        if isinstance(value := getattr(table, part), int) and value < 0:
            yield Fault(f"{key}.{part}", "this can't be negative", "Give 0 or more.")


def needs_module(key: str, module: str, rules: Ruleset) -> Faults:
    """Yield a fault unless the ruleset lists this among its `modules`."""
    if module not in rules.modules:
        yield Fault(key, f"this needs the {module} module", f'Add "{module}" to modules.')
