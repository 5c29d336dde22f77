"""What a deed did to a sheet or a goal, as a clause of the chronicle."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger import events as e
from ledger import ids
from ledger.rules import settings
from ledger.state import State
from projections import wording
from projections.deeds import NOBODY, Deed, Mention
from projections.details import detail
from projections.exports.prose import MoveName, Prose, listed, quoted

_INJURIES = {"stable": "is treated for", "healed": "recovers from"}


class Clause(NamedTuple):
    """Clauses in a row with one subject share a sentence. One without a subject is a sentence already."""

    who: Mention
    verb: str
    rest: Prose


def _sentence(*pieces: str) -> Clause:
    return Clause(NOBODY, "", list(pieces))


def clause(state: State, deed: Deed, company: Sequence[Deed]) -> Clause | None:
    """`company` is all that is told together with this deed. Most are told in the log's own words."""
    who = deed.who
    match event := deed.event:
        case e.Marked() if ids.field_name(event.field).family == state.rules.rolls.highlight:
            return Clause(who, "highlights", [ids.field_name(event.field).member])
        case e.Used() if deed.why:
            move = state.rules.moves.get(ids.field_name(event.field).family)
            what = [MoveName(move.name), " hold"] if move else [deed.what]
            return Clause(who, "spends", [f"{event.amount} ", *what, f" on {quoted(deed.why)}"])
        case (
            e.Tally()
            | e.ItemGained()
            | e.ItemLost()
            | e.PlaybookTaken()
            | e.FeatureWritten(kind="swap" | "owns")
        ):
            told = detail(deed)
            return Clause(told.subject, told.verb, [told.rest]) if told else None
        case e.FieldSet():
            is_words = isinstance(event.value, str)
            value = (
                f"set to {quoted(str(event.value))}" if is_words else f"at {event.value}".replace("-", "−")
            )
            return Clause(who, "has", [wording.aside(f"{deed.what} {value}", deed.why)])
        case e.FeatureWritten():
            return _feature(deed, event.text)
        case e.FeatureAmended():
            return (
                _feature(deed, event.text) if event.text else _sentence(f"In that {deed.sort}, {event.note}")
            )
        case e.TraitAdded():
            return Clause(who, "gains", [f"the trait {event.trait.name}"])
        case e.Removed():
            return Clause(who, "no longer has", [quoted(deed.what)])
        case e.InjuryNoted() | e.InjuryChanged():
            note = event.note if isinstance(event, e.InjuryChanged) else ""
            return Clause(who, _INJURIES.get(event.state or "", "suffers"), [wording.aside(deed.what, note)])
        case e.CharacterRenamed():
            return Clause(
                who, "goes by", [f"{'that name' if event.name == who else event.name} from here on"]
            )
        case e.CharacterRetired():
            return Clause(who, "leaves", ["the story"])
        case e.DiceRolled():
            return _sentence(
                f"{wording.aside(f'A roll of {event.expression}', event.reason)} comes up {event.total}"
            )
        case e.SettingChanged():
            return _sentence(f"The table sets {event.name} to {settings.shown(event.value)}")
        case e.MoveWritten():
            return _sentence("The table writes the move ", MoveName(event.move.name))
        case e.RulesetAdopted():
            return _sentence(f"The table adopts {event.rules.name}, version {event.rules.version}")
        case e.OfGoal() if state.goal_of(event.goal):
            return _of_a_goal(state, deed, event.goal, company)
    return None


def _feature(deed: Deed, text: str) -> Clause:
    match deed.sort:
        case "move":
            return Clause(deed.who, "learns", [MoveName(deed.what)])
        case "bond":
            return Clause(
                deed.who, "has", [wording.joined(": ", f"a bond with {deed.what}", text and quoted(text))]
            )
        case "form":
            return Clause(deed.who, "masters", [f"the form {deed.what}"])
        case "improvement":
            return Clause(deed.who, "improves", [f"by {quoted(deed.what)}"])
        case "key":
            return Clause(deed.who, "takes", [f"the key {deed.what}"])
    return _sentence(wording.aside(f"Now in force: the {deed.sort} {quoted(deed.what)}", text))


def _of_a_goal(state: State, deed: Deed, key: str, company: Sequence[Deed]) -> Clause | None:
    goal: Prose = ["“", Mention(deed.what, key), "”"] if key in state.goals else [quoted(deed.what)]
    match event := deed.event:
        case e.GoalSet():
            return Clause(deed.who, "sets", ["a goal: ", *goal])
        case e.NeedsAdded():
            needs = listed([[quoted(text)] for _, text in event.needs], " or " if event.any else " and ")
            was_just_set = any(isinstance(other.event, e.GoalSet) for other in company)
            return _sentence(*(["It"] if was_just_set else goal), " will take ", *needs)
        case e.GoalPursued():
            return Clause(deed.who, "works on", goal)
        case e.NeedMet():
            return _sentence(*goal, " is done")
        case e.GoalDropped():
            return Clause(deed.who, "gives up on", goal)
    return None
