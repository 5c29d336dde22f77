"""The requests that docs/reference/python.md makes public, gathered from the mechanics."""

from ledger.domain.commands import EntryName, Request
from ledger.mechanics import corrections, dice, together
from ledger.mechanics.characters import cast
from ledger.mechanics.harm import commands as harm
from ledger.mechanics.moves import commands as moves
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
