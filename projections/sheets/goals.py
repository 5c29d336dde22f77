"""Goals as numbered trees."""

from msgspec import Struct
from msgspec.structs import asdict

from ledger.domain import ids
from ledger.domain.state import Goal, Need, State
from projections.words import secrecy


class NeedView(Struct):
    """A requirement with its parts, under the number that users type for it."""

    number: str
    text: str
    done: bool
    any: bool
    needs: "list[NeedView]"
    secrecy: str


class GoalView(NeedView):
    """A whole goal, with whose it is and what has gone into it."""

    who: str
    invested: int
    xp: int
    progress: int
    dropped: bool


def _secrecy(need: Need, known: State | None) -> str:
    """`known` is the players' state, for the GM, whose view then marks whatever they lack."""
    theirs = known.need(need.id) if known else need
    if theirs is None:
        return secrecy.of_entry(known, ids.entry_of_need(need.id)) or secrecy.SECRET
    return "met in secret" if need.done and not theirs.done else ""


def _need(need: Need, number: str, known: State | None) -> NeedView:
    mark = _secrecy(need, known)
    known = None if mark in (secrecy.SECRET, secrecy.PREP) else known  # its parts need not say so again
    parts = [_need(part, f"{number}.{part.number}", known) for part in need.needs]
    return NeedView(number, need.text, need.done, need.any, parts, mark)


def goal_view(state: State, goal: Goal, known: State | None = None) -> GoalView:
    """Return a goal as a tree.

    `known` is the players' state, for the GM, whose view then marks whatever they lack.
    """
    root = _need(goal.root, str(goal.root.number), known)
    theirs = known.goal_of(goal.root.id) if known else None
    if theirs and goal.dropped and not theirs.dropped:
        root.secrecy = "given up in secret"
    return GoalView(
        **asdict(root),
        who=state.name(goal.who),
        invested=goal.invested,
        xp=goal.xp,
        progress=goal.progress,
        dropped=goal.dropped,
    )


def goals(
    state: State, who: str = "", *, unfinished: bool = False, known: State | None = None
) -> list[GoalView]:
    """Return the goals of one character or of everyone, in the order set."""
    return [
        goal_view(state, goal, known)
        for goal in state.goals.values()
        if who in ("", goal.who) and (goal.is_open or not unfinished)
    ]


def find_goal(state: State, typed: str, known: State | None = None) -> GoalView:
    """Return the goal that a number or a title means."""
    goal, _ = state.find_need(typed)
    return goal_view(state, goal, known)
