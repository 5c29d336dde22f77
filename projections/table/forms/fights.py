"""The GM's side of a fight: bringing foes in, putting them out, and clearing away the fallen."""

from itertools import islice

from ledger import requests
from ledger.domain import fields, status
from ledger.domain.errors import Refusal
from ledger.domain.state import Character
from ledger.mechanics.characters.cast import Retire
from projections.table import shelves, stage
from projections.table.forms import world
from projections.table.forms.model import (
    FORMS,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Group,
    Link,
    Option,
    buttons,
)
from projections.words import secrecy, wording

_OFFERED = 12


@FORMS("bring-in")
def bring_in_form(asked: Asked) -> Form:
    """Return the form that brings someone into the scene, with links to add a monster or anyone new."""
    state, known, words = asked.for_the_gm().state, asked.known, asked.one("words")
    waves = (
        wave for wave in stage.off_stage(state, known) if not words or shelves.has_words(words, wave[0].name)
    )
    standing = ([sheet for sheet in wave if not status.fate(state, sheet)] for wave in waves)

    def option(wave: list[Character]) -> Option:
        name = wording.times(wave[0].name.rpartition(" ")[0], len(wave)) if wave[1:] else wave[0].name
        return Option(" ".join(sheet.id for sheet in wave), name, secrecy.of_name(wave[0], known))

    def request() -> requests.Request:
        coming = asked.needed("foes", "Who comes in?").split()
        return requests.Several([requests.Set(who, "defeated", "0") for who in coming])

    offered = list(map(option, islice(filter(None, standing), _OFFERED)))
    blanks = [
        Link(f"New {wording.kind(kind)}", {"form": "add", "kind": kind})
        for kind in shelves.kinds(state)
        if stage.is_a_foe(Character("", kind, "", ""))
    ]
    return Form(
        title="Bring in",
        fixed={"open": "yes"},
        never_secret=True,
        request=request,
        controls=[
            Control("text", "words", "Find by name"),
            Control(
                "buttons",
                "foes",
                "From your cast. The players learn a prepared name, but not a secret one",
                offered,
            ),
        ],
        groups=[Group("", blanks), *world.monsters(state, words, {})],
    )


@SHEET_FORMS("fate")
def fate_form(asked: Asked) -> Form:
    """Return the form that says that someone is out of the fight or dead, or is so no longer."""
    state, sheet = asked.for_the_gm().state, asked.sheet
    marked = [name for name in ("defeated", "dead") if fields.number(state, sheet, name)]

    def request() -> requests.Request:
        if asked.one("do") == "up":
            return requests.Several([requests.Change("clear", sheet.id, name) for name in marked])
        return requests.Change("mark", sheet.id, "dead" if asked.one("do") == "dead" else "defeated")

    return Form(
        title=sheet.name,
        request=request,
        finish=[
            buttons(
                out="" if marked else "Out of the fight",
                dead="" if "dead" in marked else "Dead",
                up="Back in the fight" if marked else "",
            )
        ],
        basis=" ".join(marked),
    )


@FORMS("clear-fallen")
def clear_form(asked: Asked) -> Form:
    """Return the form that retires the foes who have fallen in this scene."""
    state = asked.for_the_gm().state
    fallen = [
        Option(sheet.id, sheet.name, wording.FATES[fate])
        for sheet in stage.stage(state, asked.known).foes
        if (fate := status.fate(state, sheet))
    ]

    def request() -> requests.Request:
        if not asked.many("fallen"):
            raise Refusal("nobody", "Nobody is ticked.", "Tick those who are gone for good.")
        return requests.Several(list(map(Retire, asked.many("fallen"))))

    return Form(
        title="Clear the fallen",
        request=request,
        lead=["They are retired. Untick anyone who may be back: they leave the table when the scene ends."],
        controls=[Control("any", "fallen", "Gone for good", fallen, [one.value for one in fallen])],
        finish=[buttons(clear="Clear them away")],
        basis=" ".join(one.value for one in fallen),
    )
