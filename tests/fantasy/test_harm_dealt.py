"""Inflicting harm: the die, what adjusts it, and what it does to an NPC."""

import pytest

from tests.fantasy.reading import values, warnings


def harm(pbta, flags="", attacker="", target="", die=3):
    """What one NPC does to another, each made with these `--set` values."""
    for name, given in (("Wolf", attacker), ("Bear", target)):
        pbta(f"add npc {name} " + " ".join(f"--set {value}" for value in given.split()))
    return pbta(f"hit Wolf Bear --dice {die},{die},{die} {flags}")["harm"]


@pytest.mark.parametrize(("die", "kept"), [("worst", 2), ("middle", 4), ("best", 5)])
def test_the_attacker_keeps_one_die_of_three(vale, die, kept):
    vale(f"set Bryn harm-die {die}")
    assert vale("hit Bryn Ila --dice 5,2,4")["harm"] == kept


def test_the_middle_die_is_the_default(vale):
    assert vale("hit Bryn Ila --dice 1,6,2")["harm"] == 2


@pytest.mark.parametrize(
    ("attacker", "target", "total"),
    [
        ("tiny", "small", 2),
        ("small", "standard", 2),
        ("large", "standard", 4),
        ("huge", "large", 4),
        ("huge", "tiny", 7),
        ("large", "large", 3),
        ("tiny", "huge", 0),
    ],
)
def test_each_step_of_size_is_1_harm_and_harm_stops_at_0(vale, attacker, target, total):
    assert harm(vale, attacker=f"size={attacker}", target=f"size={target}") == total


@pytest.mark.parametrize(
    ("attackers", "targets", "change"),
    [
        (10, 10, 0),
        (14, 10, 0),
        (15, 10, 1),
        (4, 1, 2),
        (8, 1, 3),
        (200, 15, 3),
        (1, 2, -1),
        (15, 200, -4),
        (1, 32, -5),
    ],
)
def test_each_doubling_of_numbers_is_1_harm_up_to_3(vale, attackers, targets, change):
    assert harm(vale, attacker=f"count={attackers}", target=f"count={targets}", die=6) == 6 + change


@pytest.mark.parametrize(("attacker", "target", "total"), [(1, 0, 4), (0, 1, 2), (1, 1, 3)])
def test_formation_counts_against_irregulars(vale, attacker, target, total):
    assert harm(vale, "", f"count=9 formation={attacker}", f"count=9 formation={target}") == total


@pytest.mark.parametrize(
    ("flags", "sides", "total"),
    [
        ("--with sword", "", 3),
        ("--with polearm", "", 4),
        ("--with club", "", 2),
        ("--with shield", "", 2),
        ("--with 'powder grenade'", "", 4),
        ("--tag +1harm", "", 4),
        ("--tag -1harm", "", 2),
        ("--with polearm --tag +1harm", "", 4),
        ("--mod 2", "", 5),
        ("--with mace --tag no-room", "", 2),
        ("--with sword --tag no-room", "", 3),
        ("--with sword --tag cant-cut", "", 2),
        ("--with mace --tag cant-cut", "", 3),
        ("--with greatsword --tag no-room --tag cant-cut", "", 2),
        ("--tag area", "", 3),
        ("--tag area", "count=5", 4),
        ("--with 'powder grenade'", "count=5", 5),
        ("", "amorphous=1", 2),
        ("--tag amorphous", "", 2),
        ("--tag area", "amorphous=1", 3),
    ],
)
def test_tags(vale, flags, sides, total):
    assert harm(vale, flags, sides, sides) == total


def test_every_adjustment_at_once(vale):
    attacker, target = "size=large count=40 formation=1", "count=10 amorphous=1"
    assert harm(vale, "--with polearm", attacker, target) == 3 + 1 + 2 + 1 + 1 - 1


def test_a_thing_with_no_size_gains_and_loses_nothing_by_it(vale):
    vale("add clock Flood")
    assert vale("hit Flood Bryn --dice 3,3,3")["harm"] == 3


@pytest.mark.parametrize(
    ("given", "hp"),
    [
        ("", 2),
        ("--set hp=5", 5),
        ("--set toughness=feeble --set morale=craven", 0),
        ("--set toughness=able --set morale=zealous", 3),
        ("--set toughness=tough --set morale=motivated", 3),
        ("--set toughness=unnatural --set morale=fearless", 6),
        ("--set toughness=3 --set morale=1", 4),
    ],
)
def test_hp_is_given_or_is_toughness_plus_morale(vale, given, hp):
    vale(f"add npc Troll {given}")
    assert values(vale, "Troll", "hp", "out") == (hp, 0)


def test_an_npc_is_out_when_its_harm_reaches_its_hp(vale):
    vale("hit Bryn Ogre --dice 4,4,4")
    assert values(vale, "Ogre", "harm", "out") == (3, 0)
    vale("harm Ogre 1")
    assert values(vale, "Ogre", "harm", "out") == (4, 1)


def test_an_npc_with_0_hp_is_out_at_the_first_harm(vale):
    vale("add npc Rat --set hp=0")
    vale("harm Rat 1")
    assert vale.get("Rat", "out") == 1


@pytest.mark.parametrize("way", ["loses-something", "stunned", "condition"])
def test_an_npc_soaks_in_one_way_and_with_1_armor(vale, way):
    assert harm(vale, f"--soak {way} --soak armor", target="armor=2") == 1
    assert values(vale, "Bear", "harm", "armor") == (1, 1)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--soak stunned --soak condition", "Soak less"),
        ("--soak armor --soak armor", "Soak less"),
        ("--soak footing", "stunned"),
        ("--soak armor --tag ap2", "pierces"),
        ("--soak armor --tag ap", "pierces"),
    ],
)
def test_what_an_npc_cannot_soak(vale, flags, says):
    vale("set Ogre armor 2")
    assert says in vale.refused(f"hit Bryn Ogre --dice 6,6,6 {flags}")


def test_ap1_leaves_an_npc_its_second_armor(vale):
    assert harm(vale, "--with axe --soak armor", target="armor=2") == 2


def test_an_npc_has_no_boxes(vale):
    assert "hit points" in vale.refused("harm Ogre 2 --mark wounded")


def test_a_weapon_not_carried_and_a_bow_with_no_arrows_warn(vale):
    assert "does not carry the sword" in warnings(vale("hit Bryn Ogre --with sword"))
    vale("item add Bryn bow")
    assert warnings(vale("hit Bryn Ogre --with bow")) == "Bryn carries no ammunition."
    vale("item add Bryn arrows")
    assert warnings(vale("hit Bryn Ogre --with bow")) == ""


def test_a_carried_weapon_answers_to_part_of_its_name(vale):
    vale("item add Bryn 'heavy crossbow'")
    assert vale("hit Bryn Ila --with crossbow --dice 3,3,3")["harm"] == 4


def test_a_bow_is_not_the_bowl_in_the_pack(vale):
    vale("item add Bryn 'bowl & spoon'")
    assert "Ogre · bow " in vale.text("hit Bryn Ogre --with bow --dice 3,3,3")
