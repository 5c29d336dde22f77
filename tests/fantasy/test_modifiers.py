"""Every "+1 if" line, and the bonuses that a roll picks up by itself."""

import pytest

from tests.fantasy.reading import values, warnings

THREE = {"1": 1, "2": 1, "3": 1}
FOUR = {"1": 1, "2": 1, "3": 1, "4": 1}
LINES = {
    "observe": THREE,
    "manipulate": THREE,
    "assault": THREE,
    "fight": THREE,
    "evade": THREE,
    "resist": THREE,
    "overcome": THREE,
    "pursue": THREE,
    "get-answers": THREE,
    "take-a-risk": THREE,
    "abjuration": FOUR,
    "enchantment": {"1a": 1, "1b": 2, "2": 1, "3a": 1, "3b": -1, "4": 1, "5": -1},
    "farseeing": {**FOUR, "5": -1},
    "hexing": THREE,
    "high-magick": {**THREE, "4": -1},
    "malfeasance": {"1a": 1, "1b": 2, "2": 1, "3": -1},
    "tempest": {"1": 1, "3": 1},
    "summoning": FOUR,
    "warding --pick 1 --pick 2": {"1a": 1, "1b": 2, "2": 1, "3": 1},
    "act-as-a-group": THREE,
    "heal": THREE,
    "go-to-market": FOUR,
    "rest-and-relax": {**THREE, "4a": 1, "4b": 1},
    "recover": THREE,
}


def modifier(pbta, line):
    return pbta(f"move {line} --dice 2")["roll"]["modifier"]


@pytest.mark.parametrize("move", LINES)
def test_each_line_of_each_move(vale, move):
    assert {line: modifier(vale, f"Bryn {move} --if {line}") for line in LINES[move]} == LINES[move]
    beyond = int(max(LINES[move])[0]) + (2 if move.startswith("warding") else 1)
    assert "Its lines" in vale.refused(f"move Ila {move} --if {beyond}")


@pytest.mark.parametrize("move", ["scrounge", "squander-riches"])
def test_some_moves_have_no_lines(vale, move):
    assert "--mod" in vale.refused(f"move Bryn {move} --if 1")


def test_lines_add_up_with_no_cap(vale):
    assert (
        modifier(vale, "Bryn enchantment --if true-name --if eyes --if reasonable --if talisman --mod 2") == 7
    )


@pytest.mark.parametrize(
    "line",
    [
        "enchantment --if 1a,1b",
        "enchantment --if 3a,3b",
        "malfeasance --if 1a,1b",
        "rest --if 4a,4b",
        "fight --if 1,1",
    ],
)
def test_a_line_counts_once(vale, line):
    assert "counts once" in vale.refused(f"move Bryn {line}")


@pytest.mark.parametrize(
    ("line", "supplies", "wealth"),
    [
        ("heal", 3, 20),
        ("heal --if 3", 2, 20),
        ("go-to-market --if 4", 4, 19),
        ("rest-and-relax --if 4a", 3, 20),
        ("rest-and-relax --if 4b", 4, 19),
        ("squander-riches --wealth 7", 4, 13),
    ],
)
def test_costs_are_paid_even_on_a_miss(vale, line, supplies, wealth):
    assert vale(f"move Bryn {line} --dice 2")["roll"]["band"] == "6-"
    assert values(vale, "Bryn", "supplies", "wealth") == (supplies, wealth)


def test_a_cost_that_cannot_be_paid_is_refused(vale):
    assert "Ila has 0 Wealth" in vale.refused("move Ila go-to-market --if grease")


@pytest.mark.parametrize(("move", "line"), [("go-to-market", "grease"), ("rest-and-relax", "wealth")])
def test_wealth_offered_as_a_stake_is_pointed_to_its_line(vale, move, line):
    assert f"--if {line}" in vale.refused(f"move Bryn {move} --wealth 1")


@pytest.mark.parametrize(
    ("marked", "bonus"),
    [([], 0), (["scared"], 1), (["furious"], 1), (["scared", "furious"], 1), (["confused"], 0)],
)
def test_tempest_reads_fear_and_fury_from_the_sheet(vale, marked, bonus):
    for condition in marked:
        vale(f"mark Ila {condition}")
    assert modifier(vale, "Ila tempest") == bonus


def test_a_line_that_counts_by_itself_cannot_be_doubled_or_faked(vale):
    assert "by itself" in vale.refused("move Ila tempest --if 2")
    vale("mark Ila scared")
    assert modifier(vale, "Ila tempest --if 2") == 1


@pytest.mark.parametrize(("picks", "penalty"), [("1,2", 0), ("1,2,3", -1), ("1,2,3,4", -2)])
def test_a_ward_is_harder_for_each_effect_past_two(vale, picks, penalty):
    assert modifier(vale, f"Ila warding --pick {picks}") == penalty


def test_forward_goes_to_the_next_move_roll_and_to_no_other_die(vale):
    vale("gain Bryn forward 1")
    assert vale("hit Bryn Ila --dice 3,3,3")["harm"] == 3
    vale("move Bryn prepare --pick 1")
    assert [modifier(vale, "Bryn fight") for _ in range(2)] == [1, 0]


def test_ongoing_lasts_until_it_is_cleared(vale):
    vale("set Bryn ongoing -1")
    assert [modifier(vale, "Bryn fight") for _ in range(2)] == [-1, -1]
    vale("clear Bryn ongoing")
    assert modifier(vale, "Bryn fight") == 0


@pytest.mark.parametrize(
    "condition", ["miserable", "scared", "confused", "exhausted", "furious", "wounded", "maimed", "dying"]
)
def test_a_condition_reminds_the_gm_and_subtracts_nothing(vale, condition):
    vale(f"mark Bryn {condition}")
    answer = vale("move Bryn fight --dice 7")
    assert answer["roll"]["total"] == 7
    assert f"Bryn is {condition}: they may have to push themselves" in warnings(answer)


def test_being_burdened_reminds_the_gm(vale):
    vale("item add Bryn anvil")
    assert "Bryn is burdened" in warnings(vale("move Bryn evade --dice 7"))


def test_a_healer_is_reminded_of_their_own_conditions(vale):
    vale("mark Bryn scared")
    assert "Bryn is scared" in warnings(vale("move Bryn heal --target Ila --dice 7"))
