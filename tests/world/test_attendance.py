"""Who is at the table, and whose turn it is."""

import pytest

from tests.world.reading import warnings


def absent(pbta):
    return [row["name"] for row in pbta("list") if row["status"] == "absent"]


def test_a_pc_can_go_and_come_back(any_game):
    any_game("session absent Ila")
    assert absent(any_game) == ["Ila"]
    assert "already" in any_game.refused("session absent Ila")
    any_game("session present Ila")
    assert absent(any_game) == []


@pytest.mark.parametrize("lines", ["session end \n session start --absent Dana", "session absent Dana"])
def test_a_players_name_stands_for_all_of_their_pcs(trio, lines):
    trio.play(lines)
    assert absent(trio) == ["Bryn", "Corvo"]
    trio("session present Dana")
    assert absent(trio) == []


def test_a_player_goes_though_one_of_their_pcs_has_gone_already(trio):
    trio.play("session absent Bryn \n session absent Dana")
    assert absent(trio) == ["Bryn", "Corvo"]


def test_when_everyone_comes_it_is_those_who_were_away(trio):
    trio("session absent everyone")
    assert "No PC is present" in trio.refused("mark everyone xp")
    trio("session present everyone")
    assert absent(trio) == []


def test_an_absence_lasts_one_session(trio):
    trio.play("session absent Ila \n session end")
    assert absent(trio) == []
    assert "No session" in trio.refused("session absent Ila")


def test_only_a_pc_is_absent(trio):
    assert "Only a PC" in trio.refused("session absent Ogre")


def test_a_fix_changes_who_was_away(trio):
    trio.play("session end \n session start --absent Bryn \n fix last --absent Ila")
    assert absent(trio) == ["Ila"]


def test_an_absent_pc_who_acts_is_pointed_out_once_a_scene(trio):
    trio("session absent Ila")
    assert "Ila is absent" in warnings(trio, "move Ila fight --dice 1,1")
    assert "absent" not in warnings(trio, "move Ila fight --dice 1,1")


def test_the_spotlight_leaves_out_the_absent_the_dead_and_those_not_yet_made(trio):
    trio.play("""
        add pc Quiet
        session end
        session start --absent Ila
        move Bryn fight --dice 1,1
        mark Corvo dead
        session end
        add pc Dara
    """)
    found = trio("recap")
    assert (found["spotlight"], found["overlooked"]) == ({"Bryn": 1, "Quiet": 0}, ["Quiet"])


def test_one_who_came_late_or_played_before_going_is_in_the_spotlight(trio):
    trio.play("""
        session end
        session start --absent Ila
        move Bryn fight --dice 1,1
        session absent Bryn
        session present Ila
        session end
    """)
    assert trio("recap")["spotlight"] == {"Bryn": 1, "Ila": 0, "Corvo": 0}
