"""What can happen to a goal."""

from abc import abstractmethod
from collections.abc import Callable

from msgspec.structs import replace

from ledger.domain.events import Event, whole
from ledger.domain.ids import CharacterId, NeedId
from ledger.domain.marks import Words
from ledger.domain.sight import Sight
from ledger.domain.state import Goal, Need, State


class OfGoal(Event, frozen=True):
    """An event about a goal, or about one of its requirements."""

    goal: NeedId


class GoalSet(OfGoal, frozen=True, tag="goal-set.v1"):
    """A character set themself a goal."""

    who: CharacterId
    title: Words

    as_seen = whole

    def evolve(self, state: State, number: int) -> None:
        state.goals_set += 1
        if self.who in state.characters:
            state.goals[self.goal] = Goal(self.who, Need(self.goal, self.title, state.goals_set))

    def pass_over(self, known: State) -> None:
        """It uses up its number, so that a goal has one number for every reader."""
        known.goals_set += 1


class GoalChanged(OfGoal, frozen=True):
    """An event that changes a goal that has been set."""

    @abstractmethod
    def change_goal(self, goal: Goal) -> Goal:
        """Return the goal as this event leaves it."""

    def evolve(self, state: State, number: int) -> None:
        if goal := state.goal_of(self.goal):
            state.goals[goal.root.id] = self.change_goal(goal)

    def as_seen(self, sight: Sight) -> Event | None:
        return self if sight.known.need(self.goal) else None


def _with_need(goal: Goal, wanted: str, change: Callable[[Need], Need]) -> Goal:
    def changed(need: Need) -> Need:
        return change(need) if need.id == wanted else replace(need, needs=tuple(map(changed, need.needs)))

    return replace(goal, root=changed(goal.root))


class NeedsAdded(GoalChanged, frozen=True, tag="needs-added.v1"):
    """Requirements were added, each with its id. With `any`, one of them will do."""

    needs: tuple[tuple[NeedId, Words], ...]
    any: bool = False

    def change_goal(self, goal: Goal) -> Goal:
        return _with_need(goal, self.goal, self._grown)

    def _grown(self, need: Need) -> Need:
        new = (Need(name, text, need.parts + index) for index, (name, text) in enumerate(self.needs, 1))
        return replace(self._counted(need), any=need.any or self.any, needs=(*need.needs, *new))

    def _counted(self, need: Need) -> Need:
        return replace(need, parts=need.parts + len(self.needs))

    def pass_over(self, known: State) -> None:
        """They use up their numbers, as a secret goal does."""
        if goal := known.goal_of(self.goal):
            known.goals[goal.root.id] = _with_need(goal, self.goal, self._counted)


class NeedMet(GoalChanged, frozen=True, tag="need-met.v1"):
    """A goal or a requirement was done."""

    def change_goal(self, goal: Goal) -> Goal:
        return _with_need(goal, self.goal, lambda need: replace(need, met=True))


class GoalPursued(GoalChanged, frozen=True, tag="goal-pursued.v1"):
    """A roll was made for this need, which used up the `progress` that was banked."""

    invested: int = 0
    xp: int = 0
    progress: int = 0

    def change_goal(self, goal: Goal) -> Goal:
        progress = max(goal.progress - self.progress, 0)
        return replace(goal, invested=goal.invested + self.invested, xp=goal.xp + self.xp, progress=progress)


class ProgressBanked(GoalChanged, frozen=True, tag="progress-banked.v1"):
    """This much will be added to the next roll for the goal."""

    amount: int

    def change_goal(self, goal: Goal) -> Goal:
        return replace(goal, progress=goal.progress + self.amount)


class GoalDropped(GoalChanged, frozen=True, tag="goal-dropped.v1"):
    """A goal was given up."""

    def change_goal(self, goal: Goal) -> Goal:
        return replace(goal, dropped=True)
