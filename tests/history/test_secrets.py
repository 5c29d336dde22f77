"""Nothing secret reaches the players."""

import pytest

READERS = [
    "log", "rolls", "sheet", "sheet Bryn", "status", "recap", "luck --by move", "luck --by character", "gm",
    "goal show", "diff 2", "why Bryn wealth", "log --text plot", "log --kind secret", "sheet Bryn --at last",
]  # fmt: skip


@pytest.fixture
def plotted(vale):
    vale.play("""
        note "the plot thickens" --secret
        add npc Plotter --secret
        set Plotter hp 5
        hit Plotter Bryn --dice 1,1,1
        roll Bryn pursue --dice 7 --about "the plot" --secret
        pick 1
        fix 10 --text "the whole plot" --why "plot"
        goal add Bryn "Unmask the plot" --need "A plot" --secret
        goal need 1.1 "more plot"
        item add Bryn "plot coupon" --load 1 --secret
        gain Bryn wealth 777 --for plot --secret
        add clock Plotline --secret
        tick Plotline
        note "plot twist" --secret
        undo --why "wrong plot"
        spend Bryn wealth 999 --force
        undo
    """)
    return vale


@pytest.mark.parametrize("command", READERS)
def test_no_reader_shows_a_secret(plotted, command):
    for shown in (plotted.text(f"{command} --players"), plotted.text(f"{command} --players --json")):
        assert not [word for word in ("plot", "pursue", "777", "797") if word in shown.lower()]


@pytest.mark.parametrize(
    "command", ["show 6", "show 11", "show 12", "sheet Plotte", "sheet Plottre", "goal show 1"]
)
def test_asking_for_a_secret_is_refused_without_naming_it(plotted, command):
    assert "Plotter" not in plotted.refused(f"{command} --players")


def test_the_gm_sees_everything(plotted):
    assert plotted.get("Bryn", "wealth") == 797
    assert plotted("show 11")["secret"]


def test_a_secret_rolls_costs_reach_the_players_sheet(vale):
    vale.play(
        "gain Bryn forward 1 \n mark Ila dying \n roll Bryn heal --target Ila --dice 8 --if extra --secret"
    )
    assert (vale.get("Bryn", "supplies", "--players"), vale.get("Bryn", "forward", "--players")) == (2, 0)
    assert (vale.get("Ila", "dying", "--players"), vale.get("Ila", "dying")) == (1, 0)
    assert "roll" not in vale("show 8 --players")
    assert vale("rolls --players") == []
    assert vale("luck --players")["rolls"] == 0


def test_secret_help_counts_without_naming_the_helper(vale):
    vale.play("roll Bryn evade --dice 8 \n move Ila hinder --on 6 --mark steady --secret")
    assert vale("show 6 --players")["roll"]["total"] == 6
    assert "Ila" not in vale.text("show 6 --players --json")


def test_reveal_shows_an_entry_with_its_picks_until_it_is_undone(vale):
    vale.play("roll Bryn scrounge --dice 7 --secret \n pick wealth \n reveal 6")
    assert (len(vale("rolls --players")), vale.get("Bryn", "wealth", "--players")) == (1, 21)
    vale.refused("reveal 6")
    vale.play("note later \n undo 8")
    assert (vale("rolls --players"), vale.get("Bryn", "wealth", "--players")) == ([], 20)


def test_revealing_a_character_brings_what_was_said_of_them_openly(plotted):
    plotted("reveal 7")
    assert plotted.get("Plotter", "hp", "--players") == 5
    assert plotted("show 9 --players")["who"] == "Plotter"


def test_an_open_bond_or_curse_does_not_name_a_hidden_character_until_revealed(plotted):
    plotted.play("bond Ila Plotter 'an old friend' \n roll Ila hexing --target Plotter --dice 10")
    for command in ("log", "sheet Ila", "recap", "diff 2"):
        assert "Plotter" not in plotted.text(f"{command} --players")
    plotted("reveal 7")
    assert plotted.text("sheet Ila --players").count("Plotter") == 2


@pytest.mark.parametrize("correction", ["undo", "fix last --text nothing"])
def test_a_note_written_openly_by_mistake_can_be_taken_back(vale, correction):
    assert "--secret" in vale("note secret the reeve did it")["warnings"][0]
    vale(correction)
    assert "reeve" not in vale.text("log --players --json")
    assert "reeve" in vale.text("log")


def test_late_help_between_hidden_characters_leaves_no_line_for_the_players(vale):
    vale.play("""
        add pc Cy --secret
        add pc Di --secret
        roll Cy evade --dice 6
        move Di help --on 8 --mark steady
    """)
    assert [entry["entry"] for entry in vale("log --players")] == [1, 2, 3, 4, 5]
