"""A game as data. docs/rulesets.md describes every key.

Rulesets are stored in the log without their default values, so each default here is part of the file
format: add keys freely, but never change or remove one.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.bands import BEST, USUAL
from ledger.formulas import Call, Formula, Name, Source
from ledger.notation import looks_like_dice

Number = int | str
"""A whole number, or a formula."""

Value = int | str
SettingValue = bool | int | str

SIGNED = ("gain", "set", "help", "edge", "harm", "progress")  # the effects whose amount may be negative
MAIN_LIST = "options"
BEFORE_THE_ROLL = "before"  # the list under which picks made before the roll are stored


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Rollover(Data, frozen=True, kw_only=True):
    """On reaching `at` the field resets to `to`, and the field `gain` goes up by one."""

    at: int
    to: int
    gain: str


class Threshold(Data, frozen=True, kw_only=True):
    """On rising to `at`, or `falling` to it, the table is told `text` and the field `gain` goes up by one."""

    at: Number
    falling: bool = False
    text: str = ""
    gain: str = ""


_DERIVED_BY_NAME = ("burdened", "out", "broken", "last-harm")
_BOXES_BY_NAME = ("worn-armor", "containers")


class Field(Data, frozen=True, kw_only=True):
    """`sum_of` and `boxes_from` are older than formulas. The properties read them as formulas."""

    type: Literal["counter", "stat", "boxes", "hold", "forward", "ongoing", "choice", "text"] = "counter"
    name: str = ""
    group: str = ""
    default: Value = 0
    min: Number | None = None
    max: Number | None = None
    levels: tuple[str, ...] = ()
    per: Literal["", "character", "stat", "move", "name"] = ""
    rollover: tuple[Rollover, ...] = ()
    derive: str = ""
    sum_of: tuple[str, ...] = ()
    menu: tuple[str, ...] = ()
    menu_from: Literal["", "questions", "keys"] = ""
    quiet: bool = False
    # Boxes
    boxes: Number = 1
    boxes_from: str = ""
    labels: tuple[str, ...] = ()
    lowers: str = ""
    injury: bool = False
    reminder: str = ""
    gm_moves: tuple[str, ...] = ()
    # Holds
    ends: Literal["scene", "session", "never"] = "never"
    stacking: Literal["add", "replace", "higher"] = "add"
    bonus: int = 0
    once: bool = False
    pays: bool = False
    thresholds: tuple[Threshold, ...] = ()

    @property
    def start(self) -> Source:
        """What a number is until it is first changed."""
        if self.sum_of and isinstance(self.default, int):
            return Call("or", (Call("+", tuple(map(Name, self.sum_of))), self.default))
        return 0 if self.holds_words else self.default

    @property
    def derivation(self) -> Source:
        return Call(self.derive) if self.derive in _DERIVED_BY_NAME else self.derive

    @property
    def room(self) -> Source:
        """How many boxes it has."""
        if self.boxes_from:
            return Call(self.boxes_from) if self.boxes_from in _BOXES_BY_NAME else Name(self.boxes_from)
        return self.boxes

    @property
    def first_level(self) -> int:
        return self.min if isinstance(self.min, int) else 0

    @property
    def has_fixed_limits(self) -> bool:
        return all(isinstance(limit, int | None) for limit in (self.room, self.min, self.max))

    @property
    def holds_words(self) -> bool:
        return self.type in ("choice", "text")

    @property
    def is_aimed(self) -> bool:
        """A hold on one person. Under the family's own id, it is on no one in particular."""
        return self.type == "hold" and self.per == "character"

    @property
    def signed(self) -> bool:
        return self.type in ("stat", "forward", "ongoing")


def is_dice(amount: Number | None) -> bool:
    """Whether an amount is thrown, rather than worked out."""
    return isinstance(amount, str) and ("{" in amount or looks_like_dice(amount))


class Effect(Data, frozen=True, kw_only=True):
    do: Literal[
        "gain", "spend", "lose", "mark", "clear", "refresh", "offer", "ask", "remind", "help", "edge",
        "harm", "injuries", "lasting", "falter", "take-form", "produce", "progress", "complete",
        "act-on-bond", "rewrite-bond", "new-bond", "swap-key", "set", "inflict", "heal", "blunt",
    ]  # fmt: skip
    field: str = ""
    among: tuple[str, ...] = ()
    first: str = ""
    amount: Value | None = None
    who: Literal["self", "target", "named", "shared"] = "self"
    list: str = MAIN_LIST
    text: str = ""
    if_picked: str = ""
    only_if: str = ""
    ap: bool = False

    @property
    def rolls(self) -> bool:
        return is_dice(self.amount)

    @property
    def chooses_among(self) -> tuple[str, ...]:
        """The fields and groups from which the user names one."""
        return ("trait",) if self.do == "refresh" else self.among


