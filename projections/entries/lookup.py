"""The names of what events refer to, in the reader's own view.

This is the only place where the history's names come from. Characters and lines go by those they have now.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ledger.domain import fields, ids, lines
from ledger.domain.caching import cached_property
from ledger.domain.errors import Refusal
from ledger.domain.events import Event, whose
from ledger.domain.lines import Label
from ledger.domain.parts import Term
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.events import CharacterAdded
from ledger.rulesets.field import Field
from projections.entries.linking import Linker
from projections.words import wording
from projections.words.prose import NOBODY, Mention


class Reason(NamedTuple):
    """One modifier of a roll or a blow."""

    amount: int
    text: str
    by: Mention


class FieldNames(NamedTuple):
    """One field of one sheet: its label, the kind of sheet, whom it is held on, and its definition."""

    label: str
    sheet: str
    other: Mention
    field: Field | None


class Lookup:
    """Finds names in one view of a campaign. The GM's also has those that an undo or a fix took away."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.state = timeline.state()
        self._mentions = {"": NOBODY}
        self._withdrawn: dict[tuple[str, str], Label] = {}
        self._unread = timeline.newest_first()
        self.field = lru_cache(maxsize=1024)(self._field)

    @cached_property
    def linker(self) -> Linker:
        """Return what finds these names in a user's words."""
        return Linker(self.state)

    def mention(self, who: str) -> Mention:
        """Return a character's name, or "someone" if the reader doesn't know it."""
        if who not in self._mentions:
            known = who in self.state.characters
            self._mentions[who] = Mention(self.state.name(who) if known else self._undone_name(who), who)
        return self._mentions[who]

    def ever_in(self, number: int) -> tuple[Event, ...]:
        """Return an entry's events as they are and as recorded, to name what has gone. Players get none."""
        try:
            entry = None if self.timeline.players else self.timeline.entry(number)
        except Refusal:
            entry = None
        return (*entry.events, *entry.original.events) if entry else ()

    def _undone_name(self, who: str) -> str:
        added = (event for event in self.ever_in(ids.entry_of(who)) if isinstance(event, CharacterAdded))
        return next((event.name for event in added if event.who == who), "someone")

    def label(self, who: str, line: str) -> Label | None:
        """Return a line's label from their sheet; else another's, as after a fix; else an undone entry."""
        character = self.state.characters.get(who)
        if character and line in character.lines:
            return character.lines[line]
        if line and (who, line) not in self._withdrawn and not self.timeline.players:
            for other in self.state.active():
                if line in other.lines:
                    return other.lines[line]
            self._read_back_to(who, line)
        return self._withdrawn.get((who, line))

    def _read_back_to(self, who: str, line: str) -> None:
        for entry in self._unread:
            for event in (*entry.events, *entry.original.events):
                for key, label in event.lines().items():
                    self._withdrawn.setdefault((whose(event), key), label)
            if (who, line) in self._withdrawn:
                return

    def spell(self, label: Label) -> str:
        """Return what a line is called: by its subject and its name, or else by the entry that wrote it."""
        return wording.joined(": ", self.mention(label.subject), label.name) or f"#{label.entry}"

    def line(self, who: str, line: str) -> str:
        """Return what a line of a sheet is called, or nothing if it is unknown."""
        label = self.label(who, line) if line else None
        return self.spell(label) if label else ""

    def item(self, who: str, key: str) -> str:
        """Return the name of an item, as a character has it or else as the rules list it."""
        character = self.state.characters.get(who)
        if character and (label := character.lines.get(lines.item_line(key))):
            return label.name
        listed = self.state.rules.items.get(key)
        return (listed and listed.name) or key.replace("-", " ")

    def _field(self, who: str, name: str) -> FieldNames:
        character = self.state.characters.get(who)
        return FieldNames(
            wording.label(self.state, character, name),
            sheet=character.kind if character else "",
            other=self.mention(ids.character_in(name)),
            field=fields.define(self.state, character, name) if character else None,
        )

    def reasons(self, who: str, terms: Iterable[Term]) -> tuple[Reason, ...]:
        """Return the modifiers of a character's roll or of a blow on them."""
        return tuple(
            Reason(t.amount, self.field(who, t.field).label if t.field else t.reason, self.mention(t.by))
            for t in terms
        )
