"""From a request to a command: characters and entries by id, as one seat sees them, and dice as numbers.

The words for moves, fields, options and lines are left for `decide` to settle, since what they mean can
depend on the roll itself: which list is on offer, or which boxes a playbook has just added.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ledger import requests
from ledger.dice.notation import parse_throw
from ledger.domain import commands as c
from ledger.domain import ids, limits, whom
from ledger.domain.entry import Standing
from ledger.domain.errors import Refusal, leave_out, remedy
from ledger.domain.events import MoveMade
from ledger.domain.names import fold
from ledger.domain.state import State
from ledger.history.corrections import disclosing
from ledger.history.stretch import Cut
from ledger.history.timeline import Timeline
from ledger.procedures import catalogue
from ledger.requests import Request
from ledger.resolving.roster import Roster

_LOOK_BACK = 200


def resolve(request: Request, view: Timeline, today: date, *, secret: bool = False) -> c.Command:
    asked = request.steps if isinstance(request, requests.Several) else [request]
    limits.check_count(len(asked))
    roster = Roster(view, secret=secret)
    each = [one for step in asked for one in _for_each(step, roster)]
    commands = [_resolve_one(one, roster, today, secret) for one in each]
    if len(commands) == 1:
        return commands[0]
    steps = tuple(command for command in commands if isinstance(command, c.Step))
    if not steps or len(steps) < len(commands):
        template = "Only what is done to characters and their sheets can share an entry."
        raise Refusal("one-each", template, "Record them one at a time.")
    return c.Several(steps, crowd=len(asked) == 1)


def _for_each(request: Request, roster: Roster) -> list[Request]:
    """Where several are named in one's place, the same request for each. One blow is read by `_blow`."""
    if not isinstance(request, Request):
        raise malformed(TypeError(f"{type(request).__name__} is no request"))
    if isinstance(request, requests.Hit | requests.WriteMove | requests.Rename):
        return [request]
    if isinstance(request, requests.Attend) and isinstance(request.who, str):
        return [replace(request, who=who) for who in _attending(request, roster)] or [request]
    parts = asdict(request)
    sides = ("who", "target") if isinstance(request, requests.Give) else ("who",)
    parties = ("who", "to") if isinstance(request, requests.DropItem) else sides
    for side in sides:
        if isinstance(parts.get(side), str) and (crowd := roster.several(parts[side])):
            others = {roster.one(str(parts[other])) for other in parties if other != side}
            return [replace(request, **{side: who}) for who in crowd if who not in others] or [request]
    return [request]


def _attending(request: requests.Attend, roster: Roster) -> Sequence[str]:
    """A player stands for their PCs. When everyone comes, it is those who were away."""
    if request.absent or fold(request.who) not in whom.EVERYONE:
        return roster.all_of([request.who])
    state = roster.view.state()
    return [who for who in state.absent if who in state.in_play] or roster.several(request.who)


def _blow(parts: Mapping[str, Any], roster: Roster) -> dict[str, Any]:
    """Several attackers strike as a group, led by the first; and one blow can fall on several targets."""
    found: dict[str, Any] = {}
    attackers: list[str] = []
    if isinstance(typed := parts.get("who"), str) and typed:
        attackers = roster.people(typed) or [roster.one(typed)]
        found["who"], *found["fellows"] = attackers
    if isinstance(typed := parts.get("target"), str) and typed:
        targets = roster.people(typed) or [typed]
        found["target"], *found["others"] = [who for who in targets if who not in attackers] or targets
    return found


def _resolve_one(request: Request, roster: Roster, today: date, secret: bool) -> c.Command:
    parts = {name: value for name, value in asdict(request).items() if value is not None}
    if isinstance(request, requests.Move) and request.on is not None:
        parts["on"] = _helped(request, roster.view)
    elif isinstance(request, requests.StartSession):
        parts.setdefault("date", today.isoformat())
    elif isinstance(request, requests.Reveal | requests.Hide):
        return _disclosure(request, roster.view)
    try:
        command: c.Command = msgspec.convert(stored_parts(type(request), parts, roster), request.command)
    except msgspec.ValidationError as error:
        raise malformed(error) from None
    if isinstance(command, c.Add) and command.copies:
        return replace(command, first=roster.first_copy(command.text, command.copies))
    return replace(command, covert=True) if secret and isinstance(command, c.MakeMove) else command


def rolls_to_help(view: Timeline, helper: str, target: str = "") -> Iterator[Standing]:
    """The recent rolls that others have made, or that one has, the latest first."""
    rules = view.state().rules
    for standing in islice(view.newest_first(), _LOOK_BACK):
        made = None if standing.undone_by else standing.first(MoveMade)
        if (
            made
            and made.roll
            and not (made.elsewhere or rules.is_bare(made.move))
            and helper != made.who
            and target in ("", made.who)
        ):
            yield standing


def _helped(request: requests.Move, view: Timeline) -> requests.EntryName | None:
    """For help, `last` is the latest roll, whatever has been recorded since."""
    if str(request.on).lower() != "last" or isinstance(view, Cut):
        return request.on
    helper, target = map(Roster(view).one, (request.who, request.target))
    return next((standing.number for standing in rolls_to_help(view, helper, target)), request.on)


