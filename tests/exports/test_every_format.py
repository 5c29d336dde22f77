"""What holds for each format: secrecy, and care with the files that are already there."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cli.commands.exports import FORMATS
from projections.exports import markdown
from tests.driver import PROGRAM, ROOT, link
from tests.exports.hostile import SECRET
from tests.exports.reading import files_in

VIEWS = [form for form in FORMATS if form != "jsonl"]
FILES = [form for form in FORMATS if form != "obsidian"]


def written(pbta, form, flags=""):
    shutil.rmtree("exports", ignore_errors=True)
    Path("exports").mkdir()
    pbta(f"export {form} -o exports/it {flags}")
    return files_in("exports")


@pytest.mark.parametrize("form", VIEWS)
def test_secrets_are_left_out_unless_the_gm_asks(hostile, form):
    players = written(hostile, form)
    assert SECRET.lower() not in repr(players).lower()
    assert written(hostile, form, "--players") == players
    assert SECRET in repr(written(hostile, form, "--gm"))


@pytest.mark.parametrize("form", VIEWS)
def test_secret_play_changes_nothing_in_the_players_export(tale, form):
    before = written(tale, form)
    tale.play("""
        gain Bryn xp 3 --secret
        add pc Mole --secret
        move Ila evade --dice 1,1 --secret
        goal add Ila Flee --need Horse --secret
        mark Ila scared --secret
    """)
    assert written(tale, form) == before


def test_a_revealed_secret_is_exported_and_a_hidden_character_cannot_be_chosen(hostile):
    assert "no character" in hostile.refused(f"export markdown -o out --who {SECRET}")
    hostile(f"reveal {hostile('log --text did-it')[0]['entry']}")
    assert f"{SECRET} did it" in repr(written(hostile, "markdown"))


@pytest.mark.parametrize("form", FORMATS)
def test_a_campaign_with_nothing_in_it(pbta, form):
    pbta("new Empty --game apocalypse")
    assert all(written(pbta, form).values())


@pytest.mark.parametrize("game", ["fantasy", "apocalypse"])
def test_the_example_campaigns_export_in_every_format(pbta, game):
    name = pbta(f"-c demo.pbta demo --game {game}")["sheets"][0]["name"]
    for form in FORMATS:
        assert name in repr(written(pbta, form, "--gm"))


@pytest.mark.parametrize("form", FILES)
def test_a_file_is_replaced_only_when_asked(tale, form):
    Path("out").write_text("mine")
    assert "--force" in tale.refused(f"export {form} -o out")
    assert Path("out").read_text() == "mine"
    answer = tale(f"export {form} -o out --force")
    assert answer == {
        "format": form,
        "path": "out",
        "view": "gm" if form == "jsonl" else "players",
        "kept": [],
        "left_out": {"prep": 0, "secret": 0},
    }
    assert b"Bryn" in Path("out").read_bytes()


@pytest.mark.parametrize("form", FORMATS)
def test_a_campaign_is_never_replaced_whatever_its_name(tale, form):
    shutil.copy("vale.pbta", "story.html")
    links = ["link.db"] if link("link.db", "vale.pbta") else []
    before = files_in()
    for path in ("vale.pbta", "story.html", *links, "new.pbta", "vale.pbta-journal"):
        assert "campaign" in tale.refused(f"export {form} -o {path} --force")
    assert files_in() == before


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("pdf -o out", "no format"),
        ("html -o missing/out", "folder exists"),
        ("obsidian -o missing/out", "folder exists"),
        ("html -o . --force", "a folder"),
        (f"html -o {'n' * 300}", "too long"),
        ("obsidian -o -", "a folder of notes, so it can't be written to standard output"),
        ("sqlite -o -", "a database, so it can't be written to standard output"),
        ("markdown -o - --json", "Leave out --json"),
        ("markdown -o - --session 9", "no session 9"),
        ("html -o out --session 9", "no session 9"),
        ("html -o out --who Nobody", "no character"),
        ("html -o out --gm --players", "one or the other"),
        ("jsonl -o out --players", "whole"),
        ("jsonl -o out --session 1", "whole"),
        ("jsonl -o out --who Bryn", "whole"),
    ],
)
def test_a_refusal_writes_nothing(tale, line, says):
    assert says in tale.refused(f"export {line}")
    assert list(files_in()) == ["vale.pbta"]


@pytest.mark.parametrize("form", [form for form in FILES if form != "sqlite"])
def test_standard_output_gets_the_bytes_of_the_file_and_nothing_else(hostile, form):
    done = subprocess.run(
        [*PROGRAM, "export", form, "-o", "-"],
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"},
    )
    assert list(files_in()) == ["hostile.pbta"]
    assert (done.returncode, done.stderr, done.stdout) == (0, b"", written(hostile, form)["it"])


def test_a_file_can_still_be_named_with_a_dash(tale):
    tale("export markdown -o ./-")
    assert tale.text("export markdown -o -").split() == Path("-").read_text(encoding="utf-8").split()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_only_an_ordinary_file_is_replaced(tale):
    os.mkfifo("pipe")
    assert "not a file" in tale.refused("export csv -o pipe --force")


def test_an_interrupted_export_leaves_the_old_file(tale, monkeypatch):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    Path("out").write_text("mine")
    monkeypatch.setattr(markdown, "goal_lines", ctrl_c)
    assert tale.run("export markdown -o out --force").code == 130
    assert files_in().keys() == {"vale.pbta", "out"}
    assert Path("out").read_text() == "mine"


@pytest.mark.parametrize("form", FORMATS)
def test_a_damaged_campaign_leaves_no_half_export(tale, form):
    with closing(sqlite3.connect("vale.pbta")) as connection, connection:
        for (trigger,) in connection.execute(
            "select name from sqlite_master where type = 'trigger'"
        ).fetchall():
            connection.execute(f"drop trigger {trigger}")
        connection.execute("delete from stored_events where originator_version = 20")
    result = tale.run(f"export {form} -o out")
    assert (result.code, "#20" in result.err) == (1, True)
    assert list(files_in()) == ["vale.pbta"]


@pytest.mark.parametrize("line", ["export html -o out", "serve", "query 'select 1'"])
def test_a_script_cannot_share(tale, line):
    Path("script.play").write_text(line)
    assert "can't stand here" in tale.refused("run script.play")


def test_help_and_plain_exports_load_no_heavy_library(tale):
    script = (
        "import sys; from cli.__main__ import run; run(['--help']); run('export markdown -o out'.split());"
        "heavy = {'jinja2', 'segno', 'sqlite_utils', 'starlette', 'uvicorn'};"
        "sys.exit(' '.join(heavy & {*sys.modules}) or 0)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert Path("out").exists()


@pytest.mark.parametrize("form", ["markdown", "obsidian", "html", "partylog"])
def test_a_word_with_capitals_of_its_own_keeps_them(vale, form):
    vale.play("""
        add npc Odo --set "about=iPhone seller"
        add npc Ulf --set "about=al-Rashid's cook"
        add npc Eda --set "about=a ferrywoman"
    """)
    text = repr(written(vale, form))
    assert "iPhone seller" in text and "IPhone" not in text and "Al-Rashid" not in text
    assert form == "partylog" or "A ferrywoman" in text


@pytest.mark.parametrize("form", ["markdown", "obsidian", "html"])
def test_chosen_sessions_say_when_someone_was_really_first_met(vale, form):
    vale.play("""
        note The Ogre comes
        session end
        session start
        note The Ogre returns
        session end
        session start
        note The Ogre leaves
    """)
    text = repr(written(vale, form, "--session 2")).replace("\\", "")
    assert "First met in session 1 (#6); last in session 2 (#9)" in text
    assert "leaves" not in text
