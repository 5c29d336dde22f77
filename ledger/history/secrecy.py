"""The one filter between the GM's history and the players'. Every players' projection is behind it."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.commands import MakeMove, Note
from ledger.entry import Standing
from ledger.events import Event, FeatureWritten, MoveMade, NoteWritten, Removed, Term
from ledger.state import State

_WITHHELD = Note("")


def public(events: Iterable[Event], known: State) -> list[Event]:
    """What the players' state, `known`, is folded from."""
    return [_masked(event, known) for event in events if not event.secret]


def for_players(standing: Standing, known: State) -> Standing | None:
    """The entry as players may see it, or None. `known` is their state, so it lacks what is hidden.

    Of a secret roll only the costs are left. The typed command and the GM's rulings are never shown,
    nor what a note said before it was undone or fixed: that is how a slip is taken back.
    """
    events = _visible(standing.events, known)
    corrections = tuple(c for c in standing.entry.corrections if not c.secret and not standing.secret)
    is_note = bool(events) and isinstance(events[0], NoteWritten)
    unseen_help = not events and isinstance(standing.command, MakeMove)  # its revision alone tells nothing
    if not (events or corrections) or unseen_help or (is_note and standing.undone_by):
        return None
    original = events if standing.events is standing.entry.events else _visible(standing.entry.events, known)
    if is_note or (standing.revealed and not standing.revised_by):
        original = events
    command = standing.command if corrections and not standing.events else _WITHHELD
    if changes := getattr(command, "changes", None):
        command = replace(command, changes=dict.fromkeys(changes))
    corrections = tuple(
        replace(c, events=_visible(c.events, known), command=_WITHHELD, rulings=())
        if hasattr(c, "events")
        else c
        for c in corrections
    )
    entry = replace(
        standing.entry, command=command, events=original, corrections=corrections, rulings=(), secret=False
    )
    rulings = ("The GM ruled it so.",) if standing.rulings and not standing.secret else ()
    return replace(standing, entry=entry, command=command, events=events, rulings=rulings, revealed=False)


def _visible(events: Iterable[Event], known: State) -> tuple[Event, ...]:
    return tuple(event for event in public(events, known) if _about_the_known(event, known))


def _about_the_known(event: Event, known: State) -> bool:
    who, goal = getattr(event, "who", ""), getattr(event, "goal", "")
    return (not who or who in known.characters) and (not goal or known.goal_of(goal) is not None)


def _masked(event: Event, known: State) -> Event:
    """Secret help still counts, and a bond with a hidden character still shows, but neither says who."""
    if isinstance(event, FeatureWritten | Removed):
        subject = event.id.rpartition(":")[2]
        return (
            replace(event, name="someone")
            if subject.startswith("@") and subject not in known.characters
            else event
        )
    if isinstance(event, MoveMade) and event.roll and any(term.secret for term in event.roll.terms):
        terms = tuple(Term(term.amount, "situation") if term.secret else term for term in event.roll.terms)
        return replace(event, roll=replace(event.roll, terms=terms))
    return event
