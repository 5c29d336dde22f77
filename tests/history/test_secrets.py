"""Nothing secret reaches the players."""

import io

import pytest

from cli.output import console
from ledger import Campaign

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


def test_revealing_a_character_brings_what_they_did_and_with_all_what_was_said_of_them(plotted):
    plotted("reveal Plotter")
    assert plotted.get("Plotter", "hp", "--players") is None
    assert plotted("show 9 --players")["who"] == "Plotter"
    plotted("reveal Plotter --all")
    assert plotted.get("Plotter", "hp", "--players") == 5


def test_an_open_bond_or_curse_does_not_name_a_hidden_character_until_revealed(plotted):
    plotted.play("bond Ila Plotter 'an old friend' \n roll Ila hexing --target Plotter --dice 10")
    for command in ("log", "sheet Ila", "recap", "diff 2"):
        assert "Plotter" not in plotted.text(f"{command} --players")
    plotted("reveal 7")
    assert plotted.text("sheet Ila --players").count("Plotter") == 2


@pytest.mark.parametrize("correction", ["undo", "fix last --text nothing"])
def test_a_note_written_openly_by_mistake_can_be_taken_back(vale, correction):
    vale("note the reeve did it")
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


@pytest.mark.parametrize("correction", ["undo 6 --why plot", "fix 6 --amount 9 --why plot"])
def test_a_correction_of_a_secret_entry_is_secret(vale, correction):
    vale("gain Bryn wealth 7 --secret")
    assert vale(correction)["secret"]
    assert [entry["entry"] for entry in vale("log --players")] == [1, 2, 3, 4, 5]


def test_players_get_the_names_of_the_parts_that_a_fix_changed_but_no_values(vale):
    vale.play("add npc Plotter --secret \n roll Bryn evade --dice 8 \n fix 7 --target Plotter")
    with Campaign.open("vale.pbta") as campaign:
        seen = campaign.view(players=True).entry(8)
    assert seen.command.changes == seen.original.command.changes == {"target": None, "others": None}
    assert "target none → someone" in vale.text("show 8 --players")


def test_hide_takes_an_entry_with_its_picks_and_fixes_but_leaves_its_costs(vale):
    vale.play(
        "gain Bryn forward 1 \n roll Bryn scrounge --dice 3,3 \n pick wealth \n fix 7 --dice 3,4 --why plot"
    )
    assert vale("hide 7")["corrected"] == [7, 8, 9]
    assert [vale.get("Bryn", field, "--players") for field in ("forward", "wealth")] == [0, 20]
    assert (vale("rolls --players"), "plot" in vale.text("log --players")) == ([], False)
    vale.refused("hide 7")
    vale.play("note later \n undo 10")
    assert (len(vale("rolls --players")), vale.get("Bryn", "wealth", "--players")) == (1, 21)


def test_hide_and_reveal_take_a_characters_name(vale):
    vale.play("hit Bryn Ogre --dice 3,3,3 \n hide ogre")
    assert "Ogre" not in vale.text("log --players")
    assert vale("show 6 --players")["headline"] == "Bryn hits someone"
    vale.play("reveal Ogre \n rename Ogre 'Lost King' --secret")
    assert vale("show 6 --players")["target"] == "Ogre"
    vale("reveal Lost")
    assert vale("show 6 --players")["target"] == "Lost King"


def test_help_is_as_secret_as_its_entry_now_is(vale):
    vale.play("roll Bryn evade --dice 8 \n move Ila help --on 6 --mark steady \n hide 7")
    assert "Ila" not in vale.text("show 6 --players --json")
    vale("reveal 7")
    assert "help from Ila" in vale.text("show 6 --players")


def test_a_wards_xp_is_gained_once_however_often_it_is_revealed(vale):
    vale.play("move Ila warding --pick 1,2 --dice 2 \n reveal 6 \n hide 6 \n reveal 6")
    assert vale.get("Ila", "xp") == 1


@pytest.mark.parametrize("line", ["hide 1", "setting miss-xp 1 --secret"])
def test_the_rules_cannot_be_secret(vale, line):
    assert "can't be secret" in vale.refused(line)


def test_a_ward_looks_the_same_to_players_whatever_was_rolled(vale):
    seen = set()
    for dice in ("1,1", "4,4", "6,6"):
        vale(f"move Ila warding --about Mill --pick 1,2 --dice {dice}")
        seen.add((vale("show last --players")["headline"], vale.text("sheet Ila --players")))
        vale("undo")
    assert [headline for headline, _ in seen] == ["Ila's ward, Mill: repel, trap"]


def test_a_ward_asked_for_in_secret_is_hidden_whole_and_a_fix_can_make_one(vale):
    vale.play("move Ila warding --about plot --pick 1,2 --secret")
    vale.play("roll Ila evade --dice 2,3 \n fix 7 --move warding --pick 1,2")
    assert (vale("rolls --players"), "plot" in vale.text("sheet Ila --players")) == ([], False)


def test_a_secret_gain_leaves_no_debt_and_a_secret_mark_no_sixth_xp(ashfall):
    ashfall.play("gain Marie barter 5 --secret \n spend Marie barter 4 \n gain Marie barter 2")
    assert [step["value"] for step in ashfall("why Marie barter --players")] == [0, 2]
    ashfall.play("set Marie xp 4 \n mark Marie xp --secret \n mark Marie xp 2")
    assert [ashfall.get("Marie", field, "--players") for field in ("xp", "improvements")] == [1, 1]


def test_a_real_debt_shows_on_a_sheet_that_also_has_secrets(vale):
    vale.play("mark Ila scared --secret \n spend Ila wealth 3 --force \n gain Ila wealth 1")
    assert vale.get("Ila", "wealth", "--players") == -2


