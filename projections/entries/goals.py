"""Presenters for goals and their requirements."""

from typing import TypeVar

from ledger.domain import ids
from ledger.domain.state import State
from ledger.mechanics.goals.events import (
    GoalDropped,
    GoalPursued,
    GoalSet,
    NeedMet,
    NeedsAdded,
    OfGoal,
    ProgressBanked,
)
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Depth, Passage, Presenter
from projections.words.prose import Clause, Mention, Prose, listed, quoted, sentence
from projections.words.wording import signed

G = TypeVar("G", bound=OfGoal)


class GoalPresenter(Presenter[G]):
    """Tells of the goal or requirement `what`, which belongs to `who`."""

    kind = "goal"
    is_on_sheets = True

    def look_up(self, names: Lookup) -> None:
        self.who, self.what = names.mention(_owner(names, self.event.goal)), _text(names, self.event.goal)

    def clause(self, passage: Passage) -> Clause | None:
        key = self.event.goal
        if not passage.state.goal_of(key):
            return None
        is_whole = key in passage.state.goals
        return self._story(passage, ["“", Mention(self.what, key), "”"] if is_whole else [quoted(self.what)])

    def _story(self, passage: Passage, goal: Prose) -> Clause | None:
        return self.detail()

    def depth(self, state: State) -> Depth:
        return Depth.STORY


class GoalSetPresenter(GoalPresenter[GoalSet]):
    """Tells a new goal."""

    def look_up(self, names: Lookup) -> None:
        self.what = self.event.title

    def detail(self) -> Clause:
        return self.does("sets", f"a goal: {self.what}")

    def _story(self, passage: Passage, goal: Prose) -> Clause:
        return self.does("sets", "a goal: ", *goal)


class NeedsAddedPresenter(GoalPresenter[NeedsAdded]):
    """Tells what a goal will take."""

    is_routine = True

    def join(self, earlier: list[Deed]) -> None:
        if earlier and type(earlier[-1].event) is GoalSet:  # as this version of the entry has the goal
            self.who, self.what = earlier[-1].who, earlier[-1].what
        earlier.append(self)

    def detail(self) -> Clause:
        return sentence(f"{self.what} needs: {self._joiner().join(text for _, text in self.event.needs)}")

    def _story(self, passage: Passage, goal: Prose) -> Clause:
        needs = listed([[quoted(text)] for _, text in self.event.needs], self._joiner())
        return sentence(*(["It"] if passage.has(GoalSet) else goal), " will take ", *needs)

    def _joiner(self) -> str:
        return " or " if self.event.any else " and "


class NeedMetPresenter(GoalPresenter[NeedMet]):
    """Tells a requirement that is met. The chronicle reads a whole goal's end off the state."""

    def detail(self) -> Clause:
        return sentence(f"Done: {self.what}")

    def _story(self, passage: Passage, goal: Prose) -> Clause | None:
        is_told = self.event.goal in passage.state.goals or passage.has(GoalPursued)
        return None if is_told else sentence(*goal, " is done")


class GoalPursuedPresenter(GoalPresenter[GoalPursued]):
    """Tells a roll's work on a requirement."""

    kind = "change"
    is_routine = True

    def detail(self) -> Clause:
        return sentence(f"Working on: {self.what}")

    def _story(self, passage: Passage, goal: Prose) -> Clause:
        is_met = any(met.event.goal == self.event.goal for met in passage.all(NeedMet))
        return self.does("completes" if is_met else "works on", *goal)


class ProgressBankedPresenter(GoalPresenter[ProgressBanked]):
    """Tells a bonus for the next roll, which is not story."""

    kind = "change"
    is_routine = True

    def detail(self) -> Clause:
        return sentence(f"{signed(self.event.amount)} to the next roll for that goal")

    def clause(self, passage: Passage) -> None:
        return None


class GoalDroppedPresenter(GoalPresenter[GoalDropped]):
    """Tells a goal that is given up."""

    def detail(self) -> Clause:
        return sentence(f"Given up: {self.what}")

    def _story(self, passage: Passage, goal: Prose) -> Clause:
        return self.does("gives up on", *goal)


def _text(names: Lookup, key: str) -> str:
    if need := names.state.need(key):
        return need.text
    for event in names.ever_in(ids.entry_of_need(key)):
        if isinstance(event, GoalSet) and event.goal == key:
            return event.title
        if isinstance(event, NeedsAdded) and key in (texts := dict(event.needs)):
            return texts[key]
    return "a goal"


def _owner(names: Lookup, need: str) -> str:
    if goal := names.state.goal_of(need):
        return goal.who
    key = ids.goal_of(need)
    made = (event for event in names.ever_in(ids.entry_of(key)) if isinstance(event, GoalSet))
    return next((event.who for event in made if event.goal == key), "")
