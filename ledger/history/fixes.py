"""A fix's `changes`: the parts of a stored command that it replaces.

Most parts are replaced whole. Of those that gather several things, a fix holds only the ones that it names,
so that undoing one fix of a chain leaves the others as they were meant.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ledger.commands import Add, Play
from ledger.errors import Refusal

Changes = dict[str, Any]

_BY_KEY = ("custom", "trait")
_STARTING_VALUES = "values"


def patched(command: Play, *fixes: Changes) -> Play:
    """A command with these changes made to it, in order."""
    parts = msgspec.to_builtins(command)
    for changes in map(msgspec.to_builtins, fixes):
        for name, value in changes.items():
            if name in _BY_KEY:
                value = parts.get(name, {}) | value
            elif name == _STARTING_VALUES and value:
                value = [*parts.get(name, ()), *value]
            parts[name] = value
    try:
        return msgspec.convert(parts, type(command))
    except msgspec.ValidationError as error:
        template = "That fix does not fit the entry: {reason}."
        raise Refusal("bad-fix", template, "Undo the entry and record it anew.", reason=str(error)) from None


def settled(changes: Changes, names: Iterable[str], command: Play) -> Changes:
    """These changes to store, as they are in the command that they led to, with ids for what was typed."""
    parts = msgspec.structs.asdict(command)
    found = {name: changes[name] if name in _BY_KEY else parts[name] for name in names}
    if isinstance(command, Add) and (named := len(changes.get(_STARTING_VALUES, ()))):
        found[_STARTING_VALUES] = command.values[-named:]
    stored: Changes = msgspec.to_builtins(found)
    return stored


def _pieces(changes: Changes) -> Iterator[tuple[tuple[str, str], Any]]:
    for name, value in msgspec.json.decode(msgspec.json.encode(changes)).items():
        if name in (*_BY_KEY, _STARTING_VALUES):
            yield from (((name, key), piece) for key, piece in dict(value).items())
        else:
            yield (name, ""), value


def clash(these: Changes, those: Changes) -> bool:
    """Whether two fixes give the same thing different values."""
    others = dict(_pieces(those))
    return any(others.get(key, value) != value for key, value in _pieces(these))
