"""What a seat's page is told when it asks for a form, or sends one."""

from collections.abc import Callable
from typing import Any

from cli.output import remedies
from cli.usage import Misuse
from cli.web import lines, pages, taps
from cli.web.drawing import part
from cli.web.room import Room, Visitor
from cli.web.taps import Values
from ledger.domain.errors import Notice, Refusal, Remedy
from ledger.mechanics.moves.commands import may_answer
from ledger.resolving import seats
from projections.table import board
from projections.table.answer import Answer, answer
from projections.table.forms import Asked, Link, form_for, late

Reply = dict[str, Any]
"""`html` is what to show. It is `done` once an entry is stored, and then `said` is that in a line."""


def _refused(error: Refusal, visitor: Visitor, values: Values) -> Reply:
    """A remedy that names a command is of no use in a form. The GM's rulings become buttons."""
    if error.code == "own-dice":
        return {"html": part("forms.html", "own_dice", error.facts["dice"], taps.own_dice_given(values))}
    actions = (
        {one.action for one in error.remedies if isinstance(one, Remedy)} if visitor.seat.is_gm else set()
    )
    rests = error.code == "rests-on"
    rulings = {}
    lacking = error.facts.get("lacking_dice", ())
    if rests and (lacking or not error.facts["is_a_replay"]):
        rulings["replay"] = "Replay with these dice" if lacking else "Work them out again"
    if rests or "cascade" in actions:
        rulings["cascade"] = "Take those back too"
    if rests:
        rulings["force"] = "Keep them as played"
    elif actions & {"overrule", "keep"}:
        rulings["force"] = "Record it anyway"
    if "keep-secret" in actions:
        rulings["secret"] = "Keep it secret"
    if "in-the-open" in actions:
        rulings["open"] = "Show it all the same"
    hints = [hint for hint in error.hints if not (rests and "--" in hint)]
    dice = taps.dice_given(values)
    return {"html": part("forms.html", "refusal", error.message, hints, rulings, lacking, dice)}


def form(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return the form that these values name, drawn as it now stands."""
    asked = Asked(room.file.view(visitor.seat), visitor.seat, values)
    try:
        return {"form": part("forms.html", "dialog", form_for(asked), values, visitor.seat.is_gm)}
    except Refusal as refusal:
        return _refused(refusal, visitor, values)


def tap(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Record what a form asks for, and return the answer or the refusal."""
    seat = visitor.seat
    try:
        found = taps.submit(room.file.campaign, seat, values, key)
    except taps.Preview as preview:
        dice = taps.dice_given(values)
        return {"html": part("story.html", "preview", preview.answer, preview.seen, dice)}
    except Refusal as error:
        afresh = form(room, visitor, values, key) if error.code == "stale" else {}
        return afresh | _refused(error, visitor, values)
    return _recorded(room, visitor, found)


def withdraw(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return the entry that was recorded under a key; or, if there is none, see that there never is."""
    if earlier := room.file.campaign.recorded_under(key, visitor.seat):
        return _recorded(room, visitor, answer(room.file.view(visitor.seat), earlier))
    room.withdrawn.append((visitor.path, key))
    return {
        "html": part("forms.html", "refusal", "That was not recorded.", ["Do it again, if you want it."], {})
    }


def _recorded(room: Room, visitor: Visitor, answer: Answer) -> Reply:
    seat = visitor.seat
    view = room.file.view(seat)
    open_now = (choice.entry for choice in answer.choices if may_answer(seat, view.state(), choice.entry))
    choices = [board.answering(view, seat, number) for number in open_now]
    warnings = list(map(_warning, (*answer.hints, *answer.warnings)))
    links = board.next_steps(view.state(), seat, answer)
    if answer.account.after:
        links = late.kept_late((*links, Link("Add more after this", {"form": "late"})), answer.account.entry)
    can_undo = answer.account.kind != "undo" and bool(answer.account.at)
    return {
        "done": True,
        "said": part("story.html", "said", answer, can_undo),
        "html": part("story.html", "result", answer, warnings, choices, links, can_undo),
        "more": bool(answer.account.roll or answer.replay or warnings or links),
        "open": bool(choices),
    }


def _warning(notice: Notice) -> str:
    return " ".join((notice.message, *notice.hints))


def line(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Carry out a typed line, and return its answer, its refusal or a question about it."""
    asked = Asked(room.file.view(visitor.seat), visitor.seat, values)
    given = asked.one("answers").split()
    try:
        answer = lines.follow(
            room.file.campaign, visitor.seat, asked.one("line"), key, lines.answering(given)
        )
    except lines.Question as question:
        return {"html": part("forms.html", "question", question.text, question.answers, given)}
    except (Refusal, Misuse) as error:
        message, *hints = remedies.lines(error) if visitor.seat.is_gm else (error.message, *error.hints)
        return {"html": part("forms.html", "refusal", message, hints, {})}
    return {"done": True, "html": part("forms.html", "printed", answer.lines)}


def hint(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return how a line reads so far, drawn."""
    found = lines.hint(room.file.campaign, visitor.seat, next(iter(values.get("line", ())), ""))
    return {"html": part("forms.html", "hint", **found)}


def arrange(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Give a seat a new link, or say who rolls, for the GM. Neither is an entry."""
    if not visitor.seat.is_gm:
        raise seats.forbidden()
    asked = Asked(room.file.view(visitor.seat), visitor.seat, values)
    if dice := asked.one("dice"):
        room.links.program_rolls = dice == "program"
        return {"done": True, "html": ""}
    who = asked.one("reset")
    room.links.reset(asked.view, asked.view.for_players.state().character(who))
    return {"done": True, "more": True, "html": pages.invitation(room, visitor, who)}


ROUTES: dict[str, Callable[[Room, Visitor, Values, str], Reply]] = {
    "form": form,
    "tap": tap,
    "withdraw": withdraw,
    "line": line,
    "hint": hint,
    "arrange": arrange,
}


def reply(route: str, room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return the reply of a route. What arrives after its page has given it up is not carried out."""
    is_withdrawn = key and (visitor.path, key) in room.withdrawn
    return (withdraw if is_withdrawn else ROUTES[route])(room, visitor, values, key)
