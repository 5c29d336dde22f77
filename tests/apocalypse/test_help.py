"""Help and Interfere. Marie has Hx+2 with Keeler, whose cool is +1."""

import pytest


@pytest.mark.parametrize(("move", "change"), [("help", +1), ("interfere", -2)])
def test_a_hit_changes_the_next_roll_and_a_partial_hit_exposes_the_helper(waste, move, change):
    for dice, band, counts in ((4, "6-", 0), (5, "7-9", 1), (7, "7-9", 1), (8, "10+", 1)):
        answer = waste(f"move Marie {move} --target Keeler --dice {dice} --sure")
        assert (answer["roll"]["total"], answer["roll"]["band"]) == (dice + 2, band)
        assert ("lay yourself open" in answer["outcome"]) == (band == "7-9")
        assert waste("move Keeler act-under-fire --dice 7")["roll"]["total"] == 8 + change * counts
    assert waste("move Keeler act-under-fire --dice 7")["roll"]["total"] == 8


def test_hx_is_one_way(waste):
    assert waste("move Keeler help --target Marie --dice 7")["roll"]["modifier"] == 0


@pytest.mark.parametrize(
    ("dice", "move", "helper", "total", "picks"),
    [(7, "help", 5, 10, 3), (7, "help", 4, 9, 2), (8, "interfere", 5, 8, 2), (6, "interfere", 10, 6, 0)],
)
def test_it_changes_a_roll_already_made_and_the_picks_follow(waste, dice, move, helper, total, picks):
    waste(f"move Keeler seize-by-force --dice {dice}")
    waste(f"move Marie {move} --on 6 --dice {helper}")
    shown = waste("show 6")
    assert (shown["roll"]["total"], shown["picks"]) == (total, picks)


def test_late_help_marks_a_highlight_only_once_and_can_be_undone(waste):
    waste.play("""
        mark Keeler highlight.sharp
        move Keeler read-a-person --dice 10
        move Marie help --on 7 --dice 8
    """)
    assert (waste.get("Keeler", "read-a-person"), waste.get("Keeler", "xp")) == (3, 1)
    waste("undo")
    assert (waste.get("Keeler", "read-a-person"), waste.get("Keeler", "xp")) == (1, 1)


@pytest.mark.parametrize(("setting", "total"), [("note nothing", 9), ("setting helpers-stack on", 10)])
def test_one_helper_counts_unless_the_table_says_otherwise(waste, setting, total):
    answer = waste.play(f"""
        {setting}
        add pc Bish
        move Marie help --target Keeler --dice 10
        move Bish help --target Keeler --dice 10
        move Keeler act-under-fire --dice 7
    """)
    assert answer["roll"]["total"] == total


def test_it_is_for_another_pc(waste):
    for target in ("", "--target Marie", "--target Dremmer"):
        assert "another PC" in waste.refused(f"move Marie help --dice 7 {target}")


def test_the_harm_roll_cannot_be_helped(waste):
    waste("move Keeler suffer-harm --dice 7")
    assert "not a roll that can be helped" in waste.refused("move Marie help --on 6 --dice 10")
