"""All that is said with a move, but for its dice: its stat, its "+1 if" lines, its picks and its costs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Said, insist
from cli.prompt.reader.deeds.answers import picks_in
from cli.prompt.reader.deeds.rolls import RESULTS
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, GUESS
from cli.prompt.reader.vocabulary import ANY_HOLD
from ledger.dice.notation import parse_expression
from ledger.domain import fields, ids
from ledger.domain.errors import Refusal
from ledger.entry import CurrentEntry
from ledger.mechanics.moves.events import MoveMade
from ledger.resolving.resolve import rolls_to_help
from projections.table import offers


@finders("MEANS")
def _means(chart: Chart) -> Iterator[Mention]:
    """The verb in `marking steady`, `spends a hold` or `loses her grip`."""
    objects = {one.first for one in chart.near("AMOUNT OPTION MODIFIER SOAK") if not one.loose}
    return (verb._replace(kind="MEANS") for verb in chart.named("CHANGE") if chart.after(verb) in objects)


@finders("USED")
def _used_fields(chart: Chart) -> Iterator[Mention]:
    """The amounts that could have a part in a move: a stat, a bonus, a stake, or what it marks."""
    state = chart.context.state
    moves = [state.rules.move(key) for key in {one.value for one in chart.named("MOVE")}]
    wanted = {ANY_HOLD, *(move.stake.field for move in moves if move.stake)}
    for pc in state.active("pc") if chart.of("AMOUNT") else ():
        declared = fields.declared(state, pc).items()
        wanted |= {name for name, one in declared if one.signed or one.type == "hold" or one.group == "score"}
        wanted.update(name for move in moves for name in (*move.stats, *offers.move_marks(state, pc, move)))
    return (one._replace(kind="USED") for one in chart.of("AMOUNT") if one.part("FIELD") in wanted)


@finders("TOOL")
def _tools(chart: Chart) -> Iterator[Mention]:
    """What a move is made with, or what it produces."""
    produces = any(chart.context.rules.move(one.value).can("produce") for one in chart.of("MOVE"))
    return (one._replace(kind="TOOL") for one in chart.named("ITEM") if produces or one.follows("with use"))


def stat_of(said: Said, who: str, name: str) -> str:
    """Return the stat of that name, or the one that is worked out from that field: dex, for dexterity."""
    state, sheet = said.context.state, said.context.sheet(who)
    declared = fields.declared(state, sheet)
    near = (stat for stat in fields.stats(state, sheet) if name.startswith(stat))
    return next((stat for stat in near if stat == name or name in declared[stat].derive), "")


class Parts:
    """The `flags` that a clause gives a move, the `bonuses` that are left for its dice, and their `cost`."""

    def __init__(self, said: Said, key: str, who: str, target: str) -> None:
        self._said, self._key, self._who, self._target = said, key, who, target
        self.move, self.sheet = said.rules.move(key), said.context.sheet(who)
        self.flags: dict[str, Any] = {}
        self.bonuses, self.cost = said["SIGNED"], 0
        self._lean()
        for amount in said["USED"]:
            self._use(amount, amount.part("FIELD"))
        self._tick()
        self._pick()
        self._particulars()

    def _lean(self) -> None:
        """A bot's dice must be the move's own, or those with advantage or disadvantage: `3d6kh2`."""
        said, leaning = self._said, self._said.one("LEANING")
        if said["DICE"] and self.move.roll:
            self.cost += GUESS
            with suppress(Refusal):
                usual = parse_expression(self.move.dice or said.rules.rolls.dice)
                ways = {usual.leaning(1): "advantage", usual.leaning(-1): "disadvantage", usual: leaning}
                if (thrown := parse_expression(said.one("DICE")).bare()) in ways:
                    leaning, self.cost = ways[thrown], 0
        if leaning:
            self.flags[leaning] = True

    def _use(self, amount: Mention, name: str) -> None:
        said, move, state = self._said, self.move, self._said.context.state
        holds, held = offers.holds(state, self.sheet), said.context.number(self._who, name)
        stat = stat_of(said, self._who, name) or (name if name in move.stats else "")
        before = [int(one.value) for one in said["SIGNED"] if one.end == amount.start and name not in holds]
        insist(not before or (stat and before != [held]))  # `+2 hard` is the stat, and `+1 forward` one thing
        if stat:
            insist(amount.part("SIGNED") or not amount.number)
            is_its_own = stat == move.stat and ids.keyed_line("swap", self._key) not in self.sheet.features
            is_meant = is_its_own or move.stats or amount.follows("with + plus roll use on by")
            is_another = amount.number and int(amount.number) != said.context.number(self._who, stat)
            self.flags["stat"] = "" if is_its_own else stat
            self.cost += GUESS if (said.passed and not is_meant) or is_another else 0
        elif move.stake and name == move.stake.field:
            insist(amount.number)
            self.flags["stake"] = amount.number.lstrip("+-")
        elif name in offers.move_marks(state, self.sheet, move):
            self.flags["mark"] = name
        elif name in holds or (name == ANY_HOLD and len(holds) == 1 and said.has("use spend burn")):
            insist(amount.part("SIGNED") or amount.number in ("", "1"))
            self.flags["use"] = [*self.flags.get("use", ()), name if name in holds else holds[0]]
            self.cost += CLEAR if name == self._key and not said.is_terse else 0
        elif (field := said.context.field(self._who, name)) and field.type in ("forward", "ongoing"):
            insist(not (move.can("help") and said.found("WHICH")))  # help for her next roll
            insist(not amount.follows("take get gain"), amount.part("SIGNED") or not amount.number)
            is_a_hold = any(one.part("FIELD") in holds for one in said["USED"])  # her +1 forward from observe
            if amount.number and int(amount.number) != held and not is_a_hold:
                self.bonuses = [*self.bonuses, amount._replace(value=amount.number)]
        else:
            insist("." in move.stat, name == ids.field_name(move.stat).family, not amount.part("N"))

    def _tick(self) -> None:
        """`+1 for better armed` counts once. `the troll is better armed` ticks nothing."""
        said, adds = self._said, {line.id: line.adds for line in self.move.modifiers}
        insist(all(one.part("MODIFIER", "LEANING") for one in said["OLD"]))
        foes = [one for one in said.found("WHO") if one.value == self._target and not one.is_implied]
        for line in said["MODIFIER"]:
            near = (foe for foe in foes if 0 < line.start - foe.end < 4 and line.follows("be have"))
            insist(all(said.chart.is_parted(foe, line) for foe in near))
            for bonus in (one for one in self.bonuses if int(one.value) == adds[line.value]):
                if not any(one.is_a_joiner or one.kind.isupper() for one in said.chart.between(bonus, line)):
                    self.bonuses = [one for one in self.bonuses if one is not bonus]
                    self.cost += GUESS if said.is_terse and len(line.places) == 1 else 0
                    break
        early = (one for one in said["MODIFIER"] if one.start < said["MOVE"][0].start and not one.places[1:])
        self.cost += GUESS if said.passed and any(early) else 0  # picks up the trail and pursues
        self.flags["if_"] = said.values("MODIFIER LINE")

    def _pick(self) -> None:
        """Before the dice, an option's word is only story. The verb may be the option: `pip aids`."""
        said, picks = self._said, picks_in(self._said, self.sheet, self.move)
        if self.move.choose_first:
            verbs = (one for one in said.found("OPTION") if one.start == said["MOVE"][0].start)
            picks = picks or [one.value for one in verbs if one.of == self._key][:1]
        else:
            after = said[f"MOVE {RESULTS}" if said.passed else "MOVE"]
            insist(not any(one.end <= other.start for one in said["OPTION"] for other in after))
        insist(len(picks) == 2 or not said["TIMES"], not any(one.first.kind == "N" for one in said["OPTION"]))
        self.flags["pick"] = picks

    def _particulars(self) -> None:
        said, move, state = self._said, self.move, self._said.context.state
        ready = offers.spells(state, self.sheet, self._key) if said["SPELL"] else []
        insist(all(verb.places or said.one("SPELL") in ready for verb in said["MOVE"]))
        insist(move.goal or not said["PATH NEED"], move.can("take-form") or not said["FORM"])
        insist(move.asks or not said["ASKED"], move.can("help") or not said["WHICH"])
        insist(move.takes_spells or ready or not said["SPELL"], not (move.roll and said["SPELL"][1:]))
        goals = [goal.root for goal in state.goals.values() if goal.who == self.sheet.id and not goal.dropped]
        unmet = [str(root.number) for root in goals if move.goal and not root.done]
        self.flags |= {
            "spell": said.values("SPELL"),
            "goal": said.one("PATH NEED") or (unmet if len(unmet) == 1 else ""),
            "item": said.one("TOOL") if move.can("produce") else "",
            "about": said.one("QUOTED ASKED FORM"),
            "on": said.one("ENTRY")
            or (self._helped() if move.can("help") and not said.is_given("--on") else ""),
        }
        self.flags["sure"] = said.one("WHICH") == "next"
        if said.found("FOR_ME") and not said[RESULTS]:
            self.flags["dice"] = "roll"

    def _helped(self) -> str:
        """With no one named, help is for the latest roll that was not itself help."""
        context, target = self._said.context, self._target
        if self._said.one("WHICH") != "last" and (target or self._said["WHICH"]):
            return ""

        def is_help(roll: CurrentEntry) -> bool:
            moves = (context.rules.find_move(made.move) for made in roll.all(MoveMade))
            return any(move and move.can("help") for move in moves)

        rolls = rolls_to_help(context.view, self.sheet.id, target and context.sheet(target).id)
        return next((str(roll.number) for roll in rolls if target or not is_help(roll)), "last")
