"""How a roll's band is read, and what that result is called."""

from msgspec.structs import replace

from ledger.dice.bands import NO_BAND, Scale, Tone
from ledger.mechanics.moves.events import Roll
from ledger.rulesets.model import Ruleset

OUTCOMES: dict[Tone, str] = {"miss": "miss", "weak": "weak hit", "strong": "strong hit", "best": "best hit"}
_WHERE_HIGH_IS_BAD: dict[Tone, str] = {"miss": "bad", "weak": "mixed", "strong": "good", "best": "best"}


def scale_of(rules: Ruleset, move: str, roll: Roll) -> Scale:
    """Return the scale that a roll is read on.

    Version 1 could not say that high is bad, but it is on any roll that adds the harm just taken.
    """
    if rules.answers_a_blow(move) and rules.moves[move].stat == "last-harm":
        return replace(roll.scale, high_is_bad=True)
    return roll.scale


def has_bands(scale: Scale) -> bool:
    """Say whether a scale has bands. An imported roll may have none, and is then neither hit nor miss."""
    return scale.bands != (NO_BAND,)


def result_name(scale: Scale, band: str) -> str:
    """Return what a band is called. Where high is bad, "miss" and "hit" would mislead, so others are used."""
    if not has_bands(scale):
        return ""
    return (_WHERE_HIGH_IS_BAD if scale.high_is_bad else OUTCOMES)[scale.tone(band)]
