"""What both copies did, each by itself, and should count once."""

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from ledger import commands as c
from ledger.state import State

_ONCE = (
    c.Undo, c.Redo, c.Fix, c.Reveal, c.Hide, c.Pick, c.Add, c.Rename, c.Retire, c.AddTrait, c.Learn,
    c.AddBond, c.AddKey, c.Remove, c.AddGoal, c.AddNeeds, c.MeetNeed, c.DropGoal, c.Adopt,
    c.ChangeSetting, c.WriteMove, c.TakePlaybook, c.Own, c.Attend, c.StowItem,
)  # fmt: skip


def likeness(command: c.Command, state: State) -> bytes | None:
    """Equal for two commands that are one deed. Two equal gains, notes or rolls may well be two."""
    if not all(_is_done_once(step, state) for step in c.steps(command)):
        return None
    if isinstance(command, c.Undo | c.Fix):
        command = replace(command, why="")
    return encode(to_builtins(command), order="sorted")


def _is_done_once(command: c.Command, state: State) -> bool:
    move = state.rules.moves.get(command.move) if isinstance(command, c.MakeMove) else None
    return isinstance(command, _ONCE) or c.is_an_answer(command) or bool(move and move.ends_session)
