"""Setting a goal, and following one."""

from collections.abc import Iterator

from ledger import requests
from ledger.domain.state import Character, Goal, State
from ledger.mechanics.goals.pursuit import AddGoal, AddNeeds, DropGoal, MeetNeed
from ledger.resolving import seats
from projections.table import offers
from projections.table.forms.model import (
    FORMS,
    SHEET_FORMS,
    Asked,
    Control,
    Form,
    Link,
    Option,
    buttons,
    gone,
)

_ANY_ONE = Control("any", "any", "", [Option("yes", "Any one of them will do")])


def open_needs(state: State) -> list[Option]:
    """Return the requirements that are still to be met, as options."""
    return [
        Option(need.id, need.text, f"{state.name(goal.who)}: {goal.root.text}")
        for goal in state.goals.values()
        if not goal.dropped
        for need in goal.root.open_parts()
    ]


def pursuits(state: State, sheet: Character) -> Iterator[Link]:
    """Yield a link to the move that pursues a goal, for a PC who has one and has yet to in this scene."""
    own = (goal for goal in state.goals.values() if goal.who == sheet.id and goal.is_open)
    if goal := next(own, None):
        made = state.rolled.get(sheet.id, ())
        yield from (link for link in to_pursue(state, sheet, goal) if link.values["move"] not in made)


def to_pursue(state: State, sheet: Character, goal: Goal) -> Iterator[Link]:
    """Yield links to the moves by which a PC can work on a goal, with its first open requirement chosen."""
    for key, move in offers.moves(state, sheet).items():
        if move.goal and (not move.learned or sheet.knows(key)):
            values = {"form": "move", "who": sheet.id, "move": key, "goal": goal.root.open_parts()[0].id}
            yield Link(move.name, values, goal.root.text)


def _needs(asked: Asked) -> list[str]:
    return [line.strip() for line in asked.one("needs").splitlines() if line.strip()]


@SHEET_FORMS("new-goal")
def new_goal_form(asked: Asked) -> Form:
    """Return the form that sets a goal."""
    sheet = asked.sheet
    return Form(
        title=f"A goal for {sheet.name}",
        request=lambda: AddGoal(sheet.id, asked.one("title"), tuple(_needs(asked)), bool(asked.one("any"))),
        controls=[
            Control("text", "title", "The goal"),
            Control("lines", "needs", "What it needs, one to a line"),
            _ANY_ONE,
        ],
        finish=[buttons(set="Set it")],
    )


def _goal(asked: Asked) -> Goal:
    goal, _ = asked.state.find_need(asked.one("goal"))
    if not goal.is_open:
        raise gone("That goal is no longer open.")
    if not asked.seat.plays(goal.who):
        raise seats.forbidden()
    return goal


@FORMS("goal")
def goal_form(asked: Asked) -> Form:
    """Return the form that meets a requirement, adds more, or gives the goal up."""
    goal, state = _goal(asked), asked.state
    root, pursuer = goal.root, state.characters.get((asked.seat.characters or (goal.who,))[0])
    parts = root.open_parts()

    def request() -> requests.Request:
        match asked.one("do").split():
            case ["done", need]:
                return MeetNeed(need)
            case ["drop"]:
                return DropGoal(root.id)
        return AddNeeds(asked.one("under", root.id), tuple(_needs(asked)), bool(asked.one("any")))

    under = [Option("", "The goal itself"), *(Option(need.id, need.text) for need in parts)]
    return Form(
        title=root.text,
        fixed={"goal": root.id},
        request=request,
        controls=[
            Control("buttons", "do", "Mark as done", [Option(f"done {need.id}", need.text) for need in parts])
        ],
        more=[
            Control("lines", "needs", "More that it needs, one to a line"),
            Control("one", "under", "As a part of", under),
            _ANY_ONE,
            buttons(add="Add them", drop="Give the goal up"),
        ],
        links=[link._replace(note="") for link in to_pursue(state, pursuer, goal)] if pursuer else [],
    )
