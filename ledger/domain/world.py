"""What every game has besides its own sheets: places, factions, threats, the party, and words for anyone.

None of it is in a ruleset, so a campaign has it whatever rules it stored. A game's own kind or field of the
same name goes first.
"""

from ledger.domain import limits
from ledger.rulesets.field import Field
from ledger.rulesets.model import Ruleset

PARTY = "party"
PARTY_NAME = "The party"
SEGMENT = "segment"
DESCRIPTION = "description"
"""The group of the fields that say what someone or something is."""

_WORDS = Field(type="text", group=DESCRIPTION)
_FATE = Field(type="boxes", group="status")
_HOURS = ("3:00", "6:00", "9:00", "10:00", "11:00", "12:00")

_ANYTHING = {"about": _WORDS, "pronouns": _WORDS}
_CREATURE = _ANYTHING | {"dead": _FATE, "defeated": _FATE}
_COUNTDOWN = {
    "ticks": Field(type="boxes", boxes="segments", labels=_HOURS),
    "segments": Field(default=len(_HOURS), min=1, max=limits.BOXES, quiet=True),
    SEGMENT: Field(type="text", per="name", quiet=True),
}
_THREAT = _ANYTHING | {"impulse": _WORDS, "stakes": _WORDS, "cast": _WORDS} | _COUNTDOWN

_FIELDS: dict[str, dict[str, Field]] = {
    "pc": _CREATURE | {"player": _WORDS},
    "clock": _ANYTHING | _COUNTDOWN,
    "place": _ANYTHING | {"cast": _WORDS},
    "faction": _ANYTHING | {"impulse": _WORDS, "cast": _WORDS},
    "threat": _THREAT,
    "front": _THREAT,
    PARTY: _ANYTHING,
}

KINDS = ("place", "faction", "threat", "front")
ALWAYS_PREP = ("threat", "front")
COUNTDOWNS = ("clock", "threat", "front")


def fields_of(rules: Ruleset, kind: str) -> dict[str, Field]:
    """Return the fields that a sheet of this kind has in every game."""
    common = _FIELDS.get(kind, _CREATURE)
    return _purse(rules) | common if kind == PARTY else common


def is_a_creature(kind: str) -> bool:
    """Say whether this kind can be met in person and hurt: a PC, an NPC, a gang."""
    return "dead" in _FIELDS.get(kind, _CREATURE)


def _purse(rules: Ruleset) -> dict[str, Field]:
    """A PC's plain counters of goods, which the party can hold too."""
    personal = {
        rules.rolls.xp,
        rules.improvements.field,
        *map(rules.bound, ("armor", "weapon", "harm", "hp")),
        *(name for book in rules.playbooks.values() for name in book.fields),
    }
    goods = (rules.inventory.money, rules.inventory.supplies)
    return {
        name: Field(name=field.name, group=field.group)
        for name, field in rules.fields.get("pc", {}).items()
        if name in goods or (name not in personal and _is_a_plain_count(field))
    }


def _is_a_plain_count(field: Field) -> bool:
    return field == Field(name=field.name, group=field.group) and field.group in ("", "purse")
