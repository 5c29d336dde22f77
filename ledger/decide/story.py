"""The frame around play: sessions, scenes, notes, free dice and revealing a secret."""

from msgspec.structs import replace

from ledger.decide import tally
from ledger.decide.draft import Draft, decides
from ledger.dice.notation import with_purpose
from ledger.domain import calendar, limits, names
from ledger.domain import events as e
from ledger.domain.commands import Attend, EndSession, Note, PassTime, Reveal, RollDice, Scene, StartSession
from ledger.domain.errors import Refusal, remedy

_NO_DATES = ("pass", "passes", "passes.", "for", "to", "skip", "flies")
"""What follows `time` in a remark, rather than in a date."""


@decides(StartSession)
def start_session(draft: Draft, command: StartSession) -> StartSession:
    if number := draft.state.session:
        raise Refusal(
            "in-session", "Session {number} is still under way.", remedy("end-session"), number=number
        )
    day = limits.day(command.date)
    draft.emit(e.SessionStarted(day, command.text))
    for who in command.absent:
        attend(draft, Attend(who, absent=True))
    return replace(command, date=day)


@decides(Attend)
def attend(draft: Draft, command: Attend) -> Attend:
    sheet = draft.sheet(draft.in_play(command.who))
    if sheet.kind != "pc":
        raise Refusal("only-a-pc", "Only a PC has {what}.", "Name a PC.", what="a player")
    if not draft.state.session:
        raise Refusal("no-session", "No session is under way.", remedy("start-session"))
    if command.absent == (sheet.id in draft.state.absent):
        where = "absent" if command.absent else "present"
        raise Refusal(
            "no-change", "{who} is {where} already.", remedy("see-open"), who=sheet.name, where=where
        )
    draft.emit(e.AttendanceNoted(sheet.id, command.absent))
    return command


@decides(PassTime)
def pass_time(draft: Draft, command: PassTime) -> PassTime:
    text = " ".join(command.text.split())
    span = calendar.read_span(text)
    is_no_date = not names.fold(text).strip("-+0123456789") or text.lower().split()[0] in _NO_DATES
    if not span and (is_no_date or calendar.is_meant_as_a_span(text)):
        advice = "Give a span that passes, such as 3 days, or a date in words, such as Day 3."
        raise Refusal("not-a-time", "Can't read '{typed}' as a time.", advice, remedy("undo"), typed=text)
    draft.emit(e.TimePassed(span, "" if span else text))
    return PassTime(text)


@decides(EndSession)
def end_session(draft: Draft, command: EndSession) -> EndSession:
    if not draft.state.session:
        raise Refusal("no-session", "No session is under way.", remedy("start-session"))
    draft.emit(e.SessionEnded())
    _end_holds(draft, ("scene", "session"))
    draft.emit(e.ChoicesLapsed())
    return command


@decides(Scene)
def start_scene(draft: Draft, command: Scene) -> Scene:
    draft.emit(e.SceneStarted(command.text))
    _end_holds(draft, ("scene",))
    return command


def _end_holds(draft: Draft, moments: tuple[str, ...]) -> None:
    sheets = draft.rules.fields.values()
    ending = sorted({name for sheet in sheets for name, field in sheet.items() if field.ends in moments})
    help_ends = draft.rules.rolls.help_ends in moments
    if ending or help_ends:
        draft.emit(e.HoldsEnded(tuple(ending), help_ends))


@decides(Note)
def write_note(draft: Draft, command: Note) -> Note:
    if not command.text.strip():
        raise Refusal("empty", "The note is empty.", remedy("write-note"))
    if command.to and draft.sheet(command.to).kind != "pc":
        raise Refusal("only-a-pc", "Only a PC has {what}.", "Name a PC.", what="a player")
    about = command.about and draft.sheet(command.about).id
    draft.emit(e.NoteWritten(command.text, about, command.to))
    return command


@decides(RollDice)
def roll_dice(draft: Draft, command: RollDice) -> RollDice:
    expression, purpose = with_purpose(command.expression.strip())
    reason = " ".join(filter(None, (purpose, command.text)))
    dice = expression.throw(command.dice, draft.roller)
    draft.emit(e.DiceRolled(str(expression), dice, dice.value + expression.add, reason))
    return RollDice(str(expression), dice, reason)


@decides(Reveal)
def reveal(draft: Draft, command: Reveal) -> Reveal:
    waiting = draft.cited(command.on).all(e.GainDeferred)
    for deferred in () if command.again else waiting:
        tally.nudge(draft, draft.in_play(deferred.who), deferred.field, deferred.amount)
    return command
