"""Doubts about a change to a sheet."""

import re
from collections.abc import Iterator

from cli.prompt.doubts.asking import Asked, Doubt, doubters
from cli.prompt.reading import Command, repeated
from ledger import requests
from ledger.domain import fields, ids, names
from ledger.domain.state import Character, State
from ledger.mechanics.characters.cast import Rename
from ledger.mechanics.characters.improvements import unspent
from ledger.mechanics.inventory import catalogue
from ledger.mechanics.inventory.getting import ItemRequest
from ledger.mechanics.moves import effects
from ledger.mechanics.moves.choices import on_offer, recent_choices
from ledger.mechanics.traits import TraitRequest
from ledger.rulesets.move import Effect, Option

_TALLYING = ("mark", "gain", "clear", "refresh", "spend", "lose")


def _offered(state: State, sheet: Character, name: str) -> Iterator[tuple[int, Option, Effect]]:
    """Each option that is open to them and would change that field, the latest first."""
    for choice in reversed(recent_choices(state)):
        move = state.rules.find_move(choice.move)
        if move and choice.who == sheet.id and choice.owed:
            for option in on_offer(move, choice.offers[0]):
                for effect in option.effects:
                    if effect.who == "self" and name in (
                        effect.field,
                        *effects.candidates(state, sheet, effect),
                    ):
                        yield choice.entry, option, effect


@doubters(requests.Change)
def _change(request: requests.Change, asked: Asked) -> Iterator[Doubt]:
    sheet = asked.state.find(request.who)
    name = fields.resolve(asked.state, sheet, request.field)
    for doubter in (
        _in_place_of_a_pick,
        _in_place_of_a_blow,
        _in_place_of_an_advance,
        _of_a_stat,
        _of_hit_points,
        _of_several_holds,
    ):
        yield from doubter(request, asked, sheet, name)


def _in_place_of_a_pick(
    request: requests.Change, asked: Asked, sheet: Character, name: str
) -> Iterator[Doubt]:
    state, goes_up = asked.state, request.verb in ("mark", "gain")
    if asked.is_exact and request.verb != "mark":
        return
    for number, option, effect in _offered(state, sheet, name):
        raises = effect.do in ("mark", "gain")
        is_the_same = goes_up == raises and effect.amount in (None, request.amount or 1)
        if effect.do in _TALLYING and is_the_same:
            picked = f"{option.id}:{name}" if effect.chooses_among else option.id
            verb = "clear" if effect.do == "refresh" else effect.do
            why = f"#{number} offers {sheet.name} the option to {verb} {fields.label(state, sheet, name)}."
            yield Doubt(why, ("pick", picked, "--on", str(number)), ("by hand", "that option"), likelier=True)


def _in_place_of_a_blow(
    request: requests.Change, asked: Asked, sheet: Character, name: str
) -> Iterator[Doubt]:
    state, rules = asked.state, asked.state.rules.harm
    blows = state.waiting_for(sheet.id) if request.verb == "mark" and not asked.is_exact else []
    is_a_soak = blows and name in fields.among(state, sheet, rules.soak_fields)
    if blows and (is_a_soak or name in (*rules.order, *rules.by_name)):
        parts = repeated("--soak" if is_a_soak else "--mark", [name] * (request.amount or 1))
        why = f"A blow of {blows[-1].harm} waits for {sheet.name}, in #{blows[-1].entry}."
        settled = ("harm", sheet.name, *(("--on", str(blows[-1].entry)) if blows[1:] else ()), *parts)
        yield Doubt(why, settled, ("apart from it", "to take it"), likelier=not is_a_soak)


def _in_place_of_an_advance(
    request: requests.Change, asked: Asked, sheet: Character, name: str
) -> Iterator[Doubt]:
    state = asked.state
    stats = [fields.define(state, sheet, stat) for stat in fields.stats(state, sheet)]
    is_a_stat = name in fields.stats(state, sheet) or any(
        stat and re.search(rf"\b{re.escape(name)}\b", stat.derive) for stat in stats
    )
    is_one_more = request.verb == "gain" and request.amount == 1 and not asked.is_exact
    if is_a_stat and is_one_more and sheet.kind == "pc" and unspent(state, sheet):
        why = f"{sheet.name} has an improvement to take."
        yield Doubt(why, ("improve", sheet.name, name), ("for nothing", "as that"), likelier=True)


