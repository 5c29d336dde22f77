"""What the checks share: whether an id is well formed, and whether a name means the right sort of thing."""

import re
from collections.abc import Collection, Iterable, Iterator

from ledger import limits, names
from ledger.rules.model import Field, Ruleset
from ledger.rules.shape import Fault, suggestion

Faults = Iterator[Fault]

_PUNCTUATION = re.compile(r"[.:@,=#\x00-\x1f\x7f-\x9f]")


class Sheet:
    """The fields of one kind of character, sorted by what a rule may do with them."""

    def __init__(self, fields: dict[str, Field]) -> None:
        self.fields = fields
        counted = {name: f for name, f in fields.items() if f.type not in ("choice", "text")}
        self.families = {name: f for name, f in counted.items() if f.per}
        self.numbers = {name: f for name, f in counted.items() if not f.per}
        self.writable = {name: f for name, f in self.numbers.items() if not f.derive}
        self.boxes = {name: f for name, f in self.writable.items() if f.type == "boxes"}
        self.spendable = {name: f for name, f in self.writable.items() if f.type != "boxes"}
        self.groups = {"trait", "quality", *counted, *(f.group for f in counted.values() if f.group)}

    def number(self, key: str, name: str, usable: Collection[str], what: str) -> Faults:
        """A fault unless `name` is one of the `usable` fields, which `what` describes."""
        if name in self.fields and name not in usable:
            yield Fault(key, f"'{name}' is not {what}", suggestion("", usable))
        else:
            yield from known(key, name, usable, "field")

    def readable(self, key: str, name: str) -> Faults:
        return self.number(key, name, self.numbers, "a single number")

    def changeable(self, key: str, name: str) -> Faults:
        return self.number(key, name, self.writable, "a single number that can be changed")

    def payable(self, key: str, name: str) -> Faults:
        return self.number(key, name, self.spendable, "a number that can be spent")


def good_id(key: str, name: str, signed: bool = False) -> Faults:
    """An id must survive being typed. Only a `signed` one, such as the tag -1harm, starts with a hyphen."""
    plain = _PUNCTUATION.sub("-", names.fold(name))
    plain = plain if signed else plain.lstrip("-")
    if plain != name or not name.strip("-") or name.isdigit() or len(name) > limits.NAME:
        example = plain[: limits.NAME] if plain.strip("-") and not plain.isdigit() else "my-id"
        yield Fault(key, "an id is a short word in lower case, with hyphens", f"Write it like {example}.")


def known(key: str, name: str, among: Collection[str], what: str) -> Faults:
    if name not in among:
        yield Fault(key, f"there is no {what} '{name[: limits.NAME]}'", suggestion(name, _listed(among)))


def _listed(among: Collection[str]) -> Iterable[str]:
    return sorted(among) if isinstance(among, set) else among


def not_negative(key: str, table: object, parts: Iterable[str]) -> Faults:
    for part in parts:
        if (getattr(table, part) or 0) < 0:
            yield Fault(f"{key}.{part}", "this can't be negative", "Give 0 or more.")


def needs_module(key: str, module: str, rules: Ruleset) -> Faults:
    if module not in rules.modules:
        yield Fault(key, f"this needs the {module} module", f'Add "{module}" to modules.')
