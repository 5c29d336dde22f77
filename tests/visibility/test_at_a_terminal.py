"""The questions that a shell's command asks, through a real pseudo-terminal."""

import os

import pytest

from tests.driver import PROGRAM

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


def answered(line, question, answer):
    """All that a command prints, when it is given this answer."""
    child = pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], *line.split()], encoding="utf-8", timeout=60)
    child.expect_exact(question)
    shown = child.before
    child.sendline(answer)
    return shown + child.read()


@pytest.mark.parametrize(("answer", "wealth"), [("y", 20), ("n", 23), ("", 23)])
def test_a_bare_undo_shows_what_it_would_take_back_and_asks(vale, answer, wealth):
    vale("gain Bryn wealth 3")
    assert "#6" in answered("undo", "Take that back?", answer)
    assert vale.get("Bryn", "wealth") == wealth


@pytest.mark.parametrize(("answer", "session"), [("", 1), ("n", 0)])
def test_a_first_roll_outside_a_session_offers_to_start_one(prepared, answer, session):
    answered("move Ann observe --dice 3,4", "Start one?", answer)
    roll = prepared("show last")
    assert (roll["roll"]["total"], roll["session"]) == (7, session)
