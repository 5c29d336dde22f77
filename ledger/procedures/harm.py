"""Dealing, taking and healing harm. How it is worked out and taken belongs to the ruleset's style."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ledger import limits
from ledger.commands import Harm, Heal, Hit
from ledger.decide.draft import Draft, decides
from ledger.decide.scope import MoveScope, does
from ledger.dice import Expression, Throw, parse_expression
from ledger.errors import Refusal, give, leave_out, remedy
from ledger.events import BlowStruck, EdgeGained, MoveMade, Term
from ledger.procedures import weapons
from ledger.rules.model import Effect


class Style(NamedTuple):
    die: Callable[[Draft, str], Expression | None]
    """What an attacker rolls. Where it is nothing, harm is a fixed number."""

    sides: Callable[[Draft, str, str], list[Term]]
    """What the size and numbers of attacker and target add."""

    waits: Callable[[Draft, str], bool]
    """Whether the target chooses how to take a blow."""

    suffer: Callable[[Draft, BlowStruck, Harm], Harm]
    """Take a blow, and return the command with its soaks and marks settled."""

    heal: Callable[[Draft, Heal], None] | None = None


styles: dict[str, Style] = {}
"""By `harm.style`. Each style's module enters its own."""


def _style(draft: Draft) -> Style:
    if draft.rules.harm.style not in styles:
        by_hand = remedy("mark", who="WHO", field="FIELD")
        raise Refusal("no-harm-rules", "{game} has no harm rules.", by_hand, game=draft.rules.name)
    return styles[draft.rules.harm.style]


@does("edge")
def _gain_edge(scope: MoveScope, effect: Effect) -> None:
    scope.draft.emit(EdgeGained(scope.who, scope.entry, scope.amount(effect)))


def _edges(draft: Draft, on: int, attacker: str, target: str) -> list[Term]:
    """What the options picked in entry `on` add to a blow, or take from it."""
    if not on:
        return []
    made = draft.cited(on).first(MoveMade)
    if made is None:
        template = "#{number} is not a move, or a blow waiting to be settled."
        raise Refusal("not-a-move", template, remedy("see-open"), number=on)
    return [
        Term(edge.amount, made.name, entry=on)
        for edge in draft.state.edges
        if edge.entry == on and edge.who == (attacker if edge.amount > 0 else target)
    ]


def _total(dice: Throw | None, terms: list[Term]) -> int:
    return max((dice.value if dice else 0) + sum(term.amount for term in terms), 0)


def _usual_weapon(draft: Draft, command: Hit) -> list[Term]:
    """The harm on the attacker's own sheet, for a blow of fixed harm whose tags give none."""
    if amount := draft.read(command.who, "weapon"):
        return [Term(amount, "weapon")]
    if not (command.mod or command.item):
        remedies = give("weapon", "WEAPON"), give("mod", "N")
        raise Refusal("how-much", "How much harm does {who} deal?", *remedies, who=draft.name(command.who))
    return []


@decides(Hit)
def hit(draft: Draft, command: Hit) -> Hit:
    style = _style(draft)
    attacker, target = draft.in_play(command.who), draft.in_play(command.target)
    if attacker == target:
        name = draft.name(target)
        raise Refusal("themself", "{who} can't be both sides.", remedy("harm", who=name), who=name)
    typed_tags = weapons.tag_ids(draft, command.tags)
    key, item = weapons.find(draft, attacker, command.item) if command.item else ("", None)
    tags = tuple(dict.fromkeys((*(item.tags if item else ()), *typed_tags)))
    from_tags = weapons.tag_terms(draft, tags, target)
    from_sides = style.sides(draft, attacker, target)
    if expression := style.die(draft, attacker):
        dice = expression.throw(command.dice, draft.roller)
        terms = [*from_sides, *from_tags]
    elif command.dice:
        raise Refusal("no-roll", "Harm is not rolled in {game}.", leave_out("dice"), game=draft.rules.name)
    else:
        dice = None
        terms = [*(from_tags or _usual_weapon(draft, command)), *from_sides]
    terms += _edges(draft, command.on, attacker, target)
    if command.mod:
        terms.append(Term(command.mod, "situation"))
    total = _total(dice, terms)
    blow = BlowStruck(
        target,
        draft.number,
        total,
        by=attacker,
        item=key,
        expression=str(expression or ""),
        dice=dice,
        terms=tuple(terms),
        tags=tags,
        pierces=max((draft.rules.tags[tag].pierces for tag in tags if tag in draft.rules.tags), default=0),
        waits=style.waits(draft, target) and total > 0 and not command.soaks,
    )
    draft.emit(blow)
    soaks = () if blow.waits else style.suffer(draft, blow, Harm(target, soaks=command.soaks)).soaks
    return replace(command, item=key, dice=dice, tags=typed_tags, soaks=soaks)


@decides(Harm)
def harm(draft: Draft, command: Harm) -> Harm:
    style = _style(draft)
    draft.in_play(command.who)
    draft.in_play(command.by)
    if command.value:
        blow = _new_blow(draft, style, command)
        command = replace(command, dice=blow.dice)
    else:
        blow = _waiting_blow(draft, command)
        command = replace(command, on=blow.entry)
    return style.suffer(draft, replace(blow, pierces=limits.NUMBER) if command.ap else blow, command)


def _new_blow(draft: Draft, style: Style, command: Harm) -> BlowStruck:
    expression = parse_expression(command.value) if "d" in command.value.lower() else None
    if expression:
        dice = expression.throw(command.dice, draft.roller)
        terms = [Term(expression.add, "situation")] if expression.add else []
    else:
        dice = None
        terms = [Term(limits.integer(command.value, "Harm"), "harm")]
        if terms[0].amount < 0 or command.dice:
            raise Refusal(
                "bad-amount", "Harm is 0 or more, or dice such as 'm[3d6]'.", "Give one or the other."
            )
    if command.by and style.die(draft, command.by) is None:
        terms += style.sides(draft, command.by, command.who)
    terms += _edges(draft, command.on, command.by, command.who)
    blow = BlowStruck(
        command.who,
        draft.number,
        _total(dice, terms),
        by=command.by,
        expression=str(expression or ""),
        dice=dice,
        terms=tuple(terms),
    )
    draft.emit(blow)
    return blow


def _waiting_blow(draft: Draft, command: Harm) -> BlowStruck:
    waiting = [b for b in draft.state.blows.values() if b.who == command.who and command.on in (0, b.entry)]
    if not waiting or command.dice:
        name = draft.name(command.who)
        raise Refusal("no-blow", "No such blow is waiting for {who}.", remedy("harm", who=name), who=name)
    return waiting[-1]


@decides(Heal)
def heal(draft: Draft, command: Heal) -> Heal:
    heals = _style(draft).heal
    if heals is None:
        look_up = remedy("look-up", topic="heal")
        raise Refusal("healing-is-a-move", "Healing is a move in {game}.", look_up, game=draft.rules.name)
    draft.in_play(command.who)
    draft.in_play(command.by)
    heals(draft, command)
    return command
