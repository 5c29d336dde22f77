"""The GM's people, places and countdowns: adding them, changing them, and telling the players of them."""

from collections.abc import Iterator
from contextlib import suppress

from ledger import requests
from ledger.domain import fields, ids, limits, world
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.mechanics.characters.cast import Own, Rename, Retire
from ledger.rulesets.model import Monster
from projections.table import knowledge
from projections.table.forms import world_fields
from projections.table.forms.model import (
    FORMS,
    NO_ONE,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Group,
    Link,
    buttons,
    gone,
    links_for,
    named,
)
from projections.table.shelves import has_words, kinds
from projections.words import secrecy, wording

_FOUND = 24
_TOLD = {
    "nothing": "The players know nothing of {}.",
    "name": "The players know only the name {}.",
    "some": "The players know of {}, but not the whole sheet.",
    "all": "The players know the whole sheet of {}.",
}


def _as_prep(asked: Asked) -> dict[str, str]:
    """The value by which a form that was opened from the prep keeps what it adds from the players."""
    return {"prep": "yes"} if asked.one("prep") else {}


@FORMS("new")
def new_form(asked: Asked) -> Form:
    """Return the list of all that the GM can add."""
    state, prep = asked.for_the_gm().state, _as_prep(asked)
    sheets = [
        Link(wording.capital(wording.kind(kind)), {"form": "add", "kind": kind, **prep})
        for kind in kinds(state)
    ]
    monster = [Link("Monster", {"form": "monsters", **prep})] if state.rules.monsters else []
    table = Link("Table to roll on", {"form": "write-table", **prep})
    pc = [] if prep else [Link("PC", {"form": "new-pc"})]
    return Form(title="Add what?", links=[*sheets[:1], *monster, *sheets[1:], table, *pc])


def monsters(state: State, words: str, values: dict[str, str]) -> list[Group]:
    """Return links that add the rules' monsters: those with these words, or all, folded by their groups."""
    found: dict[str, list[Link]] = {}
    for key, one in state.rules.monsters.items():
        if has_words(words, one.called(key), one.group, *one.set.values()):
            link = Link(one.called(key), {"form": "add", "like": key, **values}, _numbers(state, one))
            found.setdefault("" if words else one.group, []).append(link)
    if words:
        best = sorted(found.get("", ()), key=lambda link: not has_words(words, link.label))
        return [Group("Monsters", best[:_FOUND])]
    return [
        Group(
            wording.joined(": ", "Monsters", group.replace("-", " ")),
            sorted(links, key=lambda link: link.label),
            folded=True,
        )
        for group, links in found.items()
    ]


def _numbers(state: State, monster: Monster) -> str:
    hp, armor, damage = (monster.set.get(state.rules.bound(role)) for role in ("hp", "armor", "damage"))
    return wording.joined(
        ", ", f"{hp} HP" if hp else "", f"{armor} armor" if armor else "", str(damage or "")
    )


@FORMS("monsters")
def monsters_form(asked: Asked) -> Form:
    """Return the list of the rules' monsters, with a search."""
    groups = monsters(asked.for_the_gm().state, asked.one("words"), _as_prep(asked))
    return Form(
        title="Which monster?",
        fixed=_as_prep(asked),
        controls=[Control("text", "words", "Find by name or tag")],
        outlook=[] if any(group.links for group in groups) else ["No monster has those words."],
        groups=groups,
    )


def _pattern(asked: Asked) -> tuple[Character, str]:
    """The sheet that a new one starts as, and any monster that it is like."""
    state, like = asked.state, asked.one("like")
    if original := state.characters.get(asked.one("copy")):
        fresh = dict(_unhurt(state, original))
        like = next(
            (key for key, one in state.rules.monsters.items() if one.called(key) == original.playbook), ""
        )
        return Character("", original.kind, original.name.rstrip("0123456789 "), "", values=fresh), like
    if monster := state.rules.monsters.get(like):
        return Character("", monster.kind, monster.called(like), "", values=monster.set), like
    if asked.one("kind") not in kinds(state):
        raise gone("That can no longer be added.")
    return Character("", asked.one("kind"), "", ""), ""


