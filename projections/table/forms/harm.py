"""Dealing a blow, taking one, and healing."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ledger import requests
from ledger.domain import fields, status
from ledger.domain.errors import Refusal
from ledger.domain.events import evolve
from ledger.domain.state import Character, State
from ledger.mechanics.harm import blows
from ledger.mechanics.harm.commands import HealRequest
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.harm.injuries import NoteInjury
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.sheets.bookkeeping import Verb
from projections.sheets import differences
from projections.table import offers, stage
from projections.table.forms import dice, picks
from projections.table.forms.model import (
    NO_ONE,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Link,
    Option,
    buttons,
    gone,
    named,
)
from projections.words import wording

_LOOK_BACK = 12


def links(state: State, sheet: Character) -> Iterator[Link]:
    """Yield the links to the forms about harm that this game has."""
    if style := blows.styles.get(state.rules.harm.style):
        yield Link("Deal harm", {"form": "hit", "who": sheet.id})
        yield Link("Take harm", {"form": "harm", "who": sheet.id})
        yield Link("Injury", {"form": "injury", "who": sheet.id})
        if style.heal:
            yield Link("Heal", {"form": "heal", "who": sheet.id})


def _weapons(sheet: Character) -> list[Option]:
    return [
        Option(key, held.item.name, ", ".join(held.item.tags))
        for key, held in sheet.items.items()
        if offers.is_a_weapon(held.item)
    ]


def _striking(asked: Asked, attacker: Character, target: str, likely: str = "") -> Form:
    """The form for a blow, less its title and its first control. With no target, it tries a `likely` one."""
    state, rules, weapons = asked.state, asked.state.rules, _weapons(attacker)
    usual = [weapons[0].value] if len(weapons) == 1 else []
    with_what = f"weapon{attacker.id}" if attacker is not asked.sheet else "weapon"  # another has their own
    weapon = asked.one(with_what) if with_what in asked.values else "".join(usual)
    struck = state.characters.get(target)
    soaks = list(_soaks(state, struck)) if asked.seat.is_gm and struck and struck.kind != "pc" else []

    def request(faces: str | None, target: str) -> requests.Hit:
        if not target:
            raise Refusal("needs-target", "Who takes the blow?", "Choose someone.")
        tags, soaked = asked.many("tag"), asked.many("soak") if soaks else []
        targets, allies = ",".join((target, *asked.many("also"))), asked.many("ally")
        return requests.Hit(
            attacker.id, targets, weapon, faces, tags, asked.number("bonus"), soaked, None, allies
        )

    outlook, throwing = [], []
    try:
        events = asked.trial(request(None, target or likely))
        blow = next(event for event in events if isinstance(event, BlowStruck))
        throwing = dice.controls(asked, blow.expression) if blow.dice else []
        outlook = [] if blow.dice or not target else [f"{blow.harm} harm, before any armor"]
    except Refusal as refusal:
        outlook = [refusal.message]
    is_fixed = rules.harm.style == "clock"
    bonus = Control("number", "bonus", "Harm, besides any weapon's" if is_fixed else "More or less harm")
    at_hand = _at_hand(asked) if asked.seat.is_gm else []
    others = [one for one in at_hand if one.value not in (attacker.id, target)]
    tags = [Option(name, name) for name, tag in rules.tags.items() if tag.harm or tag.pierces]
    return Form(
        title="",
        request=lambda: request(dice.thrown(asked, throwing), target),
        controls=[
            Control("one", with_what, "With", [*weapons, Option("", "Something else")], usual),
            *([bonus] if is_fixed else []),
        ],
        more=[
            *([] if is_fixed else [bonus]),
            Control("any", "ally", "Who else fights in it, on either side", others),
            Control("any", "also", "Whom else it falls on", others),
            Control("any", "tag", "Further tags", tags),
            Control("any", "soak", "They soak 1 for each", soaks),
        ],
        outlook=outlook,
        finish=throwing or [buttons(roll="Record it")],
        basis=f"own dice {asked.seat.own_dice}",
    )


@SHEET_FORMS("hit")
def hit_form(asked: Asked) -> Form:
    """Return the form that deals harm."""
    sheet, is_a_pc = asked.sheet, asked.sheet.kind == "pc"
    targets = sorted(
        asked.others(),
        key=lambda one: (bool(one.note), (asked.state.characters[one.value].kind == "pc") == is_a_pc),
    )
    form = _striking(asked, sheet, asked.one("target"), targets[0].value if targets else "")
    dealt = "damage" if asked.state.rules.harm.style == "points" else "harm"
    form.title = f"{sheet.name} deals {dealt}" if is_a_pc else f"{sheet.name} attacks"
    form.lead = (
        [] if is_a_pc else [" · ".join(stage.arms(asked.state, sheet) + stage.nature(asked.state, sheet))]
    )
    form.controls = [
        Control("one", "target", "To whom?", targets if is_a_pc else _at_hand(asked)),
        *form.controls,
    ]
    return form


def _at_hand(asked: Asked) -> list[Option]:
    """The PCs, their allies and the foes of this scene, but for the form's own sheet."""
    now = stage.stage(asked.state, asked.known)
    everyone = (*asked.state.active("pc"), *filter(stage.is_a_foe, now.allies), *now.foes)
    fates = ((one, status.fate(asked.state, one)) for one in everyone if one is not asked.sheet)
    return named(one for one, fate in fates if not fate or (one.kind, fate) == ("pc", "down"))


