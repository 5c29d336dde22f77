"""Finding the things that a campaign offers among a line's tokens."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from cli import registry
from cli.prompt.grammar import english
from cli.prompt.grammar.tokens import Token, Tokens
from ledger.domain import names

# What it costs to take words for a thing. Of a line's readings, the cheapest is what it means.
SPAN = 10
PART = 3
CLIPPED = 4
RECALLED = 5
UNLIKELY = 40

# In a terse line, the rank of each match: a whole name of up to five words, its start, or a later word.
LONGEST_NAME = 5
PREFIX = LONGEST_NAME
LATER_WORD = PREFIX + 1

_HARM = frozenset(("harm", "damage"))


class Found(NamedTuple):
    """A value, read from the tokens before `end`."""

    end: int
    value: str
    cost: int = SPAN


class Finder(NamedTuple):
    """Finds one sort of thing at a token. `what` is its name in a refusal, and `offers` are for Tab."""

    what: str
    find: Callable[[Tokens, int], Iterable[Found]]
    offers: Callable[[], Iterable[str]] | None = None

    def called(self, what: str) -> "Finder":
        """Return the same finder under another description."""
        return self._replace(what=what)

    def unlisted(self) -> "Finder":
        """For what is too rare to be worth suggesting."""
        return Finder("", self.find)

    def changed(self, change: Callable[[Found], Found | None]) -> "Finder":
        """Return a finder whose matches pass through `change`, which may drop them."""
        return self._replace(find=lambda tokens, at: filter(None, map(change, self.find(tokens, at))))

    def only(self, is_wanted: Callable[[str], bool]) -> "Finder":
        """Return a finder of the matches whose values are wanted."""
        return self.changed(lambda found: found if is_wanted(found.value) else None)

    def in_full(self) -> "Finder":
        """In a terse line, only by a whole name."""
        return self.changed(lambda found: found if found.cost < PREFIX else None)

    def giving(self, value: Callable[[str], str]) -> "Finder":
        """Return a finder whose values pass through this function."""
        return self.changed(lambda found: found._replace(value=value(found.value)))

    def dearer(self, more: int) -> "Finder":
        """Return a finder whose matches cost this much more."""
        return self.changed(lambda found: found._replace(cost=found.cost + more))

    def costing(self, cost: int) -> "Finder":
        """Return a finder whose matches all have this cost."""
        return self.changed(lambda found: found._replace(cost=cost))

    def where(self, can_start: Callable[[Tokens, int], bool]) -> "Finder":
        """Return a finder that looks only where a match can start."""
        return self._replace(find=lambda tokens, at: self.find(tokens, at) if can_start(tokens, at) else ())


NOTHING = Finder("", lambda tokens, at: ())


class Term(NamedTuple):
    """A thing goes by its `names`, or some of their words; and by its `aliases`, said in full.

    Any telling words of its `hints` call it to mind. A terse line knows only the names.
    """

    value: str
    names: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()


def among(what: str, terms: Iterable[Term | str], *, terse: bool = False, whole: bool = False) -> Finder:
    """Return a finder of these terms, of which a plain word is one that has no other name.

    With `whole`, part of a name won't do in plain English.
    """
    index = _index(tuple(terms), whole)
    return Finder(what, index.find_terse if terse else index.find_plain, index.offers)


@lru_cache(maxsize=512)
def phrases(what: str, text: str, value: str = "") -> Finder:
    """Any of the phrases in a text that has commas between them. Each gives that value, or else itself."""
    said = [phrase.strip() for phrase in text.split(",") if phrase.strip()]

    @cache
    def table() -> dict[str, list[tuple[str, list[str]]]]:
        found: dict[str, list[tuple[str, list[str]]]] = {}
        for phrase in said:
            stems = list(map(english.stem, english.words_of(phrase) or [phrase]))
            found.setdefault(stems[0], []).append((phrase, stems))
        return found

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        for phrase, stems in table().get(tokens[at].stem, ()):
            if end := _end_of_phrase(tokens, at, stems):
                yield Found(end, value or phrase)

    return Finder(what, find)


def _end_of_phrase(tokens: Tokens, at: int, stems: list[str]) -> int:
    """Articles may come between its words."""
    for wanted in stems:
        while at < len(tokens) and tokens[at].stem != wanted and tokens[at].stem in english.ARTICLES:
            at += 1
        if at == len(tokens) or tokens[at].stem != wanted:
            return 0
        at += 1
    return at


def either(what: str, *finders: Finder) -> Finder:
    """Return a finder of whatever any of these finds."""
    offering = [finder.offers for finder in finders if finder.offers]
    return Finder(
        what,
        lambda tokens, at: (found for finder in finders for found in finder.find(tokens, at)),
        (lambda: (word for offer in offering for word in offer())) if offering else None,
    )


@lru_cache(maxsize=1024)
def is_a_slip(word: str, known: frozenset[str]) -> bool:
    """Whether a word is nearly one of these. A slip seldom changes the first letter and the last."""
    alike = (other for other in known if other[:1] == word[:1] or other[-1:] == word[-1:])
    as_long = (other for other in alike if len(other) > 3 and abs(len(other) - len(word)) < 3)
    return word not in known and bool(names.close_to(word, as_long))


class _Name(NamedTuple):
    value: str
    words: tuple[str, ...]
    stems: tuple[str, ...]
    whole: bool


class _Index:
    def __init__(self, terms: tuple[Term | str, ...], whole: bool) -> None:
        self._terms = [Term(term, (term,)) if isinstance(term, str) else term for term in terms]
        self._whole = whole
        self._called = lru_cache(maxsize=16)(lambda typed: names.matches(typed, self._keys))

    def offers(self) -> list[str]:
        return [term.names[0] for term in self._terms if term.names]

    @cached_property
    def _keys(self) -> list[tuple[str, str]]:
        return [(names.fold(name), term.value) for term in self._terms for name in term.names]

    def find_terse(self, tokens: Tokens, at: int) -> Iterator[Found]:
        if tokens[at].kind not in ("word", "quoted", "dice"):
            return
        for count in range(min(len(tokens) - at, LONGEST_NAME), 0, -1):
            typed = names.fold(" ".join(token.text for token in tokens[at : at + count]))
            yield from (
                Found(at + count, value, LONGEST_NAME - count) for key, value in self._keys if key == typed
            )
        started = self._called(typed)
        later = self._by_later_word(typed)
        yield from (Found(at + 1, value, PREFIX) for value in started)
        yield from (Found(at + 1, value, LATER_WORD) for value in later)
        if (several := started or later)[1:] and tokens[at + 1 :]:  # the next word may settle it: read person
            settled = [value for value in self._by_later_word(tokens[at + 1].key) if value in several]
            if len(settled) == 1:
                yield Found(at + 2, settled[0], PREFIX if started else LATER_WORD)

    def _by_later_word(self, typed: str) -> list[str]:
        """By the word that people remember: aggro, risk, Sexton."""
        later = ((part, value) for key, value in self._keys if "." not in key for part in key.split("-")[1:])
        return names.matches(typed, later) if len(typed) > 3 else []

    @cached_property
    def _names(self) -> dict[str, list[_Name]]:
        """Under each of their stems, and under the first three letters of each of their words."""
        found: dict[str, list[_Name]] = {}
        for term in self._terms:
            for text, whole in (*((n, self._whole) for n in term.names), *((a, True) for a in term.aliases)):
                name = _Name(term.value, *_content(text), whole)
                for key in {*name.stems, *(word[:3] for word in name.words)}:
                    found.setdefault(key, []).append(name)
        return found

    @cached_property
    def _bags(self) -> list[tuple[str, frozenset[str]]]:
        return [
            (term.value, frozenset(stem for text in (*term.names, *term.hints) for stem in _sense(text)))
            for term in self._terms
            if term.hints
        ]

    def find_plain(self, tokens: Tokens, at: int) -> Iterator[Found]:
        token = tokens[at]
        if token.kind == "quoted":
            yield from (Found(at + 1, value) for value in self._called(token.text))
            return
        stem = next(iter(_content(token.text)[1]), "") if token.has_digits else token.stem
        for name in dict.fromkeys((*self._names.get(stem, ()), *self._names.get(token.key[:3], ()))):
            yield from _by_name(name, tokens, at)
        for value, bag in self._bags:
            yield from _by_hints(value, bag, tokens, at)


_index = lru_cache(maxsize=256)(_Index)


@lru_cache(maxsize=8192)
def _content(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words of a name that are more than glue, and their stems."""
    words = english.words_of(name)
    kept = [word for word in words if english.stem(word) not in english.GLUE] or list(words)
    return tuple(map(names.unaccented, kept)), tuple(map(english.stem, kept))