def _unhurt(state: State, sheet: Character) -> Iterator[tuple[str, int | str]]:
    """A sheet's values as they were before any fight."""
    described, hp = world_fields.describing(state, sheet), state.rules.bound("hp")
    for name, value in sheet.values.items():
        if name == hp and name in described:
            yield name, fields.span(state, sheet, described[name]).high or value
        elif name in described and name not in (state.rules.bound("harm"), "ticks", *sheet.traits):
            yield name, value


@FORMS("add")
def add_form(asked: Asked) -> Form:
    """Return the form that adds a sheet of one kind: a blank one, a monster or a copy of another."""
    state, (pattern, like) = asked.for_the_gm().state, _pattern(asked)
    usual, rest = world_fields.controls(state, pattern)
    length = fields.number(state, pattern, "segments")
    with suppress(Refusal):
        length = min(asked.number("set.segments", length), limits.BOXES)
    lines = world_fields.countdown_lines(state, pattern, length)
    original, is_a_creature = state.characters.get(asked.one("copy")), world.is_a_creature(pattern.kind)

    def request() -> requests.Add:
        name, copies = asked.one("name"), asked.number("copies", 1)
        values = (pattern.values if original else {}) | world_fields.changes(asked, [*usual, *rest, *lines])
        is_numbered = copies != 1 or (pattern.name == name and (original or state.called(name)))
        owner = asked.one("owner")
        return requests.Add(pattern.kind, name, values, "", owner, copies if is_numbered else None, like)

    is_prep = asked.one("prep") or not state.session or pattern.kind in world.ALWAYS_PREP
    inherited = knowledge.of_a_copy(state, original, asked.known) if original else ""
    owners = [NO_ONE, *named(asked.takers())] if is_a_creature else []
    return Form(
        title=f"More like {original.name}"
        if original
        else f"New {pattern.name or wording.kind(pattern.kind)}",
        fixed={name: asked.one(name) for name in ("kind", "like", "copy", "prep") if asked.one(name)},
        request=request,
        lead=[state.rules.monsters[like].text] if like else [],
        controls=[
            Control("text", "name", "Name", default=[pattern.name]),
            *([Control("number", "copies", "How many", default=["1"])] if is_a_creature else []),
            *usual,
            *lines,
        ],
        more=[*rest, Control("one", "owner", "Belongs to", owners)],
        finish=[buttons(add="Add")],
        secrecy=inherited or (secrecy.PREP if is_prep else ""),
    )


def _setting(sheet: Character, changes: dict[str, str]) -> requests.Request:
    if not changes:
        raise Refusal("no-change", "Nothing has been changed.", "Change something, or close this.")
    return requests.Several([requests.Set(sheet.id, name, value) for name, value in changes.items()])


def _limits_in_turn(state: State, sheet: Character, changes: dict[str, str]) -> dict[str, str]:
    """A limit is raised before what it bounds, and lowered after it."""
    ends = {end for field in fields.declared(state, sheet).values() for end in (field.max, field.boxes)}

    def turn(name: str) -> int:
        if name not in ends:
            return 0
        return -1 if limits.integer(changes[name], name) > fields.number(state, sheet, name) else 1

    return {name: changes[name] for name in sorted(changes, key=turn)}


@SHEET_FORMS("edit")
def edit_form(asked: Asked) -> Form:
    """Return the form that changes any of the fields that describe a sheet, as one entry."""
    state, sheet = asked.for_the_gm().state, asked.sheet
    usual, rest = world_fields.controls(state, sheet)
    changes = world_fields.changes(asked, [*usual, *rest])
    is_prep = sheet.kind in world.ALWAYS_PREP
    return Form(
        title=f"Edit {sheet.name}",
        fixed=world_fields.as_opened(asked, [*usual, *rest]),
        request=lambda: _setting(sheet, _limits_in_turn(state, sheet, changes)),
        lead=[told(asked)],
        controls=usual,
        more=rest,
        finish=[buttons(save="Save")],
        links=links_for(
            sheet,
            ("Countdown's lines", "countdown-lines", sheet.kind in world.COUNTDOWNS),
            ("Rename", "rename", True),
            ("All else…", "menu", True),
        ),
        secrecy=knowledge.keeping(state, sheet, asked.known, list(changes))
        or (secrecy.PREP if is_prep else ""),
    )


