"""Warnings that are worth reading, and what becomes of the fallen."""

import pytest

from tests.world.reading import names, warnings

FIGHT = "move Bryn fight --dice 1,1"
PUSH = "may have to push themselves"


def test_a_standing_thing_is_said_once_a_scene(trio):
    trio("mark Bryn scared")
    assert [PUSH in warnings(trio, FIGHT) for _ in range(2)] == [True, False]
    trio("scene Later")
    assert PUSH in warnings(trio, FIGHT)


def test_it_is_said_again_for_a_new_trouble_or_another_pc(trio):
    trio.play(f"mark everyone scared \n {FIGHT}")
    assert PUSH in warnings(trio, "move Ila fight --dice 1,1")
    trio("mark Bryn exhausted")
    assert "exhausted" in warnings(trio, FIGHT)


def test_it_is_said_again_if_the_roll_that_had_it_is_undone(trio):
    trio.play(f"mark Bryn scared \n {FIGHT} \n undo")
    assert PUSH in warnings(trio, FIGHT)


def test_it_is_not_said_of_resting_which_does_not_use_it_up(trio):
    trio("mark Bryn scared")
    assert PUSH not in warnings(trio, "move Bryn rest-and-relax --dice 1,1")
    assert PUSH in warnings(trio, FIGHT)


@pytest.mark.parametrize(
    ("fall", "line", "said"),
    [
        ("mark Bryn dead", FIGHT, "Bryn is dead"),
        ("mark Bryn dead", "hit Ila Ogre --ally Bryn --dice 1,1,1", "Bryn is dead"),
        ("mark Ila dead", "move Bryn heal --target Ila --dice 6,6", "Ila is dead"),
        ("harm Ogre 6", "hit Ogre Bryn --dice 1,1,1", "Ogre is out of the fight"),
        ("mark Ogre defeated", "move Bryn heal --target Ogre --dice 6,6", "Ogre is out of the fight"),
    ],
)
def test_the_dead_and_the_defeated_get_a_warning_when_they_act_or_are_healed(trio, fall, line, said):
    assert said not in warnings(trio, line)
    trio.play(f"undo \n {fall}")
    assert said in warnings(trio, line)


def test_a_full_harm_clock_is_death(ashfall):
    ashfall("harm Marie 6")
    assert "Marie is dead" in warnings(ashfall, "move Marie act-under-fire --dice 4,4")
    assert "Marie is dead" in warnings(ashfall, "heal Marie 1")


def test_no_hit_points_is_out_of_the_fight(pbta):
    pbta.play("new Delve --game dungeon-world \n add npc Rat --set hp=2 \n harm Rat 2")
    assert "Rat is out of the fight" in warnings(pbta, "heal Rat 1")


def on_the_screen(pbta, name):
    return any(line.startswith(name) for line in pbta.text("sheet").splitlines())


@pytest.mark.parametrize("end", ["scene Later", "session end"])
def test_a_beaten_foe_leaves_the_party_screen_when_the_scene_ends(any_game, end):
    any_game.play("add npc Rat \n add npc Cat --set about=Sly \n mark Rat defeated")
    assert on_the_screen(any_game, "Rat")
    any_game(end)
    assert not on_the_screen(any_game, "Rat") and on_the_screen(any_game, "Cat")
    assert "Rat" in names(any_game("list"))


def test_a_foe_who_gets_up_is_back_on_the_screen(trio):
    trio.play("harm Ogre 6 \n scene Later \n set Ogre harm 2 \n scene 'Later still'")
    assert on_the_screen(trio, "Ogre")
