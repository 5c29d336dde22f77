"""The story's own time."""

import pytest

from tests.world.reading import told


def now(pbta):
    return pbta("time")["calendar"]


def test_days_and_weeks_add_up_from_the_last_date(any_game):
    any_game.play("time 2 days \n time First of Frostfall \n time 5 days \n time a week and three days pass")
    assert now(any_game) == "2 weeks and 1 day after First of Frostfall"


@pytest.mark.parametrize(
    ("typed", "span"),
    [("next morning", "1 day"), ("a fortnight later", "2 weeks"), ("Two months", "2 months")],
)
def test_a_span_is_read_as_people_say_it(trio, typed, span):
    trio.play(f"time Midwinter \n time {typed}")
    assert now(trio) == f"{span} after Midwinter"


@pytest.mark.parametrize(
    "date", ["Day 3", "3rd day of Thaw", "1 May 1204", "The Long Night", "Year of 3 Kings"]
)
def test_any_other_words_are_the_date(trio, date):
    trio(f"time '{date}'")
    assert now(trio) == date


@pytest.mark.parametrize(
    "typed", ["3", "-3 days", "−3 days", "0 days", "1.5 days", "half a day", "a few weeks", "2 or 3 days"]
)
def test_a_span_that_cannot_be_counted_never_replaces_the_date(trio, typed):
    trio("time Midwinter")
    assert "3 days" in trio.refused(f"time -- '{typed}'")


def test_it_follows_corrections_and_late_entries(trio):
    trio.play("time Midwinter \n time 3 days \n fix last --text '4 days'")
    assert now(trio) == "4 days after Midwinter"
    trio.play("time 1 day --after 7 \n time 2 days --after 6")
    assert now(trio) == "5 days after Midwinter"
    trio("undo 8")
    assert now(trio) == "1 day after Midwinter"


def test_the_chronicle_tells_it(trio):
    trio.play("time Midwinter \n note Snow \n time 3 days \n note Thaw")
    story = told(trio)
    assert story.index("Midwinter") < story.index("Snow") < story.index("Three days") < story.index("Thaw")


def test_time_that_passes_in_secret_is_not_on_the_players_calendar(trio):
    trio.play("time Midwinter \n time 9 years --secret \n time 2 days")
    assert trio("recap --players")["calendar"] == "2 days after Midwinter"
