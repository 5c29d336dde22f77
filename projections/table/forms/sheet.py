"""Changing one field of a sheet, taking an improvement, and all else that its owner can do."""

from ledger import requests
from ledger.domain import fields, world
from ledger.domain.state import Character, State
from ledger.mechanics.characters.improvements import unspent
from ledger.mechanics.inventory import carrying
from ledger.mechanics.inventory.getting import Restock
from ledger.mechanics.sheets.bookkeeping import can_be_given
from ledger.mechanics.timers import can_wear_off
from ledger.mechanics.traits import AddTrack
from ledger.rulesets.field import Field
from projections.sheets.sheets import field_secrecy
from projections.table.forms import harm, making, picks, spells
from projections.table.forms.model import (
    SHEET_FORMS,
    UNTIL,
    Asked,
    Control,
    Form,
    Link,
    Option,
    buttons,
    gone,
    link_to_why,
    links_for,
)
from projections.table.forms.ruled import Ruled, ruled
from projections.words import wording


def deeds_of(state: State, sheet: Character) -> list[Link]:
    """Return links to what a character can do that is no move."""
    modules, has_things = state.rules.modules, sheet.kind in ("pc", world.PARTY)
    offered = (
        ("Get an item", "goods", "inventory" in modules and has_things),
        ("New goal", "new-goal", "goals" in modules and has_things),
        ("Improve", "improve", sheet.kind == "pc" and unspent(state, sheet)),
        ("Other fields", "fields", True),
    )
    return [
        *making.links(state, sheet),
        *(harm.links(state, sheet) if world.is_a_creature(sheet.kind) else ()),
        *spells.links(state, sheet),
        *links_for(sheet, *offered),
    ]


@SHEET_FORMS("fields")
def fields_form(asked: Asked) -> Form:
    """Return the list of a sheet's fields that can be changed."""
    state, sheet = asked.state, asked.sheet
    changeable = (name for name, field in fields.every(state, sheet).items() if not field.derive)
    links = [
        Link(one.label, {"form": "field", "who": sheet.id, "field": one.value})
        for one in picks.labelled(state, sheet, changeable)
        if asked.seat.is_gm or one.value != "player"
    ]
    new = Link("Something new to track", {"form": "track", "who": sheet.id})
    return Form(title=f"{sheet.name}'s sheet", links=[*links, new])


@SHEET_FORMS("track")
def track_form(asked: Asked) -> Form:
    """Return the form that gives a sheet a counter, or some boxes."""
    sheet = asked.sheet
    return Form(
        title=f"{sheet.name} keeps track of something",
        request=lambda: AddTrack(sheet.id, asked.one("name"), asked.number("boxes") or None),
        controls=[Control("text", "name", "Of what?"), Control("number", "boxes", "How many boxes, if any")],
        finish=[buttons(add="Add it")],
    )


@SHEET_FORMS("field")
def field_form(asked: Asked) -> Form:
    """Return the form that changes one field."""
    state, sheet, name = asked.state, asked.sheet, asked.one("field")
    field = fields.every(state, sheet).get(name)
    if field is None:
        raise gone("That is no longer on the sheet.")
    if harm.is_a_running_total(state, sheet, name):
        return harm.running_total_form(asked, name)
    value, label = fields.value(state, sheet, name), wording.label(state, sheet, name)
    out_of = f" of {fields.capacity(state, sheet, field)} marked" if field.type == "boxes" else ""
    form = Form(
        title=f"{sheet.name} · {wording.capital(label)}",
        fixed={"field": name},
        request=lambda: _change(asked, name),
        lead=[]
        if field.holds_words
        else [f"Now {wording.signed(int(value)) if field.signed else value}{out_of}."],
        basis=str(value),
    )
    if sheet.kind == "pc" and name in fields.stats(state, sheet):
        form.links = [Link(f"Roll {label}", {"form": "move", "who": sheet.id, "stat": name})]
    form.links = [*form.links, link_to_why(sheet, field=name)]
    if field.derive:
        form.lead = [*form.lead, "It follows from the rest of the sheet."]
    elif field.holds_words:
        levels = [Option(level, wording.capital(level)) for level in field.levels]
        form.controls = [
            Control("one" if levels else "lines", "value", wording.capital(label), levels, [str(value)])
        ]
        form.finish = [buttons(set="Save")]
        form.secrecy = field_secrecy(state, sheet, name, None if asked.view.players else asked.known)
    else:
        _offer_changes(asked, form, name, field)
        form.more = [*form.more, *([UNTIL] if can_wear_off(field) else ())]
        _leave_to_the_rule(asked, form, ruled(state, sheet, name))
    return form


