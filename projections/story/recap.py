"""Previously on…: what mattered in one session or several, what was left hanging, and what tonight needs."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import status, world
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.characters.improvements import unspent
from ledger.mechanics.clocks import has_run_out
from projections.sheets import sheets
from projections.sheets.choices import BlowView, ChoiceView, open_choices, waiting_blows
from projections.sheets.goals import GoalView, goals
from projections.story import abridging, beats, chronicle
from projections.story.briefing import Topic, briefing
from projections.story.selection import Selection
from projections.story.spotlight import Spotlight
from projections.words import secrecy, wording

_HANGING = ("harm", "condition", "status", "hold", "bonus", "injuries", "lasting")

_ROOM = (10, 6, 4, 3)
"""How many lines, besides its scenes' titles, an earlier session can have: the latest, the one before…"""

_SINCE = 12
"""How many lines can tell what has happened since the session."""


class Beat(Struct):
    """One line of a recap. `kind` is `scene`, `note` or `turn`."""

    entry: int
    kind: str
    text: str
    secrecy: str = ""


class Earlier(Struct):
    """A session before the last one of a recap, in short. `left_out` counts the lines that had no room."""

    session: int
    date: str
    title: str
    story: list[Beat]
    left_out: int


class Recap(Struct):
    """A session's story and loose ends. In the GM's, each thing that the players don't know says so.

    The `earlier` sessions are read first, and the `briefing` last. The players have no briefing.
    """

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
    earlier: list[Earlier]
    briefing: list[Topic]


def recap(timeline: Timeline, numbers: Collection[int] = ()) -> Recap:
    """Return the recap of those sessions, with the loose ends that the last of them left.

    With none, it is of the last to have ended, or else the one under way. That recap, and one of several
    sessions that reaches as far, goes on to what has happened since, and has the loose ends of now.
    """
    now = timeline.state()
    latest = [session for session in now.sessions if session.end][-1:] or now.sessions[-1:]
    chosen = [*map(now.find_session, sorted(numbers))] or latest
    session = chosen[-1] if chosen else None
    is_up_to_date = not numbers or (len(chosen) > 1 and chosen[-1].number >= latest[0].number)
    selection = Selection(timeline, sessions=frozenset(one.number for one in chosen))
    state, known = (now, timeline.known()) if is_up_to_date else (selection.state, selection.known)
    spotlight = Spotlight(selection)
    titles: dict[int, str] = {}
    during: dict[int, list[beats.Beat]] = {one.number: [] for one in chosen} or {0: []}
    after: dict[int, list[beats.Beat]] = {number: [] for number in during}
    *before, last = during
    reading = chronicle.Chronicle(selection, with_aftermath=is_up_to_date, only_prose=True, recapped=last)
    for chapter, told in reading.chapters():
        titles.setdefault(chapter.number, chapter.title)
        (during if chapter.is_session or not session else after)[chapter.number] += (
            beat for beat in told if not _is_an_extras_arrival(beat)
        )

    def name(character: Character) -> str:
        return wording.marked(character.name, secrecy.of_name(character, known))

    def in_short(number: int, age: int) -> Earlier:
        whole = [*during[number], *after[number]]
        kept, left_out = _shortened(whole, _ROOM[min(age, len(_ROOM) - 1)])
        return Earlier(number, now.sessions[number - 1].date, titles.get(number, ""), kept, left_out)

    since, left_out = _shortened(after[last], _SINCE)
    if left_out:
        since.append(Beat(since[-1].entry, "turn", f"The log has {left_out:,} more."))
    unsettled = (character for character in state.active() if _is_unsettled(state, character))
    hanging = {name(character): _hanging(state, character, known) for character in unsettled}
    return Recap(
        session=session.number if session else None,
        date=session.date if session else "",
        title=titles.get(last, ""),
        story=[
            *_lines(during[last]),
            *([Beat(since[0].entry, "scene", "Since then"), *since] if since else ()),
        ],
        calendar=str(state.calendar),
        hanging={who: things for who, things in hanging.items() if things},
        choices=[one for one in open_choices(state, known=known) if state.choices[one.entry].lacks_a_pick],
        blows=waiting_blows(state, known=known),
        goals=_of_the_living(state, goals(state, unfinished=True, known=known)),
        spotlight={name(now.characters[who]): count for who, count in spotlight.moves.items()},
        overlooked=[name(now.characters[who]) for who in spotlight.overlooked],
        earlier=[in_short(number, len(before) - 1 - index) for index, number in enumerate(before)],
        briefing=briefing(timeline, spotlight),
    )


def unheard(whole: Recap, heard: Recap) -> Recap:
    """Return the story and loose ends of the GM's recap that the players' lacks, or has in other words."""

    def every(found: Recap) -> list[Beat]:
        return [*(beat for part in found.earlier for beat in part.story), *found.story]

    told = {(beat.entry, beat.text) for beat in every(heard)}
    return replace(
        whole,
        title="" if whole.title == heard.title else whole.title,
        story=[beat for beat in every(whole) if beat.secrecy or (beat.entry, beat.text) not in told],
        calendar="" if whole.calendar == heard.calendar else whole.calendar,
        hanging={who: things for who, things in whole.hanging.items() if things != heard.hanging.get(who)},
        choices=[one for one in whole.choices if one not in heard.choices],
        blows=[one for one in whole.blows if one not in heard.blows],
        goals=[one for one in whole.goals if one not in heard.goals],
    )


def _is_an_extras_arrival(beat: beats.Beat) -> bool:
    """A stock monster, with nothing said of it, is told of only by what it does."""
    added = [deed.event for deed in beat.deeds if isinstance(deed.event, CharacterAdded)]
    is_stock = added and all(one.kind != "pc" and one.name.startswith(one.playbook or " ") for one in added)
    return bool(is_stock) and not (beat.is_revealed or any(deed.description() for deed in beat.deeds))


def _shortened(told: Sequence[beats.Beat], room: int) -> tuple[list[Beat], int]:
    """Return the lines that there is room for, and how many others there are."""
    kept = abridging.shortened(told, room)
    return _lines(kept), sum(one.kind != "scene" for one in told) - sum(one.kind != "scene" for one in kept)


def _lines(told: Sequence[beats.Beat]) -> list[Beat]:
    return [
        Beat(
            beat.view.entry,
            "turn" if beat.kind == "play" else beat.kind,
            wording.joined(" ", beat.lead, "".join(beat.prose)),
            beat.secrecy,
        )
        for beat in told
    ]


def _of_the_living(state: State, unfinished: list[GoalView]) -> list[GoalView]:
    owners = {str(goal.root.number): state.characters[goal.who] for goal in state.goals.values()}
    return [goal for goal in unfinished if not status.is_dead(state, owners[goal.number])]


def _is_unsettled(state: State, character: Character) -> bool:
    if character.kind in world.COUNTDOWNS:
        return not has_run_out(state, character)
    return character.kind == "pc" and not status.is_dead(state, character)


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