@SHEET_FORMS("hurt")
def hurt_form(asked: Asked) -> Form:
    """Return the form that hurts a foe: with someone's blow, or by an amount that has been called out."""
    sheet, attackers = asked.for_the_gm().sheet, _at_hand(asked)
    by = asked.one("by") if "by" in asked.values else _latest_to_move(asked, attackers)
    called = Control("number", "harm", "Or as called, before armor" if by else "How much, before armor")
    if by in asked.state.characters and not asked.one("harm"):
        form = _striking(asked, asked.state.characters[by], sheet.id)
        form.controls = [*form.controls, called]
    else:
        form = Form(
            title="",
            controls=[called, Control("any", "ap", "", [Option("yes", "Armor doesn't help")])],
            more=[Control("any", "soak", "They soak 1 for each", list(_soaks(asked.state, sheet)))],
            request=lambda: _taking(asked, asked.needed("harm", "How much harm?"), None, by),
            outlook=_outlook(asked, _taking(asked, asked.one("harm"), None, by)) if asked.one("harm") else [],
            finish=[buttons(take="Record it")],
            basis=f"own dice {asked.seat.own_dice}",
        )
    form.title = f"Hurt {sheet.name}"
    form.controls = [Control("one", "by", "By whom?", [*attackers, NO_ONE], [by]), *form.controls]
    return form


def _latest_to_move(asked: Asked, attackers: list[Option]) -> str:
    """A blow most often follows its dealer's roll."""
    recent = (entry for entry in islice(asked.view.newest_first(), _LOOK_BACK) if not entry.undone_by)
    makers = (made.who for entry in recent for made in entry.all(MoveMade))
    able = [one.value for one in attackers]
    return next((who for who in makers if who in able), next(iter(able), ""))


def is_a_running_total(state: State, sheet: Character, name: str) -> bool:
    """Say whether a field is harm that is counted up, or the hit points that it is counted against."""
    style, (harm, hp) = state.rules.harm.style, map(state.rules.bound, ("harm", "hp"))
    track = fields.define(state, sheet, harm)
    is_counted = style in ("boxes", "clock") and track is not None and track.type == "counter"
    return is_counted and (name == harm or (name == hp and style == "boxes"))


def running_total_form(asked: Asked, name: str) -> Form:
    """Return the form for such a field. To lose hit points is to take harm, and leaves their limit alone."""
    state, sheet, harm = asked.state, asked.sheet, asked.state.rules.bound("harm")
    taken, vitals = fields.number(state, sheet, harm), stage.vitals(state, sheet)
    worse, better = ("gain", "spend") if name == harm else ("spend", "gain")
    labels = ("Take harm", "Heal") if name == harm else ("Lose HP", "Regain HP")

    def request() -> requests.Change:
        amount, is_worse = asked.number("amount", 1), asked.one("do") == worse
        verb: Verb = "gain" if is_worse else "spend"
        return requests.Change(
            verb, sheet.id, harm, amount if is_worse else min(amount, taken or 1), asked.one("why")
        )

    return Form(
        title=f"{sheet.name} · {wording.capital(wording.label(state, sheet, name))}",
        fixed={"field": name},
        request=request,
        lead=[f"Now {vitals.left} of {vitals.most} HP." if vitals.most else f"Now {taken} harm."],
        controls=[Control("number", "amount", "How many, after any armor", default=["1"])],
        more=[Control("text", "why", "What for")],
        finish=[buttons(**{worse: labels[0], better: labels[1] if taken else ""})],
        links=[Link("Change the limit", {"form": "edit", "who": sheet.id})] if name != harm else [],
        basis=str(taken),
    )


def _soaks(state: State, sheet: Character) -> Iterator[Option]:
    rules = state.rules.harm
    texts = rules.soaks if sheet.kind == "pc" else rules.npc_soaks
    for name in offers.soaks(state, sheet):
        field, label = fields.define(state, sheet, name), wording.label(state, sheet, name)
        if name in texts:
            yield Option(name, wording.capital(texts[name]))
        elif field:
            has_boxes = field.type == "boxes"
            left = (fields.free_boxes if has_boxes else fields.number)(state, sheet, name)
            yield from [Option(name, f"{'Mark' if has_boxes else 'Spend'} {label}")] if left > 0 else ()
            if left > 1 and name == state.rules.bound("armor"):
                yield Option(f"{name},", f"And more {label}")


