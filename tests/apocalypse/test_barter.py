import pytest


@pytest.mark.parametrize(
    ("barter", "dice", "band"), [(0, 7, "7-9"), (1, 5, "6-"), (2, 5, "7-9"), (3, 7, "10+")]
)
def test_jingle_adds_the_barter_spent_which_is_gone_even_on_a_miss(waste, barter, dice, band):
    roll = waste(f"move Keeler drop-jingle --barter {barter} --dice {dice}")["roll"]
    assert (roll["total"], roll["band"]) == (dice + barter, band)
    assert waste.get("Keeler", "barter") == 4 - barter


def test_jingle_takes_no_more_than_three_nor_more_than_is_held(waste):
    assert "at most 3" in waste.refused("move Keeler drop-jingle --barter 4 --dice 7")
    assert "has 0 barter" in waste.refused("move Marie drop-jingle --barter 1 --dice 7")
    assert "takes barter" in waste.refused("move Keeler drop-jingle --wealth 1 --dice 7")


def test_the_market_costs_nothing_until_something_is_bought(waste):
    waste("move Keeler go-to-market --dice 8 --pick pricey")
    assert waste.get("Keeler", "barter") == 4
    waste("item buy Keeler pistol --cost 2")
    assert waste.get("Keeler", "barter") == 2
