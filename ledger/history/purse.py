"""Which entries can read a PC's money, or other goods that are only counted.

A correction often leaves no lasting difference but there. No rule comes upon such a field by its type, as
rules do upon boxes, holds and stats, so it is read only where it is named.
"""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ledger import commands as c
from ledger import world
from ledger.rules.model import Inventory, Ruleset
from ledger.rules.naming import roles

_NAMING = frozenset((c.MakeMove, c.Change, c.Hit))
_ANSWERING = frozenset((c.Pick, c.Harm))


def names_what_it_reads(command: c.Command) -> bool:
    """Other commands may read the money unasked, or all that a playbook sets."""
    return type(command) in _NAMING or (type(command) in _ANSWERING and bool(c.cites(command)))


class Readers(NamedTuple):
    """Such a command reads the fields only if it, or one that it cites, has one of these names or moves."""

    names: tuple[bytes, ...]
    moves: frozenset[str]

    def include(self, command: c.Command, stored: bytes) -> bool:
        """`stored` is its JSON, with that of its events."""
        return (type(command) is c.MakeMove and command.move in self.moves) or any(
            map(stored.count, self.names)
        )


def readers_of(rules: Ruleset, names: Collection[str]) -> Readers | None:
    """None if one of these fields is no mere count of goods, or any entry may read it."""
    own, goods = rules.fields.get("pc", {}), world.fields_of(rules, world.PARTY)
    by_role = {rules.bound(role) for read in roles for role in read(rules)}
    if not all(name in own and name in goods and world.is_a_plain_count(own[name]) for name in names):
        return None
    words = [_as_stored(word) for name in names for word in (name, own[name].group) if word]
    if by_role.intersection(names) or _has_any(_always_in_force(rules), words):
        return None
    moves = (key for key, move in rules.moves.items() if _has_any(move, words) or move.can("produce"))
    return Readers(tuple(map(_as_stored, names)), frozenset(moves))


def _always_in_force(rules: Ruleset) -> object:
    """All that may bear on those commands, whatever move they make, less the labels of fields."""
    every_field = [
        replace(field, name="", group="") for sheet in rules.fields.values() for field in sheet.values()
    ]
    supplies = Inventory(supplies=rules.inventory.supplies)
    return every_field, replace(
        rules, fields={}, moves={}, items={}, playbooks={}, settings={}, gm={}, words={}, inventory=supplies
    )


def _as_stored(word: str) -> bytes:
    return msgspec.json.encode(word)[1:-1]


def _has_any(part: object, words: list[bytes]) -> bool:
    text = msgspec.json.encode(part)
    return any(word in text for word in words)
