"""Puts entries into words. It reads only their events, so it serves the players' view as well as the GM's."""

from collections.abc import Iterable

from ledger import events as e
from ledger import fields
from ledger.commands import Fix, Redo, Undo
from ledger.dice import Throw
from ledger.entry import EntryFlagged, EntryRestored, EntryRevealed, EntryRevised, EntryUndone, Standing
from ledger.errors import Refusal
from ledger.history.timeline import Timeline
from ledger.rules import settings
from projections import wording
from projections.entries import EntryView, RollView, TermView

_VERBS = {e.Gained: "gains", e.Spent: "spends", e.Used: "spends", e.Marked: "marks", e.Cleared: "clears"}
_CORRECTIONS = {EntryUndone: "takes back", EntryRestored: "brings back", EntryRevised: "changes"}
_KINDS: dict[type, str] = {
    **dict.fromkeys((e.CharacterRenamed, e.CharacterRetired), "character"),
    **dict.fromkeys((e.ItemGained, e.ItemLost), "item"),
    **dict.fromkeys((e.GoalSet, e.NeedsAdded, e.NeedMet, e.GoalDropped), "goal"),
    **dict.fromkeys((e.TraitAdded, e.FeatureWritten, e.Removed, e.InjuryNoted), "sheet"),
    e.SettingChanged: "rules",
}


