"""Who is asking: the GM, who may do anything, or the player of some characters."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from ledger import requests
from ledger.advice import Played
from ledger.decide import Circumstances, decide
from ledger.decide.choices import recent_choices
from ledger.decide.moves import find_move
from ledger.dice.throws import Roller
from ledger.domain import commands as c
from ledger.domain import fields, ids, names, world
from ledger.domain.entry import EntryRevised, Standing, same_facts
from ledger.domain.errors import Forbidden, Refusal
from ledger.domain.events import Event, HelpGiven
from ledger.domain.state import State
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.propose import propose
from ledger.history.timeline import Timeline
from ledger.resolving.late_help import open_rolls
from ledger.resolving.resolve import resolve

_ON_THEIR_OWN_SHEET = (
    c.Change, c.Set, c.Give, c.MakeMove, c.Hit, c.Harm, c.NoteInjury, c.AddTrait, c.Learn, c.AddBond,
    c.AddKey, c.Remove, c.GetItem, c.DropItem, c.Restock, c.AddGoal, c.Improve, c.Highlight, c.StowItem,
)  # fmt: skip
_ON_THEIR_OWN_GOAL = (c.AddNeeds, c.MeetNeed, c.DropGoal)
_BY_THE_RULES = (c.MakeMove, c.Pick, c.Hit, c.Harm)
_LOOK_BACK = 200


class Seat(NamedTuple):
    """A player's seat has the ids of their characters. Entries from it carry `name` as their author.

    Without `own_dice`, only the program may roll for it.
    """

    characters: tuple[str, ...] | None = None
    name: str = ""
    own_dice: bool = True

    @property
    def is_gm(self) -> bool:
        return self.characters is None

    def plays(self, who: str) -> bool:
        """The party's own sheet is every player's."""
        return self.characters is None or who in (*self.characters, ids.PARTY)


GM = Seat()


class Settled(NamedTuple):
    """A player's command. Unless the rules work it out, it must come to just these `events`."""

    command: c.Command
    events: tuple[Event, ...] | None = None


def forbidden() -> Forbidden:
    return Forbidden("forbidden", "That is not this seat's to do.", "Ask the GM.")


def permitted(seat: Seat, request: requests.Request, view: Timeline, today: date, roller: Roller) -> Settled:
    """A player's command, settled on the sheets as the players know them.

    So a prefix never matches a secret, and a refusal or a suggestion has none to give away.
    """
    if isinstance(request, requests.Fix | requests.Reveal | requests.Hide):
        raise forbidden()
    command = resolve(request, view, today)
    if isinstance(command, c.Undo):
        last = own_last(seat, islice(view.newest_first(), _LOOK_BACK))
        if not last or command.on not in (0, last):
            raise forbidden()
        _check_still_open(view, _helped(view.entry(last).events))
        return Settled(c.Undo(command.why, on=last))
    if isinstance(command, c.Clerical):
        raise forbidden()
    state = view.state()
    if isinstance(command, c.Pick) and not command.on:
        theirs = [one.entry for one in recent_choices(state) if may_answer(seat, state, one.entry)]
        command = c.Pick(command.picks, command.dice, on=max(theirs, default=0))
    if not _is_theirs(seat, state, command):
        raise forbidden()
    if not seat.own_dice and any(map(_gives_its_own_dice, c.steps(command))):
        raise Forbidden("program-rolls", "At this table the program rolls the dice.", "Leave yours out.")
    _check_the_dice_come_last(state, command)
    decision = decide(state, command, Circumstances(view.head + 1, roller, entry=view.cited))
    _check_still_open(view, _helped(decision.events))
    settled = decision.command
    if isinstance(settled, c.AddBond) and not ids.is_id(settled.subject):
        settled = replace(settled, in_words=True)
    picks = [step for step in c.steps(settled) if isinstance(step, c.Pick)]
    if picks and sum(len(step.picks) for step in picks) > _theirs_in_a_row(seat, state, picks[0].on):
        raise forbidden()
    return Settled(settled, None if isinstance(settled, _BY_THE_RULES) else decision.events)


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


def _check_the_dice_come_last(state: State, command: c.Play) -> None:
    """A refusal after the program has rolled is a free second roll. A secret move would hide the rest."""
    if isinstance(command, c.Several) and any(isinstance(step, _BY_THE_RULES) for step in command.steps):
        raise one_at_a_time()
    if isinstance(command, c.MakeMove) and command.picks and command.dice is None:
        move = state.rules.move(find_move(state.rules, command.move))
        if move.roll and not move.choose_first:
            raise Refusal("pick-later", "The program has yet to roll that.", "Roll first, and then pick.")


def one_at_a_time() -> Refusal:
    return Refusal(
        "one-each", "From a player's seat, a move, a pick or a blow stands alone.", "Send each by itself."
    )


