"""Finding names and entries by a few remembered words, in any order and any spelling of their accents."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.domain import names
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.index.word_sieve import sifted_for
from projections.sheets import sheets
from projections.sheets.listing import Listed, listed
from projections.words import wording
from projections.words.letters import plain

_ASKING = frozenset(("what", "who", "where", "which", "when", "was", "is", "that", "this", "called", "named"))


class Found(NamedTuple):
    names: list[Listed]
    entries: list[Account]


class Query:
    """Each of its words must start a word of the text. A plural finds its singular."""

    def __init__(self, typed: str) -> None:
        words = re.findall(r"\w+", plain(re.sub(r"['’]s\b", "", typed)))
        telling = [word for word in words if word not in _ASKING and word not in names.SMALL_WORDS]
        if not words:
            raise Refusal("empty", "Find what?", "Give a word or two, such as innkeeper.")
        self.words = telling or words
        self._patterns = list(map(_pattern, self.words))

    def matches(self, texts: Iterable[str]) -> bool:
        text = plain(" ".join(texts))
        return all(pattern.search(text) for pattern in self._patterns)


def _pattern(word: str) -> re.Pattern[str]:
    if unicodedata.east_asian_width(word[0]) == "W":  # such scripts have no spaces
        return re.compile(re.escape(word))
    singular = rf"|{re.escape(word[:-1])}\b" if len(word) > 3 and word.endswith("s") else ""
    return re.compile(rf"\b(?:{re.escape(word)}{singular})")


def _description(state: State, character: Character) -> Iterator[str]:
    yield from (character.name, *character.former_names, character.playbook, wording.kind(character.kind))
    yield from (value for value in character.values.values() if isinstance(value, str))
    if cast := character.values.get("cast"):
        yield sheets.by_todays_names(state, str(cast))


def _every_name(state: State, who: Iterable[str]) -> Iterator[str]:
    for character in filter(None, map(state.characters.get, who)):
        yield from (character.name, *character.former_names)


def find(timeline: Timeline, typed: str) -> Found:
    """The entries that stand, in the story's order. One that names someone answers to all their names."""
    query, state, narrator = Query(typed), timeline.state(), Narrator(timeline)
    known = timeline.known()
    fitting = (sheet for sheet in state.all_ever() if query.matches(_description(state, sheet)))
    named = [listed(state, sheet, known) for sheet in fitting]
    entries = []
    for standing in sifted_for(timeline, query.words).story():
        if standing.events and not standing.undone_by:
            account = narrator.told(standing.number, standing.events)
            who = (
                *narrator.named_in(standing),
                *(name.id for deed in account.deeds for name in deed.mentions()),
            )
            if query.matches((*account.words(), *_every_name(state, who))):
                entries.append(narrator.completed(account, standing))
    return Found(named, entries)
