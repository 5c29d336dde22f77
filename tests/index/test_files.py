"""Whatever happens to the index's files costs only time, and they keep their secrets."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign
from projections.index import projector, reading, rows, store
from tests.driver import PROGRAM, ROOT, not_on_windows

ASKED = ["query", "select entry, text from entries where kind = 'note'"]
ANSWER = [{"entry": 6, "text": "Foghorn"}]
ENVIRONMENT = {"PYTHONPATH": str(ROOT)}


@pytest.fixture
def folder(vale):
    """That of the Vale, whose GM's index is up to date."""
    vale("note Foghorn")
    assert vale(ASKED) == ANSWER
    return store.folder_of(Path("vale.pbta"))


def _check_mended(pbta, monkeypatch):
    """The answer is right, and by the next time there is a whole index to give it."""
    assert pbta(ASKED) == pbta(ASKED) == ANSWER
    monkeypatch.setattr(rows, "rows_of", None)
    assert pbta(ASKED) == ANSWER


@pytest.mark.parametrize("name", ["gm.sqlite", "gm.seal"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"not a database" * 999),
        lambda file: file.write_bytes(file.read_bytes()[:3000]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"Foghorn", b"Bughorn")),
        lambda file: shutil.rmtree(file.parent),
    ],
    ids=["deleted", "emptied", "overwritten", "cut", "altered", "folder"],
)
def test_damage(vale, folder, monkeypatch, name, damage):
    damage(folder / name)
    _check_mended(vale, monkeypatch)


def test_a_cache_folder_that_cannot_be_made(vale, folder):
    shutil.rmtree(folder.parent)
    folder.parent.write_text("a file is in the way")
    assert vale(ASKED) == ANSWER
    assert vale("rebuild")["ok"]


def test_a_full_disk(vale, folder, monkeypatch):
    connect = store.connect

    def cramped(file=":memory:"):
        connection = connect(file)
        if Path(file).parent == folder:
            connection.execute("PRAGMA max_page_count=5")
        return connection

    shutil.rmtree(folder)
    with monkeypatch.context() as patch:
        patch.setattr(store, "connect", cramped)
        assert vale(ASKED) == ANSWER
    _check_mended(vale, monkeypatch)


def test_nobody_waits_long_for_one_who_holds_it(vale, folder, monkeypatch):
    monkeypatch.setattr(store, "_PATIENCE", 0.01)
    with Campaign.open("vale.pbta") as campaign, reading.index_of(campaign.view()):
        seal = sqlite3.connect(folder / "gm.seal", timeout=0)
        with closing(seal), pytest.raises(sqlite3.OperationalError, match="locked"):
            seal.execute("PRAGMA user_version")
        vale("note Rain")
        assert vale(ASKED) == [*ANSWER, {"entry": 7, "text": "Rain"}]


@pytest.mark.long
def test_several_processes_at_once(vale, folder, monkeypatch):
    shutil.rmtree(folder)
    words, environment = [*PROGRAM, "find", "foghorn"], os.environ | ENVIRONMENT
    running = [subprocess.Popen(words, stdout=subprocess.PIPE, env=environment) for _ in range(4)]
    assert [(b"#6" in one.communicate()[0], one.returncode) for one in running] == [(True, 0)] * 4
    _check_mended(vale, monkeypatch)


def test_ctrl_c_while_it_catches_up(vale, folder, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    vale("fix 2 --set wealth=3")
    with monkeypatch.context() as patch, Campaign.open("vale.pbta") as campaign:
        patch.setattr(rows, "rows_of", interrupted)
        with pytest.raises(KeyboardInterrupt), reading.index_of(campaign.view()):
            pass
    _check_mended(vale, monkeypatch)


@pytest.mark.parametrize("last_call", ["rows.rows_of", "store._checksum"])
def test_a_kill_while_it_is_built(vale, folder, monkeypatch, last_call):
    shutil.rmtree(folder)
    program = (
        "import os; from cli.__main__ import run; from projections.index import rows, store;"
        f"{last_call} = lambda *_: os._exit(9); run(['find', 'foghorn'])"
    )
    assert subprocess.run([sys.executable, "-c", program], env=os.environ | ENVIRONMENT).returncode == 9
    _check_mended(vale, monkeypatch)


def test_recording_neither_imports_it_nor_makes_it(vale):
    program = "import sys; from cli.__main__ import run; run(['note', 'Rain']); print(*sys.modules)"
    shown = subprocess.check_output([sys.executable, "-c", program], env=os.environ | ENVIRONMENT, text=True)
    assert "#6" in shown and {"sqlite_utils", store.__name__, projector.__name__}.isdisjoint(shown.split())
    assert not store.folder_of(Path("vale.pbta")).exists()


def test_rebuild_discards_it(vale, folder):
    vale("rebuild")
    assert not folder.exists()


def test_that_of_a_campaign_that_has_gone_is_deleted_when_another_is_built(vale, folder):
    shutil.copy("vale.pbta", "copy")
    assert vale(["-c", "copy", *ASKED]) == ANSWER and folder.exists()
    Path("vale.pbta").rename("moved.pbta")
    assert vale(ASKED) == ANSWER
    assert set(folder.parent.iterdir()) == {store.folder_of(Path(name)) for name in ("copy", "moved.pbta")}


@not_on_windows("it has no such permissions")
def test_it_is_private(folder):
    assert [path.stat().st_mode & 0o077 for path in (folder.parent, folder, *folder.iterdir())] == [0] * 5


def test_each_audience_has_its_own(vale, folder):
    vale.play("note Zeppelin --secret \n note Whisper --to Bryn")
    seen = [
        [row["text"] for row in vale([*ASKED, *flags.split()])]
        for flags in ("", "--players", "--as Bryn", "--as Ila")
    ]
    assert seen == [["Foghorn", "Zeppelin", "Whisper"], ["Foghorn"], ["Foghorn", "Whisper"], ["Foghorn"]]
    holding = [file.name for file in folder.iterdir() if b"zeppelin" in file.read_bytes().lower()]
    assert holding == ["gm.sqlite"]


@pytest.mark.parametrize("taking_back", ["undo", "fix 6 --text Rain", "hide 6"])
def test_a_players_query_reaches_no_remnant_of_words_taken_back(vale, taking_back):
    def all_within_reach():
        tables = vale(["query", "select name, 'entries_fts' from pragma_table_list", "--players"])
        asked = (f"select *, 'entries_fts' from {table['name']}" for table in tables)
        return " ".join(vale.run(["query", sql, "--players"]).out for sql in asked)

    vale("note zqxjk")
    assert "zqxjk" in all_within_reach() and b"qxjk".hex() in all_within_reach()
    vale(taking_back)
    left = all_within_reach()
    assert "zqxjk" not in left and b"qxjk".hex() not in left
