"""What the command line says of moves, harm, gangs and holds."""

import pytest

SEIZE = "roll Keeler seize-by-force --dice 3,3 --pick terrible --pick little"


STATS = {
    "act-under-fire": +1,
    "go-aggro": +2,
    "seize-by-force": +2,
    "read-a-situation": -1,
    "read-a-person": -1,
    "seduce-or-manipulate": -2,
    "open-your-brain": +3,
    "go-to-market": -1,
    "drop-jingle": 0,
    "suffer-harm": 0,
}


def roll(waste, move, total, more=""):
    """Keeler makes the move, and the dice bring it to that total."""
    dice = min(total - STATS[move], 12)
    return waste(f"move Keeler {move} --dice {dice} --mod {total - STATS[move] - dice} {more}")


def on_offer(waste):
    choice = waste("status")["choices"][-1]
    return choice["prompt"], [option["id"] for option in choice["options"]]


@pytest.mark.parametrize(
    ("move", "total", "prompt", "options"),
    [
        ("act-under-fire", 7, "MC picks 1", "worse bargain choice"),
        ("go-aggro", 10, "They pick 1", "cave take-it"),
        ("go-aggro", 7, "They pick 1", "clear-out barricade offer back-off tell cave take-it"),
        ("seize-by-force", 7, "Pick 2", "hold little terrible impress"),
        ("read-a-situation", 10, "Pick 3", "way vulnerable threat lookout position control"),
        ("go-to-market", 7, "MC picks 1", "pricey contact sold substitute"),
        ("suffer-harm", 10, "MC picks 1", "out worse two"),
        ("suffer-harm", 7, "MC picks 1", "footing grip track miss"),
        ("suffer-harm", 6, "MC picks up to 1", "footing grip track miss"),
    ],
)
def test_who_picks_from_what_in_printed_order(waste, move, total, prompt, options):
    roll(waste, move, total)
    assert on_offer(waste) == (prompt, options.split())


def test_each_hold_buys_one_of_five_questions(waste):
    roll(waste, "read-a-person", 7)
    assert "What would it take" in waste.text("spend Keeler read-a-person --for 5")
    assert "has 0" in waste.refused("spend Keeler read-a-person --for 1")


def test_jingle_takes_no_more_than_three_nor_more_than_is_held(waste):
    assert "at most 3" in waste.refused("move Keeler drop-jingle --barter 4 --dice 7")
    assert "has 0 barter" in waste.refused("move Marie drop-jingle --barter 1 --dice 7")
    assert "takes barter" in waste.refused("move Keeler drop-jingle --wealth 1 --dice 7")


def test_the_sheet_stars_a_highlighted_stat(waste):
    waste("mark Keeler highlight.hard")
    assert "cool +1   hard +2*" in waste.text("sheet Keeler")


def test_the_clock_shows_the_hour_of_each_segment_and_warns_past_nine(waste):
    for segments, hour in enumerate(("3:00", "6:00", "9:00", "10:00", "11:00", "12:00"), 1):
        waste("harm Keeler 1")
        sheet = waste.text("sheet Keeler")
        assert (hour in sheet, "╭" in sheet, sheet.count("■")) == (True, True, segments)
        assert ("worsens until stabilized" in sheet) == (segments > 3)


def test_stabilizing_ends_the_worsening_until_the_next_wound(waste):
    waste.play("harm Keeler 4\nmark Keeler stabilized\nharm Keeler 0")
    assert "worsens" not in waste.text("sheet Keeler")
    waste("harm Keeler 1")
    assert "worsens" in waste.text("sheet Keeler")


def test_a_vehicles_state_follows_its_harm_so_far_after_armor(waste):
    waste("add vehicle Truck --set armor=1")
    for state in ("Dents", "stops working", "Badly damaged", "breaks down", "Wrecked"):
        answer = waste("harm Truck 2")
        assert (state in answer["outcome"], answer["blow_through"]) == (True, 0)
    waste("heal Truck 4")
    assert "Dents" in waste.text("sheet Truck")


def test_seizes_picks_count_once_each_way_unasked(waste):
    waste(SEIZE)
    dealt = [waste("hit Keeler Dremmer --mod 2")["harm"] for _ in range(2)]
    taken = [waste("hit Dremmer Keeler")["harm"] for _ in range(2)]
    assert (dealt, taken) == ([3, 2], [1, 2])
    assert "#7" in waste.refused("undo 6")


def test_between_two_gangs_that_no_one_owns_it_asks_whose(waste):
    waste.play(f"add gang Wolves --set weapon=2 \n add gang Rats \n {SEIZE}")
    assert "pbta own Keeler" in waste.refused("hit Wolves Rats --on 8")
    assert waste.play("own Keeler Wolves \n hit Wolves Rats --on 8")["harm"] == 2 + 1


def test_a_gang_changes_hands_and_follows_a_rename(waste):
    waste.play("add gang Wolves --owner Keeler \n own Marie Wolves \n rename Wolves Dogs")
    assert [[line["name"] for line in waste(f"sheet {who}")["features"]] for who in ("Keeler", "Marie")] == [
        [],
        ["Dogs"],
    ]
    assert "Marie" in waste.text("sheet Dogs")


def test_read_a_person_holds_on_each_person_apart(waste):
    waste.play(
        "roll Keeler read-a-person --target Marie --dice 6,6 \n"
        "roll Keeler read-a-person --target Dremmer --dice 4,4"
    )
    assert "on more than one" in waste.refused("spend Keeler read-a-person --for 1")
    waste("spend Keeler read-a-person.Dremmer --for 1")
    assert "has 0" in waste.refused("spend Keeler read-a-person.Dremmer")
    assert [step["value"] for step in waste("why Keeler read-a-person")] == [3, 4, 3]
    assert waste("sheet Keeler")["fields"]["read-a-person"] == 3
    assert waste.get("Keeler", "read-a-person.Marie") == waste.get("Keeler", "read-a-person") == 3
    waste("scene")
    assert waste.get("Keeler", "read-a-person.Marie") == 0


@pytest.mark.parametrize("line", ["harm Keeler 6", "mark Keeler harm 6", "set Keeler harm 12:00"])
def test_twelve_oclock_is_death(waste, line):
    assert any("dead" in warning for warning in waste(line)["warnings"])


def test_it_warns_of_a_pick_that_is_passed_by(waste):
    waste("roll Keeler seize-by-force --dice 3,3 --pick terrible")
    assert "--on 6" in waste("roll Keeler act-under-fire --dice 7")["warnings"][0]


def test_an_open_spend_does_not_say_who_was_read_in_secret(waste):
    waste.play("roll Keeler read-a-person --target Dremmer --dice 6,6 --secret \n spend Keeler read-a-person")
    assert "on Dremmer" in waste.text("log") and "on Dremmer" not in waste.text("log --players")


def test_players_do_not_see_that_a_hidden_gang_is_owned(waste):
    waste.play("add gang Wolves --secret \n own Keeler Wolves")
    assert waste("sheet Keeler --players")["features"] == []


def test_the_game_is_credited(waste):
    assert "D. Vincent Baker" in waste.text("rules")


def test_each_part_of_a_line_of_harm_reaches_its_rule(waste):
    assert "set by hand" in waste("item add Keeler plates --armor 2")["warnings"][0]
    waste.play("set Keeler armor 2 \n harm Keeler 3 --ap --from Marie \n heal Keeler --by Marie")
    assert [
        waste.get("Keeler", "harm"),
        waste.get("Keeler", "hx.Marie"),
        waste.get("Marie", "hx.Keeler"),
    ] == [2, 3, 3]
