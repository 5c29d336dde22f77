"""The backups that are kept unasked: when, where, how many, and getting one back."""

import re
import shlex
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from freezegun import freeze_time

from ledger import Campaign, requests
from tests.driver import not_on_windows
from tests.faults.harness import process, refusal, sql
from tests.foundry.samples import actor, save

SESSION = "session start \n note Rain \n session end"


@pytest.fixture
def kept(data_folder):
    """The number of entries in each backup, by its name."""
    return lambda: sorted(int(path.name.split("-")[1]) for path in files_in(data_folder))


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def restore(pbta, said, which="latest"):
    (command,) = re.findall(rf"Restore the {which}.*?: pbta (.*)", said)
    return pbta([word.strip('"') for word in shlex.split(command, posix=False)])


def test_a_session_ends_with_a_whole_copy(vale, data_folder):
    fingerprint = vale("session end")["fingerprint"]
    (backup,) = files_in(data_folder)
    assert vale(["-c", backup, "verify"])["fingerprint"] == fingerprint


@not_on_windows("modes are POSIX")
def test_they_are_private_even_in_a_folder_that_was_not(vale, data_folder):
    (data_folder / "pbta").mkdir(0o755, parents=True)
    vale("session end")
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in data_folder.rglob("*")}
    assert modes == {(True, 0o700), (False, 0o600)}


def test_a_script_has_one_however_many_sessions_it_plays(pbta, kept):
    Path("all.play").write_text("new Road\n" + f"{SESSION}\n" * 30)
    pbta("run all.play")
    assert kept() == [1 + 3 * 30]


def test_sessions_piped_to_the_prompt_have_one_at_once_and_one_at_the_end(vale, kept):
    assert process("play", stdin="session end\n" + f"{SESSION}\n" * 10).code == 0
    assert kept() == [6, 6 + 3 * 10]


def test_python_has_one_before_the_campaign_is_closed(kept):
    with Campaign.create("road.pbta", "Road") as campaign:
        campaign.submit(requests.StartSession())
        campaign.submit(requests.EndSession())
        assert kept() == [3]


def test_a_merge_and_an_import_have_one_of_what_was_there_before(vale, kept):
    vale.play("backup laptop \n -c laptop note There \n note Here \n merge laptop")
    assert kept() == [6]
    vale(f"import {save('wren.json', actor())}")
    assert kept() == [6, 8]


def test_what_stores_nothing_and_the_demo_have_none(vale, kept):
    Path("end.play").write_text("session end")
    vale.play(f"""
        backup laptop
        merge laptop
        -c laptop set Bryn wealth 4
        merge laptop --dry-run
        run end.play --dry-run
        import {save("wren.json", actor())} --dry-run
        gain Bryn wealth 1
        demo
    """)
    vale.refused("merge laptop")
    assert kept() == []


def test_they_can_be_turned_off_and_still_be_asked_for(vale, kept, monkeypatch):
    monkeypatch.setenv("PBTA_BACKUPS", "off")
    vale("session end")
    assert kept() == []
    assert Path(vale("backup")["file"]).is_file() and kept() == [6]


# Thinning


def test_they_are_thinned_by_the_rule(vale, data_folder):
    vale("note First")
    days = [date(2024, 11, 1), date(2024, 12, 1), date(2026, 3, 2), date(2026, 3, 9), date(2026, 4, 6)]
    days += [date(2026, 6, 20)] * 2 + [date(2026, 6, 21)] + [date(2026, 6, 30)] * 7
    for day in days:
        with freeze_time(day):
            vale.play("note Rain \n backup")
    assert sorted(path.name[:8] for path in files_in(data_folder)) == [
        "20241201",  # the last of its year
        *("20260309", "20260406"),  # of their months
        *("20260620", "20260621"),  # of their days
        *["20260630"] * 5,  # the latest five
    ]


def test_the_same_history_is_kept_once(vale, kept):
    for days in range(3):
        with freeze_time(date(2026, 6, 1) + timedelta(days)):
            vale("backup")
    assert kept() == [5]


