"""Fields and names, as they are typed."""

import pytest


def test_counters(vale):
    vale.play("gain Bryn wealth 3 \n spend Bryn wealth \n give Bryn Ila wealth 5 \n mark Bryn xp 2")
    assert (vale.get("Bryn", "wealth"), vale.get("Ila", "wealth"), vale.get("Bryn", "xp")) == (17, 5, 2)


@pytest.mark.parametrize(
    "line",
    [
        "give Ila Ila supplies 1",
        "gain Bryn wealth -1",
        "gain Bryn wealth 1000001",
        "set Bryn wealth lots",
        "add pc Cy --set wealth",
        "add pc Cy --set luck=1",
        "add gang Raiders",
    ],
)
def test_a_line_that_does_not_fit_is_not_read_another_way(vale, line):
    vale.refused(line)


def test_force_records_a_flagged_ruling_and_a_debt(vale):
    assert vale("spend Ila supplies 3 --force")["rulings"] == ["Ila has 2 Supplies, and that takes 3."]
    assert vale.get("Ila", "supplies") == -1
    assert "Supplies −1 (debt)" in vale.text("sheet Ila")
    assert vale("spend Bryn wealth --force")["rulings"] == []


@pytest.mark.parametrize("typed", ["Zoë O'Neil", "zoë o’neil", "ZOE\u0308", "zoe", "zoë-oneil", "Ｚｏë"])
def test_a_name_matches_in_any_case_or_form(vale, typed):
    vale(["add", "pc", "Zoë O'Neil"])
    assert vale(["get", typed, "XP"])["who"] == "Zoë O'Neil"


def test_an_exact_name_wins_and_an_ambiguous_one_lists_the_candidates(vale):
    vale("add pc Brynja")
    assert vale("get bryn xp")["who"] == "Bryn"
    assert "Bryn or Brynja" in vale.refused("get bry xp")


@pytest.mark.parametrize(
    ("line", "meant"),
    [("mark Byrn xp", "Bryn"), ("mark Bryn scraed", "scared"), ("roll Bryn fihgt", "fight")],
)
def test_an_unknown_name_gets_a_suggestion(vale, line, meant):
    assert f"Did you mean {meant}" in vale.refused(line)


@pytest.mark.parametrize("name", ["BRYN", "", "@9", "#1", "a\x1b[31m", "x" * 81])
def test_names_that_could_not_be_typed_again_are_refused(vale, name):
    vale.refused(["add", "pc", name])


def test_history_follows_a_rename(vale):
    vale.play("roll Bryn fight --dice 7 \n rename Bryn Wren \n pick 1")
    assert vale("show 6")["who"] == "Wren"
    assert vale.get("Wren", "wealth", "--at 5") == vale.get("Bryn", "wealth", "--at 5") == 20


def test_the_retired_can_be_read_but_do_not_act_and_free_their_name(vale):
    vale("retire Ila")
    assert vale.get("Ila", "supplies") == 2
    assert "retired" in vale.refused("mark Ila xp")
    assert [sheet["name"] for sheet in vale("sheet")] == ["Bryn", "Ogre"]
    vale("add pc Ila")
    assert vale.get("Ila", "supplies") == 0
