"""A mistake is put right, and what followed is worked out again with the same dice and choices."""

import shutil

import pytest

from ledger import Campaign, Refusal
from ledger import requests as r
from ledger.domain.seats import Seat


@pytest.fixture
def delve(pbta):
    """Rok's strength of 12 gives +0, and he has 25 HP. The next entry is #5."""
    pbta.play("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter --set strength=12 --set constitution=15
        session start
        add npc Orc --set hp=9 --set damage=d8
    """)
    return pbta


def totals(pbta, *entries):
    return [pbta(f"show {entry}")["roll"]["total"] for entry in entries]


def test_the_refusal_offers_a_replay_first(vale):
    vale.play("gain Bryn forward 1 \n move Bryn evade --dice 3,3")
    remedies = [line for line in vale.refused("fix 6 --amount 2").splitlines() if " --" in line]
    assert [line.split()[-1] for line in remedies] == ["--replay", "--cascade", "--force"]


def test_a_replay_is_one_entry_that_says_what_changed(delve):
    delve.play("move Rok hack-and-slash --dice 3,3 \n move Rok hack-and-slash --dice 3,4")
    answer = delve("fix 2 --set strength=16 --replay")
    assert answer["entry"] == delve("status")["entries"] == 7
    told = [(one["entry"], one["total_was"], one["total"], one["band"]) for one in answer["replayed"]]
    assert told == [(5, 6, 8, "7-9"), (6, 7, 9, "7-9")]
    assert delve.get("Rok", "xp") == 0
    assert delve("show 5")["changed_by"] == [7] and "= 6" in delve("show 5")["was"]
    assert delve.get("Rok", "xp", "--at 6") == 1


def test_a_dry_run_sets_the_changed_bands_apart_and_records_nothing(delve):
    delve.play("move Rok hack-and-slash --dice 3,3 \n move Rok hack-and-slash --dice 3,4")
    others, _, retold = delve.text("fix 2 --set strength=16 --replay --dry-run").partition(
        "told this differently"
    )
    assert "#6" in others and "#5" not in others and "#5" in retold and "XP 1 → 0" in retold
    assert delve("status")["entries"] == 6


def test_a_late_entry_can_be_tried_first(delve):
    delve("hit Orc Rok --dice 5")
    assert delve("item add Rok leather --after 4 --replay --dry-run")["replayed"][0]["entry"] == 5
    assert delve.get("Rok", "hp") == 20
    delve("item add Rok leather --after 4 --replay")
    assert delve.get("Rok", "hp") == 21


def test_a_stretch_of_play_is_replayed_over(delve, tmp_path):
    delve("hit Orc Rok --dice 5")
    (tmp_path / "lost.play").write_text("item add Rok leather\nitem add Rok shield\n")
    assert "Replayed #5" in delve.text("run lost.play --after 4 --replay")
    assert delve.get("Rok", "hp") == 22


@pytest.mark.parametrize("since", ["", "note Later"])
def test_one_undo_takes_a_replay_back(delve, since):
    delve.play(f"move Rok hack-and-slash --dice 3,3 \n fix 2 --set strength=16 --replay \n {since}")
    delve("undo 6")
    assert (totals(delve, 5), delve.get("Rok", "xp")) == ([6], 1)
    delve("redo")
    assert (totals(delve, 5), delve.get("Rok", "xp")) == ([8], 0)


def test_replays_build_on_one_another_and_come_off_in_any_order(vale):
    vale.play("gain Bryn ongoing 1 \n gain Bryn forward 1 \n move Bryn evade --dice 2,2")
    vale.play("fix 6 --amount 2 --replay \n fix 7 --amount 3 --replay")
    assert totals(vale, 8) == [9]
    vale("undo 9")
    assert totals(vale, 8) == [8]


def test_an_undo_replays(vale):
    vale.play("gain Bryn ongoing 2 \n move Bryn evade --dice 3,3 \n undo 6 --replay")
    assert totals(vale, 7) == [6]


def test_the_programs_dice_stay_and_count_once(vale):
    vale.play("gain Bryn ongoing 1" + "\n move Bryn evade" * 8)
    before, luck = vale("rolls"), vale("luck")
    vale("fix 6 --amount 2 --replay")
    after = vale("rolls")
    assert [one["roll"]["dice"] for one in after] == [one["roll"]["dice"] for one in before]
    assert [one["roll"]["total"] for one in after] == [one["roll"]["total"] + 1 for one in before]
    assert {one["roll"]["source"] for one in after} == {"program"}
    assert vale("luck")["tests"] == luck["tests"]


@pytest.mark.parametrize(
    ("flag", "undone", "flagged"),
    [("--cascade", True, False), ("--force", False, True)],
)
def test_only_a_pick_that_is_no_longer_offered_stands_in_the_way(vale, flag, undone, flagged):
    vale.play("gain Bryn ongoing 3 \n move Bryn fight --dice 2,2 \n pick 1 \n move Bryn evade --dice 4,4")
    message = vale.refused("undo 6 --replay")
    assert "#8 can't be worked out again" in message and "#9" not in message
    vale(f"undo 6 --replay {flag}")
    assert (vale("show 8")["undone"], vale("show 8")["flagged"]) == (undone, flagged)
    assert totals(vale, 7, 9) == [4, 8]


def test_a_choice_that_a_roll_now_gives_is_left_open(vale):
    vale.play("gain Bryn ongoing 1 \n move Bryn fight --dice 2,2")
    assert "For #7: " in vale.text("fix 6 --amount 3 --replay")
    assert vale("pick 1")["on"] == 7


def test_help_is_worked_out_again_and_so_is_the_roll_that_it_helped(delve):
    delve.play("add pc Ava \n gain Ava ongoing 2 \n move Rok hack-and-slash --dice 4,5")
    delve("move Ava aid --on 7 --pick aid --dice 3,3")
    assert totals(delve, 7, 8) == [10, 8]
    delve("undo 6 --replay")
    assert totals(delve, 7, 8) == [9, 6]


def test_dice_that_were_never_thrown_are_asked_for_and_kept(delve):
    delve("hit Orc Rok --dice 5")
    message = delve.refused("fix 4 --set damage=2d4 --replay")
    assert "2d4" in message and "--thrown 5=FACES" in message
    assert "--thrown 5=FACES" in delve.refused("fix 4 --set damage=2d4 --replay --thrown 5=5,1")
    delve("fix 4 --set damage=2d4 --replay --thrown 5=4,3")
    assert (delve.get("Rok", "hp"), delve("show 5")["roll"]["source"]) == (18, "table")
    delve("fix 5 --mod 1")
    assert delve.get("Rok", "hp") == 17
    delve("undo 6")
    assert delve.get("Rok", "hp") == 19


def test_a_settled_blow_moves_with_its_settlement(vale):
    vale.play("add pc Corvo \n hit Ogre Bryn --dice 2,2,2 \n harm Bryn")
    assert "fix 7 --target Ila --replay" in vale.refused("fix 8 --who Ila")
    hurt = lambda: [who for who in ("Bryn", "Ila", "Corvo") if vale.get(who, "roughed-up")]  # noqa: E731
    vale("fix 7 --target Ila --replay")
    assert hurt() == ["Ila"]
    vale("fix 7 --target Corvo --replay")
    assert hurt() == ["Corvo"]
    vale.play("undo 9 \n undo 10")
    assert hurt() == ["Bryn"]


def test_a_blow_on_several_moves_only_from_the_one_spared(vale):
    vale.play("add pc Corvo \n hit Ogre Bryn,Ila --dice 2,2,2 \n harm everyone")
    vale("fix 7 --target Corvo,Ila --replay")
    assert [bool(vale.get(who, "roughed-up")) for who in ("Bryn", "Ila", "Corvo")] == [False, True, True]


def test_a_secret_bonus_is_not_named_by_what_its_roll_was(vale):
    vale.play("gain Bryn forward 2 --secret \n move Bryn evade --dice 3,3 \n undo 6 --replay")
    assert vale("show 7 --players")["roll"]["total"] == 6
    for view in ("log", "log --json", "rolls", "show 7", "recap"):
        assert "forward" not in vale.text(f"{view} --players").lower()


def test_a_secret_roll_is_replayed_in_secret(vale):
    vale.play("gain Bryn ongoing 1 \n move Bryn evade --dice 3,3 --secret \n fix 6 --amount 2 --replay")
    assert totals(vale, 7) == [8]
    assert "#7" not in vale.text("log --players") and vale("rolls --players") == []


def test_a_merge_brings_a_replay_with_its_dice(delve):
    delve("hit Orc Rok --dice 5")
    shutil.copy("delve.pbta", "laptop.copy")
    delve("note Meanwhile")
    delve("-c laptop.copy hit Orc Rok --dice 2")
    delve("-c laptop.copy fix 4 --set damage=2d4 --replay --thrown 5=4,3 --thrown 6=1,1")
    assert delve("merge laptop.copy")["flagged"] == []
    assert delve.get("Rok", "hp") == 16
    delve("undo")
    assert delve.get("Rok", "hp") == 20


@pytest.mark.parametrize(("then", "told"), [("note Later", [(5, 6, 8)]), ("undo", [])])
def test_a_merge_says_what_it_replayed_in_the_end(delve, then, told):
    delve("move Rok hack-and-slash --dice 3,3")
    shutil.copy("delve.pbta", "laptop.copy")
    delve("-c laptop.copy fix 2 --set strength=16 --replay")
    delve(f"-c laptop.copy {then}")
    assert ("told this differently" in delve.text("merge laptop.copy --dry-run")) is bool(told)
    replayed = delve("merge laptop.copy")["replayed"]
    assert [(one["entry"], one["total_was"], one["total"]) for one in replayed] == told


# Runs of entries


def test_a_run_is_undone_and_redone_as_one(vale):
    vale.play("mark Bryn xp \n mark Bryn xp \n undo \n mark Ila xp \n mark Ila xp")
    assert vale("undo 6-9")["corrected"] == [6, 9]
    assert (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (0, 1)
    vale("redo")
    assert (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (1, 2)


@pytest.mark.parametrize(
    ("run", "gained", "sessions"), [("scene", 3, 2), ("session", 1, 1), ("s1", 6, 1), ("10-last", 3, 2)]
)
def test_a_scene_or_a_session_is_a_run(vale, run, gained, sessions):
    vale.play("gain Bryn wealth 1 \n session end \n session start \n gain Bryn wealth 2 --after 8")
    vale.play("scene Ford \n gain Bryn wealth 4")
    vale(f"undo {run}")
    with Campaign.open("vale.pbta") as campaign:
        assert (vale.get("Bryn", "wealth") - 20, len(campaign.view().state().sessions)) == (gained, sessions)


def test_a_fix_of_earlier_play_outlasts_the_scene_in_which_it_was_made(vale):
    vale.play("gain Bryn wealth 1 \n scene Ford \n fix 6 --amount 2 \n gain Bryn wealth 4 \n undo scene")
    assert vale.get("Bryn", "wealth") == 22


@pytest.mark.parametrize(
    ("run", "says"),
    [("7-6", "6-7"), ("1-6", "created the campaign"), ("6-99", "no entry #99"), ("s3", "session 3")],
)
def test_a_run_that_makes_no_sense_is_refused(vale, run, says):
    vale.play("mark Bryn xp \n mark Bryn xp")
    assert says in vale.refused(f"undo {run}")


def test_what_rests_on_a_run_is_treated_as_for_one_entry(vale):
    vale.play("note Before \n gain Bryn ongoing 2 \n move Bryn evade --dice 3,3")
    assert "#8" in vale.refused("undo 6-7")
    vale("undo 6-7 --replay")
    assert totals(vale, 8) == [6]


def test_the_players_learn_nothing_of_a_secret_in_a_run(vale):
    vale.play("note Hush --secret \n mark Bryn xp \n note Quiet --secret \n undo 6-8")
    (undo,) = vale("log -n 1 --players")
    assert (undo["headline"], undo["details"]) == ("Undo #7", [])


def test_a_player_can_neither_replay_nor_undo_a_run(vale):
    with Campaign.open("vale.pbta") as campaign:
        seat = Seat(("@2",), "Dana")
        for _ in range(2):
            campaign.submit(r.Change("mark", "Bryn", "xp"), seat=seat)
        for request, options in ((r.Undo("6-7"), {}), (r.Undo(), {"replay": True})):
            with pytest.raises(Refusal, match="not this seat's"):
                campaign.submit(request, seat=seat, **options)


def test_a_merge_brings_the_undo_of_a_run(vale):
    vale.play("mark Bryn xp \n mark Ila xp")
    shutil.copy("vale.pbta", "laptop.copy")
    vale.play("undo 6 \n -c laptop.copy undo 6-7 \n merge laptop.copy")
    assert (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (0, 0)


def test_a_run_leaves_what_was_hidden_hidden(vale):
    vale.play("note 'The abbot did it' \n hide 6 \n mark Ila xp \n undo 7-8")
    assert "abbot" not in vale.text("log --players") and vale.get("Ila", "xp") == 0


def test_no_scene_is_undone_where_none_was_started(vale):
    vale("mark Ila xp")
    assert "No scene" in vale.refused("undo scene")


def test_an_undone_session_keeps_its_number(vale):
    vale.play("session end \n session start \n session end")
    told = vale.text("undo session")
    assert "Session 2 begins" in told and "Session 2 ends" in told


# Where features meet


@pytest.mark.parametrize("theirs", ["--force", "--cascade", "--replay --thrown 5=1,1"])
def test_one_correction_treated_in_two_ways_is_not_merged(delve, theirs):
    delve("hit Orc Rok --dice 5")
    shutil.copy("delve.pbta", "laptop.copy")
    delve("fix 4 --set damage=2d4 --replay --thrown 5=4,3")
    delve(f"-c laptop.copy fix 4 --set damage=2d4 {theirs}")
    assert "left #5 otherwise" in delve.refused("merge laptop.copy")


def test_a_roll_whose_help_is_replayed_asks_for_its_dice_and_is_set_apart(pbta):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Bo --playbook bard --set charisma=12
        add pc Ava --set constitution=15
        harm Ava 12
        gain Ava ongoing 1
        move Bo arcane-art --target Ava --pick heal --dice 3,3
        move Ava aid --on 6 --pick aid --dice 2,3
    """)
    hurt, message = pbta.get("Ava", "hp"), pbta.refused("fix 5 --amount 3 --replay")
    assert "--thrown 6=FACES" in message and "#7" not in message
    replayed = pbta("fix 5 --amount 3 --replay --thrown 6=4")["replayed"]
    assert [(one["entry"], one["band"]) for one in replayed] == [(6, "7-9"), (7, "7-9")]
    assert pbta.get("Ava", "hp") == hurt + 4


