"""Just enough English to count a thing, and to tell one from several by its name."""

import re
from functools import lru_cache

_PLURAL = re.compile(r"(?<=\w\w[^suio'’])s$")
_AFTER_THE_HEAD = re.compile(r" (?:of|with|on|for|from) | \(|$")
_SUITS = ("armor", "armour", "mail", "chainmail", "leather", "plate")
_STUFF = (
    "acid", "ammo", "bloodweed", "bread", "chalk", "fire", "food", "fuel", "gear", "glue", "gold",
    "goldenroot", "incense", "lodging", "oil", "pipeleaf", "poison", "powder", "silver", "soap", "water",
    "wax",
)  # fmt: skip
_IRREGULAR = {"knife": "knives", "staff": "staves", "loaf": "loaves", "tooth": "teeth"}


@lru_cache(maxsize=1024)
def _split(name: str) -> tuple[str, str, str]:
    """Around the word that carries the number: `large `, `coil`, ` of rope`."""
    found = _AFTER_THE_HEAD.search(name)
    end = found.start() if found else len(name)
    before, space, head = name[:end].rpartition(" ")
    return before + space, head, name[end:]


def is_plural(name: str) -> bool:
    head = _split(name)[1].lower()
    return bool(_PLURAL.search(head)) or head in ("people", "folk", "men", "women", "children")


def is_uncounted(name: str) -> bool:
    """It takes no article: `bandages`, `holy water`."""
    return is_plural(name) or _split(name)[1] in (*_SUITS, *_STUFF)


def singular(name: str) -> str:
    before, head, after = _split(name)
    one = re.sub(r"(?<=[^aeiou])ies$", "y", head) if head.endswith("ies") else _PLURAL.sub("", head)
    return before + one + after


def several(name: str) -> str:
    """What follows a number: `torches`, `coils of rope`, `suits of mail`, `lots of chalk`."""
    before, head, after = _split(name)
    if head in _SUITS:
        return f"suits of {name}"
    if is_uncounted(name) or " & " in name:
        return f"lots of {name}"
    if head.endswith(("s", "x", "ch", "sh")):
        return f"{before}{head}es{after}"
    return before + (_IRREGULAR.get(head) or re.sub(r"(?<=[^aeiou])y$", "ie", head) + "s") + after
