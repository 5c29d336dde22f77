"""A game as data. docs/reference/rulesets.md describes every key."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from ledger.dice.bands import USUAL
from ledger.domain import ids, names
from ledger.rulesets.field import Field
from ledger.rulesets.move import Effect, Modifier, Move, Option, Perk
from ledger.rulesets.spell import Casting, Spell
from ledger.rulesets.table import Table
from ledger.rulesets.types import Number, RulesetPart, Value


class Tag(RulesetPart, frozen=True, kw_only=True):
    """A word on an item or a blow, such as `ap`, and what it does to harm, load and price."""

    text: str = ""
    harm: int = 0
    pierces: int = 0
    only_with: str = ""
    unless: str = ""
    against_groups: bool = False
    on_target: bool = False
    needs_item: str = ""
    slot: Literal["", "worn", "burdened"] = ""
    cost: int = 0
    counted: bool = False


class Item(RulesetPart, frozen=True, kw_only=True):
    """One thing in the game's catalogue of goods. Without `uses`, it is never used up."""

    name: str = ""
    text: str = ""
    group: str = ""
    load: int = 0
    cost: int = 0
    tags: tuple[str, ...] = ()
    armor: int = 0
    gear: int = 0
    pack: int = 0
    exceptional: bool = False
    service: bool = False
    grants: str = ""
    uses: int | None = None
    effects: tuple[Effect, ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def use(self) -> Move:
        """Return what one use of it does, as a move with no roll."""
        return Move(name=self.name, roll=False, target="self", costs=self.effects, options=self.options)

    @property
    def is_mundane(self) -> bool:
        """Return whether a move can produce it."""
        return not (self.exceptional or self.service or self.grants)


class Trait(RulesetPart, frozen=True, kw_only=True):
    """A named row of boxes that a playbook gives, with its qualities and the questions that it can ask.

    One that `is_a_track` is a field of the table's own, which no rule reads. With no boxes, it is a counter.
    """

    name: str
    boxes: int = 2
    qualities: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    is_a_track: bool = False

    @cached_property
    def field(self) -> Field:
        """Return the field that holds its boxes."""
        if self.is_a_track:
            kind: Literal["boxes", "counter"] = "boxes" if self.boxes else "counter"
            return Field(type=kind, name=self.name, group="purse", boxes=self.boxes)
        return Field(type="boxes", name=self.name, group="trait", boxes=self.boxes, menu=self.questions)

    @cached_property
    def quality_fields(self) -> dict[str, Field]:
        """Return a field of one box for each of its qualities, by id."""
        return {names.fold(name): Field(type="boxes", name=name, group="quality") for name in self.qualities}


class Advance(RulesetPart, frozen=True, kw_only=True):
    """One thing that an improvement may be. With no `text` and nothing to take, it is the table's own.

    The moves of other `playbooks` are judged `as_if` the character had those values.
    """

    text: str = ""
    fields: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    playbooks: tuple[str, ...] = ()
    as_if: dict[str, Number] = {}
    only_if: str = ""
    times: Number | None = None
    up_to: int | None = None
    reserved: str | tuple[str, ...] = ""
    free: bool = False

    @property
    def reserves(self) -> tuple[str, ...]:
        """Return the fields that count improvements kept for it, in the order in which it draws on them."""
        return tuple(filter(None, (self.reserved,))) if isinstance(self.reserved, str) else self.reserved


class StartingChoice(RulesetPart, frozen=True, kw_only=True):
    """Something that a new PC chooses. Those with one `name` are made together, as one step.

    They `pick` of some `moves`, `items` and `kits`, or `of` something that the rules have; or they fill in
    `fields`, perhaps with the numbers of one of the `arrays`. With none of those, it is only a reminder.
    """

    text: str
    pick: int = 0
    moves: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    name: str = ""
    playbooks: tuple[str, ...] = ()
    kits: tuple[dict[str, int], ...] = ()
    of: Literal["", "offers", "keys", "bonds", "highlights", "spells"] = ""
    fields: tuple[str, ...] = ()
    arrays: tuple[tuple[int, ...], ...] = ()
    optional: bool = False


class Playbook(RulesetPart, frozen=True, kw_only=True):
    """A kind of PC, and what one starts with."""

    name: str
    text: str = ""
    set: dict[str, Value] = {}
    traits: tuple[Trait, ...] = ()
    items: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    keys: dict[str, str] = {}
    fields: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    choices: tuple[StartingChoice, ...] = ()
    swaps: dict[str, str] = {}
    advances: dict[str, Advance] = {}
    meanings: dict[str, dict[str, str]] = {}

    @property
    def all_moves(self) -> tuple[str, ...]:
        """Return the moves that it starts with, offers, or has among its advances."""
        return (*self.moves, *self.offers, *(move for one in self.advances.values() for move in one.moves))


class Monster(RulesetPart, frozen=True, kw_only=True):
    """A sheet ready to be added: a foe from the game's book, a hireling or a beast of burden."""

    name: str = ""
    group: str = ""
    text: str = ""
    kind: str = "npc"
    set: dict[str, Value] = {}

    def called(self, key: str) -> str:
        """Return its name, which by default follows from its id."""
        return self.name or key.replace("-", " ").title()


class Setting(RulesetPart, frozen=True, kw_only=True):
    """A name for one value of the ruleset, found at each of the dotted paths in `sets`."""

    text: str
    sets: tuple[str, ...]


class Rolls(RulesetPart, frozen=True, kw_only=True):
    """What all of a game's rolls have in common: dice, bands, shared modifiers, help and XP."""

    xp: str = "xp"
    miss_xp: int = 0
    miss_text: str = ""
    cap: int = 0
    helpers_stack: bool = True
    highlight: str = ""
    advanced: str = ""
    dice: str = "2d6"
    advantage: str = ""
    disadvantage: str = ""
    bands: tuple[str, ...] = USUAL
    misses: int = 1
    modifiers: tuple[Modifier, ...] = ()
    help_ends: Literal["session", "never"] = "never"


class Improvements(RulesetPart, frozen=True, kw_only=True):
    """What an improvement costs, and from which field. Raising a field in `also` raises another with it."""

    field: str = "improvements"
    cost: Number = 1
    also: dict[str, str] = {}


class HarmRow(RulesetPart, frozen=True, kw_only=True):
    """A row of a harm table. `through` is the harm that reaches passengers; -1 is the whole blow."""

    text: str
    through: int | None = None


class Harm(RulesetPart, frozen=True, kw_only=True):
    """How a game deals with harm: its `style`, and the keys that the style reads."""

    style: Literal["", "boxes", "clock", "points"] = ""
    # Boxes
    order: tuple[str, ...] = ()
    by_name: tuple[str, ...] = ()
    overflow: str = ""
    soak_limit: int = 2
    soaks: dict[str, str] = {}
    soak_fields: tuple[str, ...] = ()
    npc_soaks: dict[str, str] = {}
    numbers_cap: int = 3
    # Clock
    danger: int = 0
    danger_text: str = ""
    hx: str = ""
    breaks: dict[str, int] = {}
    tables: dict[str, tuple[HarmRow, ...]] = {}


class Inventory(RulesetPart, frozen=True, kw_only=True):
    """The ids of the fields that pay for goods."""

    money: str = ""
    supplies: str = ""


_BARE_ROLL = Move(name="Roll")


class Ruleset(RulesetPart, frozen=True, kw_only=True):
    """The whole of a game's rules, with any that it extends already merged in."""

    name: str
    base: str = ""
    version: int = 1
    credit: str = ""
    gm_title: str = "GM"
    modules: tuple[Literal["traits", "inventory", "goals", "bonds"], ...] = ()
    rolls: Rolls = Rolls()
    harm: Harm = Harm()
    inventory: Inventory = Inventory()
    fields: dict[str, dict[str, Field]] = {}
    moves: dict[str, Move] = {}
    tags: dict[str, Tag] = {}
    items: dict[str, Item] = {}
    playbooks: dict[str, Playbook] = {}
    settings: dict[str, Setting] = {}
    gm: dict[str, tuple[str, ...]] = {}
    reads: dict[str, str] = {}
    shared: str = ""
    lookups: dict[str, dict[str, int]] = {}
    improvements: Improvements = Improvements()
    words: dict[str, tuple[str, ...]] = {}
    monsters: dict[str, Monster] = {}
    advances: dict[str, Advance] = {}
    casting: dict[str, Casting] = {}
    spells: dict[str, Spell] = {}
    tables: dict[str, Table] = {}
    creation: dict[str, StartingChoice] = {}

    def move(self, name: str) -> Move:
        """Return a move with all that it takes from `rolls`. With no name, it is a bare roll of a stat."""
        if name not in self._moves_asked_for:
            self._moves_asked_for[name] = self._whole(name, self.moves[name] if name else _BARE_ROLL)
        return self._moves_asked_for[name]

    @cached_property
    def _moves_asked_for(self) -> dict[str, Move]:
        """A game may have thousands, and a command needs one."""
        return {}

    def _whole(self, name: str, move: Move) -> Move:
        rolls = self.rolls
        if not move.roll or not (rolls.modifiers or rolls.bands != USUAL or rolls.misses != 1):
            return move
        shared = (m for m in rolls.modifiers if name in m.moves or not (m.moves or move.bare))
        return replace(
            move,
            modifiers=(*move.modifiers, *shared),
            bands=move.bands or rolls.bands,
            misses=move.misses or (1 if move.bands else rolls.misses),
        )

    def find_move(self, name: str) -> Move | None:
        """Return what `move` does, or None if these rules lack that move."""
        return self.move(name) if name in self.moves or not name else None

    def tag(self, name: str) -> Tag | None:
        """Return the tag with this id. A `counted` one, such as `1-piercing`, is there for any number."""
        if name in self.tags or not (number := re.search("[1-9][0-9]{0,2}", name)):
            return self.tags.get(name)
        one, times = self.tags.get(name.replace(number[0], "1", 1)), int(number[0])
        if not (one and one.counted):
            return None
        text = one.text.replace("1", number[0])
        return replace(one, text=text, harm=one.harm * times, pierces=one.pierces * times)

    def tags_with(self, wanted: Iterable[str]) -> dict[str, Tag]:
        """Return the listed tags, and those of the `wanted` that a `counted` tag stands for."""
        return self.tags | {name: tag for name in wanted if (tag := self.tag(name))}

    def playbook(self, name: str) -> Playbook:
        """Return the playbook with this name, which may be only a name."""
        return next((book for book in self.playbooks.values() if book.name == name), Playbook(name=name))

    @cached_property
    def advanced_moves(self) -> frozenset[str]:
        """Return the moves that any playbook has among its advances."""
        books = self.playbooks.values()
        return frozenset(move for book in books for one in book.advances.values() for move in one.moves)

    @cached_property
    def perks(self) -> dict[str, dict[str, list[Perk]]]:
        """Return the perks by what they add to, and then by the line of a sheet that gives them."""
        found: dict[str, dict[str, list[Perk]]] = {}
        for kind, table in (("move", self.moves), ("ongoing", self.spells)):
            for key, part in table.items():
                for perk in part.perks:
                    found.setdefault(perk.to, {}).setdefault(ids.keyed_line(kind, key), []).append(perk)
        return found

    def bound(self, role: str) -> str:
        """Return the id of the field that a mechanic reads in this role, by default the role's own name."""
        return self.reads.get(role, role)

    def is_bare(self, move: str) -> bool:
        """Return whether these rules have the move, and it takes no bonuses, help or XP."""
        return move in self.moves and self.moves[move].bare

    def answers_a_blow(self, move: str) -> bool:
        """Return whether a move's roll says how bad a blow was, and so is neither a hit nor a miss."""
        return self.is_bare(move) and self.moves[move].can("harm")

    @cached_property
    def has_paying_thresholds(self) -> bool:
        """Return whether any field raises another on reaching a threshold."""
        return any(threshold.gain for field in self._every_field for threshold in field.thresholds)

    @cached_property
    def has_moving_maximums(self) -> bool:
        """Return whether any field's maximum is a formula."""
        return any(isinstance(field.max, str) for field in self._every_field)

    @cached_property
    def varying_dice(self) -> tuple[str, ...]:
        """Return the dice of moves and effects that read a sheet, such as `{damage} + 1d6`."""
        moves = self.moves.values()
        uses = (item.use for item in self.items.values() if item.effects or item.options)
        effects = (effect for move in (*map(self.move, (*self.moves, "")), *uses) for effect in move.effects)
        written = (
            *(self.rolls.dice, self.rolls.advantage, self.rolls.disadvantage),
            *(move.dice for move in moves),
            *(str(effect.amount) for effect in effects),
        )
        return tuple(dict.fromkeys(dice for dice in written if "{" in dice))

    @property
    def _every_field(self) -> list[Field]:
        return [field for sheet in self.fields.values() for field in sheet.values()]

    def derives(self, how: str) -> bool:
        """Return whether any field is derived by the function `how`."""
        return any(field.derive == f"{how}()" for field in self._every_field)