def on_the_true_sheets(settled: Settled, truth: Timeline, roller: Roller) -> Proposal:
    """If a secret makes it fail there, or come to something else, the player is not told how."""
    with suppress(Refusal):
        proposal = propose(truth, settled.command, Options(), roller)
        is_as_seen = settled.events is None or same_facts(settled.events, proposal.events)
        undoes_a_secret = isinstance(settled.command, c.Undo) and proposal.secret
        _check_still_open(truth, (one.entry for one in proposal.corrections if isinstance(one, EntryRevised)))
        drops_picks = any(notice.code == "picks-dropped" for notice in proposal.notices)
        if proposal.command == settled.command and is_as_seen and not (undoes_a_secret or drops_picks):
            return proposal._replace(notices=())
    raise Refusal("ask-the-gm", "That can't be recorded from this seat as things stand.", "Ask the GM.")


def as_seen(played: Played | None, before: State, view: Timeline) -> Played | None:
    """Advice for a player comes from the players' sheets, and only where they see the whole entry."""
    seen = next(view.entries(view.head - 1), None)
    if played and seen and seen.events == played.events:
        return played._replace(before=before, after=view.state())
    return None


def _is_theirs(seat: Seat, state: State, command: c.Play) -> bool:
    if isinstance(command, c.Several):
        return all(_is_theirs(seat, state, step) for step in command.steps)
    if isinstance(command, c.DropItem) and command.sell and not seat.plays(command.target or command.who):
        return False  # it would spend the buyer's money
    if isinstance(command, c.Note):
        is_on_anothers_sheet = command.about and state.character(command.about).kind == "pc"
        return not command.to and (seat.plays(command.about) or not is_on_anothers_sheet)
    if isinstance(command, c.Hit) and (command.soaks or not all(map(seat.plays, command.fellows))):
        return False  # how a blow is taken is for its target to say
    if isinstance(command, c.MakeMove) and _picks_for_others(state, command):
        return False
    if isinstance(command, c.Give) and seat.plays(command.who):
        return can_be_given(state, fields.resolve(state, state.character(command.who), command.field))
    if isinstance(command, c.Set) and _is_their_name(state, command):
        return False
    if isinstance(command, _ON_THEIR_OWN_SHEET):
        return seat.plays(command.who)
    if isinstance(command, _ON_THEIR_OWN_GOAL):
        return seat.plays(state.find_need(command.goal)[0].who)
    if isinstance(command, c.Pick):
        return may_answer(seat, state, command.on)
    if isinstance(command, c.Heal):
        return seat.plays(command.by or command.who)
    return isinstance(command, c.RollDice)


def _picks_for_others(state: State, command: c.MakeMove) -> bool:
    move = state.rules.move(find_move(state.rules, command.move)) if command.picks else None
    if move is None or move.choose_first:
        return False
    theirs = [(option.id, option) for name in move.lists_for_others() for option in move.options_in(name)]
    own = [(option.id, option) for option in move.options]

    def may_be_theirs(word: str) -> bool:
        return bool(names.matches(word, theirs)) or not names.matches(word, own)

    return bool(theirs) and any(may_be_theirs(picked.option) for picked in command.picks)


def can_be_given(state: State, name: str) -> bool:
    """By a player. Goods can; XP, a hold or a penalty can't."""
    field = world.fields_of(state.rules, world.PARTY).get(name)
    return field is not None and not field.holds_words


def _is_their_name(state: State, command: c.Set) -> bool:
    """Their entries are signed with it."""
    return fields.resolve(state, state.character(command.who), command.field) == "player"


def _gives_its_own_dice(command: c.Command) -> bool:
    if isinstance(command, c.MakeMove | c.Pick):
        in_a_pick = any(picked.detail.replace(",", "").isdigit() for picked in command.picks)
        return bool(command.dice or in_a_pick or (isinstance(command, c.MakeMove) and command.rolled))
    return isinstance(command, c.Hit | c.Harm | c.RollDice) and command.dice is not None


def may_answer(seat: Seat, state: State, entry: int) -> bool:
    return entry in state.choices and _theirs_in_a_row(seat, state, entry) > 0


def _theirs_in_a_row(seat: Seat, state: State, entry: int) -> int:
    """How many picks of an open choice the seat may make before it is someone else's turn."""
    choice = state.choices[entry]
    count = 0
    for offer in choice.offers:
        is_the_targets = offer.reply or offer.by == "target"
        chooser = choice.target if is_the_targets else "" if offer.by else choice.who
        if not seat.plays(chooser):
            break
        count += offer.most - choice.count(offer)
    return count


def own_last(seat: Seat, newest_first: Iterable[Standing]) -> int:
    """The one entry that a player can take back: their latest, if it is among these and stands."""
    own = (
        s for s in newest_first if any(map(seat.plays, s.entry.seat)) and not isinstance(s.command, c.Undo)
    )
    last = next(own, None)
    return last.number if last and not last.undone_by else 0
