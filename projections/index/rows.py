"""The rows that the index holds for one entry, made from its account."""

import json
import re
import string
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ledger.domain import fields, ids, names
from ledger.domain.phrases import WORD
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics.moves.events import MoveMade
from projections.entries.account import Account, RollView
from projections.entries.linking import Link, Linker
from projections.entries.narrator import Narrator, local_day
from projections.index.changes import Change
from projections.index.labels import event_name, labels_of
from projections.index.rerolls import attempt_in
from projections.index.schema import Row, split
from projections.words.letters import plain

_UNBROKEN = str.maketrans({sign: chr(0xE000 + ord(sign)) for sign in string.punctuation + " "})


class NotingLinker(Linker):
    """Notes the words that it looks through for names, since a name that is given later may be among them."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._words: list[str] = []

    def _links(self, text: str, entry: int) -> tuple[Link, ...]:
        self._words += map(names.fold, re.findall(WORD, text))
        return super()._links(text, entry)

    def take_words(self) -> list[str]:
        """Return those since the last call, each once."""
        words, self._words = list(dict.fromkeys(self._words)), []
        self.links.cache_clear()
        return words


@lru_cache(maxsize=4096)
def term(text: str) -> str:
    """Return a word or a label as one token for FTS5, whose `ascii` tokenizer keeps all that is not ASCII."""
    return text if text.isalnum() else text.translate(_UNBROKEN)


def labelled(labels: Iterable[str]) -> str:
    """Return the query of `search_fts` for entries that have all these labels."""
    return " ".join(f'labels:"{term(label)}"' for label in labels)


def words_in(texts: Iterable[str]) -> list[str]:
    """Return the words of these texts as `find` compares them, each once."""
    return list(dict.fromkeys(re.findall(r"\w+", plain(" ".join(texts)))))


def folded(text: str) -> bytes:
    """Return a text in the form in which the log's filter compares it."""
    return names.fold.__wrapped__(text).encode(errors="surrogatepass")


def rows_of(narrator: Narrator, linker: NotingLinker, entry: CurrentEntry, place: int) -> Iterator[Row]:
    """Yield the rows for an entry that the narrator's audience can see. The linker is the narrator's."""
    state, number = narrator.state, entry.number
    account, named = narrator.told(number, entry.events), narrator.named_in(entry)
    stands = entry.events and not entry.undone_by
    words = words_in((*account.words(), *_every_name(state, account, named))) if stands else []
    account = narrator.completed(account, entry)
    labels = (*labels_of(narrator, entry, account), *(f"linked:{word}" for word in linker.take_words()))
    corrected_by = list(filter(None, (entry.undone_by, *entry.revised_by)))
    yield "search", (
        number, account.date, local_day(account.at),
        json.dumps(corrected_by) if corrected_by else None, folded(" ".join(account.words())),
        " ".join(map(term, words)), " ".join(map(term, labels)),
    )  # fmt: skip
    yield "entries", _entry(account, place)
    for who in () if entry.undone_by else named:
        yield "mentions", (None, number, state.name(who), _key(state, who))
    if account.roll and (made := entry.first(MoveMade)) and made.roll:
        yield from _roll(account, account.roll, _key(state, made.who))
    if attempt := attempt_in(state, entry):
        yield "attempts", attempt


def change_rows(narrator: Narrator, number: int, changes: list[Change]) -> Iterator[Row]:
    """Yield the rows for an entry's changes to fields, under today's names."""
    state = narrator.state
    for change in changes:
        event, before, after = change.event, change.before, change.after
        amount = after - before if isinstance(after, int) and isinstance(before, int) else None
        (deed,) = narrator.deeds([event])
        yield "changes", (
            None, number, state.session_number(number) or None, state.name(change.who),
            _key(state, change.who), fields.typed_id(state, change.field), event_name(event), amount,
            *split(after), deed.why or None, event.secret,
        )  # fmt: skip


def _every_name(state: State, account: Account, named: list[str]) -> Iterator[str]:
    """An entry that names someone answers to all their names."""
    mentioned = (name.id for deed in account.deeds for name in deed.mentions())
    for character in filter(None, map(state.characters.get, dict.fromkeys((*named, *mentioned)))):
        yield from (character.name, *character.former_names)


def _key(state: State, who: str) -> int | None:
    """A foreign key that would point at someone undone or hidden is null."""
    return ids.serial(who) if who in state.characters else None


def _entry(v: Account, place: int) -> tuple[object, ...]:
    details = "; ".join((*v.picked, *map(str, v.details), *(step.text for step in v.revisions if step.parts)))
    return (
        v.entry, v.session or None, v.date, v.at, v.author or None, v.kind, v.who or None,
        v.target or None, v.summary, v.text or None, details or None, v.on or None, v.undone,
        bool(v.changed_by), v.secret, place, v.after or None, v.prep,
    )  # fmt: skip


def _roll(v: Account, roll: RollView, roller: int | None) -> Iterator[Row]:
    first, second, *_ = (*roll.dice, None, None)
    yield "rolls", (
        v.entry, v.session or None, v.date, v.who, roller, v.move, v.move_name,
        v.target or None, first, second, roll.sum, roll.modifier, roll.total, roll.band, roll.source,
        v.undone, bool(v.changed_by), None, v.secret, roll.expression, " ".join(map(str, roll.dice)) or None,
    )  # fmt: skip
    for modifier in roll.modifiers:
        yield "modifiers", (None, v.entry, modifier.amount, modifier.reason, modifier.by or None)
