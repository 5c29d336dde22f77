"""Finding the events and commands that the mechanics declare, and refusing any that leaves something out."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct

from ledger.domain.commands import Clerical, Command, Play
from ledger.domain.decide import decides
from ledger.domain.events import Event
from ledger.domain.marks import unmarked_fields

S = TypeVar("S", bound=Struct)

_SEE = "docs/internals/inside.md gives the usual answers."


def subclasses(base: type[S]) -> Iterator[type[S]]:
    """Yield every class that derives from this one, at any depth."""
    for kind in base.__subclasses__():
        yield kind
        yield from subclasses(kind)


def declared(base: type[S]) -> tuple[type[S], ...]:
    """Return the kinds of event or command that are stored, which are all that have no subclass."""
    found = tuple(kind for kind in subclasses(base) if not kind.__subclasses__())
    required = {
        name
        for kind in (*base.__mro__, *subclasses(base))
        for name, member in vars(kind).items()
        if getattr(member, "__isabstractmethod__", False)
    }
    for kind in found:
        if missing := list(_missing(kind, required)):
            raise TypeError(f"{kind.__name__} in {kind.__module__} needs {', and '.join(missing)}. {_SEE}")
    return found


def _missing(kind: type[Struct], required: set[str]) -> Iterator[str]:
    if not kind.__struct_config__.tag:
        yield 'a tag, such as `tag="oath-sworn.v1"`'
    if issubclass(kind, Command) and not issubclass(kind, Play | Clerical):
        yield "`Step` or `Play` as its base"
    for name in sorted(required):
        if getattr(getattr(kind, name, None), "__isabstractmethod__", False):
            yield f"its own `{name}`"
    if issubclass(kind, Event):
        for name in unmarked_fields(kind):
            yield f"`{name}` to be typed as `Words`, an `Aside`, a `Keyword` or an id"
    if issubclass(kind, Play) and kind not in decides:
        yield f"a rule, under `@decides({kind.__name__})`"
