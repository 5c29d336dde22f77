"""Harm on a clock: armor, debilities, healing, Hx, the harm roll, gangs and vehicles."""

import pytest

from ledger.domain.parts import Term
from ledger.mechanics.harm.commands import Heal
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.events import Cleared, Gained, Marked
from ledger.rulesets.model import Item
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    NOW,
    Given,
    clear,
    gain,
    harm,
    hit,
    mark,
    move,
    pick,
)

HX_WITH_ANN, HX_WITH_BO = f"hx.{ANN}", f"hx.{BO}"


def harm_roll(thrown, *picks, who=ANN):
    return move(who, "suffer-harm", thrown, *picks)


def test_armor_comes_off_and_a_pc_hurt_by_a_pc_gains_hx():
    given = Given("apocalypse", Gained(ANN, "armor", 1))
    assert given.then(harm(ANN, 3, by=BO))[1:] == [
        HarmSuffered(ANN, NOW, 2, BO, (Term(-1, "armor"),)),
        Marked(ANN, "harm", 2),
        Gained(ANN, HX_WITH_BO, 2),
    ]


def test_the_clock_stops_at_midnight(apocalypse):
    assert (apocalypse.play(harm(ANN, 9)).harm, apocalypse.value(ANN, "harm")) == (9, 6)


def test_harm_past_nine_warns(apocalypse):
    assert ["in-danger" in apocalypse.play(harm(ANN, 1)).advice for _ in range(5)] == [False] * 3 + [True] * 2


@pytest.mark.parametrize(
    ("command", "stable"),
    [
        (harm(ANN, 1), 0),
        (mark(ANN, "harm"), 0),
        (Set(ANN, "harm", "5"), 0),
        (harm(ANN, 0), 1),
        (clear(ANN, "harm", 1), 1),
    ],
)
def test_new_harm_ends_stabilizing_however_it_is_recorded(apocalypse, command, stable):
    apocalypse.play(harm(ANN, 4), mark(ANN, "stabilized"), command)
    assert apocalypse.value(ANN, "stabilized") == stable


@pytest.mark.parametrize(
    ("blow", "taken"),
    [
        (harm(ANN, 3), 1),
        (harm(ANN, 1), 0),
        (harm(ANN, 3, ap=True), 3),
        (hit(FOE, ANN), 0),
        (hit(FOE, ANN, item="shotgun"), 1),
        (hit(FOE, ANN, item="shotgun", tags="ap"), 3),
        (hit(FOE, ANN, mod=3), 3),
    ],
)
def test_two_armor_comes_off_each_blow_unless_it_is_pierced(apocalypse, blow, taken):
    assert apocalypse.play(Set(ANN, "armor", "2"), blow).harm == taken
    assert apocalypse.values(ANN, "harm armor") == (taken, 2)


def test_armor_is_the_number_on_the_sheet_and_an_item_says_so(apocalypse):
    assert (
        "set by hand" in apocalypse.play(GetItem(ANN, "plates", custom=Item(armor=2))).advice["armor-by-hand"]
    )
    assert apocalypse.when(harm(ANN, 3)).harm == 3


def test_a_blow_needs_an_amount_and_takes_no_dice(apocalypse):
    assert "How much harm" in apocalypse.says(hit(ANN, FOE))
    assert "not rolled" in apocalypse.says(hit(FOE, ANN, 2, 4, 5))


# Debilities and healing


@pytest.mark.parametrize(
    ("debility", "stat", "lowered"),
    [("shattered", "cool", 0), ("crippled", "hard", 1), ("disfigured", "hot", -3), ("broken", "sharp", -2)],
)
def test_a_debility_stops_a_blow_at_nine_and_costs_one_of_its_stat(apocalypse, debility, stat, lowered):
    assert apocalypse.play(harm(ANN, 1), harm(ANN, 5, marks=debility)).harm == 2
    assert apocalypse.values(ANN, f"harm {debility} {stat}") == (3, 1, lowered)


def test_past_nine_a_debility_takes_the_whole_blow(apocalypse):
    assert apocalypse.play(harm(ANN, 4), hit(FOE, ANN, soaks="crippled")).harm == 0
    assert apocalypse.value(ANN, "harm") == 4


def test_a_debility_is_for_a_pc_once_and_only_past_nine(apocalypse):
    assert apocalypse.refuses(harm(ANN, 3, marks="broken")) == "needless-debility"
    assert "on a PC" in apocalypse.says(harm(FOE, 5, marks="broken"))
    assert "Only one" in apocalypse.says(harm(ANN, 5, marks="broken crippled"))
    apocalypse.play(harm(ANN, 5, marks="broken"))
    assert apocalypse.refuses(harm(ANN, 2, marks="broken")) == "no-room"


