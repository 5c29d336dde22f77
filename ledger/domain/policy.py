"""The usual answers to what a command must declare: who may send it, how it merges, and when it is prep."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from ledger.domain import world
from ledger.domain.seats import Seat
from ledger.domain.state import State

Count = Literal["once", "once a session", "each time"]


class Views(NamedTuple):
    """What a command's secrecy can depend on. Each is read only when it is called, since that can be slow."""

    gm: Callable[[], State]
    players: Callable[[], State]
    is_secret: Callable[[int], bool]


class _Personal(Protocol):
    @property
    def who(self) -> str: ...


# For `may_be_sent_by`


def gm_alone(command: object, seat: Seat, state: State) -> bool:
    """Let no player send it."""
    return False


def own_player(command: _Personal, seat: Seat, state: State) -> bool:
    """Let a player send it for a character of their own."""
    return seat.plays(command.who)


def any_player(command: object, seat: Seat, state: State) -> bool:
    """Let every player send it."""
    return True


# For `counts_in_a_merge`


def once(command: object, state: State) -> Count:
    """Take two equal ones for one deed, as two equal bonds are."""
    return "once"


def each_time(command: object, state: State) -> Count:
    """Take two equal ones for two deeds, as two equal gains, notes or rolls may well be."""
    return "each time"


# For `is_prep`


def never(command: object, views: Views) -> bool:
    """Take it for play, whenever it is recorded."""
    return False


def if_describing_prep(command: _Personal, views: Views) -> bool:
    """Take what says what someone is like for prep, while they are unmet or still being prepared."""
    state, known = views.gm(), views.players()
    sheet = state.characters.get(command.who)
    if sheet is None:  # it is added in the same entry
        return not state.session
    is_being_prepared = not state.session or sheet.kind in world.ALWAYS_PREP
    return sheet.id not in known.characters or (sheet.entry in known.withheld.prep and is_being_prepared)


def if_filling_in_prep(command: _Personal, views: Views) -> bool:
    """Take a change to a sheet for prep, if it is made between sessions to someone unmet."""
    return are_backstage(views, command.who)


def are_backstage(views: Views, *characters: str) -> bool:
    """Say whether no session is under way, and the players know none of these."""
    return not views.gm().session and views.players().characters.keys().isdisjoint(characters)
