"""Items: `tolly buys a lantern`, `kesh picks up an axe`, `juniper drops the shotgun`."""

from collections.abc import Iterator

from cli.prompt.grammar import english, finders, vocabulary
from cli.prompt.grammar.finders import COUNT, NUMBER, joined, last_of
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import PART, Finder, Found, either, is_a_slip, phrases
from cli.prompt.grammar.tokens import Token, Tokens
from cli.prompt.reading import Command

_GETTING = {
    "buy": "buy, purchase, item buy, pay for, rent, hire",
    "find": "find, pick up, loot, acquire, obtain, scavenge, pocket, craft, item add, add item, gain item",
    "get": "get, take, grab, receive, gain, steal, carry, equip, add, give, have",
}
_PARTING = {
    "drop": """drop, lose, discard, throw away, leave, leave behind, use up, cross off, break, broken,
        abandon, ditch, destroy, drink, eat, consume, item drop, remove, toss, get rid of, be gone,
        shatter""",
    "sell": "sell, item sell, pawn, fence, sell off",
    "wear": "wear, put on, don, equip, item wear",
    "stow": "stow, take off, put away, pack away, doff, item stow",
}
_IDLE = "of pair new another more item inventory pack"
_EACH = Slot("each", phrases("", "each, apiece"))
_EVERYTHING = phrases("", "everything, all gear, all stuff, whole kit", "all")


def _price(clause: Clause) -> list[Slot]:
    scope = clause.scope
    money = vocabulary.field(scope, clause.sheet).only(lambda name: name == scope.rules.inventory.money)
    amount = either("for and a price", NUMBER, joined(NUMBER, money))
    slots = [Slot("price", amount, "for at cost pay price haggle down to", bare=False)]
    return [*slots, Slot("price", joined(NUMBER, money))] if clause.verb in ("buy", "sell") else slots


def _unit_price(filled: Filled) -> Command | None:
    """A price is for the lot, unless it says `each`. One that won't divide can't be recorded."""
    if "price" not in filled:
        return ()
    count = 1 if "each" in filled else max(int(filled.one("count", "1")), 1)
    cost, rest = divmod(int(filled.one("price")), count)
    return None if rest else ("--cost", str(cost))


def _own_words(scope: Scope) -> Finder:
    """An item of the table's own. It names nothing else; and if one word, is no slip for a name."""
    others = scope.meaningful - scope.goods
    known = scope.meaningful | set(map(english.stem, scope.rules.items))

    def is_taken(token: Token) -> bool:
        is_a_link = token.stem in english.GLUE and token.key != "of"
        return is_a_link or token.stem in english.HEDGES or token.stem in others

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        """There is only one of `a Colt 45`."""
        for found in words.find(tokens, at):
            has_a_number = [token.kind for token in tokens[found.end :][:1]] == ["number"]
            if has_a_number and at and tokens[at - 1].key in ("a", "an"):
                yield Found(found.end + 1, scope.text(tokens[at : found.end + 1]), found.cost)
            else:
                yield found

    words = finders.text(scope, "", without=is_taken)
    return Finder("", find).only(lambda name: " " in name or not is_a_slip(english.stem(name.lower()), known))


def _numbered(words: str) -> Finder:
    """`1 weight`, `weight 1`, `1-weight`."""
    name = phrases("", words)
    return either("", joined(NUMBER, name), joined(name, NUMBER, between="=", value=last_of))


@Frame(saying(_GETTING), to="to for")
def _get(clause: Clause) -> Shape | None:
    """Only some verbs say by themselves that unknown words are an item."""
    scope, sheet, verb = clause.scope, clause.sheet, clause.verb
    if "inventory" not in scope.rules.modules or (clause.has("give") and not clause.is_an_order):
        return None
    tags = scope.among("", scope.rules.tags, whole=True)
    slots = [
        Slot("item", either("an item", vocabulary.listed(scope), vocabulary.carried(scope, sheet))),
        Slot("own", finders.QUOTED.unlisted() if verb == "get" else _own_words(scope)),
        Slot("count", COUNT),
        *_price(clause),
        _EACH,
        Slot("--tag", tags.unlisted(), many=True),
        Slot("--load", _numbered("load, weight")),
        Slot("--armor", _numbered("armor")),
        Slot("from", scope.character.unlisted(), "from off at", bare=False),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        cost = _unit_price(filled)
        is_handed_over = "from" in filled and filled.one("item") in scope.who(filled.one("from")).sheet.items
        if cost is None or ("item" in filled) == ("own" in filled) or is_handed_over:
            return
        if "own" in filled and {"hidden", "private"} & set(filled.get("--tag", ())):  # it may mean secret
            return
        if "own" in filled and verb != "buy" and not (cost or filled.flags()):
            filled["--load"] = ["0"]
        action = "buy" if verb == "buy" or (cost and verb == "get") else "add"
        name = filled.one("item") or filled.one("own")
        yield ("item", action, clause.who, name, *filled.get("count", ()), *cost, *filled.flags())

    return Shape(slots, build, _IDLE, clause.is_scenery, cost=PART if verb == "get" else 1)


@Frame(saying("pay, spend"))
def _pay_for(clause: Clause) -> Shape:
    """`ila pays 3 for a crossbow`."""
    scope = clause.scope
    goods = vocabulary.listed(scope).only(lambda key: not scope.rules.items[key].service)
    price = _price(clause)[0]._replace(bare=True, needed=True)
    slots = [price, Slot("item", goods.unlisted(), "for on", bare=False, needed=True)]
    return Shape(
        slots, lambda f: [("item", "buy", clause.who, f.one("item"), "--cost", f.one("price"))], cost=PART
    )


@Frame(saying(_PARTING), to="from", verb_anywhere=True)
def _part(clause: Clause) -> Shape | None:
    """The verb follows the subject; or the item, in `maren's sword breaks`."""
    scope, sheet, verb = clause.scope, clause.sheet, clause.verb
    if "inventory" not in scope.rules.modules:
        return None
    carried = vocabulary.carried(scope, sheet)
    slots = [Slot("item", either(carried.what, carried, _EVERYTHING.dearer(PART)), needed=True)]
    if verb in ("drop", "sell"):
        taker = vocabulary.someone_else(scope, sheet, scope.anyone).unlisted()
        slots += [Slot("count", COUNT), Slot("--to", taker, "to", bare=False)]
    if verb == "sell":
        slots += [*_price(clause), _EACH]

    def build(filled: Filled) -> Iterator[Command]:
        if (cost := _unit_price(filled)) is not None:
            yield (
                "item",
                verb,
                clause.who,
                filled.one("item"),
                *filled.get("count", ()),
                *cost,
                *filled.flags(),
            )

    return Shape(slots, build, f"{_IDLE} sheet", clause.is_scenery, cost=1)


@Frame(saying("restock, resupply, restock gear"))
def _restock(clause: Clause) -> Shape:
    return Shape([], lambda filled: [("item", "restock", clause.who)])
