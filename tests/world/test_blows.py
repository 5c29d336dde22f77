"""One blow on several targets, and fighting as a group."""

import pytest

from tests.world.reading import each


@pytest.fixture
def rats(trio):
    trio("add npc Rat --copies 2 --set hp=6")
    return trio


def test_one_throw_falls_on_each_target_by_their_own_size(rats):
    rats.play("set Ogre size large \n hit Bryn Ogre,rats --dice 5,5,5")
    assert each(rats, "harm", "Ogre", "Rat 1", "Rat 2") == [5 - 2 - 1, 5 - 2, 5 - 2]  # one against three


def test_an_area_weapon_adds_1_against_several(rats):
    rats.play("hit Bryn rats --dice 2,2,2 --tag area \n hit Bryn Ogre --dice 2,2,2 --tag area")
    assert each(rats, "harm", "Rat 1", "Rat 2", "Ogre") == [2 - 1 + 1, 2 - 1 + 1, 2]


@pytest.mark.parametrize(
    ("line", "bonus"),
    [
        ("hit Bryn,Ila Ogre", 1),
        ("hit Bryn Ogre --ally Ila", 1),
        ("hit party Ogre", 2),  # three to one is nearer two doublings than one
        ("hit Bryn Ogre --ally party", 2),
        ("hit Bryn Ogre --ally 'Rat 1'", -1),
        ("hit 'Bryn,Rat 1' Ogre", 1),
    ],
)
def test_numbers_add_1_for_each_doubling(rats, line, bonus):
    rats(f"{line} --dice 3,3,3")
    assert rats.get("Ogre", "harm") == 3 + bonus


@pytest.mark.parametrize("owner", ["Ila", "party"])
def test_an_ally_who_belongs_to_the_pcs_fights_on_their_side(trio, owner):
    trio.play(f"add npc Hound --owner {owner} \n hit Bryn Ogre --ally Hound --dice 3,3,3")
    assert trio.get("Ogre", "harm") == 3 + 1


def test_the_party_is_those_who_are_there(trio):
    trio.play("session absent Bryn \n hit party Ogre --dice 3,3,3")
    assert (trio("show last")["who"], trio.get("Ogre", "harm")) == ("Ila", 3 + 1)


def test_pcs_who_stand_together_take_less(trio):
    trio.play("hit Ogre Bryn --ally Ila --dice 3,3,3 \n harm Bryn")
    assert each(trio, "roughed-up", "Bryn", "Ila") == [3 - 1, 0]


def test_each_pc_takes_a_blow_on_all_in_their_own_way(trio):
    trio.play("hit Ogre everyone --dice 4,4,4 \n harm Ila --soak footing \n harm everyone")
    assert each(trio, "roughed-up", "Bryn", "Ila", "Corvo") == [2, 1, 2]
    assert "waiting" in trio.refused("harm everyone")


def test_an_attacker_is_not_in_the_crowd_that_they_hit(rats):
    rats.play("hit Bryn everyone --dice 2,2,2 \n harm everyone \n hit 'Rat 1' rats --dice 1,1,1")
    assert each(rats, "roughed-up", "Bryn", "Ila", "Corvo") == [0, 1, 1]
    assert each(rats, "harm", "Rat 1", "Rat 2") == [0, 1]
    assert "both sides" in rats.refused("hit Bryn Bryn --dice 1,1,1")


def test_a_fix_changes_the_dice_the_targets_and_the_attackers(rats):
    rats.play("hit party rats --dice 1,1,1 \n fix 8 --dice 2,2,2")
    assert each(rats, "harm", "Rat 1", "Rat 2", "Ogre") == [2 + 1, 2 + 1, 0]
    rats.play("fix 8 --target Ogre \n fix 8 --who Bryn")
    assert each(rats, "harm", "Rat 1", "Rat 2", "Ogre") == [0, 0, 2]


def test_in_apocalypse_world_each_targets_armor_counts(ashfall):
    ashfall.play("add npc Raider \n hit Raider everyone --mod 3")
    assert each(ashfall, "harm", "Keeler", "Marie") == [3 - 1, 3]


def test_in_dungeon_world_each_further_attacker_adds_1(pbta):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Ana --playbook fighter
        add pc Bo --playbook thief
        add npc Rat --copies 2 --set hp=9
        hit party "Rat 1" --dice 4
    """)
    assert each(pbta, "hp", "Rat 1", "Rat 2") == [9 - 5, 9]
