"""Making a PC: their name and playbook, and then a step for each of the choices that the rules give."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from ledger import requests
from ledger.domain import fields, ids
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.resolving import seats
from ledger.resolving.starting_again import choices_so_far
from ledger.rulesets.model import Playbook, StartingChoice
from projections.table.forms.model import (
    FORMS,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Link,
    Option,
    buttons,
    gone,
)
from projections.table.forms.starting_choices import Chooser, Part, brief
from projections.words.prose import closed


class Step(NamedTuple):
    """The choices that are made on one screen, and recorded as one entry."""

    name: str
    parts: list[Part]

    @property
    def is_owed(self) -> bool:
        """Say whether the PC is unfinished without it."""
        return any(part.is_owed for part in self.parts)

    @property
    def controls(self) -> list[Control]:
        """Return what it asks."""
        return [control for part in self.parts for control in part.controls]


def _choices(state: State, sheet: Character) -> Iterator[StartingChoice]:
    """Where the rules don't say how a PC is made, it follows from what their sheet has."""
    rules = state.rules
    book = rules.playbook(sheet.playbook)
    own = {key for key, other in rules.playbooks.items() if other is book}
    yield from (
        one for one in rules.creation.values() if not one.playbooks or own.intersection(one.playbooks)
    )
    if not rules.creation:
        yield StartingChoice(name="Stats", text="", fields=tuple(fields.stats(state, sheet)))
    yield from book.choices
    if not rules.creation:
        declared = fields.declared(state, sheet).items()
        words = (
            name for name, field in declared if field.holds_words and name in book.fields + tuple(book.set)
        )
        yield StartingChoice(name="Details", text="", fields=tuple(words), optional=True)
        yield StartingChoice(name="Keys", text="Your keys", of="keys")
        yield StartingChoice(name="Bonds", text="", of="bonds")


def steps(state: State, sheet: Character) -> list[Step]:
    """Return the steps that a PC could still take, in order.

    A playbook's reminder is read at the step whose name it starts with, or else at each.
    """
    found: dict[str, list[Part]] = {}
    for place, choice in enumerate(_choices(state, sheet) if sheet.kind == "pc" else ()):
        usual = "Moves" if choice.moves else "Gear" if choice.items or choice.kits else ""
        name = choice.name or usual or (choice.text if choice.fields or choice.of else "")
        found.setdefault(name, []).append(Chooser(state, sheet, choice, f"choice{place}").part())
    reminders = found.pop("", [])

    def read_at(name: str) -> list[Part]:
        return [
            one for one in reminders if (title := one.lead.partition(":")[0]) == name or title not in found
        ]

    return [step for name, parts in found.items() if (step := Step(name, read_at(name) + parts)).controls]


def _to(sheet: Character, step: Step, label: str = "", note: str = "") -> Link:
    return Link(label or step.name, {"form": "making", "who": sheet.id, "step": step.name}, note)


def links(state: State, sheet: Character) -> Iterator[Link]:
    """Yield the link to the first step that a PC still owes, if there is one."""
    if owed := [step for step in steps(state, sheet) if step.is_owed]:
        yield _to(sheet, owed[0], f"Finish making {sheet.name}", ", ".join(step.name for step in owed))


def following(asked: Asked, before: State, entry: int) -> Link | None:
    """Return the link to the next step, if this entry was recorded by one of these forms."""
    state, form, taken = asked.state, asked.one("form"), asked.one("step")
    who = ids.made_in(entry) if form == "new-pc" else asked.one("who")
    if form not in ("new-pc", "making", "other-playbook") or who not in state.characters:
        return None
    was = [step.name for step in steps(before, before.characters[who])] if who in before.characters else []
    passed = was[: was.index(taken) + 1] if taken in was else [taken]
    sheet = state.characters[who]
    return next((_to(sheet, step) for step in steps(state, sheet) if step.name not in passed), None)


