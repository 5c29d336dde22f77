"""Where two histories differ, so that an entry which can't read the difference is not decided again."""

import re
from typing import get_args

import msgspec
from msgspec.structs import replace

from ledger.domain import ids
from ledger.domain.commands import RulesChange, cites
from ledger.domain.entry import Standing
from ledger.domain.events import Event, RulesetAdopted, SceneStarted, SessionEnded
from ledger.domain.state import Character, State

_RULES_CHANGES = frozenset(get_args(RulesChange))


class Divergence:
    """Of two states that are folded side by side, in place.

    Most corrections leave no lasting difference but on a sheet or two. A decision reads only the sheets that
    its entry names, or that an entry which it cites does; a change of rules reads them all.

    The same is not so of fields. A swapped stat, a formula or a procedure may read one and leave no trace.
    """

    def __init__(self, old: State, new: State) -> None:
        self._old = old
        self._new = new
        self._scenes = 0
        self._apart: re.Pattern[bytes] | None = None
        """It finds the ids of the sheets which differ, once nothing else is known to."""
        self._beyond_reach: set[int] = set()

    def follow(self, old: tuple[Event, ...], new: tuple[Event, ...]) -> None:
        """Take in the events that each state has just been given.

        They are compared as a scene turns, which clears what they hold of the last; and ever less often.
        """
        if old != new or (new and type(new[0]) is RulesetAdopted):  # which may share another sheet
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
        if self._apart.search(msgspec.json.encode((command, standing.events))):
            return True
        self._beyond_reach.add(standing.number)
        return False

    def _sheets_apart(self) -> re.Pattern[bytes] | None:
        old, new = self._old.characters, self._new.characters
        if old.keys() != new.keys() or replace(self._old, characters=new) != self._new:
            return None
        apart = [who for who in new if old[who] != new[who]]
        if all(self._is_own_affair(old[who], new[who]) for who in apart):
            return ids.any_of(apart)
        return None

    def _is_own_affair(self, old: Character, new: Character) -> bool:
        """Anyone's entry may read the shared sheet, or look for a name, an owner or a bond."""
        is_found_alike = (old.kind, old.name, old.features) == (new.kind, new.name, new.features)
        return is_found_alike and new.kind != self._new.rules.shared
