"""Undo and redo."""

import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from ledger import Campaign, requests


def test_undo_walks_back_and_redo_walks_forward(vale):
    vale.play("gain Bryn xp 1 \n gain Bryn xp 2 \n gain Bryn xp 4")
    seen = []
    for command in ("undo", "undo", "redo", "undo", "undo", "redo", "redo", "redo"):
        vale(command)
        seen.append(vale.get("Bryn", "xp"))
    assert seen == [3, 1, 3, 1, 0, 1, 3, 7]
    assert "nothing to redo" in vale.refused("redo")


def test_new_play_ends_the_chance_to_redo(vale):
    vale.play("mark Bryn xp \n undo \n note onward")
    vale.refused("redo")


@pytest.mark.parametrize(
    "line", ["undo 1", "undo 6", "undo 7", "undo 99", "undo 0", "undo 5 --cascade --force"]
)
def test_what_cannot_be_undone(vale, line):
    vale.play("mark Bryn xp \n undo")
    vale.refused(line)


def test_spending_from_a_purse_that_still_covers_it_is_not_resting(vale):
    vale.play("gain Ila supplies 3 \n spend Ila supplies 2 \n undo 6")
    assert vale.get("Ila", "supplies") == 0


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("gain Ila supplies 3", "spend Ila supplies 4"),
        ("gain Bryn forward 1", "roll Bryn evade --dice 6"),
        ("roll Bryn observe --dice 7", "roll Bryn evade --dice 6 --use observe"),
        ("roll Bryn fight --dice 7", "pick 1"),
        ("add pc Cy", "roll Cy evade --dice 6"),
        ("mark Ila furious", "roll Ila tempest --dice 6"),
        ("hit Ogre Ila --dice 1,1,1", "harm Ila"),
        ("setting miss-xp 1", "roll Bryn evade --dice 3"),
        ("roll Bryn evade --dice 6", "move Ila help --on 6 --mark steady"),
    ],
)
def test_what_rests_on_an_entry_blocks_its_undo_or_goes_with_it(vale, first, later):
    before = vale("sheet")
    vale.play(f"{first} \n {later} \n note unrelated")
    after = vale("sheet")
    message = vale.refused("undo 6")
    assert "#7" in message and "#8" not in message and "--cascade" in message and "--force" in message
    assert vale("undo 6 --cascade")["corrected"] == [6, 7]
    assert vale("sheet") == before
    vale("redo")
    assert vale("sheet") == after


def test_a_cascade_follows_the_whole_chain(vale):
    vale.play("gain Ila wealth 5 \n give Ila Bryn wealth 5 \n spend Bryn wealth 25")
    assert vale("undo 6 --cascade")["corrected"] == [6, 7, 8]


def test_a_scene_does_not_rest_on_the_hold_that_it_ended(vale):
    vale.play("roll Bryn observe --dice 10 \n scene Later")
    assert vale("undo 6")["corrected"] == [6]


def test_force_keeps_later_entries_as_played(vale):
    vale.play("""
        roll Bryn observe --dice 10
        roll Bryn evade --dice 6 --use observe
        spend Bryn insight 2
        undo 6 --force
    """)
    kept = vale("show 7")
    assert (kept["roll"]["total"], kept["flagged"], kept["undone"]) == (7, True, False)
    assert (vale.get("Bryn", "insight"), vale.get("Bryn", "observe")) == (0, 0)
    vale("redo")
    assert not vale("show 7")["flagged"]


def test_an_overdrawn_counter_shows_as_a_debt(vale):
    vale.play("gain Ila wealth 5 \n spend Ila wealth 4 \n undo 6 --force")
    assert vale.get("Ila", "wealth") == -4


def test_an_entry_already_kept_does_not_block_an_unrelated_undo(vale):
    vale.play("mark Bryn xp \n gain Ila wealth 5 \n spend Ila wealth 4 \n undo 7 --force")
    assert vale("undo 6")["corrected"] == [6]


def test_entries_kept_for_a_character_who_never_was_still_read(vale):
    vale.play("add pc Cy \n roll Bryn heal --target Cy --dice 10 \n roll Cy fight --dice 7 \n undo 6 --force")
    assert "Cy · Fight" in vale.text("log")
    vale.refused("pick bedridden")


def test_a_dry_run_shows_before_and_after_and_records_nothing(vale):
    vale("spend Bryn wealth 5")
    shown = vale.text("undo --dry-run")
    assert "Took back #6" in shown and "Wealth 15 → 20" in shown
    assert (vale("status")["entries"], vale.get("Bryn", "wealth")) == (6, 15)


