"""The basic moves that change a sheet: Observe, Manipulate and Resist."""

import pytest

from tests.fantasy.reading import prose, values, warnings


@pytest.mark.parametrize(("dice", "bonus", "insight"), [(6, 0, 0), (7, 1, 0), (10, 1, 2)])
def test_observe_gives_a_bonus_on_a_hit_and_insight_on_10(vale, dice, bonus, insight):
    vale(f"move Bryn observe --dice {dice}")
    assert values(vale, "Bryn", "observe", "insight", "forward") == (bonus, insight, 0)


def test_the_bonus_to_act_on_an_answer_is_spent_only_when_named(vale):
    vale("move Bryn observe --dice 7")
    assert "--use observe" in prose(vale, "move Bryn fight --dice 6")
    assert vale("move Bryn fight --dice 6 --use observe")["roll"]["total"] == 7
    assert "0 observe" in vale.refused("move Bryn fight --use observe")


def test_insight_ends_with_the_scene_and_the_bonus_does_not(vale):
    vale.play("""
        move Bryn observe --dice 10
        scene Later
    """)
    assert values(vale, "Bryn", "insight", "observe") == (0, 1)


@pytest.mark.parametrize("about", ["1", "'who is lying'", "keen"])
def test_observe_adds_1_while_the_questions_trait_has_a_free_box(vale, about):
    vale("trait Bryn Keen 2 --question 'Who is lying?'")
    seen = []
    for _ in range(2):
        vale("mark Bryn keen")
        seen.append(vale(f"move Bryn observe --dice 6 --about {about}")["roll"]["total"])
    assert seen == [7, 6]
    assert "by itself" in vale.refused(f"move Bryn observe --about {about} --if 3")


def test_a_question_is_bought_with_a_mark_or_with_insight(vale):
    vale.play("""
        trait Bryn Keen --question "Who is lying?" --question "Who is armed?"
        move Bryn observe --dice 10
    """)
    assert "Who is armed?" in prose(vale, "spend Bryn insight --for 2")
    assert "Who is lying?" in prose(vale, "mark Bryn keen --for 1")
    assert values(vale, "Bryn", "insight", "keen") == (1, 1)


@pytest.mark.parametrize(
    ("roll", "reply", "xp", "must_push"),
    [
        ("--dice 10", "go-along", 1, False),
        ("--dice 10", "refuse", 0, True),
        ("--dice 7 --pick carrot", "go-along", 1, False),
        ("--dice 7 --pick carrot", "refuse", 0, False),
        ("--dice 7 --pick stick", "go-along", 0, False),
        ("--dice 7 --pick stick", "refuse", 0, True),
    ],
)
def test_manipulating_a_pc(vale, roll, reply, xp, must_push):
    vale(f"move Bryn manipulate --target Ila {roll}")
    assert vale.get("Ila", "xp") == 0
    answer = vale(f"pick {reply}")
    assert (vale.get("Ila", "xp"), vale.get("Bryn", "xp")) == (xp, 0)
    assert ("Push Yourself" in warnings(answer)) == must_push


def test_nobody_manipulates_themself_for_xp(vale):
    assert "someone else" in vale.refused("move Bryn manipulate --target Bryn --dice 10")


@pytest.mark.parametrize("condition", ["miserable", "scared", "confused", "exhausted"])
@pytest.mark.parametrize("how", ["--pick condition:{}", "--pick {}", "--pick 6 --mark {}"])
def test_resist_marks_a_condition(vale, condition, how):
    vale(f"move Bryn resist --dice 7 {how.format(condition)}")
    assert vale.get("Bryn", condition) == 1


def test_resist_does_not_offer_furious_or_a_condition_already_marked(vale):
    vale.play("""
        mark Bryn scared
        move Bryn resist --dice 7
    """)
    assert "'furious'" in vale.refused("pick condition:furious")
    assert "no free box" in vale.refused("pick condition:scared")
    assert "miserable, confused or exhausted" in vale.refused("pick condition")


@pytest.mark.parametrize(("pick", "marks"), [("steady", (1, 0)), ("steady:stubborn", (0, 1))])
def test_resist_marks_steady_or_a_quality(vale, pick, marks):
    vale("trait Bryn Steady --quality stubborn")
    vale(f"move Bryn resist --dice 10 --pick {pick}")
    assert values(vale, "Bryn", "steady", "stubborn") == marks


def test_with_steady_full_resist_asks_for_a_quality(vale):
    vale.play("""
        trait Bryn Steady --quality stubborn
        mark Bryn steady 3
    """)
    assert "stubborn" in vale.refused("move Bryn resist --dice 10 --pick steady")


def test_resist_on_10_can_cost_nothing(vale):
    vale("move Bryn resist --dice 10")
    vale("pick none")
    assert vale("show 6")["picks"] == 0


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("move Ogre fight", "pbta hit"),
        ("move Bryn inflict-harm", "pbta hit"),
        ("move Bryn suffer-harm", "pbta harm"),
        ("move Bryn prepare --dice 7", "Leave out the dice"),
        ("move Bryn fight --item sword", "Leave out --item"),
        ("move Bryn fight --goal 1", "Leave out --goal"),
        ("move Bryn fight --on 5", "Leave out --on"),
        ("move Bryn fight --dice 7 --mark steady", "pbta mark Bryn"),
        ("move Bryn fight --dice 7 --pick 5", "1 blow"),
        ("move Bryn fight --dice 7 --pick zzz", "pbta rules fight"),
        ("move Bryn fight --use zzz", "pbta sheet Bryn"),
        ("move Bryn observe --dice 7 --pick 1", "Leave out --pick"),
        ("pick 1", "pbta log"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(vale, line, remedy):
    assert remedy in vale.refused(line)
