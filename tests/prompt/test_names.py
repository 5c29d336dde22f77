"""Names of several words need no quotes, and any of their words will do, in every command."""

import pytest


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("mark odo scared", "scared", 1),
        ("mark brother odo roughed up 2", "roughed-up", 2),
        ("give ana brother odo wealth 4", "wealth", 13),
        ("set Brother Odo wealth 3.", "wealth", 3),
        ("set odo's xp to 2", "xp", 2),
        ("hit marsh troll brother odo --dice 2,2,2 --soak grip", "roughed-up", 1),
    ],
)
@pytest.mark.parametrize("where", ["shell", "prompt"])
def test_recording(pbta, ford, where, line, field, value):
    pbta(line.split()) if where == "shell" else ford.says(line)
    assert pbta.get("Brother Odo", field) == value


def test_reading_and_flags(pbta, ford):
    assert pbta("sheet troll")["name"] == pbta("sheet marsh troll")["name"] == "Marsh Troll"
    assert pbta("get brother odo wealth")["value"] == 9
    entry = pbta("move brother odo get answers --target marsh troll --dice 3,4")
    assert (entry["who"], entry["move"], entry["target"]) == ("Brother Odo", "get-answers", "Marsh Troll")
    assert pbta("add pc Sister Agnes --playbook warden")["who"] == "Sister Agnes"


def test_a_word_of_two_names_is_refused_and_a_names_start_goes_first(pbta, ford):
    pbta("add npc 'Hill Troll'")
    assert "Marsh Troll or Hill Troll" in pbta.refused("get troll harm")
    pbta("add npc Trollkin")
    assert pbta("sheet troll")["name"] == "Trollkin"


def test_words_that_fit_as_they_stand_are_not_joined(pbta, ford):
    pbta.play("add pc 'Old Tom' --set wealth=2 \n add pc Tom \n give old tom wealth")
    assert pbta.get("Tom", "wealth") == 1


def test_a_hidden_name_is_no_name_to_the_players(pbta, ford):
    pbta("add npc 'Grey Spy' --secret")
    assert "Grey" not in pbta.refused("sheet spy --players")
