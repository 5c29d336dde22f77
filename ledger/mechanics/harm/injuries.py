"""Injuries: notes on a sheet with a place and a state, each belonging to a harm box."""

from typing import get_args

from msgspec.structs import replace

from ledger.domain import fields, ids, names, policy
from ledger.domain.commands import Step
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Refusal
from ledger.domain.events import Event, SheetChanged, whole
from ledger.domain.ids import CharacterId, FieldId, IdOrWords, LineId
from ledger.domain.lines import Label, injury_line
from ledger.domain.marks import Aside, Words
from ledger.domain.parts import InjuryState
from ledger.domain.sight import Sight
from ledger.domain.state import Character, Injury, State, without
from ledger.mechanics.moves.scope import MoveScope, does
from ledger.rulesets.checking import Context, Faults, checks_effect, known
from ledger.rulesets.move import Effect

_MENDING: tuple[InjuryState, ...] = ("open", "stable", "compensated", "healed")


class NoteInjury(Step, frozen=True, tag="injury.v1"):
    """Write down an injury; or, given a state or a place, change the one that the text names."""

    who: CharacterId
    text: IdOrWords
    place: str = ""
    state: InjuryState | None = None

    may_be_sent_by = policy.own_player
    counts_in_a_merge = policy.each_time
    is_prep = policy.if_filling_in_prep


class InjuryNoted(SheetChanged, frozen=True, tag="injury-noted.v1"):
    """An injury was written down."""

    id: LineId
    text: Words
    box: FieldId
    state: InjuryState
    place: Words = ""

    as_seen = whole

    def lines(self) -> dict[str, Label]:
        return {injury_line(self.id): Label(self.text)}

    def change(self, state: State, sheet: Character) -> Character:
        injuries = sheet.injuries | {self.id: self.kept_as(Injury)}
        return replace(sheet, injuries=injuries, lines=sheet.lines | self.lines())


class InjuryChanged(SheetChanged, frozen=True, tag="injury-changed.v1"):
    """An injury has a new state, a new place, or a `note` of how they make do."""

    id: LineId
    state: InjuryState | None = None
    place: Aside = ""
    note: Aside = ""

    def change(self, state: State, sheet: Character) -> Character:
        was = sheet.injuries.get(self.id)
        if was is None or self.state == "healed":
            return replace(sheet, injuries=without(sheet.injuries, self.id))
        text = f"{was.text} ({self.note})" if self.note else was.text
        now = replace(was, text=text, state=self.state or was.state, place=self.place or was.place)
        return replace(sheet, injuries=sheet.injuries | {self.id: now})

    def as_seen(self, sight: Sight) -> Event | None:
        return self if sight.knows(self.who, injury_line(self.id)) else None


def boxes(state: State, character: Character) -> list[str]:
    """Return the harm boxes that call for an injury."""
    return [name for name, field in fields.declared(state, character).items() if field.injury]


def write(draft: Draft, who: str, text: str, box: str, place: str = "", state: InjuryState = "open") -> None:
    """Write a new injury on a sheet."""
    key = ids.made_in(draft.number, draft.sheet(who).injuries)
    draft.emit(InjuryNoted(who, key, text, box, state, place))


@decides(NoteInjury)
def _note_injury(draft: Draft, command: NoteInjury) -> NoteInjury:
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


@does("injuries", signed=False, aimed=True, lasting=True)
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
