"""Raising and lowering a field: `tolly gets 2 xp`, `kesh is no longer scared`, `maren pays tolly 5`."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from cli.prompt.reader import english
from cli.prompt.reader.chart import TROUBLES
from cli.prompt.reader.deed import Meant, Said, deed, flags, insist, meant, together
from cli.prompt.reader.deeds.healing import healed, with_hit_points
from cli.prompt.reader.deeds.values import now_at
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLAUSE, CLEAR, PLAIN, SLIGHT
from cli.prompt.reader.vocabulary import ANY_HOLD
from ledger.domain import fields, ids, world
from ledger.mechanics.inventory import catalogue
from ledger.rulesets.field import Field
from projections.table import offers

_LOSING = ("spend", "lose", "clear")


class _Change(NamedTuple):
    """What a clause says of one field of one sheet. `way` is its verb, and `typed` its number or its sign."""

    who: str
    name: str
    way: str
    typed: str
    amount: Mention
    why: str

    @property
    def number(self) -> str:
        return self.typed.lstrip("+-")

    @property
    def sign(self) -> str:
        return self.typed[:1].strip("0123456789a")

    def by(self, verb: str, number: str) -> Meant:
        return meant(verb, self.who, self.name, number, for_=self.why)


def sides(said: Said, verb: Mention | None, way: str) -> tuple[str, str]:
    """Return who parts with something and who gets it, either perhaps nobody."""
    source, goal = said.after("from off"), said.after("to -> into")
    rest = [one for one in said["WHO"] if one is not source and one is not goal]
    has_a_subject = rest and (not verb or rest[0].end <= verb.start or (way == "give" and (rest[1:] or goal)))
    subject, other = rest.pop(0) if has_a_subject else None, next(iter(rest), None)
    if way in ("give", "share"):
        giver, taker = subject or source, goal or other
    elif way in _LOSING:
        giver, taker = (subject or source, goal) if subject or source else (goal or other, None)
    elif source or (way == "take" and subject and other):
        giver, taker = (source, subject or goal or other) if source else (other, subject)
    else:
        giver, taker = (subject, goal) if subject and goal and not verb else (None, subject or goal or other)
    is_passive = verb and subject and verb.follows("be get") and not verb.first.key.endswith("ing")
    insist(bool(giver) + bool(taker) == len(said["WHO"]), not (is_passive and way in ("give", "take")))
    insist(not any(one.follows("for") for one in said["WHO"][1:]))
    return giver.value if giver else "", taker.value if taker else ""


def _names(said: Said, who: str, name: str, other: str = "") -> list[str]:
    """The fields that a name may stand for on this sheet, as typed. `hold` is whichever they have."""
    state, sheet, field = said.context.state, said.context.sheet(who), said.context.field(who, name)
    if name == ANY_HOLD and not field:
        held, made = offers.holds(state, sheet), said.context.last_move
        if made and {*held} <= {made.move} and made.who == sheet.id and said.context.field(who, made.move):
            held, other = [made.move], other or (made.target and state.name(made.target))
        declared = fields.declared(state, sheet).items()
        every = (key for key, one in declared if one.type == "hold" and not one.bonus)
        return [one for key in held or every for one in _names(said, who, key, other)]
    if not field or field.derive or field.holds_words:
        return []
    if other:
        return [ids.member_field(name, other)] if field.per == "character" else []
    if not field.per or "." in name or field.is_aimed:
        return [name]
    others = [pc.name for pc in state.active("pc") if pc is not sheet and field.per == "character"]
    return [ids.member_field(name, others[0])] if len(others) == 1 else []


@deed("AMOUNT& CHANGE WHO2", "N|SIGNED|TIMES WHY UNTIL", "LEFT LABEL BONUS BACK")
@deed("AMOUNT& WHO2", "N|SIGNED|TIMES WHY UNTIL", "LEFT LABEL BONUS")
def _change(said: Said) -> Iterator[Meant]:
    """A number may stand apart: `xp kesh 2`. After `to` or `has` it is a value. `get` only looks."""
    amounts, apart, verb = said["AMOUNT"], said.first("N SIGNED TIMES"), said.first("CHANGE")
    if apart:
        insist(not amounts[1:], not amounts[0].number, not said.chart.is_parted(apart, amounts[0]))
    insist(not any(one.number and one.follows("to =") for one in said["AMOUNT N SIGNED"]))
    insist(len({one.part("FIELD") for one in amounts}) == len(amounts))
    insist(not (verb and verb.first.key == "get" and not verb.start))
    is_a_value = said.one("CHANGE") in ("", "become") and any(one.number for one in said.picked)
    is_a_value &= said.has("be have =") and not said.has("more extra another")
    is_shared = said["WHO"][0].parts and said.part("AMOUNT", "FIELD") == said.rules.inventory.money
    is_for_each = not verb or verb.value == "share" or said.has("each apiece both")
    is_unclear = (is_shared and not is_for_each) or (amounts[1:] and said.has("just but"))
    lasting = flags(
        until=[one.part("RUN") or f"{one.number or 1} {one.part('SPAN')}s" for one in said["UNTIL"]]
    )
    for way in islice(product(*(list(changed(said, verb, one, apart or one)) for one in amounts)), 4):
        whole = together(way).costing(PLAIN * is_a_value).unsure(is_unclear)
        for verb_used, who, name, *_ in whole.commands if lasting else ():
            insist(
                verb_used in ("gain", "mark") and (said.context.field(who, name) or Field()).type != "counter"
            )
        yield whole._replace(commands=tuple(command + lasting for command in whole.commands))


@deed("CHANGE WHO2 N", "WHY")
def _pay(said: Said) -> Iterator[Meant]:
    """`ana pays the orc 3` is money."""
    number, money = said["N"][0], said.rules.inventory.money
    insist(money, said.has("pay"))
    amount = number._replace(parts=(Mention("FIELD", money, number.end, number.end),))
    yield from changed(said, said["CHANGE"][0], amount, amount)


@deed("PICK WHO2 WHY|REST")
def _ask(said: Said) -> Iterator[Meant]:
    """`static asks balls: is that the truth?`, with a hold that is spent on such questions."""
    context, who = said.context, said.one("WHO")
    insist(said.has("ask"), said.picked[0].kind == "WHO" != said.picked[-1].kind)
    for name in offers.holds(context.state, context.sheet(who)):
        if (context.field(who, name) or Field()).menu:
            yield meant("spend", who, name, for_=said.one("WHY REST")).costing(CLAUSE - CLEAR)


def changed(said: Said, verb: Mention | None, amount: Mention, numbered: Mention) -> Iterator[Meant]:
    """Yield each thing that a verb, or none, could do with an amount, whose number is in `numbered`.

    Of what passes to or from someone who has no such field, only one side is recorded.
    """
    rules, name, (first, *others) = said.rules, amount.part("FIELD"), said.values("WHO")
    typed = numbered.number or numbered.part("ALL") or amount.part("SIGN")
    way, why, field = verb.value if verb else "", said.one("WHY"), said.context.field(first, name) or Field()

    def on_one_sheet(who: str, way: str, why: str, other: str = "") -> Iterator[Meant]:
        for one in _names(said, who, name, other):
            yield from _one_sheet(
                said, _Change(who, one, way, typed or "1" * bool(other and way != "gain"), amount, why)
            )

    if others and (name == ANY_HOLD or field.per == "character"):  # vega hx doc +1
        yield from on_one_sheet(first, way, why, others[0])
        return
    giver, taker = sides(said, verb, way)
    can_give, can_take = (bool(who and _names(said, who, name)) for who in (giver, taker))
    own = (rules.rolls.xp, rules.bound("hp"), rules.bound("harm"))
    is_personal = name in own or field.type in ("stat", "boxes")
    passes = not (is_personal or typed.startswith(("+", "-")))
    insist(way != "give" or taker or not is_personal, way != "take" or (verb and verb.start < amount.end))
    if way == "share" and giver and not taker and typed.isdigit():
        each, rest = divmod(int(typed), len(said.context.crowd(giver)))
        insist(each, not rest, each < int(typed))
        yield meant("gain", giver, name, str(each), for_=why)
    elif passes and can_give and can_take:
        yield meant("give", giver, taker, name, typed if typed.isdigit() else "")
    elif can_give and (passes or not taker or way in _LOSING):
        bought = catalogue.called(rules.items, why) if why and name == rules.inventory.money else ""
        if bought and typed.isdigit() and not rules.items[bought].service:
            yield meant("item", "buy", giver, bought, cost=typed).costing(-CLEAR)
        reason = " for ".join(filter(None, (taker and f"to {taker}", why)))
        lacks_a_taker = said.has("give hand pass") and not (reason or said.passed)
        ways = on_one_sheet(giver, way if way in _LOSING else "spend" if way == "give" else "lose", reason)
        yield from (one.unsure(lacks_a_taker) for one in ways)
    elif can_take:
        reason = " ".join(filter(None, (giver and f"from {giver}", why)))
        yield from on_one_sheet(taker, way if way in ("mark", "become", "") and not giver else "gain", reason)


def _one_sheet(said: Said, change: _Change) -> Iterator[Meant]:
    """Harm and hit points go up and down by the game's way of harm."""
    rules, (who, name, way, typed, _, _) = said.rules, change
    field, number, sign = said.context.field(who, name) or Field(), change.number, change.sign
    is_hp, is_harm = (bool(rules.harm.style) and name == rules.bound(role) for role in ("hp", "harm"))
    is_suffered = is_hp and said.has("take suffer") and not said.found("BACK")
    goes_down = way in _LOSING or sign == "-" or is_suffered or (is_hp and way == "mark")
    insist(sign != "+" or way not in _LOSING or field.signed, goes_down or typed != "all")
    insist(not ((is_hp or is_harm) and said.found("HEAL")), way or sign or not is_harm)
    if typed == "all":
        yield change.by("clear", "")
    elif way == "clear" and field.type == "counter" and said.found("HEAL"):  # recovers 1 ammo
        yield change.by("gain", number).unsure(not number)
    elif is_hp and number and (way or sign):
        signed = -int(number) if goes_down else int(number)
        yield meant("harm", who, number) if is_suffered else with_hit_points(said, who, signed)
    elif is_harm and number:
        yield healed(said, who, number) if goes_down else meant("harm", who, number).costing(CLEAR)
    elif field.type == "boxes":
        yield from _boxes(said, change, field)
    elif way or sign:
        yield from (_lowered if goes_down else _raised)(said, change, field)
        if field.type == "stat" and not (way or field.per or typed == "-"):  # a sheet says `cool +2`
            outright = meant("set", who, name, typed.removeprefix("+")).costing(SLIGHT, "set it")
            yield outright if number else meant("move", who, stat=name).costing(SLIGHT, "roll it")
    else:
        yield from _unsigned(said, change, field)


