"""Dealing, taking and healing harm. How it is worked out and taken belongs to the ruleset's style."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from ledger.dice.notation import parse_expression
from ledger.dice.throws import Expression, Throw
from ledger.domain import ids, limits, world
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Refusal, give, leave_out, remedy
from ledger.domain.parts import Term
from ledger.domain.state import Blow
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.harm import edges, weapons
from ledger.mechanics.harm.commands import Harm, Heal, Hit
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves import perks
from ledger.mechanics.moves.scope import MoveScope, does
from ledger.rulesets.checking import Context, Fault, Faults, checks_effect
from ledger.rulesets.move import Effect

Side = tuple[str, ...]
"""Those who fight together. The first deals the blow, or takes it."""


class Healing(NamedTuple):
    """How a style of harm heals by a number."""

    missing: Callable[[Draft, str], int]
    """How much there is to heal."""

    apply: Callable[[Draft, Heal], None]


class Style(NamedTuple):
    """One way in which a game deals and takes harm."""

    die: Callable[[Draft, str], Expression | None]
    """What an attacker rolls. Where it is nothing, harm is a fixed number."""

    sides: Callable[[Draft, Side, Side], list[Term]]
    """What the size and numbers of the attacking side and the defending side add."""

    waits: Callable[[Draft, str], bool]
    """Whether the target chooses how to take a blow."""

    suffer: Callable[[Draft, Blow, Harm], Harm]
    """Take a blow, and return the command with its soaks and marks settled."""

    heal: Healing | None = None

    own_tags: Callable[[Draft, str], tuple[str, ...]] = lambda draft, who: ()
    """The tags of every blow that an attacker deals."""

    avert: Callable[[Draft, Harm], Harm] | None = None
    """Mark something in place of a blow that has fallen, where blows don't wait."""


styles: dict[str, Style] = {}
"""By `harm.style`. Each style's module enters its own."""


def _style(draft: Draft) -> Style:
    if draft.rules.harm.style not in styles:
        by_hand = remedy("mark", who="WHO", field="FIELD")
        raise Refusal("no-harm-rules", "{game} has no harm rules.", by_hand, game=draft.rules.name)
    return styles[draft.rules.harm.style]


def stopped_by_armor(draft: Draft, blow: Blow) -> int:
    """Return how much of a blow its target's armor stops, where armor comes off by itself."""
    return min(max(draft.read(blow.who, "armor") - blow.pierces, 0), blow.harm)


def _total(dice: Throw | None, terms: list[Term]) -> int:
    return max((dice.value if dice else 0) + sum(term.amount for term in terms), 0)


def _added(expression: Expression, reason: str) -> list[Term]:
    return [Term(expression.add, reason)] if expression.add else []


def _usual_weapon(draft: Draft, command: Hit) -> list[Term]:
    """The harm on the attacker's own sheet, for a blow of fixed harm whose tags give none."""
    if amount := draft.read(command.who, "weapon"):
        return [Term(amount, "weapon")]
    if not (command.mod or command.item):
        remedies = give("weapon", "WEAPON"), give("mod", "N")
        raise Refusal("how-much", "How much harm does {who} deal?", *remedies, who=draft.name(command.who))
    return []


def _sides(draft: Draft, command: Hit, targets: Side) -> tuple[Side, Side]:
    """All who strike, and all who are struck. An ally defends if only a target is of their own sort.

    The sorts are the PCs with what they own, and the rest.
    """

    def is_with_the_pcs(who: str) -> bool:
        owner = draft.state.owner(who)
        return (owner or draft.sheet(who)).kind in ("pc", world.PARTY)

    striking = [who for who in map(draft.in_play, (command.who, *command.fellows)) if who not in targets]
    allies = [who for who in map(draft.in_play, command.allies) if who not in (*striking, *targets)]

    def defends(ally: str) -> bool:
        sort = is_with_the_pcs(ally)
        return sort != is_with_the_pcs(command.who) and sort in map(is_with_the_pcs, targets)

    defending = list(filter(defends, allies))
    return (*striking, *(who for who in allies if who not in defending)), (*targets, *defending)