def _of_a_stat(request: requests.Change, asked: Asked, sheet: Character, name: str) -> Iterator[Doubt]:
    state, field = asked.state, fields.define(asked.state, sheet, name)
    if not (field and field.type == "stat" and request.verb == "gain"):
        return
    label, held = f"{sheet.name}'s {fields.label(state, sheet, name)}", fields.number(state, sheet, name)
    if held and not (state.session or asked.is_exact):
        outright = ("set", sheet.name, fields.typed_id(state, name), str(request.amount or 1))
        yield Doubt(f"{label} is {held:+} already.", outright, ("add to it", "set it"))


def _of_hit_points(request: requests.Change, asked: Asked, sheet: Character, name: str) -> Iterator[Doubt]:
    """Where harm is counted up to them, they are a limit."""
    state, amount = asked.state, request.amount or 1
    if name != state.rules.bound("hp") or state.rules.harm.style != "boxes":
        return
    count, why = state.rules.bound("harm"), f"{sheet.name}'s HP are the most harm that they can take."
    if request.verb == "spend":
        yield Doubt(why, ("harm", sheet.name, str(amount)), ("lower that limit", "deal harm"), likelier=True)
    elif request.verb == "gain" and (taken := fields.number(state, sheet, count)):
        healed = ("clear", sheet.name, count, str(min(amount, taken)))
        yield Doubt(why, healed, ("raise that limit", "heal"), likelier=True)


def _of_several_holds(request: requests.Change, asked: Asked, sheet: Character, name: str) -> Iterator[Doubt]:
    """A hold is spent with no one named, and there are holds on several."""
    state, family = asked.state, fields.named(asked.state, sheet, request.field)
    if request.verb not in ("spend", "clear") or family == name:
        return

    def on(hold: str) -> tuple[Command, str]:
        amount = () if request.amount is None else (str(request.amount),)
        command = (request.verb, sheet.name, fields.typed_id(state, hold), *amount)
        return (*command, *repeated("--for", [request.reason])), f"on {state.name(ids.character_in(hold))}"

    others = [hold for hold in fields.held_on(sheet, family) if hold != name and ids.character_in(hold)]
    for other, label in map(on, reversed(others)):
        why = f"{sheet.name} holds {fields.label(state, sheet, family)} on more than one."
        yield Doubt(why, other, (on(name)[1], label), exactly=on(name)[0])


@doubters(TraitRequest)
def _trait(request: TraitRequest, asked: Asked) -> Iterator[Doubt]:
    sheet, key = asked.state.find(request.who), names.fold(request.name)
    field = fields.define(asked.state, sheet, key)
    boxes = fields.capacity(asked.state, sheet, field) if field and field.group == "trait" else 0
    if 0 < request.boxes < boxes and fields.number(asked.state, sheet, key) <= request.boxes:
        why = f"That shrinks {sheet.name}'s {request.name} from {boxes} boxes to {request.boxes}."
        yield Doubt(why, ("mark", sheet.name, key, str(request.boxes)), ("shrink it", "mark it"))


@doubters(ItemRequest)
def _which_item(request: ItemRequest, asked: Asked) -> Iterator[Doubt]:
    listed = asked.state.rules.items
    is_described = any((request.load is not None, request.tags, request.armor, request.gear, request.pack))
    if (found := re.fullmatch(r"(.+) x([0-9]{1,7})", request.item)) and request.amount == 1:
        several = asked.with_word(request.item, *found.groups())
        yield Doubt(f"x{found[2]} may be how many.", several, ("just one", f"{found[2]} of them"))
    elif request.cost is not None and not (is_described or catalogue.called(listed, request.item)):
        why = f"The rules list an item with a name like '{request.item}'."
        for key in catalogue.with_words(listed, request.item)[:4]:
            labels = ("your own, with no load or tags", "the listed one")
            yield Doubt(why, asked.with_word(request.item, key), labels, likelier=True)


@doubters(requests.Add, Rename)
def _full_stop(request: requests.Add | Rename, asked: Asked) -> Iterator[Doubt]:
    if "." not in request.name[:-1] and re.fullmatch(r"\w{3}\.", request.name[-4:]):
        trimmed = asked.with_word(request.name, request.name[:-1])
        yield Doubt("That name ends in a full stop.", trimmed, ("with it", "without"), likelier=True)