class Option(Data, frozen=True, kw_only=True):
    id: str
    text: str
    effects: tuple[Effect, ...] = ()
    repeat: Literal["never", "freely", "per-detail"] = "never"


class Modifier(Data, frozen=True, kw_only=True):
    """A "+1 if" line. With `instead`, it is the second level of the line before it.

    One that gives `advantage`, sets the `total` or will `shift` the band adds nothing unless it says so.
    `if_marked` and `if_picks` are older than `only_if`.
    """

    id: str
    text: str
    add: Number | None = None
    instead: bool = False
    costs: tuple[Effect, ...] = ()
    if_marked: tuple[str, ...] = ()
    if_picks: int = 0
    if_open_trait: bool = False
    only_if: str = ""
    advantage: int = 0
    total: Number | None = None
    shift: int = 0
    moves: tuple[str, ...] = ()

    @property
    def adds(self) -> Number:
        does_more = self.advantage or self.shift or self.total is not None
        return int(not does_more) if self.add is None else self.add

    @property
    def condition(self) -> Source | None:
        """When it applies by itself."""
        if self.if_marked:
            marked: tuple[Formula, ...] = tuple(Call("!=", (Name(name), 0)) for name in self.if_marked)
            return Call("+", marked)
        return Call("==", (Call("picks"), self.if_picks)) if self.if_picks else self.only_if or None


class Result(Data, frozen=True, kw_only=True):
    text: str = ""
    effects: tuple[Effect, ...] = ()
    pick: Number = 0
    least: int | None = None
    list: str = MAIN_LIST
    by: str = ""
    all: bool = False
    among_chosen: bool = False
    advanced: bool = False
    on_reveal: tuple[Effect, ...] = ()


class Stake(Data, frozen=True, kw_only=True):
    """Spending `field` on the roll gives +1, and `xp`, for every `per`."""

    field: str
    per: int = 1
    most: Number | None = None
    xp: int = 0
    carry: bool = False
    carry_in: str = ""


class Move(Data, frozen=True, kw_only=True):
    name: str
    when: str = ""
    group: str = ""
    roll: bool = True
    stat: str = ""
    modifiers: tuple[Modifier, ...] = ()
    options: tuple[Option, ...] = ()
    lists: dict[str, tuple[Option, ...]] = {}
    results: dict[str, Result] = {}
    against_pc: dict[str, Result] = {}
    costs: tuple[Effect, ...] = ()
    stake: Stake | None = None
    choose_first: int = 0
    target: Literal["optional", "other-pc", "self"] = "optional"
    expects: tuple[str, ...] = ()
    goal: bool = False
    asks: bool = False
    learned: bool = False
    secret: bool = False
    bare: bool = False
    ends_session: bool = False
    command: str = ""
    stats: tuple[str, ...] = ()
    number: str = ""
    dice: str = ""
    bands: tuple[str, ...] = ()
    misses: int = 0
    high_is_bad: bool = False
    starts_session: bool = False
    swaps: dict[str, str] = {}
    choose_most: int = 0

    def options_in(self, name: str) -> tuple[Option, ...]:
        return self.options if name == MAIN_LIST else self.lists.get(name, ())

    def table(self, *, against_pc: bool = False) -> dict[str, Result]:
        return self.against_pc if against_pc and self.against_pc else self.results

    def results_at(self, band: str | None, *, against_pc: bool = False) -> list[Result]:
        """All that applies to a roll in this band; or, with no band, to a move without a roll."""
        table = self.table(against_pc=against_pc)
        return [table[key] for key in self.keys_at(band) if key in table]

    def keys_at(self, band: str | None) -> tuple[str, ...]:
        if band is None:
            return ("always",)
        return ("always", band) if self.is_miss(band) else ("always", "hit", band)

    def is_miss(self, band: str) -> bool:
        return band in (self.bands or USUAL)[: self.misses or 1]

    def all_bands(self, *, against_pc: bool = False) -> tuple[str, ...]:
        bands = self.bands or USUAL
        return (*bands, BEST) if bands == USUAL and BEST in self.table(against_pc=against_pc) else bands

    def by_band(self, *, against_pc: bool = False) -> list[list[Effect]]:
        """The effects of each band that the move can roll, worst first."""
        return [
            [effect for result in self.results_at(band, against_pc=against_pc) for effect in result.effects]
            for band in self.all_bands(against_pc=against_pc)
        ]

    def is_certain(self, effect: Effect, *, against_pc: bool = False) -> bool:
        """Whether the move has this effect whatever the dice show."""
        return all(effect in effects for effects in self.by_band(against_pc=against_pc))

    def can(self, do: str) -> bool:
        return any(effect.do == do for effect in self.effects())

    def numbered_modifiers(self) -> list[tuple[str, Modifier]]:
        """Each modifier with its printed number: 1, 2a, 2b, 3."""
        lines: list[list[Modifier]] = []
        for modifier in self.modifiers:
            if modifier.instead and lines:
                lines[-1].append(modifier)
            else:
                lines.append([modifier])
        return [
            (f"{number}{chr(ord('a') + level) if len(line) > 1 else ''}", modifier)
            for number, line in enumerate(lines, 1)
            for level, modifier in enumerate(line)
        ]

    def effects(self) -> list[Effect]:
        """Every effect that the move can have."""
        results = (*self.results.values(), *self.against_pc.values())
        options = (*self.options, *(option for listed in self.lists.values() for option in listed))
        return [
            *self.costs,
            *(effect for modifier in self.modifiers for effect in modifier.costs),
            *(effect for result in results for effect in (*result.effects, *result.on_reveal)),
            *(effect for option in options for effect in option.effects),
        ]


