"""The rules. `decide` turns a command into events, and does no I/O.

This package is what every game shares. What only some games have is in `ledger.procedures`.
"""

from typing import NamedTuple

from ledger.decide import (  # noqa: F401 (for `decides`)
    bookkeeping,
    cast,
    choices,
    house,
    moves,
    playbooks,
    story,
    thresholds,
    together,
    transcribing,
    writing,
)
from ledger.decide.draft import Circumstances, Draft, settles
from ledger.domain.commands import Play, Several, Step
from ledger.domain.entry import Objection
from ledger.domain.errors import Refusal
from ledger.domain.events import Event
from ledger.domain.evolve import evolve
from ledger.domain.state import State

__all__ = ["Circumstances", "Decision", "decide"]


class Decision(NamedTuple):
    """`command` has every word settled and every die thrown. `overruled` are the objections that were."""

    command: Play
    events: tuple[Event, ...]
    overruled: tuple[Objection, ...] = ()
    steps: "tuple[Decision, ...]" = ()


def decide(state: State, command: Play, circumstances: Circumstances) -> Decision:
    """The events that follow from a command, or a `Refusal`. `state` is left as it was."""
    if isinstance(command, Several):
        return _decide_each(state, command, circumstances)
    draft = Draft(state, circumstances)
    settled = draft.do(command)
    for settle in settles:
        settle(draft, settled)
    return Decision(settled, tuple(draft.events), tuple(draft.overruled))


def _decide_each(state: State, command: Several, circumstances: Circumstances) -> Decision:
    """Each step meets the sheets as the one before it left them."""
    state = state.copy()
    decided: list[Decision] = []
    steps: list[Step] = []
    for step in command.steps:
        asked = together.with_shared_throw(step, steps[-1] if steps else None)
        try:
            decision = decide(state, asked, circumstances)
        except Refusal as refusal:
            is_the_last_chance = not decided and step is command.steps[-1]
            if command.crowd and refusal.code in together.NOTHING_TO_DO and not is_the_last_chance:
                continue
            raise
        assert isinstance(decision.command, Step)
        evolve(state, decision.events, circumstances.number)
        decided.append(decision)
        steps.append(decision.command)
    events = tuple(event for decision in decided for event in decision.events)
    together.check_apart(steps, events)
    overruled = tuple(ruling for decision in decided for ruling in decision.overruled)
    return Decision(Several(tuple(steps)), events, overruled, tuple(decided))
