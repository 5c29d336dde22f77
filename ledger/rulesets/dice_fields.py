"""Text fields that the rules roll as dice, and whether some words could be rolled there."""

from collections.abc import Callable, Iterable

from ledger.dice.notation import parse_expression
from ledger.domain.errors import Refusal
from ledger.domain.fields import sheet_and_field
from ledger.domain.registry import Hooks
from ledger.rulesets import formulas
from ledger.rulesets.model import Ruleset

rolled: Hooks[Callable[[Ruleset], Iterable[str]]] = Hooks()
"""The dice that the mechanics read from sheets, written as in a move: `{target.damage}` is anyone's."""


def can_be_rolled(rules: Ruleset, kind: str, name: str, words: str) -> bool:
    """Return whether all the dice that read a field could be thrown if it held these words, or none."""
    templates = (*rules.varying_dice, *(template for read in rolled for template in read(rules)))
    return not words or all(_fits(rules, template, kind, name, words) for template in templates)


def _fits(rules: Ruleset, template: str, kind: str, name: str, words: str) -> bool:
    kinds = {"self": "pc", "target": kind, "shared": rules.shared}
    places = {}

    def sample(source: str) -> object:
        whose, other = sheet_and_field(source.lower().strip("'"))
        places[source] = place = kinds[whose], other
        field = rules.fields.get(kinds[whose], {}).get(other)
        if place == (kind, name):
            return words
        return field.default or "1d6" if field and field.holds_words else 2

    dice = formulas.filled(template, sample)
    if (kind, name) in places.values():
        try:
            parse_expression(dice)
        except Refusal:
            return False
    return True
