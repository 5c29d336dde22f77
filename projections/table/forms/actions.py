"""All that can be done for one sheet, in groups, with the likeliest first."""

from collections.abc import Iterator

from ledger.domain import status, world
from ledger.domain.state import Character, State
from projections.table import stage
from projections.table.forms import harm, sheet_lines
from projections.table.forms.model import SHEET_FORMS, Asked, Form, Group, Link, links_for
from projections.table.forms.moves import moves_of
from projections.table.forms.sheet import deeds_of
from projections.table.forms.starting_choices import is_new
from projections.table.forms.world import told
from projections.words import wording

_SELDOM = ("injury", "goods", "new-goal", "fields")


def _note(sheet: Character) -> Link:
    return Link("Write a note", {"form": "note", "about": sheet.id})


def _of_a_pc(asked: Asked) -> Iterator[Group]:
    state, sheet = asked.state, asked.sheet
    deeds = deeds_of(state, sheet)
    rare = _SELDOM if is_new(state, sheet) else (*_SELDOM, "making")
    yield Group("", [link for link in deeds if link.values["form"] not in rare])
    basic = next((move.group for move in state.rules.moves.values() if not move.learned), "")
    for group, links in sorted(moves_of(state, sheet).items(), key=lambda pair: pair[0] != basic):
        yield Group(f"{wording.capital(group or 'other')} moves", links, folded=group != basic)
    seldom = [link for link in deeds if link.values["form"] in rare]
    yield Group(
        "Gear, goals and lines", [*seldom, *sheet_lines.links(state, sheet), _note(sheet)], folded=True
    )
    is_a_pc = sheet.kind == "pc"
    own = links_for(
        sheet,
        ("Edit", "edit", True),
        ("Rename", "rename", True),
        ("Playbook", "playbook", is_a_pc),
        ("Write a move", "write-move", is_a_pc),
        ("Away or back", "attend", is_a_pc and state.session),
        ("Down or dead", "fate", is_a_pc),
        ("Retire", "retire", is_a_pc),
    )
    yield Group("For the GM", own if asked.seat.is_gm else [], folded=True)


def _of_the_world(state: State, sheet: Character) -> Iterator[Group]:
    is_a_foe, is_a_countdown = stage.is_a_foe(sheet), sheet.kind in world.COUNTDOWNS
    fighting = {link.values["form"] for link in harm.links(state, sheet)} if is_a_foe else set()
    fight = links_for(
        sheet,
        ("Hurt", "hurt", fighting),
        ("Attack", "hit", fighting),
        ("Heal", "heal", "heal" in fighting),
        ("Back in the fight" if status.fate(state, sheet) else "Out of the fight", "fate", is_a_foe),
    )
    yield Group("In a fight", fight)
    describing = links_for(
        sheet,
        ("Tick or turn back", "countdown", is_a_countdown),
        ("Edit", "edit", True),
        ("Countdown's lines", "countdown-lines", is_a_countdown),
        ("Reveal or hide", "tell", True),
    )
    yield Group("The sheet", [*describing, _note(sheet)])
    rest = links_for(
        sheet,
        ("Rename", "rename", True),
        ("Get an item", "goods", is_a_foe and "inventory" in state.rules.modules),
        ("Belongs to", "own", is_a_foe),
        ("Other fields", "fields", True),
        ("Retire", "retire", True),
    )
    copies = [Link("More like this", {"form": "add", "copy": sheet.id})] if is_a_foe else []
    yield Group("More", [*copies, *sheet_lines.links(state, sheet), *rest], folded=True)


@SHEET_FORMS("menu")
def menu_form(asked: Asked) -> Form:
    """Return the list of all that a character can do, or that the GM can do with any other sheet."""
    sheet = asked.sheet
    if sheet.kind in ("pc", world.PARTY):
        return Form(title=sheet.name, groups=list(_of_a_pc(asked)))
    return Form(title=sheet.name, lead=[told(asked)], groups=list(_of_the_world(asked.state, sheet)))
