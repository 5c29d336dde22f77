"""Which of the GM's entries are prep: theirs alone, until open play names what they are about."""

from collections.abc import Callable
from typing import get_args

from ledger.domain import commands as c
from ledger.domain import fields, ids, world
from ledger.domain.errors import Refusal
from ledger.domain.state import State
from ledger.history.visibility.countdowns import segment_of

_ALWAYS = ("threat", "front")

_Writing = (
    c.Set | c.Rename | c.GetItem | c.StowItem | c.AddTrait | c.Learn | c.AddBond | c.AddKey | c.AddGoal
    | c.Remove | c.Own | c.TakePlaybook
)  # fmt: skip
"""These say what someone is like."""

_Tallying = c.Change | c.Harm | c.Heal | c.NoteInjury | c.DropItem | c.Give
"""These are play in a session, and a way to fill in a sheet outside one."""

_OnAGoal = c.AddNeeds | c.MeetNeed | c.DropGoal

_MAY_BE_PREP = frozenset(get_args(_Writing | _Tallying | c.Add | c.Note | _OnAGoal))


def is_prep(command: c.Command, before: Callable[[], State], known: Callable[[], State]) -> bool:
    """Say whether a decided command is prep. The states are read only if need be."""
    verdicts = {type(step) in _MAY_BE_PREP and _is_prep(step, before(), known) for step in c.steps(command)}
    if len(verdicts) > 1:
        template = "Part of that is prep, and part is for the players to see."
        raise Refusal("one-each", template, "Record them one at a time.")
    return verdicts.pop()


def _is_prep(command: c.Command, state: State, known: Callable[[], State]) -> bool:
    if isinstance(command, c.Add):
        return command.kind in _ALWAYS or (command.kind != "pc" and not state.session)
    if isinstance(command, c.Note):
        return not state.session or bool(command.about and command.about not in known().characters)
    if isinstance(command, _OnAGoal):
        return ids.entry_of(ids.goal_of(command.goal)) in known().withheld.prep
    if isinstance(command, _Tallying):
        taker = command.target if isinstance(command, c.DropItem | c.Give) else ""
        return not state.session and known().characters.keys().isdisjoint((command.who, taker))
    return isinstance(command, _Writing) and _is_written_backstage(command, state, known())


def _is_written_backstage(command: _Writing, state: State, known: State) -> bool:
    sheet = state.characters.get(command.who)
    if sheet is None:  # it is added in the same entry
        return not state.session
    if isinstance(command, c.Own) and known.owner(command.target):
        return False
    if sheet.id not in known.characters:
        return True
    if isinstance(command, c.Set) and sheet.kind in world.COUNTDOWNS and segment_of(command.field):
        return segment_of(command.field) > fields.number(known, known.characters[sheet.id], "ticks")
    is_prepared = sheet.entry in known.withheld.prep and not isinstance(command, c.Rename)
    return is_prepared and (not state.session or sheet.kind in _ALWAYS)
