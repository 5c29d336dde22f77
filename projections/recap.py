"""Previously on…: what mattered in one session, and what is still hanging."""

from collections import Counter

from msgspec import Struct

from ledger import events as e
from ledger import fields
from ledger.entry import Standing
from ledger.history.timeline import Timeline
from ledger.state import State
from projections import sheets
from projections.choices import BlowView, ChoiceView, open_choices, waiting_blows
from projections.goals import GoalView, goals
from projections.narrate import Narrator

_HANGING = ("harm", "condition", "status", "hold", "bonus", "injuries", "lasting")


class Beat(Struct):
    """`kind` is `scene`, `note` or `turn`."""

    entry: int
    kind: str
    text: str


class Recap(Struct):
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
    state = timeline.state()
    ended = [session for session in state.sessions if session.end] or state.sessions
    session = state.find_session(number) if number is not None else ended[-1] if ended else None
    narrator, story = Narrator(timeline), []
    moves = Counter(dict.fromkeys((c.id for c in state.active("pc")), 0))
    span = timeline.entries(session.start, session.end or None) if session else timeline.entries()
    for standing in span:
        if not standing.undone_by:
            story += _beats(narrator, standing)
            moves.update(made.who for made in standing.all(e.MoveMade) if made.who in moves and not made.once)
    fair_share = moves.total() / len(moves) if moves else 0
    hanging = {c.name: _hanging(state, c.id) for c in (*state.active("pc"), *state.active("clock"))}
    return Recap(
        session.number if session else None,
        session.date if session else "",
        session.title if session else "",
        story,
        {name: things for name, things in hanging.items() if things},
        open_choices(state),
        waiting_blows(state),
        goals(state, unfinished=True),
        {state.name(who): count for who, count in moves.items()},
        [state.name(who) for who, count in moves.items() if count <= fair_share / 2 and fair_share],
    )


def _hanging(state: State, who: str) -> list[str]:
    character = state.characters[who]
    cells = sheets.at_a_glance(
        sheets.sheet(state, character), ("purse",) if character.kind == "clock" else _HANGING
    )
    return [f"{c.label} {c.text or (f'{c.marks}/{c.boxes}' if c.boxes > 1 else '')}".strip() for c in cells]


def _beats(narrator: Narrator, standing: Standing) -> list[Beat]:
    """Scenes, notes and turning points: misses, triumphs, real harm, goals, arrivals and departures."""
    state, turns = narrator.state, []
    for event in standing.events:
        match event:
            case e.SceneStarted(title=title) if title:
                return [Beat(standing.number, "scene", title)]
            case e.NoteWritten():
                return [Beat(standing.number, "note", event.text)]
            case e.MoveMade(roll=e.Roll(total=total)) if not 6 < total < 12:
                if not getattr(state.rules.moves.get(event.move), "bare", False):
                    verb = "missed" if total <= 6 else "excelled at"
                    turns.append(f"{narrator.name(event.who)} {verb} {event.name} ({total})")
            case e.HarmSuffered() if event.harm >= 2 or _felled(state, event):
                source = f" from {narrator.name(event.by)}" if event.by else ""
                turns.append(f"{narrator.name(event.who)} took {event.harm} harm{source}")
            case e.CharacterAdded(kind="pc"):
                turns.append(f"{event.name} joined")
            case e.InjuryNoted() | e.NeedMet() | e.GoalSet() | e.CharacterRetired() | e.FeatureWritten():
                turns.append(narrator.detail(event))
    return [Beat(standing.number, "turn", "; ".join(turns))] if turns else []


def _felled(state: State, harm: e.HarmSuffered) -> bool:
    character = state.characters.get(harm.who)
    return bool(character and character.last_harm == harm and fields.number(state, character, "out"))