def test_healing_turns_the_clock_back_but_not_past_clear_and_leaves_debilities(apocalypse):
    apocalypse.play(harm(ANN, 5, marks="broken"), Heal(ANN, 2))
    assert "has 1 harm" in apocalypse.says(Heal(ANN, 2))
    assert "1 or more" in apocalypse.says(Heal(ANN, 0))
    apocalypse.play(Heal(ANN, 1))
    assert apocalypse.values(ANN, "harm broken sharp") == (0, 1, -2)


# Hx


@pytest.mark.parametrize(("amount", "hx", "xp"), [(0, 2, 0), (1, 3, 0), (2, 1, 1), (3, 2, 1), (5, 1, 2)])
def test_the_one_hurt_gains_one_a_segment_and_four_resets_to_one(apocalypse, amount, hx, xp):
    apocalypse.play(harm(BO, amount, by=ANN))
    assert (apocalypse.values(BO, f"{HX_WITH_ANN} xp"), apocalypse.value(ANN, HX_WITH_BO)) == ((hx, xp), 0)


def test_only_segments_marked_by_a_pc_count(apocalypse):
    apocalypse.play(Set(BO, "armor", "2"), harm(BO, 7, by=FOE), hit(ANN, BO, item="grenade"))
    assert apocalypse.values(BO, f"{HX_WITH_ANN} xp") == (3, 0)


def test_a_healer_gains_one_a_segment_with_the_patient(apocalypse):
    apocalypse.play(harm(ANN, 3), Heal(ANN, 3, by=BO))
    assert (apocalypse.values(BO, f"{HX_WITH_ANN} xp"), apocalypse.value(ANN, HX_WITH_BO)) == ((2, 1), 0)


@pytest.mark.parametrize("patient", [BO, FOE])
def test_healing_oneself_or_an_npc_changes_no_hx(apocalypse, patient):
    apocalypse.play(harm(patient, 1))
    assert apocalypse.then(Heal(patient, 1, by=BO)) == [Cleared(patient, "harm", 1)]


def test_a_rollover_can_bring_an_improvement(apocalypse):
    apocalypse.play(Set(BO, "xp", "4"), harm(BO, 2, by=ANN))
    assert apocalypse.values(BO, f"{HX_WITH_ANN} xp improvements") == (1, 0, 1)


# The harm roll


def test_it_adds_the_harm_just_taken_after_armor_and_nothing_else(apocalypse):
    apocalypse.play(
        Set(ANN, "armor", "1"),
        harm(ANN, 2),
        harm(ANN, 3),
        gain(ANN, "forward"),
        gain(ANN, "ongoing"),
        move(BO, "help", 10, target=ANN),
    )
    assert apocalypse.total(harm_roll(5)) == 5 + 2
    assert apocalypse.total(move(ANN, "act-under-fire", 5)) == 5 + 1 + 1 + 1 + 1


@pytest.mark.parametrize(
    ("thrown", "picks", "left"),
    [
        (8, "out", 2),
        (8, "worse", 3),
        (8, "two footing miss", 2),
        (5, "grip", 2),
        (4, "none", 2),
        (4, "grip", 1),
    ],
)
def test_what_each_pick_makes_of_two_harm(apocalypse, thrown, picks, left):
    apocalypse.play(harm(ANN, 2), harm_roll(thrown))
    assert apocalypse.value(ANN, "harm") == 2
    apocalypse.play(pick(*picks.split()))
    assert (apocalypse.value(ANN, "harm"), apocalypse.state.choices) == (left, {})


def test_the_third_option_offers_two_of_the_lesser_list(apocalypse):
    apocalypse.play(harm(ANN, 2), harm_roll(8), pick("3"))
    assert apocalypse.offer() == (2, "footing grip track miss")
    assert apocalypse.refuses(pick("footing", "grip", "track")) == "pick-too-many"


def test_a_miss_on_a_blow_that_did_no_harm_heals_no_old_wound(apocalypse):
    apocalypse.play(harm(ANN, 2), harm(ANN, 0), harm_roll(2, "grip"))
    assert apocalypse.value(ANN, "harm") == 2


@pytest.mark.parametrize(("blow", "left"), [(1, 5), (2, 6), (3, 6)])
def test_one_less_harm_at_eleven_saves_only_from_a_blow_of_one(apocalypse, blow, left):
    rolled = apocalypse.play(harm(ANN, 5), harm(ANN, blow), harm_roll(2, "grip"))
    assert (apocalypse.value(ANN, "harm"), "still-full" in rolled.advice) == (left, left == 6)


