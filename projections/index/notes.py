"""Looking up the notes and the meetings for one sheet."""

from ledger.domain.state import Character
from ledger.history.timeline import Timeline
from projections.entries.narrator import Narrator
from projections.entries.reveals import is_withheld, revealed_by
from projections.index import reading, rows
from projections.sheets.lore import Gatherer, Lore

_LABELLED = "SELECT entry FROM story WHERE entry IN (SELECT rowid FROM search_fts(?)) ORDER BY place"


def lore_of(timeline: Timeline, character: Character, upto: int | None = None) -> Lore:
    """Return what is known of someone, now or as far as that entry."""
    label = "named" if character.kind == "pc" else "who"  # a PC is never met, so only the notes matter
    with reading.index_of(timeline) as index:
        numbers = [n for (n,) in index.execute(_LABELLED, (rows.labelled([f"{label}:{character.id}"]),))]
    found = [entry for entry in reading.entries_at(timeline, numbers) if not entry.undone_by]
    gatherer, place = Gatherer(Narrator(timeline)), timeline.state().place
    revealed = revealed_by(timeline, 1)
    told = {s.number: s.number if is_withheld(s) else revealed.get(s.number, s.number) for s in found}
    for entry in sorted(found, key=lambda entry: place(told[entry.number])):
        if told[entry.number] <= (upto or timeline.head):
            gatherer.see(entry, told[entry.number])
    return gatherer.of(character.id)
