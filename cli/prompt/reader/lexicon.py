"""Finding known words and names among a line's tokens, in any form, cut short or mistyped."""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from cli import registry
from cli.prompt.reader import english
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, GUESS, SLIGHT, STORY
from cli.prompt.reader.tokens import Token, tokens_of
from ledger.domain import limits, names
from ledger.domain.errors import Refusal

_SHORTHAND = 8  # tokens in the longest line in which a word may be cut to a letter or two
_BAREST = 4  # and in which a word such as `a` or `have` may be the start of a name
_SHORTEST = {"FIELD": 2, "MOVE": 4}  # letters in a word that is mended: `xp` is, and the initials `hns` not
_TWO_SLIPS = {"WHO": 6, "MOVE": 7, "FIELD": 7, "OPTION": 7, "MODIFIER": 7, "LESSON": 7}
"""The kinds in which two slips are mended and not only one, with the letters that this takes."""


class Term(NamedTuple):
    """One way to say something, and the mention that it makes.

    A `phrase` is said in full. A `name` may be cut short, or go by a telling word. Any telling word of a
    `hint` may recall it.
    """

    kind: str
    value: str
    text: str
    how: Literal["phrase", "name", "hint"] = "phrase"
    of: str = ""
    cost: int = 0


class _Spelling(NamedTuple):
    term: Term
    words: list[str]
    stems: list[str]


class _Form(NamedTuple):
    """How near a token is to a word."""

    cost: int = 0
    is_clipped: bool = False


def _spellings(term: Term) -> Iterator[_Spelling]:
    """Digits may stand apart, as in `3-harm`; or be part of a word, as in `C-3PO`."""
    ways = [[names.unaccented(word) for word in english.words_of(term.text)]]
    if any(map(str.isdigit, term.text)) and len(term.text) <= limits.NAME:
        with suppress(Refusal):
            tokens = tokens_of(term.text, lambda stem: False)
            ways.append([token.key for token in tokens if token.kind not in ("pause", "mark")])
    idle = english.ARTICLES - {"that"} if term.how == "phrase" else english.SMALL
    for every in ways:
        words = [word for word in every if english.stem(word) not in idle] or every
        yield _Spelling(term, words, list(map(english.stem, words)))


class Lexicon:
    """Some terms, indexed by their words."""

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = terms
        self._starts: dict[str, list[tuple[_Spelling, int]]] = {}
        self._mendable: dict[str, str] = {}
        self._clippable: dict[str, str] = {}
        self._two_slips: dict[str, int] = {}
        self._mended = lru_cache(maxsize=2048)(self._mend)
        for spelling in (spelling for term in terms for spelling in _spellings(term)):
            kind, how = spelling.term.kind, spelling.term.how
            for place, (word, stem) in enumerate(zip(spelling.words, spelling.stems, strict=True)):
                if not place or (how != "phrase" and kind not in ("FIELD", "TAG")):
                    self._starts.setdefault(stem, []).append((spelling, place))
                if word.isalpha() and stem not in english.SMALL and len(word) >= _SHORTEST.get(kind, 3):
                    forms = (word, f"{word}s", word.removesuffix("s")) if len(word) > 3 else (word,)
                    self._mendable |= dict.fromkeys(forms, stem)
                if kind in _TWO_SLIPS and how != "hint":
                    self._two_slips[stem] = min(_TWO_SLIPS[kind], self._two_slips.get(stem, limits.NAME))
                if how == "name":
                    self._clippable[word] = stem

    def has(self, stem: str) -> bool:
        """Say whether a word is one of its terms by itself."""
        return any(not spelling.stems[1:] for spelling, _ in self._starts.get(stem, ()))

    def _mend(self, key: str) -> dict[str, int]:
        """The stems of the words for which this may be a typo, each with the number of slips."""
        found: dict[str, int] = {}
        root = key if key.endswith("e") else english.stem(key)  # `awake` is no slip for `away`
        for typed, most in ((key, 1 + (len(key) > 4)), (root, len(root) > 3)):
            for word, slips, _ in process.extract(
                typed, list(self._mendable), scorer=OSA.distance, score_cutoff=most, limit=8
            ):
                stem, starts_alike = self._mendable[word], word[0] == key[0]
                if slips < 2:
                    is_near = (starts_alike or len(word) > 4) and (len(key) > 2 or len(word) == len(key))
                else:
                    is_long = len(key) >= self._two_slips.get(stem, limits.NAME)
                    is_alike = is_long and (starts_alike or word[-4:] == key[-4:])
                    is_near = is_alike or (stem in self._two_slips and word[:4] == key[:4])
                if is_near:
                    found.setdefault(stem, max(int(slips), 1))
        return found

    def _near_forms(self, tokens: Sequence[Token], at: int, is_known: bool) -> dict[str, _Form]:
        """The stems that a word may be a typo for, or the start of. A word that is known costs more."""
        token, forms = tokens[at], {}
        is_a_command = token.key in registry.first_words()
        if token.stem not in english.VAGUE and not (is_known and is_a_command):
            for stem, slips in self._mended(token.key).items():
                if stem in self._two_slips or not is_known:
                    forms[stem] = _Form(STORY if is_known else SLIGHT * slips)
        if token.is_a_word:
            may_be_clipped = len(tokens) <= _SHORTHAND or (len(token.key) > 2 and not is_known)
        else:
            may_be_clipped = len(tokens) <= _BAREST and at in (0, len(tokens) - 1)
        if may_be_clipped and (at or not is_a_command):  # `find` is not short for Findlay
            started = (stem for word, stem in self._clippable.items() if word.startswith(token.key))
            forms = dict.fromkeys(started, _Form(CLEAR if is_known else SLIGHT, is_clipped=True)) | forms
        return forms

    def find(self, tokens: Sequence[Token], known: Set[int] | None = None) -> Iterator[Mention]:
        """Yield what the tokens mention. Given which are `known` words, typos and prefixes count too."""
        forms = [
            (self._near_forms(tokens, at, at in known) if known is not None and token.kind == "word" else {})
            | ({} if token.kind == "flag" else {token.key: _Form(), token.stem: _Form()})
            for at, token in enumerate(tokens)
        ]
        for at, stems in enumerate(forms):
            for spelling, place in (start for stem in stems for start in self._starts.get(stem, ())):
                yield from _spelt(spelling, place, tokens, forms, at)
        for at, (first, second) in enumerate(pairwise(tokens)) if known is not None else ():  # `shot gun`
            for (term, words, _), _ in self._starts.get(english.stem(first.key + second.key), ()):
                if not words[1:] and term.kind in (*_TWO_SLIPS, "ITEM") and len(second.key) > 1:
                    yield Mention(term.kind, term.value, at, at + 2, term.cost + SLIGHT, 0, term.of)


