"""Puts entries into words. It reads only their events, so it serves the players' view as well as the GM's."""

from collections.abc import Iterable

from ledger import events as e
from ledger.commands import Fix, Redo, Undo
from ledger.dice import Throw
from ledger.entry import EntryFlagged, EntryRestored, EntryRevealed, EntryRevised, EntryUndone, Standing
from ledger.history.timeline import Timeline
from projections import wording
from projections.details import Details, dice_sum
from projections.entries import EntryView, RollView, TermView
from projections.wording import arithmetic, joined, thrown

_CORRECTIONS = {EntryUndone: "takes back", EntryRestored: "brings back", EntryRevised: "changes"}
_KINDS: dict[type, str] = {
    **dict.fromkeys((e.CharacterRenamed, e.CharacterRetired), "character"),
    **dict.fromkeys((e.ItemGained, e.ItemLost), "item"),
    **dict.fromkeys((e.GoalSet, e.NeedsAdded, e.NeedMet, e.GoalDropped), "goal"),
    **dict.fromkeys((e.TraitAdded, e.FeatureWritten, e.Removed, e.InjuryNoted), "sheet"),
    e.SettingChanged: "rules",
}


class Narrator(Details):
    def __init__(self, timeline: Timeline) -> None:
        super().__init__(timeline)
        self._dates = {session.number: session.date for session in self.state.sessions}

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
                view.headline = joined(" · ", f"Dice {event.expression}", event.reason)
                view.sums = dice_sum(event)
            case e.NoteWritten():
                view.kind, view.headline, view.text = "note", event.text, event.text
            case e.SceneStarted():
                view.kind, view.headline, view.text = "scene", joined(": ", "Scene", event.title), event.title
            case e.SessionStarted():
                view.kind, view.text = "session-start", event.title
                view.headline = joined(": ", f"Session {event.number} begins, {event.date}", event.title)
            case e.SessionEnded():
                view.kind, view.headline = "session-end", f"Session {event.number} ends"
            case e.CharacterAdded():
                view.kind, view.who = "character", event.name
                view.headline = f"{event.name} added ({event.playbook or wording.kind(event.kind)})"
            case e.CampaignCreated():
                view.kind, view.headline, view.text = "campaign", f"{event.title} begins", event.title
            case e.RulesetAdopted():
                view.kind = view.kind if view.headline else "rules"
                view.headline = joined(
                    " · ", view.headline, f"{event.rules.name} rules, v{event.rules.version}"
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
        view.move, view.move_name = event.move, event.name
        view.text, view.outcome = event.about, event.outcome
        view.headline = joined(" → ", f"{view.who} · {event.name}", view.target)
        if roll := event.roll:
            terms = self._terms(roll.terms)
            view.roll = _roll(roll.dice, terms, roll.total, roll.band)
            reasons = ((term.amount, joined(" from ", term.reason, term.by)) for term in terms)
            view.sums = f"{arithmetic(thrown(roll.dice), reasons, roll.total)}   {wording.band(roll.band)}"

    def _pick(self, view: EntryView, event: e.OptionPicked | e.ChoiceClosed) -> None:
        if isinstance(event, e.OptionPicked):
            text = event.text.rpartition(f": {event.option}:")[0] or event.text  # less its "id:DETAIL" hint
            named = event.detail.startswith("@")
            detail = self.name(event.detail) if named else event.detail.replace("=", ": ", 1)
            view.picked.append(wording.aside(text, detail))
        if view.kind in ("change", "dice", "pick") and event.entry != view.entry:
            if view.kind == "dice":  # an option's die comes before the pick that it belongs to
                view.details.insert(0, f"{view.headline}: {view.sums}")
            view.kind, view.who, view.on, view.sums = "pick", self.name(event.who), event.entry, ""
            view.headline = f"{view.who} · {'pick' if view.picked else 'no more picks'} for #{event.entry}"

    def _blow(self, view: EntryView, event: e.BlowStruck) -> None:
        view.kind, view.harm, view.text = "harm", event.harm, event.weapon
        view.who, view.target = self.name(event.by), self.name(event.who)
        blow = f"{view.who} hits {view.target}" if event.by else f"{view.target} · harm"
        view.headline = joined(" · ", blow, event.weapon)
        view.outcome = f"Tags: {', '.join(event.tags)}." if event.tags else ""
        if event.dice:
            view.roll = _roll(event.dice, self._terms(event.terms), event.harm)
        start = thrown(event.dice, event.expression) if event.dice else ""
        view.sums = f"{arithmetic(start, map(_harm_term, event.terms), event.harm)} harm"

    def _harm(self, view: EntryView, event: e.HarmSuffered) -> None:
        soaked = " ".join(f"{wording.signed(term.amount)} {term.reason}" for term in event.terms)
        taken = joined(" → ", soaked, f"takes {event.harm}")
        if not view.headline:
            view.kind, view.on, view.sums = "harm", event.entry, taken
            view.who, view.target = self.name(event.by), self.name(event.who)
            view.headline = f"{view.target} · harm from #{event.entry}"
        elif soaked:
            view.sums += f" {taken}"
        view.harm, view.blow_through = event.harm, event.through
        through = "" if event.through is None else f"{event.through} harm can reach those inside."
        view.outcome = joined(" ", view.outcome, event.outcome, through)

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
            view.kind, view.on = type(command).__name__.lower(), command.on
            view.text = getattr(command, "why", "")
            what = ", ".join(command.changes) if isinstance(command, Fix) else ""
            view.headline = joined(": ", wording.aside(f"{view.kind.title()} #{command.on}", what), view.text)


def _roll(dice: Throw, terms: list[TermView], total: int, band: str | None = None) -> RollView:
    source = "program" if dice.by_program else "table"
    return RollView(dice.faces, dice.value, total - dice.value, total, band, source, terms)


def _harm_term(term: e.Term) -> tuple[int, str]:
    """Tags such as `3-harm` and `+1harm` would only repeat their number."""
    bare = term.reason in ("harm", f"{term.amount}-harm")
    return term.amount, "" if bare else term.reason.removeprefix(f"{term.amount:+}")
