"""The chronicle and the recap tell each turning point, where the table met it."""

import pytest

from tests.story.reading import chronicle, last_told, recapped


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        ("harm Bryn 1 --mark dead", "Bryn takes 1 harm and dies."),
        ("mark Bryn dead\nretire Bryn", "Bryn dies."),
        ("harm Ogre 4", "Ogre takes 4 harm and goes down."),
        ("gain Ila xp 5\nimprove Ila hexing", "Ila takes an advance and learns Hexing."),
        ("add clock Dawn --set segments=2\nset Dawn 1 'birds sing'\ntick Dawn", "Birds sing."),
        ("add clock Dawn --set segments=2\ntick Dawn 2", "Dawn advances 2 segments and comes to a head."),
        ("add clock Dawn\ntick Dawn 2\ntick Dawn -1", "Dawn goes back 1 segment."),
        ("gain party wealth 9 --for 'the reward'", "The party gains 9 Wealth (the reward)."),
        ("add npc Wight", "Wight enters the story."),
    ],
)
def test_a_turning_point_is_in_both(vale, lines, ending):
    assert last_told(vale, lines).endswith(ending)
    assert recapped(vale)[-1].endswith(ending)


def test_a_goal_is_its_owners_and_the_work_is_the_helpers(vale):
    told = last_told(vale, "goal add Bryn Boat --need Tar\nmove Ila pursue-a-goal --goal 1.1 --dice 6,5")
    assert told.startswith("Ila rolls Pursue a Goal")
    assert told.endswith("and completes “Tar”. Bryn’s goal is reached: “Boat”.")
    assert recapped(vale)[-1] == told


def test_a_death_that_is_undone_is_not_told(vale):
    vale.play("mark Bryn dead\nundo")
    assert [line for line in (*chronicle(vale), *recapped(vale)) if "dies" in line] == []


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("'The well is dry.'", "Revealed: The well is dry."),
        ("'He can read.' --about Ogre", "Revealed, about Ogre: He can read."),
    ],
)
def test_a_secret_is_told_at_its_reveal(vale, note, told):
    vale.play(
        f"note {note} --secret\nsession end\nsession start\nnote Before\nreveal 6\nnote After\nsession end"
    )
    assert chronicle(vale)[-3:] == recapped(vale) == ["Before", told, "After"]
    assert chronicle(vale).count(told) == 1
    assert recapped(vale, "--session 1") == []


def test_someone_who_struck_from_hiding_does_not_then_enter_the_story(vale):
    vale.play(
        "add npc Spy --secret\nadd npc Thief --secret\nhit Spy Bryn --dice 1,1,1\nreveal Spy\nreveal Thief"
    )
    assert chronicle(vale)[-2:] == ["Spy is unmasked.", "Thief enters the story."]


def test_the_recap_keeps_the_roll_that_a_note_answers(vale):
    vale.play("""
        move Bryn take-a-risk --dice 4,4
        move Ila get-answers --dice 4,4 --about 'Who rang?'
        move Bryn help --on last --mark steady
        note 'The sexton did.'
    """)
    asked, helped, answer = recapped(vale)
    assert asked.startswith("Ila rolls Get Answers to ask “Who rang?” and, with help from Bryn,")
    assert (helped, answer) == ("Bryn steps in to help Ila.", "The sexton did.")


def test_the_recap_leaves_out_a_blow_that_a_foe_shrugs_off(vale):
    vale.play("harm Ogre 2\nharm Bryn 2")
    assert recapped(vale) == ["Bryn takes 2 harm and is roughed up (2 boxes)."]


def test_the_recap_goes_on_through_the_downtime_but_not_into_the_new_session(vale):
    vale.play("note Played\nsession end\nmove Ila get-answers --dice 4,4\nmark Ogre dead")
    assert recapped(vale) == ["Played", "Since then", "Ogre dies."]
    vale.play("session start\nnote Tonight")
    assert recapped(vale) == ["Played", "Since then", "Ogre dies."]
    assert recapped(vale, "--session 1") == ["Played"]
    assert vale("recap")["spotlight"] == {"Bryn": 0, "Ila": 0}


def test_a_past_session_has_the_loose_ends_of_its_time(vale):
    vale.play("""
        add clock Dawn --set segments=2
        tick Dawn
        mark Bryn scared
        session end
        session start
        clear Bryn scared
        tick Dawn
        session end
    """)
    assert vale("recap --session 1")["hanging"] == {"Bryn": ["scared"], "Dawn": ["ticks 1/2"]}
    assert vale("recap")["hanging"] == {}
