"""What the command line makes of a line of play, and what it says in answer."""

import pytest

from tests.fantasy.reading import prose, sheet, values


@pytest.mark.parametrize(
    ("move", "weak", "strong"),
    [
        ("manipulate --target Ogre", "once you settle their doubts", "They come round."),
        ("pursue", "They pick 1", "cornered"),
        ("assault --target Ogre", "Ogre picks 1", "Ogre picks 1"),
        ("resist", "Pick 1 or 2", "Pick up to 1"),
        ("get-answers", "partial or obscure", "The answer is clear"),
        ("take-a-risk", "accept it or back off", "as you hoped"),
        ("abjuration", "can whisper", "keeps away"),
        ("enchantment", "GM picks 1", "bend to your will"),
        ("hexing", "stronger or weaker", "takes hold"),
        ("malfeasance", "GM picks 1", "takes effect"),
        ("heal", "GM picks 2", "GM picks 1"),
        ("go-to-market", "GM picks 1", "fairly priced"),
    ],
)
def test_the_answer_says_what_happens_and_who_picks(vale, move, weak, strong):
    assert weak in prose(vale, f"move Bryn {move} --dice 8")
    assert strong in prose(vale, f"move Bryn {move} --dice 10")
    assert "the GM makes a move" in prose(vale, f"move Bryn {move} --dice 5")


def test_a_question_is_bought_with_a_mark_or_with_insight(vale):
    vale.play("""
        trait Bryn Keen --question "Who is lying?" --question "Who is armed?"
        move Bryn observe --dice 10
    """)
    assert "Who is armed?" in prose(vale, "spend Bryn insight --for 2")
    assert "Who is lying?" in prose(vale, "mark Bryn keen --for 1")
    assert values(vale, "Bryn", "insight", "keen") == (1, 1)


def test_a_bow_is_not_the_bowl_in_the_pack(vale):
    vale("item add Bryn 'bowl & spoon'")
    assert "Ogre · bow " in vale.text("hit Bryn Ogre --with bow --dice 3,3,3")


BOXES = ("roughed-up", "wounded", "dying", "out-of-action", "maimed", "dead")


def boxes(pbta):
    return values(pbta, "Ila", *BOXES)


def test_a_blow_on_a_pc_waits_until_it_is_settled(vale):
    assert vale("hit Ogre Ila --dice 1,2,3")["harm"] == 4
    assert boxes(vale) == (0, 0, 0, 0, 0, 0)
    assert vale("harm Ila --soak grip")["harm"] == 3
    assert (boxes(vale), sheet(vale, "Ila")["blows"]) == ((3, 0, 0, 0, 0, 0), [])
    assert "pbta harm Ila 2" in vale.refused("harm Ila")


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


def test_party_is_never_short_for_a_name(vale):
    vale.play("add pc Partyanimal \n gain party wealth 2")
    assert (vale.get("The party", "wealth"), vale.get("Partyanimal", "wealth")) == (2, 0)


@pytest.mark.parametrize(
    ("script", "who", "field", "value"),
    [
        ("harm Ila 'b[3d6]' --dice 1,2,1", "Ila", "roughed-up", 2),
        ("harm Ila 2 --mark wounded,dead", "Ila", "dead", 1),
        ("harm Ila 3 --soak grip,dazed", "Ila", "roughed-up", 1),
        ("hit Bryn Ogre --dice 3,3,3 --tag -1harm", "Ogre", "harm", 1),
        ("move Bryn resist --dice 7 --pick 6 --mark scared", "Bryn", "scared", 1),
        ("move Ila scrounge --dice 10 \n pick 1 1", "Ila", "supplies", 4),
        ("move Bryn squander-riches --dice 7 --pick friend \n pick swindled --dice 6", "Bryn", "wealth", 13),
        ("item buy Bryn lodging 2 --tag safe,private", "Bryn", "wealth", 16),
        ("set Bryn ongoing -1", "Bryn", "ongoing", -1),
        ("setting readiness-stacking add \n" + "move Ila prepare --pick week \n" * 2, "Ila", "readiness", 4),
    ],
)
def test_each_part_of_a_line_reaches_its_rule(vale, script, who, field, value):
    vale.play(script)
    assert vale.get(who, field) == value


def test_an_open_choice_is_in_the_answer_and_on_the_sheet(vale):
    answer = vale("move Bryn evade --dice 10")
    (choice,) = sheet(vale, "Bryn")["choices"]
    assert (answer["picks"], [option["id"] for option in choice["options"]]) == (
        2,
        ["avoid", "free", "position"],
    )
