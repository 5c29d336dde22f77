"""Noting which parts of the state some work read, and finding which parts differ between two states.

An entry is worded by the state at the head of the log, so later play can outdate its rows: a rename, a new
rule, prep that is met. The index keeps what the wording read, and so needs no list of such events.

A part is named by its path, such as `/characters/@2/name`. One that ends in `?` is whether a key is there.
"""

from collections.abc import Iterator
from typing import Any, cast

from msgspec import Struct

from ledger.domain.state import Character, State
from ledger.domain.withheld import Withheld

_TAKEN_APART = frozenset((State, Withheld, Character, dict, set))
"""Anything else is one part. Leaving a type out only makes more rows stale."""

_OF_THE_PAST = frozenset(("place", "session_of", "sessions_before"))
"""What these say of an entry follows from the story before it, and a change there redoes all that follows."""


def watched(state: State, reads: set[str], root: str = "") -> State:
    """Return a read-only stand-in for the state, which adds to `reads` the path of each part that is read."""
    return cast(State, _Record(state, root, reads))


class _Watched:
    def __init__(self, whole: Any, path: str, reads: set[str]) -> None:
        self._whole, self._path, self._reads = whole, path, reads

    def _part(self, key: object, value: Any) -> Any:
        path = f"{self._path}/{key}"
        if type(value) in _TAKEN_APART:
            return (_Record if isinstance(value, Struct) else _Collection)(value, path, self._reads)
        self._reads.add(path)
        return value

    def _all(self) -> Any:
        self._reads.add(self._path)
        return self._whole

    def __eq__(self, other: object) -> bool:
        return bool(self._all() == other)


class _Record(_Watched):
    def __getattr__(self, name: str) -> Any:
        if name in _OF_THE_PAST:
            found = getattr(self._whole, name)
        elif name in self._whole.__struct_fields__:
            found = self._part(name, getattr(self._whole, name))
        else:  # a method or a property, whose own reads are noted
            found = getattr(type(self._whole), name).__get__(self)
        setattr(self, name, found)
        return found


class _Collection(_Watched):
    def __init__(self, whole: Any, path: str, reads: set[str]) -> None:
        super().__init__(whole, path, reads)
        self._parts: dict[object, Any] = {}

    def __contains__(self, key: object) -> bool:
        if key not in self._parts:
            self._reads.add(f"{self._path}/{key}?")
        return key in self._whole

    def get(self, key: object, default: Any = None) -> Any:
        if key in self._parts:
            return self._parts[key]
        self._reads.add(f"{self._path}/{key}?")
        if key not in self._whole:
            return default
        part = self._parts[key] = self._part(key, self._whole[key])
        return part

    def __getitem__(self, key: object) -> Any:
        if key not in self:
            raise KeyError(key)
        return self.get(key)

    def __reversed__(self) -> Iterator[Any]:
        yield from reversed(self._all())

    def __iter__(self) -> Iterator[Any]:
        yield from self._all()

    def __len__(self) -> int:
        return len(self._all())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._all(), name)


def differences(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """Yield the path of every part that differs between two states, and of all that holds it."""
    if old is new or old == new:
        return
    yield path
    if type(old) is not type(new) or type(old) not in _TAKEN_APART:
        return
    if isinstance(old, Struct):
        for name in old.__struct_fields__:
            yield from differences(getattr(old, name), getattr(new, name), f"{path}/{name}")
        return
    yield from (f"{path}/{key}?" for key in set(old).symmetric_difference(new))
    for key in old.keys() & new.keys() if isinstance(old, dict) else ():
        yield from differences(old[key], new[key], f"{path}/{key}")
