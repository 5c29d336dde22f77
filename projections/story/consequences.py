"""What a deed did to a sheet or a goal, as a clause of the chronicle."""

from collections.abc import Container, Sequence
from itertools import filterfalse

from ledger import mechanics
from ledger.domain import ids, world
from ledger.domain.state import Character, State
from ledger.mechanics.characters.events import CharacterRenamed, CharacterRetired
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.goals.events import GoalDropped, GoalPursued, GoalSet, NeedMet, NeedsAdded, OfGoal
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.inventory.events import ItemGained, ItemLost, ItemStowed
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.rules.adopting import RulesetAdopted, SettingChanged
from ledger.mechanics.rules.custom_moves import MoveWritten
from ledger.mechanics.sheets.events import (
    Cleared,
    FeatureAmended,
    FeatureWritten,
    FieldSet,
    Gained,
    Marked,
    Removed,
    Spent,
    Tally,
    Used,
)
from ledger.mechanics.story.sessions import AttendanceNoted
from ledger.mechanics.story.time import TimePassed
from ledger.mechanics.traits import TraitAdded
from ledger.rulesets import settings
from projections.entries.deeds import NOBODY, Deed, Mention, added_up
from projections.entries.details import detail, is_one_box, time_passing
from projections.story.prose import Clause, MoveName, Prose, listed, quoted
from projections.story.trades import GIVING_UP, trades
from projections.words import nouns, wording

_MOVING_GOODS = mechanics.kinds(ItemLost, ItemStowed)
_OF_A_MOVE = mechanics.kinds(MoveMade, OptionPicked)
_INJURIES = {"stable": "is treated for", "healed": "recovers from"}
_LASTING = {"curse": "lays", "ward": "sets", "spirit": "has power over"}
_CASTS = {"place": "To be found there: ", "faction": "Among its people: "}


def _sentence(*pieces: str) -> Clause:
    return Clause(NOBODY, "", list(pieces))


def is_an_advance(state: State, deed: Deed) -> bool:
    """The price of an improvement."""
    event = deed.event
    return event.cost and isinstance(event, Spent | Used) and event.field == state.rules.improvements.field


def clauses(
    state: State, deeds: Sequence[Deed], company: Sequence[Deed], fallen: Container[str]
) -> list[Clause]:
    """`company` is all that is told together with these deeds."""
    kinds = {type(deed.event) for deed in company}
    worth_telling = list(filterfalse(_goes_with_the_goods, deeds) if kinds & _MOVING_GOODS else deeds)
    has_a_move = not kinds.isdisjoint(_OF_A_MOVE)
    found = []
    for trade, told in trades(state, worth_telling, fallen) if kinds & GIVING_UP and not has_a_move else ():
        found.append(trade)
        worth_telling = [deed for deed in worth_telling if not any(deed is other for other in told)]
    for deed in added_up(worth_telling):
        if not has_a_move and is_an_advance(state, deed):
            found.append(Clause(deed.who, "takes", ["an advance"]))
        elif said := _clause(state, deed, company):
            found.append(said)
    return found


def _goes_with_the_goods(deed: Deed) -> bool:
    return isinstance(deed.event, Marked | Cleared) and bool(deed.field and not deed.field.has_fixed_limits)


def description(deed: Deed) -> Prose:
    """What is said of someone or something, as a sentence to follow their name. Some of it is not story."""
    event = deed.event
    assert isinstance(event, FieldSet)
    text = " ".join(str(event.value).split())
    leads = {"impulse": "Its impulse: ", "stakes": "At stake: ", "cast": _CASTS.get(deed.sort, "Involved: ")}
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


def _is_a_state(deed: Deed) -> bool:
    """A condition is something that they are, and so is harm with a name such as `wounded`."""
    group = deed.field.group if deed.field else ""
    if group == "harm":
        return deed.what.partition(" ")[0].endswith(("ed", "ing")) or deed.what.startswith("out of ")
    return is_one_box(deed) and group in ("condition", "status", "debility")