@pytest.mark.parametrize(("thrown", "option", "hx"), [(8, "worse", 3), (2, "grip", 1)])
def test_hx_follows_the_harm_as_the_roll_leaves_it(apocalypse, thrown, option, hx):
    apocalypse.play(harm(ANN, 2, by=BO), harm_roll(thrown, option))
    assert apocalypse.value(ANN, HX_WITH_BO) == hx


def test_hx_that_the_last_segment_rolled_over_stays(apocalypse):
    rolled = apocalypse.play(harm(BO, 2, by=ANN), harm_roll(2, "grip", who=BO))
    assert "already rolled over" in rolled.advice["rolled-over"]
    assert apocalypse.values(BO, f"harm {HX_WITH_ANN} xp") == (1, 1, 1)


def test_the_harm_roll_is_made_once_for_a_blow(apocalypse):
    apocalypse.play(harm(ANN, 1), harm_roll(7))
    assert apocalypse.refuses(harm_roll(7)) == "harm-rolled"
    assert apocalypse.play(mark(ANN, "harm", 2), harm_roll(7)).roll.total == 9


# Gangs and vehicles


@pytest.mark.parametrize(
    ("leader", "breaks_at"), [("none", 2), ("weak-absent", 3), ("weak", 4), ("absent", 4), ("strong", 5)]
)
def test_a_gang_holds_as_long_as_its_leader_can_hold_it(apocalypse, leader, breaks_at):
    gang = apocalypse.add("gang", "Raiders", f"leader={leader}")
    apocalypse.play(harm(gang, breaks_at - 1))
    assert (apocalypse.value(gang, "broken"), apocalypse.fate(gang)) == (0, "")
    apocalypse.play(harm(gang, 1))
    assert (apocalypse.value(gang, "broken"), apocalypse.fate(gang)) == (1, "down")


def test_a_gangs_losses_follow_its_harm_so_far(apocalypse):
    gang = apocalypse.add("gang", "Raiders")
    for losses in ("nobody dead", "a couple dead", "several dead", "many dead", "few left", "few left"):
        assert losses in apocalypse.play(harm(gang, 1)).first(HarmSuffered).outcome


def test_each_step_of_size_is_one_harm_and_a_person_is_a_step_below_small(apocalypse):
    small, medium, large = (
        apocalypse.add("gang", size, f"size={size}") for size in ("small", "medium", "large")
    )
    for attacker, target, taken in (
        (small, FOE, 3),
        (large, FOE, 5),
        (large, small, 4),
        (small, medium, 1),
        (ANN, small, 1),
        (ANN, large, 0),
    ):
        assert apocalypse.when(hit(attacker, target, item="pistol")).harm == taken
        assert apocalypse.when(harm(target, 2, by=attacker)).harm == taken
    assert apocalypse.when(harm(large, 2)).harm == 2


def test_size_and_armor_both_count(apocalypse):
    gang = apocalypse.add("gang", "Raiders", "size=medium armor=1 weapon=2")
    assert apocalypse.when(harm(gang, 4, by=ANN)).harm == 4 - 2 - 1
    assert apocalypse.play(Set(ANN, "armor", "2"), hit(gang, ANN)).harm == 2 + 2 - 2


def test_what_blows_through_follows_the_single_blow(apocalypse):
    truck = apocalypse.add("vehicle", "Truck")
    through = {n: apocalypse.play(harm(truck, n)).first(HarmSuffered).through for n in (7, 5, 4, 3, 2, 1, 0)}
    assert (through, apocalypse.value(truck, "harm")) == ({7: 7, 5: 5, 4: 3, 3: 2, 2: 1, 1: 0, 0: 0}, 22)


def test_a_vehicles_state_follows_its_harm_so_far_after_armor(apocalypse):
    truck = apocalypse.add("vehicle", "Truck", "armor=1")
    for state in ("Dents", "stops working", "Badly damaged", "breaks down", "Wrecked"):
        taken = apocalypse.play(harm(truck, 2)).first(HarmSuffered)
        assert (state in taken.outcome, taken.through) == (True, 0)
    assert apocalypse.fate(truck) == "down"


def test_a_healer_gains_hx_only_for_the_segments_that_were_marked(apocalypse):
    apocalypse.play(harm(BO, 1), Heal(BO, 3, by=ANN), force=True)
    assert apocalypse.value(ANN, HX_WITH_BO) == 1
