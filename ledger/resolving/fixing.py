"""From a request for a fix to the changes that it makes in an entry's stored command."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ledger import requests
from ledger.domain import limits
from ledger.domain.commands import Command, steps
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.marks import LOADED, hints, marks_of
from ledger.domain.names import either
from ledger.entry import CurrentEntry
from ledger.history.corrections.clerical import target_of
from ledger.history.corrections.fixes import STEPS
from ledger.history.insertion import Insertion, TruncatedTimeline
from ledger.history.timeline import Timeline
from ledger.mechanics import REQUESTS
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.corrections import Fix
from ledger.mechanics.moves.commands import MakeMove, find_move
from ledger.mechanics.moves.events import MoveMade, Roll
from ledger.mechanics.moves.rolls import from_late_help
from ledger.mechanics.story.transcripts import Transcribe
from ledger.mechanics.together import Several
from ledger.resolving.reading import stored_names, stored_parts
from ledger.resolving.roster import Roster
from ledger.rulesets.move import Move

_STANDS_FOR = {"amount": ("amount", "value"), "text": ("text", "value", "trait.name")}
"""Whatever a request calls its main number or its main words, a fix may call them this."""

_MODIFIERS = ("ifs", "mod", "uses", "amount", "number")
"""The parts of a move by which the table adds to its roll."""


class Fitted(NamedTuple):
    """A fix as it is stored, with any warning of what else it drops."""

    command: Fix
    notices: tuple[Notice, ...] = ()


def fixed_entry(view: Timeline, typed: requests.EntryName) -> CurrentEntry:
    """Return the entry that a fix of this one is for: a fix of a fix goes to the same entry."""
    target = target_of(view, view.find(typed), "fix")
    if isinstance(target.command, Fix):
        target = target_of(view, target.command.on, "fix")
    if target.command.is_a_correction:
        template = "Can't fix #{number}: it only acts on other entries."
        raise Refusal("unfixable", template, remedy("undo"), remedy("redo"), number=target.number)
    if isinstance(target.command, Transcribe):
        template = "Can't fix #{number}: it is the record of another table."
        raise Refusal("unfixable", template, remedy("undo"), number=target.number)
    return target


def part_named(kind: type[requests.Request], name: str) -> str:
    """Return the part of this kind of request that a fix means by a name, or nothing."""
    parts = {
        part: stored
        for part, stored in stored_names(kind).items()
        if LOADED not in marks_of(hints(kind)[part])
    }
    if name in parts:
        return name
    stored_as = {stored: part for part, stored in parts.items()}
    return next((stored_as[stored] for stored in _STANDS_FOR.get(name, (name,)) if stored in stored_as), "")


def kinds_in(command: Command) -> list[type[requests.Request]]:
    """Return the kind of request behind each of a command's steps."""
    return [kind for step in steps(command) if (kind := REQUESTS.get(type(step)))]


def fixable(command: Command) -> dict[str, Command]:
    """Return each part of a command's request that a fix can change, with a step that it would change."""
    found: dict[str, Command] = {}
    for kind in kinds_in(command):
        for part in (name for name in stored_names(kind) if part_named(kind, name)):
            with suppress(Refusal):
                index = _steps_meant(command, part, 0)[0] if isinstance(command, Several) else 0
                found[part] = steps(command)[index]
    return found


def fit(request: requests.Fix, view: Timeline) -> Fitted:
    """Return the changes that a request for a fix makes in its entry's command."""
    target = fixed_entry(view, request.entry)
    number, command = target.number, target.command
    limits.check(request.why)
    if not request.changes:
        raise Refusal("no-change", "What should change?", remedy("fix", entry=number))
    if not isinstance(command, Several):
        return _fit(request, view, target, command)
    shares: dict[int, dict[str, Any]] = {}
    for name, value in request.changes.items():
        for index in _steps_meant(command, name, number):
            shares.setdefault(index, {})[name] = value
    fitted = {
        str(index): _fit(replace(request, changes=changes), view, target, command.steps[index])
        for index, changes in shares.items()
    }
    changes = {STEPS: {index: own.command.changes for index, own in fitted.items()}}
    notices = tuple(notice for own in fitted.values() for notice in own.notices)
    return Fitted(Fix(changes, request.why, on=number), notices)


def _steps_meant(command: Several, name: str, number: int) -> list[int]:
    """Those that gave this part, or else all that could have. They must agree on it."""
    given: dict[int, Any] = {}
    for index, (step, kind) in enumerate(zip(command.steps, kinds_in(command), strict=True)):
        if part := part_named(kind, name):
            given[index] = msgspec.to_builtins(step).get(stored_names(kind)[part])
    if not given:
        raise _no_such_part(number, name)
    meant = {index: value for index, value in given.items() if value is not None} or given
    first, *others = meant.values()
    if any(value != first for value in others):
        template = "#{number} has more than one {part}."
        raise Refusal("several-parts", template, "Undo it, and record it anew.", number=number, part=name)
    return list(meant)


def _no_such_part(number: int, name: str) -> Refusal:
    see = remedy("see-entry", entry=number)
    return Refusal("no-such-part", "#{number} has no {part} to fix.", see, number=number, part=name)


