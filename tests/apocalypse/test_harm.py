"""The harm clock, armor, weapons, debilities and healing."""

import pytest


def test_the_clock_shows_the_hour_of_each_segment_and_warns_past_nine(waste):
    for segments, hour in enumerate(("3:00", "6:00", "9:00", "10:00", "11:00", "12:00"), 1):
        waste("harm Keeler 1")
        sheet = waste.text("sheet Keeler")
        assert (hour in sheet, "╭" in sheet, sheet.count("■")) == (True, True, segments)
        assert ("worsens until stabilized" in sheet) == (segments > 3)


def test_the_clock_stops_at_midnight(waste):
    assert waste("harm Keeler 9")["harm"] == 9
    assert waste.get("Keeler", "harm") == 6


def test_stabilizing_ends_the_worsening_until_the_next_wound(waste):
    waste.play("harm Keeler 4\nmark Keeler stabilized\nharm Keeler 0")
    assert "worsens" not in waste.text("sheet Keeler")
    waste("harm Keeler 1")
    assert "worsens" in waste.text("sheet Keeler")


@pytest.mark.parametrize(
    ("blow", "taken"),
    [
        ("harm Keeler 3", 1),
        ("harm Keeler 1", 0),
        ("harm Keeler 3 --ap", 3),
        ("hit Dremmer Keeler", 0),
        ("hit Dremmer Keeler --with shotgun", 1),
        ("hit Dremmer Keeler --with shotgun --tag ap", 3),
        ("hit Dremmer Keeler --mod 3", 3),
    ],
)
def test_two_armor_comes_off_each_blow_unless_it_is_pierced(waste, blow, taken):
    waste("set Keeler armor 2")
    assert waste(blow)["harm"] == taken
    assert (waste.get("Keeler", "harm"), waste.get("Keeler", "armor")) == (taken, 2)


def test_armor_is_the_number_on_the_sheet_and_an_item_says_so(waste):
    assert "set by hand" in waste("item add Keeler plates --armor 2")["warnings"][0]
    assert waste("harm Keeler 3")["harm"] == 3


def test_a_weapon_of_ones_own_deals_its_tag(waste):
    waste("item add Keeler magnum --tag 3-harm --tag loud")
    assert waste("hit Keeler Dremmer --with magnum")["harm"] == 3
    assert waste.get("Dremmer", "harm") == 3


def test_a_blow_needs_an_amount_and_takes_no_dice(waste):
    assert "How much harm" in waste.refused("hit Keeler Dremmer")
    assert "not rolled" in waste.refused("hit Dremmer Keeler --dice 2,4,5")


@pytest.mark.parametrize(
    ("picks", "dealt", "suffered"),
    [("hold impress", 2, 2), ("terrible hold", 3, 2), ("little hold", 2, 1), ("terrible little", 3, 1)],
)
def test_seizing_changes_only_the_blows_linked_to_it(waste, picks, dealt, suffered):
    waste.play(f"move Keeler seize-by-force --dice 5\npick {picks}")
    assert waste("hit Keeler Dremmer --with pistol --on 6")["harm"] == dealt
    assert waste("hit Dremmer Keeler --on 6")["harm"] == suffered
    assert waste("harm Keeler 2 --on 6")["harm"] == suffered
    assert waste("hit Keeler Dremmer --with pistol")["harm"] == 2


@pytest.mark.parametrize(
    ("debility", "stat", "lowered"),
    [("shattered", "cool", 0), ("crippled", "hard", 1), ("disfigured", "hot", -3), ("broken", "sharp", -2)],
)
def test_a_debility_stops_a_blow_at_nine_and_costs_one_of_its_stat(waste, debility, stat, lowered):
    waste("harm Keeler 1")
    assert waste(f"harm Keeler 5 --mark {debility}")["harm"] == 2
    assert [waste.get("Keeler", field) for field in ("harm", debility, stat)] == [3, 1, lowered]


def test_past_nine_a_debility_takes_the_whole_blow(waste):
    waste("harm Keeler 4")
    assert waste("hit Dremmer Keeler --soak crippled")["harm"] == 0
    assert waste.get("Keeler", "harm") == 4


def test_a_debility_is_for_a_pc_once_and_only_past_nine(waste):
    assert "needs no debility" in waste.refused("harm Keeler 3 --mark broken")
    assert "on a PC" in waste.refused("harm Dremmer 5 --mark broken")
    assert "Only one" in waste.refused("harm Keeler 5 --mark broken --mark crippled")
    waste("harm Keeler 5 --mark broken")
    assert "no free box" in waste.refused("harm Keeler 2 --mark broken")


def test_a_debility_can_be_chosen_after_the_blow_with_a_fix(waste):
    waste.play("harm Keeler 5\nfix last --soak shattered")
    assert [waste.get("Keeler", field) for field in ("harm", "cool")] == [3, 0]


def test_healing_turns_the_clock_back_but_not_past_clear_and_leaves_debilities(waste):
    waste.play("harm Keeler 5 --mark broken\nheal Keeler 2")
    assert "has 1 harm" in waste.refused("heal Keeler 2")
    assert "1 or more" in waste.refused("heal Keeler 0")
    waste("heal Keeler")
    assert [waste.get("Keeler", field) for field in ("harm", "broken", "sharp")] == [0, 1, -2]
