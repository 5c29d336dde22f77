"""Dealing harm: `troll hits kesh 1,2,5`, `juniper shoots dremmer with the shotgun`, `ava deals 6`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from cli.prompt.grammar import finders, harm_words, vocabulary
from cli.prompt.grammar.finders import SIGNED
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.harm_words import AMOUNT, SOME_HARM
from cli.prompt.grammar.scope import Scope, Who
from cli.prompt.grammar.terms import PART, Finder, Term, either
from cli.prompt.reading import Command, Commands
from ledger.dice.notation import parse_expression
from ledger.dice.throws import Expression, Pool
from ledger.domain import fields
from ledger.domain.errors import Refusal
from ledger.domain.state import Character
from projections.table import offers

_STRIKING = """hit, attack, strike, shoot, stab, slash, cut, bite, claw, maul, punch, kick, smash, smack,
    whack, bash, club, slam, hack, swing, fire, open up on, open fire, blast, slice, chop, gore, sting, crush,
    spear, skewer, knife, clobber, lash, wallop, thump, rake, swipe, zap, burn, lunge, lay into, land a blow,
    land a hit, gun down, shank, impale, cleave, ram, trample, throw, hurl, hurt, wound, harm, damage"""
_DEALING = "deal, inflict, do, cause, roll damage, damage roll, damage die, deal damage, inflict harm"
_ROLLED = "roll dice die get come up show throw be = damage d4 d6 d8 d10 d12 3d6 with"
_SAYING = saying({"strike": _STRIKING, "deal": _DEALING}, terse="hit")


def _verbs(scope: Scope, who: Who | None) -> Finder:
    """A weapon in hand is a verb too: `rook knifes dremmer`."""
    said = _SAYING(scope, who)
    if scope.terse or not who:
        return said
    in_hand = vocabulary.carried(scope, who.sheet).only(
        lambda key: offers.is_a_weapon(who.sheet.items[key].item)
    )
    return either("", said.dearer(1), in_hand.giving(lambda key: f"with {key}").unlisted())


@Frame(_verbs, agent=True, terse=True)
def _blow(clause: Clause) -> Shape | None:
    is_only_the_victim = clause.is_an_order and clause.has("harm damage hurt wound") and not clause.has("by")
    if not harm_words.can_be_hurt(clause) or is_only_the_victim:
        return None
    is_a_bare_amount = clause.verb == "deal" and not clause.has("roll die")
    slots = [*_slots(clause), Slot("amount", AMOUNT, "for deal do inflict", bare=is_a_bare_amount)]
    idle = "damage harm for roll back get have"
    return Shape(slots, partial(_build, clause), idle, colour=lambda at: at > clause.said.start)


@Frame()
def _no_verb(clause: Clause) -> Shape | None:
    """`orsk 2 harm to kesh`. Just after a move, `ava 6 damage` may be hers to deal or to take."""
    if not harm_words.can_be_hurt(clause) or clause.first(SOME_HARM) is None:
        return None
    target = vocabulary.someone_else(clause.scope, clause.sheet, clause.scope.anyone)
    is_understood = (
        clause.sheet.kind == "pc" and _opponent(clause) and clause.scope.rules.harm.style == "points"
    )
    slots = [
        Slot("target", target, "to on against", bare=False, needed=not is_understood),
        Slot("amount", SOME_HARM, needed=True),
        harm_words.piercing(clause.scope),
    ]
    return Shape(slots, partial(_build, clause)) if clause.named.start <= clause.start + 1 else None


def _slots(clause: Clause) -> list[Slot]:
    scope, sheet = clause.scope, clause.sheet
    target = vocabulary.someone_else(scope, sheet, scope.anyone).called("a target")
    if scope.terse:  # it comes first, whatever else the word could be
        target = target.costing(0).where(lambda tokens, at: at == clause.said.end)
    else:  # to hit kesh's shield is not to hit her with one
        target = target.changed(lambda found: None if clause.tokens[found.end - 1].is_possessive else found)
    tags = scope.among(
        "a tag", [Term(tag, (tag,), scope.also(f"tags.{tag}")) for tag in scope.rules.tags], whole=True
    )
    sorts = {other.id if other.kind == "pc" else other.kind: other for other in scope.state.active()}
    soaks = either("a way to soak it", *(harm_words.soaks(scope, other) for other in sorts.values()))
    piercing = harm_words.piercing(scope)
    return [
        Slot("target", target, "at to on against versus into", needed=not _opponent(clause), terse=True),
        Slot("--with", vocabulary.weapon(scope, sheet), "with use", terse=True),
        Slot("--dice", finders.dice(scope, _damage_dice(scope, sheet)), _ROLLED, terse=True),
        Slot("amount", SOME_HARM.unlisted(), "for deal do inflict"),
        Slot("", finders.of_kind("", "dice"), "on", bare=False),
        Slot("--tag", tags, "with", many=True, terse=True),
        Slot("--mod", SIGNED, "with at", many=True, terse=True),
        Slot("--soak", soaks, "soak with", bare=False, many=True, terse=True),
        Slot("--ap", piercing.finder.dearer(PART)),
        *harm_words.common_slots(scope),
    ]


def _damage_dice(scope: Scope, sheet: Character) -> list[Expression]:
    style = scope.rules.harm.style
    with suppress(Refusal):
        if style == "points":
            return [parse_expression(str(fields.value(scope.state, sheet, scope.rules.bound("damage"))))]
    return [Expression((Pool(3, 6, "m"),))] if style == "boxes" else []


def _opponent(clause: Clause) -> str:
    """The other side of a move that was made earlier in the line, or just before it."""
    scope = clause.scope
    if scope.terse or not clause.who:
        return ""
    for command in clause.before:
        if "--target" in command and command[0] == "move":
            sides = [command[1], command[command.index("--target") + 1]]
            return sides[1 - sides.index(clause.who)] if clause.who in sides else ""
    made = None if clause.verb == "strike" and not clause.has("back") else scope.last_move()
    if not (made and made.target and clause.sheet.id in (made.who, made.target)):
        return ""
    return scope.state.name(made.target if made.who == clause.sheet.id else made.who)


def _build(clause: Clause, filled: Filled) -> Iterator[Command | Commands]:
    scope, victim = clause.scope, filled.one("target") or _opponent(clause)
    if "amount" not in filled:
        if "--ap" not in filled:
            filled.setdefault("--with", _weapon_understood(clause, filled))
            yield ("hit", clause.who, victim, *filled.flags())
    elif "--mod" not in filled and not clause.subject.crowd:
        if any(scope.rules.tags[tag].pierces for tag in filled.pop("--tag", ())):
            filled["--ap"] = ["--ap"]
        filled.pop("--with", None)
        filled["--from"] = [clause.who]
        yield from harm_words.taking(scope, victim, filled)


def _weapon_understood(clause: Clause, filled: Filled) -> list[str]:
    """The one that the verb names; or their only one, where a blow would be refused without."""
    scope, sheet = clause.scope, clause.sheet
    if clause.verb.startswith("with "):
        return [clause.verb.removeprefix("with ")]
    own_harm = fields.number(scope.state, sheet, scope.rules.bound("weapon"))
    has_its_harm = own_harm or "--tag" in filled or "--mod" in filled
    if scope.terse or scope.rules.harm.style != "clock" or has_its_harm or filled.passed:
        return []
    weapons = [key for key, held in sheet.items.items() if offers.is_a_weapon(held.item)]
    return weapons if len(weapons) == 1 and clause.has("shoot fire hit attack blast") else []
