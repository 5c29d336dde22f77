"""The one filter between the GM's history and the players'. Every players' projection is behind it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.domain.caching import cached_property
from ledger.domain.commands import Command
from ledger.domain.events import Event, whose
from ledger.domain.objections import objection
from ledger.domain.sight import Sight
from ledger.domain.state import State
from ledger.entry import Correction, CurrentEntry, EntryPlaced, EntryRevealed, EntryRevised
from ledger.history.visibility import countdowns, version1
from ledger.history.visibility.bonuses import lost_a_secret_bonus
from ledger.history.visibility.takings import Holdings
from ledger.history.visibility.wording import in_present_words
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed
from ledger.mechanics.corrections import Fix, Reveal, Undo
from ledger.mechanics.goals.events import GoalSet
from ledger.mechanics.sheets.events import FieldSet
from ledger.mechanics.story.notes import Note, NoteWritten
from ledger.mechanics.story.sessions import HoldsEnded, SessionEnded

_WITHHELD = Note("")
_NAMING = kinds(CharacterAdded, CharacterRenamed, GoalSet)
_A_RULING = (objection("undisclosed", "The GM ruled it so.")(),)


class Screen:
    """`known` is the players' own state, so it lacks the name of whatever is hidden.

    One player, who is the `reader` of some PCs, also sees the notes to them.
    """

    def __init__(self, known: State, reader: tuple[str, ...] = ()) -> None:
        self.known = known
        self.reader = reader

    def each(
        self, entry: CurrentEntry, version: Iterable[Event], *, is_past: bool = False
    ) -> Iterator[tuple[Event, Event | None]]:
        """Yield each event with what players see of it. Their state may change between one and the next."""
        sight = Sight(self.known, self.known.withheld.bonuses.get(entry.number, ()), is_past)
        held = self.known.withheld.held.get(entry.number)
        holdings = held and Holdings(self.known, held)
        if entry.original.format == 1:
            version = version1.announced(entry, version, self.known)
        for event in version:
            if type(event) is FieldSet and countdowns.is_a_waiting_line(entry, event):
                seen = None
            elif not event.secret:
                seen = event.shown(sight)
            elif type(event) is NoteWritten and event.to in self.reader:
                seen = event
            else:
                seen = _as_far_as_open(entry, event).shown(sight)
            yield event, holdings.allow(seen) if holdings else seen

    def events(self, entry: CurrentEntry) -> tuple[Event, ...]:
        """Return what players now see of an entry's events."""
        if entry.undone_by:
            return self._seen(entry, in_present_words(entry.command, entry.events, ()), is_past=True)
        return self._seen(entry, entry.events, is_past=False)

    def earlier(self, entry: CurrentEntry, command: Command, version: tuple[Event, ...]) -> tuple[Event, ...]:
        """Return what they see of a version since corrected: nothing, of what was ever secret."""
        if entry.secret or entry.original.secret:
            return ()
        present = () if entry.undone_by else entry.events
        if present and lost_a_secret_bonus(self.known, version, present):
            return ()
        return self._seen(entry, in_present_words(command, version, present), is_past=True)

    def _seen(self, entry: CurrentEntry, version: Iterable[Event], *, is_past: bool) -> tuple[Event, ...]:
        if entry.original.format == 1:
            version = version1.unquoted(version, self._secret_words)
        shown = tuple([seen for _, seen in self.each(entry, version, is_past=is_past) if seen])
        return (
            shown if _NAMING.isdisjoint(map(type, shown)) else tuple(filter(None, map(self._as_known, shown)))
        )

    @cached_property
    def _secret_words(self) -> frozenset[str]:
        return version1.secret_words(self.known)

    def _as_known(self, event: Event) -> Event | None:
        """A name or a goal is told only as the players' state has it."""
        if type(event) is GoalSet:
            return event if event.goal in self.known.goals else None
        sheet = self.known.characters.get(whose(event))
        first, *later = (*sheet.former_names, sheet.name) if sheet else ("",)
        if type(event) is CharacterAdded:
            return replace(event, name=first) if sheet else None
        return None if type(event) is CharacterRenamed and event.name not in later else event

    def entry(self, current: CurrentEntry, added: tuple[Event, ...] = ()) -> CurrentEntry | None:
        """Return the entry as players may see it, or None. `added` are events of their view alone.

        Of a secret roll only the costs are left. The typed command and the GM's rulings are never shown.
        """
        entry = current.original
        events = self.events(current) + added
        corrections = self._corrections(current) if entry.corrections else ()
        says_something = events or (
            current.command.is_a_correction
            and any(not isinstance(correction, EntryPlaced) for correction in corrections)
        )
        if not says_something:
            return None
        command = _blanked(current)
        original = self.earlier(current, entry.command, entry.events) if current.revised_by else ()
        return CurrentEntry(
            current.number,
            replace(
                entry,
                command=command,
                events=original or events,
                corrections=corrections,
                rulings=(),
                overruled=(),
                secret=False,
                prep=False,
                key="",
            ),
            command,
            events,
            _A_RULING if current.overruled and not current.secret else (),
            flagged=current.flagged,
            undone_by=current.undone_by,
            revised_by=current.revised_by,
            fixes=current.fixes,
        )

    def _corrections(self, entry: CurrentEntry) -> tuple[Correction, ...]:
        shown: list[Correction] = []
        for correction in entry.original.corrections:
            if isinstance(correction, EntryPlaced):
                shown.append(correction)
            elif entry.secret:
                continue
            elif isinstance(correction, EntryRevealed) and self._gives_a_known_name(correction):
                shown.append(EntryRevealed(correction.entry))
            elif correction.entry in self.known.withheld.entries:
                continue
            elif isinstance(correction, EntryRevised):
                shown.append(EntryRevised(correction.entry, _WITHHELD, ()))
            else:
                shown.append(correction)
        return tuple(shown)

    def _gives_a_known_name(self, correction: EntryRevealed) -> bool:
        return any(who in self.known.characters for who in correction.named)


def _as_far_as_open(entry: CurrentEntry, event: Event) -> Event:
    """A secret entry may give a name that has been revealed, or end the session's holds."""
    if type(event) is CharacterAdded and event.who in entry.named:
        return replace(event, playbook="", secret=False)
    is_named = type(event) is CharacterRenamed and event.who in entry.named
    is_the_end = type(event) is HoldsEnded and entry.first(SessionEnded)
    return replace(event, secret=False) if is_named or is_the_end else event


def _blanked(entry: CurrentEntry) -> Command:
    """A correction keeps its target, and its reason while it stands."""
    command = entry.command
    if not command.is_a_correction:
        return _WITHHELD
    if isinstance(command, Fix | Undo) and entry.undone_by:
        command = replace(command, why="")
    if isinstance(command, Reveal | Undo):
        return Reveal(on=command.on) if isinstance(command, Reveal) else replace(command, others=())
    return replace(command, changes=dict.fromkeys(command.changes)) if isinstance(command, Fix) else command
