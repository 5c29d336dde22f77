"""The recap and the chronicle tell what mattered, in sentences that a person would write."""

import pytest

from tests.world.reading import chronicle, recap, told


@pytest.mark.parametrize("telling", [recap, told])
@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("mark Ila dead \n retire Ila", "Ila dies"),
        ("hit Bryn Ogre --dice 6,6,6", "Ogre goes down"),
        ("goal add Ila Tower --need Stone \n goal done 1.1", "reache"),
        ("gain Ila xp 5 \n improve Ila hexing", "Hexing"),
        ("add threat Flood --set 1='Cellars fill' \n tick Flood", "Cellars fill"),
        ("rename Ogre Grint", "Ogre is now known as Grint"),
    ],
)
def test_a_turning_point_is_told(trio, telling, lines, said):
    trio.play(lines)
    story = telling(trio, "--players")
    assert said in story and "retires" not in story


def test_a_turning_point_follows_a_fix(trio):
    trio.play("hit Bryn Ogre --dice 6,6,6 \n fix last --dice 1,1,1")
    assert "goes down" not in recap(trio) + told(trio)


def test_a_secret_death_is_not_told_to_the_players(trio):
    trio("mark Ogre dead --secret")
    assert "Ogre dies" in recap(trio)
    assert "dies" not in recap(trio, "--players") + told(trio)


@pytest.fixture
def prepared(pbta):
    """A secret written in prep, as #3, and revealed in the middle of session 2."""
    pbta.play("""
        new Vale --game fantasy
        add pc Bryn
        note "The reeve did it" --secret
        session start
        note Asking
        session end
        session start
        note Before
        reveal 3
        note After
    """)
    return pbta


def test_a_secret_is_told_once_at_the_moment_that_it_was_revealed(prepared):
    story = chronicle(prepared)
    (place,) = (index for index, line in enumerate(story) if "The reeve did it" in line)
    assert (story[place - 1], story[place + 1]) == ("Before", "After")


def test_it_is_in_the_recap_of_that_session_alone(prepared):
    assert "reeve" in recap(prepared, "--session 2 --players")
    assert "reeve" not in recap(prepared, "--session 1 --players") + told(prepared, "--session 1")


@pytest.mark.parametrize("line", ["hide 3", "undo 9"])
def test_it_is_not_told_once_the_reveal_is_taken_back(prepared, line):
    prepared(line)
    assert "reeve" not in told(prepared) + recap(prepared, "--session 2 --players")


def test_someone_hidden_enters_the_story_at_their_reveal(trio):
    trio.play("add npc Spy --secret \n note 'She limps' --about Spy \n note Before \n reveal Spy --all")
    story = told(trio)
    assert story.index("Before") < story.index("Spy") < story.index("She limps")


def test_a_past_sessions_recap_has_the_loose_ends_of_that_time(trio):
    trio.play("""
        mark Bryn scared
        goal add Ila Tower --need Stone
        time Midwinter
        session end
        session start
        clear Bryn scared
        mark Corvo furious
        goal done 1.1
        time Thaw
        session end
    """)
    then, now = trio("recap --session 1"), trio("recap")
    assert (then["hanging"], len(then["goals"]), then["calendar"]) == ({"Bryn": ["scared"]}, 1, "Midwinter")
    assert (now["hanging"], len(now["goals"]), now["calendar"]) == ({"Corvo": ["furious"]}, 0, "Thaw")


def all_tellings(pbta):
    return "\n".join((told(pbta), pbta.text("log"), pbta.text("recap")))


def test_two_spends_of_one_thing_are_added_up(trio):
    trio.play("mark Ila wounded \n move Bryn heal --target Ila --if extra --dice 6,6")
    assert "2 Supplies" in told(trio)
    assert "1 Supplies" not in all_tellings(trio)


def test_a_pick_is_told_without_the_hint_of_what_to_type(trio):
    trio.play("mark Ila wounded \n move Bryn heal --target Ila --dice 4,4 \n pick costly:wealth")
    assert trio.get("Bryn", "wealth") == 9
    assert "costly:" not in all_tellings(trio)


def test_one_improvement_is_singular_and_a_move_has_its_name(ashfall):
    ashfall.play("gain Keeler xp 5 \n mark Keeler advanced.open-your-brain")
    story = all_tellings(ashfall)
    assert "1 improvement" in story and "Open Your Brain" in story
    assert "1 improvements" not in story and "open-your-brain" not in story


def test_work_on_a_goal_is_credited_to_whoever_did_it(trio):
    trio.play(
        "goal add Ila Tower --need Stone --need Masons \n move Bryn pursue-a-goal --goal 1.1 --dice 6,6"
    )
    work = chronicle(trio)[-1]
    assert work.startswith("Bryn") and "Stone" in work
    assert "Ila " not in work


def test_the_goal_of_a_dead_pc_is_no_loose_end(vale):
    vale.play("""
        goal add Bryn "A tower" --need stone
        goal add Ila "A school" --need slates
        mark Bryn dead
        session end --quick
    """)
    assert [goal["text"] for goal in vale("recap")["goals"]] == ["A school"]
