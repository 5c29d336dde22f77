"""Healing, and hit points by the number: `rook heals 1`, `doc patches rook up for 2`, `ogre -7`."""

from collections.abc import Iterator

from cli.prompt.reader.deed import Meant, Said, deed, insist, meant
from cli.prompt.reader.deeds.harm import first_named
from ledger.domain import fields, world
from ledger.mechanics.harm import blows


def _is_healed_by_a_move(said: Said) -> bool:
    style = blows.styles.get(said.rules.harm.style)
    return bool(style and not style.heal)


def healed(said: Said, who: str, amount: str, by: str = "", dice: str = "") -> Meant:
    """Return the command that heals so much. Where healing is a move, harm still comes off a count of it."""
    count = said.rules.bound("harm")
    if _is_healed_by_a_move(said) and said.context.field(who, count):
        return meant("clear", who, count, amount)
    return meant("heal", who, amount, by=by, dice=dice)


def with_hit_points(said: Said, who: str, change: int) -> Meant:
    """Return the command that changes hit points by just so much, by the game's way of harm."""
    has_armor = said.rules.harm.style == "points" and said.context.number(who, said.rules.bound("armor")) > 0
    return healed(said, who, str(change)) if change > 0 else meant("harm", who, str(-change), ap=has_armor)


@deed(
    "HEAL|BACK WHO2",
    "HARM|N|AMOUNT|ALL|POINTS DICE FACES|SUM|CALLED WHY",
    "UNIT BACK ROLL TAKE HEAL SEGMENT",
    scattered=True,
)
def _heal(said: Said) -> Iterator[Meant]:
    """The subject is the patient, unless another is named."""
    people, verb, amount = said["WHO"], said["HEAL BACK"][0], said.first("HARM N AMOUNT ALL POINTS")
    kind, thrown = amount.kind if amount else "", said.number("FACES SUM CALLED")
    is_by_a_pc = people[1:] or people[0].of == "pc"
    may_be_the_move = _is_healed_by_a_move(said) and is_by_a_pc and kind in ("", "N")
    insist(all(world.is_a_creature(one.of) for one in people), not may_be_the_move)
    insist(not amount or amount.part("FIELD") in ("", said.rules.bound("hp"), said.rules.bound("harm")))
    insist(verb.kind == "HEAL" or kind == "ALL" or (kind in ("HARM", "AMOUNT") and said.has("get")))
    healer = said.after("by from") or first_named(said)
    patient = next((one for one in people if one is not healer), healer)
    number = amount.part("ALL", "SIGNED", "N").lstrip("+") if amount else ""
    insist(not thrown or (said["DICE"] and not number), not (kind == "N" and amount and amount.follows("to")))
    if number == "all":
        number = str(_missing(said, patient.value))
    elif not number and said["DICE"]:
        number, thrown = (thrown, "") if said["CALLED"] else (said.one("DICE"), thrown)
    is_apart = not people[1:] and patient.first.opens and said.passes(patient, verb)

    one = healed(said, patient.value, number or "1", healer.value if people[1:] else "", thrown)
    yield one.unsure(is_apart, not number and (said.passed or not said.has("heal")))


def _missing(said: Said, who: str) -> int:
    context, name = said.context, said.rules.bound("hp")
    if said.rules.harm.style != "points" or not (field := context.field(who, name)):
        return context.number(who, said.rules.bound("harm"))
    return (fields.span(context.state, context.sheet(who), field).high or 0) - context.number(who, name)


@deed("SIGNED WHO")
def _by_a_sign(said: Said) -> Iterator[Meant]:
    """`ogre -7` names no field, and is likeliest to be hit points."""
    insist(said.is_terse, said.rules.harm.style, world.is_a_creature(said["WHO"][0].of))
    yield with_hit_points(said, said.one("WHO"), int(said.one("SIGNED"))).unsure(True)
