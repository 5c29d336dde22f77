"""Bringing an index level with the log.

Two things outdate the rows of an entry. A correction or a late entry changes the story, which is then done
again from the earliest place touched. Any entry may change a part of the state that an older one was worded
by (see `reads`), and then just those that read it are worded again.
"""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import TypeVar

import msgspec

from ledger.domain import names
from ledger.domain.phrases import words_of
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from projections.entries.linking import Linker
from projections.entries.narrator import Narrator
from projections.index import changes, reads, rows, schema
from projections.index.changed import Changes, Watched, marked
from projections.index.schema import Row

T = TypeVar("T")

BATCH = 50
"""So many entries share a narrator, with all that it remembers, and so a record of what they read."""

_LISTED = "(SELECT value FROM json_each(?))"
_CHANGES = msgspec.json.Decoder(list[changes.Change])


def catch_up(index: sqlite3.Connection, timeline: Timeline) -> None:
    """Make an index, which may be empty or of another history, that of this timeline, and commit it."""
    if not index.execute("SELECT 1 FROM sqlite_master").fetchall():
        schema.lay_out_index(index)
    since = Changes(index, timeline)
    if since.are_none:
        return
    projector, root = _Projector(index, timeline), since.root
    if root > 1:
        root = projector.reword(projector.stale(since), root)
    projector.redo_from(root)
    index.execute("DELETE FROM batches WHERE batch NOT IN (SELECT batch FROM story)")
    since.commit()


class _Projector:
    def __init__(self, index: sqlite3.Connection, timeline: Timeline) -> None:
        self._index, self._timeline = index, timeline
        self._state = timeline.state()
        self._linker = rows.NotingLinker(self._state)  # it reads every name, so it is not watched

    def stale(self, since: Changes) -> list[int]:
        """Return the entries before the changes' root that were worded by something that has changed."""
        batches = self._index.execute("SELECT batch, reads FROM batches")
        outdated = [batch for batch, read in batches if since.outdate(read)]
        found = set(self._numbers(f"SELECT entry FROM story WHERE batch IN {_LISTED}", json.dumps(outdated)))
        for word in set(_relinked(since.then, self._state, since.paths)):
            label = rows.labelled([f"linked:{word}"])
            found.update(self._numbers("SELECT rowid FROM search_fts(?)", label))
        return sorted(number for number in found if self._state.place(number).root < since.root)

    def reword(self, numbers: list[int], root: int) -> int:
        """Word these entries again, and return the root from which the story must be redone.

        That is earlier than the one given if the audience now sees other events in one of them.
        """
        timeline = self._timeline
        overlay = timeline.overlay(min(numbers, default=root) - 1)
        for done, batch in enumerate(_batches(numbers)):
            query = f"SELECT entry, place, seen FROM story WHERE entry IN {_LISTED}"
            held = self._index.execute(query, (json.dumps(batch),)).fetchall()
            self._delete(schema.WORDED, _LISTED, json.dumps(batch))
            with timeline.log.database.guard():
                entries = [overlay.current(timeline.log.entry(number)) for number, _, _ in held]
            now = self._word(entries, {number: place for number, place, _ in held}.__getitem__)
            root = min([root, *(self._state.place(n).root for n, _, seen in held if seen != now[n])])
            if timeline.progress:
                timeline.progress(done * BATCH, len(numbers))
        return root

    def redo_from(self, root: int) -> None:
        """Replace the rows of the story from that root to its end."""
        index, timeline = self._index, self._timeline
        self._delete(schema.FOLDED | schema.WORDED, "(SELECT entry FROM story WHERE root>=?)", root)
        for batch in _batches(changes.fold(timeline, root)):
            effects = ((number, msgspec.json.encode(made)) for number, made, _ in batch if made)
            schema.insert(index, (("effects", row) for row in effects))
            schema.insert(index, (("outcomes", (None, *one)) for _, _, found in batch for one in found))
        (placed,) = index.execute("SELECT count(place) FROM story").fetchone()
        overlay, places = timeline.overlay(root - 1), count(placed + 1)
        story = (overlay.current(entry) for entry, _ in timeline.sweep(overlay, root - 1, timeline.head))
        for entries in _batches(story):
            self._word(entries, lambda _: next(places))

    def _word(self, entries: list[CurrentEntry], place_of: Callable[[int], int]) -> dict[int, int]:
        """Add the rows of one batch. Returns, by entry, a checksum of the events that are seen of it."""
        index, paths = self._index, set[str]()
        view = Watched(self._timeline, paths)
        narrator = Narrator(view, marks_secrets=False)
        narrator.linker = self._linker
        numbers = json.dumps([entry.number for entry in entries])
        effects = dict(index.execute(f"SELECT * FROM effects WHERE entry IN {_LISTED}", (numbers,)))
        (batch,) = index.execute("SELECT ifnull(max(batch), 0) + 1 FROM batches").fetchone()
        made: list[Row] = []
        checksums = {}
        for whole in entries:
            number, seen = whole.number, view.screen.entry(whole) if view.players else whole
            checksums[number] = zlib.crc32(msgspec.json.encode(seen and seen.events))
            place = place_of(number) if seen else None
            where = *self._state.place(number), self._state.session_number(number), place
            made.append(("story", (number, *where, checksums[number], batch)))
            if seen:
                made += rows.rows_of(narrator, self._linker, seen, place or 0)
            if number in effects:
                made += rows.change_rows(narrator, number, _CHANGES.decode(effects[number]))
        schema.insert(index, [*made, ("batches", (batch, marked(paths)))])
        index.execute(
            "INSERT INTO search_fts (rowid, words, labels) "
            f"SELECT entry, words, labels FROM search WHERE entry IN {_LISTED}",
            (numbers,),
        )
        return checksums

    def _delete(self, tables: Iterable[str], entries: str, parameter: object) -> None:
        self._index.execute(
            "INSERT INTO search_fts (search_fts, rowid, words, labels) "
            f"SELECT 'delete', entry, words, labels FROM search WHERE entry IN {entries}",
            (parameter,),
        )
        for table in sorted(tables, key="story".__eq__):  # last, since it may be what lists the entries
            self._index.execute(f"DELETE FROM {table} WHERE entry IN {entries}", (parameter,))

    def _numbers(self, query: str, parameter: object) -> Iterator[int]:
        return (number for (number,) in self._index.execute(query, (parameter,)))


def _relinked(then: State, now: State, changed: set[str]) -> Iterator[str]:
    """Yield words, one of which is in every text that may now be linked otherwise.

    They are from the names of each sheet that has changed in anything that a linker reads of it.
    """
    for state, other in ((then, now), (now, then)):
        for who, sheet in state.characters.items():
            if sheet != other.characters.get(who) and _links_otherwise(state, who, changed):
                for words in map(words_of, (*sheet.former_names, sheet.name)):
                    yield from (*words[:1], *filter(names.is_telling, words))


def _links_otherwise(state: State, who: str, changed: set[str]) -> bool:
    paths: set[str] = set()
    watched = reads.watched(state, paths)
    whole_and_in_parts = ", ".join((state.name(who), *words_of(state.name(who))))
    Linker(watched, among=[watched.characters[who]]).links(whole_and_in_parts, 0)
    return not changed.isdisjoint(paths)


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch
