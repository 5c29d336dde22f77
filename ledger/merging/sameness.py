"""What both copies did, each by itself, and should count once."""

from typing import NamedTuple

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from ledger.domain import commands as c
from ledger.domain.entry import Standing
from ledger.domain.state import State

_ONCE = (
    c.Undo, c.Redo, c.Fix, c.Reveal, c.Hide, c.Pick, c.Add, c.Rename, c.Retire, c.AddTrait, c.Learn,
    c.AddBond, c.AddKey, c.Remove, c.AddGoal, c.AddNeeds, c.MeetNeed, c.DropGoal, c.Adopt,
    c.ChangeSetting, c.WriteMove, c.TakePlaybook, c.Own, c.StowItem,
)  # fmt: skip


class Likeness(NamedTuple):
    """`session` is the entry that started it, for a deed that each session has anew."""

    deed: bytes
    session: int
    secrecy: object


def secrecy(standing: Standing) -> object:
    """Equal for two entries that are now equally secret."""
    return standing.secret, standing.prep


def likeness(standing: Standing, command: c.Command, session: int, state: State) -> Likeness | None:
    """Equal for two entries that are one deed. Two equal gains, notes or rolls may well be two.

    The entry's `command`, and the start of its `session`, are given in this copy's numbers.
    """
    repeated = [step for step in c.steps(command) if not (isinstance(step, _ONCE) or c.is_an_answer(step))]
    if not all(_is_once_a_session(step, state) for step in repeated):
        return None
    if isinstance(command, c.Undo | c.Fix):
        command = replace(command, why="")
    deed = encode(to_builtins(command), order="sorted")
    return Likeness(deed, session if repeated else 0, secrecy(standing))


def _is_once_a_session(command: c.Command, state: State) -> bool:
    move = state.rules.moves.get(command.move) if isinstance(command, c.MakeMove) else None
    return isinstance(command, c.Attend) or bool(move and move.ends_session)
