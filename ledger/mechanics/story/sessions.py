"""Sessions and scenes, who is at the table, and what ends with each."""

from collections.abc import Iterator, Sequence
from itertools import compress

import msgspec
from msgspec.structs import replace

from ledger.domain import ids, limits, policy, targets
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Play, Request, Step
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.events import Event, Personal, whole
from ledger.domain.ids import CharacterId
from ledger.domain.marks import Aside, Keyword
from ledger.domain.sight import Sight
from ledger.domain.state import Session, State
from ledger.mechanics.sheets.events import with_value


class StartSession(Play, frozen=True, tag="session-start.v1"):
    """Start a session, with `text` as its title."""

    date: str
    text: str = ""
    absent: tuple[CharacterId, ...] = ()

    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.each_time  # `ledger.history.merge.sessions` pairs them by their dates
    is_prep = policy.never


class StartSessionRequest(Request, frozen=True):
    """Start a session. With no `date`, it is today's."""

    command = StartSession

    title: str = msgspec.field(default="", name="text")
    date: str | None = None
    absent: Sequence[CharacterId] = ()


class EndSession(Play, frozen=True, tag="session-end.v1"):
    """End the session."""

    is_replayed_unasked = True
    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.each_time
    is_prep = policy.never


class Scene(Play, frozen=True, tag="scene.v1"):
    """Start a scene."""

    title: str = msgspec.field(default="", name="text")

    is_replayed_unasked = True
    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.each_time
    is_prep = policy.never


class Attend(Step, frozen=True, tag="attend.v1"):
    """Say that a PC's player is away for the rest of the session, or is back."""

    who: CharacterId
    absent: bool = False

    done_already = "no-change"
    may_be_sent_by = policy.gm_alone
    is_prep = policy.never

    def counts_in_a_merge(self, state: State) -> policy.Count:
        return "once a session"


def _at_the_table(event: Event, sight: Sight) -> Event | None:
    return replace(event, secret=False)


class SessionStarted(Event, frozen=True, tag="session-started.v2"):
    """A session began. Its number follows from the sessions that stand before it."""

    date: Keyword
    title: Aside = ""

    is_never_secret = True

    def evolve(self, state: State, number: int) -> None:
        state.sessions += (Session(len(state.sessions) + 1, self.date, self.title, number),)
        state.has_rolled = False
        state.owing = tuple(who for who in state.owing if who not in state.reviewed)
        state.reviewed = ()
        state.credited = ()
        state.absent = ()
        state.rolled = {}
        state.scene_start = number

    def as_seen(self, sight: Sight) -> Event | None:
        """Only its title can be kept from the players."""
        return replace(self, title="", secret=False) if self.secret else self


class SessionEnded(Event, frozen=True, tag="session-ended.v2"):
    """The session ended."""

    is_never_secret = True
    as_seen = _at_the_table

    def evolve(self, state: State, number: int) -> None:
        if not state.has_rolled:
            state.count_reviews_as_late()
        if state.session:
            state.owing = tuple(pc.id for pc in state.active("pc") if pc.id not in state.absent)
            state.sessions = (*state.sessions[:-1], replace(state.sessions[-1], end=number))
        state.has_rolled = False
        state.absent = ()
        SceneStarted().evolve(state, number)


class SceneStarted(Event, frozen=True, tag="scene-started.v1"):
    """A scene began."""

    title: Aside = ""

    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        state.count_reviews_as_late()
        state.scene = self.title
        state.scene_start = number
        state.struck = ()
        state.stirred = set()
        state.rolled = {}
        state.unspent = ()


class AttendanceNoted(Personal, frozen=True, tag="attendance-noted.v1"):
    """Until the session ends, this PC's player is away; or they are back."""

    absent: bool

    is_never_secret = True
    as_seen = _at_the_table

    def evolve(self, state: State, number: int) -> None:
        others = tuple(who for who in state.absent if who != self.who)
        state.absent = (*others, self.who) if self.absent else others


class HoldsEnded(Event, frozen=True, tag="holds-ended.v1"):
    """Everyone lost what they held of these fields, and perhaps the `help` that waited for them."""

    fields: tuple[Keyword, ...]
    help: bool = False

    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        for sheet in state.active():
            for name in compress(sheet.values, sheet.values.values()):
                if name.startswith(self.fields) and ids.field_name(name).family in self.fields:
                    sheet = with_value(sheet, name, 0)
            state.characters[sheet.id] = replace(sheet, aid=()) if self.help and sheet.aid else sheet


class ChoicesLapsed(Event, frozen=True, tag="choices-lapsed.v2"):
    """Choices from before the latest session that had no bearing on a sheet were let go."""

    is_never_secret = True
    as_seen = _at_the_table

    def evolve(self, state: State, number: int) -> None:
        latest = len(state.sessions)
        state.choices = {n: c for n, c in state.choices.items() if c.sessions == latest or c.lasting}
        state.edges = tuple(edge for edge in state.edges if state.sessions_before(edge.entry) == latest)


@decides(StartSession)
def _start_session(draft: Draft, command: StartSession) -> StartSession:
    if number := draft.state.session:
        template = "Session {number} is still under way."
        raise Refusal("in-session", template, remedy("end-session"), number=number)
    day = limits.day(command.date)
    draft.emit(SessionStarted(day, command.text))
    for who in command.absent:
        draft.do(Attend(who, absent=True))
    return replace(command, date=day)


@decides(Attend)
def _attend(draft: Draft, command: Attend) -> Attend:
    sheet = draft.require_a_pc(draft.in_play(command.who), "a player")
    _require_a_session(draft)
    if command.absent == (sheet.id in draft.state.absent):
        template, where = "{who} is {where} already.", "absent" if command.absent else "present"
        raise Refusal("no-change", template, remedy("see-open"), who=sheet.name, where=where)
    draft.emit(AttendanceNoted(sheet.id, command.absent))
    return command


def _require_a_session(draft: Draft) -> None:
    if not draft.state.session:
        raise Refusal("no-session", "No session is under way.", remedy("start-session"))


@decides(EndSession)
def _end_session(draft: Draft, command: EndSession) -> EndSession:
    _require_a_session(draft)
    draft.emit(SessionEnded())
    _end_holds(draft, ("scene", "session"))
    draft.emit(ChoicesLapsed())
    return command


@decides(Scene)
def _start_scene(draft: Draft, command: Scene) -> Scene:
    draft.emit(SceneStarted(command.title))
    _end_holds(draft, ("scene",))
    return command


def _end_holds(draft: Draft, moments: tuple[str, ...]) -> None:
    sheets = draft.rules.fields.values()
    ending = sorted({name for sheet in sheets for name, field in sheet.items() if field.ends in moments})
    help_ends = draft.rules.rolls.help_ends in moments
    if ending or help_ends:
        draft.emit(HoldsEnded(tuple(ending), help_ends))


@adviser
def _due_at_the_start(played: Played) -> Iterator[Notice]:
    state = played.after
    for key, move in state.rules.moves.items() if isinstance(played.command, StartSession) else ():
        for character in targets.present(state) if move.starts_session else ():
            if not move.learned or character.knows(key):
                make_it = remedy("make-move", who=character.name, move=key)
                yield Notice("due", "{who} opens with {move}.", make_it, who=character.name, move=move.name)
