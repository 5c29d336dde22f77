"""Making a move: its "+1 if" lines, whatever else it asks for, its odds and its dice."""

from collections.abc import Iterator
from itertools import groupby, islice
from string import ascii_lowercase

from ledger import requests
from ledger.domain import fields, ids
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.mechanics.moves.commands import find_move
from ledger.mechanics.moves.events import MoveMade, Roll
from ledger.mechanics.moves.learning import family_of
from ledger.mechanics.timers import leaves_something
from ledger.resolving.late_help import open_rolls
from ledger.resolving.resolve import rolls_to_help
from ledger.rulesets.move import MAIN_LIST, Move, Stake, asking
from projections.luck.odds import odds
from projections.rulebook.rule_words import picks_first
from projections.table import offers
from projections.table.forms import dice, goals, goods, picks, spells
from projections.table.forms.model import (
    NO_ONE,
    SHEET_FORMS,
    UNTIL,
    Asked,
    Chance,
    Control,
    Form,
    Link,
    Option,
    buttons,
    named,
)
from projections.words import wording
from projections.words.untyped import untyped

_ROLLS_TO_HELP = 3
_STAKES = 6
_LEANINGS = (Option("", "Neither"), Option("advantage", "Advantage"), Option("disadvantage", "Disadvantage"))


def moves_of(state: State, sheet: Character) -> dict[str, list[Link]]:
    """Return links to a PC's moves, by group. Those they have learned come first, under their playbook."""
    every = offers.moves(state, sheet)
    learned = [key for key, move in every.items() if move.learned and sheet.knows(key)]
    learned.sort(key=lambda key: not (every[key].roll or every[key].effects))
    found: dict[str, list[Link]] = {}
    for key in (*learned, *(key for key, move in every.items() if not move.learned)):
        group = (sheet.playbook or "learned") if every[key].learned else every[key].group
        link = Link(every[key].name, {"form": "move", "who": sheet.id, "move": key})
        found.setdefault(group, []).append(link)
    return found


@SHEET_FORMS("move")
def move_form(asked: Asked) -> Form:
    """Return the form that makes a move, with its odds."""
    sheet, key = asked.sheet, find_move(asked.state.rules, asked.one("move"))
    move = asked.state.rules.move(key)
    outlook, roll = _tried(asked, key)
    expression = roll.scale.dice if roll else move.dice or asked.state.rules.rolls.dice
    is_unseen = move.secret and not asked.seat.is_gm
    throwing = (
        dice.controls(asked, expression, own=not is_unseen) if move.roll and "{" not in expression else []
    )
    if is_unseen:
        outlook.append("Only the GM will see how it goes.")
    return Form(
        title=f"{sheet.name} · {move.name}",
        fixed={"move": key},
        request=lambda: _request(asked, key, dice.thrown(asked, throwing)),
        lead=[untyped(move.when)],
        controls=[
            *_essentials(asked, key, move),
            *_picks(asked, move),
            *_lines(sheet, move),
            *_bonuses(asked, move),
        ],
        more=list(_rarities(asked, key, move)),
        outlook=outlook,
        odds=list(_chances(roll)) if roll and not (roll.bought or roll.shift) else (),
        finish=throwing or [buttons(roll="Record it")],
        basis=f"own dice {asked.seat.own_dice}",
    )


def _request(asked: Asked, key: str, faces: str | None) -> requests.Move:
    target, leaning = asked.one("target"), asked.one("leaning")
    options = asked.state.rules.move(key).options
    return requests.Move(
        asked.sheet.id,
        key,
        faces,
        ifs=[line for name in asked.values if name.startswith("if") for line in asked.many(name)],
        mod=asked.number("bonus"),
        uses=asked.many("use"),
        picks=[*asked.many("pick"), *filter(None, (picks.written(asked, option.id) for option in options))],
        target=target if ids.is_id(target) else "",
        on=target if target and not ids.is_id(target) else None,
        mark=picks.fields_named(asked, "mark"),
        stake=asked.number("stake"),
        goal=asked.one("goal"),
        item=asked.one("item"),
        about=asked.one("about") or asked.one("topic"),
        stat=asked.one("stat"),
        number=asked.number("number") if asked.one("number") else None,
        advantage=leaning == "advantage",
        disadvantage=leaning == "disadvantage",
        rolled=asked.many("effect-dice"),
        spells=asked.many("spell"),
        until=asked.one("until"),
    )