def _spelt(
    spelling: _Spelling, first: int, tokens: Sequence[Token], forms: list[dict[str, _Form]], at: int
) -> Iterator[Mention]:
    """Yield a mention for each run of tokens from here that has some of its words, in their order."""
    term, words, stems = spelling
    place, cost, matched, exact, is_telling = first, term.cost, 0, 0, False
    if term.how == "hint" and "not" in stems[:first]:  # `distracted` must not recall `not distracted`
        return
    for end, token in enumerate(tokens[at:], at + 1):
        rest = range(place, len(stems) if matched and term.how != "phrase" else place + 1)
        index = next((index for index in rest if stems[index] in forms[end - 1]), None)
        if index is None:
            is_idle = token.is_a_filler or token.means("him them") or term.how != "phrase"
            if is_idle and token.kind == "word" and not token.is_a_word:
                continue
            return
        form, is_a_word = forms[end - 1][stems[index]], token.kind == "word"
        if form.is_clipped and (term.how != "name" or (index and not matched and len(token.key) < 4)):
            return
        if matched and not is_a_word and tokens[end - 2].stem in english.SMALL:
            return
        place, cost, matched, exact = index + 1, cost + form.cost, matched + 1, exact + (not form.cost)
        is_telling |= is_a_word and (stems if term.how == "hint" else words)[index] not in english.VAGUE
        is_shorthand = is_a_word and not first and len(tokens) <= _BAREST and token.key == token.stem
        if matched == len(stems):
            more = 0
            is_loose = not exact or (term.how == "hint" and matched < 2 and token.key != words[index])
        elif term.how == "hint" and exact and (is_telling or matched > 1):
            more, is_loose = min(SLIGHT, GUESS - cost), matched < 2
        elif (
            term.how == "name"
            and (exact or form.is_clipped or term.kind in ("WHO", "MOVE"))
            and (is_telling or is_shorthand or matched > 1)
        ):
            more = 0 if form.is_clipped and not index else SLIGHT if is_telling else 2 * SLIGHT
            is_loose = matched < 2 and not (exact and is_telling and _stands_for(spelling, index, token))
        else:
            more = -1
        is_a_noun = at and tokens[at - 1].key in ("the", "a") and token.text.islower()
        if more >= 0 and not (more and is_a_noun and term.of == "pc"):  # the marsh is not Isolde Marsh
            yield Mention(term.kind, term.value, at, end, cost + more, is_loose, term.of)
        if place == len(stems):
            return


def _stands_for(spelling: _Spelling, index: int, token: Token) -> bool:
    """Whether one word of a longer name is what people call it: `odo` and `aggro`, not `old` or `fire`."""
    term, is_the_noun = spelling.term, index == len(spelling.words) - 1
    if term.kind == "WHO":
        has_a_capital = token.start > 0 and token.text.istitle()
        return names.is_telling(token.key) and (is_the_noun or has_a_capital or term.of == "pc")
    return token.stem not in english.EVERYDAY and (is_the_noun or term.kind == "MOVE")


_indexed = lru_cache(maxsize=128)(Lexicon)


def lexicon(terms: Iterable[Term]) -> Lexicon:
    """Return the index of these terms, which is made once."""
    return _indexed(tuple(dict.fromkeys(term for term in terms if term.text)))
