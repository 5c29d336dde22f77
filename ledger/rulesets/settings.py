"""A setting is a name for a value inside the ruleset, so the engine only ever reads the ruleset."""

from typing import Any, Literal, get_args, get_origin

from msgspec import Struct, structs

from ledger.domain import limits, names
from ledger.domain.errors import Refusal
from ledger.rulesets.model import Ruleset
from ledger.rulesets.types import SettingValue

_SWITCH = {
    "on": True,
    "off": False,
    "yes": True,
    "no": False,
    "true": True,
    "false": False,
    "1": True,
    "0": False,
}


def at_path(rules: Ruleset, path: str) -> Any:
    """The value at a dotted path, or None."""
    node: Any = rules
    for key in path.split("."):
        if isinstance(node, dict):
            node = node.get(key)
        elif isinstance(node, Struct) and key in node.__struct_fields__:
            node = getattr(node, key)
        else:
            return None
    return node


def current(rules: Ruleset, name: str) -> SettingValue:
    value: SettingValue = at_path(rules, rules.settings[name].sets[0])
    return value


def shown(value: SettingValue) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def choices(rules: Ruleset, name: str) -> tuple[str, ...]:
    """The words that a setting takes; none for a number."""
    if isinstance(current(rules, name), bool):
        return ("on", "off")
    return words_at(rules, rules.settings[name].sets[0])


def words_at(rules: Ruleset, path: str) -> tuple[str, ...]:
    parent, _, key = path.rpartition(".")
    kind = getattr(type(at_path(rules, parent)), "__annotations__", {}).get(key)
    return get_args(kind) if get_origin(kind) is Literal else ()


def parse(rules: Ruleset, name: str, typed: str) -> SettingValue:
    word = names.fold(typed)
    if isinstance(current(rules, name), bool):
        return _SWITCH[names.match_id(typed, _SWITCH, f"value of {name}")]
    if words := choices(rules, name):
        return names.match_id(typed, words, f"value of {name}")
    number = int(_SWITCH[word]) if word in _SWITCH else limits.integer(typed, name)
    if not 0 <= number <= limits.BOXES:
        raise Refusal(
            "bad-setting",
            "{name} can't be {value}.",
            f"Give a number from 0 to {limits.BOXES}.",
            name=name,
            value=number,
        )
    return number


def applied(rules: Ruleset, name: str, value: SettingValue) -> Ruleset:
    for path in rules.settings[name].sets:
        rules = _replaced(rules, path.split("."), value)
    return rules


def carried_over(
    old: Ruleset, changed: dict[str, SettingValue], new: Ruleset
) -> tuple[Ruleset, dict[str, SettingValue]]:
    """`new` with those of the table's changed settings that still mean the same, and which those are."""
    kept = {
        name: value
        for name, value in changed.items()
        if name in new.settings and new.settings[name].sets == old.settings[name].sets
    }
    for name, value in kept.items():
        new = applied(new, name, value)
    return new, kept


def _replaced(node: Any, path: list[str], value: SettingValue) -> Any:
    if not path:
        return value
    key, *rest = path
    if isinstance(node, dict):
        return {**node, key: _replaced(node[key], rest, value)}
    return structs.replace(node, **{key: _replaced(getattr(node, key), rest, value)})
