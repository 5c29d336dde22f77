"""Previously on…: what mattered in one session, and what was left hanging."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from ledger.domain import status, world
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.improvements import unspent
from ledger.mechanics.clocks import has_run_out
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.sheets.events import Used
from ledger.mechanics.story.sessions import AttendanceNoted
from projections.sheets import sheets
from projections.sheets.choices import BlowView, ChoiceView, open_choices, waiting_blows
from projections.sheets.goals import GoalView, goals
from projections.story import chronicle
from projections.story.selection import Selection
from projections.words import secrecy, wording

_HANGING = ("harm", "condition", "status", "hold", "bonus", "injuries", "lasting")


class Beat(Struct):
    """One line of a recap. `kind` is `scene`, `note` or `turn`."""

    entry: int
    kind: str
    text: str
    secrecy: str = ""


class Recap(Struct):
    """A session's story and loose ends. In the GM's, each thing that the players don't know says so."""

    session: int | None
    date: str
    title: str
    story: list[Beat]
    calendar: str
    hanging: dict[str, list[str]]
    choices: list[ChoiceView]
    blows: list[BlowView]
    goals: list[GoalView]
    spotlight: dict[str, int]
    overlooked: list[str]


def recap(timeline: Timeline, number: int | None = None) -> Recap:
    """Return the recap of that session, with the loose ends of its time.

    With no number, it is of the last to have ended, or else the one under way, with what has happened
    between sessions since, and the loose ends of now.
    """
    now = timeline.state()
    ended = [session for session in now.sessions if session.end] or now.sessions
    session = now.find_session(number) if number is not None else ended[-1] if ended else None
    selection = Selection(timeline, sessions=frozenset([session.number] if session else ()))
    beats: list[chronicle.Beat] = []
    since: list[Beat] = []
    title = ""
    for chapter, told in chronicle.Chronicle(selection, with_aftermath=number is None).chapters():
        if chapter.is_session or session is None:
            beats += told
            title = chapter.title
        elif lately := _story(now, list(told)):
            since = [Beat(lately[0].entry, "scene", "Since then"), *lately]
    state, known = (now, timeline.known()) if number is None else (selection.state, selection.known)

    def name(character: Character) -> str:
        return wording.marked(character.name, secrecy.of_name(character, known))

    unsettled = (character for character in state.active() if _is_unsettled(state, character))
    hanging = {name(character): _hanging(state, character, known) for character in unsettled}
    moves = {name(now.characters[who]): count for who, count in _spotlight(selection, beats).items()}
    fair_share = sum(moves.values()) / len(moves) if moves else 0
    return Recap(
        session=session.number if session else None,
        date=session.date if session else "",
        title=title,
        story=[*_story(now, beats), *since],
        calendar=str(state.calendar),
        hanging={who: things for who, things in hanging.items() if things},
        choices=open_choices(state, known=known),
        blows=waiting_blows(state, known=known),
        goals=_of_the_living(state, goals(state, unfinished=True, known=known)),
        spotlight=moves,
        overlooked=[who for who, count in moves.items() if fair_share and count <= fair_share / 2],
    )


def _of_the_living(state: State, unfinished: list[GoalView]) -> list[GoalView]:
    owners = {str(goal.root.number): state.characters[goal.who] for goal in state.goals.values()}
    return [goal for goal in unfinished if not status.is_dead(state, owners[goal.number])]


def _is_unsettled(state: State, character: Character) -> bool:
    if character.kind in world.COUNTDOWNS:
        return not has_run_out(state, character)
    return character.kind == "pc" and not status.is_dead(state, character)


def _spotlight(selection: Selection, beats: list[chronicle.Beat]) -> dict[str, int]:
    """The moves of each PC who had been made by then, and was alive at its end and there for any of it."""
    state = selection.state
    events = [deed.event for beat in beats if not beat.is_revealed for deed in beat.deeds]
    moves = Counter(event.who for event in events if isinstance(event, MoveMade) and not event.once)
    away = {event.who: event.absent for event in events if isinstance(event, AttendanceNoted)}
    if selection.sessions:
        opening = selection.timeline.entry(selection.sessions[0].start).all(AttendanceNoted)
        away = {event.who: event.absent for event in opening} | away
    living = (pc for pc in state.active("pc") if not status.is_dead(state, pc))
    return {pc.id: moves[pc.id] for pc in living if moves[pc.id] or not away.get(pc.id)}


def _hanging(state: State, character: Character, known: State | None) -> list[str]:
    keys = _HANGING if character.kind == "pc" else ("purse",)
    cells = sheets.at_a_glance(sheets.sheet(state, character, known), keys)
    if character.kind == "pc":
        cells = [cell for cell in cells if not re.fullmatch(r"([0-9]+)/\1", cell.text)]  # full hit points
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


def _story(state: State, beats: list[chronicle.Beat]) -> list[Beat]:
    """Help that leads to a note brings in the roll that it helped."""
    leads = [beat.view for beat, following in pairwise(beats) if _leads_to(beat, following)]
    needed = {number for view in leads for number in (view.entry, view.on)}
    return [_short(beat) for beat in beats if beat.view.entry in needed or _matters(state, beat)]


def _leads_to(beat: chronicle.Beat, note: chronicle.Beat) -> bool:
    """A note is often the answer to a question or the result of a roll, and makes no sense without it."""
    if beat.kind != "play" or note.kind != "note" or note.is_revealed or note.view.who or note.view.target:
        return False
    return any(isinstance(deed.event, MoveMade | BlowStruck | Used) for deed in beat.deeds)


def _short(beat: chronicle.Beat) -> Beat:
    text = wording.joined(" ", beat.lead, "".join(beat.prose))
    return Beat(beat.view.entry, "turn" if beat.kind == "play" else beat.kind, text, beat.secrecy)


def _matters(state: State, beat: chronicle.Beat) -> bool:
    if beat.kind == "scene":
        return bool(beat.view.text)
    is_a_turn = any(turn.is_news for turn in beat.turns) or any(deed.matters(state) for deed in beat.deeds)
    return bool(beat.prose) and bool(beat.kind == "note" or beat.is_revealed or is_a_turn)
