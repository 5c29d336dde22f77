"""The campaign as an immutable aggregate, and its projectors: the GM's and the players'."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from ledger.domain.errors import Damaged
from ledger.domain.events import Event, evolve
from ledger.domain.state import Place, State
from ledger.entry import CurrentEntry
from ledger.history.visibility.fold import fold_for_players
from ledger.store.database import STREAM
from ledger.store.snapshots import Snapshot

CAMPAIGN = STREAM
"""The id of the whole campaign, secrets and all."""

PLAYERS = "players"
"""The id of the campaign as the players know it. It has no stream of its own, only snapshots."""


class Aggregate(Struct, frozen=True):
    """The state just after the entry `version`. Readers share it, so copy the state to change it."""

    id: str
    version: int
    state: State


StoryEntry = tuple[CurrentEntry, Place | None]
"""An entry as corrections have left it, with its place in the story if it was added late."""

Projector = Callable[[Aggregate | None, Iterable[Any]], Aggregate]
"""Folds a `Snapshot`, if one comes first, and then each `StoryEntry`, into a new aggregate."""


def apply(state: State, entry: CurrentEntry, place: Place | None, players: bool) -> tuple[Event, ...]:
    """Apply an entry to a state, in place. Return the events that only the players' view has."""
    if place:
        state.late[entry.number] = place
    try:
        if players:
            return fold_for_players(state, entry)
        if not entry.undone_by:
            evolve(state, entry.events, entry.number)
    except (LookupError, AttributeError, TypeError, ValueError, RecursionError, StopIteration) as error:
        # Anyone can hash an entry, so a whole chain may still hold events that `decide` never made.
        raise Damaged(entry.number, "its events make no sense") from error
    return ()


def _projector(aggregate_id: str) -> Projector:
    players = aggregate_id == PLAYERS

    def project(aggregate: Aggregate | None, events: Iterable[Snapshot | StoryEntry]) -> Aggregate:
        # One copy is changed in place. A new state for each entry would make a long replay quadratic.
        version, state = (aggregate.version, aggregate.state.copy()) if aggregate else (0, State())
        for event in events:
            if isinstance(event, Snapshot):
                version, state = event.originator_version, event.state.copy()
            else:
                entry, place = event
                apply(state, entry, place, players)
                version = version if version > entry.number else entry.number
        return Aggregate(aggregate_id, version, state)

    return project


PROJECTORS = {aggregate_id: _projector(aggregate_id) for aggregate_id in (CAMPAIGN, PLAYERS)}
"""The projector function for each aggregate."""
