"""Learning magic, what it costs, and what it leaves in force."""

import pytest

from tests.fantasy.reading import lines, offered, prose, sheet, values, warnings

MAGIC = {
    "abjuration": "",
    "enchantment": "",
    "farseeing": "",
    "hexing": "",
    "high-magick": "",
    "malfeasance": "",
    "metamorphosis": "--about wolf",
    "tempest": "",
    "summoning": "",
    "warding": "--pick 1,2",
}


@pytest.mark.parametrize("move", MAGIC)
def test_unlearned_magic_warns_and_is_recorded(vale, move):
    assert f"pbta learn Ila {move}" in warnings(vale(f"move Ila {move} {MAGIC[move]}"))
    vale(f"learn Ila {move}")
    assert "has not learned" not in warnings(vale(f"move Ila {move} {MAGIC[move]}"))
    assert "already knows" in vale.refused(f"learn Ila {move}")


def test_only_magic_is_learned_and_only_metamorphosis_has_forms(vale):
    assert "no move to learn" in vale.refused("learn Ila fight")
    assert "no forms" in vale.refused("learn Ila hexing --form toad")


def test_farseeing_marks_confused_then_another_condition(vale):
    assert "confused before any other" in vale.refused("move Ila farseeing --dice 10 --pick reeling:scared")
    vale("move Ila farseeing --dice 10 --pick reeling")
    assert values(vale, "Ila", "confused", "scared") == (1, 0)
    vale("move Ila farseeing --dice 10")
    assert "miserable, scared, exhausted or furious" in vale.refused("pick reeling")
    vale("pick reeling:scared")
    assert values(vale, "Ila", "confused", "scared") == (1, 1)


@pytest.mark.parametrize("move", ["high-magick", "malfeasance"])
def test_a_taxing_spell_marks_the_condition_that_the_gm_names(vale, move):
    vale(f"move Ila {move} --dice 8")
    assert "taxing:CONDITION" in vale.refused("pick taxing")
    vale("pick taxing:furious")
    assert vale.get("Ila", "furious") == 1


@pytest.mark.parametrize(
    ("move", "kind"), [("hexing", "curse"), ("abjuration", "spirit"), ("summoning", "spirit")]
)
def test_a_hit_stays_on_the_sheet_until_it_is_removed(vale, move, kind):
    for dice, name in ((6, "Missed"), (7, "Weak"), (10, "Strong")):
        vale(f"move Ila {move} --dice {dice} --about {name}")
        assert (name in lines(vale, "Ila", kind)) == (dice > 6)
    vale("remove Ila Strong")
    assert "Strong" not in lines(vale, "Ila", kind)


def test_lines_with_one_name_are_told_apart(vale):
    vale.play("""
        bond Ila Ogre "He ate my goat"
        move Ila hexing --target Ogre --dice 10
    """)
    assert 'pbta remove Ila "curse:#7:@4"' in vale.refused("remove Ila Ogre")
    vale("remove Ila curse:#7")
    assert (lines(vale, "Ila", "curse"), list(lines(vale, "Ila", "bond"))) == ({}, ["Ogre"])


@pytest.mark.parametrize(
    ("move", "hold", "held"), [("tempest", "power", [0, 2, 1, 1]), ("summoning", "command", [0, 3, 2, 2])]
)
def test_a_new_hold_replaces_the_old_and_a_miss_leaves_it(vale, move, hold, held):
    seen = []
    for dice in (6, 10, 7, 6):
        vale(f"move Ila {move} --dice {dice}")
        seen.append(vale.get("Ila", hold))
    assert seen == held


def test_a_spirit_goes_with_the_last_command(vale):
    vale("move Ila summoning --dice 7 --about Jenny")
    assert "compel" in prose(vale, "spend Ila command --for 1")
    assert list(lines(vale, "Ila", "spirit")) == ["Jenny"]
    assert "banish" in prose(vale, "spend Ila command --for 3")
    assert lines(vale, "Ila", "spirit") == {}


def test_command_goes_with_its_spirit(vale):
    vale.play("""
        move Ila summoning --dice 10 --about Jenny
        move Ila summoning --dice 7 --about Tom
    """)
    assert list(lines(vale, "Ila", "spirit")) == ["Tom"]
    vale("remove Ila Tom")
    assert (lines(vale, "Ila", "spirit"), vale.get("Ila", "command")) == ({}, 0)


@pytest.mark.parametrize(
    ("gain", "hold", "held"), [("tempest --dice 10", "power", 2), ("meta --about wolf", "wolf", 3)]
)
@pytest.mark.parametrize(
    "line",
    [
        "move Ila help --target Bryn --mark {}",
        "move Ila push-yourself --pick tap:{}",
        "move Ila push-yourself --pick {}",
        "move Ila fight --dice 7 --use {}",
        "harm Ila 1 --soak {}",
    ],
)
def test_power_and_a_form_stand_in_for_marking_a_trait(vale, gain, hold, held, line):
    vale(f"move Ila {gain}")
    vale(line.format(hold))
    assert (vale.get("Ila", hold), vale.get("Ila", "steady")) == (held - 1, 0)


def test_metamorphosis_holds_3_of_a_mastered_form(vale):
    assert "--form" in warnings(vale("learn Ila metamorphosis"))
    vale("learn Ila metamorphosis --form Wolf")
    answer = vale("move Ila metamorphosis")
    assert (answer.get("roll"), answer["warnings"], vale.get("Ila", "form.wolf")) == (None, [], 3)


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


def test_a_ward_takes_two_different_effects(vale):
    assert "2 or more" in vale.refused("move Ila warding --pick repel")
    assert "picked already" in vale.refused("move Ila warding --pick repel --pick repel")


def test_a_ward_on_10_has_all_that_was_chosen(vale):
    vale("move Ila warding --pick 1,2,3,4 --dice 12 --about Mill")
    assert lines(vale, "Ila", "ward") == {"Mill": "repel, trap, blind, nullify"}


@pytest.mark.parametrize("fails", ["repel", "trap", "blind", "nullify"])
def test_on_7_to_9_the_gm_picks_the_effect_that_fails(vale, fails):
    vale("move Ila warding --pick 1,2,3,4 --dice 10 --about Mill")
    vale(f"pick {fails}")
    assert lines(vale, "Ila", "ward")["Mill"].endswith(f"; {fails} will fail")


def test_only_a_chosen_effect_can_fail(vale):
    vale("move Ila warding --pick repel --pick blind --dice 8")
    assert offered(vale, "Ila") == ["repel", "blind"]
    assert "'trap'" in vale.refused("pick trap")


def test_a_flawed_ward_marks_xp_once_it_is_revealed(vale):
    vale("move Ila warding --pick 1,2 --dice 6 --about Mill")
    assert (list(lines(vale, "Ila", "flawed ward")), vale.get("Ila", "xp")) == (["Mill"], 0)
    assert sheet(vale, "Ila", "--players")["features"] == [
        {"kind": "ward", "name": "Mill", "text": "repel, trap", "secrecy": ""}
    ]
    vale("reveal 6")
    assert vale.get("Ila", "xp") == 1


def test_revealing_a_sound_ward_marks_no_xp(vale):
    vale("move Ila warding --pick 1,2 --dice 10")
    vale("reveal 6")
    assert vale.get("Ila", "xp") == 0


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
