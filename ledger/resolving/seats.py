"""What a player's seat may record, decided so that no refusal gives away a secret."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from ledger import requests
from ledger.dice.throws import Roller
from ledger.domain import ids
from ledger.domain.advice import Played
from ledger.domain.commands import Command, Play, steps
from ledger.domain.decide import Circumstances, Decision, decide
from ledger.domain.errors import Forbidden, Refusal
from ledger.domain.events import Event
from ledger.domain.seats import Seat
from ledger.domain.state import State
from ledger.entry import CurrentEntry, EntryRevised, same_facts
from ledger.history.corrections.plan import Plan
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.corrections import Fix, Undo
from ledger.mechanics.moves.choices import recent_choices
from ledger.mechanics.moves.commands import MakeMove, Pick, find_move, may_answer, picks_in_a_row
from ledger.mechanics.moves.events import HelpGiven, MoveMade
from ledger.mechanics.together import Several
from ledger.resolving.late_help import open_rolls
from ledger.resolving.resolve import resolve
from ledger.resolving.starting_again import choices_so_far

_LOOK_BACK = 200


class Settled(NamedTuple):
    """A player's command. Unless the rules work it out, it must come to just these `events`.

    The entries that are `taken_back` go with it.
    """

    command: Command
    events: tuple[Event, ...] | None = None
    reminders: tuple[str, ...] = ()
    taken_back: tuple[int, ...] = ()


def forbidden() -> Forbidden:
    """Return the refusal of what a seat may not do."""
    return Forbidden("forbidden", "That is not this seat's to do.", "Ask the GM.")


def permitted(seat: Seat, request: requests.Request, view: Timeline, today: date, roller: Roller) -> Settled:
    """Return a player's command, settled on the sheets as the players know them, or refuse it.

    So a prefix never matches a secret, and a refusal or a suggestion has none to give away.
    """
    if isinstance(request, requests.Fix):
        return _another_playbook(seat, request, view)
    if isinstance(request, requests.Reveal | requests.Hide):
        raise forbidden()
    command = resolve(request, view, today)
    if isinstance(command, Undo):
        last = own_last(seat, islice(view.newest_first(), _LOOK_BACK))
        if not last or command.on not in (0, last) or command.others:
            raise forbidden()
        _check_still_open(view, _helped(view.entry(last).events))
        return Settled(Undo(command.why, on=last))
    if not isinstance(command, Play):
        raise forbidden()
    state = view.state()
    if isinstance(command, Pick) and not command.on:
        theirs = [one.entry for one in recent_choices(state) if may_answer(seat, state, one.entry)]
        command = Pick(command.picks, command.dice, on=max(theirs, default=0))
    if not command.may_be_sent_by(seat, state) or _adds_another(seat, command, view.head + 1):
        raise forbidden()
    if not seat.own_dice and command.gives_dice():
        raise Forbidden("program-rolls", "At this table the program rolls the dice.", "Leave yours out.")
    _check_the_dice_come_last(state, command)
    decision = decide(state, command, Circumstances(view.head + 1, roller, entry=view.cited))
    _check_still_open(view, _helped(decision.events))
    settled = _with_its_dice(decision).as_a_player_meant()
    picks = [step for step in steps(settled) if isinstance(step, Pick)]
    if picks and sum(len(step.picks) for step in picks) > picks_in_a_row(seat, state, picks[0].on):
        raise forbidden()
    return Settled(settled, None if settled.is_worked_out else decision.events, decision.reminders)


def _adds_another(seat: Seat, command: Play, number: int) -> bool:
    """A seat whose PC has been undone or hidden looks like a newcomer's, but no entry will make that PC."""
    is_their_own = isinstance(command, Add) and seat.characters == (ids.made_in(number),)
    return not is_their_own and any(isinstance(step, Add) for step in steps(command))


