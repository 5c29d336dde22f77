"""Matching what was typed to what exists: any case or Unicode form, or a unique prefix."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from ledger.domain import limits
from ledger.domain.errors import Refusal, Remedy, Unknown

T = TypeVar("T")

_GAPS = re.compile(r"[\s_\-‐-―−]+")
_QUOTES = str.maketrans("", "", "'‘’ʼ\"“”")
_SHOWN = 12

SMALL_WORDS = frozenset("a an the of and or to in on at by for with from de van von".split())  # noqa: SIM905
_TITLES = frozenset(
    "old young big little mr mrs ms dr sir lady lord brother sister father mother".split()  # noqa: SIM905
)

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return a name in the form in which names are compared, and in which typed names become ids."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _GAPS.sub("-", name.lower().translate(_QUOTES).replace("&", "and").strip())


def unaccented(key: str) -> str:
    """Return a text without its accents."""
    return "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))


def matches(typed: str, named: Iterable[tuple[str, T]]) -> list[T]:
    """Return what `typed` could mean: exact matches, else prefixes, else prefixes without accents."""
    wanted = fold(typed)
    if not wanted:
        return []
    keys = [(fold(name), thing) for name, thing in named]
    found = (
        [thing for key, thing in keys if key == wanted]
        or [thing for key, thing in keys if key.startswith(wanted)]
        or [thing for key, thing in keys if not key.isascii() and unaccented(key).startswith(wanted)]
    )
    return [thing for index, thing in enumerate(found) if thing not in found[:index]]


def by_any_word(typed: str, named: Iterable[tuple[str, T]]) -> list[T]:
    """Return what `typed` could mean by some of a name's words, in order: `odo`, `elowen grey`."""
    wanted = [word for word in unaccented(fold(typed)).split("-") if word not in ("", "the")]
    if not any(len(word) > 2 and word not in SMALL_WORDS for word in wanted):
        return []
    found: dict[bool, list[T]] = {True: [], False: []}
    for name, thing in named:
        words = unaccented(fold(name)).split("-")
        rest = iter(words)
        if all(any(word.startswith(part) for word in rest) for part in wanted):
            found[set(wanted) <= set(words)].append(thing)
    return list(dict.fromkeys(found[True] or found[False]))


def match(typed: str, named: Iterable[tuple[str, T]], what: str, *remedies: Remedy | str) -> T:
    """Return the one thing that `typed` means, or refuse. Of a thing's names, messages use the first."""
    pairs = list(named)
    found = matches(typed, pairs)
    if len(found) == 1:
        return found[0]

    def first_names(things: Iterable[T]) -> list[str]:
        return list(dict.fromkeys(next(name for name, other in pairs if other == thing) for thing in things))

    shown = typed[: limits.NAME]
    if found:
        raise ambiguous(shown, first_names(found[:_SHOWN]), "Type more of the name.")
    from difflib import get_close_matches

    by_key = {fold(name): thing for name, thing in pairs}
    close = get_close_matches(fold(shown), by_key)
    if close:
        remedies = (f"Did you mean {either(first_names(by_key[key] for key in close))}?", *remedies)
    elif 0 < len(known := first_names(thing for _, thing in pairs[:200])) <= _SHOWN:
        remedies = (f"Choose {either(known)}.", *remedies)
    raise Unknown("unknown", "There is no {what} '{typed}'.", *remedies, what=what, typed=shown)


def ambiguous(typed: str, readings: Iterable[str], *remedies: Remedy | str) -> Refusal:
    """Return the refusal of a name that could mean several things."""
    template = "'{typed}' could be {readings}."
    return Refusal("ambiguous", template, *remedies, typed=typed, readings=either(readings))


def match_id(typed: str, ids: Iterable[str], what: str, *remedies: Remedy | str) -> str:
    """Return the one id that `typed` means, or refuse."""
    return match(typed, ((name, name) for name in ids), what, *remedies)


def matching_ids(typed: str, ids: Iterable[str]) -> list[str]:
    """Return the ids that `typed` could mean."""
    return matches(typed, ((name, name) for name in ids))


def close_to(typed: str, known: Iterable[str]) -> str:
    """Return the name that `typed` may be a slip for, if any."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(fold(typed), list(known), n=1, cutoff=0.8)), "")


def either(words: Iterable[str], joiner: str = "or") -> str:
    """Return a list in words: `a, b or c`."""
    *rest, last = list(words) or ["nothing"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Return a count with its noun: `1 pick`, `2 picks`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def is_telling(word: str) -> bool:
    """Say whether one word of a longer name could stand for it."""
    return len(word) > 2 and not word.isdigit() and word not in SMALL_WORDS and word not in _TITLES


def has_the_word(name: str, word: str) -> bool:
    """Say whether a name has this whole and telling word, as Directly Engage a Threat has `engage`."""
    return is_telling(fold(word)) and fold(word) in fold(name).split("-")


def plurals_of(noun: str) -> tuple[str, ...]:
    """Return every way in which English might make a noun plural: goblins, harpies, guardsmen."""
    endings = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))
    return tuple(noun.removesuffix(one) + many for one, many in endings if noun.endswith(one))


def checked_name(name: str, what: str) -> str:
    """Return a new name, tidied, and refuse one that could not be typed again later."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not fold(name).strip("-"):
        raise Refusal("no-name", "The {what} needs a name.", "Give one with a letter or digit.", what=what)
    if len(name) > limits.NAME:
        raise limits.too_large("That name is too long", limits.NAME, "characters", "Shorten it.")
    if name[0] in "@-#" or any(unicodedata.category(c) == "Cc" for c in name):
        raise Refusal(
            "bad-name",
            "A name can't start with @, - or #, or hold control characters.",
            "Type it again without them.",
        )
    return name
