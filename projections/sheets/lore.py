"""What is known of someone or somewhere: the notes on them, and when they were first and last met."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.domain import ids
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics import kinds
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.sheets.events import Marked
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import SceneStarted
from projections.entries.narrator import Narrator
from projections.entries.reveals import is_withheld
from projections.words import wording

NOTES_ON_A_PAGE = 30

_MAY_CONCERN_SOMEONE = kinds(NoteWritten, SceneStarted, MoveMade, BlowStruck, Marked, CharacterAdded)


class Note(Struct):
    """A note on a sheet. One of their `own` was written about them, and any other only names them."""

    entry: int
    session: int
    text: str
    own: bool
    secrecy: str

    @property
    def when(self) -> str:
        """Return its session and entry, in words."""
        return f"session {self.session}, #{self.entry}" if self.session else f"#{self.entry}"


class Meeting(Struct):
    """An entry at which the party met someone."""

    entry: int
    session: int

    def __str__(self) -> str:
        return f"in session {self.session}" if self.session else "between sessions"


class Lore(Struct):
    """The notes on one sheet, and when the party first and last met them."""

    notes: list[Note] = []
    first_met: Meeting | None = None
    last_met: Meeting | None = None

    @property
    def met(self) -> str:
        """Return a sentence on those meetings, or nothing."""
        first, last = self.first_met, self.last_met
        if not (first and last):
            return ""
        when = f"at #{last.entry}" if last.session == first.session else f"{last} (#{last.entry})"
        latest = f"; last {when}" if last != first else ""
        return f"First met {first} (#{first.entry}){latest}"

    def latest(self, count: int) -> tuple[list[Note], str]:
        """Return all of their own notes and the latest that name them, and a word on those left out."""
        naming = [note.entry for note in self.notes if not note.own]
        earlier = set(naming[:-count])
        left_out = wording.plural(len(earlier), "earlier note") if earlier else ""
        return [note for note in self.notes if note.entry not in earlier], left_out


class Sighting(Struct, array_like=True):
    """What an entry that is told `at` some place adds: `notes` by whom they are on, and who is `met`."""

    at: int
    notes: dict[str, Note]
    met: list[str] = []
    added: str = ""


class Gatherer:
    """Collects everyone's lore from the entries that stand, given in the story's order."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._found: dict[str, Lore] = {}

    def of(self, who: str) -> Lore:
        """Return what has been collected of one sheet so far."""
        return self._found.setdefault(who, Lore())

    def see(self, entry: CurrentEntry, told_at: int = 0) -> None:
        """Take in the next entry. A secret is `told_at` the entry that revealed it."""
        if _MAY_CONCERN_SOMEONE.isdisjoint(map(type, entry.events)):
            return
        narrator, state = self._narrator, self._narrator.state
        named = narrator.named_in(entry)
        at = told_at or entry.number
        note = entry.first(NoteWritten)
        sighting = Sighting(at, {})
        if note and named:
            secrecy = narrator.secrecy(entry, narrator.deeds(entry.events))
            for who in named:
                own = who in (note.about, note.to)
                sighting.notes[who] = Note(entry.number, state.session_number(at), note.text, own, secrecy)
        if not (is_withheld(entry) or (note and (note.about or note.to))):
            added = entry.first(CharacterAdded)
            sighting.added = added.who if added else ""
            sighting.met = [who for who in (*named, *_on_stage(state, entry, at)) if _can_be_met(state, who)]
        if sighting.notes or sighting.met:
            self.take(sighting)

    def take(self, sighting: Sighting) -> None:
        """Take in what was seen in the next entry."""
        for who, note in sighting.notes.items():
            self.of(who).notes.append(note)
        is_only_described = sighting.added and self.of(sighting.added).first_met  # more has been revealed
        if sighting.met and not is_only_described:
            self._meet(sighting.met, sighting.at)

    def _meet(self, met: list[str], at: int) -> None:
        state = self._narrator.state
        if state.sessions_before(at) or not state.sessions:  # before play, it is only preparation
            meeting = Meeting(at, state.session_number(at))
            for lore in map(self.of, met):
                lore.first_met = lore.first_met or meeting
                lore.last_met = meeting


def _can_be_met(state: State, who: str) -> bool:
    return who in state.characters and state.characters[who].kind != "pc" and who != ids.PARTY


def _on_stage(state: State, entry: CurrentEntry, at: int) -> Iterable[str]:
    for event in entry.events:
        if type(event) is MoveMade and event.target:
            yield event.target
        elif type(event) is BlowStruck:
            yield from (event.who, event.by, *event.allies)
        elif (type(event) is Marked and event.field == "ticks") or (
            type(event) is CharacterAdded and state.session_number(at)
        ):
            yield event.who