def test_a_harm_roll_goes_with_its_blow(ashfall):
    ashfall.play("add npc Rat --set weapon=3 \n hit Rat Keeler \n move Keeler suffer-harm --dice 3,3")
    assert "#7" in ashfall.refused("undo 6 --replay")
    ashfall("fix 6 --target Marie --replay")
    assert (ashfall("show 7")["who"], totals(ashfall, 7)) == ("Marie", [9])
    ashfall("fix 7 --dice 4,4")
    assert (ashfall("show 7")["who"], totals(ashfall, 7)) == ("Marie", [11])
    ashfall("undo 8")
    assert (ashfall("show 7")["who"], totals(ashfall, 7)) == ("Keeler", [10])


def test_a_die_of_another_size_was_never_thrown(delve):
    delve("hit Orc Rok --dice 2")
    assert "1d12" in delve.refused("fix 4 --set damage=d12 --replay")
    delve.play("fix 4 --set damage=d12 --replay --thrown 5=11 \n fix 5 --mod 1")
    assert delve.get("Rok", "hp") == 13
    delve("undo 6")
    assert delve.get("Rok", "hp") == 22


@pytest.mark.parametrize(
    "line", ["note Rain", "note Rain --after 4", "item add Rok leather --after 4 --replay"]
)
def test_dice_that_nothing_needs_are_refused(delve, line):
    delve("hit Orc Rok --dice 5")
    assert "needs no such dice" in delve.refused(f"{line} --thrown 5=3")


def test_a_blow_that_is_moved_to_a_pc_waits_for_them(vale):
    vale("hit Bryn Ogre --dice 3,3,3")
    assert "Settle it" in vale.text("fix 6 --target Ila")