def _fit(request: requests.Fix, view: Timeline, target: CurrentEntry, command: Command) -> Fitted:
    number = target.number
    (kind,) = kinds_in(command)
    parts: dict[str, Any] = {}
    for name, value in request.changes.items():
        if not (part := part_named(kind, name)):
            raise _no_such_part(number, name)
        is_number = stored_names(kind)[part] == "amount" and isinstance(value, str)
        parts[part] = limits.integer(value, "The amount") if is_number else value
    then = TruncatedTimeline(view, Insertion(view, number))
    roster = Roster(then, secret=target.secret)
    changes = stored_parts(kind, parts, roster)
    if isinstance(command, MakeMove) and (made := target.first(MoveMade)) and made.roll:
        changes |= _for_a_called_total(command, made.roll, changes, then)
    changes |= command.follows_from(changes)
    if isinstance(command, Add):
        changes |= _numbering(command, changes, view, target)
    if cited := changes.get("on"):
        _check_earlier(view, cited, number)
    dropped: dict[str, Any] = {}
    if isinstance(command, MakeMove) and "move" in changes:
        rules, mover = then.state().rules, then.state().characters.get(changes.get("who", command.who))
        if (name := find_move(rules, changes["move"], mover)) != command.move:
            dropped = _left_behind(command, rules.move(name), changes)
    return Fitted(Fix(changes | dropped, request.why, on=number), _say_dropped(command, dropped))


def _for_a_called_total(
    command: MakeMove, roll: Roll, changes: Mapping[str, Any], then: Timeline
) -> dict[str, Any]:
    """A new total has the late help in it, as the log shows it. A forgotten modifier comes on top."""
    if isinstance(total := changes.get("total"), int):
        terms = roll.terms[:-1] if roll.bought else roll.terms
        return {"total": total - from_late_help(then.state().rules, terms, command.aid)}
    is_the_same_roll = changes.keys().isdisjoint(("who", "move", "stat", "dice", "total"))
    if command.total is not None and is_the_same_roll and not changes.keys().isdisjoint(_MODIFIERS):
        return {"dice": roll.dice}
    return {}


def _numbering(
    command: Add, changes: Mapping[str, Any], view: Timeline, target: CurrentEntry
) -> dict[str, int]:
    """Copies under a new name, or of what was only one, are numbered anew."""
    count, name = changes.get("copies", command.copies), changes.get("text", command.text)
    if not (count and isinstance(count, int) and isinstance(name, str)):
        return {}
    if command.first and "text" not in changes:
        return {}
    before = TruncatedTimeline(view, Insertion(view, view.just_before(target.number)))
    return {"first": Roster(before, secret=target.secret).first_copy(name, count)}


def _check_earlier(view: Timeline, cited: int, number: int) -> None:
    if view.state().place(cited) >= view.state().place(number):
        template = "#{cited} does not come before #{number} in the story."
        raise Refusal("not-yet", template, remedy("see-log"), cited=cited, number=number)


def parts_unused_by(move: Move) -> dict[str, Any]:
    """Return the parts of a stored command for which this move has no use, each with its empty value."""
    empty: dict[str, Any] = {}
    if not move.roll:
        empty |= {
            "dice": None,
            "total": None,
            "mod": 0,
            "uses": (),
            "advantage": False,
            "disadvantage": False,
            "stat": "",
        }
    if not move.number:
        empty["number"] = None
    if not move.rolls_more:
        empty["rolled"] = ()
    if not move.takes_spells:
        empty["spells"] = ()
    if not move.stake:
        empty |= {"amount": 0, "currency": ""}
    if not move.goal:
        empty["goal"] = ""
    if not move.can("produce"):
        empty["item"] = ""
    if not move.can("help"):
        empty["on"] = 0
    if not any(effect.chooses_among for effect in move.effects):
        empty["field"] = ""
    return empty


def _left_behind(command: MakeMove, move: Move, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The parts that belonged to the old move, emptied, unless the fix gives them anew."""
    bare_stat = {"stat": ""} if move.stat and not command.move else {}
    empty = {"ifs": (), "picks": (), **bare_stat, **parts_unused_by(move)}
    was = msgspec.structs.asdict(command)
    return {name: nothing for name, nothing in empty.items() if was[name] != nothing and name not in changes}


_WHAT = {
    "ifs": "modifiers",
    "picks": "picks",
    "dice": "dice",
    "total": "total",
    "mod": "situation modifier",
    "uses": "bonuses",
    "amount": "stake",
    "goal": "goal",
    "item": "item",
    "on": "helped roll",
    "field": "mark",
    "stat": "stat",
    "number": "number",
    "rolled": "other dice",
    "spells": "spells",
    "advantage": "advantage",
    "disadvantage": "disadvantage",
}


def _say_dropped(command: Command, dropped: Mapping[str, Any]) -> tuple[Notice, ...]:
    if not (isinstance(command, MakeMove) and dropped):
        return ()
    said = [
        _WHAT[name] + (f" ({', '.join(command.ifs)})" if name == "ifs" else "")
        for name in dropped
        if name in _WHAT
    ]
    return (Notice("parts-dropped", "That drops the old move's {parts}.", parts=either(said, "and")),)
