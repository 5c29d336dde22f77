"""What every part of a ruleset is made of.

Rulesets are stored in the log without their default values, so each default in a `Data` is part of the file
format: add keys freely, never change a default, and remove a key only by teaching `upcast` to rewrite it.
"""

from msgspec import Struct

Number = int | str
"""A whole number, or a formula."""

Value = int | str
SettingValue = bool | int | str


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, dict=True):
    """What follows from a part is a `cached_property`, since a replay asks for it at every entry."""
