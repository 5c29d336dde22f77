"""Several foes in one line."""

import pytest

from tests.world.reading import each, names


def foes(pbta, flags=""):
    return [row["name"] for row in pbta(f"list {flags}") if row["kind"] == "npc" and row["name"] != "Ogre"]


def test_each_has_a_sheet_of_its_own_and_one_undo_takes_all_back(any_game):
    any_game.play("add npc Rat --copies 3 --set about=Wet \n set 'Rat 2' about Dry")
    assert foes(any_game) == ["Rat 1", "Rat 2", "Rat 3"]
    assert each(any_game, "about", *foes(any_game)) == ["Wet", "Dry", "Wet"]
    any_game("undo 5 --cascade")
    assert foes(any_game) == []


@pytest.mark.parametrize("count", [0, -1, 100_000])
def test_there_is_a_limit_to_their_number(trio, count):
    assert "copies" in trio.refused(f"add npc Rat --copies {count}")


def test_a_second_wave_is_numbered_on(trio):
    trio.play("add npc Rat --copies 2 \n add npc Rat --copies 2")
    assert foes(trio) == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]


@pytest.mark.parametrize(
    ("name", "plural"),
    [("Rat", "rats"), ("Wolf", "the wolves"), ("Harpy", "Harpies"), ("Bowman", "all bowmen")],
)
def test_their_plural_means_them_all(trio, name, plural):
    trio.play(f"add npc {name} --copies 2 \n harm '{plural}' 1")
    assert each(trio, "harm", f"{name} 1", f"{name} 2") == [1, 1]


def test_their_plural_is_not_taken_for_the_start_of_a_name(trio):
    trio.play('add npc Bandit --copies 2 \n add place "Bandits\' Camp" \n harm bandits 1')
    assert each(trio, "harm", "Bandit 1", "Bandit 2") == [1, 1]


def test_their_plural_passes_over_the_fallen_until_all_are(trio):
    trio.play("add npc Rat --copies 2 --set hp=2 \n harm 'Rat 1' 2 \n harm rats 3")
    assert each(trio, "harm", "Rat 1", "Rat 2") == [2, 3]
    trio("retire rats")
    assert "Rat 1" not in names(trio("sheet")) and "Rat 2" not in names(trio("sheet"))


def test_a_fix_changes_their_number_name_and_values(trio):
    trio.play("add npc Rat --copies 2 \n harm 'Rat 2' 1 \n fix 7 --copies 3 \n fix 7 --text Bat --set hp=5")
    assert foes(trio) == ["Bat 1", "Bat 2", "Bat 3"]
    assert (each(trio, "harm", *foes(trio)), each(trio, "hp", *foes(trio))) == ([0, 1, 0], [5, 5, 5])
    assert "#8" in trio.refused("fix 7 --copies 1")


def test_a_secret_wave_is_revealed_together(trio):
    trio("add npc Rat --copies 2 --secret")
    assert foes(trio, "--players") == []
    trio("reveal 'Rat 2'")
    assert foes(trio, "--players") == ["Rat 1", "Rat 2"]


@pytest.mark.parametrize(
    "line", ["add npc Rat --copies 2", "fix 7 --text Rat", "fix 8 --text Rat --copies 2"]
)
def test_an_open_wave_is_never_numbered_past_a_secret_one(trio, line):
    trio.play("add npc Bat --copies 2 \n add npc Cat \n add npc Rat --copies 3 --secret --after 6")
    assert "Rat 1 is a secret" in trio.refused(line)


def test_an_open_wave_is_numbered_on_once_the_secret_is_out(trio):
    trio.play("add npc Rat --copies 2 --secret \n reveal last \n add npc Rat --copies 1")
    assert foes(trio, "--players") == ["Rat 1", "Rat 2", "Rat 3"]


@pytest.mark.parametrize("secret", ["retire 'Rat 2'", "rename 'Rat 2' King", "add npc 'Rat 9'"])
def test_no_other_secret_shows_in_the_numbers_of_a_wave(trio, secret):
    trio.play(f"add npc Rat --copies 2 \n {secret} --secret \n add npc Rat --copies 1")
    assert foes(trio, "--players") == ["Rat 1", "Rat 2", "Rat 3"]
