"""Starting and ending sessions and scenes, who is at the table, and the story's time."""

from datetime import date

from ledger import requests
from ledger.domain import targets
from ledger.domain.errors import Refusal
from projections.table.forms.model import (
    FORMS,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Option,
    buttons,
    gone,
    named,
)
from projections.table.review import shared_reviews, turns
from projections.words import wording

_SPANS = ("1 hour", "4 hours", "1 day", "3 days", "1 week")


@FORMS("start-session")
def start_form(asked: Asked) -> Form:
    """Return the form that starts a session."""
    state = asked.for_the_gm().state
    if state.session:
        raise gone(f"Session {state.session} is under way already.")
    return Form(
        title=f"Start session {len(state.sessions) + 1}",
        never_secret=True,
        request=lambda: requests.StartSession(
            asked.one("title"), asked.one("date") or None, asked.many("absent")
        ),
        controls=[
            Control("text", "title", "Its title, if it has one"),
            Control("any", "absent", "Who is away?", named(targets.present(state))),
        ],
        more=[Control("text", "date", "The day it is played", default=[date.today().isoformat()])],
        finish=[buttons(start="Start the session")],
    )


@FORMS("end-session")
def end_form(asked: Asked) -> Form:
    """Return the form that ends the session, which says who has yet to answer its questions."""
    state = asked.for_the_gm().state
    if not state.session:
        raise gone("No session is under way.")
    due = [turn.name if turn.who else turn.name.lower() for turn in turns(state) if not turn.is_answered]
    return Form(
        title=f"End session {state.session}",
        never_secret=True,
        request=requests.EndSession,
        lead=[
            "Holds that last a scene or a session end with it.",
            f"The questions are still open for {', '.join(due)}. They can be answered afterwards."
            if due
            else "",
        ],
        finish=[buttons(end="End the session")],
        basis=str(state.session),
    )


@FORMS("table-review")
def table_review_form(asked: Asked) -> Form:
    """Return the form for the end-of-session questions that the whole table answers together."""
    due = (one for one in shared_reviews(asked.for_the_gm().state) if one.move_id == asked.one("move"))
    if not (review := next(due, None)):
        raise gone("The table has answered those already.")

    def request() -> requests.Request:
        if not (found := review.request(asked.many("pick"))):
            raise Refusal("no-change", "Nothing new is ticked.", "If none of them holds, just close this.")
        return found

    lines = [Option(line.pick, line.text) for line in review.lines()]
    return Form(
        title=review.title,
        fixed={"move": review.move_id},
        request=request,
        lead=["Each counts for every PC who was there."],
        controls=[Control("any", "pick", "Tick what holds", lines)],
        finish=[buttons(record="Record it")],
    )


@SHEET_FORMS("attend")
def attend_form(asked: Asked) -> Form:
    """Return the form that says that a PC's player has left, or has come."""
    sheet = asked.for_the_gm().sheet
    is_away = sheet.id in asked.state.absent
    return Form(
        title=sheet.name,
        never_secret=True,
        request=lambda: requests.Attend(sheet.id, absent=not is_away),
        finish=[buttons(attend="Their player has come" if is_away else "Their player has left")],
        basis="away" if is_away else "here",
    )


@FORMS("scene")
def scene_form(asked: Asked) -> Form:
    """Return the form that starts a scene."""
    asked.for_the_gm()
    return Form(
        title="New scene",
        request=lambda: requests.Scene(asked.one("title")),
        lead=["Holds that last a scene end, and the fallen leave the table."],
        controls=[Control("text", "title", "Where or what it is")],
        finish=[buttons(scene="Start the scene")],
    )


@FORMS("time")
def time_form(asked: Asked) -> Form:
    """Return the form that lets time pass in the story, or gives its date."""
    now = str(asked.for_the_gm().state.calendar)
    return Form(
        title="Time in the story",
        request=lambda: requests.Time(asked.one("span") or asked.needed("when", "How long, or what date?")),
        lead=[f"Now: {wording.capital(now)}" if now else ""],
        controls=[Control("text", "when", "How long passes, or the date in any words")],
        finish=[
            buttons(record="Record it"),
            Control("buttons", "span", "Or let pass", [Option(span, span) for span in _SPANS]),
        ],
    )
