"""Hx follows harm, healing and the session's end. Marie starts at +2 with Keeler, and he at 0 with her."""

import pytest


def maries(waste):
    return waste.get("Marie", "hx.Keeler"), waste.get("Marie", "xp")


@pytest.mark.parametrize(("harm", "hx", "xp"), [(0, 2, 0), (1, 3, 0), (2, 1, 1), (3, 2, 1), (5, 1, 2)])
def test_the_one_hurt_gains_one_a_segment_and_four_resets_to_one(waste, harm, hx, xp):
    waste(f"harm Marie {harm} --from Keeler")
    assert maries(waste) == (hx, xp)
    assert waste.get("Keeler", "hx.Marie") == 0


def test_only_segments_marked_by_a_pc_count(waste):
    waste.play("set Marie armor 2\nharm Marie 7 --from Dremmer\nhit Keeler Marie --with grenade")
    assert maries(waste) == (3, 0)


def test_a_healer_gains_one_a_segment_with_the_patient(waste):
    waste.play("harm Keeler 3\nheal Keeler 3 --by Marie")
    assert maries(waste) == (2, 1)
    assert waste.get("Keeler", "hx.Marie") == 0


def test_healing_oneself_or_an_npc_changes_no_hx(waste):
    waste.play("harm Marie 1\nheal Marie --by Marie\nharm Dremmer 1\nheal Dremmer --by Marie")
    assert maries(waste) == (2, 0)


@pytest.mark.parametrize(
    ("before", "pick", "after"),
    [(2, "better", (3, 0)), (3, "better", (1, 1)), (-1, "worse", (-2, 0)), (-2, "worse", (0, 1))],
)
def test_at_the_sessions_end_the_one_named_moves_a_step(waste, before, pick, after):
    waste.play(f"set Marie hx.Keeler {before}\nmove Keeler end-of-session --target Marie --pick {pick}")
    assert maries(waste) == after
    assert waste.get("Keeler", "hx.Marie") == 0


def test_each_pc_names_one_other_a_session(waste):
    line = "move Keeler end-of-session --target Marie --pick worse"
    waste(line)
    assert "this session" in waste.refused(line)
    waste.play(f"session end\nsession start\n{line}")
    assert maries(waste) == (0, 0)


def test_a_rollover_can_bring_an_improvement(waste):
    waste.play("set Marie xp 4\nharm Marie 2 --from Keeler")
    assert (maries(waste), waste.get("Marie", "improvements")) == ((1, 0), 1)


def test_hx_follows_a_rename(waste):
    waste("rename Keeler Gritch")
    assert waste.get("Marie", "hx.Gritch") == 2