def _tried(asked: Asked, key: str) -> tuple[list[str], Roll | None]:
    """What the roll adds as the form now stands; or what it still lacks."""
    try:
        events = asked.trial(_request(asked, key, None))
    except Refusal as refusal:
        is_unfinished = refusal.code.startswith(("needs-", "which-", "too-few-"))
        return ["Choose what it needs, above." if is_unfinished else refusal.message], None
    made = next(event for event in events if isinstance(event, MoveMade))
    if made.roll is None:
        return [], None
    terms = ((term.amount, _reason(asked, term.reason, term.field, term.by)) for term in made.roll.terms)
    parts = ", ".join(wording.joined(" ", wording.signed(amount), reason) for amount, reason in terms)
    return [wording.aside(f"{made.roll.scale.dice} {wording.signed(made.roll.modifier)}", parts)], made.roll


def _reason(asked: Asked, reason: str, field: str, by: str) -> str:
    said = wording.label(asked.state, asked.sheet, field) if field else reason
    return wording.joined(" from ", said, by and asked.state.name(by))


def _chances(roll: Roll) -> Iterator[Chance]:
    for band, share in odds(roll.modifier, roll.scale).items():
        yield Chance(band, roll.scale.tone(band), share)


def _target(asked: Asked, move: Move) -> Control:
    state, sheet = asked.state, asked.sheet
    if move.can("help"):
        others = rolls_to_help(asked.view, sheet.id)
        if not asked.seat.is_gm:
            still_open = open_rolls(state, asked.view.newest_first())
            others = (entry for entry in others if entry.number in still_open)
        rolls = [
            Option(
                str(entry.number),
                f"{state.name(made.who)}'s {made.name}, {made.roll.total}",
                f"#{entry.number}",
            )
            for entry in islice(others, _ROLLS_TO_HELP)
            for made in entry.all(MoveMade)
            if made.roll
        ]
        coming = [one._replace(label=f"{one.label}'s next roll") for one in asked.others(only_pcs=True)]
        return Control("one", "target", "Which roll?", [*rolls, *coming])
    if move.target in ("other", "other-pc"):
        return Control("one", "target", "Who?", asked.others(only_pcs=move.target == "other-pc"))
    nobody = Option("", sheet.name) if move.target == "self" else NO_ONE
    oneself = [Option(sheet.id, sheet.name)] if move.can("cast-spell") else []
    return Control("one", "target", "On whom?", [nobody, *oneself, *asked.others()])


def _stats(asked: Asked, names: list[str]) -> list[Option]:
    state, sheet = asked.state, asked.sheet
    return [
        Option(
            name, f"{fields.label(state, sheet, name)} {wording.signed(fields.number(state, sheet, name))}"
        )
        for name in names
    ]


def _asks_for_a_stat(key: str, move: Move) -> bool:
    return bool(move.stats) or not key


def _essentials(asked: Asked, key: str, move: Move) -> Iterator[Control]:
    state, sheet = asked.state, asked.sheet
    yield from spells.controls(state, sheet, key)
    if offers.is_aimed(asked.state.rules, move):
        yield _target(asked, move)
    if _asks_for_a_stat(key, move):
        offered = list(dict.fromkeys(filter(None, (move.stat, *move.stats)))) or fields.stats(state, sheet)
        yield Control("one", "stat", "Which stat?", _stats(asked, offered), [move.stat])
    if move.number:
        yield Control("number", "number", move.number)
    if move.goal:
        needs = goals.open_needs(state)
        yield Control("one", "goal", "Working on", needs, [needs[0].value] if len(needs) == 1 else [])
    if move.can("produce"):
        yield Control("one", "item", "Which item?", goods.catalogue(state, only_mundane=True))
    if family := family_of(move):
        yield Control(
            "one", "topic", "Which form?", [Option(f.name, f.name) for f in sheet.features_of(family)]
        )
    if move.asks:
        traits = (name for name, field in fields.declared(state, sheet).items() if field.group == "trait")
        questions = [
            Option(line.text, line.text) for name in traits for line in fields.menu(state, sheet, name)
        ]
        yield Control("one", "topic", "Your question", [Option("", "Another"), *questions])
    if any(effect.who == "named" for effect in move.own_effects):
        yield Control("one", "mark", "Who?", named(state.active("pc")))
    else:
        by_band = (asking((*move.costs, *effects)) for effects in move.by_band())
        yield from picks.naming(state, sheet, max(by_band, key=len), "mark")


