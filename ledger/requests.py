"""The requests that docs/python.md makes public, gathered from the mechanics."""

from ledger.domain.commands import EntryName, Request
from ledger.mechanics import bonds, corrections, dice, features, together, traits
from ledger.mechanics.characters import cast, improvements, playbooks
from ledger.mechanics.goals import pursuit
from ledger.mechanics.harm import commands as harm
from ledger.mechanics.harm import injuries
from ledger.mechanics.inventory import getting, handing
from ledger.mechanics.moves import commands as moves
from ledger.mechanics.moves import learning
from ledger.mechanics.rules import adopting, custom_moves
from ledger.mechanics.sheets import bookkeeping
from ledger.mechanics.story import notes, sessions, time

__all__ = ["EntryName", "Request"]

Add = cast.AddRequest
StartSession = sessions.StartSessionRequest
EndSession = sessions.EndSession
Attend = sessions.Attend
Scene = sessions.Scene
Note = notes.Note
Time = time.PassTime
Move = moves.MoveRequest
Pick = moves.PickRequest
Dice = dice.DiceRequest
Change = bookkeeping.Change
Set = bookkeeping.Set
Give = bookkeeping.Give
Hit = harm.HitRequest
Harm = harm.HarmRequest
Several = together.SeveralRequest
Undo = corrections.UndoRequest
Redo = corrections.Redo
Fix = corrections.FixRequest
Reveal = corrections.RevealRequest
Hide = corrections.HideRequest

New = adopting.New
Adopt = adopting.Adopt
Setting = adopting.ChangeSetting
WriteMove = custom_moves.WriteMove
Playbook = playbooks.TakePlaybook
Own = cast.Own
Improve = improvements.Improve
Highlight = improvements.Highlight
Rename = cast.Rename
Retire = cast.Retire
Heal = harm.Heal
Injury = injuries.NoteInjury
Trait = traits.TraitRequest
Learn = learning.Learn
Bond = bonds.AddBond
Key = bonds.AddKey
Remove = features.Remove
GetItem = getting.ItemRequest
DropItem = handing.DropItem
StowItem = handing.StowItem
Restock = getting.Restock
AddGoal = pursuit.AddGoal
AddNeeds = pursuit.AddNeeds
MeetNeed = pursuit.MeetNeed
DropGoal = pursuit.DropGoal
