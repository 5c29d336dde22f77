"""Sides, spares, and what is refused because it may not be what was meant."""

import pytest


@pytest.mark.parametrize(
    ("count", "targets", "bonus"),
    [(4, "Bryn", 2), (4, "Bryn,Ila", 1), (2, "Bryn,Ila", 0), (1, "Bryn,Ila", -1), (4, "Bryn --ally Ila", 1)],
)
def test_all_the_targets_are_one_side(vale, count, targets, bonus):
    vale(f"add npc Gang --set count={count}")
    assert vale(f"hit Gang {targets} --dice 3,3,3")["harm"] == 3 + bonus


def test_a_fix_that_adds_a_target_counts_the_sides_again(vale):
    vale.play("add npc Gang --set count=4 \n hit Gang Bryn --dice 2,2,2 \n fix 7 --target Bryn,Ila")
    vale("harm everyone")
    assert (vale.get("Bryn", "roughed-up"), vale.get("Ila", "roughed-up")) == (2 + 1, 2 + 1)


def test_a_spare_suit_fills_no_worn_slot(vale):
    answer = vale.play("item add Bryn 'full plate' \n item add Bryn 'heavy armor'")
    assert not [warning for warning in answer["warnings"] if "worn slots" in warning]


def test_a_tag_that_depends_on_the_weapon_needs_one(vale):
    assert "--tag heavy" in vale.refused("hit Bryn Ila --tag no-room --dice 3,3,3")
    assert vale("hit Bryn Ila --tag no-room --tag heavy --dice 3,3,3")["harm"] == 3 - 1


def test_a_tag_whose_number_no_rule_reads_is_refused(vale):
    assert "+1harm" in vale.refused("item add Bryn maul --tag 12-harm")
    assert "No rule reads 9mm" in vale("item add Bryn relic --tag 9mm")["warnings"][0]


def test_a_slip_for_a_mastered_form_is_refused(vale):
    vale("learn Ila metamorphosis --form heron")
    assert "Did you mean heron?" in vale.refused("move Ila metamorphosis --about herron")
    assert "not mastered" in vale("move Ila metamorphosis --about wolf")["warnings"][0]


def test_a_soak_that_the_programs_roll_makes_needless_is_not_paid_for(vale):
    vale("harm Ila 1d1 --soak grip --soak steady")
    assert (vale.get("Ila", "steady"), vale.get("Ila", "roughed-up")) == (0, 0)


@pytest.mark.parametrize(
    ("book", "die"), [("hedge-witch", "worst"), ("wayfarer", "middle"), ("Pirate", "best")]
)
def test_the_harm_die_follows_the_playbook_and_the_purse_does_not(vale, book, die):
    vale.play(f"add pc Tam --playbook warden \n playbook Tam {book}")
    assert (vale.get("Tam", "harm-die"), vale.get("Tam", "wealth")) == (die, 3)


def test_party_is_never_short_for_a_name(vale):
    vale.play("add pc Partyanimal \n gain party wealth 2")
    assert (vale.get("The party", "wealth"), vale.get("Partyanimal", "wealth")) == (2, 0)
