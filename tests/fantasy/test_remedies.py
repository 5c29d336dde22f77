"""The command that a refusal or a warning offers."""

import pytest

from tests.fantasy.reading import values, warnings


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("move Ogre fight", "pbta hit"),
        ("move Bryn inflict-harm", "pbta hit"),
        ("move Bryn suffer-harm", "pbta harm"),
        ("move Bryn prepare --dice 7", "Leave out the dice"),
        ("move Bryn fight --item sword", "Leave out --item"),
        ("move Bryn fight --goal 1", "Leave out --goal"),
        ("move Bryn fight --on 5", "Leave out --on"),
        ("move Bryn fight --dice 7 --mark steady", "pbta mark Bryn"),
        ("move Bryn fight --dice 7 --pick 5", "1 blow"),
        ("move Bryn fight --dice 7 --pick zzz", "pbta rules fight"),
        ("move Bryn fight --use zzz", "pbta sheet Bryn"),
        ("move Bryn observe --dice 7 --pick 1", "Leave out --pick"),
        ("pick 1", "pbta log"),
        ("move Bryn scrounge --if 1", "--mod"),
        ("move Bryn squander-riches --wealth -5", "0 or more"),
        ("move Bryn squander-riches --barter 5", "Wealth"),
        ("move Ila help --target Bryn", "--mark"),
        ("move Ila help --mark steady", "--target"),
        ("move Ila help --on 5 --mark steady", "not a roll"),
        ("harm Ila 3 --place chest", "--injury"),
        ("remove Bryn Keen", "pbta sheet Bryn"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(vale, line, remedy):
    assert remedy in vale.refused(line)


@pytest.mark.parametrize(("move", "line"), [("go-to-market", "grease"), ("rest-and-relax", "wealth")])
def test_wealth_offered_as_a_stake_is_pointed_to_its_line(vale, move, line):
    assert f"--if {line}" in vale.refused(f"move Bryn {move} --wealth 1")


def test_a_tag_that_depends_on_the_weapon_needs_one(vale):
    assert "--tag heavy" in vale.refused("hit Bryn Ila --tag no-room --dice 3,3,3")
    assert vale("hit Bryn Ila --tag no-room --tag heavy --dice 3,3,3")["harm"] == 3 - 1


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("item add Bryn zither", "--load"),
        ("item add Bryn sword 0", "1 or more"),
        ("item add Bryn sword --load 0", "a name of its own"),
        ("item add Bryn zither --cost -1", "0 or more"),
        ("item add Bryn zither --tag burdensone", "Did you mean burdensome"),
        ("item drop Ila sword", "pbta sheet Ila"),
        ("item drop Bryn tent 2", "from 1 to 1"),
        ("item drop Bryn tent --to Bryn", "someone else"),
        ("item restock Bryn", "no Gear to clear"),
        ("move Bryn have-what-you-need", "--item"),
    ],
)
def test_a_slip_with_goods_is_refused_with_its_remedy(vale, line, says):
    vale("item add Bryn tent")
    assert says in vale.refused(line)


def test_a_price_on_part_of_a_name_may_mean_the_listed_item(vale):
    assert "item buy Bryn full-plate --cost 1" in vale.refused("item buy Bryn plate --cost 1")


def test_gear_runs_out_and_1_supplies_clears_it_all(vale):
    assert "container" in vale.refused("move Bryn have-what-you-need --item chalk")
    vale.play("""
        item add Bryn belt
        move Bryn have-what-you-need --item chalk
        move Bryn have-what-you-need --item wax
    """)
    assert "pbta item restock Bryn" in vale.refused("move Bryn have-what-you-need --item soap")
    vale("item restock Bryn")
    assert values(vale, "Bryn", "gear", "supplies") == (0, 3)


def test_an_npcs_armor_does_not_follow_its_items(vale):
    assert "pbta gain Ogre armor 1" in warnings(vale("item add Ogre shield"))


def test_a_trait_too_small_for_its_marks_says_to_clear_them(vale):
    vale("mark Bryn steady 2")
    assert "pbta clear Bryn steady" in vale.refused("trait Bryn Steady 1")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("move Ila hexing", "pbta learn Ila hexing"),
        ("learn Ila metamorphosis", "--form"),
        ("harm Ila 1 --mark wounded", "pbta injury Ila"),
        ("key Bryn Coward", "pbta rules playbooks"),
    ],
)
def test_a_warning_has_its_remedy(vale, line, remedy):
    assert remedy in warnings(vale(line))
