"""Rolls with no bands, which no command of play can record."""

from contextlib import closing
from pathlib import Path

from ledger.dice.bands import Scale
from ledger.dice.throws import Throw
from ledger.domain.events import FORMAT
from ledger.entry import Entry
from ledger.mechanics.moves.events import MoveMade, Roll
from ledger.mechanics.story.notes import Note
from ledger.store.codec import seal
from ledger.store.log import Log


def append_unbanded(rolls, speaker=""):
    """To the folder's campaign. Each is whose it was, if anyone's with a sheet; its dice; and their faces."""
    (path,) = Path().glob("*.pbta")
    with closing(Log.open(path)) as log:
        log.refresh()
        head = log.head
        for who, dice, faces in rolls:
            roll = Roll(Throw(faces, sum(faces)), (), sum(faces), "", Scale(dice, ("",)))
            entry = Entry(
                number=head.number + 1,
                format=FORMAT,
                at="2026-03-07T20:00:00Z",
                command=Note(""),
                events=(MoveMade(who, "", "A roll", roll, speaker=speaker),),
                prev=head.hash,
            )
            head = seal(entry)
            log.append([head])
