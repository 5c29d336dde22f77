"""What an event did to a sheet or a goal, as a clause of the chronicle."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger import events as e
from ledger.rules import settings
from projections import wording
from projections.exports.prose import Mention, MoveName, Prose, listed, quoted
from projections.narrate import Narrator

_INJURIES = {"open": "suffers", "stable": "is treated for", "healed": "recovers from"}


class Clause(NamedTuple):
    """Clauses in a row with one subject share a sentence. One without a subject is a sentence already."""

    who: str
    verb: str
    rest: Prose


class Consequences:
    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self.state = narrator, narrator.state

    def _goal(self, key: str) -> Prose:
        """A goal by its title, or one of its needs in quotation marks."""
        goal = self.state.goal_of(key)
        if goal and goal.root.id == key:
            return ["“", Mention(goal.root.text, key), "”"]
        needs = (need.text for _, need in goal.root.walk("") if need.id == key) if goal else ()
        return [next(map(quoted, needs), "a goal")]

    def _goal_clause(self, event: e.Event, company: Sequence[e.Event]) -> Clause | None:
        key = getattr(event, "goal", "")
        goal = self.state.goal_of(key)
        if not goal:
            return None
        match event:
            case e.GoalSet():
                return Clause(goal.who, "sets", ["a goal: ", *self._goal(key)])
            case e.NeedsAdded():
                needs = listed([[quoted(text)] for _, text in event.needs], " or " if event.any else " and ")
                just_set = any(isinstance(other, e.GoalSet) for other in company)
                return Clause("", "", [*(["It"] if just_set else self._goal(key)), " will take ", *needs])
            case e.GoalPursued():
                return Clause(goal.who, "works on", self._goal(key))
            case e.NeedMet():
                return Clause("", "", [*self._goal(key), " is done"])
            case e.GoalDropped():
                return Clause(goal.who, "gives up on", self._goal(key))
        return None

    def _feature(self, event: e.FeatureWritten) -> Clause:
        text = f": {quoted(event.text)}" if event.text else ""
        match event.kind:
            case "move":
                return Clause(event.who, "learns", [MoveName(event.name)])
            case "bond":
                return Clause(event.who, "has", [f"a bond with {event.name}{text}"])
            case "form":
                return Clause(event.who, "masters", [f"the form {event.name}"])
            case "key":
                return Clause(event.who, "takes", [f"the key {event.name}"])
        note = f" ({event.text})" if event.text else ""
        return Clause("", "", [f"Now in force: the {event.kind} {quoted(event.name)}{note}"])

    def _tally(self, event: e.Gained | e.Spent | e.Used | e.Marked | e.Cleared) -> Clause | None:
        """In the log's own words, but for those that would not make a sentence."""
        family, _, member = event.field.partition(".")
        if isinstance(event, e.Marked) and family == self.state.rules.rolls.highlight:
            return Clause(event.who, "highlights", [member])
        if isinstance(event, e.Used) and event.reason:
            move = self.state.rules.moves.get(event.field)
            what = [MoveName(move.name), " hold"] if move else [self.narrator.label(event.who, event.field)]
            return Clause(event.who, "spends", [f"{event.amount} ", *what, f" on {quoted(event.reason)}"])
        detail, name = self.narrator.detail(event), self.narrator.name(event.who)
        if not detail.startswith(f"{name} "):
            return Clause("", "", [detail]) if detail else None
        verb, _, rest = detail.removeprefix(f"{name} ").partition(" ")
        return Clause(event.who, verb, [rest])

    def clause(self, event: e.Event, company: Sequence[e.Event]) -> Clause | None:
        """`company` is all that is told together with this event."""
        match event:
            case e.Tally():
                return self._tally(event)
            case e.FieldSet():
                number = f"at {event.value}".replace("-", "−")
                value = f"set to {quoted(event.value)}" if isinstance(event.value, str) else number
                why = f" ({event.reason})" if event.reason else ""
                return Clause(
                    event.who, "has", [f"{self.narrator.label(event.who, event.field)} {value}{why}"]
                )
            case e.FeatureWritten():
                versions = [f for f in company if isinstance(f, e.FeatureWritten) and f.id == event.id]
                return self._feature(event) if event is versions[-1] else None
            case e.TraitAdded():
                return Clause(event.who, "gains", [f"the trait {event.trait.name}"])
            case e.Removed():
                return Clause(event.who, "no longer has", [quoted(event.name)])
            case e.InjuryNoted():
                return Clause(event.who, _INJURIES.get(event.state, "suffers"), [event.text])
            case e.ItemGained() if not event.item.grants:
                return Clause(event.who, "gets", [wording.times(event.item.name, event.count)])
            case e.ItemLost():
                return Clause(event.who, "parts with", [wording.times(event.name, event.count)])
            case e.CharacterRenamed():
                known = "that name" if event.name == self.narrator.name(event.who) else event.name
                return Clause(event.who, "goes by", [f"{known} from here on"])
            case e.CharacterRetired():
                return Clause(event.who, "leaves", ["the story"])
            case e.DiceRolled():
                why = f" ({event.reason})" if event.reason else ""
                return Clause("", "", [f"A roll of {event.expression}{why} comes up {event.total}"])
            case e.SettingChanged():
                return Clause("", "", [f"The table sets {event.name} to {settings.shown(event.value)}"])
            case e.RulesetAdopted():
                return Clause("", "", [f"The table adopts {event.rules.name}, version {event.rules.version}"])
        return self._goal_clause(event, company)