@SHEET_FORMS("making")
def making_form(asked: Asked) -> Form:
    """Return the form for one step."""
    sheet, left = asked.sheet, steps(asked.state, asked.sheet)
    step = next((one for one in left if asked.one("step") in ("", one.name)), None)
    if step is None:
        raise gone("That has been chosen already.")
    later = left[left.index(step) + 1 :]

    def request() -> requests.Request:
        wanted = [one for part in step.parts for one in part.requests(asked)]
        if not wanted:
            raise Refusal("empty", "Nothing is filled in or changed.", "This step can be left for later.")
        return requests.Several(wanted) if wanted[1:] else wanted[0]

    offered = [(control.name, [one.value for one in control.options]) for control in step.controls]
    return Form(
        title=f"{sheet.name} · {step.name}",
        fixed={"step": step.name},
        request=request,
        lead=[part.lead for part in step.parts],
        controls=step.controls,
        outlook=[f"Still to come: {', '.join(one.name for one in later)}."] if later else [],
        finish=[buttons(save="Save, and go on" if later else "Save, and finish")],
        links=[*(_to(sheet, one, "Leave it for later") for one in later[:1]), *to_another_playbook(asked)],
        basis=str(crc32(ascii(offered).encode())),
    )


def _playbook(state: State, key: str, book: Playbook) -> Option:
    players = [pc.name for pc in state.active("pc") if pc.playbook == book.name]
    moves = ", ".join(state.rules.moves[move].name for move in book.moves)
    text = "".join(closed([brief(book.text)])) if book.text else ""
    notes = (text, moves and f"Starts with {moves}.", players and f"{players[0]} is one already.")
    return Option(key, book.name, " ".join(note for note in notes if note))


def to_another_playbook(asked: Asked) -> Iterator[Link]:
    """Yield the link by which a player starts again, for as long as they may."""
    who = asked.sheet.id
    if len(asked.state.rules.playbooks) > 1 and choices_so_far(asked.seat, who, asked.view) is not None:
        yield Link("Choose another playbook", {"form": "other-playbook", "who": who})


@SHEET_FORMS("other-playbook")
def other_playbook_form(asked: Asked) -> Form:
    """Return the form that fixes the playbook of a PC who has not yet been played."""
    state, sheet = asked.state, asked.sheet
    chosen = choices_so_far(asked.seat, sheet.id, asked.view)
    if chosen is None:
        raise gone(f"{sheet.name} is in play, so only the GM can change the playbook now.")
    books = state.rules.playbooks.items()
    others = [_playbook(state, key, book) for key, book in books if book.name != sheet.playbook]
    return Form(
        title=f"{sheet.name} · Another playbook",
        request=lambda: requests.Fix(sheet.entry, {"playbook": asked.needed("playbook", "Which playbook?")}),
        lead=["All that you have put on the sheet is taken back, and you choose afresh." if chosen else ""],
        controls=[Control("one", "playbook", f"In place of {sheet.playbook}", others)],
        finish=[buttons(again="Start again")],
        basis=" ".join(map(str, chosen)),
    )


@FORMS("new-pc")
def new_pc_form(asked: Asked) -> Form:
    """Return the form that adds a PC, for the GM or for a player who has none yet."""
    state, seat = asked.state, asked.seat
    if any(who in state.characters for who in seat.characters or ()):
        raise seats.forbidden()
    books = [_playbook(state, key, book) for key, book in state.rules.playbooks.items()]

    def request() -> requests.Add:
        if books and not (seat.is_gm or asked.one("playbook")):
            raise Refusal("no-playbook", "The playbook is still to be chosen.")
        given = {name: asked.one(name) for name in ("player", "pronouns", "about")}
        values = {name: value for name, value in given.items() if value}
        played_by = {} if seat.is_gm else {"player": seat.name}
        return requests.Add("pc", asked.one("name"), values | played_by, asked.one("playbook"))

    return Form(
        title="Make a character",
        request=request,
        controls=[
            Control("text", "name", "The character's name"),
            *([Control("text", "player", "Who plays them")] if seat.is_gm else []),
            Control("one", "playbook", "Playbook", books)
            if books
            else Control("text", "playbook", "Their playbook, if they have one"),
        ],
        more=[Control("text", "pronouns", "Pronouns"), Control("lines", "about", "What they look like")],
        finish=[buttons(add="Begin")],
    )
