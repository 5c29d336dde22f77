"""Saying why a line can't be read: which word has no place, and what would fit there."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from cli import registry
from cli.output.remedies import word
from cli.prompt.grammar import english, vocabulary
from cli.prompt.grammar.parser import Parser
from cli.prompt.grammar.terms import Finder
from ledger.domain import limits, names
from ledger.domain.errors import Refusal

_WIDTH = 72
_SORTS = 6
_WRITE_IT = "To write it down as it is, start it with note."


class Unplaced(Refusal):
    """It `is_telling` if the line made some sense before that word."""

    is_telling = False


def offers(finders: Iterable[Finder]) -> dict[str, list[str]]:
    """By what they are. A sort of which the campaign has none is left out."""
    found: dict[str, dict[str, None]] = {}
    for finder in finders:
        words = dict.fromkeys(finder.offers()) if finder.offers else {}
        if finder.what and (words or not finder.offers):
            found.setdefault(finder.what, {}).update(words)
    return {what: list(words) for what, words in found.items()}


def _listed(wanted: dict[str, list[str]]) -> Iterator[str]:
    """A line for each sort that has words, and one for the rest."""
    for what, words in [(what, words) for what, words in wanted.items() if words][:_SORTS]:
        line = f"  {what}: {', '.join(map(word, words))}"
        yield line if len(line) <= _WIDTH else line[:_WIDTH].rpartition(", ")[0] + ", …"
    if others := [what for what, words in wanted.items() if not words][:4]:
        yield f"  {'; '.join(others)}"


def a_question() -> Unplaced:
    """Return the refusal for a line that reads as a question."""
    return Unplaced(
        "unplaced", "That reads as a question, so nothing is recorded.", "To look: sheet, find, rules."
    )


def unplaced(parser: Parser) -> Unplaced:
    """Return the refusal for a line with no reading, which says where the parser stopped."""
    tokens, search = parser.tokens, parser.search
    if search.furthest < len(tokens):
        error = _at_a_word(parser, max(search.furthest, 0))
    elif wanted := list(_listed(offers(search.lacking))):
        error = Unplaced("unplaced", "That needs more.", "Add:", *wanted)
    else:
        advice = "Say who does what, with any dice or amount. Type help for examples."
        error = Unplaced("unplaced", "Can't tell what to record from that.", advice, _WRITE_IT)
    error.is_telling = search.furthest > 1 and not any(token.kind == "flag" for token in tokens)
    return error


def _at_a_word(parser: Parser, place: int) -> Unplaced:
    tokens, wanted = parser.tokens, offers(parser.search.fitting)
    is_first = all(token.is_idle for token in tokens[:place])
    if is_first and tokens[0].stem in english.PERSONS:
        return Unplaced("unplaced", "Who is '{word}'?", "Give their name.", word=tokens[0].text)
    typed = tokens[place].text[: limits.NAME]
    known = [
        *(name for words in wanted.values() for name in words),
        *(registry.first_words() if is_first else ()),
    ]
    hints = [*_slips(typed, known), *_whose_it_is(parser, place)]
    if is_first:
        hints += ["Start with a name, a command or an open option.", _WRITE_IT]
    elif fitting := list(_listed(wanted)):
        hints += ["What fits there:", *fitting]
    return Unplaced("unplaced", "Can't place '{word}'.", *hints or ["Leave it out.", _WRITE_IT], word=typed)


def _slips(typed: str, known: list[str]) -> Iterator[str]:
    key = names.fold(typed)
    by_part = {part: name for name in known for part in names.fold(name).split("-")}
    by_part |= {names.fold(name): name for name in known}
    alike = [part for part in by_part if part[:1] == key[:1]]
    if key not in by_part and (close := get_close_matches(key, alike, n=2, cutoff=0.7)):
        yield f"Did you mean {names.either(dict.fromkeys(by_part[part] for part in close))}?"


def _whose_it_is(parser: Parser, place: int) -> Iterator[str]:
    """For a move that follows the name of someone who can't make one."""
    scope, tokens = parser.scope, parser.tokens
    named = [
        scope.who(found.value).sheet for at in range(place) for found in scope.character.find(tokens, at)
    ]
    for pc in scope.state.active("pc")[:1]:
        if named and named[0].kind != "pc" and any(vocabulary.moves(scope, pc).find(tokens, place)):
            yield f"Only PCs make moves, and {named[0].name} is none."
