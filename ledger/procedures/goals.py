"""Goals: trees of requirements joined by "and" or "or", and the moves that work on them."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from ledger.decide.draft import Draft, decides
from ledger.decide.scope import MoveScope, adds_to_roll, does, prepares
from ledger.domain import ids, limits
from ledger.domain.commands import AddGoal, AddNeeds, DropGoal, MakeMove, MeetNeed
from ledger.domain.entry import Objection
from ledger.domain.errors import Refusal, give, remedy
from ledger.domain.events import GoalDropped, GoalPursued, GoalSet, NeedMet, NeedsAdded, ProgressBanked, Term
from ledger.domain.names import fold
from ledger.domain.state import Need
from ledger.rulesets.move import Effect
from ledger.rulesets.naming import Context, Faults, Sheets, checks, checks_effect, needs_module
from ledger.rulesets.shape import Fault


@decides(AddGoal)
def add_goal(draft: Draft, command: AddGoal) -> AddGoal:
    draft.require("goals")
    who = draft.in_play(command.who)
    if not command.text.strip():
        raise Refusal("empty", "The goal needs a title.", "Give one after the character's name.")
    goal = ids.made_in(draft.number, draft.state.goals)
    draft.emit(GoalSet(goal, who, command.text))
    _grow(draft, Need(goal, command.text), command)
    return command


@decides(AddNeeds)
def add_needs(draft: Draft, command: AddNeeds) -> AddNeeds:
    need = _unfinished(draft, command.goal)
    _grow(draft, need, command)
    return replace(command, goal=need.id)


def _grow(draft: Draft, parent: Need, command: AddGoal | AddNeeds) -> None:
    texts = command.needs
    if not texts or not all(text.strip() for text in texts):
        raise Refusal("empty", "A requirement needs its text.", give("needs", "Find a mason"))
    if len(parent.needs) + len(texts) > limits.NEEDS:
        too_many = Objection("too-many-needs", goal=parent.id, amount=len(texts), found=limits.NEEDS)
        draft.object(too_many, remedy("nest-needs"))
    if ids.depth_of(parent.id) >= limits.GOAL_DEPTH:
        template = "Requirements nest at most {limit} deep."
        raise Refusal("too-deep", template, "Make this a goal of its own.", limit=limits.GOAL_DEPTH)
    slots = zip(command.slots or count(1), texts, strict=False)
    needs = tuple((ids.new_need(parent.id, draft.number, slot), text) for slot, text in slots)
    draft.emit(NeedsAdded(parent.id, needs, command.any))


def slots_for(command: AddGoal | AddNeeds, texts: Sequence[str]) -> tuple[int, ...]:
    """For a fix to these needs, so that what was done for one stays with it.

    A need keeps its slot if its words stay, or if other words simply take its place.
    """
    old = list(zip(command.slots or count(1), command.needs, strict=False))
    fresh = count(max(slot for slot, _ in old) + 1)
    unclaimed = dict(old)
    slots = []
    for index, text in enumerate(texts):
        same = next((slot for slot, was in unclaimed.items() if fold(was) == fold(text)), None)
        is_reworded = len(texts) == len(old) and fold(old[index][1]) not in map(fold, texts)
        slots.append(same or (old[index][0] if is_reworded else next(fresh)))
        unclaimed.pop(slots[-1], None)
    return tuple(slots)


def _unfinished(draft: Draft, typed: str) -> Need:
    goal, need = draft.state.find_need(typed)
    done = [other for _, other in goal.root.walk() if ids.is_within(need.id, other.id) and other.done]
    if goal.dropped:
        draft.object(Objection("goal-dropped", goal=goal.root.id), remedy("add-goal"))
    elif done:
        draft.object(Objection("need-done", goal=done[0].id), remedy("see-goals"))
    return need


@decides(MeetNeed)
def meet_need(draft: Draft, command: MeetNeed) -> MeetNeed:
    need = _unfinished(draft, command.goal)
    draft.emit(NeedMet(need.id))
    return MeetNeed(need.id)


@decides(DropGoal)
def drop_goal(draft: Draft, command: DropGoal) -> DropGoal:
    need = _unfinished(draft, command.goal)
    if ids.depth_of(need.id):
        advice = "Give its number alone, without the dot."
        raise Refusal("not-a-goal", "Only a whole goal can be given up.", advice)
    draft.emit(GoalDropped(need.id))
    return DropGoal(need.id)


# Moves


@prepares
def _settle_need(scope: MoveScope, command: MakeMove) -> None:
    """The requirement that a roll is for. One with parts stands for its only open part."""
    if not scope.move.goal:
        return
    if not command.goal:
        raise Refusal(
            "which-need", "Which requirement is this for?", give("goal", "1.2"), remedy("see-goals")
        )
    need = _unfinished(scope.draft, command.goal)
    leaves = need.open_parts()
    if len(leaves) > 1:
        scope.draft.object(
            Objection("need-has-parts", goal=need.id), "Name one of them.", remedy("see-goals")
        )
    scope.goal = leaves[0].id if len(leaves) == 1 else need.id


@adds_to_roll
def _use_progress(scope: MoveScope, invested: int, xp: int) -> list[Term]:
    goal = scope.draft.state.goal_of(scope.goal)
    if goal is None:
        return []
    scope.draft.emit(GoalPursued(scope.goal, invested, xp, goal.progress, cost=True))
    return [Term(goal.progress, "progress")] if goal.progress else []


@does("progress")
def _bank_progress(scope: MoveScope, effect: Effect) -> None:
    scope.draft.emit(ProgressBanked(scope.goal, scope.amount(effect)))


@does("complete")
def _complete(scope: MoveScope, effect: Effect) -> None:
    scope.draft.emit(NeedMet(scope.goal))


@checks_effect("progress", "complete")
def _check_effect(key: str, effect: Effect, context: Context) -> Faults:
    yield from needs_module(key, "goals", context.rules)
    if not context.move.goal:
        yield Fault(key, "the move works on no goal", "Add goal = true to the move.")


@checks
def _moves_with_goals(sheets: Sheets) -> Faults:
    for name, move in sheets.rules.moves.items():
        if move.goal:
            yield from needs_module(f"moves.{name}.goal", "goals", sheets.rules)
