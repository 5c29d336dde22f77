"""The one filter between the GM's history and the players'. Every players' projection is behind it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import get_args

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain.commands import Clerical, Command, Fix, Note, Reveal, Undo
from ledger.domain.entry import Correction, EntryPlaced, EntryRevealed, EntryRevised, Objection, Standing
from ledger.domain.state import State
from ledger.history.visibility import countdowns, version1
from ledger.history.visibility.shown import Sight
from ledger.history.visibility.wording import in_present_words

_WITHHELD = Note("")
_CORRECTING = frozenset(get_args(Clerical | Reveal))
_NAMING = e.kinds(e.CharacterAdded, e.CharacterRenamed, e.GoalSet)
_A_RULING = (Objection("undisclosed"),)


class Screen:
    """`known` is the players' own state, so it lacks the name of whatever is hidden.

    One player, who is the `reader` of some PCs, also sees the notes to them.
    """

    def __init__(self, known: State, reader: tuple[str, ...] = ()) -> None:
        self.known = known
        self.reader = reader

    def each(
        self, standing: Standing, version: Iterable[e.Event], *, is_past: bool = False
    ) -> Iterator[tuple[e.Event, e.Event | None]]:
        """Yield each event with what players see of it. Their state may change between one and the next."""
        sight = Sight(self.known, self.known.withheld.bonuses.get(standing.number, ()), is_past)
        if standing.entry.format == 1:
            version = version1.announced(standing, version, self.known)
        for event in version:
            if type(event) is e.FieldSet and countdowns.is_a_waiting_line(standing, event):
                yield event, None
            elif not event.secret:
                yield event, sight.event(event)
            elif type(event) is e.NoteWritten and event.to in self.reader:
                yield event, event
            else:
                yield event, sight.event(_as_far_as_open(standing, event))

    def events(self, standing: Standing) -> tuple[e.Event, ...]:
        """Return what players now see of an entry's events."""
        if standing.undone_by:
            return self._seen(standing, in_present_words(standing.command, standing.events, ()), is_past=True)
        return self._seen(standing, standing.events, is_past=False)

    def earlier(
        self, standing: Standing, command: Command, version: tuple[e.Event, ...]
    ) -> tuple[e.Event, ...]:
        """Return what they see of a version since corrected: nothing, of what was ever secret."""
        if standing.secret or standing.entry.secret:
            return ()
        present = () if standing.undone_by else standing.events
        return self._seen(standing, in_present_words(command, version, present), is_past=True)

    def _seen(self, standing: Standing, version: Iterable[e.Event], *, is_past: bool) -> tuple[e.Event, ...]:
        if standing.entry.format == 1:
            version = version1.unquoted(version, self._secret_words)
        shown = tuple([seen for _, seen in self.each(standing, version, is_past=is_past) if seen])
        return (
            shown if _NAMING.isdisjoint(map(type, shown)) else tuple(filter(None, map(self._as_known, shown)))
        )

    @cached_property
    def _secret_words(self) -> frozenset[str]:
        return version1.secret_words(self.known)

    def _as_known(self, event: e.Event) -> e.Event | None:
        """A name or a goal is told only as the players' state has it."""
        if type(event) is e.GoalSet:
            return event if event.goal in self.known.goals else None
        sheet = self.known.characters.get(e.whose(event))
        first, *later = (*sheet.former_names, sheet.name) if sheet else ("",)
        if type(event) is e.CharacterAdded:
            return replace(event, name=first) if sheet else None
        return None if type(event) is e.CharacterRenamed and event.name not in later else event

    def entry(self, standing: Standing, added: tuple[e.Event, ...] = ()) -> Standing | None:
        """Return the entry as players may see it, or None. `added` are events of their view alone.

        Of a secret roll only the costs are left. The typed command and the GM's rulings are never shown.
        """
        entry = standing.entry
        events = self.events(standing) + added
        corrections = self._corrections(standing) if entry.corrections else ()
        says_something = events or (
            type(standing.command) in _CORRECTING
            and any(not isinstance(correction, EntryPlaced) for correction in corrections)
        )
        if not says_something:
            return None
        command = _blanked(standing)
        original = self.earlier(standing, entry.command, entry.events) if standing.revised_by else ()
        return Standing(
            standing.number,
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
            _A_RULING if standing.overruled and not standing.secret else (),
            flagged=standing.flagged,
            undone_by=standing.undone_by,
            revised_by=standing.revised_by,
            fixes=standing.fixes,
        )

    def _corrections(self, standing: Standing) -> tuple[Correction, ...]:
        shown: list[Correction] = []
        for correction in standing.entry.corrections:
            if isinstance(correction, EntryPlaced):
                shown.append(correction)
            elif standing.secret:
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


def _as_far_as_open(standing: Standing, event: e.Event) -> e.Event:
    """A secret entry may give a name that has been revealed, or end the session's holds."""
    if type(event) is e.CharacterAdded and event.who in standing.named:
        return replace(event, playbook="", secret=False)
    is_named = type(event) is e.CharacterRenamed and event.who in standing.named
    is_the_end = type(event) is e.HoldsEnded and standing.first(e.SessionEnded)
    return replace(event, secret=False) if is_named or is_the_end else event


def _blanked(standing: Standing) -> Command:
    """A correction keeps its target, and its reason while it stands."""
    command = standing.command
    if type(command) not in _CORRECTING:
        return _WITHHELD
    if isinstance(command, Fix | Undo) and standing.undone_by:
        command = replace(command, why="")
    if isinstance(command, Reveal):
        return Reveal(on=command.on)
    return replace(command, changes=dict.fromkeys(command.changes)) if isinstance(command, Fix) else command