@decides(Hit)
def _hit(draft: Draft, command: Hit) -> Hit:
    style, attacker = _style(draft), draft.in_play(command.who)
    targets = tuple(map(draft.in_play, dict.fromkeys((command.target, *command.others))))
    if attacker in targets:
        name = draft.name(attacker)
        raise Refusal("themself", "{who} can't be both sides.", remedy("harm", who=name), who=name)
    typed_tags = weapons.tag_ids(draft, command.tags)
    key, item = weapons.find(draft, attacker, command.item) if command.item else ("", None)
    tags = tuple(dict.fromkeys((*style.own_tags(draft, attacker), *(item.tags if item else ()), *typed_tags)))
    if not item:
        weapons.check_without_a_weapon(draft, tags)
    expression = style.die(draft, attacker)
    from_edges = {target: edges.terms(draft, command.on, attacker, target) for target in targets}
    after = [term.reason for term in from_edges[targets[0]]]
    is_fixed = expression is None
    is_a_sum = bool(command.dice and not command.dice.faces)
    expression, from_perks = perks.on_a_blow(
        draft, attacker, targets[0], expression, tags, after, is_a_sum=is_a_sum
    )
    if command.dice and not expression:
        raise Refusal("no-roll", "Harm is not rolled in {game}.", leave_out("dice"), game=draft.rules.name)
    dice = expression.throw(command.dice, draft.roller) if expression else None
    attacking, defending = _sides(draft, command, targets)
    blows = []
    for target in targets:
        from_tags = weapons.tag_terms(draft, tags, target, is_one_of_several=len(targets) > 1)
        from_sides = style.sides(draft, attacking, (target, *(who for who in defending if who != target)))
        terms = _added(expression, "damage") if expression else []
        if is_fixed:
            terms += [*(from_tags or _usual_weapon(draft, command)), *from_sides]
        else:
            terms += [*from_sides, *from_tags]
        terms += [*from_perks, *from_edges[target]]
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
            pierces=max((tag.pierces for tag in map(draft.rules.tag, tags) if tag), default=0),
            waits=style.waits(draft, target) and total > 0 and not command.soaks,
            allies=attacking[1:],
        )
        blows.append(blow)
    soaks: tuple[str, ...] = ()
    for blow in blows:
        _check_can_be_hurt(draft, blow.who)
        draft.emit(blow)
        if not blow.waits:
            soaks = style.suffer(draft, blow.kept_as(Blow), Harm(blow.who, soaks=command.soaks)).soaks
    return replace(command, item=key, dice=dice, tags=typed_tags, soaks=soaks)


def _check_can_be_hurt(draft: Draft, who: str) -> None:
    sheet = draft.sheet(who)
    if sheet.kind not in draft.rules.fields and not world.is_a_creature(sheet.kind):
        advice = "For each PC, say everyone." if who == ids.PARTY else "Write a note, or name a character."
        raise Refusal("not-a-creature", "{who} can't take harm.", advice, who=sheet.name)


@decides(Harm)
def _harm(draft: Draft, command: Harm) -> Harm:
    style = _style(draft)
    draft.in_play(command.who)
    draft.in_play(command.by)
    _check_can_be_hurt(draft, command.who)
    if command.value:
        blow = _new_blow(draft, style, command)
        command = replace(command, dice=blow.dice)
    elif style.avert and (command.marks or command.soaks) and not (command.dice or command.text):
        return style.avert(draft, command)
    else:
        blow = _waiting_blow(draft, command)
        command = replace(command, on=blow.entry)
    return style.suffer(draft, replace(blow, pierces=limits.NUMBER) if command.ap else blow, command)


def _new_blow(draft: Draft, style: Style, command: Harm) -> Blow:
    expression = parse_expression(command.value) if "d" in command.value.lower() else None
    if expression:
        dice = expression.throw(command.dice, draft.roller)
        terms = _added(expression, "situation")
    else:
        dice = None
        terms = [Term(limits.integer(command.value, "Harm"), "harm")]
        if terms[0].amount < 0:
            raise Refusal("bad-amount", "Harm can't be less than 0.", "To take harm away, use heal.")
        if command.dice:
            raise Refusal(
                "bad-amount",
                "The harm is a flat {harm}, so it has no dice.",
                "To correct that number, fix the entry's amount.",
                "If it is what an attacker's die showed, undo it, and record their attack with its dice.",
                harm=terms[0].amount,
            )
    if command.by and style.die(draft, command.by) is None:
        terms += style.sides(draft, (command.by,), (command.who,))
    terms += edges.terms(draft, command.on, command.by, command.who)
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
    return blow.kept_as(Blow)