def _is_counted(said: Said, change: _Change) -> bool:
    return bool(change.typed) or said.chart.at(change.amount.start - 1).key in ("a", "an", "another")


def _raised(said: Said, change: _Change, field: Field) -> Iterator[Meant]:
    """`takes cover` changes nothing, and `ila observe +1` makes that move."""
    is_xp, move = change.name == said.rules.rolls.xp, said.rules.moves.get(change.name)
    insist(change.way != "become" or change.sign, change.typed or field.type in ("counter", "forward"))
    insist(not (said.found("IMPROVE") and said.has("take")))  # to take an improvement is to spend it
    is_a_move = move and not move.learned and change.amount.parts[0].kind == "FIELD"
    insist(not is_a_move or (change.way and said["CHANGE"][0].start < change.amount.start))
    if change.way == "mark" and not (is_xp or change.sign):
        yield from (change.by(verb, change.number) for verb in ("gain", "spend"))
        return
    one = change.by("mark" if change.way == "mark" else "gain", change.number)
    yield one.unsure(not (is_xp or field.type == "forward" or _is_counted(said, change)))


def _lowered(said: Said, change: _Change, field: Field) -> Iterator[Meant]:
    """`loses his cool` changes nothing."""
    way, number = change.way, change.number
    insist(field.type != "stat" or (change.typed and way != "clear"))
    if (way == "clear" and not number) or (field.signed and not change.typed):
        yield change.by("clear", "")
    elif field.type == "stat" or (field.signed and way != "spend"):
        yield change.by("gain", f"-{number or 1}")
    else:
        is_of_a_blow = change.name == said.rules.bound("armor") and said.chart.sure("UNIT")
        is_vague = is_of_a_blow or (way == "lose" and not _is_counted(said, change))
        yield change.by("spend", number or "1" * bool(change.sign)).unsure(is_vague)


