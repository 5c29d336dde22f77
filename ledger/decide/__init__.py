"""The rules. `decide` turns a command into events, and does no I/O.

This package is what every game shares. What only some games have is in `ledger.procedures`.
"""

from typing import NamedTuple

from ledger.commands import Play
from ledger.decide import bookkeeping, cast, choices, house, moves, playbooks, story, thresholds, writing  # noqa: F401 (for `decides`)
from ledger.decide.draft import Circumstances, Draft, settles
from ledger.entry import Objection
from ledger.events import Event
from ledger.state import State

__all__ = ["Circumstances", "Decision", "decide"]


class Decision(NamedTuple):
    """`command` has every word settled and every die thrown. `overruled` are the objections that were."""

    command: Play
    events: tuple[Event, ...]
    overruled: tuple[Objection, ...] = ()


def decide(state: State, command: Play, circumstances: Circumstances) -> Decision:
    """The events that follow from a command, or a `Refusal`. `state` is left as it was."""
    draft = Draft(state, circumstances)
    settled = draft.do(command)
    for settle in settles:
        settle(draft, settled)
    return Decision(settled, tuple(draft.events), tuple(draft.overruled))
