"""Notes."""

import pytest

from ledger.mechanics.story.notes import Note, NoteWritten
from tests.mechanics.scenario import (
    BO,
    FOE,
)


def test_a_note_may_be_about_someone(fantasy):
    assert fantasy.then(Note("He limps", about=FOE)) == [NoteWritten("He limps", FOE)]


def test_a_note_to_one_player_says_who_may_read_it(fantasy):
    noted = fantasy.when(Note("You know him", to=BO))
    assert (noted.events, list(noted.advice)) == ((NoteWritten("You know him", to=BO),), ["private"])


@pytest.mark.parametrize(
    ("note", "code"),
    [(Note(" "), "empty"), (Note("Psst", to=FOE), "only-a-pc"), (Note("Who?", about="@9"), "absent")],
)
def test_what_is_refused(fantasy, note, code):
    assert fantasy.refuses(note) == code
