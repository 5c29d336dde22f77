"""Goals as numbered trees."""

from msgspec import Struct

from ledger.state import Goal, Need, State


class NeedView(Struct):
    number: str
    text: str
    done: bool
    any: bool
    needs: "list[NeedView]"


class GoalView(NeedView):
    who: str
    invested: int
    xp: int
    progress: int
    dropped: bool


def _need(need: Need, number: str) -> NeedView:
    parts = [_need(part, f"{number}.{index}") for index, part in enumerate(need.needs, 1)]
    return NeedView(number, need.text, need.done, need.any, parts)


def goal_view(state: State, goal: Goal, number: int) -> GoalView:
    root = _need(goal.root, str(number))
    return GoalView(
        root.number, root.text, root.done, root.any, root.needs,
        state.name(goal.who), goal.invested, goal.xp, goal.progress, goal.dropped,
    )  # fmt: skip


def goals(state: State, who: str = "", *, unfinished: bool = False) -> list[GoalView]:
    return [
        goal_view(state, goal, number)
        for number, goal in enumerate(state.goals.values(), 1)
        if who in ("", goal.who) and not (unfinished and (goal.dropped or goal.root.done))
    ]


def find_goal(state: State, typed: str) -> GoalView:
    goal, _ = state.find_need(typed)
    return goal_view(state, goal, list(state.goals).index(goal.root.id) + 1)
