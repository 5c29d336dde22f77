"""The English of the verbs with which moves' names begin, in any game."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_WITH = _words("argue bargain barter commune confer flirt haggle negotiate parley plead speak talk trade")
_AGAINST = _words("assault attack battle brawl charge clash duel fight hack shoot strike volley wrestle")
_PLAIN = _words("""
    bolster commune gather heal level make meditate prepare recover recruit regroup repair resupply share take
    train travel
""")
"""Each takes a plain `s`, and needs no more words to say what was done."""


def preposition(name: str) -> str:
    """Return the word that leads from a move's name to its target: Parley `with` Pike."""
    first = name.lower().partition(" ")[0]
    return "with" if first in _WITH else "against" if first in _AGAINST else "on"


def as_done(name: str) -> str:
    """Return a move's name as something that is done, `makes camp`; or nothing, if that would read badly."""
    first, _, rest = name.lower().partition(" ")
    return f"{first}s {rest}".rstrip() if first in _PLAIN and "you" not in rest else ""
