"""Items: `tolly buys a lantern`, `kesh picks up an axe`, `maren hands tolly her shield`."""

from collections.abc import Iterator

from cli.prompt.reader import english
from cli.prompt.reader.deed import Meant, Said, deed, flags, insist, meant, together
from cli.prompt.reader.deeds.sheets import changed, sides
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import GUESS, PLAIN, SLIGHT
from cli.prompt.reading import Command
from ledger.mechanics.inventory import catalogue

_WAYS = {"got": "take", "give": "give", "sell": "give", "use": "spend", "drop": "lose"}
"""Which way a thing goes with each sort of verb, if not simply to its subject."""


def _price(said: Said) -> str:
    """A price is for the lot, unless it says `each`. One that won't divide can't be recorded."""
    if not (price := said.first("PRICE")):
        return ""
    count = 1 if said.has("each apiece") else max(int(said.one("COUNT") or 1), 1)
    cost, rest = divmod(int(price.number), count)
    insist(not rest, price.part("FIELD") in ("", said.rules.inventory.money))
    return str(cost)


@deed(
    "ITEM|THING|DESCRIBED_ITEM|ALL& GOODS WHO2", "COUNT PRICE TAG+ PROPERTIES+ AMOUNT WHY", "LABEL LEFT BACK"
)
def _goods(said: Said) -> Iterator[Meant]:
    """One verb may be for several things, if joiners part them: `finds a crown and 40 coins`."""
    things, verb = said["ITEM THING DESCRIBED_ITEM ALL AMOUNT"], said["GOODS"][0]
    insist("inventory" in said.rules.modules, all(one.follows("and , +") for one in things[1:]))
    insist(not (things[1:] and said["COUNT PRICE TAG PROPERTIES"]))
    insist(all(tag.start >= things[0].end or not tag.value[0].isdigit() for tag in said["TAG"]))
    insist(not any(said.also(tag, "SECRECY") for tag in said["TAG"]))
    insist(not (verb.first.key == "have" and any(one.start == verb.start for one in said.found("MOVE"))))
    way = verb._replace(value=_WAYS.get(verb.value, "gain"))
    parts = [
        next(changed(said, way, one, one), None) if one.kind == "AMOUNT" else _one_thing(said, one, verb)
        for one in things
    ]
    insist(all(parts))
    yield together(list(filter(None, parts)))


def _one_thing(said: Said, thing: Mention, verb: Mention) -> Meant:
    """Supplies and rations are counted on the sheet, and are no items."""
    name, count, cost = thing.part("ITEM", "THING", "ALL"), said.one("COUNT"), _price(said)
    way = "buy" if cost and verb.value in ("found", "got") else verb.value
    insist(name not in said.rules.fields["pc"], not said.also(thing, "FIELD"))
    insist(thing.start or not said.also(thing, "LABEL"))
    insist(said.is_terse or all(one.end <= thing.start or one.part("TIMES") for one in said["COUNT"]))
    if way == "use" and (target := said.after("on")) and said["WHO"][1:]:
        return meant("item", "use", said.one("WHO"), name, count, target=target.value)
    giver, taker = sides(said, verb, _WAYS.get(way, "gain"))
    properties = {one.part("PROPERTY"): one.number for one in said["PROPERTIES"]}
    details = flags(tag=said.values("TAG"), **properties)
    if way in ("wear", "stow"):
        insist(name in said.context.sheet(taker).items)
        return meant("item", way, taker, name)
    if giver and (name == "all" or name in said.context.sheet(giver).items) and not details and way != "buy":
        goes_on = any(token.kind == "N" for token in said.chart.tokens[said.places.stop :])  # and heals 7
        is_used = way == "use" and not goes_on and said.context.decision(("item", "use", giver, name))
        is_only_wielded = way == "use" and not is_used and said.has("use") and not said.has("up")
        is_only_shown = way == "give" and (said.after("at") or not (taker or said.has("to")))
        command = "sell" if way == "sell" else "use" if is_used else "drop"
        one = meant("item", command, giver, name, count, cost=cost, to=taker)
        return one.unsure(is_only_wielded, is_only_shown, name == "all" and said.passed)
    insist(taker, thing.kind in ("ITEM", "THING"), not (giver and said.context.sheet(giver).kind == "pc"))
    bought = meant("item", "buy", taker, name, count, *flags(cost=cost), *details)
    one = bought if way == "buy" else _added(said, taker, name, details)
    return one.costing(_doubt(said, thing, taker, verb))


