"""The GM's audit: the rolls, the log, luck, and the way to why any number is what it is."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from cli.filters import bands, read_filter
from cli.web.drawing import part
from cli.web.page import Page
from cli.web.tabs import tab
from ledger.domain import fields, limits
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from projections.exports import charts
from projections.index import history, labels
from projections.luck import answers, luck
from projections.story.selection import Selection
from projections.table.forms import picks
from projections.table.forms.model import NO_ONE, Control, Option, named
from projections.words import wording
from projections.words.results import OUTCOMES

PAGE = 40
_SESSIONS_COMPARED = 12
_GROUPS = ("character", "move", "session")


class Part(NamedTuple):
    """One part of the tab, with the names of its usual filters and of those that are folded away."""

    label: str
    draw: Callable[[Page, history.Filter], Markup]
    filters: tuple[str, ...]
    more: tuple[str, ...] = ()


def _everyone(page: Page) -> list[Character]:
    """Every PC there has been, the newest of the rest, and whoever is asked for."""
    every = page.state.all_ever()
    pcs = sorted((one for one in every if one.kind == "pc"), key=lambda pc: pc.retired)
    newest = sorted((one for one in reversed(every) if one.kind != "pc"), key=lambda one: one.retired)
    return [*pcs, *(one for at, one in enumerate(newest) if at < limits.LIST or one.id == page.one("who"))]


def _controls(page: Page) -> dict[str, Control]:
    rules = page.state.rules
    moves = sorted((Option(key, move.name) for key, move in rules.moves.items()), key=lambda one: one.label)
    results = [Option(band, wording.band(band)) for band in bands(rules)]
    kinds = [Option(kind, wording.capital(kind)) for kind in sorted(labels.ENTRY_KINDS)]
    controls = (
        Control("one", "who", "Who", [NO_ONE._replace(label="Everyone"), *named(_everyone(page))]),
        Control("one", "move", "Move", [Option("", "Any"), *moves]),
        Control("one", "band", "Result", [Option("", "Any"), Option("miss", "Any miss"), *results]),
        Control("one", "kind", "Kind", [Option("", "Any"), *kinds]),
        Control("one", "by", "By", [Option(group, wording.capital(group)) for group in _GROUPS]),
        Control("text", "sessions", "Sessions", default=["2, 2-4 or last"]),
        Control("text", "text", "With the words"),
        Control("text", "since", "From the day"),
        Control("text", "until", "To the day"),
        Control("number", "before", "Before entry"),
    )
    return {control.name: control for control in controls}


def _entries(page: Page, wanted: history.Filter, *, rolls_only: bool = False) -> Markup:
    before = max(limits.integer(page.one("before", "0").lstrip("#"), "An entry"), 0)
    found = list(history.log(page.view, wanted, rolls_only=rolls_only, last=PAGE + 1, before=before))[::-1]
    asked = {name: value for name, value in page.asked.items() if value and name != "before"}
    older = asked | {"before": found[PAGE - 1].entry} if found[PAGE:] else None
    return part("auditing.html", "entries", found[:PAGE], rolls_only, asked if before else None, older)


def _luck(page: Page, wanted: history.Filter) -> Markup:
    by, last = page.one("by") if page.one("by") in _GROUPS else _GROUPS[0], len(page.state.sessions)
    is_cut_short = by == "session" and not wanted.sessions and last > _SESSIONS_COMPARED
    if is_cut_short:
        wanted = wanted._replace(sessions=frozenset(range(last, last - _SESSIONS_COMPARED, -1)))
    selection = Selection(page.view, wanted.who, wanted.sessions)
    found = luck(page.view, wanted, by), charts.plotted(selection)
    caption = f"Those are the last {_SESSIONS_COMPARED} sessions. Name others to see them." * is_cut_short
    size = charts.WIDTH, charts.HEIGHT
    return part("auditing.html", "luck", selection, *found, size, answers, OUTCOMES, caption)


def _numbers(page: Page, wanted: history.Filter) -> Markup:
    state = page.state
    sheets = [state.characters[wanted.who]] if wanted.who else state.active("pc")
    return part("auditing.html", "numbers", [(sheet, _numbers_of(state, sheet)) for sheet in sheets])


def _numbers_of(state: State, sheet: Character) -> list[tuple[str, object, dict[str, str]]]:
    """Each one's label, its value, and what to ask `why` for."""
    counted = (name for name, field in fields.every(state, sheet).items() if not field.holds_words)
    return [
        *(
            (one.label, fields.shown_value(state, sheet, one.value), {"who": sheet.id, "field": one.value})
            for one in picks.labelled(state, sheet, counted)
        ),
        *(
            (wording.capital(held.item.name or key), held.count, {"who": sheet.id, "item": key})
            for key, held in sheet.items.items()
        ),
    ]


_FOLDED = ("text", "since", "until", "before")
_PARTS = {
    "rolls": Part(
        "Rolls",
        lambda page, wanted: _entries(page, wanted, rolls_only=True),
        ("who", "move", "band", "sessions"),
        ("kind", *_FOLDED),
    ),
    "log": Part("Log", _entries, ("who", "kind", "sessions", "text"), ("move", "band", *_FOLDED[1:])),
    "luck": Part("Luck", _luck, ("who", "move", "sessions", "by")),
    "why": Part("Why", _numbers, ("who",)),
}


@tab("audit", "Audit", gm=4, is_slow=True)
def audit(page: Page) -> Markup:
    """Draw the part that is asked for, under its filters."""
    name = page.one("show") if page.one("show") in _PARTS else next(iter(_PARTS))
    shown = _PARTS[name]
    typed = {one: page.one(one) for one in (*shown.filters, *shown.more) if one in history.Filter._fields}
    try:
        body = shown.draw(page, read_filter(page.state, **typed))
    except Refusal as refusal:
        body = part("forms.html", "refusal", refusal.message, [], {})
    return part("auditing.html", "audit", page, _PARTS, name, _controls(page), body)
