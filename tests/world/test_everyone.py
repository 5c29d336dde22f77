"""`everyone`, and lists of names, act on each as one entry."""

import pytest

from ledger import Campaign, Refusal
from ledger import requests as r
from ledger.domain.errors import Forbidden
from ledger.domain.seats import Seat
from tests.world.reading import each

PCS = ("Bryn", "Ila", "Corvo")


def test_it_is_one_entry_that_one_undo_takes_back(any_game):
    assert any_game("mark everyone xp")["entry"] == any_game("status")["entries"] == 5
    assert each(any_game, "xp", "Bryn", "Ila") == [1, 1]
    any_game("undo")
    assert each(any_game, "xp", "Bryn", "Ila") == [0, 0]


@pytest.mark.parametrize("line", ["session absent Ila", "mark Ila dead", "retire Ila"])
def test_it_leaves_out_the_absent_the_dead_and_the_retired(trio, line):
    trio.play(f"{line} \n mark everyone xp")
    assert each(trio, "xp", *PCS) == [1, 0, 1]


@pytest.mark.parametrize("typed", ["Bryn,Corvo", "bryn and cor", "Bryn, Corvo & Bryn", "@2,@4"])
def test_a_list_acts_on_each_once(trio, typed):
    trio(f"mark '{typed}' xp")
    assert each(trio, "xp", *PCS) == [1, 0, 1]


def test_a_name_with_and_in_it_is_no_list(trio):
    trio.play("add npc 'Bryn and Ila' \n harm 'Bryn and Ila' 1")
    assert (trio.get("Bryn and Ila", "harm"), trio.get("Bryn", "roughed-up")) == (1, 0)


def test_it_is_not_taken_for_the_start_of_a_name(trio):
    trio.play('add place "Everyone\'s Rest" \n mark everyone xp')
    assert each(trio, "xp", *PCS) == [1, 1, 1]


def test_if_one_cannot_none_does(trio):
    assert "Ila" in trio.refused("spend everyone wealth 1")
    assert "Nobody" in trio.refused("mark Bryn,Nobody xp")
    assert each(trio, "wealth", *PCS) == [10, 0, 0]


def test_one_with_nothing_to_do_is_passed_over_unless_all_are(trio):
    trio.play("mark Ila scared \n clear everyone scared")
    assert trio.get("Ila", "scared") == 0
    trio.refused("clear everyone scared")


def test_a_giver_is_not_among_those_given_to(trio):
    trio("give Bryn everyone wealth 3")
    assert each(trio, "wealth", *PCS) == [4, 3, 3]


def test_the_same_dice_of_harm_are_thrown_once(ashfall):
    ashfall("harm everyone d4 --ap")
    keeler, marie = each(ashfall, "harm", "Keeler", "Marie")
    assert keeler == marie > 0


def test_each_rolls_for_themselves(trio):
    assert "one at a time" in trio.refused("move everyone fight --dice 3,4")


def test_a_fix_changes_every_step_and_can_be_undone(trio):
    trio.play("gain everyone xp 1 \n fix 7 --amount 3")
    assert each(trio, "xp", *PCS) == [3, 3, 3]
    assert "more than one" in trio.refused("fix 7 --who Ila")
    trio("undo")
    assert each(trio, "xp", *PCS) == [1, 1, 1]


def test_what_rests_on_one_step_holds_the_whole_entry(trio):
    trio.play("gain everyone wealth 2 \n spend Ila wealth 2")
    assert "#8" in trio.refused("undo 7")
    trio("undo 7 --cascade")
    assert each(trio, "wealth", *PCS) == [10, 0, 0]


def test_in_the_past_it_is_those_who_were_there_then(trio):
    trio.play(
        "session absent Ila \n session end \n session start \n add pc Dara \n mark everyone xp --after s1"
    )
    assert each(trio, "xp", *PCS, "Dara") == [1, 0, 1, 0]


def test_in_the_past_a_list_answers_to_todays_names(trio):
    trio.play(
        "rename Ila Isolde \n gain Bryn,Isolde xp --after 6 \n give Isolde everyone xp --force --after 8"
    )
    assert each(trio, "xp", "Bryn", "Isolde", "Corvo") == [2, -1, 1]


def test_it_settles_a_late_blow_beside_that_blow(trio):
    trio.play("session end \n session start \n hit Ogre everyone --dice 3,3,3 --after s1")
    assert trio("harm everyone")["session"] == 1


@pytest.mark.parametrize(
    "lines",
    [
        "move Ila,Corvo help --target Bryn --mark steady \n move Bryn fight --dice 2,3",
        "move Bryn fight --dice 2,3 \n move Ila,Corvo help --on last --mark steady",
    ],
    ids=["before", "after"],
)
def test_each_of_several_helpers_counts(trio, lines):
    trio.play(lines)
    (roll,) = (entry["roll"] for entry in trio("log") if entry["move"] == "fight")
    assert (roll["total"], each(trio, "steady", *PCS)) == (2 + 3 + 1 + 1, [0, 1, 1])


def test_undoing_late_help_takes_back_every_helper(trio):
    trio.play("move Bryn fight --dice 2,3 \n move Ila,Corvo help --on last --mark steady \n undo")
    assert trio("show 7")["roll"]["total"] == 5


@pytest.mark.parametrize(
    "other",
    [r.Move("Ila", "help", on=7, mark="steady"), r.Move("Corvo", "help", target="Bryn", mark="steady")],
)
def test_late_help_shares_its_entry_only_with_another_helper_of_that_roll(trio, other):
    trio("move Bryn fight --dice 2,3")
    with Campaign.open("vale.pbta") as campaign, pytest.raises(Refusal, match="only one"):
        campaign.submit(r.Several([other, r.Move("Ila", "help", on=7, mark="steady")]))


def test_a_secret_one_is_revealed_whole(trio):
    trio("mark everyone xp --secret")
    assert [trio.get(who, "xp", "--players") for who in PCS] == [0, 0, 0]
    trio("reveal last")
    assert [trio.get(who, "xp", "--players") for who in PCS] == [1, 1, 1]


def test_each_gets_a_goal_and_an_injury_of_their_own(trio):
    trio.play("goal add everyone Home --need Road \n goal done 2.1")
    assert [goal["done"] for goal in trio("goal show")] == [False, True, False]
    trio.play("injury everyone burn \n injury Ila burn --state healed")
    assert [len(sheet["injuries"]) for sheet in trio("sheet")[:3]] == [1, 0, 1]


def test_a_player_cannot_act_for_the_others_by_it(trio):
    with Campaign.open("vale.pbta") as campaign:
        seat = Seat(("@2", "@4"), "Dana")
        campaign.submit(r.Change("gain", "Bryn,Corvo", "xp"), seat=seat)
        with pytest.raises(Forbidden):
            campaign.submit(r.Change("gain", "everyone", "xp"), seat=seat)
    assert each(trio, "xp", *PCS) == [1, 0, 1]
