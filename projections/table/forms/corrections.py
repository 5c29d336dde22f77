"""Putting entries right: a player takes back their own, and the GM does anything to any, or undoes a run."""

from collections.abc import Iterator
from zlib import crc32

from ledger import requests
from ledger.domain.commands import Clerical
from ledger.domain.errors import Refusal
from ledger.entry import CurrentEntry
from ledger.history.corrections.clerical import undo_to_redo
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.corrections import Reveal, Undo
from ledger.resolving.runs import entries_in
from projections.entries.narrator import Narrator
from projections.table.forms.model import FORMS, Asked, Control, Form, Link, Option, buttons, gone
from projections.words import wording

_LISTED = 8


def entry_named(asked: Asked) -> CurrentEntry:
    """Return the entry that a form is about."""
    number = asked.number("entry")
    found = next(asked.view.entries(number - 1, number), None) if 0 < number <= asked.view.head else None
    if found is None:
        raise gone("That entry is no longer there.")
    return found


def basis_of(entry: CurrentEntry) -> str:
    """Return what changes whenever an entry is corrected."""
    return f"{entry.undone_by} {entry.revised_by} {entry.secret} {entry.prep} {entry.named}"


def _undo_behind(asked: Asked, entry: CurrentEntry) -> CurrentEntry | None:
    """The undo that took an entry back, or the entry itself if it is an undo."""
    undo = asked.view.entry(entry.undone_by) if entry.undone_by else entry
    return undo if isinstance(undo.command, Undo) and not undo.undone_by else None


def _cautions(entry: CurrentEntry, undo: CurrentEntry, can_redo: bool) -> Iterator[str]:
    if undo is not entry and undo.original.corrections[1:]:
        yield f"That reverses all of #{undo.number}, which changed other entries too."
    if not can_redo:
        yield "Play has gone on since. Later entries will stay as they were played."


def _links(entry: CurrentEntry) -> list[Link]:
    number, is_clerical = entry.number, isinstance(entry.command, Clerical)
    offered = (
        ("Fix it", {"form": "fix", "entry": number}, not (entry.undone_by or entry.command.is_a_correction)),
        ("Add something after this", {"form": "late", "after": number}, not is_clerical),
        ("Undo a run from here", {"form": "undo-a-run", "entry": number}, not entry.undone_by),
        (
            f"See #{entry.undone_by}, which undid it",
            {"form": "entry", "entry": entry.undone_by},
            entry.undone_by,
        ),
    )
    return [Link(label, values) for label, values, is_offered in offered if is_offered]


@FORMS("entry")
def entry_form(asked: Asked) -> Form:
    """Return the form that undoes, brings back, hides or reveals an entry."""
    entry, is_gm = entry_named(asked), asked.seat.is_gm
    number, account = entry.number, Narrator(asked.view).account(entry)
    if entry.undone_by and not is_gm:
        raise gone("That has been taken back already.")

    added, undo = entry.first(CharacterAdded), _undo_behind(asked, entry) if is_gm else None
    can_redo = bool(undo and (latest := undo_to_redo(asked.view)) and latest.number == undo.number)

    def request() -> requests.Request:
        match asked.one("do"):
            case "hide":
                return requests.Hide(number)
            case "reveal":
                return requests.Reveal(number)
            case "name" if added:
                return requests.Reveal(added.who)
            case "all" if added:
                return requests.Reveal(added.who, all=True)
            case "restore":
                return requests.Redo()
        return requests.Undo(undo.number if undo else number, asked.one("why"))

    is_of_play = is_gm and not isinstance(entry.command, Clerical | Reveal) and not entry.undone_by
    is_hidden = is_of_play and entry.secret
    can_undo = not (entry.undone_by or undo)
    back = "Redo" if undo is entry else "Bring it back"
    overruling = [Option("force", back, "as a ruling")] if undo and not can_redo else []
    doing = buttons(
        undo=("Undo" if is_gm else "Take it back") if can_undo else "",
        restore=back if can_redo else "",
        hide="Hide" if is_of_play and (not entry.secret or entry.prep or entry.named) else "",
        name="Reveal the name"
        if added and is_hidden and added.who not in asked.view.known_today().characters
        else "",
        all=f"Reveal all about {asked.state.name(added.who)}" if added and is_hidden else "",
        reveal="Reveal" if is_hidden and not added else "",
    )
    return Form(
        title=f"#{number} {account.headline}",
        fixed={"entry": number},
        request=request,
        lead=[account.sums, *map(str, account.details)],
        more=[Control("text", "why", "Why it is undone")] if can_undo else [],
        outlook=list(_cautions(entry, undo, can_redo)) if undo else [],
        finish=[doing, Control("buttons", "ruling", options=overruling)],
        links=_links(entry) if is_gm else [],
        basis=f"{basis_of(entry)} {can_redo}",
    )


def _runs_from(asked: Asked, number: int) -> list[Option]:
    state = asked.state
    is_in_the_scene = state.scene and state.place(state.scene_start) <= state.place(number)
    session = state.session_number(number)
    return [
        Option("", f"From #{number}"),
        *([Option("scene", "This whole scene", state.scene)] if is_in_the_scene else []),
        *([Option(f"s{session}", f"All of session {session}")] if session else []),
    ]


@FORMS("undo-a-run")
def run_form(asked: Asked) -> Form:
    """Return the GM's form that takes back a run of entries as one, once it has shown which they are."""
    asked.for_the_gm()
    view, number = asked.view, entry_named(asked).number
    runs, last = _runs_from(asked, number), asked.one("last", str(view.head))
    run = asked.one("run") or f"{number}-{last}"
    try:
        going = entries_in(view, run) or []
        outlook = _listed(asked, going) if going else ["Give the number of the last entry."]
    except Refusal as refusal:
        going, outlook = [], [refusal.message]
    shown = f"undo-{crc32(repr(going).encode())}"

    def request() -> requests.Undo:
        if not going or asked.one("do") != shown:
            raise gone("Those are not the entries that were shown. Here they are now.")
        return requests.Undo(run, asked.one("why"))

    label = f"Undo {wording.plural(len(going), 'entry', 'entries')}"
    return Form(
        title="Undo a run of entries",
        fixed={"entry": number},
        request=request,
        controls=[
            *([Control("one", "run", "Which?", runs)] if runs[1:] else []),
            *([] if asked.one("run") else [Control("number", "last", "Up to entry", default=[last])]),
        ],
        more=[Control("text", "why", "Why they are undone")],
        outlook=outlook,
        finish=[buttons(**{shown: label if going else ""})],
    )


def _listed(asked: Asked, numbers: list[int]) -> list[str]:
    """The first few and the last."""
    narrator, skipped = Narrator(asked.view), len(numbers) - _LISTED
    shown = [*numbers[: _LISTED - 1], numbers[-1]] if skipped > 0 else numbers
    *first, last = (f"#{one} {narrator.account(asked.view.entry(one)).headline}" for one in shown)
    return [*first, *([f"… {skipped:,} more, and then"] if skipped > 0 else []), last]
