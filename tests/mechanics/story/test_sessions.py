"""Sessions, scenes and attendance, and what ends with each."""

import pytest
from msgspec.structs import replace

from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.story.sessions import (
    Attend,
    AttendanceNoted,
    ChoicesLapsed,
    EndSession,
    HoldsEnded,
    Scene,
    SessionEnded,
    SessionStarted,
    StartSession,
)
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    START,
    Given,
    gain,
    house,
    move,
)


def test_a_session_starts_on_a_date_and_may_have_absences():
    assert Given("fantasy").then(StartSession("2026-03-07", "The toll", (BO,))) == [
        SessionStarted("2026-03-07", "The toll"),
        AttendanceNoted(BO, True),
    ]
    assert Given("fantasy").refuses(StartSession("7/3/26")) == "not-a-date"


def test_one_session_is_under_way_at_a_time(fantasy):
    assert fantasy.refuses(START) == "in-session"
    fantasy.play(EndSession())
    assert fantasy.refuses(EndSession()) == fantasy.refuses(Attend(BO, absent=True)) == "no-session"


def test_a_session_ends_holds_and_old_choices_without_saying_whose(fantasy):
    fantasy.play(gain(ANN, "insight", 2))
    assert fantasy.then(EndSession()) == [SessionEnded(), HoldsEnded(("cover", "insight")), ChoicesLapsed()]


def test_insight_ends_with_the_scene_and_the_bonus_does_not(fantasy):
    fantasy.play(move(ANN, "observe", 10), Scene("Later"))
    assert (fantasy.state.scene, fantasy.values(ANN, "insight observe")) == ("Later", (0, 1))


@pytest.mark.parametrize(("between", "total"), [([Scene()], 9), ([EndSession(), START], 8)])
def test_waiting_help_ends_with_the_session_in_apocalypse_world(apocalypse, between, total):
    apocalypse.play(move(BO, "help", 8, target=ANN), *between)
    assert apocalypse.total(move(ANN, "act-under-fire", 7)) == total


def test_a_choice_without_effects_lapses_after_the_next_session(fantasy):
    fight, scrounge = (fantasy.play(move(ANN, name, 7)).number for name in ("fight", "scrounge"))
    fantasy.play(EndSession(), START)
    assert list(fantasy.state.choices) == [fight, scrounge]
    fantasy.play(EndSession())
    assert list(fantasy.state.choices) == [scrounge]


@pytest.mark.parametrize("ending", [Attend(BO), EndSession()])
def test_an_absence_lasts_until_they_are_back_or_the_session_ends(fantasy, ending):
    assert fantasy.refuses(Attend(BO)) == "no-change"
    fantasy.play(Attend(BO, absent=True))
    assert (fantasy.state.absent, fantasy.refuses(Attend(BO, absent=True))) == ((BO,), "no-change")
    fantasy.play(ending)
    assert fantasy.state.absent == ()


def test_only_a_pc_has_a_player_to_be_absent(fantasy):
    assert fantasy.refuses(Attend(FOE, absent=True)) == "only-a-pc"


DAWN = """
extends = "fantasy"
moves.dawn = { name = "Dawn", starts_session = true, learned = true, results.hit.text = "All is well." }
"""


def test_a_session_opens_with_the_moves_of_those_present_who_know_them():
    given = Given(house(DAWN), Learn(ANN, "dawn"))
    assert given.when(START).advice == {"due": "Ann opens with Dawn."}
    assert given.when(replace(START, absent=(ANN,))).advice == {}