def _taking(asked: Asked, amount: str, on: int | None, by: str = "") -> requests.Harm:
    return requests.Harm(
        asked.sheet.id,
        amount,
        by=by or asked.one("from"),
        ap=bool(asked.one("ap")),
        soaks=asked.many("soak"),
        marks=asked.many("mark"),
        injury=asked.one("injury"),
        place=asked.one("place"),
        on=on,
    )


def _outlook(asked: Asked, request: requests.Harm) -> list[str]:
    """The sheet as it would be left."""
    try:
        events = asked.trial(request)
    except Refusal as refusal:
        return [refusal.message]
    after = asked.state.copy()
    evolve(after, events, asked.view.head + 1)
    changes = [
        change.text for change in differences.between(asked.state, after) if change.who == asked.sheet.name
    ]
    return [", ".join(changes) or "No harm gets through."]


def _ways_to_take_it(asked: Asked) -> list[Control]:
    """The usual control, and then the rarer."""
    state, sheet = asked.state, asked.sheet
    limit = f"Soak 1 for each, up to {state.rules.harm.soak_limit}"
    marks = offers.harm_marks(state, sheet) if sheet.kind == "pc" else []
    return [
        Control("any", "soak", limit, list(_soaks(state, sheet))),
        Control("any", "mark", "Mark this in place of the usual", picks.labelled(state, sheet, marks)),
        Control("text", "injury", "The injury"),
        Control("text", "place", "Where it is"),
    ]


@SHEET_FORMS("blow")
def blow_form(asked: Asked) -> Form:
    """Return the form that settles a waiting blow."""
    state, sheet, number = asked.state, asked.sheet, asked.number("entry")
    if not (waiting := state.waiting_for(sheet.id, number)):
        raise gone("That blow has been settled meanwhile, or taken back.")
    blow = waiting[-1]
    soaks, *more = _ways_to_take_it(asked)
    request = _taking(asked, "", blow.entry)
    return Form(
        title=wording.joined(" from ", f"{sheet.name} · {blow.harm} harm", blow.by and state.name(blow.by)),
        fixed={"entry": blow.entry},
        request=lambda: request,
        lead=[", ".join(blow.tags)],
        controls=[soaks],
        more=more,
        outlook=_outlook(asked, request),
        finish=[buttons(take="Take it")],
        basis=str(blow.harm),
    )


@SHEET_FORMS("harm")
def harm_form(asked: Asked) -> Form:
    """Return the form that takes an amount of harm."""
    state, sheet = asked.state, asked.sheet
    soaks, *more = _ways_to_take_it(asked)
    armor = Control("any", "ap", "", [Option("yes", "Armor doesn't help")])
    outlook = []
    with suppress(Refusal):
        outlook = _outlook(asked, _taking(asked, str(asked.number("harm", 1)), None))
    return Form(
        title=f"{sheet.name} takes harm",
        request=lambda: _taking(asked, str(asked.number("harm", 1)), None),
        lead=[
            f"This is new harm. The {blow.harm} from #{blow.entry} still waits."
            for blow in state.waiting_for(sheet.id)
        ],
        controls=[Control("number", "harm", "How much, before armor", default=["1"]), armor, soaks],
        more=[Control("one", "from", "From whom?", [NO_ONE, *asked.others()]), *more],
        outlook=outlook,
        finish=[buttons(take="Take it")],
    )


@SHEET_FORMS("heal")
def heal_form(asked: Asked) -> Form:
    """Return the form that heals oneself or another."""
    sheet, patient = asked.sheet, asked.one("patient")
    return Form(
        title=f"{sheet.name} heals",
        request=lambda: HealRequest(
            patient or sheet.id,
            asked.one("expression") or asked.number("amount", 1),
            sheet.id if patient else "",
            asked.one("faces") or None,
        ),
        controls=[
            Control("one", "patient", "Whom?", [Option("", sheet.name), *asked.others()]),
            Control("number", "amount", "How much", default=["1"]),
        ],
        more=[
            Control("text", "expression", "Or dice, such as 1d8"),
            *([Control("text", "faces", "What your own dice showed")] if asked.seat.own_dice else []),
        ],
        finish=[buttons(heal="Heal")],
    )


@SHEET_FORMS("injury")
def injury_form(asked: Asked) -> Form:
    """Return the form that writes down an injury, or changes its state."""
    sheet = asked.sheet

    def request() -> NoteInjury:
        match asked.one("do").split(maxsplit=1):
            case ["stable" | "healed" as state, key] if key in sheet.injuries:
                return NoteInjury(sheet.id, key, state=state)
        return NoteInjury(sheet.id, asked.one("text"), asked.one("place"))

    changes = [
        Option(f"{state} {key}", f"{injury.text} is {state}")
        for key, injury in sheet.injuries.items()
        for state in ("stable", "healed")
        if injury.state not in (state, "healed")
    ]
    return Form(
        title=f"{sheet.name}'s injuries",
        request=request,
        controls=[Control("text", "text", "A new injury"), Control("text", "place", "Where it is")],
        finish=[buttons(write="Write it down"), Control("buttons", "do", "Or say that", changes)],
        basis=" ".join(one.value for one in changes),
    )