def _box(deed: Deed, event: Marked | Cleared) -> Clause:
    is_marked = isinstance(event, Marked)
    if not _is_a_state(deed):
        return Clause(deed.who, "marks" if is_marked else "clears", [wording.aside(deed.what, deed.why)])
    boxes = wording.plural(event.amount, "box", "boxes")
    if is_marked:
        note = wording.joined(", ", boxes if event.amount > 1 else "", deed.why)
        return Clause(deed.who, "is", [wording.aside(deed.what, note)])
    if is_one_box(deed):
        return Clause(deed.who, "is no longer", [wording.aside(deed.what, deed.why)])
    return Clause(deed.who, "clears", [wording.aside(f"{boxes} of {deed.what}", deed.why)])


def _set(deed: Deed, event: FieldSet) -> Clause | None:
    value = event.value
    if event.reason == "rolled over" or ids.field_name(event.field).family == world.SEGMENT:
        return None
    if deed.is_a_description and not description(deed):
        return None
    if event.field == "about":
        return _sentence("About ", deed.who, ": ", *description(deed))
    if isinstance(value, str):
        words = " ".join(value.split()) or "unsaid"
        verb = "are" if nouns.is_plural(deed.what) else "is"
        return _sentence(deed.who, wording.aside(f"’s {deed.what} {verb} {words}", deed.why))
    if value < 0 or (deed.field and deed.field.signed):
        return Clause(deed.who, "has", [wording.aside(f"{wording.signed(value)} {deed.what}", deed.why)])
    return Clause(deed.who, "has", [_so_many(deed, value)])


def _as_logged(deed: Deed) -> Clause | None:
    told = detail(deed)
    return Clause(told.subject, told.verb, [told.rest]) if told else None


def _tally(state: State, deed: Deed, event: Tally, company: Sequence[Deed]) -> Clause | None:
    who = deed.who
    if event.field in ("dead", "defeated"):
        return None  # it is a turn
    match event:
        case Gained() if deed.field and deed.field.type == "stat" and not deed.why:
            return Clause(who, "gains" if event.amount > 0 else "loses", [f"{abs(event.amount)} {deed.what}"])
        case Gained() if event.field == state.rules.bound("hp") and event.amount > 0:
            grows = any(is_an_advance(state, other) for other in company)
            return Clause(who, "gains" if grows else "recovers", [_so_many(deed, event.amount)])
        case Gained() if event.reason in ("miss", "highlighted"):
            return Clause(who, "gains", [wording.counted(event.amount, deed.what)])
        case Cleared() if deed.field and deed.field.type == "counter" and not _is_harm(state, event):
            return Clause(who, "loses", [_so_many(deed, event.amount)])
        case Marked() | Cleared() if _is_a_named_box(deed) and (event.amount == 1 or _is_a_state(deed)):
            return _box(deed, event)
        case Cleared() if _is_harm(state, event):
            return Clause(who, "heals", [wording.aside(f"{event.amount} harm", deed.why)])
        case Used() if deed.why:
            move = state.rules.moves.get(ids.field_name(event.field).family)
            what = [MoveName(move.name), " hold"] if move else [deed.what]
            on = [" on ", deed.other, ", for "] if deed.other else [" on "]
            return Clause(who, "spends", [f"{event.amount} ", *what, *on, quoted(deed.why)])
    return _as_logged(deed)


