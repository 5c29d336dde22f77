import pytest


@pytest.mark.parametrize(
    ("leader", "breaks_at"), [("none", 2), ("weak-absent", 3), ("weak", 4), ("absent", 4), ("strong", 5)]
)
def test_a_gang_holds_as_long_as_its_leader_can_hold_it(waste, leader, breaks_at):
    waste.play(f"add gang Raiders --set leader={leader}\nharm Raiders {breaks_at - 1}")
    assert waste.get("Raiders", "broken") == 0
    waste("harm Raiders 1")
    assert waste.get("Raiders", "broken") == 1


def test_a_gangs_losses_follow_its_harm_so_far(waste):
    waste("add gang Raiders")
    for losses in ("nobody dead", "a couple dead", "several dead", "many dead", "few left", "few left"):
        assert losses in waste("harm Raiders 1")["outcome"]


def test_each_step_of_size_is_one_harm_and_a_person_is_a_step_below_small(waste):
    for size in ("small", "medium", "large"):
        waste(f"add gang {size} --set size={size}")
    for attacker, target, harm in (
        ("small", "Dremmer", 3),
        ("large", "Dremmer", 5),
        ("large", "small", 4),
        ("small", "medium", 1),
        ("Keeler", "small", 1),
        ("Keeler", "large", 0),
    ):
        assert waste(f"hit {attacker} {target} --with pistol")["harm"] == harm
        assert waste(f"harm {target} 2 --from {attacker}")["harm"] == harm
    assert waste("harm large 2")["harm"] == 2


def test_size_and_armor_both_count(waste):
    waste("add gang Raiders --set size=medium --set armor=1 --set weapon=2")
    assert waste("harm Raiders 4 --from Keeler")["harm"] == 4 - 2 - 1
    waste("set Keeler armor 2")
    assert waste("hit Raiders Keeler")["harm"] == 2 + 2 - 2


def test_what_blows_through_follows_the_single_blow(waste):
    waste("add vehicle Truck")
    through = {harm: waste(f"harm Truck {harm}")["blow_through"] for harm in (7, 5, 4, 3, 2, 1, 0)}
    assert through == {7: 7, 5: 5, 4: 3, 3: 2, 2: 1, 1: 0, 0: 0}
    assert waste.get("Truck", "harm") == 22


def test_a_vehicles_state_follows_its_harm_so_far_after_armor(waste):
    waste("add vehicle Truck --set armor=1")
    for state in ("Dents", "stops working", "Badly damaged", "breaks down", "Wrecked"):
        answer = waste("harm Truck 2")
        assert (state in answer["outcome"], answer["blow_through"]) == (True, 0)
    waste("heal Truck 4")
    assert "Dents" in waste.text("sheet Truck")
