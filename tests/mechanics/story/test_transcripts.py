"""What was said or rolled at another table."""

import pytest

from ledger.domain.parts import Term
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.transcripts import Transcribe
from tests.mechanics.scenario import (
    ANN,
    BO,
    dice,
    move,
)


def rolled(given, expression, faces, total, **parts):
    return given.play(Transcribe("", ANN, expression=expression, dice=dice(*faces), total=total, **parts))


def test_words_are_a_note_by_their_speaker(apocalypse):
    assert apocalypse.then(Transcribe("Halt", ANN)) == [NoteWritten("Halt", by=ANN)]
    assert apocalypse.then(Transcribe("Halt", speaker="Guard")) == [NoteWritten("Halt", speaker="Guard")]


def test_a_roll_is_known_by_its_moves_name_and_changes_nothing(apocalypse):
    entry = rolled(apocalypse, "2d6", (4, 5), 11, title="Read a Person", stat="sharp")
    (made,) = entry.events
    assert (made.move, made.roll.band, made.roll.terms) == ("read-a-person", "10+", (Term(2, "sharp"),))
    assert entry.after == entry.before


@pytest.mark.parametrize(
    ("expression", "faces", "formula", "band"),
    [("3d6kh2", (1, 4, 4), "", "7-9"), ("1d20", (8,), "", ""), ("2d6", (2, 2), "2d6*2", "")],
)
def test_only_the_games_own_dice_plus_a_number_have_a_band(apocalypse, expression, faces, formula, band):
    assert rolled(apocalypse, expression, faces, 8, formula=formula).roll.band == band


def test_it_cannot_be_helped(apocalypse):
    on = rolled(apocalypse, "2d6", (3, 3), 6).number
    assert apocalypse.refuses(move(BO, "help", 10, on=on)) == "not-helpable"