def _sense(text: str) -> Iterator[str]:
    """Its stems, and each pair of neighbours.

    Those after a negation are marked, so that `distracted` never recalls `no distractions`.
    """
    for part in re.split("[,;:]", text):
        mark = before = ""
        for stem in map(english.stem, english.words_of(part)):
            if stem in english.NEGATIONS:
                mark = "!"
            elif stem in english.PARTICLES:
                yield f"{before} {mark}{stem}"
            elif stem not in english.GLUE and not stem.isdigit():
                yield from (mark + stem, f"{before} {mark}{stem}")
                before = mark + stem


def _is_clipped(token: Token, word: str) -> bool:
    """A command that opens a line is itself: `find` is not short for Findlay. Nor is `ham` for hammer."""
    return (
        token.kind == "word"
        and len(token.key) > 2
        and word.startswith(token.key)
        and token.key not in english.COMMON
        and not (token.start == 0 and token.key in registry.first_words())
        and (word in _HARM or not is_a_slip(token.key, _HARM))
    )


def _by_name(name: _Name, tokens: Tokens, at: int) -> Iterator[Found]:
    """Some of its words, in their order, with any glue between."""
    place = matched = clipped = 0
    is_telling = False
    for end, token in enumerate(tokens[at:], at + 1):
        rest = range(place, len(name.stems))
        stems = _content(token.text)[1] if token.has_digits else (token.stem,)  # as a name's are cut up
        same = next((index for index in rest if name.stems[index : index + len(stems)] == stems), None)
        if same is None:
            same = next((index for index in rest if _is_clipped(token, name.words[index])), None)
            clipped += same is not None
        if same is None:
            if matched and token.kind == "word" and token.stem in english.GLUE:
                continue
            return
        if token.kind != "word" and matched and tokens[end - 2].stem in english.GLUE:
            return
        place, matched = same + len(stems), matched + len(stems)
        is_telling = is_telling or (token.kind == "word" and token.stem not in english.VAGUE)
        if matched == len(name.stems):
            yield Found(end, name.value, SPAN + CLIPPED * clipped)
        elif is_telling and not name.whole:
            yield Found(end, name.value, SPAN + PART + CLIPPED * clipped)


def _by_hints(value: str, bag: frozenset[str], tokens: Tokens, at: int) -> Iterator[Found]:
    """Any of its words, in any order. Vague ones count only side by side as it has them: `gives in`."""
    mark = ""
    used: list[str] = []
    is_telling = False
    for end, token in enumerate(tokens[at:], at + 1):
        stem = mark + token.stem
        is_a_pair = bool(used) and f"{used[-1]} {stem}" in bag
        if token.stem in english.NEGATIONS:
            mark = "!"
        elif token.kind in ("word", "signed") and (is_a_pair or (stem in bag and stem not in used)):
            used.append(stem)
            is_telling |= is_a_pair or (token.kind == "word" and token.stem not in english.VAGUE)
            if is_telling:
                yield Found(end, value, SPAN + RECALLED)
        elif not ((used or mark) and _is_between_words(token)):
            return


def _is_between_words(token: Token) -> bool:
    return token.key in ("1", "one") or (
        token.kind == "word" and (token.stem in english.GLUE or token.is_idle)
    )
