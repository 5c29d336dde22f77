"""From a request to a command: characters and entries by id, as one seat sees them, and dice as numbers.

The words for moves, fields, options and lines are left for `decide` to settle, since what they mean can
depend on the roll itself: which list is on offer, or which boxes a playbook has just added.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice

import msgspec
from msgspec.structs import asdict, replace

from ledger import requests
from ledger.domain import ids, limits, targets
from ledger.domain.commands import Command, Request, Step, cites, command_of
from ledger.domain.errors import Refusal, leave_out, remedy
from ledger.domain.names import fold
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.history.corrections import disclosing
from ledger.history.insertion import TruncatedTimeline
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.corrections import Fix, Hide, Reveal, Undo
from ledger.mechanics.moves.commands import MakeMove, Pick
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.together import Several
from ledger.resolving.reading import check_is_a_request, malformed, stored_names, stored_parts
from ledger.resolving.roster import Roster
from ledger.resolving.runs import entries_in

_LOOK_BACK = 200


def resolve(request: Request, view: Timeline, today: date, *, secret: bool = False) -> Command:
    """Return the command for a request: one of several steps, if it is for several characters."""
    asked = request.steps if isinstance(request, requests.Several) else [request]
    limits.check_count(len(asked))
    roster = Roster(view, secret=secret)
    each = [one for step in asked for one in _for_each(step, roster)]
    commands = [_resolve_one(one, roster, today, secret) for one in each]
    if len(commands) == 1:
        return commands[0]
    steps = tuple(command for command in commands if isinstance(command, Step))
    if not steps or len(steps) < len(commands):
        template = "Only what is done to characters and their sheets can share an entry."
        raise Refusal("one-each", template, "Record them one at a time.")
    return Several(steps, crowd=len(asked) == 1)


def _for_each(request: Request, roster: Roster) -> list[Request]:
    """Where several are named in one's place, the same request for each."""
    check_is_a_request(request)
    if isinstance(request, requests.Attend) and isinstance(request.who, str):
        return [replace(request, who=who) for who in _attending(request, roster)] or [request]
    parts = asdict(request)
    for side in request.for_each_of:
        if isinstance(parts.get(side), str) and (crowd := roster.several(parts[side])):
            others = {roster.one(str(parts[other])) for other in request.two_sides if other != side}
            return [replace(request, **{side: who}) for who in crowd if who not in others] or [request]
    return [request]


def _attending(request: requests.Attend, roster: Roster) -> Sequence[str]:
    """A player stands for their PCs. When everyone comes, it is those who were away."""
    if request.absent or fold(request.who) not in targets.EVERYONE:
        return roster.all_of([request.who])
    state = roster.view.state()
    return [who for who in state.absent if who in state.in_play] or roster.several(request.who)


def _resolve_one(request: Request, roster: Roster, today: date, secret: bool) -> Command:
    parts = {
        name: value for name in stored_names(type(request)) if (value := getattr(request, name)) is not None
    }
    if isinstance(request, requests.Move) and request.on is not None:
        parts["on"] = _helped(request, roster.view)
    elif isinstance(request, requests.StartSession):
        parts.setdefault("date", today.isoformat())
    elif isinstance(request, requests.Reveal | requests.Hide):
        return _disclosure(request, roster.view)
    elif isinstance(request, requests.Undo) and (run := entries_in(roster.view, str(request.entry))):
        limits.check(request.why)
        return Undo(str(request.why), run[0], tuple(run[1:]))
    try:
        command: Command = msgspec.convert(stored_parts(type(request), parts, roster), command_of(request))
    except msgspec.ValidationError as error:
        raise malformed(error) from None
    if isinstance(command, Add) and command.copies:
        return replace(command, first=roster.first_copy(command.text, command.copies))
    return replace(command, covert=True) if secret and isinstance(command, MakeMove) else command


def rolls_to_help(view: Timeline, helper: str, target: str = "") -> Iterator[CurrentEntry]:
    """Yield the recent rolls that others have made, or that one has, the latest first."""
    rules = view.state().rules
    for entry in islice(view.newest_first(), _LOOK_BACK):
        made = None if entry.undone_by else entry.first(MoveMade)
        if (
            made
            and made.roll
            and not (made.elsewhere or rules.is_bare(made.move))
            and helper != made.who
            and target in ("", made.who)
        ):
            yield entry


def _helped(request: requests.Move, view: Timeline) -> requests.EntryName | None:
    """For help, `last` is the latest roll, whatever has been recorded since."""
    if str(request.on).lower() != "last" or isinstance(view, TruncatedTimeline):
        return request.on
    helper, target = map(Roster(view).one, (request.who, request.target))
    return next((entry.number for entry in rolls_to_help(view, helper, target)), request.on)


def place_of_answer(request: Request, view: Timeline) -> int | None:
    """Return the entry to put a pick, help or a blow after, if what it answers was added late."""
    if not isinstance(request, requests.Pick | requests.Harm | requests.Hit | requests.Move):
        return None
    state = view.state()
    is_an_answer = isinstance(request, requests.Pick) or (
        isinstance(request, requests.Harm) and request.amount == ""
    )
    if not (state.late and (request.on or is_an_answer)) or isinstance(view, TruncatedTimeline):
        return None
    on = _helped(request, view) if isinstance(request, requests.Move) else request.on
    cited = view.entry(view.find(on or "last"))
    if not request.on and isinstance(cited.command, Pick | Fix | MakeMove) and cited.command.on:
        cited = view.entry(cited.command.on)
    if cited.undone_by or not cited.original.placed:
        return None
    followers = (
        s for s in view.entries(cited.number) if cites(s.command) == cited.number and s.original.placed
    )
    last = max((cited.number, *(s.number for s in followers if not s.undone_by)), key=state.place)
    return (
        last if request.on or _is_open(request, view.state_at(last, including=True), cited.number) else None
    )


def _is_open(request: Request, there: State, number: int) -> bool:
    if not isinstance(request, requests.Harm):
        return number in there.choices
    with suppress(Refusal):
        named = targets.several(there, request.who) or [there.find(request.who)]
        return any(there.waiting_for(character.id, number) for character in named)
    return False


def _disclosure(request: requests.Reveal | requests.Hide, view: Timeline) -> Command:
    """To hide a character is to hide the entry that added them."""
    typed, is_all = request.entry, isinstance(request, requests.Reveal) and request.all
    if not isinstance(typed, int | str):
        raise malformed(TypeError("an entry is a number or a name"))
    limits.check(typed)
    if isinstance(typed, int) or typed.lower() == "last" or typed.removeprefix("#").isdigit():
        if is_all:
            raise Refusal("all-of-an-entry", "An entry is always revealed whole.", leave_out("all"))
        return (Hide if isinstance(request, requests.Hide) else Reveal)(on=view.find(typed))
    character = view.state().find(typed)
    if character.id == ids.PARTY:
        raise Refusal("the-party", "The party's own sheet is no secret.", remedy("see-secrets"))
    if isinstance(request, requests.Hide):
        return Hide(on=character.entry)
    return (disclosing.reveal_of_all if is_all else disclosing.reveal_of_name)(view, character)
