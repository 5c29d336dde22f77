"""The MC's side: moves, and countdown clocks in both games."""

import pytest


def test_gm_lists_the_mcs_moves_under_their_headings(waste):
    lists = waste("gm")["lists"]
    assert [(heading, len(moves)) for heading, moves in lists.items()] == [
        ("Choices", 3),
        ("Portents", 2),
        ("Reversal", 1),
        ("Stuff", 3),
        ("Positioning", 2),
        ("Harm", 2),
        ("Fronts", 1),
    ]
    assert "Split them up" in waste.text("gm")


@pytest.mark.parametrize("game", ["apocalypse", "fantasy"])
def test_a_countdown_runs_to_midnight_and_can_be_turned_back(pbta, game):
    pbta.play(f"new Doom --game {game}\nadd clock Flood --set front=Weather\ntick Flood\ntick Flood 2")
    assert "9:00" in pbta.text("sheet Flood")
    assert "only 3 free" in pbta.refused("tick Flood 4")
    pbta("tick Flood 3")
    assert "12:00" in pbta.text("sheet Flood")
    pbta("tick Flood -2")
    assert (pbta.get("Flood", "ticks"), pbta.get("Flood", "front")) == (4, "Weather")


def test_a_secret_countdown_is_hidden_from_the_players(waste):
    waste.play("add clock Coup --secret\ntick Coup")
    assert "Coup" in waste.text("sheet")
    assert "Coup" not in waste.text("sheet --players") + waste.text("log --players")
