"""What both copies did, each by itself, and should count once."""

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from ledger import commands as c
from ledger.state import State

_ONCE = (
    c.Undo, c.Redo, c.Fix, c.Reveal, c.Hide, c.Pick, c.Add, c.Rename, c.Retire, c.AddTrait, c.Learn,
    c.AddBond, c.AddKey, c.Remove, c.AddGoal, c.AddNeeds, c.MeetNeed, c.DropGoal, c.Adopt,
    c.ChangeSetting, c.WriteMove, c.TakePlaybook, c.Own,
)  # fmt: skip


def likeness(command: c.Command, state: State) -> bytes | None:
    """Equal for two commands that are one deed. Two equal gains, notes or rolls may well be two."""
    is_settlement = isinstance(command, c.Harm) and not command.value
    move = state.rules.moves.get(command.move) if isinstance(command, c.MakeMove) else None
    if not (isinstance(command, _ONCE) or is_settlement or (move and move.ends_session)):
        return None
    if isinstance(command, c.Undo | c.Fix):
        command = replace(command, why="")
    return encode(to_builtins(command), order="sorted")
