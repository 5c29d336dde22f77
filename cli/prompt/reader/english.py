"""The English that every game shares: the forms of a word, and the lists in `english.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from snowballstemmer.english_stemmer import EnglishStemmer

from ledger.domain import names

DATA: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

_STEMMER = EnglishStemmer()
_IRREGULAR = {form: word for word, forms in DATA["forms"].items() for form in forms.split()}

NUMBERS = names.NUMBER_WORDS | DATA["numbers"]


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Return what all the forms of a folded word have in common."""
    word = names.unaccented(word)
    is_its_own = not word.isalpha() or word.endswith("ful")  # useful is no form of use
    return word if is_its_own else str(_STEMMER.stemWord(_IRREGULAR.get(word, word)))


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    """Return the folded words of a name or a phrase, cut up as those of a line are."""
    text = re.sub(r"(?i)['’]s\b", "", text)
    found = re.findall(r"(?<!\w)[-+−]\d+|\d+|[^\W\d_]+(?:['’][^\W\d_]+)*|&|[-+]=|->|[-+=*]$", text)
    return tuple(
        names.fold(word) if word[0].isalpha() or word == "&" else word.replace("−", "-") for word in found
    )


@cache
def stems(words: str) -> frozenset[str]:
    """Return the stems of some words that have spaces between them."""
    return frozenset(map(stem, words.split()))


def _listed(*lists: str) -> frozenset[str]:
    return stems(" ".join(DATA["lists"][name] for name in lists))


ARTICLES = _listed("articles")
PREPOSITIONS = _listed("prepositions")
JOINERS = _listed("joiners")
FILLERS = _listed("articles", "fillers")
"""What may stand inside any phrase."""

SMALL = _listed("articles", "fillers", "prepositions", "joiners", "pronouns", "links")
"""What carries no meaning alone, and so needs no explaining."""

VAGUE = SMALL | _listed("vague") | set(DATA["lists"]["vague"].split())
"""What is too common to call a longer name to mind."""

ASIDES = _listed("places", "asides")
EVERYDAY = _listed("everyday")
INTANGIBLE = _listed("intangible")
SPANS = _listed("spans")
MEASURES = _listed("measures")
