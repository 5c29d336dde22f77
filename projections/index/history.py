"""The log and the roll audit: entries in words, filtered."""

import json
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.tables import TableRolled
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.index.rerolls import Rerolls, attempt_in

_PASSING = """
SELECT entry FROM search JOIN story USING (entry)
WHERE (:sessions = '[]' OR session IN (SELECT value FROM json_each(:sessions)))
AND (date BETWEEN :since AND :until OR day BETWEEN :since AND :until)
AND (length(:text) = 0 OR instr(folded, :text))
"""
_WITH_CORRECTIONS = """
WITH RECURSIVE shown(entry) AS (
    {} UNION SELECT later.entry FROM shown JOIN search USING (entry), json_each(search.corrected_by)
    JOIN search AS later ON later.entry = value
) SELECT entry FROM shown
"""


class Filter(NamedTuple):
    """Empty parts let everything through. `who` and `move` are ids; dates are ISO and inclusive."""

    who: str = ""
    move: str = ""
    sessions: frozenset[int] = frozenset()
    band: str = ""
    kind: str = ""
    since: str = ""
    until: str = ""
    text: str = ""


def is_a_roll(entry: CurrentEntry) -> bool:
    """Say whether an entry belongs in the roll audit: it rolls a move, or on a table."""
    return bool(((made := entry.first(MoveMade)) and made.roll) or entry.first(TableRolled))


def between(
    timeline: Timeline, after: int = 0, upto: int | None = None, *, rolls_only: bool = False
) -> Iterator[Account]:
    """Yield the account of each entry in (after, upto], oldest first. It needs no index."""
    narrator, rerolls = Narrator(timeline), Rerolls()
    for entry in timeline.entries(after, upto):
        if not rolls_only or is_a_roll(entry):
            account = narrator.account(entry)
            account.rerolls = rerolls.see(attempt_in(narrator.state, entry))
            yield account


def log(
    timeline: Timeline, wanted: Filter, *, rolls_only: bool = False, last: int | None = None, before: int = 0
) -> Iterator[Account]:
    """Yield the entries that pass, or the `last` so many of them, oldest first; perhaps only `before` one.

    A correction shows wherever the entry that it corrects does.
    """
    upto = min(before - 1, timeline.head) if before else timeline.head
    if any(wanted):
        return _filtered(timeline, wanted, rolls_only, last, upto)
    if last is None:
        return between(timeline, 0, upto, rolls_only=rolls_only)
    return _latest(timeline, rolls_only, last, upto)


def _latest(timeline: Timeline, rolls_only: bool, last: int, upto: int) -> Iterator[Account]:
    """It reads no further back than it must."""
    span = 8 * last + 64
    while True:
        after = max(upto - span, 0)
        found = deque(between(timeline, after, upto, rolls_only=rolls_only), maxlen=last)
        if len(found) == last or not after:
            return iter(found)
        span *= 16


def _filtered(
    timeline: Timeline, wanted: Filter, rolls_only: bool, last: int | None, upto: int
) -> Iterator[Account]:
    from projections.index import reading, rows  # the prompt and the pages import this module to record

    parts = {"who": wanted.who, "move": wanted.move, "band": wanted.band, "kind": wanted.kind}
    labels = [f"{part}:{value}" for part, value in parts.items() if value]
    labels += [f"roller:{wanted.who}"] if rolls_only else []
    query = f"{_PASSING} AND entry IN (SELECT rowid FROM search_fts(:labels))" if labels else _PASSING
    parameters = {
        "sessions": json.dumps(list(wanted.sessions)),
        "since": wanted.since,
        "until": wanted.until or "~",  # which sorts after any date
        "text": rows.folded(wanted.text),
        "labels": rows.labelled(labels),
    }
    if not (rolls_only or wanted.kind):
        query = _WITH_CORRECTIONS.format(query)
    with reading.index_of(timeline) as index:
        numbers = sorted(number for (number,) in index.execute(query, parameters) if number <= upto)
        rerolls = reading.rerolls(index)
    narrator = Narrator(timeline)
    for entry in reading.entries_at(timeline, reading.last_of(numbers, last)):
        account = narrator.account(entry)
        account.rerolls = rerolls.get(entry.number, 0)
        yield account