def _boxes(said: Said, change: _Change, field: Field) -> Iterator[Meant]:
    """To spend a box of armor is to mark it. To lose one could be either. `ana scares him` marks nothing."""
    (_, name, way, _, amount, _), word = change, change.amount.last
    insist(not (name in ("dead", "defeated") and amount.cost), said["WHO"][0].of not in world.COUNTDOWNS)
    insist(not (said.has("pick") and said.context.state.choices), not (said.has("take") and said.has("it")))
    is_a_verb = word.stem == english.stem(name) and word.key != name and way != "mark"
    is_clipped = said.is_terse and name.startswith(word.key)
    is_an_aside = not (way or said.is_terse or said.places.stop == len(said.chart.tokens))
    if way not in _LOSING and change.sign != "-":
        verbs = ["mark"]
    elif field.group in TROUBLES or field.lowers or change.sign == "-" or way == "clear":
        verbs = ["clear"]
    else:
        verbs = ["mark"] if way == "spend" else ["mark", "clear"]
    idioms = "to on in at" if name == "dead" else "to"  # dead on arrival, scared to death
    for verb in verbs:
        one = change.by(verb, change.number or "1" * (change.sign == "-"))
        yield one.unsure(is_a_verb and not is_clipped, is_an_aside, said.chart.after(amount).means(idioms))