@pytest.mark.parametrize(
    ("reader", "marked"),
    [
        ("recap", "the plot thickens [secret]"),
        ("recap", "Plotline [secret]"),
        ("recap", "Unmask the plot (still to do: more plot) [secret]"),
        ("list goals", "Unmask the plot [secret]"),
        ("sheet", "Plotter [secret]"),
        ("sheet Bryn", "Wealth 797 [secret; players see 20]"),
        ("sheet Bryn", "plot coupon (load 1) [secret]"),
        ("status", "from Plotter [secret]"),
        ("goal show 1", "Unmask the plot [secret]"),
        ("why Bryn wealth", "(plot) [secret]"),
        ("diff 5", "Wealth 20 → 797 [secret]"),
        ("show 8", "HP is 5 [prep]"),
        ("show 9", "[partly secret]"),
    ],
)
def test_wherever_the_gm_reads_a_secret_is_marked(plotted, reader, marked):
    assert marked in " ".join(plotted.text(reader).split())


def test_the_recap_at_a_sessions_start_marks_secrets_and_only_those(plotted):
    plotted.play("note 'common knowledge' \n session end")
    shown = plotted.text("session start")
    assert "the plot thickens [secret]" in shown and "common knowledge\n" in shown


def test_the_review_marks_a_hidden_bond_and_records_no_name(vale, monkeypatch):
    vale.play("add npc Plotter --secret \n bond Bryn Plotter Watched")
    monkeypatch.setattr(console, "is_interactive", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n\n"))
    assert "Plotter (“Watched”) [secret]" in vale.text("session end")
    assert (vale.get("Bryn", "xp", "--players"), "Plotter" in vale.text("log --players")) == (1, False)


def test_what_is_hidden_is_hidden_at_every_point_of_the_past(vale):
    vale.play("key Bryn Plotter 'sells out' \n add npc Plotkin \n session end \n hide 6 \n hide Plotkin")
    for reader in ("diff 1", "diff 5 s1", "sheet --at 7", "sheet Bryn --at s1"):
        assert "Plot" not in vale.text(f"{reader} --players")
    assert "Plotter: sells out [secret]" in vale.text("sheet Bryn --at s1")


def test_what_a_hidden_character_carries_is_hidden_with_them(vale):
    vale.play("add npc Spy --secret \n item add Spy 'plot fang' --tag venomous \n hit Spy Bryn --with fang")
    vale("item drop Spy fang --to Ila")
    shown = vale.text("show 8 --players") + vale.text("log --players") + vale.text("sheet Ila --players")
    assert "someone hits Bryn" in shown and "plot" not in shown and "venomous" not in shown
    vale("reveal Spy")
    assert "plot fang" in vale.text("sheet Ila --players")


def test_a_ward_can_be_hidden_whole(vale):
    vale.play("move Ila warding --pick 1,2 --dice 2 --about plot \n hide 6")
    assert "plot" not in vale.text("log --players") + vale.text("sheet Ila --players")
    assert "secret already" in vale.refused("hide 6")


def test_an_entry_kept_as_played_or_ruled_shows_no_more_debt_than_is_real(vale):
    vale.play("gain Ila wealth 10 --secret \n gain Ila forward 1")
    vale.play("roll Ila squander-riches --wealth 10 --dice 1,1 \n undo 7 --force")
    assert vale.get("Ila", "wealth", "--players") == 0
    vale.play("gain Ila wealth 10 --secret \n spend Ila wealth 11 --force")
    assert vale.get("Ila", "wealth", "--players") == -1


def test_undoing_a_merge_does_not_open_what_the_copy_had_hidden(vale):
    vale.play("backup copy \n -c copy key Bryn Plotter sells \n -c copy hide last \n merge copy \n undo")
    assert "Plotter" not in vale.text("log --players")


def test_a_blow_does_not_name_the_secret_move_that_sharpened_it(ashfall):
    ashfall.play(
        "roll Keeler seize-by-force --dice 9 --pick terrible --secret \n hit Keeler Marie --mod 2 --on 5"
    )
    assert "Seize" in ashfall.text("show 6") and "Seize" not in ashfall.text("log --players")


@pytest.mark.parametrize(
    ("secret", "reader", "marked"),
    [
        ("goal drop 1", "goal show", "[given up in secret]"),
        ("goal done 1.1", "goal show", "Tower [met in secret]"),
        ("retire Ogre", "sheet Ogre", "[retired in secret]"),
        ("item drop Bryn knife", "sheet Bryn", "Lost decent knife [secret]"),
    ],
)
def test_the_gm_sees_what_has_ended_only_in_secret(vale, secret, reader, marked):
    vale.play(f"goal add Bryn Tower --need Stone \n item add Bryn knife \n {secret} --secret")
    assert marked in " ".join(vale.text(reader).split())


def test_a_number_that_starts_from_a_secret_item_is_no_debt_to_the_players(pbta):
    pbta("new Delve --game dungeon-world")
    pbta.play("add pc Cy \n item add Cy plate --secret \n spend Cy armor 2")
    assert (pbta.get("Cy", "armor"), pbta.get("Cy", "armor", "--players")) == (3 - 2, 0)


@pytest.mark.parametrize(("meanwhile", "is_secret"), [("undo 7", False), ("mark Bryn xp", True)])
def test_an_entry_comes_back_as_secret_as_the_hides_that_stand_make_it(vale, meanwhile, is_secret):
    vale.play(f"note plot \n hide 6 \n undo 6 \n {meanwhile}")
    assert "plot" not in vale.text("log --players")
    vale("undo 8 --force")
    assert ("plot" not in vale.text("log --players")) == is_secret