def _another_playbook(seat: Seat, request: requests.Fix, view: Timeline) -> Settled:
    """The one fix that a player may make. What they chose for the wrong playbook is taken back with it."""
    book = str(request.changes.get("playbook"))
    for who in seat.characters or ():
        added, chosen = ids.entry_of(who), choices_so_far(seat, who, view)
        is_just_that = request == requests.Fix(added, {"playbook": book})
        if is_just_that and chosen is not None and book in view.state().rules.playbooks:
            return Settled(Fix({"playbook": book}, on=added), taken_back=chosen)
    raise forbidden()


def _with_its_dice(decision: Decision) -> Play:
    """A player's total holds only the modifiers that they know of, so a secret one must come on top of it."""
    command = decision.command
    if isinstance(command, MakeMove) and command.total is not None:
        (dice,) = (event.roll.dice for event in decision.events if isinstance(event, MoveMade) and event.roll)
        return replace(command, dice=dice, total=None)
    return command


def _helped(events: tuple[Event, ...]) -> set[int]:
    return {event.on for event in events if isinstance(event, HelpGiven) and event.on}


def _check_still_open(view: Timeline, rolls: Iterable[int]) -> None:
    """Late help rewrites another's roll, and so does taking it back."""
    for number in rolls:
        if number not in open_rolls(view.state(), view.newest_first()):
            template = "Play has gone on from #{number}, so only the GM can change it now."
            raise Refusal(
                "roll-closed", template, "Weigh in on their next roll, or ask the GM.", number=number
            )


def _check_the_dice_come_last(state: State, command: Play) -> None:
    """A refusal after the program has rolled is a free second roll. A secret move would hide the rest."""
    if isinstance(command, Several) and any(step.is_worked_out for step in command.steps):
        raise one_at_a_time()
    if isinstance(command, MakeMove) and command.picks and command.dice is None and command.total is None:
        move = state.rules.move(find_move(state.rules, command.move, state.characters.get(command.who)))
        if move.roll and not move.picks_come_first:
            raise Refusal("pick-later", "The program has yet to roll that.", "Roll first, and then pick.")


def one_at_a_time() -> Refusal:
    """Return the refusal of a player's move, pick or blow that shares its entry."""
    return Refusal(
        "one-each", "From a player's seat, a move, a pick or a blow stands alone.", "Send each by itself."
    )


def on_the_true_sheets(settled: Settled, truth: Timeline, roller: Roller) -> Proposal:
    """Return the entry for a player's command. If a secret spoils it, they are not told how."""
    with suppress(Refusal):
        proposal = propose(truth, settled.command, Options(), roller, Plan(undo=set(settled.taken_back)))
        is_as_seen = settled.events is None or same_facts(settled.events, proposal.events)
        undoes_a_secret = isinstance(settled.command, Undo) and proposal.secret
        revised = (truth.entry(one.entry) for one in proposal.corrections if isinstance(one, EntryRevised))
        _check_still_open(truth, (one.number for one in revised if not one.first(CharacterAdded)))
        drops_picks = any(notice.code == "picks-dropped" for notice in proposal.notices)
        if proposal.command == settled.command and is_as_seen and not (undoes_a_secret or drops_picks):
            return proposal._replace(notices=())
    raise Refusal("ask-the-gm", "That can't be recorded from this seat as things stand.", "Ask the GM.")


def as_seen(played: Played | None, settled: Settled, before: State, view: Timeline) -> Played | None:
    """Return an entry on the players' sheets, to advise them from, if they see the whole of it."""
    seen = next(view.entries(view.head - 1), None)
    if played and seen and seen.events == played.events:
        return played._replace(before=before, after=view.state(), reminders=settled.reminders)
    return None


def own_last(seat: Seat, newest_first: Iterable[CurrentEntry]) -> int:
    """Return the one entry that a player can take back: their latest, if it is among these and stands."""
    own = (
        s for s in newest_first if any(map(seat.plays, s.original.seat)) and not isinstance(s.command, Undo)
    )
    last = next(own, None)
    return last.number if last and not last.undone_by else 0
