"""Fixes and late help: deciding an entry again."""

import pytest


def total(pbta, entry):
    return pbta(f"show {entry}")["roll"]["total"]


@pytest.mark.parametrize(
    ("line", "fix", "who", "field", "value"),
    [
        ("roll Bryn observe --dice 4,5", "--dice 5,5", "Bryn", "insight", 2),
        ("roll Bryn observe --dice 4,5", "--if familiar", "Bryn", "insight", 2),
        ("roll Bryn observe --dice 4,5 --if 1", "--if none", "Bryn", "insight", 0),
        ("roll Bryn observe --dice 4,5", "--mod 1", "Bryn", "insight", 2),
        ("roll Bryn observe --dice 5,5", "--who Ila", "Ila", "insight", 2),
        ("roll Bryn evade --dice 5,5", "--move observe", "Bryn", "insight", 2),
        ("roll Ila scrounge --dice 7 --pick wealth", "--pick supplies", "Ila", "supplies", 3),
        ("roll Bryn squander-riches --dice 2 --wealth 5", "--amount 10", "Bryn", "xp", 2),
        ("spend Bryn wealth 5", "--amount 3", "Bryn", "wealth", 17),
        ("mark Bryn scared", "--field furious", "Bryn", "furious", 1),
        ("set Bryn xp 5", "--amount 3", "Bryn", "xp", 3),
        ("harm Ila 3", "--amount 1", "Ila", "roughed-up", 1),
        ("hit Bryn Ogre --dice 1,2,3", "--dice 4,4,4", "Ogre", "harm", 3),
        ("give Bryn Ila wealth 5", "--amount 6", "Ila", "wealth", 6),
    ],
)
def test_a_fix_changes_the_sheet_and_its_undo_changes_it_back(vale, line, fix, who, field, value):
    vale.play(f"{line} \n note later")
    before = vale("sheet")
    vale(f"fix 6 {fix}")
    assert vale.get(who, field) == value
    vale.play("note 'later still' \n undo 8")
    assert vale("sheet") == before


def test_text_and_a_separate_pick_can_be_fixed(vale):
    vale.play("note teh \n roll Bryn squander --dice 7 --pick 1 \n pick swindled --dice 2")
    vale.play("fix 6 --text the \n fix 8 --dice 5")
    assert (vale("show 6")["text"], vale("show 6")["was"]) == ("the", "teh")
    assert vale.get("Bryn", "wealth") == 14
    vale("fix 8 --pick enemy")
    assert vale.get("Bryn", "wealth") == 20


def test_the_programs_dice_are_never_rolled_again(vale):
    faces = vale("roll Bryn evade")["roll"]["dice"]
    for mod in range(1, 6):
        vale(f"fix 6 --mod {mod}")
        roll = vale("show 6")["roll"]
        assert (roll["dice"], roll["source"], roll["modifier"]) == (faces, "program", mod)


def test_a_fix_uses_the_sheet_and_rules_of_its_time_and_the_names_of_today(vale):
    vale.play("""
        gain Ila ongoing 1
        roll Bryn evade --dice 8
        set Ila ongoing 3
        setting miss-xp 1
        rename Ila Isla
        fix 7 --who Isla --dice 3
    """)
    assert (total(vale, 7), vale.get("Isla", "xp")) == (4, 0)


@pytest.mark.parametrize("flags", ["", "--dice 3,4", "--dice 9,9", "--soak grip", "--who Nobody", "--pick 9"])
def test_a_fix_that_cannot_be_made(vale, flags):
    vale("roll Bryn fight --dice 3,4")
    vale.refused(f"fix 6 {flags}")


def test_what_rests_on_the_old_result_is_treated_as_for_undo(vale):
    vale.play("roll Bryn observe --dice 10 \n spend Bryn insight")
    assert "#7" in vale.refused("fix 6 --dice 8")
    vale("fix 6 --dice 8 --cascade")
    assert vale("show 7")["undone"]
    vale.play("note later \n undo 8")
    assert (vale("show 7")["undone"], vale.get("Bryn", "insight")) == (False, 1)
    vale("fix 6 --dice 8 --force")
    assert (vale("show 7")["flagged"], vale.get("Bryn", "insight")) == (True, 0)


def test_a_pick_survives_a_better_roll(vale):
    vale.play("roll Bryn fight --dice 9 \n pick blow \n fix 6 --dice 10")
    assert vale("show 6")["picks"] == 1


def test_help_then_a_fix_then_undoing_the_help(vale):
    vale.play("roll Bryn observe --dice 4,4 \n move Ila help --on 6 --mark steady \n fix 6 --dice 5,4")
    assert (total(vale, 6), vale.get("Bryn", "insight")) == (10, 2)
    vale("undo 7")
    assert (total(vale, 6), vale.get("Bryn", "insight"), vale.get("Ila", "steady")) == (9, 0, 0)
    vale("redo")
    assert (total(vale, 6), vale.get("Bryn", "observe")) == (10, 1)


def test_undoing_the_first_of_two_fixes_keeps_the_second(vale):
    vale.play("roll Bryn evade --dice 4,4 \n fix 6 --mod 2 \n fix 6 --dice 1,2 \n undo 7")
    assert total(vale, 6) == 3


def test_an_entry_takes_its_fixes_with_it(vale):
    vale.play("roll Bryn evade --dice 4,4 \n fix last --mod 2 \n fix last --mod 1")
    assert vale("undo 6")["corrected"] == [6, 7, 8]


def test_picks_made_with_a_roll_follow_its_band(vale):
    vale.play(
        "roll Bryn scrounge --dice 10 --pick wealth --pick supplies \n move Ila hinder --on 6 --mark steady"
    )
    assert (vale.get("Bryn", "wealth"), vale.get("Bryn", "supplies")) == (21, 4)
    vale.play("note later \n undo 7")
    assert vale.get("Bryn", "supplies") == 5


def test_fixing_the_helpers_roll_changes_the_roll_that_was_helped(ashfall):
    ashfall.play("roll Keeler seize-by-force --dice 7 \n roll Marie help --on 5 --dice 2")
    assert total(ashfall, 5) == 9
    ashfall("fix 6 --dice 4")
    assert total(ashfall, 5) == 10
    ashfall("fix 6 --dice 3")
    assert total(ashfall, 5) == 9
