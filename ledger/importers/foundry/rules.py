"""The ruleset that a sheet configuration and some actors need, or as much of it as a campaign's lacks."""

from collections import Counter
from collections.abc import Sequence

import msgspec
import tomli_w

from ledger.dice.bands import USUAL
from ledger.dice.notation import parse_expression
from ledger.domain import limits, names, world
from ledger.domain.errors import Refusal
from ledger.importers.foundry import attributes, bands, moves
from ledger.importers.foundry.actors import Actor
from ledger.importers.foundry.attributes import Attribute
from ledger.importers.foundry.values import JsonObject, as_id, name, table, whole, words
from ledger.rulesets.model import Ruleset

_KINDS = {"character": "pc", "npc": "npc"}
RULESET_TITLE = "The ruleset made from these files"
_CREDIT = "Made from Foundry VTT files. Their words are their authors'."


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise limits.too_large(
            f"{RULESET_TITLE} is too large", limit, unit, "Import fewer actors, or a smaller sheet."
        )


class Additions:
    """The fields, moves and rolls to be laid on the `present` rules. It never changes what those have."""

    def __init__(self, present: Ruleset, *, is_new: bool) -> None:
        self.toggle = next((key for key, field in present.fields["pc"].items() if field.per == "stat"), "")
        self.learnt: dict[str, list[str]] = {}
        self.penalties: list[str] = []
        self._present = present
        self._by_title = {names.fold(move.name): key for key, move in reversed(present.moves.items())}
        self._is_new = is_new
        self._bands = bands.by_result(present.rolls.bands)
        self._rolls: JsonObject = {}
        self._fields: dict[str, dict[str, JsonObject]] = {"pc": {}, "npc": {}}
        self._moves: dict[str, JsonObject] = {}
        self._conditions: dict[str, Attribute] = {}
        self._has_gear = False

    @property
    def counts(self) -> tuple[int, int]:
        """Return how many fields are added, and how many moves."""
        return sum(map(len, self._fields.values())), len(self._moves)

    def toml(self, game: str) -> str:
        """Return the additions as a ruleset file, which is empty if a campaign's rules lack nothing."""
        lacks_gear = self._has_gear and "inventory" not in self._present.modules
        parts = {
            **({"name": game, "credit": _CREDIT} if self._is_new else {}),
            "modules": [*self._present.modules, "inventory"] if lacks_gear else [],
            "rolls": self._rolls,
            "fields": {kind: fields for kind, fields in self._fields.items() if fields},
            "moves": self._moves,
        }
        _check_size(len(msgspec.json.encode(parts)), limits.RULESET_BYTES, "bytes")  # which is quicker
        text = tomli_w.dumps({key: part for key, part in parts.items() if part})
        _check_size(len(text.encode()), limits.RULESET_BYTES, "bytes")
        return text

    # A sheet configuration

    def configure(self, sheet: JsonObject, left: list[str]) -> None:
        """Add what a sheet configuration defines, and put in `left` what can't be carried over."""
        if self._is_new:
            self._set_rolls(sheet, left)
        for key, kind in _KINDS.items():
            part = table(sheet.get(key))
            for attribute in (*attributes.stats(part, left), *attributes.others(part, None, left)):
                field = attribute.field
                if attribute.value and field.get("type") != "boxes":
                    field = field | {"default": attribute.value}
                self._add_field(kind, attribute._replace(field=field))
        self._add_toggle(sheet.get("statToggle"), left)
        known = ("rollFormula", "rollResults", "statToggle", "minMod", "maxMod", *_KINDS)
        left += (f"the setting {name(key)}" for key, value in sheet.items() if key not in known and value)

    def _set_rolls(self, sheet: JsonObject, left: list[str]) -> None:
        self._bands = bands.read(table(sheet.get("rollResults")), left)
        if self._bands != bands.by_result(USUAL):
            misses = list(self._bands).index("failure") + 1 if "failure" in list(self._bands)[:-1] else 1
            self._rolls |= {"bands": list(self._bands.values()), "misses": misses}
        if typed := words(sheet.get("rollFormula"))[: limits.FORMULA]:
            try:
                self._rolls["dice"] = str(parse_expression(typed))
            except Refusal:
                left.append(f"its dice, {name(typed)}: 2d6 is used")
        low, high = whole(sheet.get("minMod")) or 0, whole(sheet.get("maxMod")) or 0
        if high == -low > 0:
            self._rolls["cap"] = high
        elif low or high:
            left.append(f"modifiers from {low} to {high}: a cap here is the same both ways")

    def _add_toggle(self, given: object, left: list[str]) -> None:
        toggle = given if isinstance(given, dict) else {"label": given}
        if (label := name(toggle.get("label"))) and not self.toggle:
            self.toggle = as_id(label)
            self._add_field("pc", Attribute(self.toggle, {"type": "boxes", "per": "stat", "name": label}))
        if (modifier := name(toggle.get("modifier"))) not in ("", "0"):
            left.append(f"what {label} does to a roll: {modifier}")

    # Fields

    def _add_field(self, kind: str, attribute: Attribute) -> None:
        key, fields = attribute.id, self._fields[kind]
        if attribute.penalty and kind == "pc":
            self._conditions[key] = attribute
        has_it = key in self._present.fields.get(kind, ()) or key in world.fields_of(self._present, kind)
        if has_it or not attribute.field:
            return
        known = fields.setdefault(key, dict(attribute.field))
        _check_size(len(fields), limits.FOUNDRY_LINES, "fields on a sheet")
        if known.get("type") == attribute.field.get("type"):  # room for each one's value
            known |= {
                part: max(known[part], attribute.field[part])
                for part in ("boxes", "max")
                if part in known and part in attribute.field
            }
            if "min" in attribute.field:
                known["min"] = attribute.field["min"]
        if attribute.is_xp and kind == "pc" and self._is_new:
            self._rolls.setdefault("xp", key)

    def _pc_fields(self, *types: str) -> list[str]:
        present = [
            key for key, field in self._present.fields["pc"].items() if field.type in types and not field.per
        ]
        added = self._fields["pc"].items()
        return [
            *present,
            *(key for key, field in added if field.get("type", "counter") in types and "per" not in field),
        ]

    # Actors

    def add_actors(self, actors: Sequence[Actor]) -> None:
        """Add the fields and moves that these actors need. A built-in game gets no field left empty."""
        for actor in actors:
            self._has_gear |= bool(actor.gear)
            for attribute in actor.attributes:
                if attribute.value or attribute.field.get("type") == "stat" or not self._present.base:
                    self._add_field(actor.kind, attribute)
        pcs = [actor for actor in actors if actor.kind == "pc"]
        stats, numbers = self._pc_fields("stat"), set(self._pc_fields("stat", "counter", "boxes"))
        for actor in pcs:
            keys = (self._add_move(item, actor, stats, numbers) for item in actor.moves)
            self.learnt[actor.name] = list(dict.fromkeys(keys))
        knowers = Counter(key for keys in self.learnt.values() for key in keys)
        for key, move in self._moves.items():
            if move["group"] != "basic" or knowers[key] < len(pcs):
                move["learned"] = True
        self._add_penalties()

    def _add_move(self, item: JsonObject, actor: Actor, stats: list[str], numbers: set[str]) -> str:
        """Add a move and return its id. One with a known name is that move, unless it rolls another thing."""
        left: list[str] = []
        made = moves.move(item, self._bands, stats, numbers, left)
        title = names.fold(made["name"])
        key = self._by_title.get(title) or as_id(title)
        if key in self._present.moves:
            return key
        if key in self._moves and any(
            made.get(part) != self._moves[key].get(part) for part in ("stat", "stats", "dice", "roll")
        ):
            key, made["name"] = as_id(f"{key[:40]} {actor.name}"), name(f"{made['name'][:50]} ({actor.name})")
        self._moves.setdefault(key, {part: value for part, value in made.items() if value != ""})
        _check_size(len(self._moves), limits.FOUNDRY_MOVES, "moves")
        actor.left.extend(left)
        return key

    def _add_penalties(self) -> None:
        """Add each condition's penalty to the moves that it names. If it names none, it is a reminder."""
        counted = set()
        by_word = moves.conditions_by_word(self._conditions.values())
        for move in (move for move in self._moves.values() if move.get("roll", True)):
            for line in moves.penalties(move["name"], by_word):
                move.setdefault("modifiers", []).append(line)
                counted.add(line["id"])
                self.penalties.append(f"{line['text']} is {line['add']:+} to {move['name']}")
        for key, condition in self._conditions.items():
            if condition.penalty and key not in counted and key in self._fields["pc"]:
                self._fields["pc"][key]["reminder"] = (
                    f"that is {condition.penalty.add:+} {condition.penalty.to}".strip()
                )
                self.penalties.append(
                    f"{condition.field['name']} is only a reminder, since no move has that name"
                )
