"""One move, as data: its roll, its options, its results and their effects."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from ledger.dice.bands import BEST, TWO_D6, USUAL, Scale
from ledger.dice.notation import looks_like_dice
from ledger.rulesets.types import Number, RulesetPart, Value

MAIN_LIST = "options"
BEFORE_THE_ROLL = "before"  # the list under which picks made before the roll are stored
BLOWS, HEALING, HARM = "blows", "healing", "harm"  # dealt, given and taken, for perks and reminders


class Effect(RulesetPart, frozen=True, kw_only=True):
    """One thing that a move does. `do` names its kind, which a mechanic carries out under `@does`.

    Some hold `effects` of their own. Those under `otherwise` take its place if it can't be carried out.
    """

    do: Literal[
        "gain", "spend", "lose", "mark", "clear", "refresh", "offer", "ask", "remind", "help", "edge",
        "harm", "injuries", "lasting", "annotate", "falter", "take-form", "produce", "progress", "complete",
        "act-on-bond", "rewrite-bond", "new-bond", "swap-key", "set", "inflict", "heal", "blunt",
        "roll", "resolve-bond", "ready-spells", "cast-spell", "lose-spell", "end-spell", "all", "trade",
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
    until: str = ""
    count: int = 1
    effects: "tuple[Effect, ...]" = ()
    otherwise: "tuple[Effect, ...]" = ()

    @cached_property
    def rolls(self) -> bool:
        """Return whether its amount is thrown, rather than worked out."""
        return isinstance(self.amount, str) and ("{" in self.amount or looks_like_dice(self.amount))

    @property
    def may_roll(self) -> bool:
        """Return whether it throws dice, or casts a spell that may."""
        return self.rolls or self.do == "cast-spell"

    @cached_property
    def chooses_among(self) -> tuple[str, ...]:
        """Return the fields and groups from which the user names one."""
        return ("trait",) if self.do == "refresh" else self.among


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Yield each of these effects, and then those inside it."""
    for effect in effects:
        yield effect
        yield from flattened((*effect.effects, *effect.otherwise))


def asking(effects: Iterable[Effect]) -> list[Effect]:
    """Return the effects that may have the user name a field, in order, and once for each field."""
    choosing = (one for one in flattened(effects) if one.chooses_among and one.do != "injuries")
    return [effect for effect in choosing for _ in range(effect.count)]


class Option(RulesetPart, frozen=True, kw_only=True):
    """One line of a move's list that can be picked. One that is `shared` holds for the whole table."""

    id: str
    text: str
    effects: tuple[Effect, ...] = ()
    repeat: Literal["never", "freely", "per-detail"] = "never"
    shared: bool = False
    deals: bool = False

    @cached_property
    def rolls(self) -> bool:
        """Return whether picking it throws dice."""
        return any(effect.rolls for effect in flattened(self.effects))


class Modifier(RulesetPart, frozen=True, kw_only=True):
    """A "+1 if" line. With `instead`, it is the second level of the line before it.

    One that gives `advantage`, sets the `total` or will `shift` the band adds nothing unless it says so.
    """

    id: str
    text: str
    add: Number | None = None
    instead: bool = False
    costs: tuple[Effect, ...] = ()
    if_open_trait: bool = False
    only_if: str = ""
    advantage: int = 0
    total: Number | None = None
    shift: int = 0
    moves: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()

    @cached_property
    def adds(self) -> Number:
        """Return the number, or the formula, that it adds to the roll."""
        does_more = self.advantage or self.shift or self.total is not None
        return int(not does_more) if self.add is None else self.add


class Result(RulesetPart, frozen=True, kw_only=True):
    """What a move does in one band: its text, its effects, and how many of a list are picked.

    One that `deals` harm leaves its maker a blow to strike, as an option may.
    """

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
    deals: bool = False


class Stake(RulesetPart, frozen=True, kw_only=True):
    """A field that may be spent on a roll. Each `per` of it gives +1, and earns `xp`."""

    field: str
    per: int = 1
    most: Number | None = None
    xp: int = 0
    carry: bool = False
    carry_in: str = ""


class Perk(RulesetPart, frozen=True, kw_only=True):
    """What a learned move or an ongoing spell adds by itself: `to` a field, to `BLOWS` or to `HEALING`."""

    to: str
    add: Value = 1
    only_if: str = ""
    # Blows
    tags: tuple[str, ...] = ()
    after: str = ""
    against: str = ""
    gain: str = ""


class Favor(RulesetPart, frozen=True, kw_only=True):
    """What a move does for one spell of a list: that with this `id`, or else one that its learner chooses."""

    list: str
    id: str = ""
    lowers: int = 0
    foreign: bool = False