def place_of_answer(request: Request, view: Timeline) -> int | None:
    """What answers or follows from an entry that was added late goes beside it: a pick, help or a blow."""
    if not isinstance(request, requests.Pick | requests.Harm | requests.Hit | requests.Move):
        return None
    state = view.state()
    is_an_answer = isinstance(request, requests.Pick) or (
        isinstance(request, requests.Harm) and request.amount == ""
    )
    if not (state.late and (request.on or is_an_answer)) or isinstance(view, Cut):
        return None
    on = _helped(request, view) if isinstance(request, requests.Move) else request.on
    cited = view.entry(view.find(on or "last"))
    if not request.on and isinstance(cited.command, c.Pick | c.Fix | c.MakeMove) and cited.command.on:
        cited = view.entry(cited.command.on)
    if cited.undone_by or not cited.entry.placed:
        return None
    followers = (
        s for s in view.entries(cited.number) if c.cites(s.command) == cited.number and s.entry.placed
    )
    last = max((cited.number, *(s.number for s in followers if not s.undone_by)), key=state.place)
    return (
        last if request.on or _is_open(request, view.state_at(last, including=True), cited.number) else None
    )


def _is_open(request: Request, there: State, number: int) -> bool:
    if not isinstance(request, requests.Harm):
        return number in there.choices
    with suppress(Refusal):
        named = whom.several(there, request.who) or [there.find(request.who)]
        return any(there.waiting_for(character.id, number) for character in named)
    return False


def malformed(error: Exception) -> Refusal:
    advice = "Give each part in its own form."
    return Refusal("malformed", "The request is malformed: {reason}.", advice, reason=str(error))


def stored_names(kind: type[Request]) -> dict[str, str]:
    """Each part of a request, with its name in the command. A dot leads into a part of a part."""
    return dict(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True))


def stored_parts(kind: type[Request], parts: Mapping[str, Any], roster: Roster) -> dict[str, Any]:
    """Some parts of a request, in the terms of its command."""
    stored: dict[str, Any] = {}
    names = stored_names(kind)
    blow = _blow(parts, roster) if kind is requests.Hit else {}
    parts = {**parts, **{side: blow[side] for side in ("who", "target") if side in blow}}
    for name, typed in parts.items():
        if name not in ("rules", "source"):  # the loader has checked those
            limits.check(typed)
        outer, _, inner = names[name].rpartition(".")
        try:
            value = (
                _READERS[inner](typed, roster) if inner in _READERS and not isinstance(typed, bool) else typed
            )
        except (TypeError, AttributeError) as error:
            raise malformed(error) from None
        (stored.setdefault(outer, {}) if outer else stored)[inner] = value
    stored |= {rest: blow[rest] for rest in ("fellows", "others") if rest in blow}
    if parts.get("load") == 0 and "item" in parts:
        _check_weightless(roster.view.state(), parts["item"])
    return stored


def _disclosure(request: requests.Reveal | requests.Hide, view: Timeline) -> c.Command:
    """To hide a character is to hide the entry that added them."""
    typed, is_all = request.entry, isinstance(request, requests.Reveal) and request.all
    if not isinstance(typed, int | str):
        raise malformed(TypeError("an entry is a number or a name"))
    limits.check(typed)
    if isinstance(typed, int) or typed.lower() == "last" or typed.removeprefix("#").isdigit():
        if is_all:
            raise Refusal("all-of-an-entry", "An entry is always revealed whole.", leave_out("all"))
        return (c.Hide if isinstance(request, requests.Hide) else c.Reveal)(on=view.find(typed))
    character = view.state().find(typed)
    if character.id == ids.PARTY:
        raise Refusal("the-party", "The party's own sheet is no secret.", remedy("see-secrets"))
    if isinstance(request, requests.Hide):
        return c.Hide(on=character.entry)
    return (disclosing.reveal_of_all if is_all else disclosing.reveal_of_name)(view, character)


def _listed(typed: Iterable[str], roster: Roster) -> list[str]:
    """Words of the rules, each of which may list several with commas."""
    return [word.strip() for text in _several(typed) for word in text.split(",") if word.strip()]


def _several(typed: Iterable[str]) -> Iterable[str]:
    return [typed] if isinstance(typed, str) else typed


def read_picks(typed: Iterable[str]) -> list[c.Picked]:
    """`OPTION[:DETAIL]`, or several numbers with commas."""
    picks = []
    for text in _several(typed):
        for word in text.split(",") if text.replace(",", "").isdigit() else [text]:
            option, _, detail = word.partition(":")
            picks += [c.Picked(option.strip(), detail.strip())] if word else []
    return picks


def _check_weightless(state: State, typed: str) -> None:
    """A 0 among an item's changes means "as listed", so it can't take a listed item's load away."""
    key = catalogue.called(state.rules.items, typed)
    if key and (load := state.rules.items[key].load):
        advice = f'For one with none, give it a name of its own: "tiny {key}"'
        raise Refusal("has-load", "The listed {item} has load {load}.", advice, item=key, load=load)


_READERS: dict[str, Callable[[Any, Roster], Any]] = {
    **dict.fromkeys(("who", "target", "by", "owner", "about"), lambda typed, roster: roster.one(typed)),
    **dict.fromkeys(("absent", "allies"), lambda typed, roster: roster.all_of(_several(typed))),
    "to": lambda typed, roster: typed and roster.played_by(typed)[0],
    **dict.fromkeys(("ifs", "tags", "soaks", "marks", "stats"), _listed),
    "on": lambda typed, roster: roster.view.find(typed) if typed != "" else 0,
    "dice": lambda typed, roster: parse_throw(typed),
    "rolled": lambda typed, roster: list(map(parse_throw, _several(typed))),
    "picks": lambda typed, roster: read_picks(typed),
    "value": lambda typed, roster: str(typed),
    "values": lambda typed, roster: [(name, str(value)) for name, value in typed.items()],
}
"""By the name of a part in its command, how it is read. Any other is stored as it was typed."""
