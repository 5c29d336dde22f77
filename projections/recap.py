"""Previously on…: what mattered in one session, and what is still hanging."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from ledger import events as e
from ledger import fields
from ledger.bands import TWO_D6
from ledger.decide.playbooks import unspent
from ledger.entry import Standing
from ledger.history.timeline import Timeline
from ledger.state import Character, State
from projections import sheets, wording
from projections.choices import BlowView, ChoiceView, open_choices, waiting_blows
from projections.deeds import Deed
from projections.details import detail
from projections.goals import GoalView, goals
from projections.narrate import Narrator

_HANGING = ("harm", "condition", "status", "hold", "bonus", "injuries", "lasting")
_TURNS = (
    e.InjuryNoted,
    e.InjuryChanged,
    e.NeedMet,
    e.GoalSet,
    e.CharacterRetired,
    e.FeatureWritten,
    e.FeatureAmended,
)


class Beat(Struct):
    """`kind` is `scene`, `note` or `turn`."""

    entry: int
    kind: str
    text: str
    secrecy: str = ""


class Recap(Struct):
    """In the GM's, each thing that the players don't know says so."""

    session: int | None
    date: str
    title: str
    story: list[Beat]
    hanging: dict[str, list[str]]
    choices: list[ChoiceView]
    blows: list[BlowView]
    goals: list[GoalView]
    spotlight: dict[str, int]
    overlooked: list[str]


def recap(timeline: Timeline, number: int | None = None) -> Recap:
    """Of that session, or else the last to have ended, or else the one under way."""
    state, known = timeline.state(), timeline.known()
    ended = [session for session in state.sessions if session.end] or state.sessions
    session = state.find_session(number) if number is not None else ended[-1] if ended else None
    narrator = Narrator(timeline)
    story: list[Beat] = []
    moves = Counter(dict.fromkeys((c.id for c in state.active("pc")), 0))
    for standing in timeline.story(session.start, state.last_of(session)) if session else timeline.story():
        if not standing.undone_by:
            story += _beats(narrator, standing)
            moves.update(made.who for made in standing.all(e.MoveMade) if made.who in moves and not made.once)

    def name(who: str) -> str:
        return wording.marked(state.name(who), sheets.name_secrecy(state.characters[who], known))

    title = session.title if session else ""
    title_is_secret = bool(session and known and title and session.start in known.secret_entries)
    hanging = {name(c.id): _hanging(state, c, known) for c in (*state.active("pc"), *state.active("clock"))}
    fair_share = moves.total() / len(moves) if moves else 0
    return Recap(
        session=session.number if session else None,
        date=session.date if session else "",
        title=wording.marked(title, "secret" if title_is_secret else ""),
        story=story,
        hanging={who: things for who, things in hanging.items() if things},
        choices=open_choices(state, known=known),
        blows=waiting_blows(state, known=known),
        goals=goals(state, unfinished=True, known=known),
        spotlight={name(who): count for who, count in moves.items()},
        overlooked=[name(who) for who, count in moves.items() if fair_share and count <= fair_share / 2],
    )


def _hanging(state: State, character: Character, known: State | None) -> list[str]:
    keys = ("purse",) if character.kind == "clock" else _HANGING
    cells = sheets.at_a_glance(sheets.sheet(state, character, known), keys)
    cells = [cell for cell in cells if not re.fullmatch(r"([0-9]+)/\1", cell.text)]  # such as full hit points
    count = unspent(state, character) if character.kind == "pc" else 0
    theirs = known.characters.get(character.id) if known else None
    is_secret = known and theirs and unspent(known, theirs) != count
    to_take = wording.marked(f"{wording.plural(count, 'improvement')} to take", "secret" if is_secret else "")
    things = [
        wording.marked(
            wording.joined(" ", c.label, c.text or (f"{c.marks}/{c.boxes}" if c.boxes > 1 else "")), c.secrecy
        )
        for c in cells
    ]
    return [*things, to_take] if count else things


def _beats(narrator: Narrator, standing: Standing) -> Iterator[Beat]:
    """Scenes, notes and turning points: misses, triumphs, real harm, goals, arrivals and departures."""
    deeds = narrator.deeds(standing.events)
    if scene := standing.first(e.SceneStarted):
        kind, text = "scene", scene.title
    elif note := standing.first(e.NoteWritten):
        kind, text = "note", note.text
    else:
        kind, text = "turn", wording.joined("; ", *(_turn(narrator.state, deed) for deed in deeds))
    if text:
        yield Beat(standing.number, kind, text, narrator.secrecy(standing, deeds))


def _turn(state: State, deed: Deed) -> str:
    match event := deed.event:
        case e.MoveMade() if event.roll and not state.rules.answers_a_blow(event.move):
            roll = event.roll
            tone = "best" if roll.scale == TWO_D6 and roll.total >= 12 else roll.scale.tone(roll.band)
            verb = {
                "miss": "came off badly in" if roll.scale.high_is_bad else "missed",
                "best": "excelled at",
            }
            return f"{deed.who} {verb[tone]} {event.name} ({roll.total})" if tone in verb else ""
        case e.HarmSuffered() if event.harm >= 2 or _felled(state, event):
            return wording.joined(" from ", f"{deed.who} took {event.harm} harm", deed.other)
        case e.CharacterAdded(kind="pc"):
            return f"{event.name} joined"
    return str(detail(deed)) if isinstance(event, _TURNS) else ""


def _felled(state: State, harm: e.HarmSuffered) -> bool:
    character = state.characters.get(harm.who)
    return bool(character and character.last_harm == harm and fields.number(state, character, "out"))