class Narrator:
    """Characters and goals go by the names that they have now."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.state = timeline, timeline.state()
        self._dates = {session.number: session.date for session in self.state.sessions}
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

    def view(self, standing: Standing) -> EntryView:
        entry = standing.entry
        view = EntryView(
            entry.number, entry.at, self._dates.get(entry.session, entry.at[:10]), entry.session, entry.author
        )
        view.undone, view.undone_by = bool(standing.undone_by), standing.undone_by
        view.flagged, view.secret, view.rulings = standing.flagged, standing.secret, standing.rulings
        if choice := self.state.choices.get(entry.number):
            view.picks = choice.picks
        self._tell(view, standing.events)
        self._tell_corrections(view, standing)
        if standing.revised_by:
            view.changed_by = standing.revised_by
            if standing.events != entry.events:
                original = EntryView(entry.number, "", "", 0, "")
                self._tell(original, entry.events)
                view.was = (
                    original.summary if original.summary != view.summary else "; ".join(original.details)
                )
        if view.kind == "pick" and (choice := self.state.choices.get(view.on)):
            view.picks = choice.picks
        return view

    def _tell(self, view: EntryView, events: tuple[e.Event, ...]) -> None:
        for event in events:
            if not self._lead(view, event) and (detail := self.detail(event)):
                view.details.append(detail)
        if not view.headline and events:
            view.kind = next((_KINDS[type(event)] for event in events if type(event) in _KINDS), "change")
            view.who = self.name(getattr(events[0], "who", ""))
            view.headline, view.details = "; ".join(view.details) or "Waiting holds or help run out", []

    def _lead(self, view: EntryView, event: e.Event) -> bool:
        """Let the entry's main event give it its headline. Says whether that event has been told."""
        match event:
            case e.MoveMade():
                self._move(view, event)
            case e.OptionPicked() | e.ChoiceClosed():
                self._pick(view, event)
            case e.BlowStruck():
                self._blow(view, event)
            case e.HarmSuffered():
                self._harm(view, event)
            case e.DiceRolled() if not view.headline:
                view.kind, view.text, view.roll = "dice", event.reason, _roll(event.dice, [], event.total)
                view.headline = " · ".join(filter(None, (f"Dice {event.expression}", event.reason)))
                view.sums = _dice_sum(event)
            case e.NoteWritten():
                view.kind, view.headline, view.text = "note", event.text, event.text
            case e.SceneStarted():
                view.kind, view.headline, view.text = "scene", _titled("Scene", event.title), event.title
            case e.SessionStarted():
                view.kind, view.text = "session-start", event.title
                view.headline = _titled(f"Session {event.number} begins, {event.date}", event.title)
            case e.SessionEnded():
                view.kind, view.headline = "session-end", f"Session {event.number} ends"
            case e.CharacterAdded():
                view.kind, view.who = "character", event.name
                view.headline = f"{event.name} added ({event.playbook or wording.kind(event.kind)})"
            case e.CampaignCreated():
                view.kind, view.headline, view.text = "campaign", f"{event.title} begins", event.title
            case e.RulesetAdopted():
                view.kind = view.kind if view.headline else "rules"
                view.headline = " · ".join(
                    filter(None, (view.headline, f"{event.rules.name} rules, v{event.rules.version}"))
                )
            case e.Gained(field="harm") if view.kind == "harm":
                pass  # the sums have said it
            case e.HelpGiven():
                view.on = event.on
                return False
            case _:
                return False
        return True

    def _terms(self, terms: Iterable[e.Term]) -> list[TermView]:
        return [TermView(term.amount, term.reason, self.name(term.by)) for term in terms]

    def _move(self, view: EntryView, event: e.MoveMade) -> None:
        view.kind, view.who, view.target = "move", self.name(event.who), self.name(event.target)
        view.move, view.move_name, view.text, view.outcome = (
            event.move,
            event.name,
            event.about,
            event.outcome,
        )
        view.headline = f"{view.who} · {event.name}" + f" → {view.target}" * bool(view.target)
        view.on = 0
        if roll := event.roll:
            terms = self._terms(roll.terms)
            view.roll = _roll(roll.dice, terms, roll.total, roll.band)
            view.sums = f"{_sum(wording.thrown(roll.dice), terms, roll.total)}   {wording.band(roll.band)}"

    def _pick(self, view: EntryView, event: e.OptionPicked | e.ChoiceClosed) -> None:
        if isinstance(event, e.OptionPicked):
            text = event.text.rpartition(f": {event.option}:")[0] or event.text  # less its "id:DETAIL" hint
            detail = (
                self.name(event.detail)
                if event.detail.startswith("@")
                else event.detail.replace("=", ": ", 1)
            )
            view.picked.append(text + f" ({detail})" * bool(detail))
        if view.kind in ("change", "dice", "pick") and event.entry != view.entry:
            if view.kind == "dice":
                view.details.insert(0, f"{view.headline}: {view.sums}")
            view.kind, view.who, view.on, view.sums = "pick", self.name(event.who), event.entry, ""
            view.headline = f"{view.who} · {'pick' if view.picked else 'no more picks'} for #{event.entry}"

    def _blow(self, view: EntryView, event: e.BlowStruck) -> None:
        view.kind, view.harm, view.text = "harm", event.harm, event.weapon
        view.who, view.target = self.name(event.by), self.name(event.who)
        view.headline = f"{view.who} hits {view.target}" if event.by else f"{view.target} · harm"
        view.headline += f" · {event.weapon}" * bool(event.weapon)
        terms = self._terms(event.terms)
        if event.dice:
            view.roll = _roll(event.dice, terms, event.harm)
        terms = [
            TermView(
                t.amount,
                "" if t.reason in ("harm", f"{t.amount}-harm") else t.reason.removeprefix(f"{t.amount:+}"),
            )
            for t in terms
        ]
        view.sums = (
            _sum(wording.thrown(event.dice, event.expression) if event.dice else "", terms, event.harm)
            + " harm"
        )
        view.outcome = f"Tags: {', '.join(event.tags)}." if event.tags else ""

    def _harm(self, view: EntryView, event: e.HarmSuffered) -> None:
        taken = " ".join(f"{wording.signed(term.amount)} {term.reason}" for term in event.terms)
        if not view.headline:
            view.kind, view.who, view.target, view.on = (
                "harm",
                self.name(event.by),
                self.name(event.who),
                event.entry,
            )
            view.headline, view.sums = (
                f"{view.target} · harm from #{event.entry}",
                f"{taken} → " * bool(taken) + f"takes {event.harm}",
            )
        elif taken:
            view.sums += f" {taken} → takes {event.harm}"
        view.harm, view.blow_through = event.harm, event.through
        through = "" if event.through is None else f"{event.through} harm can reach those inside."
        view.outcome = " ".join(filter(None, (view.outcome, event.outcome, through)))

    def _need(self, key: str) -> str:
        goal = self.state.goals.get(key.partition("/")[0])
        return (
            next((need.text for _, need in goal.root.walk("") if need.id == key), "a goal")
            if goal
            else "a goal"
        )

    def detail(self, event: e.Event) -> str:
        """One consequence in a few words, or nothing for one that is only bookkeeping."""
        who = self.name(getattr(event, "who", ""))
        match event:
            case e.Tally():
                return f"{who} {self._tally(event)}" + f" ({event.reason})" * bool(event.reason)
            case e.FieldSet():
                return (
                    f"{who}'s {self.label(event.who, event.field)} is {event.value}"
                    + f" ({event.reason})" * bool(event.reason)
                )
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
                return _titled(f"{who}'s {event.kind}, {event.name}", event.text)
            case e.Removed():
                return f"{event.name} leaves {who}'s sheet"
            case e.HelpGiven():
                roll = f"roll #{event.on}" if event.on else "next roll"
                return f"{wording.signed(event.aid.amount)} to {who}'s {roll}"
            case e.DiceRolled():
                return f"Dice {event.expression}: {_dice_sum(event)}"
            case e.InjuryNoted():
                return f"{who}'s injury, {event.text}, is {event.state}"
            case e.ItemGained() if not event.item.grants:
                return f"{who} gets {event.item.name}" + f" ×{event.count}" * (event.count > 1)
            case e.ItemLost():
                return f"{who} parts with {event.name}" + f" ×{event.count}" * (event.count > 1)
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
                return f"{wording.signed(event.amount)} to the next roll for that goal"
            case e.GoalDropped():
                return f"Given up: {self._need(event.goal)}"
        return ""

    def _tally(self, event: e.Tally) -> str:
        label, character = self.label(event.who, event.field), self.state.characters.get(event.who)
        field = fields.define(self.state, character, event.field) if character else None
        if field and field.type == "boxes" and field.boxes == event.amount == 1 and not field.boxes_from:
            return f"{_VERBS[type(event)]} {label}"
        if character and character.kind == "clock":
            moved = "advances" if isinstance(event, e.Marked | e.Gained) else "goes back"
            return f"{moved} {wording.plural(event.amount, 'segment')}"
        if field and (
            field.type in ("stat", "forward", "ongoing") or (field.bonus and field.group == "bonus")
        ):
            return (
                f"{'takes' if isinstance(event, e.Gained) else 'uses'} {wording.signed(event.amount)} {label}"
            )
        return f"{_VERBS[type(event)]} {event.amount} {label}"

    def _tell_corrections(self, view: EntryView, standing: Standing) -> None:
        command = standing.command
        for correction in standing.entry.corrections:
            if isinstance(correction, EntryRevealed) and not isinstance(command, Undo | Redo | Fix):
                view.details += [view.headline] if view.headline and view.kind != "reveal" else []
                view.kind, view.on = "reveal", view.on or correction.entry
                view.headline = f"Reveal #{view.on}"
            elif isinstance(correction, EntryFlagged) and correction.flagged:
                view.details.append(f"keeps #{correction.entry} as played")
            elif type(correction) in _CORRECTIONS and correction.entry != getattr(command, "on", 0):
                view.details.append(f"{_CORRECTIONS[type(correction)]} #{correction.entry}")
        if isinstance(command, Undo | Redo | Fix):
            view.kind, view.on, view.text = (
                type(command).__name__.lower(),
                command.on,
                getattr(command, "why", ""),
            )
            what = f" ({', '.join(command.changes)})" if isinstance(command, Fix) else ""
            view.headline = _titled(f"{view.kind.title()} #{command.on}{what}", view.text)


def _titled(head: str, title: str) -> str:
    return f"{head}: {title}" if title else head


def _roll(dice: Throw, terms: list[TermView], total: int, band: str | None = None) -> RollView:
    source = "program" if dice.by_program else "table"
    return RollView(dice.faces, dice.value, total - dice.value, total, band, source, terms)


def _sum(start: str, terms: list[TermView], total: int) -> str:
    return wording.arithmetic(
        start, ((t.amount, f"{t.reason} from {t.by}" if t.by else t.reason) for t in terms), total
    )


def _dice_sum(event: e.DiceRolled) -> str:
    add = event.total - event.dice.value
    return wording.arithmetic(
        wording.thrown(event.dice, event.expression), [(add, "")] if add else [], event.total
    )
