"""One event in a few words. Characters and goals go by the names that they have now."""

from ledger import events as e
from ledger import fields
from ledger.errors import Refusal
from ledger.history.timeline import Timeline
from ledger.rules import settings
from projections import wording
from projections.wording import aside, joined, signed, times

_VERBS = {e.Gained: "gains", e.Spent: "spends", e.Used: "spends", e.Marked: "marks", e.Cleared: "clears"}


def dice_sum(event: e.DiceRolled) -> str:
    add = event.total - event.dice.value
    thrown = wording.thrown(event.dice, event.expression)
    return wording.arithmetic(thrown, [(add, "")] if add else [], event.total)


class Details:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.state = timeline, timeline.state()
        self._departed: dict[str, str] = {}

    def name(self, who: str) -> str:
        if who in self.state.characters or not who:
            return who and self.state.name(who)
        if who not in self._departed:  # undone, or hidden from the players
            try:
                added = self.timeline.entry(int(who[1:])).first(e.CharacterAdded)
            except (Refusal, ValueError):
                added = None
            self._departed[who] = added.name if added else "someone"
        return self._departed[who]

    def label(self, who: str, field: str) -> str:
        return wording.label(self.state, self.state.characters.get(who), field)

    def detail(self, event: e.Event) -> str:
        """Nothing, for an event that is only bookkeeping or that heads its entry."""
        who = self.name(getattr(event, "who", ""))
        match event:
            case e.Tally():
                return aside(f"{who} {self._tally(event)}", event.reason)
            case e.FieldSet():
                return aside(f"{who}'s {self.label(event.who, event.field)} is {event.value}", event.reason)
            case e.CharacterRenamed():
                return f"{who} is the new name" if who == event.name else f"{who} is renamed {event.name}"
            case e.CharacterRetired():
                return f"{who} retires"
            case e.SettingChanged():
                return f"Setting {event.name} is {settings.shown(event.value)}"
            case e.TraitAdded():
                return f"{who} has the trait {event.trait.name}"
            case e.FeatureWritten(kind="move"):
                return f"{who} learns {event.name}"
            case e.FeatureWritten():
                return joined(": ", f"{who}'s {event.kind}, {event.name}", event.text)
            case e.Removed():
                return f"{event.name} leaves {who}'s sheet"
            case e.HelpGiven():
                roll = f"roll #{event.on}" if event.on else "next roll"
                return f"{signed(event.aid.amount)} to {who}'s {roll}"
            case e.DiceRolled():
                return f"Dice {event.expression}: {dice_sum(event)}"
            case e.InjuryNoted():
                return f"{who}'s injury, {event.text}, is {event.state}"
            case e.ItemGained() if not event.item.grants:
                return times(f"{who} gets {event.item.name}", event.count)
            case e.ItemLost():
                return times(f"{who} parts with {event.name}", event.count)
            case e.GoalSet():
                return f"{who} sets a goal: {event.title}"
            case e.NeedsAdded():
                needs = (" or " if event.any else " and ").join(text for _, text in event.needs)
                return f"{self._need(event.goal)} needs: {needs}"
            case e.GoalPursued():
                return f"Working on: {self._need(event.goal)}"
            case e.NeedMet():
                return f"Done: {self._need(event.goal)}"
            case e.ProgressBanked():
                return f"{signed(event.amount)} to the next roll for that goal"
            case e.GoalDropped():
                return f"Given up: {self._need(event.goal)}"
        return ""

    def _need(self, key: str) -> str:
        goal = self.state.goal_of(key)
        needs = goal.root.walk("") if goal else ()
        return next((need.text for _, need in needs if need.id == key), "a goal")

    def _tally(self, event: e.Tally) -> str:
        label, character = self.label(event.who, event.field), self.state.characters.get(event.who)
        field = fields.define(self.state, character, event.field) if character else None
        rises = isinstance(event, e.Marked | e.Gained)
        if character and character.kind == "clock":
            return f"{'advances' if rises else 'goes back'} {wording.plural(event.amount, 'segment')}"
        if field and field.type == "boxes" and field.boxes == event.amount == 1 and not field.boxes_from:
            return f"{_VERBS[type(event)]} {label}"
        if field and (field.type in ("stat", "forward", "ongoing") or wording.is_scoped(field)):
            return f"{'takes' if rises else 'uses'} {signed(event.amount)} {label}"
        return f"{_VERBS[type(event)]} {event.amount} {label}"
