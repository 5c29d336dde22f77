"""Places, factions, threats and fronts, and the words that anyone and anything has, in every game."""

import pytest

from tests.world.reading import names, warnings


@pytest.mark.parametrize("kind", ["pc", "npc", "clock", "place", "faction", "threat", "front"])
def test_anything_has_a_description_and_pronouns(any_game, kind):
    any_game(f"add {kind} Marrow --set about='Old and cold' --set pronouns=it/its")
    assert any_game("sheet Marrow")["kind"] == kind
    sheet = any_game.text("sheet Marrow")
    assert "Old and cold" in sheet and "it/its" in sheet


@pytest.mark.parametrize("kind", ["threat", "front"])
def test_a_threat_has_an_impulse_stakes_a_cast_and_a_line_for_each_segment(any_game, kind):
    any_game.play(f"""
        add {kind} Flood --set impulse="to drown" --set stakes="Who is saved?" --set cast="The reeve"
        set Flood 1 "Cellars fill"
        set Flood 9:00 "The bridge goes"
        set Flood 4 "The church goes"
    """)
    sheet = any_game.text("sheet Flood")
    for words in ("to drown", "Who is saved?", "The reeve", "3:00 Cellars fill", "9:00 The bridge goes"):
        assert words in sheet
    said = warnings(any_game, "tick Flood 3")
    assert "Cellars fill" in said and "The bridge goes" in said and "church" not in said


def test_a_countdown_has_lines_only_for_its_own_segments(any_game):
    any_game("add threat Rot --set segments=4 --set 4='All is lost'")
    assert "1 to 4" in any_game.refused("set Rot 5 Later")


def test_an_npc_with_no_combat_numbers_shows_none(any_game):
    any_game("add npc Marta --set about=Innkeeper")
    assert [line.split() for line in any_game.text("sheet Marta").splitlines()[1:2]] == [
        ["About", "Innkeeper"]
    ]
    for view in ("sheet Marta", "sheet"):
        shown = any_game.text(view).partition("Marta")[2]
        assert "HP" not in shown and "harm" not in shown


def test_an_npc_shows_its_numbers_once_it_is_hurt(ford):
    ford("harm Marta 1")
    assert "harm 1" in ford.text("sheet Marta")


@pytest.mark.parametrize("kind", ["place", "faction", "threat"])
def test_only_a_creature_takes_harm(any_game, kind):
    any_game(f"add {kind} Marrow")
    assert "can't take harm" in any_game.refused("harm Marrow 1")


def test_a_prefix_of_two_kinds_or_two_fields_is_refused(ashfall):
    assert "pc or place" in ashfall.refused("add p Rolf")
    assert "disfigured, dead or defeated" in ashfall.refused("mark Keeler d")


def test_each_list_has_its_own_kinds(any_game):
    for kind in ("npc", "place", "faction", "threat", "front", "clock"):
        any_game(f"add {kind} 'A {kind}'")
    assert names(any_game("list")) == names(any_game("list cast")) == ["Bryn", "Ila", "A npc"]
    assert names(any_game("list places")) == ["A place"]
    assert names(any_game("list factions")) == ["A faction"]
    assert names(any_game("list threats")) == ["A threat", "A front", "A clock"]
    assert "places" in any_game.refused("list weather")


def test_the_cast_lists_players_and_puts_the_fallen_last(ford):
    ford.play("mark Bryn dead \n session absent Ila")
    rows = [(row["name"], row["player"], row["status"]) for row in ford("list")]
    assert rows[:2] == [("Ila", "Emre", "absent"), ("Corvo", "Dana", "")]
    assert rows[-1] == ("Bryn", "Dana", "dead")


def test_the_secrets_listed_are_those_not_yet_revealed_or_undone(trio):
    trio.play("""
        note Kept --secret
        note Told --secret
        reveal last
        note Mistaken --secret
        undo
        note Whispered --to Ila
    """)
    assert [entry["text"] for entry in trio("list secrets")] == ["Kept", "Whispered"]
    assert trio("list secrets --players") == []


def test_a_threats_cast_goes_by_todays_names(ford):
    ford.play("add threat Flood --set cast='Marta Quill, Ogre' \n rename Marta 'Red Meg'")
    assert "Red Meg, Ogre" in ford.text("sheet Flood")


def test_a_rename_leaves_a_like_name_in_a_cast_alone(trio):
    trio.play("""
        add npc "Bell Keeper"
        add npc "Bell Ringer"
        add threat Flood --set cast="Bell Ringer, Bell Keeper"
        rename "Bell Keeper" Tom
    """)
    assert "Bell Ringer, Tom" in trio.text("sheet Flood")
