"""Given these events, when this command, then these events or this refusal. No file, clock or name."""

import pytest

from ledger.dice.throws import Throw
from ledger.domain.decide import Circumstances, decide
from ledger.domain.errors import Refusal
from ledger.domain.events import evolve
from ledger.domain.state import State
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.rules.adopting import RulesetAdopted
from ledger.rulesets import loader

ANN, BO, FOE = "@2", "@3", "@4"
NOW = 20
"""The number of the entry being decided."""


def dice(*faces):
    return Throw(faces, sum(faces))


class Given:
    def __init__(self, game, *events):
        self.state = State()
        cast = (CharacterAdded(ANN, "pc", "Ann"), CharacterAdded(BO, "pc", "Bo"))
        start = (RulesetAdopted(loader.builtin(game)), *cast, CharacterAdded(FOE, "npc", "Foe"))
        evolve(self.state, (*start, *events), NOW - 1)

    def when(self, command, **circumstances):
        """The decision. Deciding leaves the state alone, and its command decides the same again."""
        before = self.state.copy()
        decision = decide(self.state, command, Circumstances(NOW, **circumstances))
        assert self.state == before
        assert (
            decide(self.state, decision.command, Circumstances(NOW, rulings=decision.overruled)) == decision
        )
        return decision

    def then(self, command, **circumstances):
        return list(self.when(command, **circumstances).events)

    def refuses(self, command, **circumstances):
        with pytest.raises(Refusal) as caught:
            decide(self.state, command, Circumstances(NOW, **circumstances))
        return caught.value
