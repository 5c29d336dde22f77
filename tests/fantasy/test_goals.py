"""Goals as trees of requirements, and Pursue a Goal."""

import pytest

from tests.fantasy.reading import prose, values


@pytest.fixture
def tower(vale):
    vale("goal add Bryn 'Raise a tower' --need Leave --need Stone")
    vale("goal need 1.2 'Buy it' 'Quarry it' --any")
    return vale


def done(pbta):
    goal = pbta("goal show 1")
    return goal["done"], *(need["done"] for need in goal["needs"])


def pursue(pbta, flags):
    return pbta(f"move Bryn pursue-a-goal {flags}")["roll"]["total"]


def test_and_needs_every_part_and_or_needs_one(tower):
    pursue(tower, "--goal 1.2.2 --dice 10")
    assert done(tower) == (False, False, True)
    tower("goal done 1.1")
    assert done(tower) == (True, True, True)


def test_a_goal_can_be_an_or(vale):
    vale("goal add Bryn Escape --need Bribe --need Tunnel --any")
    pursue(vale, "--goal 1.2 --dice 10")
    assert done(vale) == (True, False, True)


def test_the_tree_is_drawn(tower):
    pursue(tower, "--goal 1.1 --wealth 12 --dice 8")
    pursue(tower, "--goal 1.2.1 --dice 7 --pick progress")
    assert tower.text("goal show 1").splitlines() == [
        "□ 1 Raise a tower (all of) · Bryn",
        "├─ ■ 1.1 Leave",
        "└─ □ 1.2 Stone (any one of)",
        "   ├─ □ 1.2.1 Buy it",
        "   └─ □ 1.2.2 Quarry it",
        "  invested 12   XP earned 2   progress banked +1",
    ]


@pytest.mark.parametrize(
    ("flags", "met"),
    [("6", False), ("7", False), ("7 --pick progress", False), ("7 --pick complete", True), ("10", True)],
)
def test_which_results_meet_the_requirement(tower, flags, met):
    pursue(tower, f"--goal 1.1 --dice {flags}")
    assert done(tower) == (False, met, False)


def test_every_full_5_wealth_on_the_roll_is_1_and_1_xp(tower):
    assert [pursue(tower, f"--goal 1.1 --dice 2 --wealth {wealth}") for wealth in (14, 4)] == [4, 2]
    assert (values(tower, "Bryn", "xp", "wealth"), tower("goal show 1")["invested"]) == ((2, 2), 18)


def test_progress_goes_to_the_next_roll_for_that_goal_alone(tower):
    tower("goal add Bryn Hut --need Thatch")
    pursue(tower, "--goal 1.1 --dice 7 --pick progress")
    assert tower("move Bryn fight --dice 2")["roll"]["total"] == 2
    assert [pursue(tower, f"--goal {need} --dice 2") for need in ("2.1", "1.2.1", "1.1")] == [2, 3, 2]


def test_a_goal_with_one_open_part_stands_for_it(vale):
    vale("goal add Bryn Hut --need Thatch")
    pursue(vale, "--goal hut --dice 10")
    assert done(vale) == (True, True)


def test_a_friend_can_work_on_a_goal_and_earns_their_own_xp(tower):
    tower("give Bryn Ila wealth 5")
    tower("move Ila pursue-a-goal --goal 1.1 --wealth 5 --dice 9")
    assert (done(tower), tower.get("Ila", "xp"), tower.get("Bryn", "xp")) == ((False, True, False), 1, 0)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("move Bryn pursue-a-goal", "--goal 1.2"),
        ("move Bryn pursue-a-goal --goal 1.2", "several parts"),
        ("move Bryn pursue-a-goal --goal 1.1", "already done"),
        ("move Bryn pursue-a-goal --goal 1.3", "pbta goal show"),
        ("move Bryn pursue-a-goal --goal 2", "pbta goal show"),
        ("goal add Bryn Hut", "--need"),
        ("goal add Bryn '' --need Thatch", "title"),
        ("goal add Bryn Hut --need a --need b --need c --need d --need e", "at most 4"),
        ("goal need 1.2 a b c", "at most 4"),
        ("goal need 1.1 a", "already done"),
        ("goal drop 1.2", "whole goal"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(tower, line, says):
    tower("goal done 1.1")
    assert says in tower.refused(line)


def test_a_goal_given_up_takes_no_more_work(tower):
    tower("goal drop 1")
    assert "given up" in tower.refused("move Bryn pursue-a-goal --goal 1.1")


def test_the_answer_shows_a_ruling_and_a_secret(tower):
    assert "Ruling: A level holds at most 4" in prose(tower, "goal need 1.2 a b c --force")
    assert "[secret]" in prose(tower, "goal add Ila Revenge --need Patience --secret")


def test_a_secret_goal_is_marked_in_an_answer(vale):
    vale("goal add Ila Plot --need Poison --secret")
    assert "Plot [secret]" in vale.text("goal done 1.1")


def test_a_goal_keeps_its_words_in_the_history_when_it_is_renamed_or_undone(tower):
    tower("goal done 1.2.1")
    assert "Raise a tower needs: Leave and Stone →" in " ".join(tower.text("fix 6 --title Keep").split())
    assert "@" not in tower.refused("undo 6")
    tower("undo 6 --cascade")
    told = " ".join(tower.text("log").split())
    assert "Keep needs: Leave" in told and "Stone needs: Buy it" in told and "Done: Buy it" in told
    assert "Buy it" not in tower.text("log --players")
