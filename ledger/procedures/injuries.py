"""Injuries: notes on a sheet with a place and a state, each belonging to a harm box."""

from typing import get_args

from msgspec.structs import replace

from ledger.decide.draft import Draft, decides
from ledger.decide.scope import MoveScope, does
from ledger.domain import fields, ids, names
from ledger.domain.commands import InjuryState, NoteInjury
from ledger.domain.errors import Refusal
from ledger.domain.events import InjuryChanged, InjuryNoted
from ledger.domain.state import Character, State
from ledger.rulesets.move import Effect
from ledger.rulesets.naming import Context, Faults, checks_effect, known

_MENDING: tuple[InjuryState, ...] = ("open", "stable", "compensated", "healed")


def boxes(state: State, character: Character) -> list[str]:
    """The harm boxes that call for an injury."""
    return [name for name, field in fields.declared(state, character).items() if field.injury]


def write(draft: Draft, who: str, text: str, box: str, place: str = "", state: InjuryState = "open") -> None:
    key = ids.made_in(draft.number, draft.sheet(who).injuries)
    draft.emit(InjuryNoted(who, key, text, box, state, place))


@decides(NoteInjury)
def note_injury(draft: Draft, command: NoteInjury) -> NoteInjury:
    """Write down an injury; or, given a state or a place, change the one that the text names."""
    who = draft.in_play(command.who)
    sheet = draft.sheet(who)
    named = [(name, key) for key, injury in sheet.injuries.items() for name in (injury.text, key)]
    if (command.state or command.place) and names.matches(command.text, named):
        key = names.match(command.text, named, "injury")
        draft.emit(InjuryChanged(who, key, command.state, command.place))
        return replace(command, text=key)
    if ids.is_id(command.text) or not command.text.strip() or command.state == "healed":
        raise Refusal("no-such-injury", "{who} has no such injury.", draft.see_sheet(who), who=sheet.name)
    possible = boxes(draft.state, sheet)
    marked = [name for name in possible if draft.value(who, name)]
    unexplained = [name for name in marked if all(injury.box != name for injury in sheet.injuries.values())]
    box = (unexplained or marked or possible or [""])[0]
    write(draft, who, command.text, box, command.place, command.state or "open")
    return command


@does("injuries")
def _mend(scope: MoveScope, effect: Effect) -> None:
    draft, who = scope.draft, scope.subject(effect)
    state = next(state for state in _MENDING if state == effect.text)
    worse = [
        injury
        for injury in draft.sheet(who).injuries.values()
        if injury.state != "compensated"
        and _MENDING.index(injury.state) < _MENDING.index(state)
        and (not effect.among or injury.box in effect.among)
    ]
    note = scope.take_detail("text") if state == "compensated" and scope.detail else ""
    for injury in worse:
        draft.emit(InjuryChanged(who, injury.id, state, note=note))
    if note and not worse:  # the injury was never written down, but how they make do is worth keeping
        write(draft, who, note, effect.among[0] if effect.among else "", state=state)


@checks_effect("injuries")
def _check_effect(key: str, effect: Effect, context: Context) -> Faults:
    return known(f"{key}.text", effect.text, get_args(InjuryState)[1:], "state")
