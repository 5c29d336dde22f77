"""The base class of every part of a ruleset, and the types of its values.

Rulesets are stored in the log without their default values, so each default in a `RulesetPart` is part of
the file format: add keys freely, never change a default, and remove a key only by having `upcast` rewrite it.
"""

from msgspec import Struct

Number = int | str
"""A whole number, or a formula."""

Value = int | str
SettingValue = bool | int | str


class RulesetPart(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, dict=True
):
    """A table of a ruleset. What follows from one is cached, since a replay asks for it at every entry."""
