"""Finding names and entries by a few remembered words, in any order and any spelling of their accents."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.domain import names
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.index import reading
from projections.index.rows import term, words_in
from projections.sheets import sheets
from projections.sheets.listing import Listed, listed
from projections.words import wording
from projections.words.letters import plain

_ASKING = frozenset(("what", "who", "where", "which", "when", "was", "is", "that", "this", "called", "named"))


class Found(NamedTuple):
    """`entries` are the last of the `total` that match, in the story's order."""

    names: list[Listed]
    entries: list[Account]
    total: int = 0


class Query:
    """Each of its words must start a word of the text. A plural finds its singular.

    A word in a script that has no spaces may be anywhere in the text.
    """

    def __init__(self, typed: str) -> None:
        words = re.findall(r"\w+", plain(re.sub(r"['’]s\b", "", typed)))
        telling = [word for word in words if word not in _ASKING and word not in names.SMALL_WORDS]
        if not words:
            raise Refusal("empty", "Find what?", "Give a word or two, such as innkeeper.")
        self._unspaced = [word for word in telling or words if unicodedata.east_asian_width(word[0]) == "W"]
        self._starts = {word: _singular(word) for word in telling or words if word not in self._unspaced}

    def matches(self, texts: Iterable[str]) -> bool:
        """Say whether these texts, taken together, have all the words."""
        words = words_in(texts)
        return all(any(part in word for word in words) for part in self._unspaced) and all(
            singular in words or any(word.startswith(start) for word in words)
            for start, singular in self._starts.items()
        )

    def entries_in(self, index: sqlite3.Connection) -> list[int]:
        """Return the entries whose words match, in the story's order."""
        starts = (f'words:("{term(start)}"* OR "{term(one)}")' for start, one in self._starts.items())
        query = f"""
            SELECT entry FROM search JOIN story USING (entry)
            WHERE NOT EXISTS (SELECT 1 FROM json_each(:unspaced) WHERE NOT instr(words, value))
            {"AND entry IN (SELECT rowid FROM search_fts(:starts))" if self._starts else ""} ORDER BY place
        """
        parameters = {"unspaced": json.dumps(list(map(term, self._unspaced))), "starts": " AND ".join(starts)}
        return [number for (number,) in index.execute(query, parameters)]


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def _description(state: State, character: Character) -> Iterator[str]:
    yield from (character.name, *character.former_names, character.playbook, wording.kind(character.kind))
    yield from (value for value in character.values.values() if isinstance(value, str))
    if cast := character.values.get("cast"):
        yield sheets.by_todays_names(state, str(cast))


def find(timeline: Timeline, typed: str, last: int | None = None) -> Found:
    """Return the sheets and the standing entries that match, or only the `last` so many of the entries."""
    query, state, known = Query(typed), timeline.state(), timeline.known()
    fitting = (sheet for sheet in state.all_ever() if query.matches(_description(state, sheet)))
    with reading.index_of(timeline) as index:
        numbers = query.entries_in(index)
    shown = reading.entries_at(timeline, reading.last_of(numbers, last))
    accounts = list(map(Narrator(timeline).account, shown))
    return Found([listed(state, sheet, known) for sheet in fitting], accounts, len(numbers))
