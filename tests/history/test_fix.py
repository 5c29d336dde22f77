"""Fixes and late help: deciding an entry again."""

from pathlib import Path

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


@pytest.mark.parametrize(
    ("wrong", "fix", "right"),
    [
        ("hit Bryn Ogre --dice 2,4,5", "--with staff", "hit Bryn Ogre --dice 2,4,5 --with staff"),
        ("hit Bryn Ogre --dice 2,4,5 --tag +1harm", "--tag none", "hit Bryn Ogre --dice 2,4,5"),
        (
            "harm Ila 2",
            "--mark wounded --injury cut --place arm",
            "harm Ila 2 --mark wounded --injury cut --place arm",
        ),
        ("harm Ila 'm[3d6]' --dice 1,2,3", "--amount 3", "harm Ila 3"),
        ("item buy Bryn torch", "--item lantern --amount 2", "item buy Bryn lantern 2"),
        (
            "item add Bryn idol --load 1 --tag fragile",
            "--load 2",
            "item add Bryn idol --load 2 --tag fragile",
        ),
        (
            "add npc Wolf --set hp=2 --set size=small",
            "--set hp=3",
            "add npc Wolf --set hp=3 --set size=small",
        ),
        ("add pc Cy", "--playbook warden --name Sy", "add pc Sy --playbook warden"),
        ("add npc Cy", "--kind pc", "add pc Cy"),
        ("trait Bryn Keen 3 --quality sly", "--quality quick", "trait Bryn Keen 3 --quality quick"),
        ("bond Bryn Ila Friends", "--subject Ogre", "bond Bryn Ogre Friends"),
        (
            "goal add Bryn Tower --need a --need b",
            "--any --need c --need d",
            "goal add Bryn Tower --need c --need d --any",
        ),
        ("goal add Bryn Tower --need a --need b --any", "--no-any", "goal add Bryn Tower --need a --need b"),
        (
            "roll Bryn squander-riches --dice 2",
            "--wealth 10",
            "roll Bryn squander-riches --dice 2 --wealth 10",
        ),
        (
            "move Ila help --target Bryn --mark steady",
            "--move hinder",
            "move Ila hinder --target Bryn --mark steady",
        ),
        ("injury Bryn cut", "--state stable", "injury Bryn cut --state stable"),
        ("setting miss-xp 1", "--value 2", "setting miss-xp 2"),
        ("dice 1d6 --dice 4", "--expression 1d8 --for rain", "dice 1d8 --dice 4 --for rain"),
    ],
)
def test_any_part_can_be_fixed_to_give_what_the_right_command_would_have(vale, wrong, fix, right):
    def result():
        shown = vale("show 6")
        return vale("sheet"), vale("goal show"), shown["headline"], shown["sums"], sorted(shown["details"])

    vale.play(f"backup start \n {wrong} \n fix 6 {fix}")
    fixed = result()
    assert vale("show 7")["revisions"][0]["parts"]
    Path("start").replace("vale.pbta")
    vale(right)
    assert fixed == result()


def test_a_sessions_date_is_that_of_all_its_entries(vale):
    vale.play("note during \n fix 5 --date 2026-03-05")
    assert [vale(f"show {entry}")["date"] for entry in (5, 6)] == ["2026-03-05"] * 2


def test_a_flag_that_the_entrys_command_lacks_is_named(vale):
    vale("note hello")
    assert "#6 has no with to fix" in vale.refused("fix 6 --with sword")


def test_changing_the_move_drops_the_old_moves_modifiers_and_says_so(vale):
    vale("roll Bryn fight --dice 3,3 --if armed --if protected --mod 1")
    answer = vale("fix 6 --move resist")
    assert (answer["roll"]["total"], answer["warnings"]) == (
        7,
        ["That drops the old move's modifiers (armed, protected)."],
    )
    vale("undo")
    assert total(vale, 6) == 9


def test_a_move_that_now_needs_dice_is_thrown_once(vale):
    vale.play("move Bryn prepare \n fix 6 --move evade")
    faces = vale("show 6")["roll"]["dice"]
    for mod in range(1, 6):
        assert vale(f"fix 6 --mod {mod}")["roll"]["dice"] == faces


def test_late_help_can_be_moved_to_the_roll_that_it_was_for(vale):
    vale.play("roll Bryn evade --dice 6 \n roll Bryn resist --dice 6 \n move Ila help --on 7 --mark steady")
    vale("fix 8 --on 6")
    assert (total(vale, 6), total(vale, 7)) == (7, 6)


def test_each_step_of_a_chain_says_what_it_changed_and_why(vale):
    vale.play("roll Bryn evade --dice 3,3 \n fix 6 --dice 4,3 --why 'cocked die' \n fix 6 --who Ila")
    for shown in (vale.text("show 6"), vale.text("rolls"), vale.text("log --players")):
        assert "changed by #7 (cocked die): dice 3,3 → 4,3; result 6 (6−) → 7 (7–9)" in " ".join(
            shown.split()
        )
        assert "changed by #8: who Bryn → Ila" in shown
    assert vale("show 8")["revisions"] == [
        {"entry": 6, "by": 8, "why": "", "parts": [{"part": "who", "old": "Bryn", "new": "Ila"}]}
    ]


