"""What one seat has before it: what waits for it, its sheets, and who else is about."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.domain import ids, world
from ledger.domain.seats import Seat
from ledger.domain.state import Blow, Character, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.moves.events import MoveMade
from ledger.resolving import seats
from ledger.resolving.late_help import open_rolls
from projections.sheets import listing, sheets
from projections.sheets.choices import ChoiceView
from projections.table import next_steps, offers
from projections.table.forms import Asked, Form, Link, form_for
from projections.words import wording

CHOICES = 4
SHEETS = 48
NAMES = 40


class Waiting(NamedTuple):
    """What waits for a seat to answer.

    `choices` are the latest, to be answered in place. The `older` ones, and all else, are a tap away.
    """

    links: list[Link]
    choices: list[Form]
    older: list[Link]

    @property
    def size(self) -> int:
        """Return how many things wait, not counting the older choices."""
        return len(self.links) + len(self.choices)


def waiting(view: Timeline, seat: Seat, recent: Sequence[CurrentEntry]) -> Waiting:
    """Return the blows, moves and choices that wait for this seat."""
    state = view.state()
    choices = [choice for choice in offers.offered(state, seat).choices if choice.options][::-1]
    blows = [_to_blow(state, blow) for blow in state.blows if seat.plays(blow.who)]
    return Waiting(
        [*blows, *next_steps.due(state, seat, recent)],
        [answering(view, seat, choice.entry) for choice in choices[:CHOICES]],
        list(map(_to_choice, choices[CHOICES:NAMES])),
    )


def answering(view: Timeline, seat: Seat, entry: int) -> Form:
    """Return the form that settles an entry's open choice."""
    return form_for(Asked(view, seat, {"form": ["choice"], "entry": [str(entry)]}))


def _to_blow(state: State, blow: Blow) -> Link:
    due = f"{state.name(blow.who)} has {blow.harm} harm to take"
    label = wording.joined(" from ", due, blow.by and state.name(blow.by))
    return _to_entry(blow, label, form="blow", who=blow.who)


def _to_choice(choice: ChoiceView) -> Link:
    return _to_entry(choice, f"{choice.who} · {choice.move}: {choice.prompt}", form="choice")


def _to_entry(left_open: Blow | ChoiceView, label: str, **values: str) -> Link:
    note = wording.marked(f"#{left_open.entry}", "secret" if left_open.secret else "")
    return Link(label, {**values, "entry": left_open.entry}, note)


def offers_on(state: State, seat: Seat, recent: Sequence[CurrentEntry]) -> dict[int, list[Link]]:
    """Return what a player can do about an entry: take back their own, or help the latest roll."""
    if not seat.characters:
        return {}
    who, found = seat.characters[0], {}
    helping = [
        (key, move)
        for key, move in offers.moves(state, state.characters[who]).items()
        if move.can("help") and not move.learned
    ]
    for entry in recent:
        made = None if entry.undone_by else entry.first(MoveMade)
        move = made and state.rules.find_move(made.move)
        if made and made.roll and move and not (made.elsewhere or move.bare or move.can("help")):
            values = {"form": "move", "who": who, "target": entry.number}
            can_be_helped = made.who != who and entry.number in open_rolls(state, recent)
            links = [Link(one.name, values | {"move": key}, state.name(made.who)) for key, one in helping]
            found[entry.number] = links if can_be_helped else []
            break
    if last := seats.own_last(seat, recent):
        found.setdefault(last, []).append(Link("Take back", {"form": "entry", "entry": last}))
    return found


def on_the_table(state: State, *, with_foes: bool) -> list[Character]:
    """Return the sheets shown beside the PCs': the party, a shared one, countdowns and the newest foes."""
    shared = state.shared()
    others = [
        other
        for other in sheets.on_the_screen(state)
        if other is shared
        or other.kind in world.COUNTDOWNS
        or (with_foes and sheets.has_numbers(state, other))
    ]
    return [*state.party(), *others[-SHEETS:]]


def met(view: Timeline, shown: Sequence[Character]) -> list[listing.Listed]:
    """Return the newest of the people and places whose sheets are not shown."""
    state, known, left_out = view.state(), view.known(), {ids.PARTY, *(sheet.id for sheet in shown)}
    rest = [sheet for sheet in state.active() if sheet.id not in left_out and sheet.kind != "pc"]
    return [listing.listed(state, sheet, known) for sheet in reversed(rest[-NAMES:])]
