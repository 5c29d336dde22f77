"""Notes: words for the story, for one character's sheet, or for one player's eyes."""

from collections.abc import Iterator
from typing import Annotated

from ledger.domain import policy
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Play
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.events import Event, changes_nothing
from ledger.domain.ids import CharacterId
from ledger.domain.marks import PLAYER, Words
from ledger.domain.seats import Seat
from ledger.domain.sight import Sight
from ledger.domain.state import State


class Note(Play, frozen=True, tag="note.v1"):
    """Write a note, perhaps `about` a character, or `to` one PC's player alone."""

    text: str
    about: CharacterId = ""
    to: Annotated[CharacterId, PLAYER] = ""

    counts_in_a_merge = policy.each_time

    def may_be_sent_by(self, seat: Seat, state: State) -> bool:
        is_on_a_pcs_sheet = self.about and state.character(self.about).kind == "pc"
        return not self.to and (seat.plays(self.about) or not is_on_a_pcs_sheet)

    def is_prep(self, views: policy.Views) -> bool:
        return not views.gm().session or bool(self.about and self.about not in views.players().characters)

    def is_secret(self, views: policy.Views) -> bool:
        return bool(self.to)


class NoteWritten(Event, frozen=True, tag="note-written.v1"):
    """A note was written, perhaps `about` a character. A secret one may be shown `to` one PC's player.

    One from another table was said `by` a character, or by a `speaker` who has no sheet.
    """

    text: Words
    about: CharacterId = ""
    to: CharacterId = ""
    by: CharacterId = ""
    speaker: Words = ""

    evolve = changes_nothing

    def as_seen(self, sight: Sight) -> Event | None:
        """A note about someone hidden, or by them, is hidden with them."""
        return self if all(who in sight.known.characters for who in (self.about, self.by) if who) else None


@decides(Note)
def _write_note(draft: Draft, command: Note) -> Note:
    if not command.text.strip():
        raise Refusal("empty", "The note is empty.", remedy("write-note"))
    if command.to:
        draft.require_a_pc(command.to, "a player")
    about = command.about and draft.sheet(command.about).id
    draft.emit(NoteWritten(command.text, about, command.to))
    return command


@adviser
def _for_one_player(played: Played) -> Iterator[Notice]:
    command = played.command
    if isinstance(command, Note) and command.to:
        name = played.after.name(command.to)
        yield Notice("private", "Only {who}'s player may read it.", remedy("read-as", who=name), who=name)
