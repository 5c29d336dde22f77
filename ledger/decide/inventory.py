"""Goods: getting, buying, producing and dropping items, and the slots that they fill."""

from msgspec.structs import asdict, replace

from ledger import fields, names
from ledger.commands import DropItem, GetItem, Restock
from ledger.decide import catalogue, tally
from ledger.decide.draft import Draft
from ledger.errors import Refusal, Unknown
from ledger.events import ItemGained, ItemLost
from ledger.rules.model import Item

_PLAIN = asdict(Item())


def tag_ids(draft: Draft, typed: tuple[str, ...]) -> tuple[str, ...]:
    hint = "List them: pbta rules tags"
    return tuple(dict.fromkeys(names.match_id(tag, draft.rules.tags, "tag", hint) for tag in typed))


def _customised(draft: Draft, command: GetItem) -> tuple[str, Item]:
    """An item of the table's own, or the ruleset's item of that very name with some things changed."""
    name = names.checked_name(command.item, "item")
    if known := catalogue.called(draft.rules.items, name):
        key, item = catalogue.listed(draft.rules, known)
    else:
        key, item = names.fold(name), Item(name=name)
        if command.custom is None and (like := catalogue.with_words(draft.rules.items, name)):
            draft.warn(f"'{name}' has no load or tags. For the listed item, say {names.either(like[:4])}.")
    given = {part: value for part, value in asdict(command.custom or Item()).items() if value != _PLAIN[part]}
    if any(isinstance(value, int) and value < 0 for value in (*given.values(), command.cost)):
        raise Refusal("An item's numbers can't be negative.", "Give 0 or more.")
    tags = tag_ids(draft, given.pop("tags", ()))
    cost = (
        item.cost + sum(draft.rules.tags[tag].cost for tag in tags) if command.cost is None else command.cost
    )
    return key, replace(item, **given, cost=cost, tags=tuple(dict.fromkeys((*item.tags, *tags))))


def get_item(draft: Draft, command: GetItem) -> GetItem:
    draft.require("inventory")
    who = draft.find(command.who)
    if command.amount < 1:
        raise Refusal(f"The count can't be {command.amount}.", "Give 1 or more.")
    if command.custom is None and command.cost is None:
        key, item = _plain(draft, who, command.item)
    else:
        key, item = _customised(draft, command)
    if command.buy and draft.rules.inventory.money:
        tally.spend(draft, who, draft.rules.inventory.money, item.cost * command.amount)
    _receive(draft, who, key, item, command.amount)
    is_new = key not in draft.rules.items and (command.custom is not None or command.cost is not None)
    return replace(command, who=who, item=command.item if is_new else key)


def _plain(draft: Draft, who: str, typed: str) -> tuple[str, Item]:
    """A listed item, or another of something that the character already has."""
    own = {
        key: item for key, item in catalogue.belongings(draft, who).items() if key not in draft.rules.items
    }
    if (key := names.fold(typed)) in own:
        return key, own[key]
    return catalogue.listed(
        draft.rules, typed, "For an item of your own, give its --load, --cost or a --tag."
    )


def _receive(draft: Draft, who: str, key: str, item: Item, count: int) -> None:
    held = draft.sheet(who).items.get(key)
    if held and replace(held.item, cost=item.cost) != item:
        raise Refusal(
            f"{draft.name(who)} already has a different {item.name}.",
            "Give this one another name, or drop the other first.",
        )
    draft.emit(ItemGained(who, key, item, count))
    if item.grants:
        tally.gain(draft, who, item.grants, count)
    if item.armor and draft.has(who, "armor") and not draft.field(who, "armor").boxes_from:
        draft.warn(
            f"{draft.name(who)}'s armor is set by hand: pbta gain {draft.word(who)} armor {item.armor}"
        )
    tally.warn_of_load(draft, who)


