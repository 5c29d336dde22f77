"""Questions about the past."""

import pytest


@pytest.fixture
def played(vale):
    vale.play("""
        roll Bryn fight --dice 1,2
        roll Ila evade --dice 8
        spend Bryn wealth 5 --for "a mule"
        session end
        session start --date 2020-02-02
        roll Bryn evade --dice 5,6
        mark Ila xp
        note "The Mule bolts"
        gain Bryn wealth 2
    """)
    return vale


@pytest.mark.parametrize(
    ("command", "entries"),
    [
        ("rolls", [6, 7, 11]),
        ("rolls Bryn", [6, 11]),
        ("rolls --move evade", [7, 11]),
        ("rolls --band miss", [6]),
        ("rolls --band 7–9", [7]),
        ("rolls --session 2", [11]),
        ("rolls --session 1-2 -n 2", [7, 11]),
        ("log --who Ila", [3, 7, 12]),
        ("log --kind note", [13]),
        ("log --kind wealth", [2, 8, 14]),
        ("log --kind spent", [8]),
        ("log --kind session", [5, 9, 10]),
        ("log --text mule", [8, 13]),
        ("log --until 2020-02-02", [10, 11, 12, 13, 14]),
        ("log --since 2999-01-01", []),
    ],
)
def test_filters(played, command, entries):
    assert [entry["entry"] for entry in played(command)] == entries


@pytest.mark.parametrize("flags", ["--session 3", "--band 5", "--kind nonsense", "--since March", "--move x"])
def test_a_filter_that_means_nothing_is_refused(played, flags):
    played.refused(f"log {flags}")


def test_why_traces_each_standing_change(played):
    played.play("spend Bryn wealth 1 \n undo \n fix 8 --amount 4")
    assert [(step["entry"], step["value"]) for step in played("why Bryn wealth")] == [
        (2, 20),
        (8, 16),
        (14, 18),
    ]


def test_why_follows_derived_fields_and_holds_that_end(vale):
    vale.play("roll Bryn observe --dice 10 \n scene Later \n hit Bryn Ogre --dice 5,5,5")
    assert [(step["entry"], step["value"]) for step in vale("why Bryn insight")] == [(6, 2), (7, 0)]
    assert [(step["entry"], step["value"]) for step in vale("why Ogre out")] == [(8, 1)]


def test_the_past_is_shown_as_it_stood_then(played):
    played("undo 8")
    assert [played.get("Bryn", "wealth", f"--at {at}") for at in ("7", "8", "s1", "14", "last")] == [
        20,
        15,
        15,
        17,
        22,
    ]
    assert played("sheet Bryn --at s1")["fields"]["wealth"] == 15


def test_diff_between_two_points(played):
    assert played("diff s1 14") == [
        {"who": "Bryn", "what": "Wealth", "before": 15, "after": 17},
        {"who": "Ila", "what": "XP", "before": 0, "after": 1},
    ]


def test_a_roll_shows_its_faces_source_modifiers_and_changes(vale):
    vale.play("roll Bryn fight --dice 3,4 --if armed \n move Ila help --on 6 --mark steady")
    (audited,) = vale("rolls")
    assert (audited["roll"]["dice"], audited["roll"]["source"], audited["changed_by"]) == (
        [3, 4],
        "table",
        [7],
    )
    assert audited["roll"]["modifiers"] == [
        {"amount": 1, "reason": "better armed", "by": ""},
        {"amount": 1, "reason": "help", "by": "Ila"},
    ]


def test_a_roll_undone_and_made_again_is_pointed_out(vale):
    vale.play("roll Bryn fight --dice 2 \n undo \n roll Ila fight --dice 7 \n roll Bryn fight --dice 12")
    assert [(roll["undone"], roll["rerolls"]) for roll in vale("rolls")] == [
        (True, 0),
        (False, 0),
        (False, 6),
    ]
    assert "rolled again, after #6" in vale.text("rolls")