def test_a_fixed_pick_says_which_pick_it_was(ashfall):
    ashfall.play(
        "mark Keeler highlight.hard \n roll Keeler go-aggro --dice 5,5 --pick cave \n fix 6 --pick take-it"
    )
    assert "picks They give in → They defy you and take the harm" in ashfall.text("show 6")
    assert ashfall("show 6")["was"] == "picks They give in"


@pytest.mark.parametrize("between", ["", "note later"])
def test_an_undone_fix_has_changed_nothing(vale, between):
    vale.play(f"spend Bryn wealth 5 \n fix 6 --amount 3 \n {between} \n undo 7")
    assert (vale("show 6")["changed_by"], vale("show 6")["was"]) == ([], "")
    vale("redo")
    assert vale("show 6")["changed_by"] == [7]


def test_a_ruling_covers_only_what_was_overruled(vale):
    vale.play("spend Ila wealth 3 --force \n fix 6 --for bribes")
    assert vale("show 6")["rulings"] == ["Ila has 0 Wealth, and that takes 3."]
    vale.refused("fix 6 --amount 500")
    vale("fix 6 --who Bryn")
    assert vale("show 6")["rulings"] == []


def test_late_help_is_decided_again_on_the_sheet_that_the_changed_roll_leaves(vale):
    """Ila would pay with the power that Bryn gave her, which a miss would never have raised."""
    vale.play("roll Bryn tempest --dice 7 \n give Bryn Ila power")
    assert "power" in vale.refused("move Ila hinder --on 6 --mark power --cascade")
    assert (total(vale, 6), vale.get("Ila", "power")) == (7, 1)


@pytest.mark.parametrize(
    ("line", "first", "second", "right"),
    [
        ("add npc Wolf --set hp=2", "--set hp=9", "--set armor=2", "add npc Wolf --set hp=2 --set armor=2"),
        (
            "item add Bryn idol --load 1",
            "--load 3",
            "--tag fragile",
            "item add Bryn idol --load 1 --tag fragile",
        ),
        ("trait Bryn Keen 2", "--boxes 4", "--quality sly", "trait Bryn Keen 2 --quality sly"),
    ],
)
def test_undoing_one_fix_of_a_gathered_part_keeps_only_the_other(vale, line, first, second, right):
    expected = vale.play(f"{right} \n sheet")
    vale.play(f"undo \n {line} \n fix 8 {first} \n fix 8 {second} \n undo 9")
    assert vale("sheet") == expected
    assert vale("show 8")["changed_by"] == [10, 11]


@pytest.mark.parametrize(
    ("needs", "done"),
    [
        ("Land Roof Pupils", ["Pupils"]),
        ("Pupils Roof", ["Pupils"]),
        ("Roof Students", ["Students"]),
        ("Roof", None),
    ],
)
def test_what_was_done_stays_with_its_requirement(vale, needs, done):
    vale.play("goal add Ila School --need Roof --need Pupils \n goal done 1.2")
    fix = f"fix 6 --need {' --need '.join(needs.split())}"
    if done is None:
        assert "#7" in vale.refused(fix)
    else:
        vale(fix)
        assert [need["text"] for need in vale("goal show 1")["needs"] if need["done"]] == done


def test_a_direction_can_be_fixed(vale):
    vale.play("add clock Flood --set ticks=3 \n tick Flood 2 \n fix 7 --amount -1 \n gain Bryn wealth 5")
    vale("fix last --verb spend")
    assert (vale.get("Flood", "ticks"), vale.get("Bryn", "wealth")) == (2, 15)


def test_none_takes_away_a_name_or_a_number(vale):
    vale.play("hit Bryn Ogre --with staff --dice 3,3,3 \n fix 6 --with none")
    vale.play("item buy Bryn lantern --cost 9 \n fix 8 --cost none")
    listed = vale("rules lantern")["cost"]
    assert (vale("show 6")["text"], vale.get("Bryn", "wealth")) == ("", 20 - listed)


def test_a_fix_that_changes_no_outcome_still_says_what_it_changed(vale):
    vale.play("harm Ila 1 \n fix 6 --ap")
    assert "changed by #7: ap no → yes" in vale.text("show 6")


def test_undoing_a_fix_returns_to_the_original_even_if_that_can_no_longer_be_played(ashfall):
    ashfall.play("""
        roll Keeler act-under-fire --dice 3,3
        move Marie interfere --on 5 --dice 4,6
        undo 5 --force
        fix 6 --move read-a-situation
        note Rain
        undo 8 --force
    """)
    entry = ashfall("show 6")
    assert (entry["move"], entry["flagged"]) == ("interfere", True)
