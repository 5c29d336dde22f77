"""Given these events, when this command, then these events or this refusal. No file, clock or name."""

import pytest

from ledger.decide import Circumstances, decide
from ledger.dice.throws import Throw
from ledger.domain import events as e
from ledger.domain.errors import Refusal
from ledger.domain.evolve import evolve
from ledger.domain.state import State
from ledger.rulesets import loader

ANN, BO, FOE = "@2", "@3", "@4"
NOW = 20
"""The number of the entry being decided."""


def dice(*faces):
    return Throw(faces, sum(faces))


class Given:
    def __init__(self, game, *events):
        self.state = State()
        cast = (e.CharacterAdded(ANN, "pc", "Ann"), e.CharacterAdded(BO, "pc", "Bo"))
        start = (e.RulesetAdopted(loader.builtin(game)), *cast, e.CharacterAdded(FOE, "npc", "Foe"))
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
