"""Carrying commands and events over to a campaign whose entries are numbered otherwise."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import ids
from ledger.domain.marks import REFERENCE, hints, marks_of

T = TypeVar("T")

NewNumber = Callable[[int], int]


def renumbered(value: T, new_number: NewNumber, kind: Any = None) -> T:
    """Return the same value with every reference in it changed. References are known by their marks."""
    result: Any = value
    if isinstance(value, Struct):
        types = hints(type(value))
        parts = {
            name: renumbered(getattr(value, name), new_number, types[name])
            for name in value.__struct_fields__
        }
        result = replace(value, **parts)
    elif isinstance(value, tuple):
        kinds = get_args(kind.__origin__ if marks_of(kind) else kind) or (None, ...)
        each = [kinds[0]] * len(value) if kinds[-1] is ... else kinds
        result = tuple(renumbered(part, new_number, its) for part, its in zip(value, each, strict=True))
    elif value and REFERENCE in marks_of(kind):
        result = new_number(value) if isinstance(value, int) else ids.renumbered(str(value), new_number)
    changed: T = result
    return changed
