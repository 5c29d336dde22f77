"""What a deed did to a sheet or a goal, as a clause of the chronicle."""

from collections.abc import Sequence

from ledger import events as e
from ledger import ids, world
from ledger.rules import settings
from ledger.state import State
from projections import wording
from projections.deeds import NOBODY, Deed, Mention, added_up
from projections.details import detail, is_one_box, time_passing
from projections.exports.prose import Clause, MoveName, Prose, listed, quoted
from projections.exports.trades import trades

_INJURIES = {"stable": "is treated for", "healed": "recovers from"}


def _sentence(*pieces: str) -> Clause:
    return Clause(NOBODY, "", list(pieces))


def is_an_advance(state: State, deed: Deed) -> bool:
    """The price of an improvement."""
    event = deed.event
    return (
        isinstance(event, e.Spent | e.Used) and event.cost and event.field == state.rules.improvements.field
    )


def clauses(state: State, deeds: Sequence[Deed], company: Sequence[Deed]) -> list[Clause]:
    """`company` is all that is told together with these deeds."""
    moves_goods = any(isinstance(deed.event, e.ItemLost | e.ItemStowed) for deed in deeds)
    worth_telling = [deed for deed in deeds if not (moves_goods and _goes_with_the_goods(deed))]
    has_a_move = any(isinstance(deed.event, e.MoveMade | e.OptionPicked) for deed in company)
    found = []
    for trade, told in () if has_a_move else trades(state, worth_telling):
        found.append(trade)
        worth_telling = [deed for deed in worth_telling if not any(deed is other for other in told)]
    for deed in added_up(worth_telling):
        if is_an_advance(state, deed) and not has_a_move:
            found.append(Clause(deed.who, "takes", ["an advance"]))
        elif said := _clause(state, deed, company):
            found.append(said)
    return found


def _goes_with_the_goods(deed: Deed) -> bool:
    return isinstance(deed.event, e.Marked | e.Cleared) and bool(
        deed.field and not deed.field.has_fixed_limits
    )


def description(deed: Deed) -> Prose:
    """What is said of someone or something, as a sentence to follow their name. Some of it is not story."""
    event = deed.event
    assert isinstance(event, e.FieldSet)
    text = " ".join(str(event.value).split())
    leads = {"impulse": "Its impulse: ", "stakes": "At stake: ", "cast": "Among them: "}
    if (
        not text
        or event.field in ("pronouns", "player")
        or ids.field_name(event.field).family == world.SEGMENT
    ):
        return []
    return [leads[event.field] + text] if event.field in leads else [wording.capital(text)]


def _is_a_named_box(deed: Deed) -> bool:
    """One mark of it needs no number. That of a clock does."""
    field = deed.field
    return field is not None and field.type == "boxes" and not (field.per or field.labels)


def _box(deed: Deed, *, is_marked: bool) -> Clause:
    """A condition is something that they are; any other box is marked."""
    what = wording.aside(deed.what, deed.why)
    if is_one_box(deed) and deed.field and deed.field.group in ("condition", "status", "debility"):
        return Clause(deed.who, "is" if is_marked else "is no longer", [what])
    return Clause(deed.who, "marks" if is_marked else "clears", [what])


def _set(deed: Deed, event: e.FieldSet) -> Clause | None:
    if deed.is_a_description or ids.field_name(event.field).family == world.SEGMENT:
        said = description(deed)
        return _sentence("Of ", deed.who, ": ", *said) if said else None
    if event.reason == "rolled over":
        return None
    value = quoted(event.value) if isinstance(event.value, str) else str(event.value).replace("-", "−")
    if deed.field and deed.field.signed and isinstance(event.value, int):
        value = wording.signed(event.value)
    return Clause(deed.who, "has", [wording.aside(f"{deed.what} at {value}", deed.why)])


def _clause(state: State, deed: Deed, company: Sequence[Deed]) -> Clause | None:
    """Most are told in the log's own words."""
    who = deed.who
    match event := deed.event:
        case e.Tally(field="dead" | "defeated"):
            return None  # it is a turn
        case e.Gained() if deed.field and deed.field.type == "stat" and not deed.why:
            return Clause(who, "gains" if event.amount > 0 else "loses", [f"{abs(event.amount)} {deed.what}"])
        case e.ItemGained() | e.ItemLost() if not (isinstance(event, e.ItemGained) and event.item.grants):
            verb, article = ("gets", "") if isinstance(event, e.ItemGained) else ("parts with", "the")
            return Clause(who, verb, [wording.thing(deed.what, event.count, article)])
        case e.Marked(amount=1) | e.Cleared(amount=1) if _is_a_named_box(deed):
            return _box(deed, is_marked=isinstance(event, e.Marked))
        case e.Cleared() if event.field == state.rules.bound("harm"):
            return Clause(who, "heals", [wording.aside(f"{event.amount} harm", deed.why)])
        case e.Gained(reason="miss" | "highlighted"):
            return Clause(who, "gains", [wording.counted(event.amount, deed.what)])
        case e.OptionPicked() if deed.sort == "bond" and not event.detail.words:
            return Clause(who, "is true to", [f"the bond with {deed.why}"])
        case e.TimePassed():
            return _sentence(time_passing(event))
        case e.AttendanceNoted():
            return Clause(who, "is", ["away for the rest of the session" if event.absent else "back"])
        case e.Used() if deed.why:
            move = state.rules.moves.get(ids.field_name(event.field).family)
            what = [MoveName(move.name), " hold"] if move else [deed.what]
            return Clause(who, "spends", [f"{event.amount} ", *what, f" on {quoted(deed.why)}"])
        case e.Tally() | e.ItemStowed() | e.PlaybookTaken() | e.FeatureWritten(kind="swap" | "owns"):
            told = detail(deed)
            return Clause(told.subject, told.verb, [told.rest]) if told else None
        case e.FieldSet():
            return _set(deed, event)
        case e.FeatureWritten():
            return _feature(deed, event.text)
        case e.FeatureAmended() if deed.sort == "bond":
            return Clause(who, "rewrites", [f"the bond with {deed.what}: {quoted(event.text)}"])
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
            return _sentence(f"{deed.what} is now known as ", Mention(event.name, who.id))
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
        case "ally":
            return Clause(deed.who, "wins", [f"{deed.what} as an ally"])
        case "form":
            return Clause(deed.who, "masters", [f"the form {deed.what}"])
        case "improvement":
            return Clause(deed.who, "gains", [quoted(deed.what)])
        case "key":
            return Clause(deed.who, "takes", [f"the key {deed.what}"])
    return Clause(deed.who, "puts in force", [wording.aside(f"the {deed.sort} {quoted(deed.what)}", text)])


def _is_pursued(company: Sequence[Deed]) -> bool:
    return any(isinstance(deed.event, e.GoalPursued) for deed in company)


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
            is_met = any(isinstance(other.event, e.NeedMet) and other.event.goal == key for other in company)
            return Clause(deed.who, "completes" if is_met else "works on", goal)
        case e.NeedMet() if key not in state.goals and not _is_pursued(company):  # a whole goal is a turn
            return _sentence(*goal, " is done")
        case e.GoalDropped():
            return Clause(deed.who, "gives up on", goal)
    return None
