"""What a seat's page is told when it asks for a form, or sends one."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from cli.output.remedies import word
from cli.usage import Misuse
from cli.web import joining, lines, pages, remedies, taps
from cli.web.drawing import part
from cli.web.links import TABLE
from cli.web.room import Room, Visitor
from cli.web.taps import Values
from ledger.domain.errors import Notice, Refusal
from ledger.domain.state import State
from ledger.mechanics.moves.commands import may_answer
from ledger.resolving import seats
from projections.exports.text import printable
from projections.table import board, next_steps
from projections.table.answer import Answer, answer
from projections.table.forms import Asked, Link, form_for, late, making

Reply = dict[str, Any]
"""`html` is what to show. It is `done` once an entry is stored, and then `said` is that in a line."""


def _refused(error: Refusal | Misuse, asked: Asked) -> Reply:
    values = asked.values
    if error.code == "own-dice":
        return {"html": part("forms.html", "own_dice", error.facts["dice"], taps.own_dice_given(values))}
    advice = remedies.advice(error, asked.view, asked.seat, asked.one("line"))
    if after := asked.one("after"):
        advice = advice._replace(links=late.kept_late(advice.links, after))
    rulings = remedies.rulings(error) if asked.seat.is_gm else {}
    lacking, dice = error.facts.get("lacking_dice", ()), taps.dice_given(values)
    return {
        "html": part(
            "forms.html", "refusal", advice.message, advice.sentences, rulings, lacking, dice, advice
        )
    }


def _asked(room: Room, visitor: Visitor, values: Values) -> Asked:
    return Asked(room.file.view(visitor.seat), visitor.seat, values)


def form(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return the form that these values name, drawn as it now stands."""
    asked = _asked(room, visitor, values)
    try:
        return {"form": part("forms.html", "dialog", form_for(asked), values, visitor.seat.is_gm)}
    except Refusal as refusal:
        return _refused(refusal, asked)


def tap(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Record what a form asks for, and return the answer or the refusal."""
    seat, view = visitor.seat, room.file.view(visitor.seat)
    head, before = view.head, view.state()
    try:
        found = taps.submit(room.file.campaign, seat, values, key)
    except taps.Preview as preview:
        dice = taps.dice_given(values)
        return {"html": part("story.html", "preview", preview.answer, preview.seen, dice)}
    except Refusal as error:
        afresh = form(room, visitor, values, key) if error.code == "stale" else {}
        return afresh | _refused(error, _asked(room, visitor, values))
    if found.account.entry <= head:  # it was sent again, and leads on as it would have the first time
        before = room.file.view(seat).as_it_stood(found.account.entry - 1)
    recorded = _recorded(room, visitor, found, before)
    if step := making.following(_asked(room, visitor, values), before, found.account.entry):
        onward = {name: [str(value)] for name, value in step.values.items()}
        return recorded | {"more": True, "html": form(room, visitor, onward, key)["form"]}
    return recorded


def withdraw(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return the entry that was recorded under a key; or, if there is none, see that there never is."""
    if earlier := room.file.campaign.recorded_under(key, visitor.seat):
        return _recorded(room, visitor, answer(room.file.view(visitor.seat), earlier), earlier.before)
    room.withdrawn.append((visitor.path, key))
    return {
        "html": part("forms.html", "refusal", "That was not recorded.", ["Do it again, if you want it."], {})
    }


def _recorded(
    room: Room, visitor: Visitor, answer: Answer, before: State, *, was_typed: bool = False
) -> Reply:
    seat = visitor.seat
    view = room.file.view(seat)
    open_now = (choice.entry for choice in answer.choices if may_answer(seat, view.state(), choice.entry))
    choices = [board.answering(view, seat, number) for number in open_now]
    warnings = [remedies.advice(notice, view, seat) for notice in _warnings(answer)]
    links = next_steps.after(view, seat, answer, before)
    if answer.account.after:
        links = late.kept_late((*links, Link("Add more after this", {"form": "late"})), answer.account.entry)
    can_undo = answer.account.kind != "undo" and bool(answer.account.at)
    return {
        "done": True,
        "said": part("story.html", "said", answer, can_undo),
        "html": part("story.html", "typed", answer, warnings, links, can_undo)
        if was_typed
        else part("story.html", "result", answer, warnings, choices, links, can_undo),
        "more": bool(answer.account.roll or answer.replay or warnings or links),
        "open": bool(choices),
    }


def _warnings(answer: Answer) -> list[Notice]:
    """A next step offers what a PC may choose, and prep has its flag, so neither is a warning here."""
    said_otherwise = ("advances", "to-choose", "prep")
    return [one for one in (*answer.hints, *answer.warnings) if one.code not in said_otherwise]


def line(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Carry out a typed line, and return its answer, its refusal or a question about it."""
    asked = _asked(room, visitor, values)
    before = asked.state
    given = " ".join(asked.many("answers")).split()
    flags = remedies.RULINGS.intersection(asked.many("ruling")) if visitor.seat.is_gm else ()
    thrown = "".join(f" --thrown {word(dice)}" for dice in taps.dice_given(values) if "replay" in flags)
    try:
        followed = lines.follow(
            room.file.campaign,
            visitor.seat,
            asked.one("line") + thrown,
            key,
            lines.answering(given),
            sorted(flags),
        )
    except lines.Question as question:
        text = "\n".join(remedies.without_commands(question.text.splitlines()))
        answers = {token: remedies.without_flags(words) for token, words in question.answers.items()}
        return {
            "html": part(
                "forms.html", "question", remedies.without_flags(text), answers, taps.dice_given(values)
            )
        }
    except (Refusal, Misuse) as error:
        return _refused(error, asked)
    told = [_recorded(room, visitor, one, before, was_typed=True)["html"] for one in followed.answers]
    looked_at = part("forms.html", "printed", remedies.without_commands(followed.lines))
    return {"done": True, "html": Markup().join(told) or looked_at}


def hint(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Return how a line reads so far, drawn."""
    typed = next(iter(values.get("line", ())), "")
    found = lines.hint(room.file.campaign, visitor.seat, typed)
    reading = [remedies.without_flags(text, typed) for text in found["reading"]]
    return {"html": part("forms.html", "hint", reading, found["words"])}


def arrange(room: Room, visitor: Visitor, values: Values, key: str) -> Reply:
    """Answer a newcomer, make a new link, or say who rolls, for the GM. None of it is an entry."""
    if not visitor.seat.is_gm:
        raise seats.forbidden()
    asked = _asked(room, visitor, values)
    if dice := asked.one("dice"):
        room.links.program_rolls = dice == "program"
        return {"done": True, "html": ""}
    if guest := asked.one("guest"):
        said = joining.answer(room, guest, asked.one("verdict"))
        return {"done": True, "html": Markup("<span>✓ {}</span>").format(printable(said))}
    if (who := asked.one("reset")) == TABLE:
        room.links.reset_table()
    else:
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
