"""An entry's events with every reference looked up, in the reader's own view.

This is the only place where the history's names come from. Characters and lines go by those they have now.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import fields, ids, lines, world
from ledger.domain.errors import Refusal
from ledger.domain.events import Event, Personal, whose
from ledger.domain.lines import Label
from ledger.domain.parts import Term
from ledger.history.timeline import Timeline
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed
from ledger.mechanics.goals.events import GoalPursued, GoalSet, NeedsAdded, OfGoal
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.harm.injuries import InjuryChanged, InjuryNoted
from ledger.mechanics.inventory.events import ItemGained, ItemLost, ItemStowed
from ledger.mechanics.moves.events import ChoiceOpened, HelpUsed, MoveMade, OptionPicked
from ledger.mechanics.sheets.events import (
    FeatureAmended,
    FeatureWritten,
    FieldChanged,
    FieldSet,
    Removed,
    Tally,
)
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import ChoicesLapsed, HoldsEnded
from ledger.rulesets.field import Field
from projections.words import wording


class Mention(str):
    """The name of a character or a goal, which a format may link by its `id`."""

    id: str

    def __new__(cls, text: str, key: str) -> "Mention":
        mention = super().__new__(cls, text)
        mention.id = key
        return mention


NOBODY = Mention("", "")

BOOKKEEPING = kinds(ChoiceOpened, HoldsEnded, HelpUsed, ChoicesLapsed)
"""These are never put into words."""


class Reason(Struct, frozen=True, gc=False):
    """One modifier of a roll or a blow."""

    amount: int
    text: str
    by: Mention


class Deed(Struct, frozen=True, gc=False):
    """One event, and the names for it.

    `who` is the character whose sheet or goal it is, and `other` the target, attacker or subject. `what` is
    the field, line, item, requirement or question, and `sort` its kind of line, or of character for a field.
    """

    event: Event
    who: Mention = NOBODY
    what: str = ""
    why: str = ""
    sort: str = ""
    other: Mention = NOBODY
    reasons: tuple[Reason, ...] = ()
    field: Field | None = None
    allies: tuple[Mention, ...] = ()

    @property
    def is_a_description(self) -> bool:
        event = self.event
        if not isinstance(event, FieldSet) or not isinstance(event.value, str):
            return False
        return event.field == "about" or (self.field is not None and self.field.group == world.DESCRIPTION)

    def mentions(self) -> Iterator[Mention]:
        return filter(None, (self.who, self.other, *self.allies, *(reason.by for reason in self.reasons)))


class _OnAField(Struct, frozen=True, gc=False):
    """The parts of a deed that are the same in every change to one field of one sheet."""

    who: Mention
    what: str
    sort: str
    other: Mention
    field: Field | None


def added_up(deeds: Sequence[Deed]) -> Sequence[Deed]:
    """With changes of one kind to one number, for one reason, as a single deed."""
    if len(deeds) < 2:
        return deeds
    found: list[Deed] = []
    tallies: dict[object, int] = {}
    for deed in deeds:
        event = deed.event
        if isinstance(event, Tally):
            index = tallies.setdefault(
                (type(event), event.who, event.field, deed.why, event.amount > 0), len(found)
            )
            if index < len(found) and isinstance(earlier := found[index].event, Tally):
                found[index] = replace(deed, event=replace(earlier, amount=earlier.amount + event.amount))
                continue
        found.append(deed)
    return found


class Lookup:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.state = timeline.state()
        self._mentions = {"": NOBODY}
        self._withdrawn: dict[tuple[str, str], Label] = {}
        self._unread = timeline.newest_first()
        self._on_a_field = lru_cache(maxsize=1024)(self._names_for_a_field)

    def mention(self, who: str) -> Mention:
        if who not in self._mentions:
            known = who in self.state.characters
            self._mentions[who] = Mention(self.state.name(who) if known else self._undone_name(who), who)
        return self._mentions[who]

    def _once_in(self, number: int) -> tuple[Event, ...]:
        """For the GM, an entry's events as they now are, and then as recorded. They name what has gone."""
        try:
            standing = None if self.timeline.players else self.timeline.entry(number)
        except Refusal:
            standing = None
        return (*standing.events, *standing.entry.events) if standing else ()

    def _undone_name(self, who: str) -> str:
        added = (event for event in self._once_in(ids.entry_of(who)) if isinstance(event, CharacterAdded))
        return next((event.name for event in added if event.who == who), "someone")

    def _need(self, key: str) -> str:
        if need := self.state.need(key):
            return need.text
        for event in self._once_in(ids.entry_of_need(key)):
            if isinstance(event, GoalSet) and event.goal == key:
                return event.title
            if isinstance(event, NeedsAdded) and key in (texts := dict(event.needs)):
                return texts[key]
        return "a goal"

    def _whose_goal(self, need: str) -> str:
        if goal := self.state.goal_of(need):
            return goal.who
        key = ids.goal_of(need)
        made = (event for event in self._once_in(ids.entry_of(key)) if isinstance(event, GoalSet))
        return next((event.who for event in made if event.goal == key), "")

    def _label(self, who: str, line: str) -> Label | None:
        """From that character's sheet; else another's, as after a fix of who did it; else an undone entry."""
        character = self.state.characters.get(who)
        if character and line in character.lines:
            return character.lines[line]
        if (who, line) not in self._withdrawn and not self.timeline.players:
            for other in self.state.active():
                if line in other.lines:
                    return other.lines[line]
            self._read_back_to(who, line)
        return self._withdrawn.get((who, line))

    def _read_back_to(self, who: str, line: str) -> None:
        for standing in self._unread:
            for event in (*standing.events, *standing.entry.events):
                for key, label in event.lines().items():
                    self._withdrawn.setdefault((whose(event), key), label)
            if (who, line) in self._withdrawn:
                return

    def _spell(self, label: Label) -> str:
        return wording.joined(": ", self.mention(label.subject), label.name) or f"#{label.entry}"

    def _line(self, who: str, line: str) -> str:
        label = self._label(who, line) if line else None
        return self._spell(label) if label else ""

    def _item(self, who: str, key: str) -> str:
        character = self.state.characters.get(who)
        if character and (label := character.lines.get(lines.item_line(key))):
            return label.name
        listed = self.state.rules.items.get(key)
        return (listed and listed.name) or key.replace("-", " ")

    def _field(self, who: str, name: str) -> str:
        return self._on_a_field(who, name).what

    def _reasons(self, who: str, terms: Iterable[Term]) -> tuple[Reason, ...]:
        found = []
        for term in terms:
            text = self._field(who, term.field) if term.field else term.reason
            found.append(Reason(term.amount, text, self.mention(term.by)))
        return tuple(found)

    def deeds(self, events: Iterable[Event]) -> list[Deed]:
        """A line that is written and amended in one entry is told once, as it ends up.

        Work on a goal is the deed of whoever makes the move, whosever goal it is.
        """
        found: list[Deed] = []
        for event in events:
            if found and type(event) is MoveMade:
                worker = self.mention(event.who)
                found = [replace(d, who=worker) if type(d.event) is GoalPursued else d for d in found]
            if (
                found
                and type(event) is FeatureAmended
                and event.kind
                and type(found[-1].event) is FeatureWritten
            ):
                found[-1] = replace(found[-1], sort=event.kind)
            elif found and type(event) is NeedsAdded and type(found[-1].event) is GoalSet:
                found.append(replace(found[-1], event=event))  # under the title of this version of the entry
            else:
                found.append(self._deed(event))
        return found

    def _deed(self, event: Event) -> Deed:
        if isinstance(event, FieldChanged):
            return self._field_changed(event)
        if isinstance(event, OfGoal):
            title = event.title if isinstance(event, GoalSet) else self._need(event.goal)
            return Deed(event, self.mention(whose(event) or self._whose_goal(event.goal)), title)
        if isinstance(event, NoteWritten):
            who = Mention(event.speaker, "") if event.speaker else self.mention(event.about or event.by)
            return Deed(event, who, other=self.mention(event.to))
        if not isinstance(event, Personal):
            return Deed(event)
        who = self.mention(event.who)
        match event:
            case MoveMade():
                about = event.about or self._line(event.who, event.line)
                reasons = self._reasons(event.who, event.roll.terms if event.roll else ())
                if not event.who:
                    who = Mention(event.speaker or "Someone", "")
                return Deed(event, who, about, other=self.mention(event.target), reasons=reasons)
            case OptionPicked():
                return self._picked(event, who)
            case ChoiceOpened():
                return Deed(event, who, other=self.mention(event.target))
            case BlowStruck() | HarmSuffered():
                weapon = (
                    self._item(event.by, event.item) if isinstance(event, BlowStruck) and event.item else ""
                )
                reasons = self._reasons(event.who, event.terms)
                allies = tuple(map(self.mention, event.allies)) if isinstance(event, BlowStruck) else ()
                return Deed(event, who, weapon, other=self.mention(event.by), reasons=reasons, allies=allies)
            case CharacterRenamed():
                return Deed(event, who, self._name_before(event))
            case FeatureWritten():
                return self._of_line(event, who, event.lines()[event.id])
            case FeatureAmended() | Removed():
                is_trait = isinstance(event, Removed) and ids.is_trait(event.id)
                return self._of_line(
                    event, who, self._label(event.who, ids.line_behind(event.id) if is_trait else event.id)
                )
            case InjuryNoted():
                return Deed(event, who, event.text)
            case InjuryChanged():
                return self._of_line(event, who, self._label(event.who, lines.injury_line(event.id)))
            case ItemGained():
                return Deed(event, who, event.item.name)
            case ItemLost() | ItemStowed():
                return Deed(event, who, self._item(event.who, event.id))
        return Deed(event, who)

    def _name_before(self, event: CharacterRenamed) -> str:
        """For a rename that doesn't stand, it is the name that they still have."""
        character = self.state.characters.get(event.who)
        if character is None:
            return "someone"
        renames = pairwise((*character.former_names, character.name))
        return next((old for old, new in renames if new == event.name), character.name)

    def _field_changed(self, event: Event) -> Deed:
        assert isinstance(event, FieldChanged)
        if isinstance(event, Tally):
            why = event.reason or self._line(event.who, event.line)
        else:
            why = event.reason if isinstance(event, FieldSet) else ""
        names = self._on_a_field(event.who, event.field)
        return Deed(event, names.who, names.what, why, names.sort, names.other, field=names.field)

    def _names_for_a_field(self, who: str, name: str) -> _OnAField:
        character = self.state.characters.get(who)
        return _OnAField(
            self.mention(who),
            wording.label(self.state, character, name),
            sort=character.kind if character else "",
            other=self.mention(ids.character_in(name)),
            field=fields.define(self.state, character, name) if character else None,
        )

    def _of_line(self, event: Event, who: Mention, label: Label | None) -> Deed:
        if label is None:
            return Deed(event, who, "something", sort="line")
        return Deed(event, who, self._spell(label), sort=label.kind, other=self.mention(label.subject))

    def _picked(self, event: OptionPicked, who: Mention) -> Deed:
        """`what` is the option's text, less its hint of what to type, with whatever the pick named."""
        detail = event.detail
        label = self._label(event.who, detail.line) if detail.line else None
        other = self.mention(detail.subject or (label.subject if label else ""))
        named = (
            self._spell(label) if label else self._field(event.who, detail.field) if detail.field else other
        )
        words = detail.words if named else detail.words.replace("=", ": ", 1)
        text = event.text.partition(": ")[0] if f" {event.option}:" in event.text else event.text
        return Deed(
            event,
            who,
            wording.aside(text, wording.joined(": ", named, words)),
            why=named,
            sort=label.kind if label else "",
            other=other,
        )
