"""One deed in a few words."""

from msgspec import Struct

from ledger.domain import calendar, ids, world
from ledger.domain import events as e
from ledger.rulesets import settings
from projections.entries.deeds import NOBODY, Deed, Mention
from projections.words import wording
from projections.words.wording import aside, joined, signed, times

_VERBS = {e.Gained: "gains", e.Spent: "spends", e.Used: "spends", e.Marked: "marks", e.Cleared: "clears"}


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


def dice_sum(event: e.DiceRolled) -> str:
    add = event.total - event.dice.value
    thrown = wording.thrown(event.dice, event.expression)
    return wording.arithmetic(thrown, [(add, "")] if add else [], event.total)


def time_passing(event: e.TimePassed) -> str:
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
        case e.Marked(field="dead" | "defeated"):
            return Detail(who, "is", aside(event.field, deed.why))
        case e.Tally():
            verb, rest = _tally(deed, event)
            return Detail(who, verb, aside(rest, deed.why))
        case e.FieldSet(field="about"):
            return _sentence(f"{who}: {event.value or 'no description'}")
        case e.FieldSet(field="pronouns" | "stakes"):
            return _sentence(f"{who}'s {what} are {event.value or 'unsaid'}")
        case e.FieldSet() if ids.field_name(event.field).family == world.SEGMENT:
            return _sentence(f"{who}'s {what}: {event.value or 'nothing'}")
        case e.FieldSet():
            return _sentence(aside(f"{who}'s {what} is {event.value}", deed.why))
        case e.AttendanceNoted():
            return Detail(who, "is", "absent" if event.absent else "present")
        case e.TimePassed():
            return _sentence(time_passing(event))
        case e.ItemStowed():
            return Detail(who, "stows" if event.stowed else "puts on", wording.thing(what, article="the"))
        case e.CharacterRenamed():
            return _sentence(f"{what} is now called {event.name}")
        case e.CharacterRetired():
            return Detail(who, "leaves", "play")
        case e.PlaybookTaken():
            return Detail(who, "takes", f"the playbook {event.playbook}")
        case e.BlowStruck() if event.waits:
            return Detail(who, "has", f"{event.harm} harm to take")
        case e.HarmSuffered() if not event.by_hand:
            soaked = " ".join(f"{signed(reason.amount)} {reason.text}" for reason in deed.reasons)
            return Detail(who, "takes", aside(f"{event.harm} harm", soaked))
        case e.SettingChanged():
            return _sentence(f"Setting {event.name} is {settings.shown(event.value)}")
        case e.TraitAdded():
            trait = event.trait
            return Detail(who, "has", aside(f"the trait {trait.name}", ", ".join(trait.qualities)))
        case e.FeatureWritten(kind="move"):
            return Detail(who, "learns", what)
        case e.FeatureWritten(kind="swap"):
            return Detail(who, "rolls", f"{what} with {event.text}")
        case e.FeatureWritten(kind="owns"):
            return Detail(who, "has", what)
        case e.FeatureWritten():
            return _sentence(joined(": ", f"{who}'s {deed.sort}, {what}", event.text))
        case e.FeatureAmended():
            return _sentence(joined(": ", f"{who}'s {deed.sort}, {what}", event.text or event.note))
        case e.Removed() if deed.sort == "swap":
            return Detail(who, "rolls", f"{what} as in the rules")
        case e.Removed():
            return _sentence(f"{what} leaves {who}'s sheet")
        case e.HelpGiven():
            roll = f"roll #{event.on}" if event.on else "next roll"
            return _sentence(f"{signed(event.aid.amount)} to {who}'s {roll}")
        case e.DiceRolled():
            return _sentence(
                aside(
                    f"Dice {event.expression}: {dice_sum(event)}", "rolled" if event.dice.by_program else ""
                )
            )
        case e.InjuryNoted():
            return _sentence(f"{who}'s injury, {aside(what, event.place)}, is {event.state}")
        case e.InjuryChanged():
            news = joined(", and ", event.state or "", event.place and f"on the {event.place}")
            return _sentence(f"{who}'s injury, {aside(what, event.note)}, is {news}")
        case e.ItemGained() if not event.item.grants:
            return Detail(who, "gets", times(what, event.count))
        case e.ItemLost():
            return Detail(who, "parts with", times(what, event.count))
    return _of_a_goal(deed)


def _of_a_goal(deed: Deed) -> Detail | None:
    match event := deed.event:
        case e.GoalSet():
            return Detail(deed.who, "sets", f"a goal: {deed.what}")
        case e.NeedsAdded():
            needs = (" or " if event.any else " and ").join(text for _, text in event.needs)
            return _sentence(f"{deed.what} needs: {needs}")
        case e.GoalPursued():
            return _sentence(f"Working on: {deed.what}")
        case e.NeedMet():
            return _sentence(f"Done: {deed.what}")
        case e.ProgressBanked():
            return _sentence(f"{signed(event.amount)} to the next roll for that goal")
        case e.GoalDropped():
            return _sentence(f"Given up: {deed.what}")
    return None


def is_one_box(deed: Deed) -> bool:
    field = deed.field
    return field is not None and field.type == "boxes" and field.boxes == 1


def _tally(deed: Deed, event: e.Tally) -> tuple[str, str]:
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
