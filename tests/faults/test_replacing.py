"""Another copy put in the place of a campaign that is open: neither copy's entries are lost."""

import os
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from ledger.application import Campaign
from ledger.domain.errors import StoreError
from ledger.requests import Note
from ledger.store import database, log
from tests.driver import PROGRAM, not_on_windows
from tests.faults.harness import ENTRIES, FILE, running, say, stored_lines
from tests.web.conftest import paths, serve  # noqa: F401

OTHER = Path("other.db")


moves_an_open_file = not_on_windows("Windows lets nobody move or delete an open campaign")
each_way = pytest.mark.parametrize(
    "put", [shutil.copyfile, pytest.param(os.replace, marks=moves_an_open_file)], ids=["cp", "mv"]
)


def diverge(road, theirs=1):
    shutil.copy(FILE, OTHER)
    for n in range(theirs):
        road(f"-c {OTHER} note theirs{n}")


def merged_notes(road, said):
    """The notes that the campaign has once the advice has been taken."""
    assert "damaged" not in said
    road(re.search(r"pbta (merge \S+)", said)[1])
    assert road("verify")["ok"]
    return sorted(re.findall(r'"note.v1","text":"(\w+)"', b"".join(stored_lines()[ENTRIES:]).decode()))


@each_way
@pytest.mark.parametrize("theirs", [0, 2, 3], ids=["older", "as long", "longer"])
def test_the_prompt_keeps_both_and_points_to_merge(road, put, theirs):
    diverge(road, theirs)
    road("note earlier")
    with running("play") as prompt:
        say(prompt, "note ours")
        put(OTHER, FILE)
        out, err = prompt.communicate("undo\nnote later\n")
    assert f"after #{ENTRIES}" in err and "This line was not played" in err
    assert out == f"#{ENTRIES + theirs + 1} later\n"
    assert merged_notes(road, err) == ["earlier", "later", "ours", *(f"theirs{n}" for n in range(theirs))]


@each_way
def test_it_is_noticed_on_leaving_too(road, put):
    diverge(road)
    Path("more.play").write_text("note scripted")
    with running("play") as prompt:
        say(prompt, "run more.play")
        put(OTHER, FILE)
        _, err = prompt.communicate("")
    assert merged_notes(road, err) == ["scripted", "theirs0"]


@each_way
def test_a_terminal_is_told_at_once(road, put):
    pexpect = pytest.importorskip("pexpect")
    diverge(road)
    with closing(pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], "play"], encoding="utf-8", timeout=30)) as prompt:
        prompt.expect_exact("pbta>")
        prompt.send("note ours\r")
        prompt.expect_exact(f"#{ENTRIES + 1}")
        put(OTHER, FILE)
        prompt.expect(r"pbta merge \S+displaced")
        assert merged_notes(road, prompt.after) == ["ours", "theirs0"]


@each_way
def test_a_copy_that_lacks_nothing_is_just_taken_up(road, put):
    with running("play") as prompt:
        say(prompt, "note ours")
        diverge(road)
        put(OTHER, FILE)
        assert prompt.communicate("note later\n") == (f"#{ENTRIES + 3} later\n", "")
    assert road("verify")["entries"] == ENTRIES + 3 and not list(Path().glob("*.displaced"))


@each_way
def test_a_served_table_keeps_both(road, put, serve, paths):  # noqa: F811
    diverge(road)
    server, gm = serve("--play"), paths()[None]
    assert server.record(gm, "note ours")[0] == 200
    put(OTHER, FILE)
    status, answer = server.record(gm, "note refused")
    assert (status, answer["code"]) == (503, "replaced")
    assert server.record(gm, "note later")[1]["entry"] == ENTRIES + 2
    assert "theirs0" in server.ask(f"{gm}earlier?before={ENTRIES + 2}")[2]
    server.stop()
    assert merged_notes(road, server.process.stderr.read()) == ["later", "ours", "theirs0"]


@each_way
def test_a_copy_that_lands_while_an_entry_is_decided_is_not_written_to(road, put):
    diverge(road)
    theirs = stored_lines(OTHER)
    with Campaign.open(FILE) as campaign:
        campaign.submit(Note("ours"))
        with pytest.raises(StoreError, match="replaced"):
            campaign.transaction(lambda: (campaign.submit(Note("astray")), put(OTHER, FILE)))
        with pytest.raises(StoreError, match="replaced"):
            campaign.submit(Note("still astray"))
    assert road("verify")["ok"] and stored_lines() == theirs


@pytest.mark.parametrize("theirs", [1, 2], ids=["as long", "longer"])
def test_a_copy_is_noticed_where_the_files_times_do_not_show_it(road, monkeypatch, theirs):
    """As on a memory stick, whose clock ticks every two seconds."""
    monkeypatch.setattr(database, "_stamp", lambda file: (1,))
    diverge(road, theirs)
    with Campaign.open(FILE) as campaign:
        campaign.follow()
        campaign.submit(Note("ours"))
        shutil.copyfile(OTHER, FILE)
        with pytest.raises(StoreError, match="replaced"):
            campaign.submit(Note("astray"))
        assert campaign.follow().facts["parted"] == ENTRIES
    assert stored_lines() == stored_lines(OTHER)


@pytest.fixture
def followed(road):
    diverge(road)
    with Campaign.open(FILE) as campaign:
        campaign.follow()
        campaign.submit(Note("ours"))
        yield campaign


@pytest.mark.parametrize("part", [0, 50, 100_000])
def test_a_copy_that_is_half_written_is_waited_for_and_not_called_damage(followed, part):
    FILE.write_bytes(OTHER.read_bytes()[:part])
    with pytest.raises(StoreError, match="written over while open"):
        followed.follow()
    shutil.copyfile(OTHER, FILE)
    assert followed.follow().code == "displaced"
    assert followed.submit(Note("later")).entry == ENTRIES + 2


@moves_an_open_file
@pytest.mark.parametrize("successor", ["nothing", "another campaign"])
def test_a_campaign_that_is_gone_altogether_is_kept_whole(road, followed, successor):
    ours = stored_lines()
    FILE.unlink()
    if successor != "nothing":
        road(f"-c {FILE} new Other --game fantasy")
    assert stored_lines(followed.follow(is_closing=True).facts["kept"]) == ours


def test_entries_that_cannot_be_set_aside_yet_are_held_on_to(road, followed):
    obstacle = Path(f"road-{ENTRIES + 1}-{followed.recorder.head.hash[:8]}.displaced-journal")
    obstacle.touch()
    shutil.copyfile(OTHER, FILE)
    with pytest.raises(StoreError, match="can't be written"):
        followed.follow()
    obstacle.unlink()
    assert followed.follow().facts["parted"] == ENTRIES


@pytest.mark.parametrize(("ours", "is_kept"), [(3, True), (4, False)])
def test_what_is_no_longer_in_memory_comes_from_the_newcomer(road, monkeypatch, ours, is_kept):
    monkeypatch.setattr(log, "REMEMBERED", 3)
    diverge(road)
    with Campaign.open(FILE) as campaign:
        campaign.follow()
        for _ in range(ours):
            campaign.submit(Note("ours"))
        lines = stored_lines()
        shutil.copyfile(OTHER, FILE)
        assert ("too little of it is left" in campaign.follow().message) != is_kept
    assert [stored_lines(path) for path in Path().glob("*.displaced")] == ([lines] if is_kept else [])
