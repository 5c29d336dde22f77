"""The target decides which form of Seduce or Manipulate is played. Marie rolls +0."""

import pytest

ON_KEELER = "move Marie seduce-or-manipulate --target Keeler"


def test_an_npc_leaves_nothing_to_pick(waste):
    answers = [waste(f"move Marie seduce-or-manipulate --target Dremmer --dice {n}") for n in (6, 7, 10)]
    assert [answer["picks"] for answer in answers] == [0, 0, 0]
    assert waste("status")["choices"] == []


def test_advanced_makes_an_npc_a_lasting_ally(waste):
    waste.play("""
        mark Marie advanced.seduce-or-manipulate
        move Marie seduce-or-manipulate --target Dremmer --dice 12
        session end
    """)
    assert [(f["kind"], f["name"]) for f in waste("sheet Marie")["features"]] == [("ally", "Dremmer")]


def test_a_pc_is_never_made_an_ally(waste):
    waste("mark Marie advanced.seduce-or-manipulate")
    assert waste(f"{ON_KEELER} --dice 12")["roll"]["band"] == "10+"
    assert waste("sheet Marie")["features"] == []


def test_a_miss_on_a_pc_asks_nothing_of_them(waste):
    assert waste(f"{ON_KEELER} --dice 6")["picks"] == 0
    assert waste("status")["choices"] == []


def test_on_a_seven_to_nine_the_seducer_picks_one(waste):
    assert waste(f"{ON_KEELER} --dice 7")["picks"] == 1


@pytest.mark.parametrize(
    ("roll", "reply", "xp", "under_fire"),
    [
        ("10", "go-along", 1, False),
        ("10", "refuse", 0, True),
        ("7 --pick carrot", "go-along", 1, False),
        ("7 --pick carrot", "refuse", 0, False),
        ("7 --pick stick", "go-along", 0, False),
        ("7 --pick stick", "refuse", 0, True),
    ],
)
def test_the_target_marks_xp_for_going_along_or_is_under_fire_for_refusing(
    waste, roll, reply, xp, under_fire
):
    waste(f"{ON_KEELER} --dice {roll}")
    assert waste.get("Keeler", "xp") == 0
    answer = waste(f"pick {reply}")
    assert (waste.get("Keeler", "xp"), waste.get("Marie", "xp")) == (xp, 0)
    assert any("Act Under Fire" in warning for warning in answer["warnings"]) == under_fire
