"""Getting an item, and what can be done with one."""

from collections.abc import Iterator

from ledger import requests
from ledger.domain import fields
from ledger.domain.errors import Refusal
from ledger.domain.state import State
from ledger.mechanics.inventory import carrying
from ledger.mechanics.inventory.catalogue import as_it_works, uses_left
from ledger.mechanics.inventory.getting import ItemRequest, Restock
from ledger.mechanics.inventory.handing import DropItem, StowItem
from ledger.mechanics.inventory.using import UseRequest
from ledger.rulesets.model import Item
from projections.table.forms import picks
from projections.table.forms.model import (
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Option,
    buttons,
    gone,
    link_to_why,
)
from projections.words import wording


def catalogue(state: State, *, only_mundane: bool = False) -> list[Option]:
    """Return the items in the rules as options, by name."""
    items = (
        Option(key, wording.capital(item.name or key.replace("-", " ")), f"costs {item.cost}")
        for key, item in state.rules.items.items()
        if item.is_mundane or not only_mundane
    )
    return sorted(items, key=lambda option: option.label)


@SHEET_FORMS("goods")
def goods_form(asked: Asked) -> Form:
    """Return the form that gets or buys an item, or restocks."""
    state, sheet = asked.state, asked.sheet
    own, money = asked.one("name"), state.rules.inventory.money

    def request() -> requests.Request:
        if asked.one("do") == "restock":
            return Restock(sheet.id)
        if bool(own) == bool(asked.one("item")):
            raise Refusal(
                "which-item", "Which item?", "Choose one from the list, or give a name of your own."
            )
        return ItemRequest(
            sheet.id,
            own or asked.one("item"),
            asked.number("count", 1),
            buy=asked.one("do") == "buy",
            cost=asked.number("price") if asked.one("price") else None,
            load=asked.number("load") if own else None,
            uses=asked.number("uses") if asked.one("uses") else None,
        )

    listed = state.rules.items.get(asked.one("item"))
    can_restock = fields.number(state, sheet, carrying.gear_field(state, sheet)) > 0
    return Form(
        title=f"{sheet.name} gets an item",
        request=request,
        lead=[f"{wording.capital(fields.label(state, sheet, money))}: {fields.number(state, sheet, money)}"]
        if money
        else [],
        controls=[
            Control("one", "item", "From the rules", [Option("", "Choose…"), *catalogue(state)]),
            Control("text", "name", "Or one of your own"),
        ],
        more=[
            Control("number", "count", "How many", default=["1"]),
            Control("number", "price", "The price of each, if not the usual"),
            Control("number", "load", "The load of one of your own"),
            Control("number", "uses", "How many uses it has"),
        ],
        outlook=[", ".join((f"Costs {listed.cost}", *wording.item_notes(listed)))] if listed else [],
        finish=[
            buttons(
                buy="Buy it" if money else "",
                add="Just take it",
                restock="Restock gear" if can_restock else "",
            )
        ],
    )


@SHEET_FORMS("item")
def item_form(asked: Asked) -> Form:
    """Return the form for what can be done with one carried item."""
    state, sheet, key = asked.state, asked.sheet, asked.one("item")
    if key not in sheet.items:
        raise gone(f"{sheet.name} no longer has that.")
    held = sheet.items[key]
    item, left = as_it_works(state.rules, key, held.item), uses_left(state.rules, key, held)

    def request() -> requests.Request:
        count, price = asked.number("count", 1), asked.number("price") if asked.one("price") else None
        match asked.one("do").split():
            case ["wear" | "stow" as verb]:
                return StowItem(sheet.id, key, wear=verb == "wear")
            case ["use"]:
                target, rolled = asked.one("target"), asked.many("faces")
                written = list(filter(None, (picks.written(asked, option.id) for option in item.options)))
                return UseRequest(sheet.id, key, count, target, written or asked.many("pick"), rolled)
            case ["give", taker]:
                return DropItem(sheet.id, key, count, taker)
            case ["sell"]:
                return DropItem(sheet.id, key, count, sell=True, cost=price)
            case ["drop"]:
                return DropItem(sheet.id, key, count)
        raise gone("That can't be done with this item.")

    takers = [Option(f"give {other.id}", other.name) for other in asked.takers()]
    can_sell = bool(state.rules.inventory.money)
    doing = buttons(
        use="Use it" if left or item.effects or item.options else "",
        wear="Put it on" if held.stowed or held.item.armor else "",
        stow="" if held.stowed or sheet.kind != "pc" else "Stow it",
        sell="Sell it" if can_sell else "",
        drop="Drop it" if left else "Use up or drop it",
    )
    return Form(
        title=f"{sheet.name} · {wording.times(held.item.name, held.count)}",
        fixed={"item": key},
        request=request,
        lead=[", ".join(wording.item_notes(held.item, left))],
        controls=[
            *([Control("number", "count", "How many", default=["1"])] if held.count > 1 else []),
            *_ways_to_use(asked, item),
        ],
        more=[Control("number", "price", f"What each sells for, if not {held.item.cost}")]
        if can_sell
        else [],
        finish=[doing, Control("buttons", "do", "Or give it to", takers)],
        links=[link_to_why(sheet, item=key)],
        basis=f"{held.count} {held.stowed} {left}",
    )


def _ways_to_use(asked: Asked, item: Item) -> Iterator[Control]:
    state, sheet = asked.state, asked.sheet
    if any(effect.who == "target" for effect in item.use.effects):
        yield Control("one", "target", "Use it on", [Option("", sheet.name), *asked.others()])
    patient = state.characters.get(asked.one("target"), sheet)
    if ways := list(picks.ticks(state, patient, item.options)):
        yield Control("one", "pick", "What it does", ways, [ways[0].value])
    for option in item.options:
        yield from picks.writing(state, patient, option)
    if asked.seat.own_dice and any(effect.rolls for effect in item.use.effects):
        yield Control("text", "faces", "Your own dice, for what it rolls")