class Move(RulesetPart, frozen=True, kw_only=True):
    """A move as its ruleset writes it. `Ruleset.move` adds what it takes from the game's `rolls`."""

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
    target: Literal["optional", "other", "other-pc", "self"] = "optional"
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
    choose_most: Number = 0
    due: str = ""
    # Learned moves
    requires: tuple[str, ...] = ()
    replaces: str = ""
    brings: tuple[str, ...] = ()
    sets: dict[str, Number] = {}
    perks: tuple[Perk, ...] = ()
    reminds: tuple[str, ...] = ()
    spell: Favor | None = None

    def options_in(self, name: str) -> tuple[Option, ...]:
        """Return the options of the list with this name, or none if there is no such list."""
        return self.options if name == MAIN_LIST else self.lists.get(name, ())

    def all_options(self) -> list[Option]:
        """Return the options of all its lists."""
        return [option for listed in (self.options, *self.lists.values()) for option in listed]

    def scale(self, dice: str) -> Scale:
        """Return how the move is read when it is rolled with these dice.

        The usual scale is `TWO_D6` itself, since only that very object is left out of a stored roll.
        """
        scale = Scale(dice, self.bands or USUAL, self.misses or 1, self.high_is_bad)
        return TWO_D6 if scale == TWO_D6 else scale

    def table(self, *, against_pc: bool = False) -> dict[str, Result]:
        """Return its results by band: those against a PC if they are asked for and it has any."""
        return self.against_pc if against_pc and self.against_pc else self.results

    def results_at(self, band: str | None, *, against_pc: bool = False) -> list[Result]:
        """Return the results that apply to a roll in this band; or, with no band, to no roll."""
        table = self.table(against_pc=against_pc)
        return [table[key] for key in self.keys_at(band) if key in table]

    def keys_at(self, band: str | None) -> tuple[str, ...]:
        """Return the keys of `results` that apply in this band, such as `always`, `hit` and `7-9`."""
        if band is None:
            return ("always",)
        return ("always", band) if self.is_miss(band) else ("always", "hit", band)

    def is_miss(self, band: str) -> bool:
        """Return whether a band is one of the move's misses."""
        return band in (self.bands or USUAL)[: self.misses or 1]

    def all_bands(self, *, against_pc: bool = False) -> tuple[str, ...]:
        """Return its bands from low to high, with 12+ if it has a result for that."""
        bands = self.bands or USUAL
        return (*bands, BEST) if bands == USUAL and BEST in self.table(against_pc=against_pc) else bands

    def by_band(self, *, against_pc: bool = False) -> list[list[Effect]]:
        """Return the effects of each of its bands, from low to high."""
        return [
            [effect for result in self.results_at(band, against_pc=against_pc) for effect in result.effects]
            for band in self.all_bands(against_pc=against_pc)
        ]

    def is_certain(self, effect: Effect, *, against_pc: bool = False) -> bool:
        """Return whether the move has this effect whatever the dice show."""
        return all(effect in effects for effects in self.by_band(against_pc=against_pc))

    def can(self, do: str) -> bool:
        """Return whether the move has an effect of this kind anywhere."""
        return any(effect.do == do for effect in self.effects)

    @property
    def picks_come_first(self) -> bool:
        """Return whether its options are picked before its roll and its results."""
        return bool(self.choose_first or self.choose_most)

    @property
    def takes_spells(self) -> bool:
        """Return whether spells are named with it."""
        return any(effect.do.endswith(("-spell", "-spells")) for effect in self.effects)

    @property
    def rolls_more(self) -> bool:
        """Return whether its effects, or those of a spell, may throw dice of their own."""
        return any(effect.may_roll for effect in self.effects)

    def lists_for_others(self) -> set[str]:
        """Return the names of the lists from which the GM or the target may come to pick."""
        results = (*self.results.values(), *self.against_pc.values())
        offering = (
            effect for effect in self.effects if effect.do == "ask" or (effect.do == "offer" and effect.text)
        )
        return {*(result.list for result in results if result.by), *(effect.list for effect in offering)}

    @cached_property
    def numbered_modifiers(self) -> Sequence[tuple[str, Modifier]]:
        """Return each modifier with its printed number: 1, 2a, 2b, 3."""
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

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Return every effect that the move can have."""
        of_options = (effect for option in self.all_options() for effect in option.effects)
        return tuple(flattened((*self.own_effects, *of_options)))

    @cached_property
    def own_effects(self) -> tuple[Effect, ...]:
        """Return the effects that are carried out with no pick, without those inside them."""
        results = (*self.results.values(), *self.against_pc.values())
        return (
            *self.costs,
            *(effect for modifier in self.modifiers for effect in modifier.costs),
            *(effect for result in results for effect in (*result.effects, *result.on_reveal)),
        )
