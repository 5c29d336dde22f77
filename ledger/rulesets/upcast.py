"""Rulesets that have keys from before formulas, rewritten as they are read.

These come from a campaign's log or from a file, and have not been checked. So whatever is not in the
expected shape is left as it is, for the checks to name.
"""

from collections.abc import Iterator
from typing import Any

from ledger.rulesets.formulas import quote_name

TomlTable = dict[str, Any]

_DERIVED_BY_NAME = ("burdened", "out", "broken", "last-harm")
_BOXES_BY_NAME = ("worn-armor", "containers")


def upcast(rules: TomlTable) -> None:
    """Put a formula in the place of each old key."""
    for kind, sheet in _by_id(rules.get("fields")):
        for name, field in _by_id(sheet):
            for key, formula in _formulas(field):
                if _redirect_settings(rules, f"fields.{kind}.{name}", key):
                    sheet[f"{name}-{key}"] = {"default": field.get(key, int(key == "boxes")), "quiet": True}
                    fallback = quote_name(f"{name}-{key}")
                else:
                    fallback = field.get(key, 0)
                field[key] = f"{formula} or {fallback}" if key == "default" and fallback else formula
    for owner in _tables_in([rules.get("rolls"), *_tables_in(rules.get("moves"))]):
        for modifier in _tables_in(owner.get("modifiers")):
            _upcast_modifier(modifier)


def _formulas(field: TomlTable) -> Iterator[tuple[str, str]]:
    """Remove a field's old keys, and give the key and the formula that stand for each."""
    if field.get("derive") in _DERIVED_BY_NAME:
        yield "derive", f"{field['derive']}()"
    if isinstance(field.get("boxes_from"), str) and (source := field.pop("boxes_from")):
        yield "boxes", f"{source}()" if source in _BOXES_BY_NAME else quote_name(source)
    parts = [] if field.get("type") in ("choice", "text") else _take_fields(field, "sum_of")
    if parts and not isinstance(field.get("default"), str):
        yield "default", " + ".join(parts)


def _redirect_settings(rules: TomlTable, field: str, key: str) -> bool:
    """Point any setting of this key at a field of its own, as none can set a formula. Say if any was."""
    found = False
    for setting in _tables_in(rules.get("settings")):
        paths = setting.get("sets")
        if isinstance(paths, list) and f"{field}.{key}" in paths:
            setting["sets"] = [f"{field}-{key}.default" if p == f"{field}.{key}" else p for p in paths]
            found = True
    return found


def _by_id(parts: object) -> list[tuple[str, TomlTable]]:
    pairs = parts.items() if isinstance(parts, dict) else ()
    return [(key, part) for key, part in pairs if isinstance(part, dict)]


def _tables_in(parts: object) -> Iterator[TomlTable]:
    found = parts.values() if isinstance(parts, dict) else parts if isinstance(parts, list) else ()
    return (part for part in found if isinstance(part, dict))


def _take_fields(table: TomlTable, key: str) -> list[str]:
    """Remove a list of fields' ids, and return each as a formula names it."""
    listed = table.get(key)
    if not (isinstance(listed, list) and all(isinstance(name, str) for name in listed)):
        return []
    return list(map(quote_name, table.pop(key)))


def _upcast_modifier(modifier: TomlTable) -> None:
    if type(modifier.get("if_picks")) is int and (picks := modifier.pop("if_picks")):
        modifier["only_if"] = f"picks() == {picks}"
    if marked := _take_fields(modifier, "if_marked"):
        modifier["only_if"] = " or ".join(marked)
