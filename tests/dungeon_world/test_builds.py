"""What a class, a suit of armor and a damage die do, and when they stop."""

import pytest


@pytest.fixture
def delve(pbta):
    """Odile has WIS +2 and INT +0. The next entry is #5."""
    pbta.play("""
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


def test_a_swap_of_their_own_outlasts_the_class(delve):
    delve.play("learn Odile cast-a-spell --stat str \n playbook Odile wizard")
    assert casting(delve) == 3


def test_a_new_class_brings_its_own_die_hit_points_and_load(delve):
    delve.play("spend Odile rations 2 \n playbook Odile wizard")
    found = [delve.get("Odile", field) for field in ("damage", "max-hp", "hp", "load", "rations")]
    assert found == ["d4", 4 + 10, 4 + 10, 7 + 3, 5 - 2]


def test_a_die_that_was_set_by_hand_stays(delve):
    delve.play("set Odile damage d8 \n playbook Odile wizard")
    assert delve.get("Odile", "damage") == "d8"


@pytest.mark.parametrize(
    ("lines", "penalty"),
    [
        ("item add Odile plate", 1),
        ("item add Odile plate \n item add Odile scale-mail", 1),
        ("item add Odile plate 2", 1),
        ("item add Odile plate \n item add Odile leather \n item wear Odile leather", 0),
    ],
)
def test_only_the_armor_that_is_worn_is_clumsy(delve, lines, penalty):
    delve.play(lines)
    assert delve("roll Odile spout-lore --dice 3,3")["roll"]["total"] == 6 - penalty


@pytest.mark.parametrize(
    ("rats", "targets", "bonus"), [(4, "Odile", 3), (4, "Odile,Orc", 1), (3, "Odile,Orc", 0)]
)
def test_attackers_are_shared_among_their_targets(delve, rats, targets, bonus):
    delve(f"add npc Rat --copies {rats}")
    assert delve(f"hit rats {targets} --dice 2")["harm"] == 2 + bonus


def test_pressing_on_after_the_blow_hurts_nobody_else(delve):
    delve.play("add npc Wolf \n roll Odile hack-and-slash --dice 5,5 \n hit Odile Orc --dice 3")
    assert "pbta undo 7" in delve.refused("pick press:4")
    assert delve("hit Odile Wolf --dice 3")["harm"] == 3


@pytest.mark.parametrize("damage", ["quite a lot", "3", "d8 and poison", "0d6", "1000d6"])
@pytest.mark.parametrize(
    "line", ["add npc Thing --set 'damage={}'", "set Orc damage '{}'", "fix 4 --set 'damage={}'"]
)
def test_damage_that_is_no_dice_is_refused_when_given(delve, line, damage):
    assert "has to be dice" in delve.refused(line.format(damage))


@pytest.mark.parametrize(("damage", "dice", "harm"), [("D8 + 2", "5", 7), ("b[2d6]", "2,5", 5)])
def test_any_dice_will_do(delve, damage, dice, harm):
    assert delve.play(f"set Orc damage '{damage}' \n hit Orc Odile --dice {dice}")["harm"] == harm
