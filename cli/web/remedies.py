"""Refusals and warnings in a browser's terms, where a remedy is a button and never a command."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from ledger.domain import fields, names
from ledger.domain.errors import Action, Notice, Refusal, Remedy
from ledger.domain.seats import Seat
from ledger.history.timeline import Timeline
from projections.table.forms import Asked, Link, form_for

_FORMS: dict[Action, tuple[str, str]] = {
    "add-character": ("new", "Add someone"),
    "add-goal": ("new-goal", "Set a new goal"),
    "buy": ("goods", "Buy it"),
    "buy-container": ("goods", "Get a container"),
    "choose-spell": ("spell", "Choose the spell"),
    "clear": ("field", "Change {field}"),
    "end-session": ("end-session", "End the session"),
    "end-spell": ("end-spell", "End a spell"),
    "fix": ("entry", "Change #{entry}"),
    "gain": ("field", "Change {field}"),
    "get-item": ("goods", "Get an item"),
    "harm": ("harm", "Take harm"),
    "learn-spell": ("spell", "Learn a spell"),
    "make-move": ("move", "Make that move"),
    "mark": ("field", "Change {field}"),
    "move-blow": ("entry", "Change #{entry}"),
    "note-injury": ("injury", "Write the injury down"),
    "own": ("own", "Say what {who} owns"),
    "prepare-spell": ("move", "Prepare spells"),
    "present": ("attend", "{who} has come"),
    "reveal": ("entry", "Reveal #{entry}…"),
    "reveal-all": ("tell", "Tell the players of {who}"),
    "see-entry": ("entry", "See #{entry}"),
    "see-tables": ("dice", "See the tables"),
    "set": ("field", "Set {field}"),
    "spend": ("field", "Change {field}"),
    "start-session": ("start-session", "Start a session"),
    "undo-entry": ("entry", "Take back #{entry}…"),
    "use-up": ("item", "Drop it"),
    "wear": ("item", "Put it on"),
    "write-note": ("note", "Write a note"),
}
"""The form that each remedy opens, and the words on its button."""

_RULINGS: dict[Action, tuple[str, str]] = {
    "replay": ("replay", "Work them out again"),
    "cascade": ("cascade", "Take those back too"),
    "keep": ("force", "Record it anyway"),
    "overrule": ("force", "Record it anyway"),
    "keep-secret": ("secret", "Keep it secret"),
    "in-the-open": ("open", "Show it all the same"),
}
RULINGS = {ruling for ruling, _ in _RULINGS.values()}
"""What the GM can add to a request that was refused. On a line, each is the flag of that name."""

_FLAG = re.compile(r"(?<![\w-])--([a-z][\w-]*)")
_COMMAND = re.compile(r"\bpbta [a-z-]")
_COMMAND_AT_THE_END = re.compile(r": +(see )?pbta [a-z-].*")


class Advice(NamedTuple):
    """A notice's words, with buttons: `links` open forms, and `reads` open a part at their address."""

    message: str
    sentences: list[str]
    links: list[Link]
    reads: dict[str, str]


def without_flags(text: str, typed: str = "") -> str:
    """Return a command, or words about one, with each flag as a plain word unless the user has typed it."""
    return _FLAG.sub(lambda flag: flag[0] if flag[0] in typed else flag[1], text)


def without_commands(lines: Iterable[str]) -> list[str]:
    """Return what a terminal would print, without the commands that it suggests."""
    return [_COMMAND_AT_THE_END.sub("", line) for line in lines]


def advice(notice: Notice, view: Timeline, seat: Seat, typed: str = "") -> Advice:
    """Return a notice with those of its remedies that this seat can follow, from a form or a `typed` line."""
    actions = [one for one in notice.remedies if isinstance(one, Remedy)]
    sentences = [hint for hint in notice.hints if not (_FLAG.search(hint) or _COMMAND.search(hint))]
    sentences += filter(None, map(_on_a_line, actions if typed else ()))
    links = {link.label: link for action in actions for link in _to_form(action, view, seat)}
    reads = dict(read for action in actions for read in _to_read(action, view))
    (message,) = without_commands([notice.message])
    return Advice(without_flags(message, typed), sentences, list(links.values()), reads)


def rulings(refusal: Notice) -> dict[str, str]:
    """Return the words for each ruling by which the GM can have a refused request recorded."""
    if refusal.code != "rests-on":
        actions = {one.action for one in refusal.remedies if isinstance(one, Remedy)}
        return dict(ruling for action, ruling in _RULINGS.items() if action in actions)
    found = dict((_RULINGS["replay"], _RULINGS["cascade"], ("force", "Keep them as played")))
    if refusal.facts["lacking_dice"]:
        found["replay"] = "Replay with these dice"
    elif refusal.facts["is_a_replay"]:
        del found["replay"]
    return found


def _on_a_line(remedy: Remedy) -> str:
    """A form has a control for each part. Whoever typed a line is told which it lacks."""
    parts, examples = remedy.facts.get("parts"), remedy.facts.get("examples")
    if remedy.action == "give" and isinstance(examples, tuple):
        real = [str(one) for one in examples if not str(one).isupper()]
        return (
            f"Add the {remedy.facts['part']} to the line{', such as ' + names.either(real) if real else ''}."
        )
    if remedy.action == "leave-out" and isinstance(parts, tuple):
        return f"Leave the {names.either(parts, 'and the')} out of the line."
    return ""


def _to_form(remedy: Remedy, view: Timeline, seat: Seat) -> Iterator[Link]:
    """A remedy names things as they are typed. It is left out unless its form would open for this seat."""
    if remedy.action not in _FORMS:
        return
    state, (form, label) = view.state(), _FORMS[remedy.action]
    words = {name: str(fact) for name, fact in remedy.facts.items()}
    values = {"form": form} | {name: words[name] for name in ("entry", "move", "item") if name in words}
    with suppress(Refusal):
        if "who" in words:
            sheet = state.find(words["who"])
            values["who"] = sheet.id
            if "field" in words:
                values["field"] = fields.resolve(state, sheet, words["field"])
                words["field"] = f"{sheet.name}'s {fields.label(state, sheet, values['field'])}"
            if "item" in words:
                values["item"] = names.fold(words["item"])
        form_for(Asked(view, seat, {name: [value] for name, value in values.items()}))
        yield Link(label.format_map(words), values)


def _to_read(remedy: Remedy, view: Timeline) -> Iterator[tuple[str, str]]:
    if remedy.action == "look-up":
        yield f"lookup?{urlencode({'words': remedy.facts['topic']})}", "Look it up"
    if remedy.action == "see-sheet":
        with suppress(Refusal):
            sheet = view.state().find(str(remedy.facts["who"]))
            yield f"sheet?{urlencode({'who': sheet.id})}", f"See {sheet.name}'s sheet"
