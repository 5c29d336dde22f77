"""Exports and luck do again only the sessions that have changed, and come out as a replay would."""

import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from projections.index import digests, reading, store
from projections.story import chronicle
from tests.driver import ROOT
from tests.index import oracle

FROZEN = sorted(ROOT.glob("tests/frozen/*/*.pbta"))


@pytest.fixture
def saga(pbta, monkeypatch):
    """Four sessions, which start at #4, #14, #24 and #34. The last is under way."""
    monkeypatch.setattr(chronicle, "REACH", 0)
    session = "session start \n note Rain \n {} \n" + "note Wind \n" * 6
    middles = ("roll Bryn evade --dice 3,3", "add npc Wisp --secret", "note We owe Tarn", "add npc Ogre")
    sessions = "session end \n".join(map(session.format, middles))
    pbta.start(f"new Saga --game fantasy \n add pc Bryn \n add pc Ila \n {sessions}")
    return pbta


@pytest.fixture
def redone(monkeypatch):
    """The first session that each catching up does again."""
    found, first_outdated = [], digests._first_outdated
    monkeypatch.setattr(digests, "_first_outdated", lambda *a: found.append(first_outdated(*a)) or found[-1])
    return found


def check(path="saga.pbta"):
    with Campaign.open(path) as campaign:
        for view in oracle.audiences(campaign):
            oracle.check_digests(view)


@pytest.mark.parametrize("command", ["export markdown -o -", "export html -o -", "export html -o - --gm"])
@pytest.mark.parametrize(
    ("lines", "first"),
    [
        ("note Fog", 4),
        ("roll Bryn fight --dice 6,6 \n gain Ila xp 2 \n undo", 4),
        ("session end \n session start \n add npc 'The Reeve'", 4),
        ("fix 28 --text Snow", 3),
        ("note Hail --after 18", 2),
        ("reveal Wisp", 2),
        ("add npc 'Odo Tarn'", 2),  # who is named in session 3, which is read ahead
        ("rename Ila Isla", 0),
    ],
)
def test_only_the_sessions_from_the_first_that_changed_are_done_again(saga, redone, command, lines, first):
    assert saga.text(command) == saga.text(command)
    saga.play(lines)
    saga.text(command)
    assert redone[0] == 0 and min(redone[len(redone) // 2 :]) == first
    check()


def test_luck_does_only_the_last_session_again_whatever_it_is_asked(saga, redone):
    assert saga("luck")["rolls"] == 1
    saga.play("roll Ila evade --dice 1,1 \n rename Bryn Brynhild")
    assert list(saga("luck --by character")["groups"]) == ["Brynhild", "Ila"]
    assert (saga("luck --session 4")["rolls"], redone) == (1, [0, 4])


def test_a_secret_keeps_its_turn_when_the_reading_starts_between_it_and_its_reveal(saga):
    saga.play("set Ogre hp 1 \n set Ogre hp 0 --secret \n session end \n session start")
    secret = saga("log --kind secret")[-1]["entry"]
    saga.play(f"session end \n session start \n reveal {secret}")
    check()
    saga("note Fog")
    check()


def test_a_roll_added_late_is_audited_where_it_was_recorded(saga):
    saga.play("undo 6 \n roll Ila evade --dice 1,1")
    check()
    saga.play("roll Bryn evade --dice 4,4 --after 7 \n session end \n session start")
    check()
    saga.play("note Fog")
    check()
    assert "rolls #6 again" in saga.text("export html -o -")


def test_hidden_words_leave_the_players_next_export(saga):
    assert "Tarn" in saga.text("export html -o -")
    saga("hide 26")
    assert "Tarn" not in saga.text("export html -o -")


def test_a_damaged_digest_or_a_new_program_starts_again(saga, redone, monkeypatch):
    before = saga.text("export markdown -o -")
    (file,) = store.folder_of(Path("saga.pbta")).glob("*.sqlite")
    file.write_bytes(file.read_bytes()[:-40] + bytes(40))
    assert saga.text("export markdown -o -") == before
    monkeypatch.setattr(reading, "_PROGRAM", 0)
    assert (saga.text("export markdown -o -"), redone) == (before, [0, 0, 0])


def test_luck_in_a_script_counts_its_rolls_and_keeps_none_of_a_dry_run(saga):
    Path("try.play").write_text("roll Ila evade --dice 1,1\nluck Ila\n")
    assert "Missed 1 of 1 roll" in saga.text("run try.play --dry-run")
    assert saga("luck")["rolls"] == 1


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_the_campaigns_of_every_format_come_out_as_replayed(path, pbta):
    check(shutil.copy(path, "frozen.pbta"))
    pbta("note Fog")
    check("frozen.pbta")
