"""The shorthand: a name, and then ids or unique starts of ids. In such a line a word has no other sense."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cli.prompt.reader import english, vocabulary
from cli.prompt.reader.lexicon import Term
from cli.prompt.reader.tokens import Token
from cli.prompt.reader.words import Word, scan
from ledger.domain import fields, names
from ledger.domain.errors import Refusal
from ledger.domain.state import Character, State
from projections.table import offers

_SIGNS = "+-−–"
_NO_ID = re.compile(rf"(?i)[#x{re.escape(_SIGNS)}]?[0-9][0-9,.]*[a-f]?|adv|dis|secret|last|[\w-]+:.+")
_IN_FULL = ("dead", "defeated")

Ids = dict[range, Term]
"""What each id is, by its place in the line."""


class _NotShorthand(Exception):
    """A word is no id, or is the start of several."""


def named(typed: str, state: State) -> Character | None:
    """Return whoever in play a line starts with, if anyone. A name that several share is refused."""
    in_play = [(sheet.name, sheet.id) for sheet in state.active()]
    return state.find(typed) if names.matches(typed, in_play) or names.by_any_word(typed, in_play) else None


def ids_in(line: str, state: State) -> Ids:
    """Return the ids in a line of shorthand, and none for any other line."""
    every = list(scan(line.partition(" --")[0]))
    words = [word for word in every if not (word.quoted or _NO_ID.fullmatch(word.text))]
    if not words[1:] or words[0] is not every[0] or (_is_english(words[0]) and words[0].text != "a"):
        return {}
    with suppress(Refusal, _NotShorthand):
        if sheet := named(words[0].text, state):
            found = _after_the_name(state, sheet, words[1:], is_an_amount=every[1].text[:1] in _SIGNS)
            return {range(words[0].end): Term("WHO", sheet.name, "", of=sheet.kind), **dict(found)}
    return {}


def with_ids(tokens: Iterable[Token], ids: Ids, line: str) -> Iterator[Token]:
    """Yield the tokens, with one word for each id."""
    for token in tokens:
        place = next((place for place in ids if token.start in place), None)
        if place is None:
            yield token
        elif token.start == place.start:
            yield Token("word", line[place.start : place.stop], place.start, place.stop, ids[place].value, "")


def _after_the_name(
    state: State, sheet: Character, words: list[Word], *, is_an_amount: bool
) -> Iterator[tuple[range, Term]]:
    """A move and a hold may share an id, and then a sign before it says which."""
    rules, (head, *rest) = state.rules, words
    among: list[Term] = []
    if head.text.lower() in ("hit", "buy"):
        among += (*_people(state), *_terms("ITEM", offers.items(state, sheet)))
        among += (*_terms("TAG", rules.tags), *_terms("SOAK", rules.harm.npc_soaks))
    else:
        moves = _terms("MOVE", rules.moves if sheet.kind == "pc" and not is_an_amount else ())
        own = (name for name in fields.every(state, sheet) if is_an_amount or name not in rules.moves)
        place, term = _one(head, [*moves, *_terms("FIELD", own), *_terms("OPTION", offers.answers(state))])
        if term.kind == "OPTION" or (term.kind == "FIELD" and term.value in (rules.bound("harm"), "damage")):
            raise _NotShorthand
        if term.kind == "MOVE":
            among += _of_a_move(state, sheet, term.value, head)
        yield place, term
    yield from (_one(word, among, is_the_last=word is words[-1]) for word in rest)


def _of_a_move(state: State, sheet: Character, key: str, typed: Word) -> list[Term]:
    """All that can follow a move."""
    move = state.rules.move(key)
    options = offers.option_words(state, sheet, move.all_options())
    if move.choose_first and typed.text.lower() in options:  # `pip aid` is the move and its pick
        raise _NotShorthand
    used = {*offers.holds(state, sheet), *offers.move_marks(state, sheet, move)} - {*options}
    staked = [move.stake.field] if move.stake else []
    return [
        *_terms("MODIFIER", (line.id for line in move.modifiers), key),
        *_terms("OPTION", options, key),
        *_terms("FIELD", (*used, *fields.stats(state, sheet), *staked)),
        *_people(state),
        *_terms("ITEM", offers.items(state, sheet) if move.can("produce") else ()),
    ]


def _people(state: State) -> list[Term]:
    return [Term("WHO", one.name, word, of=one.kind) for one in state.active() for word in one.name.split()]


def _terms(kind: str, ids: Iterable[str], of: str = "") -> list[Term]:
    return [Term(kind, key, key, of=of) for key in ids]


def _one(word: Word, terms: list[Term], *, is_the_last: bool = False) -> tuple[range, Term]:
    """A word of English is taken for the start of an id only after all else: `bryn evade 3,4 for`."""
    typed = word.text.lstrip(_SIGNS)
    found = {term._replace(text="") for term in names.matches(typed, ((term.text, term) for term in terms))}
    if len(found) != 1:
        raise _NotShorthand
    (term,) = found
    may_be_cut = term.value not in _IN_FULL and (not _is_english(word) or (is_the_last and len(typed) > 2))
    if not (may_be_cut or names.fold(typed) == names.fold(term.value)):
        raise _NotShorthand
    return range(word.end - len(typed), word.end), term


def _is_english(word: Word) -> bool:
    stem = english.stem(word.text.lower())
    return stem in english.SMALL | english.VAGUE or vocabulary.of_english().has(stem)
