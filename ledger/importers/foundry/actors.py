"""An exported actor, in this program's terms."""

import json
from contextlib import suppress
from typing import NamedTuple

from ledger.importers.foundry import attributes, markup
from ledger.importers.foundry.attributes import Attribute
from ledger.importers.foundry.moves import data_of
from ledger.importers.foundry.values import JsonObject, as_id, name, table, whole, words


class Gear(NamedTuple):
    """A piece of an actor's equipment."""

    name: str
    amount: int
    load: int
    tags: list[str]


class Actor(NamedTuple):
    """A character read from an export. `moves` are still Foundry's items; `left` is what was left out."""

    name: str
    kind: str
    playbook: str
    attributes: list[Attribute]
    toggled: list[str]
    moves: list[JsonObject]
    gear: list[Gear]
    left: list[str]

    @property
    def size(self) -> int:
        """Return how many things are to be put on the sheet."""
        return len(self.attributes) + len(self.moves) + len(self.gear)


def actor(record: JsonObject) -> Actor:
    """Return the character that an exported actor describes."""
    data, left = data_of(record), list[str]()
    kind = (
        "pc" if "character" in (record.get("type"), record.get("baseType"), data.get("baseType")) else "npc"
    )
    details = table(data.get("details"))
    book = table(data.get("playbook"))
    playbook = name(book.get("name") or details.get("playbook"))
    own = {as_id(called) for called in (playbook, words(book.get("slug"))) if called}
    found = [*attributes.stats(data, left), *attributes.others(data, own, left)]
    by_type: dict[str, list[JsonObject]] = {}
    for item in map(table, table(record.get("items")).values()):
        by_type.setdefault(words(item.get("type")) if name(item.get("name")) else "nameless", []).append(item)
    moves = by_type.pop("move", []) if kind == "pc" else []
    if told := [*by_type.pop("npcMove", []), *by_type.pop("move", [])]:
        found.append(
            Attribute(
                "moves",
                {"type": "text", "name": "Moves", "group": "details"},
                "\n".join(map(_move_as_words, told)),
            )
        )
    gear = [_gear(item, left) for item in by_type.pop("equipment", [])]
    by_type.pop("playbook", None)
    left += (
        f"{name(item.get('name')) or 'an item'} ({name(sort)})"
        for sort, items in by_type.items()
        for item in items
    )
    if effects := record.get("effects"):
        left.append(f"active effects: {len(table(effects))}")
    if dice := name(table(data.get("resources")).get("rollFormula")):
        left.append(f"their own dice, {dice}")
    toggled = [
        as_id(key) for key, stat in table(data.get("stats")).items() if table(stat).get("toggle") is True
    ]
    return Actor(
        name(record.get("name")), kind, playbook if kind == "pc" else "", found, toggled, moves, gear, left
    )


def _move_as_words(item: JsonObject) -> str:
    """Return an NPC's move as words for their sheet, since only PCs make moves here."""
    data = data_of(item)
    dice, text = name(data.get("rollFormula")), " ".join(markup.read(data.get("description")).text.split())
    return name(item.get("name")) + (f" ({dice})" if dice else "") + (f": {text}" if text else "")


def _gear(item: JsonObject, left: list[str]) -> Gear:
    data, called = data_of(item), name(item.get("name"))
    tags = words(data.get("tags")).split(",")
    with suppress(ValueError, RecursionError):  # the tag editor stores a list as JSON, in a text
        tags = [words(table(tag).get("value")) for tag in table(json.loads(words(data.get("tags")))).values()]
    if markup.read(data.get("description")).text:
        left.append(f"the description of {called}")
    if uses := whole(data.get("uses")):
        left.append(f"the uses of {called}: {uses}")
    count = whole(data.get("quantity", 1))
    return Gear(
        called,
        1 if count is None else count,
        whole(data.get("weight")) or 0,
        list(filter(None, map(name, tags))),
    )
