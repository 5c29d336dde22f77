"""Follows the sheets and goals alongside the chronicle, and says what a reader of the tags has yet to hear.

The values are read off the ledger's own state, so holds that end and numbers that follow others are right.
"""

from collections.abc import Iterator

from ledger.domain import ids
from ledger.domain.events import Personal, whose
from ledger.domain.state import Place, State
from ledger.entry import CurrentEntry
from ledger.mechanics.goals.events import OfGoal
from projections.entries.every import events_where
from projections.entries.reveals import unmasked_by
from projections.exports import partylog_marks as marks
from projections.exports.partylog_tags import Tagged, Tags
from projections.story.beats import Beat
from projections.story.selection import Selection
from projections.words import secrecy

_FOR_EVERYONE = events_where(lambda presenter: presenter.changes_every_sheet)


class Tracker:
    """Gives the tags that entries change. It only goes forward, and entry 0 is the end of the story.

    The timeline's state is always one entry ahead, so it keeps its own, and copies over what each changes.
    """

    def __init__(self, selection: Selection, tags: Tags) -> None:
        self._selection, self._tags = selection, tags
        self._place = selection.now.place
        self._revealed = unmasked_by(selection.timeline, selection.span[0])
        self._steps = selection.timeline.steps(selection.span[0])
        self._ahead = next(self._steps, None)
        self._state = self._ahead[1].copy() if self._ahead else State()
        self._at = Place(0)
        self._told: dict[str, Tagged] = {}
        self._bases: dict[str, object] = {}
        """All that each one's tags were last worked out from."""
        self._stale: dict[str, None] = {}

    def opening(self, entry: int) -> Iterator[list[str]]:
        """Yield every tag as it stands at that entry, passing over what the export leaves out."""
        while self._is_behind(entry, including=True):
            self._step()
        state, timeline = self._state, self._selection.timeline
        known = None if timeline.players else timeline.for_players.state_at(entry, including=True)
        cast = (sheet.id for sheet in state.all_ever() if sheet.kind == "pc" or not sheet.retired)
        self._stale = dict.fromkeys((*cast, *state.goals, *self._told))
        for key in self._stale_and_known():
            if lines := list(self._update(key)):
                yield [*lines, *self._secrecy(key, known)]

    def up_to(self, entry: int, *, including: bool = False) -> Iterator[list[str]]:
        """Yield the lines for each entry on the way there that no beat has told in its place."""
        while self._is_behind(entry, including=including):
            current = self._step()
            if lines := self._news():
                yield (
                    [*lines, marks.aside("note", "prep" if current.prep else "secret")]
                    if current.secret
                    else lines
                )

    def during(self, beat: Beat) -> list[str]:
        """Return the lines for a beat's entries, as far as they come in a row."""
        own = {beat.told_at, *(view.entry for view in beat.views)}
        while self._ahead and self._ahead[0].number in own:
            self._step()
        return self._news()

    def closing(self) -> Iterator[list[str]]:
        """Yield all that is left, so that a reader ends with the sheets that the other formats show."""
        yield from self.up_to(self._selection.span[1], including=True)
        self._state = self._selection.state
        self._revealed = {}
        self._stale |= dict.fromkeys(self._state.in_play)
        if lines := self._news():
            yield lines

    def _is_behind(self, entry: int, *, including: bool) -> bool:
        if self._ahead is None:
            return False
        if self._ahead[0].number == entry:
            return including
        return not entry or self._place(self._ahead[0].number) < self._place(entry)

    def _step(self) -> CurrentEntry:
        assert self._ahead
        entry, after = self._ahead
        own = self._state
        met = (
            [who for who in after.in_play if who not in own.characters]
            if own.in_play is not after.in_play
            else []
        )
        own.rules, own.in_play = after.rules, after.in_play
        for key in (*met, *_changed_by(entry, after)):
            self._stale[key] = None
            if key in after.goals:
                own.goals[key] = after.goals[key]
            elif key in after.characters:
                own.characters[key] = after.characters[key]
        self._at = self._place(entry.number)
        self._ahead = next(self._steps, None)
        return entry

    def _stale_and_known(self) -> list[str]:
        """Someone who was a secret enters the log where they are revealed."""
        reveals = ((key, self._revealed.get(ids.entry_of(key), 0)) for key in self._stale)
        return [key for key, reveal in reveals if not reveal or self._place(reveal) <= self._at]

    def _news(self) -> list[str]:
        """The tags on one line, and then any notes."""
        said = [line for key in self._stale_and_known() for line in self._update(key)]
        tags = " ".join(line for line in said if line.startswith("["))
        return [*filter(None, [tags]), *(line for line in said if not line.startswith("["))]

    def _update(self, key: str) -> Iterator[str]:
        del self._stale[key]
        state = self._state
        basis = state.goals.get(key), state.characters.get(key), state.rules, state.shared(), state.in_play
        if self._bases.get(key) == basis:
            return
        self._bases[key] = basis
        if now := self._tagged(state, key):
            yield from self._tags.update(key, self._told.get(key), now)
            self._told[key] = now

    def _tagged(self, state: State, key: str) -> Tagged | None:
        if goal := state.goals.get(key):
            return self._tags.of_goal(goal) if self._selection.who in ("", goal.who) else None
        sheet = state.characters.get(key)
        return self._tags.of_sheet(state, sheet) if sheet and self._selection.who in ("", key) else None

    def _secrecy(self, key: str, known: State | None) -> list[str]:
        if known is None or (theirs := self._tagged(known, key)) == self._told[key]:
            return []
        mark = secrecy.PREP if key in known.withheld.unmet else secrecy.SECRET
        return [marks.aside("note", f"partly {secrecy.of_part(known, key)}" if theirs else mark)]


def _changed_by(entry: CurrentEntry, state: State) -> Iterator[str]:
    """The ids of the sheets and goals that may be different after an entry."""
    shared = state.shared()
    for event in entry.events:
        if isinstance(event, OfGoal):
            yield ids.goal_of(event.goal)
        elif isinstance(event, Personal):
            yield event.who
        if type(event) in _FOR_EVERYONE or (shared and whose(event) == shared.id):
            yield from state.in_play