@SHEET_FORMS("countdown-lines")
def lines_form(asked: Asked) -> Form:
    """Return the form that writes what happens at each segment of a countdown."""
    state, sheet = asked.for_the_gm().state, asked.sheet
    lines = world_fields.countdown_lines(state, sheet, fields.number(state, sheet, "segments"))
    changes = world_fields.changes(asked, lines)
    in_secret = asked.known.withheld.lines.get(sheet.id, {})
    return Form(
        title=f"{sheet.name}: what happens when",
        fixed=world_fields.as_opened(asked, lines),
        request=lambda: _setting(sheet, changes),
        lead=["The players read each line once their countdown has reached it."],
        controls=lines,
        finish=[buttons(save="Save")],
        secrecy=secrecy.SECRET
        if any(ids.field_line(name) in in_secret for name in changes)
        else secrecy.PREP,
    )


@SHEET_FORMS("countdown")
def countdown_form(asked: Asked) -> Form:
    """Return the form that moves a countdown by one. To tick prep from here does not give its name away."""
    sheet, is_back = asked.for_the_gm().sheet, asked.one("do") == "back"
    return Form(
        title=sheet.name,
        request=lambda: requests.Change("clear" if is_back else "mark", sheet.id, "ticks", 1),
        finish=[buttons(tick="Tick", back="Turn back")],
        basis=str(fields.number(asked.state, sheet, "ticks")),
        secrecy=secrecy.PREP if sheet.id in asked.known.withheld.unmet else "",
    )


@SHEET_FORMS("rename")
def rename_form(asked: Asked) -> Form:
    """Return the form that gives a sheet a new name."""
    sheet = asked.for_the_gm().sheet
    is_known = asked.known.name(sheet.id) == sheet.name
    is_unmet = sheet.id in asked.known.withheld.unmet
    return Form(
        title=f"Rename {sheet.name}",
        request=lambda: Rename(sheet.id, asked.one("name")),
        controls=[Control("text", "name", "New name", default=[sheet.name])],
        finish=[buttons(rename="Rename")],
        secrecy="" if is_known else secrecy.PREP if is_unmet else secrecy.SECRET,
    )


@SHEET_FORMS("retire")
def retire_form(asked: Asked) -> Form:
    """Return the form that takes a sheet out of play."""
    sheet = asked.for_the_gm().sheet
    return Form(
        title=f"Retire {sheet.name}",
        request=lambda: Retire(sheet.id),
        lead=[f"{sheet.name} leaves play. The sheet and its history can still be read."],
        finish=[buttons(retire="Retire")],
    )


@SHEET_FORMS("own")
def own_form(asked: Asked) -> Form:
    """Return the form that makes a gang, a vehicle or a companion someone's own."""
    sheet = asked.for_the_gm().sheet
    is_met = sheet.id not in asked.known.withheld.unmet
    return Form(
        title=f"Whose is {sheet.name}?",
        request=lambda: Own(asked.needed("owner", "Whose?"), sheet.id),
        lead=[] if is_met else ["Unless this is a secret, the players will learn the name."],
        controls=[Control("one", "owner", "Belongs to", named(asked.takers()))],
        finish=[buttons(own="Record it")],
    )


def told(asked: Asked) -> str:
    """Return a sentence on what the players know of a form's sheet."""
    return _TOLD[knowledge.level(asked.state, asked.sheet, asked.known)].format(asked.sheet.name)


@SHEET_FORMS("tell")
def tell_form(asked: Asked) -> Form:
    """Return the form that reveals a sheet's name or all of it, or hides it."""
    sheet = asked.for_the_gm().sheet
    is_named = asked.known.name(sheet.id) == sheet.name

    def request() -> requests.Request:
        do = asked.one("do")
        return requests.Hide(sheet.id) if do == "hide" else requests.Reveal(sheet.id, all=do == "all")

    return Form(
        title="What the players know",
        never_secret=True,
        request=request,
        lead=[told(asked), "Everything is the description, the numbers, and your notes on them alone."],
        finish=[
            buttons(
                name="" if is_named else "Reveal the name",
                all="Reveal everything",
                hide="Hide" if sheet.id in asked.known.characters else "",
            )
        ],
    )
