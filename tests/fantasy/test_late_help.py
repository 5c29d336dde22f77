"""Help and hindrance that come after the dice, and so correct the roll."""

import pytest

from tests.fantasy.reading import lines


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
