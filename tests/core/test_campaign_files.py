"""Starting a campaign, and finding it again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from freezegun import freeze_time


def test_new_names_its_file_after_the_title(pbta):
    assert pbta('new "Zoë\'s Vale: II" --game fant')["entry"] == 1
    assert [path.name for path in Path().iterdir()] == ["zoës-vale-ii.pbta"]


def test_new_leaves_an_existing_file_alone(pbta):
    Path("vale.pbta").write_text("my notes")
    result = pbta.run("new Vale")
    assert (result.code, Path("vale.pbta").read_text()) == (1, "my notes")
    assert "already exists" in result.err


def test_a_refused_new_leaves_no_file(pbta):
    assert pbta.run("new Vale --game chess").code == 1
    assert pbta.run("new ' '").code == 1
    assert list(Path().iterdir()) == []


def test_the_flag_wins_over_the_environment_which_wins_over_the_folder(pbta, monkeypatch):
    assert "no campaign" in pbta.run("status").err
    pbta("new One")
    assert pbta("status")["title"] == "One"
    pbta("new Two")
    assert "one.pbta, two.pbta" in pbta.run("status").err
    monkeypatch.setenv("PBTA_CAMPAIGN", "two.pbta")
    assert pbta("status")["title"] == "Two"
    assert pbta("-c one.pbta status")["title"] == "One"


def test_an_entry_has_its_time_session_and_author(vale):
    with freeze_time("2026-03-14 19:30:05"):
        entry = vale("note hello")
    assert (entry["entry"], entry["at"], entry["session"], entry["author"]) == (
        6,
        "2026-03-14T19:30:05Z",
        1,
        "gm",
    )


def test_ids_are_stored_rather_than_what_was_typed(vale):
    vale("roll bry fig --dice 3,4 --if 1 --pick 2")
    with closing(sqlite3.connect("vale.pbta")) as file:
        (stored,) = file.execute("select state from stored_events where originator_version = 6").fetchone()
    assert json.loads(stored)["entry"]["command"] == {
        "type": "move.v1",
        "who": "@2",
        "move": "fight",
        "dice": {"faces": [3, 4], "value": 7},
        "ifs": ["armed"],
        "picks": [{"option": "defend"}],
    }


@pytest.mark.parametrize(
    "line", ["roll Bryn", "roll Bryn fight --dice", "note hi --froce", "sheeet", "goal", "gain Bryn xp lots"]
)
def test_a_malformed_command_line_exits_2(vale, line):
    assert "--help" in vale.refused(line, code=2)


def test_sessions_are_numbered_and_do_not_overlap(vale):
    assert "session end" in vale.refused("session start")
    assert vale("session end")["fingerprint"] == vale("verify")["fingerprint"]
    assert "session start" in vale.refused("session end")
    assert vale("note between")["session"] == 0
    assert "2026-03-14" in vale.refused("session start --date 14/03/2026")
    assert vale("session start --date 2026-03-14")["session"] == 2
    assert vale("note later")["date"] == "2026-03-14"


def test_a_campaign_named_after_the_command_gets_a_pointer(vale):
    assert "goes before the command" in vale.refused("status -c vale.pbta", code=2)


def test_a_hint_works_on_the_campaign_that_was_named(vale, monkeypatch):
    vale("backup 'my copy'")
    hint = vale.run("-c 'my copy' spend Bryn wealth 25").err.splitlines()[1].partition(": pbta ")[2]
    vale(hint)
    assert (vale.get("Bryn", "wealth"), vale("-c 'my copy' get Bryn wealth")["value"]) == (20, 25)
    vale("note Rain")
    assert 'pbta -c "my copy" undo' in vale.text("-c 'my copy' merge vale.pbta")
    assert "pbta new TITLE" in vale.run("-c missing sheet").err
    monkeypatch.setenv("PBTA_CAMPAIGN", "my copy")
    assert ": pbta gain Bryn" in vale.refused("spend Bryn wealth 30")