def _picks(asked: Asked, move: Move) -> Iterator[Control]:
    """Those made before the dice, or where there are none. Any others wait for the result."""
    always = None if move.roll else move.results.get("always")
    is_theirs_now = always and always.pick and always.list == MAIN_LIST and not always.by
    if not (move.picks_come_first or is_theirs_now):
        return
    most = move.choose_most if move.picks_come_first else always and always.pick
    most = fields.work_out(asked.state, asked.sheet, most or 0)
    left = (one for one in move.options if (asked.sheet.id, one.id) not in asked.state.credited)
    ways = list(picks.ticks(asked.state, asked.sheet, left))
    if most == 1:
        yield Control("one", "pick", "Pick one", ways)
    else:
        label = f"Pick {picks_first(move)}" if move.choose_first else "Tick what holds"
        yield Control("any", "pick", label, ways)
    for option in move.options:
        yield from picks.writing(asked.state, asked.sheet, option)


def _lines(sheet: Character, move: Move) -> Iterator[Control]:
    """The levels of one line exclude one another. A line that counts by itself is not asked about."""
    by_hand = [
        (number, line)
        for number, line in move.numbered_modifiers
        if sheet.is_offered(line) and not line.only_if
    ]
    lines = {
        number: [Option(line.id, wording.modifier(line)) for _, line in levels]
        for number, levels in groupby(by_hand, key=lambda pair: pair[0].rstrip(ascii_lowercase))
    }
    yield Control("any", "if", "Tick what is true", [only for only, *more in lines.values() if not more])
    for number, levels in lines.items():
        if levels[1:]:
            yield Control("one", f"if{number}", "One of these", [Option("", "Neither"), *levels])


def _stake(state: State, sheet: Character, move: Move, stake: Stake) -> Control:
    """Each sum that would count is offered, where they are few and no remainder is carried."""
    label, held = fields.label(state, sheet, stake.field), fields.number(state, sheet, stake.field)
    costs = (cost.amount or 1 for cost in move.costs if (cost.do, cost.field) == ("spend", stake.field))
    spare = held - sum(cost for cost in costs if isinstance(cost, int))
    most = spare if stake.most is None else min(spare, fields.work_out(state, sheet, stake.most))
    asks = f"{wording.capital(label)} to stake, of {max(spare, 0)}"
    if stake.carry or not 0 < most // stake.per <= _STAKES:
        return Control("number", "stake", f"{asks}: +1 for every {stake.per}")
    sums = [
        Option(
            str(n * stake.per),
            str(n * stake.per),
            wording.joined(", ", f"+{n}", f"{n * stake.xp} XP" if stake.xp else ""),
        )
        for n in range(1, most // stake.per + 1)
    ]
    return Control("one", "stake", asks, [Option("", "None"), *sums])


def _bonuses(asked: Asked, move: Move) -> Iterator[Control]:
    state, sheet = asked.state, asked.sheet
    if move.stake:
        yield _stake(state, sheet, move, move.stake)
    held = [
        Option(name, f"{wording.signed(field.bonus)} {wording.label(state, sheet, name)}")
        for name, field in fields.every(state, sheet).items()
        if move.roll
        and not move.bare
        and field.type == "hold"
        and field.bonus
        and fields.number(state, sheet, name)
    ]
    yield Control("any", "use", "Spend on it", held)


def _rarities(asked: Asked, key: str, move: Move) -> Iterator[Control]:
    if not offers.is_aimed(asked.state.rules, move):
        yield _target(asked, move)
    if move.roll:
        yield Control("number", "bonus", "A bonus or penalty that the GM gives")
        yield Control("one", "leaning", "One more die", _LEANINGS)
    if move.roll and not _asks_for_a_stat(key, move):
        stats = _stats(asked, fields.stats(asked.state, asked.sheet))
        yield Control("one", "stat", "With another stat", [Option("", "The usual"), *stats])
    if asked.seat.own_dice and any(
        effect.may_roll for result in move.results.values() for effect in result.effects
    ):
        yield Control("text", "effect-dice", "Your own dice, for an effect that rolls")
    if leaves_something(asked.state.rules, move):
        yield UNTIL
    yield Control("text", "about", "What it is about")