def _unsigned(said: Said, change: _Change, field: Field) -> Iterator[Meant]:
    """With no verb and no sign, a number is a gain or the new value. To a bot, `!xp ila` may only ask."""
    rules, name, number = said.rules, change.name, change.number
    if name == rules.rolls.xp:
        one = change.by("mark", number)
        yield one if number else one.costing(PLAIN * said.context.is_for_a_bot).unsure(said.passed)
        return
    insist(number)
    if change.amount.part("FIELD") == ANY_HOLD:
        yield change.by("gain", number).unsure(said.passed)
        if offers.holds(said.context.state, said.context.sheet(change.who)):
            yield now_at(said, change.who, name, number).costing(SLIGHT, "set it")
    elif said.passed and field.type == "counter":  # a verb that is not known may go either way
        yield from (change.by(verb, number).unsure(True) for verb in ("gain", "spend"))
    elif field.type != "hold" and not (field.type == "stat" and (int(number) > 4 or said.has("+"))):
        is_a_bonus = field.type in ("forward", "ongoing")
        is_goods = field.group == "purse" and name not in (rules.bound("hp"), rules.bound("armor"))
        if is_a_bonus or is_goods:
            yield change.by("gain", number).costing(0, "add it")
        if not (is_a_bonus or (is_goods and (change.why or said.has("to for each")))):
            yield now_at(said, change.who, name, number).costing(SLIGHT, "set it").unsure(said.passed)
