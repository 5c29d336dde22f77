"""Those whom the players don't know of, the names that they have yet to hear, and how play meets prep."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger.domain import ids, targets
from ledger.domain.events import Event, evolve, whose
from ledger.domain.marks import REFERENCE, marked
from ledger.domain.mentions import is_written_as_a_name
from ledger.domain.phrases import Phrase, Text, key_of
from ledger.domain.state import Character, State
from ledger.domain.withheld import HiddenName, Stranger
from ledger.entry import CurrentEntry
from ledger.history.visibility.wording import typed_words
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.mechanics.story.transcripts import Transcribe


def keep_track(known: State, event: Event, *, is_prep: bool) -> None:
    """Note an arrival, a new name or a retirement that the players don't see."""
    withheld, who = known.withheld, whose(event)
    stranger = withheld.strangers.get(who)
    if isinstance(event, CharacterAdded):
        withheld.strangers[who] = Stranger(event.kind, event.name)
        withheld.unmet.update([who] if is_prep else ())
    elif isinstance(event, CharacterRetired) and stranger:
        withheld.strangers[who] = replace(stranger, retired=True)
    elif isinstance(event, CharacterRenamed) and stranger and is_prep:
        _forget_prepared_name(known, who)
        withheld.strangers[who] = replace(stranger, name=event.name)
    if isinstance(event, CharacterAdded | CharacterRenamed) and (key := key_of(event.name)):
        hidden = HiddenName(event.name, who, is_prep and who in withheld.unmet)
        withheld.names[key[0]] = (*withheld.names.get(key[0], ()), hidden)


def _forget_prepared_name(known: State, who: str) -> None:
    table = known.withheld.names
    for first in key_of(known.withheld.strangers[who].name)[:1]:
        if rest := tuple(name for name in table.pop(first, ()) if not (name.is_prep and name.who == who)):
            table[first] = rest


def sheet_of(known: State, who: str) -> Character | None:
    """Return the players' sheet for a character, or a blank one for a stranger."""
    stranger = known.withheld.strangers.get(who)
    return Character(who, stranger.kind, stranger.name, "") if stranger else known.characters.get(who)


def hidden_names_in(
    known: State, words: str, *, new: Iterable[str] = ()
) -> Iterator[tuple[HiddenName, Phrase]]:
    """Find each whole name that the players don't know, unless it is part of one that they do.

    The names of those who are `new` explain nothing.
    """
    table, text = known.withheld.names, Text(words)
    found = [
        (hidden, phrase)
        for first in dict.fromkeys(text.keys)
        for hidden in table.get(first, ())
        for phrase in text.find(key_of(hidden.name))
    ]
    if found:
        sheets = (sheet for who, sheet in known.characters.items() if who not in new)
        every_name = {name for sheet in sheets for name in (sheet.name, *sheet.former_names)}
        familiar = [phrase for name in every_name for phrase in text.find(key_of(name))]
        yield from (pair for pair in found if not any(pair[1].is_within(other) for other in familiar))


def named_by(known: State, entry: CurrentEntry, events: Sequence[Event]) -> Iterator[str]:
    """Yield those whom these events of an entry refer to, and the prep that the GM's words in them name."""
    for event in events:
        if not isinstance(event, CharacterRetired):
            yield from (who for reference in marked(event, REFERENCE) for who in ids.made_ones_in(reference))
    if not (entry.original.seat or isinstance(entry.command, Transcribe)):
        yield from named_in(known, typed_words(entry.command, events))


def named_in(known: State, texts: Iterable[str]) -> Iterator[str]:
    """Yield the prep that these texts name. A name that is also a plain word must be written as a name."""
    for text in texts:
        for hidden, at in hidden_names_in(known, text):
            stranger = known.withheld.strangers.get(hidden.who) if hidden.is_prep else None
            if stranger and is_written_as_a_name(text, at, hidden.name, stranger.kind):
                yield hidden.who


def meet(known: State, named: Iterable[str], number: int) -> None:
    """Give the players the names of whichever of these are prep, and of the copies that came with them."""
    withheld = known.withheld
    for who in list(named):
        if who in withheld.unmet:
            wave = (other for other in withheld.unmet if _wave(known, other) == _wave(known, who))
            for other in sorted(wave, key=ids.serial):
                _introduce(known, other, number)


def _wave(known: State, who: str) -> tuple[int, str]:
    return ids.entry_of(who), targets.copied_from(known.withheld.strangers[who].name) or who


def _introduce(known: State, who: str, number: int) -> None:
    _forget_prepared_name(known, who)
    stranger = known.withheld.strangers.pop(who)
    known.withheld.unmet.remove(who)
    known.withheld.met[who] = number
    gone = [CharacterRetired(who)] if stranger.retired else []
    evolve(known, [CharacterAdded(who, stranger.kind, stranger.name), *gone], number)
    known.characters[who] = replace(known.characters[who], only_named=True)


def with_all_met(known: State) -> State:
    """Return the players' state as it would be if play had met all of the prep."""
    if not known.withheld.unmet:
        return known
    state = known.copy()
    for who in sorted(known.withheld.unmet, key=lambda who: (ids.entry_of(who), ids.serial(who))):
        _introduce(state, who, 0)
    return state
