"""Mending the players' view of entries in format version 1, where that takes more than the entry itself."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.domain import ids, names
from ledger.domain.events import Event
from ledger.domain.parts import Detail, Term
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.mechanics.features import announced_kind
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.moves.commands import MakeMove
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.sheets.events import FeatureWritten, Removed, Tally


def announced(entry: CurrentEntry, events: Iterable[Event], known: State) -> Iterable[Event]:
    """Return the events with the line that a secret roll always leaves, and its removal, in the open."""
    return [_announced(entry, event, known) for event in events] if entry.secret else events


def _announced(entry: CurrentEntry, event: Event, known: State) -> Event:
    is_covert = isinstance(entry.command, MakeMove) and entry.command.covert
    if isinstance(event, FeatureWritten) and not is_covert and (made := entry.first(MoveMade)):
        move = known.rules.moves.get(made.move)
        if move and (kind := announced_kind(move, made.move)):
            return replace(event, kind=kind, secret=False)
    if isinstance(event, Removed) and (character := known.characters.get(event.who)):
        label = character.lines.get(event.id)
        if label and label.entry in known.withheld.entries:
            return replace(event, secret=False)
    return event


def secret_words(known: State) -> frozenset[str]:
    """Return each way in which version 1 could spell something that the players don't know."""
    secret = set()
    for who, withheld in known.withheld.lines.items():
        character = known.characters.get(who)
        for line, name in withheld.items():
            if name and not (character and line in character.lines):
                secret |= {names.fold(name), names.fold(line.replace(":", " ")), line.replace(":", ".")}
    public = {character.key for character in known.characters.values()}
    public |= {names.fold(label.name) for c in known.characters.values() for label in c.lines.values()}
    public |= {name for sheet in known.rules.fields.values() for name in sheet}
    return frozenset(secret - public - {""})


def unquoted(events: Iterable[Event], secret: frozenset[str]) -> Iterator[Event]:
    """Yield the events without the words that version 1 copied into them from a secret."""

    def kept(words: str) -> str:
        return "" if words and names.fold(words) in secret else words

    def kept_terms(terms: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(replace(term, reason=kept(term.reason) or "situation") for term in terms)

    for event in events:
        match event:
            case Tally() if event.reason:
                yield replace(event, reason=kept(event.reason))
            case MoveMade() if event.about:
                yield replace(event, about=kept(event.about))
            case HarmSuffered() if event.terms:
                yield replace(event, terms=kept_terms(event.terms))
            case OptionPicked() if event.detail.words and not ids.is_id(event.detail.words):
                named, _, typed = event.detail.words.partition("=")
                yield event if kept(named) else replace(event, detail=Detail(words=typed))
            case _:
                yield event
