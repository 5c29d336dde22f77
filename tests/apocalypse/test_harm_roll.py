import pytest


def test_it_adds_the_harm_just_taken_after_armor_and_nothing_else(waste):
    answer = waste.play("""
        set Keeler armor 1
        harm Keeler 2
        harm Keeler 3
        gain Keeler forward 1
        gain Keeler ongoing 1
        move Marie help --target Keeler --dice 10
        move Keeler suffer-harm --dice 5
    """)
    assert answer["roll"]["total"] == 5 + 2
    assert waste("move Keeler act-under-fire --dice 5")["roll"]["total"] == 5 + 1 + 1 + 1 + 1


@pytest.mark.parametrize(
    ("dice", "picks", "harm"),
    [
        (8, "out", 2),
        (8, "worse", 3),
        (8, "two footing miss", 2),
        (5, "grip", 2),
        (4, "none", 2),
        (4, "grip", 1),
    ],
)
def test_what_each_pick_makes_of_two_harm(waste, dice, picks, harm):
    waste.play(f"harm Keeler 2\nmove Keeler suffer-harm --dice {dice}")
    assert waste.get("Keeler", "harm") == 2
    waste(f"pick {picks}")
    assert (waste.get("Keeler", "harm"), waste("status")["choices"]) == (harm, [])


def test_the_third_option_offers_two_of_the_lesser_list(waste):
    waste.play("harm Keeler 2\nmove Keeler suffer-harm --dice 8")
    assert waste("pick 3")["picks"] == 2
    assert "too many" in waste.refused("pick footing grip track")


def test_a_miss_on_a_blow_that_did_no_harm_heals_no_old_wound(waste):
    waste.play("harm Keeler 2\nharm Keeler 0\nmove Keeler suffer-harm --dice 2 --pick grip")
    assert waste.get("Keeler", "harm") == 2


@pytest.mark.parametrize(("blow", "harm"), [(1, 5), (2, 6), (3, 6)])
def test_one_less_harm_at_eleven_saves_only_from_a_blow_of_one(waste, blow, harm):
    waste.play(f"harm Keeler 5\nharm Keeler {blow}\nmove Keeler suffer-harm --dice 2 --pick grip")
    assert waste.get("Keeler", "harm") == harm


@pytest.mark.parametrize(("roll", "hx"), [("8 --pick worse", 3), ("2 --pick grip", 1)])
def test_hx_follows_the_harm_as_the_roll_leaves_it(waste, roll, hx):
    waste.play(f"harm Keeler 2 --from Marie\nmove Keeler suffer-harm --dice {roll}")
    assert waste.get("Keeler", "hx.Marie") == hx


def test_hx_that_the_last_segment_rolled_over_stays(waste):
    answer = waste.play("harm Marie 2 --from Keeler\nmove Marie suffer-harm --dice 2 --pick grip")
    assert "already rolled over" in answer["warnings"][0]
    assert [waste.get("Marie", field) for field in ("harm", "hx.Keeler", "xp")] == [1, 1, 1]
