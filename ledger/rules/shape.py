"""Checks parsed TOML against the model's types, collecting every fault instead of stopping at the first."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from types import UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Struct, structs

from ledger import limits, names

_BAD = object()
_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    tuple: "a list in [ ]",
    dict: "a table",
}


class Fault(NamedTuple):
    key: str
    problem: str
    remedy: str


def suggestion(typed: str, known: Iterable[str]) -> str:
    known = [name for name in known if name]
    close = get_close_matches(typed[: limits.NAME], known, n=1)
    if close:
        return f"Did you mean {close[0]}?"
    return f"Use {names.either(known[:30])}." if known else "Remove it, or define it first."


def pruned(value: Any, kind: Any, faults: list[Fault], key: str = "") -> Any:
    """`value` without its faulty parts, so that later checks can still run on the rest."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        options = [arg for arg in args if arg is not type(None)]
        return pruned(value, next((arg for arg in options if type(value) is arg), options[0]), faults, key)
    if origin is Literal:
        if value in args:
            return value
        faults.append(Fault(key, f"'{value}' is not one of its values", suggestion(str(value), args)))
        return _BAD
    is_struct = origin is None and issubclass(kind, Struct)
    wanted = dict if is_struct else origin or kind
    found: type = type(value)
    if found is not (list if wanted is tuple else wanted):
        faults.append(Fault(key, "this is the wrong kind of value", f"Give {_NAMES[wanted]}."))
        return _BAD
    if is_struct:
        return _struct(value, kind, faults, key)
    if wanted is tuple:
        items = [pruned(item, args[0], faults, f"{key}[{index}]") for index, item in enumerate(value, 1)]
        return [item for item in items if item is not _BAD]
    if wanted is dict:
        table = {name: pruned(item, args[1], faults, f"{key}.{name}") for name, item in value.items()}
        return {name: item for name, item in table.items() if item is not _BAD}
    if (wanted is int and abs(value) > limits.NUMBER) or (wanted is str and len(value) > limits.TEXT):
        limit = f"Numbers go up to {limits.NUMBER:,} and texts to {limits.TEXT:,} characters."
        faults.append(Fault(key, "this is too large", limit))
        return _BAD
    return value


_fields = cache(structs.fields)


def _struct(table: dict[str, Any], kind: type[Struct], faults: list[Fault], key: str) -> Any:
    fields = {field.name: field for field in _fields(kind)}
    prefix = f"{key}." if key else ""
    kept = {}
    for name, value in table.items():
        if name not in fields:
            faults.append(Fault(prefix + name, "there is no such key", suggestion(name, fields)))
        elif (good := pruned(value, fields[name].type, faults, prefix + name)) is not _BAD:
            kept[name] = good
    for name, field in fields.items():
        if field.required and name not in kept:
            if name not in table:
                faults.append(Fault(prefix + name, "this key is missing", f"Add {name} = …"))
            if field.type is not str:
                return _BAD
            kept[name] = "unnamed"
    return kept


def too_deep(text: str) -> bool:
    """Whether brackets or dotted keys nest further than any ruleset needs, which would stall the parser."""
    bare = re.sub(r'"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|\'[^\'\n]*\'|#.*', "x", text)
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > limits.RULESET_DEPTH:
            return True
    return any(part.count(".") > limits.RULESET_DEPTH for part in re.split(r"[\n=,]", bare))
