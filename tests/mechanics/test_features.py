"""What a move leaves in force, and taking a line off a sheet."""

import pytest
from msgspec.structs import replace

from ledger.mechanics.bonds import AddBond
from ledger.mechanics.features import Remove
from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.events import FeatureAmended, FeatureWritten, Removed
from ledger.mechanics.story.sessions import EndSession
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    NOW,
    Given,
    clear,
    dice,
    mark,
    move,
    only,
    pick,
    spend,
)


@pytest.mark.parametrize(
    ("name", "kind"), [("hexing", "curse"), ("abjuration", "spirit"), ("summoning", "spirit")]
)
def test_a_hit_stays_on_the_sheet_until_it_is_removed(fantasy, name, kind):
    for thrown, about in ((6, "Missed"), (7, "Weak"), (10, "Strong")):
        fantasy.play(move(BO, name, thrown, text=about))
        assert (about in fantasy.lines(BO, kind)) == (thrown > 6)
    fantasy.play(Remove(BO, "Strong"))
    assert "Strong" not in fantasy.lines(BO, kind)


def test_lines_with_one_name_are_told_apart(fantasy):
    curse = fantasy.play(AddBond(BO, FOE, "He ate my goat"), move(BO, "hexing", 10, target=FOE))
    assert fantasy.refuses(Remove(BO, "Foe")) == "ambiguous"
    assert fantasy.then(Remove(BO, "curse")) == [Removed(BO, f"curse:#{curse.number}:{FOE}")]


def test_a_spirit_goes_with_the_last_command(fantasy):
    fantasy.play(move(BO, "summoning", 7, text="Jenny"), spend(BO, "command"))
    assert list(fantasy.lines(BO, "spirit")) == ["Jenny"]
    for last in (spend(BO, "command"), clear(BO, "command"), Set(BO, "command", "0")):
        assert len(fantasy.when(last).all(Removed)) == 1


def test_command_goes_with_its_spirit(fantasy):
    fantasy.play(move(BO, "summoning", 10, text="Jenny"), move(BO, "summoning", 7, text="Tom"))
    assert list(fantasy.lines(BO, "spirit")) == ["Tom"]
    fantasy.play(Remove(BO, "Tom"))
    assert (fantasy.lines(BO, "spirit"), fantasy.value(BO, "command")) == ({}, 0)


def test_a_ward_is_laid_whatever_the_dice_and_only_its_flaw_is_a_result():
    warding = move(ANN, "warding", 2, "repel", "trap", text="Mill")
    ward = FeatureWritten(ANN, f"ward:#{NOW}", "ward", "Mill", "repel, trap", entry=NOW, cost=True)
    lines = FeatureWritten | FeatureAmended
    assert only(lines, Given("fantasy").then(warding)) == [
        ward,
        FeatureAmended(ANN, ward.id, kind="flawed ward"),
    ]
    assert only(lines, Given("fantasy").then(replace(warding, dice=dice(6, 6)))) == [ward]
    assert not any(event.cost for event in Given("fantasy").then(replace(warding, covert=True)))


EFFECTS = ("repel", "trap", "blind", "nullify")


def test_a_ward_on_10_has_all_that_was_chosen(fantasy):
    fantasy.play(move(BO, "warding", 12, *EFFECTS, text="Mill"))
    assert fantasy.lines(BO, "ward") == {"Mill": "repel, trap, blind, nullify"}


@pytest.mark.parametrize("fails", EFFECTS)
def test_on_7_to_9_the_gm_picks_the_effect_that_fails(fantasy, fails):
    fantasy.play(AddBond(BO, ANN, "Kin"), move(BO, "warding", 10, *EFFECTS, text="Mill"), pick(fails))
    assert fantasy.lines(BO, "ward")["Mill"].endswith(f"; {fails} will fail")
    assert fantasy.lines(BO, "bond") == {"Ann": "Kin"}


def test_only_a_chosen_effect_can_fail(fantasy):
    fantasy.play(move(BO, "warding", 8, "repel", "blind"))
    assert fantasy.offer() == (1, "repel blind")
    assert "'trap'" in fantasy.says(pick("trap"))


def test_an_advanced_seduction_makes_an_npc_a_lasting_ally_and_a_pc_never(apocalypse):
    apocalypse.play(mark(BO, "advanced.seduce-or-manipulate"))
    assert apocalypse.play(move(BO, "seduce-or-manipulate", 12, target=ANN)).roll.band == "10+"
    apocalypse.play(move(BO, "seduce-or-manipulate", 12, target=FOE), EndSession())
    assert [(line.kind, line.subject) for line in apocalypse.sheet(BO).features.values()] == [("ally", FOE)]
