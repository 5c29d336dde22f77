"""The frame around play: sessions, scenes, notes, free dice and revealing a secret."""

import re

from msgspec.structs import replace

from ledger import events as e
from ledger import limits
from ledger.commands import EndSession, Note, Reveal, RollDice, Scene, StartSession
from ledger.decide import tally
from ledger.decide.draft import Draft
from ledger.dice import parse_expression
from ledger.errors import Refusal


def start_session(draft: Draft, command: StartSession) -> StartSession:
    if draft.state.session:
        raise Refusal(f"Session {draft.state.session} is still under way.", "End it first: pbta session end")
    day = limits.day(command.date)
    sessions = draft.state.sessions
    draft.emit(e.SessionStarted(sessions[-1].number + 1 if sessions else 1, day, command.text))
    return replace(command, date=day)


def end_session(draft: Draft, command: EndSession) -> EndSession:
    if not draft.state.session:
        raise Refusal("No session is under way.", "Start one: pbta session start")
    session = draft.state.sessions[-1]
    draft.emit(e.SessionEnded(session.number))
    _end_holds(draft, ("scene", "session"))
    draft.emit(e.ChoicesLapsed(session.start))
    return command


def start_scene(draft: Draft, command: Scene) -> Scene:
    draft.emit(e.SceneStarted(command.text))
    with draft.paying():
        _end_holds(draft, ("scene",))
    return command


def _end_holds(draft: Draft, moments: tuple[str, ...]) -> None:
    sheets = draft.rules.fields.values()
    if ending := sorted({name for sheet in sheets for name, field in sheet.items() if field.ends in moments}):
        draft.emit(e.HoldsEnded(tuple(ending)))


def write_note(draft: Draft, command: Note) -> Note:
    if not command.text.strip():
        raise Refusal("The note is empty.", 'Give its text: pbta note "The bridge is out"')
    if not draft.secret and re.match(r"(?i)secret\b", command.text):
        draft.warn(
            "The players can read this note. To hide it: undo, then write it again with --secret last."
        )
    draft.emit(e.NoteWritten(command.text))
    return command


def roll_dice(draft: Draft, command: RollDice) -> RollDice:
    expression = parse_expression(command.expression)
    dice = expression.throw(command.dice, draft.roller)
    draft.emit(e.DiceRolled(str(expression), dice, dice.value + expression.add, command.text))
    return RollDice(str(expression), dice, command.text)


def reveal(draft: Draft, command: Reveal) -> Reveal:
    for deferred in draft.cited().all(e.GainDeferred):
        tally.gain(draft, draft.find(deferred.who), deferred.field, deferred.amount)
    return command
