"""How what magic leaves in force is named, shown and kept secret."""

import pytest

from tests.fantasy.reading import lines, prose, sheet, values, warnings


def test_lines_with_one_name_are_told_apart(vale):
    vale.play("""
        bond Ila Ogre "He ate my goat"
        move Ila hexing --target Ogre --dice 10
    """)
    assert 'pbta remove Ila "curse:#7:@4"' in vale.refused("remove Ila Ogre")
    vale("remove Ila curse:#7")
    assert (lines(vale, "Ila", "curse"), list(lines(vale, "Ila", "bond"))) == ({}, ["Ogre"])


def test_a_spirit_goes_with_the_last_command(vale):
    vale("move Ila summoning --dice 7 --about Jenny")
    assert "compel" in prose(vale, "spend Ila command --for 1")
    assert list(lines(vale, "Ila", "spirit")) == ["Jenny"]
    assert "banish" in prose(vale, "spend Ila command --for 3")
    assert lines(vale, "Ila", "spirit") == {}


def test_one_form_is_held_at_a_time(vale):
    vale.play("""
        learn Ila metamorphosis --form wolf
        learn Ila metamorphosis --form "locust swarm"
        move Ila metamorphosis --about wolf
    """)
    assert 'wolf or "locust swarm"' in vale.refused("move Ila metamorphosis")
    assert "“locust swarm”" in prose(vale, "move Ila metamorphosis --about loc")
    assert values(vale, "Ila", "form.wolf", "form.locust-swarm") == (0, 3)


def test_an_unmastered_form_warns(vale):
    vale("learn Ila metamorphosis --form wolf")
    assert "--form heron" in warnings(vale("move Ila metamorphosis --about heron"))
    assert vale.get("Ila", "form.heron") == 3


def test_a_flawed_ward_marks_xp_once_it_is_revealed(vale):
    vale("move Ila warding --pick 1,2 --dice 6 --about Mill")
    assert (list(lines(vale, "Ila", "flawed ward")), vale.get("Ila", "xp")) == (["Mill"], 0)
    assert sheet(vale, "Ila", "--players")["features"] == [
        {"kind": "ward", "name": "Mill", "text": "repel, trap", "secrecy": ""}
    ]
    vale("reveal 6")
    assert vale.get("Ila", "xp") == 1


@pytest.mark.parametrize(
    ("hidden", "ending"),
    [
        ("move Ila hexing --dice 10 --about Jenny", "remove Ila Jenny"),
        ("move Ila summoning --dice 7 --about Jenny", "spend Ila command 2"),
        ("harm Ila 4 --injury Jenny", "move Bryn heal --target Ila --dice 10"),
    ],
)
@pytest.mark.parametrize("revealed", [False, True])
def test_the_end_of_a_secret_line_is_as_secret_as_the_line(vale, hidden, ending, revealed):
    vale(f"{hidden} --secret")
    vale("reveal 6" if revealed else "note Unrevealed")
    vale(ending)
    told = [entry for entry in vale("log --players") if entry["entry"] == 8]
    assert ("Jenny" in str(told)) == revealed