def sessions(pbta, count):
    pbta.play(f"{SESSION} \n" * count)


def test_namesakes_in_two_folders_keep_their_own(vale, data_folder, monkeypatch):
    vale("session end")
    (first,) = files_in(data_folder)
    Path("other").mkdir()
    shutil.copy("vale.pbta", "other")
    monkeypatch.chdir("other")
    sessions(vale, 7)
    assert list(first.parent.iterdir()) == [first]


@pytest.mark.parametrize("newcomer", ["an older copy", "another campaign"])
def test_another_history_in_the_files_place_displaces_none(vale, data_folder, newcomer):
    vale.play("session end \n backup old")
    vale.play(f"note 'Only in the good one' \n note More \n {SESSION}")
    good = max(files_in(data_folder), key=lambda path: int(path.name.split("-")[1]))
    Path("vale.pbta").unlink()
    shutil.copy("old", "vale.pbta") if newcomer == "an older copy" else vale("new Vale")
    sessions(vale, 8)
    assert vale(["-c", good, "verify"])["entries"] == 11


def test_a_backup_that_was_played_in_is_not_thinned(vale, data_folder):
    played = Path(vale("backup")["file"])
    vale(["-c", played, "note", "Only here"])
    vale("session end")
    sessions(vale, 7)
    assert played.exists()


# When things go wrong


def test_a_backup_that_fails_is_told_and_stops_nothing(vale, data_folder):
    data_folder.write_text("a file, where the folder should be")
    vale.play("backup laptop \n -c laptop note There")
    for line in ("merge laptop", "session end"):
        result = vale.run(line)
        assert result.code == 0 and "no backup was made" in result.err and "pbta backup PATH" in result.err
    assert vale("status")["entries"] == 8


def test_python_is_warned(vale, data_folder):
    data_folder.write_text("a file, where the folder should be")
    with Campaign.open("vale.pbta") as campaign, pytest.warns(RuntimeWarning, match="no backup"):
        assert campaign.submit(requests.EndSession()).entry == 6


def test_old_damage_is_found_by_the_next_backup_and_the_good_one_comes_back(vale, kept):
    Path("long.play").write_text("note Rain\n" * 120 + "session end\nsession start")
    vale("run long.play")
    sql("UPDATE stored_events SET state=replace(state, 'Ila', 'Eve')", path="vale.pbta")
    result = vale.run("session end")
    assert result.code == 0 and "damaged" in result.err and "pbta verify" in result.err
    assert kept() == [127]
    said = refusal(vale.run("verify"))
    Path("vale.pbta").rename("damaged")
    restore(vale, said)
    assert vale("verify")["entries"] == 127


@pytest.mark.parametrize("line", ["status", "-c vale.pbta status", "verify", "play"])
@pytest.mark.parametrize("loss", [b"", b"junk" * 2000, None], ids=["emptied", "written over", "deleted"])
def test_a_lost_file_is_answered_with_the_way_to_restore_it(vale, line, loss):
    fingerprint, file = vale("session end")["fingerprint"], Path("vale.pbta")
    file.unlink() if loss is None else file.write_bytes(loss)
    said = refusal(vale.run(line))
    assert ("first move vale.pbta" in said) == (loss is not None)
    file.unlink(missing_ok=True)
    restore(vale, said)
    assert vale("status")["fingerprint"] == fingerprint


def test_the_longest_is_offered_beside_a_later_one_of_an_older_file(vale):
    vale("backup old")
    with freeze_time("2026-06-01"):
        vale.play("note One \n note Two \n session end")
    shutil.copy("old", "vale.pbta")
    with freeze_time("2026-06-08"):
        vale("session end")
    Path("vale.pbta").unlink()
    said = refusal(vale.run("status"))
    assert "latest, of 2026-06-0" in said and restore(vale, said, "longest")["entries"] == 8


def test_nothing_is_said_of_backups_where_there_are_none(pbta):
    assert "backup" not in refusal(pbta.run("status"))
