"""Every move in every band. The numbers are the printed sheet's."""

import pytest

# The stat that Keeler rolls, and how many picks a miss, a 7-9 and a 10+ leave.
MOVES = {
    "act-under-fire": (+1, (0, 1, 0)),
    "go-aggro": (+2, (0, 1, 1)),
    "seize-by-force": (+2, (0, 2, 3)),
    "read-a-situation": (-1, (0, 1, 3)),
    "read-a-person": (-1, (0, 0, 0)),
    "seduce-or-manipulate": (-2, (0, 0, 0)),
    "open-your-brain": (+3, (0, 0, 0)),
    "go-to-market": (-1, (0, 1, 0)),
    "drop-jingle": (0, (0, 0, 0)),
    "suffer-harm": (0, (1, 1, 1)),
}
ADVANCED = {
    "act-under-fire": "grace",
    "go-aggro": "no way to resist",
    "seize-by-force": "All four",
    "read-a-situation": "Any questions",
    "read-a-person": "Any questions",
    "seduce-or-manipulate": "ally",
    "open-your-brain": "past the maelstrom",
}


def roll(waste, move, total, more=""):
    """Keeler makes the move, and the dice bring it to that total."""
    dice = min(total - MOVES[move][0], 12)
    return waste(f"move Keeler {move} --dice {dice} --mod {total - MOVES[move][0] - dice} {more}")


def on_offer(waste):
    choice = waste("status")["choices"][-1]
    return choice["prompt"], [option["id"] for option in choice["options"]]


def test_the_game_has_the_printed_moves(waste):
    listed = {move["id"] for move in waste("rules")["moves"]}
    assert listed == {*MOVES, "help", "interfere", "end-of-session"}
    assert "D. Vincent Baker" in waste.text("rules")


@pytest.mark.parametrize("move", MOVES)
def test_each_move_adds_its_stat_and_leaves_its_picks_in_every_band(waste, move):
    stat, (miss, partial, full) = MOVES[move]
    for total, band, picks in ((6, "6-", miss), (7, "7-9", partial), (9, "7-9", partial), (10, "10+", full)):
        answer = waste(f"move Keeler {move} --dice {total - stat}")
        assert (answer["roll"]["modifier"], answer["roll"]["total"]) == (stat, total)
        assert (answer["roll"]["band"], answer["picks"]) == (band, picks)
    assert waste.get("Keeler", "xp") == 0


@pytest.mark.parametrize(
    ("move", "miss", "partial", "full"),
    [
        ("act-under-fire", "MC makes a move", "waver", "manage it"),
        ("seduce-or-manipulate", "MC makes a move", "proof of your promise", "Keeping your promise"),
        ("open-your-brain", "MC makes a move", "no more than a feeling", "in detail"),
        ("drop-jingle", "a hook in you", "near enough", "free and clear"),
    ],
)
def test_a_result_in_words_belongs_to_its_band(waste, move, miss, partial, full):
    for total, expected in ((6, miss), (7, partial), (10, full)):
        outcome = roll(waste, move, total)["outcome"]
        assert [words for words in (miss, partial, full) if words in outcome] == [expected]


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


@pytest.mark.parametrize("move", ADVANCED)
def test_an_advanced_result_needs_twelve_and_that_moves_mark(waste, move):
    other = next(name for name in ADVANCED if name != move)
    waste(f"mark Keeler advanced.{other}")
    assert roll(waste, move, 12)["roll"]["band"] == "10+"
    waste(f"mark Keeler advanced.{move}")
    assert roll(waste, move, 11)["roll"]["band"] == "10+"
    answer = roll(waste, move, 12)
    assert answer["roll"]["band"] == "12+"
    assert ADVANCED[move] in answer["outcome"]


def test_the_other_moves_have_no_advanced_result(waste):
    for move in ("help", "interfere", "go-to-market", "drop-jingle", "suffer-harm"):
        assert f"'{move}'" in waste.refused(f"mark Keeler advanced.{move}")


def test_advanced_aggro_leaves_them_no_choice(waste):
    waste("mark Keeler advanced.go-aggro")
    assert roll(waste, "go-aggro", 12)["picks"] == 0


def test_advanced_seize_takes_all_four_and_doubles_one(waste):
    waste("mark Keeler advanced.seize-by-force")
    answer = roll(waste, "seize-by-force", 12)
    assert (len(answer["picked"]), answer["picks"]) == (4, 1)
    waste("pick terrible")
    assert waste("hit Keeler Dremmer --with pistol --on 7")["harm"] == 2 + 2
    assert waste("hit Dremmer Keeler --on 7")["harm"] == 2 - 1


def test_an_option_is_picked_once_and_no_more_than_the_band_allows(waste):
    assert "already" in waste.refused("move Keeler seize-by-force --dice 8 --pick hold --pick hold")
    assert "too many" in waste.refused("move Keeler seize-by-force --dice 5 --pick 1 --pick 2 --pick 3")


def test_each_answer_about_a_situation_is_one_bonus_spent_only_when_used(waste):
    roll(waste, "read-a-situation", 10, "--pick way --pick threat --pick control")
    assert waste("move Keeler act-under-fire --dice 7")["roll"]["total"] == 8
    assert waste("move Keeler act-under-fire --dice 7 --use read-a-situation")["roll"]["total"] == 9
    assert waste.get("Keeler", "read-a-situation") == 2


def test_only_an_advanced_reading_asks_questions_off_the_list(waste):
    assert "no option" in waste.refused("move Keeler read-a-situation --dice 12 --pick ask:Why")
    waste("mark Keeler advanced.read-a-situation")
    assert roll(waste, "read-a-situation", 12, "--pick ask:Why --pick ask:When")["picks"] == 1
    assert waste.get("Keeler", "read-a-situation") == 2


@pytest.mark.parametrize(("total", "hold"), [(6, 0), (7, 1), (10, 3), (12, 3)])
def test_reading_a_person_holds_until_the_scene_ends(waste, total, hold):
    waste("mark Keeler advanced.read-a-person")
    roll(waste, "read-a-person", total)
    assert waste.get("Keeler", "read-a-person") == hold
    waste("scene Later")
    assert waste.get("Keeler", "read-a-person") == 0


def test_each_hold_buys_one_of_five_questions(waste):
    roll(waste, "read-a-person", 7)
    assert "What would it take" in waste.text("spend Keeler read-a-person --for 5")
    assert "has 0" in waste.refused("spend Keeler read-a-person --for 1")


def test_forward_is_spent_by_the_next_roll_and_ongoing_lasts(waste):
    waste.play("gain Keeler forward 1\ngain Keeler ongoing 2")
    totals = [waste("move Keeler act-under-fire --dice 4")["roll"]["total"] for _ in range(2)]
    assert totals == [4 + 1 + 1 + 2, 4 + 1 + 2]


def test_stats_run_from_minus_three_to_three(waste):
    waste("set Keeler cool -3")
    assert "-3 to 3" in waste.refused("set Keeler cool -4")
    assert "-3 to 3" in waste.refused("gain Keeler weird")