class Tag(Data, frozen=True, kw_only=True):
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


class Item(Data, frozen=True, kw_only=True):
    name: str = ""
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
    uses: int = 1


class Trait(Data, frozen=True, kw_only=True):
    name: str
    boxes: int = 2
    qualities: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


class Playbook(Data, frozen=True, kw_only=True):
    name: str
    text: str = ""
    set: dict[str, Value] = {}
    traits: tuple[Trait, ...] = ()
    items: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    keys: dict[str, str] = {}
    fields: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    swaps: dict[str, str] = {}


class Setting(Data, frozen=True, kw_only=True):
    """A name for one value of the ruleset, found at each of the dotted paths in `sets`."""

    text: str
    sets: tuple[str, ...]


class Rolls(Data, frozen=True, kw_only=True):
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


class Improvements(Data, frozen=True, kw_only=True):
    """One takes `cost` from `field`. Raising a field that is in `also` raises another with it."""

    field: str = "improvements"
    cost: Number = 1
    also: dict[str, str] = {}


class HarmRow(Data, frozen=True, kw_only=True):
    """What that much harm does. `through` is what reaches passengers; -1 is the whole blow."""

    text: str
    through: int | None = None


class Harm(Data, frozen=True, kw_only=True):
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


class Inventory(Data, frozen=True, kw_only=True):
    money: str = ""
    supplies: str = ""


_BARE_ROLL = Move(name="Roll")


class Ruleset(Data, frozen=True, kw_only=True):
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

    def move(self, name: str) -> Move:
        """A move with all that it takes from `rolls`. With no name, it is a bare roll of a stat."""
        move, rolls = self.moves[name] if name else _BARE_ROLL, self.rolls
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
        """As `move`, for one that these rules may have dropped."""
        return self.move(name) if name in self.moves or not name else None

    def bound(self, role: str) -> str:
        """The field that a procedure reads in this role. By default it has the role's name."""
        return self.reads.get(role, role)

    def is_bare(self, move: str) -> bool:
        """Whether a move takes no bonuses, help or XP. One that these rules lack is taken not to be."""
        return move in self.moves and self.moves[move].bare

    def answers_a_blow(self, move: str) -> bool:
        """Such a roll says how bad a blow was, and so is neither a hit nor a miss."""
        return self.is_bare(move) and self.moves[move].can("harm")

    def derives(self, how: str) -> bool:
        return any(
            field.derive in (how, f"{how}()") for sheet in self.fields.values() for field in sheet.values()
        )
