"""The rules of play, by mechanic. Each has its commands, events, rules and advice, and declares their policy.

Every module here is imported, so no list has to be told of a new one.
docs/internals/inside.md shows how to add one.
"""

from functools import reduce
from importlib import import_module
from operator import or_
from typing import TYPE_CHECKING, get_args

from ledger.domain.commands import Command, Play, Request
from ledger.domain.declarations import declared, subclasses
from ledger.domain.discovery import modules_in
from ledger.domain.events import Event
from ledger.rulesets.checking import effect_kinds
from ledger.rulesets.move import Effect

_MODULES = modules_in(__name__, __path__)
for _name in sorted(_MODULES, key=lambda name: name.endswith(".together")):  # its steps are the others'
    import_module(_name)

if _unmatched := set(effect_kinds) ^ set(get_args(Effect.__annotations__["do"])):
    raise TypeError(f"{sorted(_unmatched)} must be both in `Effect.do` and under `@does`.")

EVENTS = declared(Event)
COMMANDS = declared(Command)

REQUESTS: dict[type[Command], type[Request]] = {
    **{kind: kind for kind in COMMANDS if not kind.is_from_a_file},
    **{kind.command: kind for kind in subclasses(Request) if "command" in vars(kind)},
}
"""For each kind of command that a user can give, the kind of request by which they do."""

if TYPE_CHECKING:
    AnyEvent = Event
    AnyCommand = Command
    AnyPlay = Play
else:  # a stored one is decoded by its tag, among the members of a union
    AnyEvent = reduce(or_, EVENTS)
    AnyCommand = reduce(or_, COMMANDS)
    AnyPlay = reduce(or_, (kind for kind in COMMANDS if issubclass(kind, Play)))


def kinds(*wanted: type[Event]) -> frozenset[type[Event]]:
    """Return the types of event that are any of these, for a test that each entry of a long read must pass.

    Asking a set is several times quicker than `isinstance`, which has to go through msgspec's metaclass.
    """
    return frozenset(kind for kind in EVENTS if issubclass(kind, wanted))
