"""A pick that changes a blow never falls on another. Keeler's move is #6."""

import pytest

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


def test_a_blow_dealt_does_not_bar_a_pick_for_the_blow_taken(waste):
    assert (
        waste.play(f"{SEIZE} \n hit Keeler Dremmer --mod 2 \n pick little \n hit Dremmer Keeler")["harm"] == 1
    )


def test_nor_does_anothers_blow(waste):
    waste.play(f"{SEIZE} \n hit Marie Dremmer --mod 1 \n pick terrible")
    assert waste("hit Keeler Dremmer --mod 2")["harm"] == 3


def test_nor_one_that_is_linked_to_another_move(waste):
    waste.play(f"{SEIZE} \n {SEIZE} \n hit Keeler Dremmer --mod 1 --on 6 \n pick terrible --on 7")
    assert waste("hit Keeler Dremmer --mod 2")["harm"] == 3


@pytest.mark.parametrize(("owner", "link"), [("--owner Keeler", ""), ("", "--on 6")])
def test_the_blow_of_their_gang_is_theirs(waste, owner, link):
    waste.play(f"{SEIZE} \n add gang Wolves --set weapon=2 {owner} \n hit Wolves Dremmer {link}")
    assert "pbta undo 8" in waste.refused("pick terrible")


def test_one_that_is_forced_counts_in_no_later_blow(waste):
    waste.play(f"{SEIZE} \n hit Keeler Dremmer --mod 2 \n pick terrible --force")
    assert waste("hit Keeler Marie --mod 2")["harm"] == 2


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