def _leave_to_the_rule(asked: Asked, form: Form, rule: Ruled) -> None:
    """The GM can still put the number right."""
    form.lead, form.links = [*form.lead, rule.why], [*rule.links, *form.links]
    form.finish = [
        row._replace(options=[one for one in row.options if one.value.split()[0] not in rule.verbs])
        for row in form.finish
    ]
    if not any(row.options for row in form.finish):
        form.controls, form.more = [], []
    if rule.verbs and asked.seat.is_gm:
        correction = Control("number", "value", "If it is wrong, what it should be", default=[form.basis])
        form.more = [*form.more, correction, buttons(set="Correct it")]


def _offer_changes(asked: Asked, form: Form, name: str, field: Field) -> None:
    state, sheet = asked.state, asked.sheet
    held = fields.number(state, sheet, name)
    amount, why = Control("number", "amount", "How many", default=["1"]), Control("text", "why", "What for")
    uses = [Option(line.text, line.text) for line in fields.menu(state, sheet, name)]
    menu = Control("one", "use", "For", [Option("", "Something else"), *uses])
    if field.type == "boxes":
        is_a_clock = name == "ticks"
        is_gear = name == carrying.gear_field(state, sheet)
        up = ("Tick" if is_a_clock else "Mark") if fields.free_boxes(state, sheet, name) > 0 else ""
        down = ("Turn back" if is_a_clock else "Clear") if held else ""
        form.more = [amount, menu, why]
        form.finish = [
            buttons(
                mark=up,
                clear=down,
                empty="Clear all" if held > 1 else "",
                restock="Restock" if is_gear and held else "",
            )
        ]
    elif field.signed:
        form.controls = [amount]
        form.more = [why]
        form.finish = [
            buttons(gain="Raise", lower="Lower", empty="Clear" if held and field.type != "stat" else "")
        ]
    elif field.type == "hold" and held > 0 and field.bonus and not uses:
        form.lead = [*form.lead, f"Tick it when you make a move, for {wording.signed(field.bonus)}."]
        form.more = [amount, why, buttons(gain="Hold more", spend="Give it up, for no bonus")]
    elif field.type == "hold" and held > 0:
        form.controls = [menu]
        form.more = [amount, why, buttons(gain="Hold more")]
        form.finish = [buttons(spend="Spend")]
    else:
        takers = _takers(asked, name) if held > 0 else []
        down = "Lose" if name == state.rules.bound("hp") else "Spend"
        form.controls = [amount, menu]
        form.more = [why]
        form.finish = [
            buttons(gain="Gain", spend=down if held > 0 else ""),
            Control("buttons", "do", "Or give it to", takers),
        ]


def _takers(asked: Asked, name: str) -> list[Option]:
    if not can_be_given(asked.state, name):
        return []
    able = (other for other in asked.takers() if fields.define(asked.state, other, name))
    return [Option(f"give {other.id}", other.name) for other in able]


def _change(asked: Asked, name: str) -> requests.Request:
    who, amount, why = asked.sheet.id, asked.number("amount", 1), asked.one("why") or asked.one("use")
    rule = ruled(asked.state, asked.sheet, name)
    match asked.one("do").split():
        case [verb, *_] if verb in rule.verbs or (verb == "set" and rule.verbs and not asked.seat.is_gm):
            raise gone(rule.why)
        case ["give", taker]:
            return requests.Give(who, taker, name, amount)
        case ["lower"]:
            return requests.Change("gain", who, name, -amount, why, until=asked.one("until"))
        case ["empty"]:
            return requests.Change("clear", who, name, None, why)
        case ["mark" | "gain" as verb]:
            return requests.Change(verb, who, name, amount, why, until=asked.one("until"))
        case ["clear" | "spend" as verb]:
            return requests.Change(verb, who, name, amount, why)
        case ["restock"]:
            return Restock(who)
        case ["set"]:
            return requests.Set(who, name, asked.one("value"))
    raise gone("That can't be done to this field.")