def _waiting_blow(draft: Draft, command: Harm) -> Blow:
    waiting = draft.state.waiting_for(command.who, command.on)
    if not waiting or command.dice:
        name = draft.name(command.who)
        is_anothers = not waiting and any(blow.entry == command.on for blow in draft.state.blows)
        instead = remedy("move-blow", entry=command.on, who=name) if is_anothers else remedy("harm", who=name)
        raise Refusal("no-blow", "No such blow is waiting for {who}.", instead, who=name)
    return waiting[-1]


@decides(Heal)
def _heal_by_hand(draft: Draft, command: Heal) -> Heal:
    heals = _style(draft).heal
    if heals is None:
        look_up = remedy("look-up", topic="heal")
        raise Refusal("healing-is-a-move", "Healing is a move in {game}.", look_up, game=draft.rules.name)
    draft.in_play(command.who)
    draft.in_play(command.by)
    if "d" in command.value.lower():
        return _heal_by_dice(draft, heals, command)
    if command.dice:
        raise Refusal("no-roll", "That healing is not rolled.", "Give dice, such as 1d8.", leave_out("dice"))
    if command.value:
        command = replace(command, amount=limits.integer(command.value, "Healing"))
    if command.amount < 1:
        raise Refusal("bad-amount", "Can't heal {amount} harm.", "Give 1 or more.", amount=command.amount)
    heals.apply(draft, command)
    return command


def _heal_by_dice(draft: Draft, heals: Healing, command: Heal) -> Heal:
    """Nothing is refused once the dice are thrown: they heal what there is to heal."""
    who, expression = command.who, parse_expression(command.value)
    if (missing := heals.missing(draft, who)) < 1:
        raise Refusal("unhurt", "{who} is not hurt.", draft.see_sheet(who), who=draft.name(who))
    dice = expression.throw(command.dice, draft.roller)
    total = dice.value + expression.add
    draft.emit(DiceRolled(str(expression), dice, total))
    if total > 0:
        heals.apply(draft, replace(command, amount=min(total, missing)))
    return replace(command, amount=0, dice=dice)


@does("inflict", signed=False, aimed=True, lasting=True)
def _inflict(scope: MoveScope, effect: Effect) -> None:
    """A blow like any other: armor counts, and a PC with boxes chooses how to take it."""
    first, amount = scope.subject(effect), scope.amount(effect)
    for who in (first, *(scope.others if effect.who == "target" else ())) if amount else ():
        _inflict_on(scope, effect, who, amount)


def _inflict_on(scope: MoveScope, effect: Effect, who: str, amount: int) -> None:
    draft, style = scope.draft, _style(scope.draft)
    _check_can_be_hurt(draft, who)
    blow = BlowStruck(
        who,
        draft.number,
        amount,
        by="" if who == scope.who else scope.who,
        terms=(Term(amount, "harm"),),
        pierces=limits.NUMBER if effect.ap else 0,
        waits=style.waits(draft, who) and all(blow.entry != draft.number for blow in draft.state.blows),
    )
    draft.emit(blow)
    if not blow.waits:
        style.suffer(draft, blow.kept_as(Blow), Harm(who))


@does("heal", signed=False, aimed=True, lasting=True)
def _heal(scope: MoveScope, effect: Effect) -> None:
    draft, who, heals = scope.draft, scope.subject(effect), _style(scope.draft).heal
    effect = perks.on_healing(scope, effect, who)
    if heals and (amount := min(scope.amount(effect), heals.missing(draft, who))) > 0:
        heals.apply(draft, Heal(who, amount, by=scope.who))


@checks_effect("inflict", "heal")
def _check_effect(key: str, effect: Effect, context: Context) -> Faults:
    style = styles.get(context.rules.harm.style)
    if style is None:
        yield Fault(key, "the game has no harm rules", "Give harm.style, or use mark or clear.")
    elif effect.do == "heal" and not style.heal:
        yield Fault(key, "these harm rules don't heal by a number", 'Use do = "clear" on the boxes.')
