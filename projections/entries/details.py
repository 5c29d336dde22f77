"""One deed in a few words."""

from msgspec import Struct

from ledger.domain import calendar, ids, world
from ledger.mechanics.characters.events import CharacterRenamed, CharacterRetired
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.mechanics.dice import DiceRolled
from ledger.mechanics.goals.events import (
    GoalDropped,
    GoalPursued,
    GoalSet,
    NeedMet,
    NeedsAdded,
    ProgressBanked,
)
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.inventory.events import ItemGained, ItemLost, ItemStowed
from ledger.mechanics.moves.events import HelpGiven
from ledger.mechanics.rules.adopting import SettingChanged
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
from projections.entries.deeds import NOBODY, Deed, Mention
from projections.words import wording
from projections.words.wording import aside, joined, signed, times

_VERBS = {Gained: "gains", Spent: "spends", Used: "spends", Marked: "marks", Cleared: "clears"}


class Detail(Struct, frozen=True, gc=False):
    """Who did what. Without a subject, `rest` says it all."""

    subject: Mention
    verb: str
    rest: str = ""

    @property
    def predicate(self) -> str:
        return joined(" ", self.verb, self.rest)

    def __str__(self) -> str:
        return joined(" ", self.subject, self.verb, self.rest)


def _sentence(text: str) -> Detail:
    return Detail(NOBODY, "", text)


def dice_sum(event: DiceRolled) -> str:
    add = event.total - event.dice.value
    thrown = wording.thrown(event.dice, event.expression)
    return wording.arithmetic(thrown, [(add, "")] if add else [], event.total)


def time_passing(event: TimePassed) -> str:
    if event.date:
        return f"The date is {event.date}"
    if [count for count, _ in event.span] == [1]:
        unit = event.span[0][1]
        return f"{'An' if unit == 'hour' else 'A'} {unit} passes"
    return f"{calendar.spelt(event.span)} pass"


def detail(deed: Deed) -> Detail | None:
    """None for an event that is only bookkeeping, or that heads its entry."""
    event, who, what = deed.event, deed.who, deed.what
    match event:
        case Marked(field="dead" | "defeated"):
            return Detail(who, "is", aside(event.field, deed.why))
        case Tally():
            verb, rest = _tally(deed, event)
            return Detail(who, verb, aside(rest, deed.why))
        case FieldSet(field="about"):
            return _sentence(f"{who}: {event.value or 'no description'}")
        case FieldSet(field="pronouns" | "stakes"):
            return _sentence(f"{who}'s {what} are {event.value or 'unsaid'}")
        case FieldSet() if ids.field_name(event.field).family == world.SEGMENT:
            return _sentence(f"{who}'s {what}: {event.value or 'nothing'}")
        case FieldSet():
            return _sentence(aside(f"{who}'s {what} is {event.value}", deed.why))
        case AttendanceNoted():
            return Detail(who, "is", "absent" if event.absent else "present")
        case TimePassed():
            return _sentence(time_passing(event))
        case ItemStowed():
            return Detail(who, "stows" if event.stowed else "puts on", wording.thing(what, article="the"))
        case CharacterRenamed():
            return _sentence(f"{what} is now called {event.name}")
        case CharacterRetired():
            return Detail(who, "leaves", "play")
        case PlaybookTaken():
            return Detail(who, "takes", f"the playbook {event.playbook}")
        case BlowStruck() if event.waits:
            return Detail(who, "has", f"{event.harm} harm to take")
        case HarmSuffered() if not event.by_hand:
            soaked = " ".join(f"{signed(reason.amount)} {reason.text}" for reason in deed.reasons)
            return Detail(who, "takes", aside(f"{event.harm} harm", soaked))
        case SettingChanged():
            return _sentence(f"Setting {event.name} is {settings.shown(event.value)}")
        case TraitAdded():
            trait = event.trait
            return Detail(who, "has", aside(f"the trait {trait.name}", ", ".join(trait.qualities)))
        case FeatureWritten(kind="move"):
            return Detail(who, "learns", what)
        case FeatureWritten(kind="swap"):
            return Detail(who, "rolls", f"{what} with {event.text}")
        case FeatureWritten(kind="owns"):
            return Detail(who, "has", what)
        case FeatureWritten():
            return _sentence(joined(": ", f"{who}'s {deed.sort}, {what}", event.text))
        case FeatureAmended():
            return _sentence(joined(": ", f"{who}'s {deed.sort}, {what}", event.text or event.note))
        case Removed() if deed.sort == "swap":
            return Detail(who, "rolls", f"{what} as in the rules")
        case Removed():
            return _sentence(f"{what} leaves {who}'s sheet")
        case HelpGiven():
            roll = f"roll #{event.on}" if event.on else "next roll"
            return _sentence(f"{signed(event.aid.amount)} to {who}'s {roll}")
        case DiceRolled():
            return _sentence(
                aside(
                    f"Dice {event.expression}: {dice_sum(event)}", "rolled" if event.dice.by_program else ""
                )
            )
        case InjuryNoted():
            return _sentence(f"{who}'s injury, {aside(what, event.place)}, is {event.state}")
        case InjuryChanged():
            news = joined(", and ", event.state or "", event.place and f"on the {event.place}")
            return _sentence(f"{who}'s injury, {aside(what, event.note)}, is {news}")
        case ItemGained() if not event.item.grants:
            return Detail(who, "gets", times(what, event.count))
        case ItemLost():
            return Detail(who, "parts with", times(what, event.count))
    return _of_a_goal(deed)


def _of_a_goal(deed: Deed) -> Detail | None:
    match event := deed.event:
        case GoalSet():
            return Detail(deed.who, "sets", f"a goal: {deed.what}")
        case NeedsAdded():
            needs = (" or " if event.any else " and ").join(text for _, text in event.needs)
            return _sentence(f"{deed.what} needs: {needs}")
        case GoalPursued():
            return _sentence(f"Working on: {deed.what}")
        case NeedMet():
            return _sentence(f"Done: {deed.what}")
        case ProgressBanked():
            return _sentence(f"{signed(event.amount)} to the next roll for that goal")
        case GoalDropped():
            return _sentence(f"Given up: {deed.what}")
    return None


def is_one_box(deed: Deed) -> bool:
    field = deed.field
    return field is not None and field.type == "boxes" and field.boxes == 1


def _tally(deed: Deed, event: Tally) -> tuple[str, str]:
    rises = event.rises
    if event.signed < 0 and rises and not (deed.field and deed.field.signed):
        return "loses", wording.counted(-event.amount, deed.what)
    if deed.field and deed.field.type == "boxes" and deed.field.per == "stat":
        return "highlights" if rises else "stops highlighting", ids.field_name(event.field).member
    if deed.field and deed.field.type == "boxes" and deed.field.per == "move":
        return "unlocks" if rises else "loses", f"the {deed.what}"
    if deed.sort in world.COUNTDOWNS and event.field == "ticks":
        return "advances" if rises else "goes back", wording.plural(event.amount, "segment")
    if is_one_box(deed) and event.amount == 1:
        return _VERBS[type(event)], deed.what
    if deed.field and (deed.field.signed or wording.is_scoped(deed.field)):
        return "takes" if rises else "uses", f"{signed(event.amount)} {deed.what}"
    return _VERBS[type(event)], wording.counted(event.amount, deed.what)
