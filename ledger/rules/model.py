"""A game as data. docs/rulesets.md describes every key.

Rulesets are stored in the log without their default values, so each default here is part of the file
format: add keys freely, but never change or remove one.
"""

from typing import Literal

from msgspec import Struct

Value = int | str
SettingValue = bool | int | str

BANDS = ("6-", "7-9", "10+", "12+")
MAIN_LIST = "options"
BEFORE_THE_ROLL = "before"  # the list under which picks made before the roll are stored


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Rollover(Data, frozen=True, kw_only=True):
    """On reaching `at` the field resets to `to`, and the field `gain` goes up by one."""

    at: int
    to: int
    gain: str


class Field(Data, frozen=True, kw_only=True):
    type: Literal["counter", "stat", "boxes", "hold", "forward", "ongoing", "choice", "text"] = "counter"
    name: str = ""
    group: str = ""
    default: Value = 0
    min: int | None = None
    max: int | None = None
    levels: tuple[str, ...] = ()
    per: Literal["", "character", "stat", "move", "name"] = ""
    rollover: tuple[Rollover, ...] = ()
    derive: Literal["", "burdened", "out", "broken", "last-harm"] = ""
    sum_of: tuple[str, ...] = ()
    menu: tuple[str, ...] = ()
    menu_from: Literal["", "questions", "keys"] = ""
    quiet: bool = False
    # Boxes
    boxes: int = 1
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

    @property
    def signed(self) -> bool:
        return self.type in ("stat", "forward", "ongoing")


class Effect(Data, frozen=True, kw_only=True):
    do: Literal[
        "gain", "spend", "lose", "mark", "clear", "refresh", "offer", "ask", "remind", "help", "edge",
        "harm", "injuries", "lasting", "falter", "take-form", "produce", "progress", "complete",
        "act-on-bond", "rewrite-bond", "new-bond", "swap-key",
    ]  # fmt: skip
    field: str = ""
    among: tuple[str, ...] = ()
    first: str = ""
    amount: Value | None = None
    who: Literal["self", "target", "named"] = "self"
    list: str = MAIN_LIST
    text: str = ""
    if_picked: str = ""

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
    """A "+1 if" line. With `instead`, it is the second level of the line before it."""

    id: str
    text: str
    add: int = 1
    instead: bool = False
    costs: tuple[Effect, ...] = ()
    if_marked: tuple[str, ...] = ()
    if_picks: int = 0
    if_open_trait: bool = False


class Result(Data, frozen=True, kw_only=True):
    text: str = ""
    effects: tuple[Effect, ...] = ()
    pick: int = 0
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
    most: int | None = None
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

    def options_in(self, name: str) -> tuple[Option, ...]:
        return self.options if name == MAIN_LIST else self.lists.get(name, ())

    def table(self, *, against_pc: bool = False) -> dict[str, Result]:
        return self.against_pc if against_pc and self.against_pc else self.results

    def results_at(self, band: str | None, *, against_pc: bool = False) -> list[Result]:
        """All that applies to a roll in this band; or, with no band, to a move without a roll."""
        table = self.table(against_pc=against_pc)
        keys = ("always",) if band is None else ("always", band) if band == "6-" else ("always", "hit", band)
        return [table[key] for key in keys if key in table]

    def by_band(self, *, against_pc: bool = False) -> list[list[Effect]]:
        """The effects of each band that the move can roll, worst first."""
        bands = BANDS if "12+" in self.table(against_pc=against_pc) else BANDS[:-1]
        return [
            [effect for result in self.results_at(band, against_pc=against_pc) for effect in result.effects]
            for band in bands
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


class HarmRow(Data, frozen=True, kw_only=True):
    """What that much harm does. `through` is what reaches passengers; -1 is the whole blow."""

    text: str
    through: int | None = None


class Harm(Data, frozen=True, kw_only=True):
    style: Literal["", "boxes", "clock"] = ""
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

    def bound(self, role: str) -> str:
        """The field that a procedure reads in this role. By default it has the role's name."""
        return self.reads.get(role, role)

    def is_bare(self, move: str) -> bool:
        """Whether a move takes no bonuses, help or XP. One that these rules lack is taken not to be."""
        return move in self.moves and self.moves[move].bare

    def derives(self, how: str) -> bool:
        return any(field.derive == how for sheet in self.fields.values() for field in sheet.values())
