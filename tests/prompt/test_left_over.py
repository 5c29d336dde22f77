"""A line is recorded whole, as it was meant, or not at all."""

import pytest


def test_a_list_of_spells_is_learned_whole(pbta, delve):
    delve.says("wren learns magic missile, alarm and charm person")
    assert all(spell in pbta.text("sheet Wren") for spell in ("Magic Missile", "Alarm", "Charm Person"))
    assert pbta("status")["entries"] == 7


@pytest.mark.parametrize("name", ["fireball", "owlbear", "halberd", "merciless", "paladin"])
def test_a_name_from_the_rules_is_never_passed_over(delve, name):
    delve.says("ava defy danger str 4,4, hooray")
    assert f"'{name}'" in delve.refuses(f"ava defy danger str 4,4, {name}")


def test_an_item_that_leads_up_to_a_roll_is_a_prop(delve):
    assert delve.reads("ava hefts her halberd and defies danger with str, 4,4").startswith("move Ava defy")
    assert "'shield'" in delve.refuses("the ogre hits ava for 3, ruining her shield")


def test_a_bare_number_after_a_weapon_may_be_the_die(pbta, delve):
    delve.says("ava gets a long sword")
    die = ["hit Ava Ogre --with long-sword --dice 4"]
    assert sorted(delve.doubts("ava hits the ogre with her long sword, 4")) == [
        ["harm Ogre 4 --from Ava"],
        die,
    ]
    assert delve.reads("ava hits the ogre with her long sword for 4") == "harm Ogre 4 --from Ava"
    delve.says("ava hits the ogre with her long sword, rolled 4")
    assert pbta.get("Ogre", "hp") == 10 - (4 + 1 - 1)


def test_flat_harm_has_no_dice_to_fix(delve):
    delve.says("ava hits the ogre for 4")
    refusal = delve.refuses("fix 7 --dice 4")
    assert "a flat 4, so it has no dice" in refusal and "amount" in refusal


@pytest.mark.parametrize(
    "line",
    [
        "Ava is going to take 2 harm",
        "ava's gonna lose 5 coin",
        "ava wants to spend 5 coin",
        "Wren picks up a nasty cough",
        "the ogre is dead on arrival",
        "ogre damage d10",
    ],
)
def test_what_may_not_be_so_is_only_offered(delve, line):
    assert delve.doubts(line)


def test_a_move_with_its_dice_was_made_however_it_is_announced(delve):
    assert delve.reads("ava is going to hack and slash the ogre, 4 and 4").startswith(
        "move Ava hack-and-slash"
    )


def test_a_race_and_a_suit_of_armor_go_by_everyday_names(pbta, delve):
    delve.says("ava is human\nwren is an elf\nava has scale armor and a long sword")
    assert "Human Fighter" in pbta.text("sheet Ava") and "Elf Wizard" in pbta.text("sheet Wren")
    assert [item["name"] for item in pbta("sheet Ava")["items"]] == ["scale mail", "long sword"]
    delve.refuses("wren is a dwarf")


@pytest.mark.parametrize("line", ["what do I need for tonight?", "what happened last time?", "recap 1"])
def test_the_recap_is_asked_for_in_plain_words(delve, line):
    delve.says("note The bell rang\nsession end")
    assert "Previously, in session 1" in delve.says(line)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("fix 17 3", "no entry #17"),
        ("no, #17 was a 6 and a 4", "no entry #17"),
        ("no, #9 was a 6 and a 4", "#9 has no dice"),
    ],
)
def test_a_correction_with_a_number_never_goes_to_another_entry(ford, line, refusal):
    ford.says("ana gets 5 wealth\nana evade 3,4")
    assert refusal in ford.refuses(line)


def test_a_correction_may_start_with_its_entry(pbta, ford):
    ford.says("ana gets 5 wealth\nana evade 3,4\nodo evade 2,2\n#10 was a 6 and a 5\nfix 9 6")
    assert [pbta(f"show {entry}")["roll"]["dice"] for entry in (10, 11)] == [[6, 5], [2, 2]]
    assert pbta.get("Ana", "wealth") == 26


def test_the_only_blow_is_taken_on_armor_without_a_question(ford):
    ford.says("orc hits ana for 2")
    assert ford.reads("ana takes it on her armor") == "harm Ana --soak armor"
    ford.says("ana takes it on her armor")


def test_hit_points_that_are_first_given_are_no_gain(ford):
    assert "HP 6, in place of the default 2" in ford.says("add npc Ghoul\nghoul has 6 hp")


def test_a_name_may_be_run_together(dust):
    assert '--target "Doc Crane"' in dust.reads("snow manipulates doccrane rolled 4")


def test_to_take_an_improvement_is_not_to_gain_one(dust):
    dust.says("mark Snow xp 5")
    assert "gain Snow improvements" not in dust.refuses(
        "Snow takes an improvement and her weird goes up to +1"
    )


def test_a_number_of_hold_may_be_more_or_all_that_is_held(dust):
    dust.says("move Snow read-a-person --target Foster --dice 4,4")
    assert sorted(dust.doubts("snow hold 3")) == [
        ["gain Snow read-a-person.Foster 3"],
        ["set Snow read-a-person.Foster 3"],
    ]
