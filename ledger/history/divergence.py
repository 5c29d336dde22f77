"""Where two histories differ, so that an entry which can't read the difference is not decided again."""

from itertools import starmap
from typing import NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from ledger import ids
from ledger.commands import RulesChange, cites
from ledger.entry import Standing
from ledger.events import Event, SceneStarted, SessionEnded
from ledger.history import purse
from ledger.state import Character, State

_RULES_CHANGES = frozenset(get_args(RulesChange))


class _Apart(NamedTuple):
    """All that two states differ in: the sheets that these `makers` added.

    If it is only in their purses, there are the `readers` of those.
    """

    makers: set[bytes]
    readers: purse.Readers | None


def _differ_only_in_values(old: Character, new: Character) -> bool:
    return (
        new.kind == "pc" and list(old.values) == list(new.values) and replace(old, values=new.values) == new
    )


class Divergence:
    """Of two states that are folded side by side, in place.

    Most corrections leave no lasting difference but on a sheet or two. A decision reads only the sheets that
    its entry names, or that an entry which it cites does; a change of rules reads them all.
    """

    def __init__(self, old: State, new: State) -> None:
        self._old = old
        self._new = new
        self._scenes = 0
        self._rules = new.rules
        self._apart: _Apart | None = None
        self._beyond_reach: set[int] = set()

    def follow(self, old: tuple[Event, ...], new: tuple[Event, ...]) -> None:
        """Take in the events that each state has just been given.

        They are compared as a scene turns, which clears what they hold of the last; and ever less often.
        """
        if old != new or self._rules is not self._new.rules:
            self._rules = self._new.rules
            self._apart = None
            self._scenes = 0
            self._beyond_reach.clear()
        elif self._apart is None and new and isinstance(new[0], SceneStarted | SessionEnded):
            self._scenes += 1
            if self._scenes.bit_count() == 1:
                self._apart = self._sheets_apart()

    def may_reach(self, standing: Standing) -> bool:
        """Ask in the story's order."""
        command = standing.command
        if self._apart is None or type(command) in _RULES_CHANGES:
            return True
        if (cited := cites(command)) and cited not in self._beyond_reach:
            return True
        makers, readers = self._apart
        text = msgspec.json.encode((command, standing.events)) if makers else b""
        if readers is None or not purse.names_what_it_reads(command):
            if not makers.isdisjoint(ids.makers_in(text)):
                return True
        elif readers.include(command, text):  # so never beyond reach: its answer may name another's purse
            return not makers.isdisjoint(ids.makers_in(text))
        self._beyond_reach.add(standing.number)
        return False

    def _sheets_apart(self) -> _Apart | None:
        old, new = self._old.characters, self._new.characters
        if old.keys() != new.keys() or replace(self._old, characters=new) != self._new:
            return None
        apart = [who for who in new if old[who] != new[who]]
        if all(self._is_own_affair(old[who], new[who]) for who in apart):
            return _Apart(ids.as_makers(apart), self._readers(apart))
        return None

    def _readers(self, apart: list[str]) -> purse.Readers | None:
        pairs = [(self._old.characters[who], self._new.characters[who]) for who in apart]
        if not (pairs and all(starmap(_differ_only_in_values, pairs))):
            return None
        names = {name for old, new in pairs for name in new.values if old.values[name] != new.values[name]}
        return purse.readers_of(self._rules, names)

    def _is_own_affair(self, old: Character, new: Character) -> bool:
        """Anyone's entry may read the shared sheet, or look for a name, an owner or a bond."""
        is_found_alike = (old.kind, old.name, old.features) == (new.kind, new.name, new.features)
        return is_found_alike and new.kind != self._new.rules.shared
