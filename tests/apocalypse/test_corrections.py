"""Undoing, fixing, late help and late picks."""

import pytest


def progress(waste):
    return waste.get("Keeler", "xp"), waste.get("Keeler", "improvements")


def test_undoing_the_fifth_mark_takes_the_improvement_back(waste):
    waste.play("mark Keeler highlight.cool\nset Keeler xp 4\nmove Keeler act-under-fire --dice 7")
    assert progress(waste) == (0, 1)
    waste("undo")
    assert progress(waste) == (4, 0)


def test_a_debility_can_be_chosen_after_the_blow_with_a_fix(waste):
    waste.play("harm Keeler 5\nfix last --soak shattered")
    assert [waste.get("Keeler", field) for field in ("harm", "cool")] == [3, 0]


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


def test_a_fix_that_kills_says_so(waste):
    assert "dead" in waste.play("harm Keeler 2 \n fix last --amount 6")["warnings"][0]


SEIZE = "roll Keeler seize-by-force --dice 3,3"


@pytest.mark.parametrize(
    ("blow", "pick", "harm"),
    [
        ("hit Keeler Dremmer --mod 2", "terrible", 2 + 1),
        ("hit Dremmer Keeler", "little", 2 - 1),
        ("harm Keeler 2", "little", 2 - 1),
    ],
)
def test_after_its_blow_it_is_refused_and_the_remedy_works(waste, blow, pick, harm):
    waste.play(f"{SEIZE} \n {blow}")
    assert "pbta undo 7" in waste.refused(f"pick {pick}")
    assert waste.play(f"undo 7 \n pick {pick} \n {blow}")["harm"] == harm


def test_a_blow_put_in_before_the_pick_is_refused(waste):
    waste.play(f"{SEIZE} \n pick terrible")
    assert "#7" in waste.refused("hit Keeler Dremmer --mod 2 --after 6")


def test_after_its_scene_it_can_be_made_only_in_its_place(waste):
    waste.play(f"{SEIZE} \n scene")
    assert "--on 6 --after 6" in waste.refused("pick terrible")
    waste("pick terrible --on 6 --after 6")
    assert waste("hit Keeler Marie --mod 2")["harm"] == 2


def test_a_harm_rolls_pick_goes_to_its_own_blow_and_attacker(waste):
    waste.play(
        "hit Marie Keeler --mod 1 \n roll Keeler suffer-harm --dice 5,5 \n hit Dremmer Keeler --mod -1"
    )
    assert "--on 7 --after 7" in waste.refused("pick worse")
    waste("pick worse --on 7 --after 7")
    assert (waste.get("Keeler", "harm"), waste.get("Keeler", "hx.Marie")) == (1 + 1 + 1, 1 + 1)
