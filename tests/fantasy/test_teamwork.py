"""Helping, hindering, pushing yourself and acting as a group."""

import pytest

from tests.fantasy.reading import lines, offered, prose, values, warnings


@pytest.mark.parametrize(("move", "total"), [("help", 8), ("hinder", 5)])
def test_before_the_dice_it_waits_for_the_next_roll(vale, move, total):
    vale(f"move Ila {move} --target Bryn --mark steady")
    assert vale.get("Ila", "steady") == 1
    assert "from Ila" in prose(vale, "sheet Bryn")
    assert vale("hit Bryn Ila --dice 3,3,3")["harm"] == 3
    assert [vale("move Bryn fight --dice 7")["roll"]["total"] for _ in range(2)] == [total, 7]


@pytest.mark.parametrize(
    ("move", "dice", "total", "band", "picks"),
    [
        ("help", 6, 7, "7-9", 1),
        ("help", 9, 10, "10+", 2),
        ("hinder", 11, 9, "7-9", 1),
        ("hinder", 8, 6, "6-", 0),
    ],
)
def test_after_the_dice_the_band_and_picks_follow(vale, move, dice, total, band, picks):
    vale(f"move Bryn fight --dice {dice}")
    vale(f"move Ila {move} --on 6 --mark steady")
    shown = vale("show 6")
    assert (shown["roll"]["total"], shown["roll"]["band"], shown["picks"]) == (total, band, picks)
    assert vale("move Bryn fight --dice 7")["roll"]["total"] == 7


def test_late_help_counts_costs_and_effects_once(vale):
    vale.play("""
        mark Ila dying
        move Bryn heal --target Ila --dice 5 --if extra
        move Ila help --on last --mark steady
    """)
    assert (vale.get("Bryn", "supplies"), vale.get("Ila", "dying")) == (2, 0)


def test_late_hindrance_takes_effects_away(vale):
    vale("move Bryn hexing --dice 7 --about Reeve")
    vale("move Ila hinder --on 6 --mark steady")
    assert lines(vale, "Bryn", "curse") == {}


def test_helpers_stack_and_each_counts_once(vale):
    vale.play("""
        add pc Corvo
        move Ila help --target Bryn --mark steady
    """)
    assert "already" in vale.refused("move Ila help --target Bryn --mark steady")
    vale("move Bryn fight --dice 5")
    assert "already" in vale.refused("move Ila help --on 8 --mark steady")
    vale("move Corvo help --on 8 --mark steady")
    assert vale("show 8")["roll"]["total"] == 7


def test_help_can_mark_a_quality(vale):
    vale("trait Ila Uncanny --quality fey")
    vale("move Ila help --target Bryn --mark fey")
    assert values(vale, "Ila", "uncanny", "fey") == (0, 1)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--target Bryn", "--mark"),
        ("--target Bryn --mark scared", "'scared'"),
        ("--mark steady", "--target"),
        ("--target Ila --mark steady", "another PC"),
        ("--target Ogre --mark steady", "another PC"),
        ("--on 5 --mark steady", "not a roll"),
    ],
)
def test_help_needs_another_pc_and_a_mark(vale, flags, says):
    assert says in vale.refused(f"move Ila help {flags}")


def test_help_needs_a_free_box(vale):
    vale("mark Ila steady 3")
    assert "no free box" in vale.refused("move Ila help --target Bryn --mark steady")


@pytest.mark.parametrize(
    ("pick", "forward", "steady"), [("1", -2, 0), ("2 --mark steady", 0, 1), ("3", 0, 0)]
)
def test_pushing_yourself(vale, pick, forward, steady):
    vale(f"move Bryn push-yourself --pick {pick}")
    assert values(vale, "Bryn", "forward", "steady") == (forward, steady)
    assert [vale("move Bryn fight --dice 7")["roll"]["total"] for _ in range(2)] == [7 + forward, 7]


def test_pushing_yourself_can_be_answered_later(vale):
    assert vale("move Bryn push-yourself")["picks"] == 1
    assert offered(vale, "Bryn") == ["penalty", "tap", "wait"]


def test_a_follower_on_10_covers_one_miss(vale):
    vale.play("""
        add pc Corvo
        move Bryn act-as-a-group --dice 10
        move Ila act-as-a-group --dice 6 --pick covered:Bryn
        move Corvo act-as-a-group --dice 6
    """)
    assert "Bryn has 0 cover" in vale.refused("pick covered:Bryn")


@pytest.mark.parametrize(("dice", "cover"), [(6, 0), (9, 0), (10, 1)])
def test_only_a_followers_latest_roll_can_cover(vale, dice, cover):
    vale("move Bryn act-as-a-group --dice 10")
    vale(f"move Bryn act-as-a-group --dice {dice}")
    assert vale.get("Bryn", "cover") == cover


def test_a_follower_who_misses_marks_a_trait_or_lets_the_leader_down(vale):
    vale("move Ila act-as-a-group --dice 6 --pick tap:steady")
    assert vale.get("Ila", "steady") == 1
    assert "leader may have to" in warnings(vale("move Ila act-as-a-group --dice 6 --pick fumble"))
