"""Just enough English to count a thing, and to tell one from several by its name."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ledger.domain.names import NUMBER_WORDS

if TYPE_CHECKING:
    from pluralizer import Pluralizer

_NUMBERS = {count: word for word, count in NUMBER_WORDS.items()}
_PLURAL = r"(?<=\w\w[^suio'’])s$"
_AFTER_THE_HEAD = r" (?:of|with|on|for|from) | \(|$"
_SUITS = ("armor", "armour", "mail", "chainmail", "leather", "plate")
_STUFF = (
    "acid", "ammo", "bloodweed", "bread", "chalk", "fire", "food", "fuel", "gear", "glue", "gold",
    "goldenroot", "incense", "lodging", "oil", "pipeleaf", "poison", "powder", "silver", "soap", "water",
    "wax",
)  # fmt: skip


@cache
def _english() -> "Pluralizer":
    from pluralizer import Pluralizer  # kept off the start-up path

    english = Pluralizer()  # type: ignore[no-untyped-call]
    for one, many in (("staff", "staves"), ("talisman", "talismans"), ("shaman", "shamans")):
        english.add_irregular_rule(one, many)
    return english


@lru_cache(maxsize=1024)
def _split(name: str) -> tuple[str, str, str]:
    """Around the word that carries the number: `large `, `coil`, ` of rope`."""
    found = re.search(_AFTER_THE_HEAD, name)
    end = found.start() if found else len(name)
    before, space, head = name[:end].rpartition(" ")
    return before + space, head, name[end:]


def is_plural(name: str) -> bool:
    """Say whether a name stands for several, judging by its main word."""
    head = _split(name)[1].lower()
    return bool(re.search(_PLURAL, head)) or head in ("people", "folk", "men", "women", "children")


def is_uncounted(name: str) -> bool:
    """Say whether a name takes no article: `bandages`, `holy water`."""
    return is_plural(name) or _split(name)[1] in (*_SUITS, *_STUFF)


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    """Return the name for one of a thing: `torch`, `coil of rope`."""
    return one_of(name) if is_plural(name) else name


def one_of(several: str) -> str:
    """Return the name for one of what are known to be several: `guardsman`, `wolf`."""
    before, head, after = _split(several)
    return before + _english().singular(head) + after


@lru_cache(maxsize=1024)
def several(name: str, *, lots: bool = True) -> str:
    """Return what follows a number: `torches`, `coils of rope`, `suits of mail`, `lots of chalk`.

    Creatures don't come in `lots`.
    """
    before, head, after = _split(name)
    if not lots:
        return name if is_plural(name) else before + _english().plural(head) + after
    if head in _SUITS:
        return f"suits of {name}"
    if is_uncounted(name) or " & " in name:
        return f"lots of {name}"
    return before + _english().plural(head) + after


def number(count: int) -> str:
    """Return a small number as a word, and any other in figures."""
    return _NUMBERS.get(count) or f"{count:,}"


def with_article(name: str) -> str:
    """Return `a ward`, `an improvement` or `an 8`."""
    return f"{'an' if re.match(r'[aeiou8]|1[18]$', name) else 'a'} {name}"
