"""The log and the roll audit: entries in words, filtered."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ledger.dice.bands import BEST, USUAL
from ledger.domain import ids, names
from ledger.domain.events import Event, whose
from ledger.domain.state import State
from ledger.entry import Standing
from ledger.history.timeline import Timeline
from ledger.mechanics import EVENTS
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.goals.events import GoalPursued, NeedMet, OfGoal
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.inventory.events import ItemGained
from ledger.mechanics.moves.events import ChoiceOpened, HelpGiven, MoveMade
from ledger.mechanics.sheets.events import FieldChanged
from ledger.mechanics.story.notes import NoteWritten
from projections.entries.account import Account, RollView
from projections.entries.narrator import Narrator, local_day
from projections.index.word_sieve import sifted_for

ENTRY_KINDS = (
    "move", "roll", "pick", "help", "dice", "harm", "change", "item", "goal", "sheet", "note", "scene",
    "session", "character", "time", "rules", "undo", "redo", "fix", "reveal", "hide", "merge",
    "secret", "prep", "undone", "ruling", "late",
)  # fmt: skip


def event_name(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag).rpartition(".")[0]


def kinds(state: State) -> list[str]:
    """What `--kind` takes: a kind of entry, a field that changed, or the name of an event."""
    field_names = (name for sheet in state.rules.fields.values() for name in sheet)
    return list(dict.fromkeys((*ENTRY_KINDS, *field_names, *map(event_name, EVENTS))))


class Filter(NamedTuple):
    """Empty parts let everything through. `who` and `move` are ids; dates are ISO and inclusive."""

    who: str = ""
    move: str = ""
    sessions: frozenset[int] = frozenset()
    band: str = ""
    kind: str = ""
    since: str = ""
    until: str = ""
    text: str = ""


def _taking_part(event: Event) -> tuple[str, ...]:
    match event:
        case MoveMade():
            return event.who, event.target, *(term.by for term in (event.roll.terms if event.roll else ()))
        case ChoiceOpened():
            return event.who, event.target
        case BlowStruck():
            return event.who, event.by, *event.allies
        case HarmSuffered():
            return event.who, event.by
        case NoteWritten():
            return event.about, event.to, event.by
    return (whose(event),)


def involves(standing: Standing, who: str) -> bool:
    return any(who in _taking_part(event) for event in standing.events)


def concerns(narrator: Narrator, standing: Standing, who: str) -> bool:
    """Whether they take part in an entry, or it names them, or it is about a goal of theirs."""
    goals = (narrator.state.goal_of(event.goal) for event in standing.all(OfGoal))
    return (
        involves(standing, who)
        or who in narrator.named_in(standing)
        or any(g and g.who == who for g in goals)
    )


def _kinds_of(standing: Standing, view: Account) -> set[str]:
    found = {view.kind, view.kind.partition("-")[0], *map(event_name, standing.events)}
    found |= {ids.field_name(event.field).family for event in standing.all(FieldChanged)}
    flags = {
        "roll": view.roll and view.kind == "move",
        "dice": view.roll or standing.first(DiceRolled),
        "help": standing.first(HelpGiven),
        "goal": standing.first(GoalPursued) or standing.first(NeedMet),
        "item": standing.first(ItemGained),
        "secret": view.secret and not view.prep,
        "prep": view.prep,
        "undone": view.undone,
        "late": view.after,
        "ruling": view.rulings or view.flagged,
    }
    return found | {name for name, holds in flags.items() if holds}


def _band_words(roll: RollView) -> set[str | None]:
    """What a filter may call the roll's result."""
    return {
        roll.band,
        USUAL[-1] if roll.band == BEST else None,
        {"miss": "miss", "weak": "partial"}.get(roll.tone),
    }


def _passes(wanted: Filter, standing: Standing, view: Account) -> bool:
    """The words of a plain entry have been looked through already."""
    if wanted.move and view.move != wanted.move:
        return False
    if wanted.band and not (view.roll and wanted.band in _band_words(view.roll)):
        return False
    if wanted.kind and wanted.kind not in _kinds_of(standing, view):
        return False
    if not any(wanted.since <= day <= (wanted.until or day) for day in (view.date, local_day(view.at))):
        return False
    return not wanted.text or _is_plain(standing) or _says(view, wanted.text)


def _says(view: Account, text: str) -> bool:
    return names.fold(text) in names.fold.__wrapped__(" ".join(view.words()))


def _is_plain(standing: Standing) -> bool:
    """An entry that no correction concerns has only its events' words, which are quicker to tell."""
    return bool(standing.events) and not (standing.entry.corrections or standing.revised_by)


def log(
    timeline: Timeline, wanted: Filter, *, rolls_only: bool = False, after: int = 0, upto: int | None = None
) -> Iterator[Account]:
    """Oldest first. A correction shows wherever the entry that it corrects does."""
    narrator = Narrator(timeline)
    undone_rolls: dict[tuple[str, str], Standing] = {}
    corrections: set[int] = set()
    read = sifted_for(timeline, [wanted.text])
    for standing in read.entries(after, upto):
        made = standing.first(MoveMade)
        rerolls = rerolled(narrator, undone_rolls, standing, made) if made and made.roll else 0
        if rolls_only and not (made and made.roll and wanted.who in ("", made.who)):
            continue
        pulled = not rolls_only and not wanted.kind and standing.number in corrections
        if (
            not pulled
            and wanted.sessions
            and narrator.state.session_number(standing.number) not in wanted.sessions
        ):
            continue
        if not pulled and wanted.who and not concerns(narrator, standing, wanted.who):
            continue
        view = narrator.told(standing.number, standing.events)
        if not pulled and wanted.text and _is_plain(standing) and not _says(view, wanted.text):
            continue
        view = narrator.completed(view, standing)
        is_unsure = rerolls and read is not timeline
        view.rerolls = 0 if is_unsure and _is_made_between(timeline, rerolls, standing) else rerolls
        if pulled or _passes(wanted, standing, view):
            corrections.update((standing.undone_by, *standing.revised_by))
            yield view


def rerolled(
    narrator: Narrator, undone: dict[tuple[str, str], Standing], standing: Standing, made: MoveMade
) -> int:
    """The undone roll that this one makes again: the same move, next, in the same session."""
    if made.elsewhere:
        return 0
    earlier = undone.pop((made.who, made.move), None)
    if standing.undone_by:
        undone[made.who, made.move] = standing
    if earlier is None:
        return 0
    if earlier.undone_by > standing.number:
        undone.setdefault((made.who, made.move), earlier)
        return 0
    return (
        earlier.number
        if narrator.state.session_number(earlier.number) == narrator.state.session_number(standing.number)
        else 0
    )


def _is_made_between(timeline: Timeline, undone: int, again: Standing) -> bool:
    """Whether the move was rolled anew before this, in an entry that a search has passed over."""
    between = timeline.entries(timeline.entry(undone).undone_by, again.number - 1)
    return _rolled_in(again) in map(_rolled_in, between)


def _rolled_in(standing: Standing) -> tuple[str, str] | None:
    made = standing.first(MoveMade)
    return (made.who, made.move) if made and made.roll and not made.elsewhere else None


def latest(timeline: Timeline, wanted: Filter, count: int, *, rolls_only: bool = False) -> list[Account]:
    """The last `count` of `log`, reading no further back than it must."""
    span = 8 * count + 64
    while True:
        after = max(timeline.head - span, 0)
        found = deque(log(timeline, wanted, rolls_only=rolls_only, after=after), maxlen=count)
        if len(found) == count or not after:
            return list(found)
        span *= 16