def _clause(state: State, deed: Deed, company: Sequence[Deed]) -> Clause | None:
    who = deed.who
    match event := deed.event:
        case Tally():
            return _tally(state, deed, event, company)
        case OptionPicked():
            is_on_a_bond = deed.sort == "bond" and not event.detail.words
            return Clause(who, "is true to", [f"the bond with {deed.why}"]) if is_on_a_bond else None
        case ItemGained():
            return None if event.item.grants else Clause(who, "gets", [wording.thing(deed.what, event.count)])
        case ItemLost():
            return Clause(who, "parts with", [wording.thing(deed.what, event.count, "the")])
        case TimePassed():
            return _sentence(f"It is {event.date}" if event.date else time_passing(event))
        case AttendanceNoted():
            return Clause(who, "is", ["away for the rest of the session" if event.absent else "back"])
        case ItemStowed() | PlaybookTaken() | FeatureWritten(kind="swap" | "owns"):
            return _as_logged(deed)
        case FieldSet():
            return _set(deed, event)
        case FeatureWritten():
            return _feature(deed, event.text)
        case FeatureAmended() if deed.sort == "bond":
            return Clause(who, "rewrites", [f"the bond with {deed.what} as {quoted(event.text)}"])
        case FeatureAmended():
            return (
                _feature(deed, event.text) if event.text else _sentence(f"In that {deed.sort}, {event.note}")
            )
        case TraitAdded():
            return Clause(who, "gains", [f"the trait {event.trait.name}"])
        case Removed() if deed.sort == "swap":
            return _as_logged(deed)
        case Removed():
            return Clause(who, "no longer has", [quoted(deed.what)])
        case InjuryNoted() | InjuryChanged():
            note = event.note if isinstance(event, InjuryChanged) else ""
            return Clause(who, _INJURIES.get(event.state or "", "suffers"), [wording.aside(deed.what, note)])
        case CharacterRenamed():
            return _sentence(f"{deed.what} is now known as ", Mention(event.name, who.id))
        case CharacterRetired() if who.id in state.characters and _is_a_thing(state.characters[who.id]):
            return Clause(who, "plays", ["no further part in the story"])
        case CharacterRetired():
            return Clause(who, "leaves", ["the story"])
        case DiceRolled():
            return _sentence(
                f"{wording.aside(f'A roll of {event.expression}', event.reason)} comes up {event.total}"
            )
        case SettingChanged():
            return _sentence(f"The table sets {event.name} to {settings.shown(event.value)}")
        case MoveWritten():
            return _sentence("The table writes the move ", MoveName(event.move.name))
        case RulesetAdopted():
            return _sentence(f"The table adopts {event.rules.name}, version {event.rules.version}")
        case OfGoal() if state.goal_of(event.goal):
            return _of_a_goal(state, deed, event.goal, company)
    return None


def _is_a_thing(sheet: Character) -> bool:
    return not world.is_a_creature(sheet.kind)


def _is_harm(state: State, event: Tally) -> bool:
    return event.field == state.rules.bound("harm")


def _so_many(deed: Deed, amount: int) -> str:
    return wording.aside(wording.counted(amount, deed.what), deed.why)


def _feature(deed: Deed, text: str) -> Clause:
    match deed.sort:
        case "move":
            return Clause(deed.who, "learns", [MoveName(deed.what)])
        case "bond":
            return Clause(deed.who, "has", [wording.aside(f"a bond with {deed.what}", text and quoted(text))])
        case "ally":
            return Clause(deed.who, "wins", [f"{deed.what} as an ally"])
        case "form":
            return Clause(deed.who, "masters", [f"the form {deed.what}"])
        case "improvement":
            return Clause(deed.who, "gains", [quoted(deed.what)])
        case "key":
            return Clause(deed.who, "takes", [f"the key {deed.what}"])
    return Clause(
        deed.who,
        _LASTING.get(deed.sort, "gains"),
        [wording.aside(f"the {deed.sort} {quoted(deed.what)}", text)],
    )


def _is_pursued(company: Sequence[Deed]) -> bool:
    return any(isinstance(deed.event, GoalPursued) for deed in company)


def _of_a_goal(state: State, deed: Deed, key: str, company: Sequence[Deed]) -> Clause | None:
    goal: Prose = ["“", Mention(deed.what, key), "”"] if key in state.goals else [quoted(deed.what)]
    match event := deed.event:
        case GoalSet():
            return Clause(deed.who, "sets", ["a goal: ", *goal])
        case NeedsAdded():
            needs = listed([[quoted(text)] for _, text in event.needs], " or " if event.any else " and ")
            was_just_set = any(isinstance(other.event, GoalSet) for other in company)
            return _sentence(*(["It"] if was_just_set else goal), " will take ", *needs)
        case GoalPursued():
            is_met = any(isinstance(other.event, NeedMet) and other.event.goal == key for other in company)
            return Clause(deed.who, "completes" if is_met else "works on", goal)
        case NeedMet() if key not in state.goals and not _is_pursued(company):  # a whole goal is a turn
            return _sentence(*goal, " is done")
        case GoalDropped():
            return Clause(deed.who, "gives up on", goal)
    return None