def drop_item(draft: Draft, command: DropItem) -> DropItem:
    draft.require("inventory")
    who, taker = draft.find(command.who), command.target and draft.find(command.target)
    if taker == who:
        raise Refusal(f"{draft.name(who)} has it already.", "Name someone else, or leave out --to.")
    key, item = catalogue.carried(draft, who, command.item)
    held = draft.sheet(who).items[key].count
    if not 1 <= command.amount <= held:
        raise Refusal(f"{draft.name(who)} has {held} of that.", f"Give a count from 1 to {held}.")
    draft.emit(ItemLost(who, key, item.name, command.amount))
    for name, field in fields.declared(draft.state, draft.sheet(who)).items():
        if field.boxes_from and (free := draft.free(who, name)) < 0:
            tally.lose(draft, who, name, -free)
    tally.warn_of_load(draft, who)
    if taker:
        _receive(draft, taker, key, item, command.amount)
    return DropItem(who, key, command.amount, taker)


def _gear_field(draft: Draft, who: str) -> str:
    for name, field in fields.declared(draft.state, draft.sheet(who)).items():
        if field.boxes_from == "containers":
            return name
    raise Refusal(f"{draft.name(who)} has no gear boxes in {draft.rules.name}.", "Use pbta item add instead.")


def restock(draft: Draft, command: Restock) -> Restock:
    who = draft.find(command.who)
    gear = _gear_field(draft, who)
    tally.spend(draft, who, draft.rules.inventory.supplies, 1)
    tally.clear(draft, who, gear)
    return Restock(who)


def produce(draft: Draft, who: str, typed: str) -> str:
    """Pull a mundane item out of one's supplies, and return its id."""
    if not typed:
        raise Refusal("Which item?", "Name it: --item lantern")
    key, item = catalogue.listed(draft.rules, typed)
    if item.exceptional or item.service or item.grants:
        draft.object(f"'{item.name}' is not mundane gear.", f"Buy it: pbta item buy {draft.word(who)} {key}")
    heavy = [held for held in draft.sheet(who).items.values() if _burdensome(draft, held.item)]
    if _burdensome(draft, item) and not heavy:
        draft.object(
            f"'{item.name}' is burdensome, and {draft.name(who)} is not burdened.", "Choose a lighter item."
        )
    with draft.paying():
        tally.spend(draft, who, draft.rules.inventory.supplies, item.load)
        tally.spend(draft, who, draft.rules.inventory.money, item.cost)
        if not item.load:
            _mark_gear(draft, who)
    _receive(draft, who, key, item, 1)
    return key


def _mark_gear(draft: Draft, who: str) -> None:
    gear = _gear_field(draft, who)
    try:
        tally.gain(draft, who, gear, 1)
    except Refusal as full:
        more = (
            "Clear them all: pbta item restock"
            if draft.value(who, gear)
            else "Get a container: pbta item buy"
        )
        example = "" if draft.value(who, gear) else " ITEM"
        raise Refusal(full.message, f"{more} {draft.word(who)}{example}", full.hints[-1]) from None


def _burdensome(draft: Draft, item: Item) -> bool:
    return "burdened" in fields.slots_of(draft.rules, item.tags)


def _in_hand(draft: Draft, who: str, typed: str) -> tuple[str, Item] | None:
    """A listed item's own name is never short for another: a bow is not the bowl in the pack."""
    if catalogue.called(draft.rules.items, typed) and not catalogue.with_words(
        catalogue.belongings(draft, who), typed
    ):
        return None
    try:
        return catalogue.carried(draft, who, typed)
    except Unknown:
        return None


def weapon(draft: Draft, who: str, typed: str) -> tuple[str, Item]:
    """What an attacker strikes with: something carried, else something from the ruleset."""
    sheet = draft.sheet(who)
    key, item = _in_hand(draft, who, typed) or catalogue.listed(
        draft.rules, typed, "Or leave out --with, and describe the blow with --tag."
    )
    key, item = _in_hand(draft, who, key) or (key, item)  # as the stored id will be read
    if sheet.kind == "pc" and key not in sheet.items:
        draft.warn(f"{sheet.name} does not carry the {item.name}.")
    for needed in (draft.rules.tags[tag].needs_item for tag in item.tags if tag in draft.rules.tags):
        if (
            needed
            and sheet.kind == "pc"
            and not any(needed in held.item.tags for held in sheet.items.values())
        ):
            draft.warn(f"{sheet.name} carries no {needed}.")
    return key, item
