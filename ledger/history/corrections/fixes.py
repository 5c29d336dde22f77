"""A fix's `changes`: the parts of a stored command that it replaces.

Most parts are replaced whole. Of those that gather several things, a fix holds only the ones that it names,
so that undoing one fix of a chain leaves the others as they were meant. For an entry of several steps, it
holds the changes to each under that step's index.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from ledger.domain.commands import Play, stored_fields
from ledger.domain.errors import Refusal
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.together import Several

Changes = dict[str, Any]

_BY_KEY = ("custom", "trait")
_STARTING_VALUES = "values"
STEPS = "steps"


def patched(command: Play, *fixes: Changes) -> Play:
    """Return a command with these changes made to it, in order."""
    if isinstance(command, Several):
        steps: list[Any] = [
            patched(step, *(changes.get(STEPS, {}).get(str(index), {}) for changes in fixes))
            for index, step in enumerate(command.steps)
        ]
        return Several(tuple(steps))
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


def parts_changed(changes: Changes) -> set[str]:
    """Return the names of the parts that a fix changes, in any step."""
    return {name for step in changes.get(STEPS, {"": changes}).values() for name in step}


def settled(changes: Changes, command: Play, *, asked: Play) -> Changes:
    """Return these changes to store, as the command that they led to has them: with ids for words."""
    if isinstance(command, Several) and isinstance(asked, Several):
        each = (
            settled(changes[STEPS].get(str(index), {}), step, asked=asked.steps[index])
            for index, step in enumerate(command.steps)
        )
        return {STEPS: {str(index): own for index, own in enumerate(each) if own}}
    parts = stored_fields(command)
    names = list(changes)
    if getattr(asked, "dice", None) is None and parts.get("dice"):
        names.append("dice")  # thrown just now, and never again
    found = {name: changes[name] if name in _BY_KEY else parts[name] for name in names}
    if isinstance(command, Add) and (named := len(changes.get(_STARTING_VALUES, ()))):
        found[_STARTING_VALUES] = command.values[-named:]
    stored: Changes = msgspec.to_builtins(found)
    return stored


def _pieces(changes: Changes) -> Iterator[tuple[tuple[str, str], Any]]:
    for name, value in msgspec.json.decode(msgspec.json.encode(changes)).items():
        if name == STEPS:
            for index, own in value.items():
                yield from (((f"{index} {part}", key), piece) for (part, key), piece in _pieces(own))
        elif name in (*_BY_KEY, _STARTING_VALUES):
            yield from (((name, key), piece) for key, piece in dict(value).items())
        else:
            yield (name, ""), value


def clash(these: Changes, those: Changes) -> bool:
    """Say whether two fixes give the same thing different values."""
    others = dict(_pieces(those))
    return any(others.get(key, value) != value for key, value in _pieces(these))