def _added(said: Said, who: str, name: str, details: Command = ()) -> Meant:
    """An item of the table's own needs some detail, or it is taken for a slip."""
    is_described = details or catalogue.called(said.rules.items, name)
    carried = (sheet.items[name] for sheet in said.context.state.active() if name in sheet.items)
    name = name if name in said.rules.items else next((held.item.name for held in carried), name)
    return meant("item", "add", who, name, said.one("COUNT"), *details, load="" if is_described else "0")


def _doubt(said: Said, thing: Mention, taker: str, verb: Mention) -> int:
    """The cost of supposing that someone has come by a thing. One can find a door, and get an idea."""
    is_labelled = bool(said.found("LABEL"))
    is_found = is_labelled or verb.value in ("found", "buy")
    if thing.kind == "ITEM":
        sheets = said.context.state.active() if said.has("the") else [said.context.sheet(taker)]
        has_it = any(thing.value in one.items for one in sheets) and not (is_found or said["COUNT WHO"][1:])
        if has_it or (verb.start > thing.start and not (said.is_terse or is_labelled)):
            return GUESS
        return PLAIN if thing.cost and not (said.is_terse and thing.loose) else 0  # `a key` is no lock pick
    words = [said.chart.at(at) for at in thing.places]
    is_listed = any(thing.holds(one) and one.end == thing.end and not one.cost for one in said.found("ITEM"))
    is_a_noun = said.is_terse and words[1:] and not any(word.key.endswith(("ed", "ing")) for word in words)
    is_got = is_a_noun and verb.first.means("get")
    is_a_thing = is_found or is_listed or is_got or thing.first.kind == "QUOTED"
    is_a_slip = any(one.cost == SLIGHT for one in said.also(thing, "FIELD UNIT"))
    is_a_move = any(one.start == thing.start and not one.cost for one in said.found("MOVE"))
    is_intangible = is_a_move or {thing.first.stem, thing.last.stem} & english.INTANGIBLE
    is_sure = is_a_thing and thing.start >= verb.end and not is_a_slip and (is_labelled or not is_intangible)
    return 0 if is_sure else GUESS


@deed("GOODS AMOUNT PRICE WHO")
def _stock_up(said: Said) -> Iterator[Meant]:
    """`buys 5 rations for 3 coins`, where rations are counted on the sheet."""
    who, name, money = said.one("WHO"), said["AMOUNT"][0].part("FIELD"), said.rules.inventory.money
    field = said.context.field(who, name)
    insist(said.one("GOODS") == "buy", field and field.type == "counter", name != money)
    count = int(said.number("AMOUNT") or 1) if said.has("each apiece") else 1
    bought = meant("gain", who, name, said.number("AMOUNT"))
    yield together([bought, meant("spend", who, money, str(int(_price(said)) * count))])


@deed("ITEM|THING WHO", "COUNT WHY", "LABEL", scattered=True)
def _somehow(said: Said) -> Iterator[Meant]:
    """`ila gear: rope`. With a verb that is not known, someone may come by a thing or part with it."""
    thing, who = said["ITEM THING"][0], said["WHO"][0]
    insist("inventory" in said.rules.modules, who.places, who.end <= thing.start, not thing.loose)
    insist(not said.also(thing, "FIELD"))
    if not said.passed and any(one.value == "item" and not one.cost for one in said.found("LABEL")):
        yield _added(said, who.value, thing.value).costing(PLAIN)
    elif 0 < sum(who.end <= at < thing.start for at in said.passed) < 4 and not said.passed[6:]:
        is_held = thing.value in said.context.sheet(who.value).items
        dropped = meant("item", "drop", who.value, thing.value, said.one("COUNT"))
        yield (dropped if is_held else _added(said, who.value, thing.value)).unsure(True)
