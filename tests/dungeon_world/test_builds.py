"""Classes, crowds and damage dice at the command line."""

import pytest


@pytest.fixture
def delve(pbta):
    """Odile has WIS +2 and INT +0. The next entry is #5."""
    pbta.start("""
        new Delve --game dungeon-world
        add pc Odile --playbook cleric --set wisdom=16 --set strength=18
        session start
        add npc Orc --set hp=20
    """)
    return pbta


def casting(delve):
    return delve("roll Odile cast-a-spell --dice 3,3")["roll"]["total"] - 6


def test_a_new_class_ends_the_old_ones_swap(delve):
    assert "rolls Cast a Spell as in the rules" in " ".join(delve.text("playbook Odile wizard").split())
    assert casting(delve) == 0
    delve.play("undo \n undo")
    assert casting(delve) == 2


@pytest.mark.parametrize(
    ("rats", "targets", "bonus"), [(4, "Odile", 3), (4, "Odile,Orc", 1), (3, "Odile,Orc", 0)]
)
def test_attackers_are_shared_among_their_targets(delve, rats, targets, bonus):
    delve(f"add npc Rat --copies {rats}")
    assert delve(f"hit rats {targets} --dice 2")["harm"] == 2 + bonus


def test_a_fix_cannot_give_damage_that_is_no_dice(delve):
    assert "has to be dice" in delve.refused("fix 4 --set 'damage=d8 and poison'")
