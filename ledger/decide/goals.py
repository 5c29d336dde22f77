"""Goals: trees of requirements joined by "and" or "or"."""

from msgspec.structs import replace

from ledger import limits
from ledger.commands import AddGoal, AddNeeds, DropGoal, MeetNeed
from ledger.decide.draft import Draft
from ledger.errors import Refusal
from ledger.events import GoalDropped, GoalSet, NeedMet, NeedsAdded
from ledger.state import Goal, Need


def add_goal(draft: Draft, command: AddGoal) -> AddGoal:
    draft.require("goals")
    who, goal = draft.find(command.who), f"@{draft.number}"
    if not command.text.strip():
        raise Refusal("The goal needs a title.", "Give one after the character's name.")
    draft.emit(GoalSet(who, goal, command.text))
    _grow(draft, Need(goal, command.text), command.needs, command.any)
    return replace(command, who=who)


def add_needs(draft: Draft, command: AddNeeds) -> AddNeeds:
    _, need = _unfinished(draft, command.goal)
    _grow(draft, need, command.needs, command.any)
    return replace(command, goal=need.id)


def _grow(draft: Draft, parent: Need, texts: tuple[str, ...], any_one: bool) -> None:
    if not texts or not all(text.strip() for text in texts):
        raise Refusal(
            "A requirement needs its text.", f'Give 1 to {limits.NEEDS}, such as --need "Find a mason"'
        )
    if len(parent.needs) + len(texts) > limits.NEEDS:
        draft.object(
            f"A level holds at most {limits.NEEDS} requirements.", "Nest the rest: pbta goal need 1.2 TEXT"
        )
    if parent.id.count("/") >= limits.GOAL_DEPTH:
        raise Refusal(f"Requirements nest at most {limits.GOAL_DEPTH} deep.", "Make this a goal of its own.")
    needs = tuple((f"{parent.id}/{draft.number}-{index}", text) for index, text in enumerate(texts, 1))
    draft.emit(NeedsAdded(parent.id, needs, any_one))


def _unfinished(draft: Draft, typed: str) -> tuple[Goal, Need]:
    goal, need = draft.state.find_need(typed)
    if goal.dropped:
        draft.object(f"'{goal.root.text}' was given up.", "Set a new goal: pbta goal add")
    elif done := next(
        (n for _, n in goal.root.walk("") if n.done and f"{need.id}/".startswith(f"{n.id}/")), None
    ):
        draft.object(f"'{done.text}' is already done.", "See what is left: pbta goal show")
    return goal, need


def _open_leaves(need: Need) -> list[Need]:
    if need.done:
        return []
    return [leaf for part in need.needs for leaf in _open_leaves(part)] if need.needs else [need]


def to_work_on(draft: Draft, typed: str) -> tuple[Goal, Need]:
    """The requirement that a roll is for. One with parts stands for its only open part."""
    if not typed:
        raise Refusal(
            "Which requirement is this for?", "Name it, such as --goal 1.2. See them: pbta goal show"
        )
    goal, need = _unfinished(draft, typed)
    leaves = _open_leaves(need)
    if len(leaves) > 1:
        draft.object(
            f"'{need.text}' has several parts.", "Name one of them. See their numbers: pbta goal show"
        )
    return goal, leaves[0] if len(leaves) == 1 else need


def meet_need(draft: Draft, command: MeetNeed) -> MeetNeed:
    _, need = _unfinished(draft, command.goal)
    draft.emit(NeedMet(need.id))
    return MeetNeed(need.id)


def drop_goal(draft: Draft, command: DropGoal) -> DropGoal:
    goal, need = _unfinished(draft, command.goal)
    if need is not goal.root:
        raise Refusal("Only a whole goal can be given up.", "Give its number alone, without the dot.")
    draft.emit(GoalDropped(need.id))
    return DropGoal(need.id)
