"""A late entry: any form, drawn for the table as it stood just `after` an entry, and recorded there."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ledger.domain.errors import Refusal
from ledger.history.insertion import Insertion, TruncatedTimeline
from projections.entries.narrator import Narrator
from projections.table.forms.model import (
    FORMS,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Group,
    Link,
    Option,
    gone,
    in_play,
)
from projections.words import wording

_CORRECTING = ("entry", "tell")  # which act on other entries, and have no place in the story


def back_then(asked: Asked) -> Asked:
    """Return the same values, with a view in which the story ends where the late entry goes."""
    asked.for_the_gm()
    insertion = Insertion(asked.view, asked.view.find(asked.number("after")))
    return asked._replace(view=TruncatedTimeline(asked.view, insertion))


def kept_late(links: Iterable[Link], after: int | str) -> list[Link]:
    """Return links to the same forms, for an entry that goes after this one. What only reads is left out."""
    return [
        link if link.values["form"] in _CORRECTING else link._replace(values={**link.values, "after": after})
        for link in links
        if not link.read
    ]


def placed(form: Form, asked: Asked) -> Form:
    """Return a form that says where its entry goes, and whose links lead to no form of the present."""
    entry = asked.view.entry(asked.number("after"))
    form.fixed = {**form.fixed, "after": entry.number}
    form.lead = [
        f"It goes just after #{entry.number} {Narrator(asked.view).account(entry).headline}",
        *form.lead,
    ]
    form.links = kept_late(form.links, entry.number)
    form.groups = [one._replace(links=kept_late(one.links, entry.number)) for one in form.groups]
    return form


def _for_the_table(asked: Asked) -> Iterator[Link]:
    """Every form that needs nothing to open, so that a new one is offered with no word to this."""
    for name, make in FORMS.items():
        with suppress(Refusal):
            if make is not late_form and (form := make(asked._replace(values={}))).request:
                yield Link(form.title, {"form": name})
    yield Link("Someone or something new", {"form": "new"})


def _for_a_sheet(asked: Asked) -> Iterator[Group]:
    """Its menu, and what is opened from the sheet itself or from what waits."""
    state, sheet = asked.state, asked.sheet
    choices = [
        Link(f"Pick for #{number}", {"form": "choice", "entry": number})
        for number, choice in state.choices.items()
        if choice.who == sheet.id
    ]
    items = [
        Link(wording.capital(held.item.name or key), {"form": "item", "who": sheet.id, "item": key})
        for key, held in sheet.items.items()
    ]
    goals = [
        Link(goal.root.text, {"form": "goal", "goal": goal.root.id})
        for goal in state.goals.values()
        if goal.who == sheet.id and goal.is_open
    ]
    yield from SHEET_FORMS["menu"](asked).groups
    for title, links in (("What they carried", items), ("Their goals", goals), ("Open choices", choices)):
        yield Group(title, links, folded=True)


@FORMS("late")
def late_form(asked: Asked) -> Form:
    """Return the list of all that the table, or one of those who were at it, could have done."""
    if not asked.one("after"):
        raise gone("A late entry needs its place.")
    return Form(
        title="Add something that was missed",
        controls=[Control("one", "who", "For whom?", [Option("", "The table"), *in_play(asked.state)])],
        links=[] if asked.one("who") else sorted(_for_the_table(asked), key=lambda link: link.label),
        groups=list(_for_a_sheet(asked)) if asked.one("who") else [],
    )