def test_the_log_keeps_the_original_with_its_correction(vale):
    vale.play("spend Bryn wealth 5 \n undo --why 'never bought it'")
    assert vale.text("log Bryn -n 2").splitlines() == [
        "#6   [undone] Bryn spends 5 Wealth",
        "     ! undone by #7",
        "#7   Undo #6: never bought it",
    ]


@pytest.mark.parametrize(("resting", "more"), [(9, None), (10, "and 1 more"), (12, "and 3 more")])
def test_a_long_cascade_lists_ten_entries_and_counts_the_rest(vale, resting, more):
    vale.play("add pc Cy \n" + "mark Cy xp \n" * resting)
    for command, verb in (("undo 6 --cascade", "Took back"), ("redo", "Brought back")):
        shown = vale.text(command)
        assert shown.count(verb) == 10
        assert more in shown if more else "more" not in shown


def test_a_helped_roll_rests_on_what_it_used_and_its_help_on_it(vale):
    vale.play("gain Bryn forward 1 \n roll Bryn observe --dice 3,3 \n move Ila help --on 7 --mark steady")
    assert "#7" in vale.refused("undo 6")
    assert vale("undo 6 --cascade")["corrected"] == [6, 7, 8]
    assert vale.get("Ila", "steady") == 0


@pytest.mark.parametrize("gone", [6, 4], ids=["its forward", "its target"])
def test_a_roll_kept_as_played_gains_and_loses_help_and_nothing_else(vale, gone):
    vale.play("gain Bryn forward 1 \n roll Bryn manipulate --target Ogre --dice 3,3")
    vale.play(f"move Ila help --on 7 --mark steady \n undo {gone} --force")
    totals = [vale("show 7")["roll"]["total"]]
    for line in ("undo 8", "move Ila hinder --on 7 --mark steady"):
        vale(line)
        totals.append(vale("show 7")["roll"]["total"])
    assert (totals, vale("show 7")["flagged"]) == ([8, 7, 5], True)


def test_with_force_an_old_undo_can_be_undone(vale):
    vale.play("roll Bryn observe --dice 4,4 \n fix 6 --dice 5,5 \n spend Bryn insight")
    vale.play("undo 6 --cascade \n note later")
    vale("undo 9 --force")
    assert (vale("show 6")["roll"]["total"], vale.get("Bryn", "insight")) == (10, 1)


def test_an_entry_is_in_the_session_that_now_surrounds_it_everywhere(vale):
    vale.play("session end \n session start \n roll Bryn evade --dice 1,1 \n undo 7 \n undo 6")
    assert vale("show 8")["session"] == vale("query 'select session from rolls'")[0]["session"] == 1
    assert [
        len(vale("rolls --session 1")),
        vale("luck --session 1")["rolls"],
        len(vale("recap")["story"]),
    ] == [1, 1, 1]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs POSIX time zones")
def test_outside_a_session_an_entry_has_the_local_day(vale, monkeypatch):
    vale("session end")
    late = datetime(2026, 3, 8, 3, 30, tzinfo=UTC)
    with Campaign.open("vale.pbta", clock=lambda: late) as campaign:
        campaign.submit(requests.Note("still Saturday in California"))
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        shown = (vale("show 7")["date"], len(vale("log --since 2026-03-07 --until 2026-03-07")))
    time.tzset()
    assert shown == ("2026-03-07", 1)


def test_a_bond_follows_a_rename_and_still_answers_to_the_old_name(vale):
    vale.play(
        "bond Bryn Ogre 'It spared me' \n move Bryn end-of-session --pick acted:Ogre \n rename Ogre Grint"
    )
    assert "Ogre" not in vale.text("show 6") + vale.text("show 7") + vale.text("sheet Bryn")
    assert vale("fix 4 --name Ogress")["corrected"] == [4]
    vale.play("undo \n remove Bryn Ogre")
    assert vale("show last")["headline"] == "Grint leaves Bryn's sheet"


def test_an_undone_line_keeps_its_name_in_the_log(vale):
    vale.play("key Bryn Magpie \n mark Bryn xp --for 1 \n remove Bryn Magpie \n undo \n undo \n undo")
    assert all("Magpie" in vale(f"show {entry}")["headline"] for entry in (6, 7, 8))


def test_a_dry_run_in_a_script_is_refused_and_not_carried_out(vale):
    Path("lines.play").write_text("gain Bryn wealth 1\nundo --dry-run\n")
    assert "Try that command alone" in vale.refused("run lines.play")
