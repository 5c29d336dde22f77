"""Prep is the GM's until open play names it. Then the players have the name, and what open play does."""

from pathlib import Path

import pytest

from ledger import Campaign, requests
from ledger.domain.seats import Seat
from ledger.mechanics.bonds import AddBond


@pytest.mark.parametrize(
    ("line", "is_prep"),
    [
        ("note The bell is cracked", True),
        ("add place Crypt", True),
        ("add clock Flood", True),
        ("set Abbot hp 5", True),
        ("item add Abbot sword", True),
        ("mark Abbot defeated", True),
        ("goal add Abbot Rule --need Gold", True),
        ("add pc Cy", False),
        ("add place Crypt --open", False),
        ("note The bell is cracked --open", False),
        ("scene The forge", False),
        ("goal add Ann Tower --need Stone", False),
        ("move Ann observe --dice 3,4", False),
        ("set Ann about Tall", False),
    ],
)
def test_what_is_prep_between_sessions(prepared, line, is_prep):
    entry = prepared(line)
    assert (entry["prep"], entry["secret"]) == (is_prep, is_prep)
    assert (entry["entry"] in [seen["entry"] for seen in prepared("log --players")]) != is_prep


@pytest.mark.parametrize(
    ("line", "is_prep"),
    [
        ("note The bell is cracked", False),
        ("add npc Orc", False),
        ("add clock Flood", False),
        ("add threat Flood", True),
        ("add front Flood", True),
        ("set Abbot about Old", True),
        ("note He lies --about Abbot", True),
    ],
)
def test_what_is_prep_in_a_session(prepared, line, is_prep):
    assert prepared.play(f"session start \n {line}")["prep"] == is_prep


def test_the_answer_says_that_it_is_prep_and_how_to_show_it(prepared):
    said = prepared.text("note The bell is cracked")
    assert "[prep]" in said and "pbta reveal 5" in said
    prepared("reveal 5")
    assert "cracked" in prepared.text("log --players")


@pytest.mark.parametrize(
    "line",
    [
        "move Ann manipulate --target Abbot --dice 3,4",
        "hit Ann Abbot --dice 1,1,1",
        "hit Abbot Ann --dice 1,1,1",
        "note They find the abbot at prayer",
        "scene Tea with Abbot",
        "bond Ann Abbot Owed",
    ],
)
def test_open_play_gives_the_name_alone(prepared, names, line):
    prepared("session start")
    assert names() == ["Ann", "Bo"]
    assert "now know of Abbot" in " ".join(prepared(line)["hints"])
    assert names() == ["Ann", "Bo", "Abbot"]
    assert "hp" not in prepared("sheet Abbot --players")["fields"]
    assert prepared.get("Abbot", "hp", "--players") is None
    assert "tide" not in prepared.text("sheet Abbot --players") + prepared.text("log --players")
    prepared("undo")
    assert names() == names("--at 6") == ["Ann", "Bo"]


def test_words_that_the_players_do_not_see_meet_nobody(prepared, names):
    prepared.play("""
        session start
        add clock Flood --set 3="The Abbot drowns"
        goal add Ann Revenge --need Luck --secret
        goal need 1 "Find the Abbot"
    """)
    assert "Abbot" not in names()
    prepared("tick Flood 3")
    assert "Abbot" in names()


def test_a_plain_word_meets_nobody(prepared, names):
    prepared.play("add npc Hope \n session start \n note They hope for rain")
    assert "Hope" not in names()


def test_a_player_who_guesses_a_name_meets_nobody(prepared, names):
    with Campaign.open("vale.pbta") as campaign:
        campaign.submit(requests.Note("Is there an Abbot?"), seat=Seat(("@2",), "Ann"))
        campaign.submit(AddBond("Ann", "Abbot", "I fear him"), seat=Seat(("@2",), "Ann"))
    assert "an Abbot" in prepared.text("log --players")
    assert names() == ["Ann", "Bo"]


def test_the_players_see_open_harm_and_its_end_but_not_the_limit(prepared):
    prepared.play("session start \n hit Ann Abbot --dice 3,3,3")
    theirs = prepared("sheet Abbot --players")
    assert (theirs["fields"], theirs["status"]) == ({"harm": 3}, "")  # 4 HP and 1 Armor take 5 to beat
    prepared("hit Ann Abbot --dice 3,3,3")
    assert prepared("sheet Abbot --players")["status"] == "down"


def test_hit_points_that_fall_stay_unknown(pbta):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter
        add npc Ogre --set hp=10
        session start
        hit Rok Ogre --dice 6
    """)
    assert (pbta("sheet Ogre --players")["fields"], pbta("sheet Ogre --players")["status"]) == ({}, "")
    pbta("hit Rok Ogre --dice 6")
    assert pbta("sheet Ogre --players")["status"] == "down"


@pytest.mark.parametrize(
    ("game", "foe", "blow"),
    [
        ("fantasy", "npc Ogre --set hp=9", {"dice": "3,3,3"}),
        ("dungeon-world", "npc Ogre --set hp=9", {"dice": "3"}),
        ("apocalypse", "gang Ogre --set size=small", {"mod": 4}),
    ],
)
def test_a_player_can_strike_someone_whom_they_know_by_name_alone(pbta, game, foe, blow):
    pbta.play(f"new Vale --game {game} \n add pc Ann \n add {foe} \n session start \n note Enter the Ogre")
    with Campaign.open("vale.pbta") as campaign:
        campaign.submit(requests.Hit("Ann", "Ogre", **blow), seat=Seat(("@2",), "Ann"))
    assert pbta("show last --players")["harm"] == 3


def test_a_wave_is_met_together_and_counted_in_a_crowd(prepared, names):
    prepared.play("add npc Goblin --copies 2 \n session start \n add npc Goblin --copies 1")
    assert names() == ["Ann", "Bo", "Goblin 3"]
    assert sorted(prepared("hit Ann goblins --dice 1,1,1")["targets"]) == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_reveal_all_gives_what_is_said_of_them_alone(prepared):
    prepared.play("""
        add npc Duke
        set Abbot pronouns he/him
        note He drinks --about Abbot
        note The Abbot limps
        note The Abbot serves the Duke
        note You knew him --about Abbot --to Ann
        reveal Abbot --all
    """)
    theirs = prepared("sheet Abbot --players")
    assert [theirs["fields"][name] for name in ("about", "hp", "pronouns")] == ["Woke the tide", 4, "he/him"]
    assert [note["text"] for note in theirs["notes"]] == ["He drinks", "The Abbot limps"]
    assert "Nothing about Abbot alone" in prepared.refused("reveal Abbot --all")
    prepared("undo")
    assert "Abbot" not in prepared.text("log --players")


def test_a_name_that_is_revealed_is_only_the_present_one(prepared):
    prepared.play("""
        session start
        add npc Mole --secret --set about="Sells the maps"
        hit Ann Mole --dice 1,1,1
        rename Mole Quill
        reveal Quill
    """)
    assert prepared("sheet Quill --players")["fields"] == {"harm": 1}
    seen = "".join(prepared.text(f"{reader} --players") for reader in ("log", "list", "recap", "sheet Quill"))
    assert "Quill" in seen and "Mole" not in seen and "maps" not in seen
    assert "--all" in prepared.refused("reveal Quill")


def test_hiding_prep_that_was_met_makes_it_someone(prepared, names):
    prepared.play("session start \n hit Ann Abbot --dice 1,1,1 \n hide Abbot")
    assert names() == ["Ann", "Bo"]
    assert "Abbot" not in prepared.text("log --players")


def test_what_play_did_stays_in_its_place_when_the_rest_is_revealed(prepared):
    prepared.play("""
        session start
        note They meet the Abbot
        session end
        session start
        reveal Abbot --all
    """)
    assert "They meet" in prepared.text("recap --session 1 --players")
    assert "More comes out about Abbot. Woke the tide." in prepared.text("recap --session 2 --players")


def test_a_fix_of_prep_is_prep_and_a_fix_can_make_prep(prepared, names):
    assert prepared("fix 4 --name Prior")["prep"]
    prepared.play("session start \n add clock Flood --set about=Rising")
    assert prepared("fix last --kind threat")["prep"]
    assert names() == ["Ann", "Bo"]


def test_a_countdown_keeps_the_lines_ahead_of_it(prepared):
    def lines():
        fields = prepared("sheet Flood --players")["fields"]
        return [value for name, value in fields.items() if name.startswith("segment.")]

    prepared.play("""
        session start
        add clock Flood --set segments=4 --set 1=Damp
        set Flood 2 Wet
        set Flood 3 Drowned --secret
        set Flood 4 Gone
    """)
    assert lines() == []
    assert not {"Damp", "Wet"} & set(prepared.text("log --players").split())
    assert prepared("tick Flood 3")["warnings"] == ["Flood: Damp", "Flood: Wet", "Flood: Drowned [secret]"]
    assert "Wet. Drowned [secret]" in prepared.text("recap")
    prepared("tick Flood -3")
    assert lines() == ["Damp", "Wet"]
    prepared.play("tick Flood 3 \n reveal Flood --all")
    assert sorted(lines()) == ["Damp", "Drowned", "Wet"]


def test_a_tick_that_is_undone_takes_its_line_from_the_past_too(prepared):
    prepared.play("session start \n add clock Flood --set 1=Damp \n tick Flood \n undo")
    assert prepared("sheet Flood --players --at 7")["fields"]["ticks"] == 1
    assert "Damp" not in prepared.text("sheet Flood --players --at 7")


def test_a_threat_shows_where_it_stands_and_its_length_only_at_its_end(prepared):
    prepared.play(
        "add threat Flood --set segments=8 --set 3=Wet \n tick Flood 2 \n session start \n tick Flood"
    )
    assert prepared("sheet Flood --players")["fields"] == {"ticks": 3, "segment.3": "Wet"}
    prepared("tick Flood 4")
    prepared("export partylog -o out.md")
    assert "ticks 7" in Path("out.md").read_text("utf-8")
    assert "comes to a head" not in prepared.text("recap --players")
    prepared("tick Flood")
    assert prepared.get("Flood", "segments", "--players") == 8
    assert "comes to a head" in prepared.text("recap --players")


def test_prep_is_marked_wherever_the_gm_reads(prepared):
    prepared.play("note The Abbot limps \n note Hush --secret")
    for reader in (
        "log",
        "list",
        "list prep",
        "sheet",
        "sheet Abbot",
        "get Abbot hp",
        "why Abbot hp",
        "find limps",
    ):
        assert "[prep]" in prepared.text(reader), reader
    assert [entry["entry"] for entry in prepared("list prep")] == [4, 5]
    assert [entry["entry"] for entry in prepared("log --kind prep")] == [4, 5]
    assert [entry["entry"] for entry in prepared("list secrets")] == [6]
    assert prepared("query 'select entry from entries where prep'") == [{"entry": 4}, {"entry": 5}]


def test_a_players_export_says_how_much_it_left_out(prepared):
    prepared.play("note One \n note Two \n undo \n note Hush --secret")
    assert "2 entries of prep and 1 secret entry" in prepared.text("export markdown -o out.md")
    assert prepared("export html -o out.html")["left_out"] == {"prep": 2, "secret": 1}
    assert "Left out" not in prepared.text("export markdown -o gm.md --gm")


def test_only_the_first_roll_outside_a_session_offers_to_start_one(prepared):
    offers = [prepared("move Ann observe --dice 3,4")["hints"] for _ in range(2)]
    assert ["pbta session start" in "".join(hints) for hints in offers] == [True, False]
    assert prepared.play("session start \n move Ann observe --dice 3,4")["hints"] == []


def test_an_entry_is_not_both_secret_and_open(prepared):
    assert "both" in prepared.refused("note Hush --secret --open")


def test_hiding_someone_hides_all_that_was_revealed_with_them_and_lists_what_names_them(prepared):
    prepared.play(
        "session start \n note The Abbot \n note He is evil --about Abbot --secret \n reveal Abbot --all"
    )
    assert "#6" in " ".join(prepared("hide Abbot")["hints"])
    prepared("reveal Abbot")
    assert not {"evil", "tide"} & set(prepared.text("sheet Abbot --players").split())


@pytest.mark.parametrize("line", ["injury Abbot Limps", "item drop Abbot sword --to Duke", "goal done 1.1"])
def test_filling_in_sheets_between_sessions_meets_nobody(prepared, names, line):
    prepared.play("add npc Duke \n item add Abbot sword \n goal add Abbot Rule --need Gold")
    assert prepared(line)["prep"]
    assert names() == ["Ann", "Bo"]


def test_a_line_needs_the_true_countdown_to_reach_it_too(prepared):
    prepared.play(
        "session start \n add threat Flood --set 3=Drowned \n tick Flood 2 \n tick Flood -2 --secret"
    )
    prepared("tick Flood")
    assert "Drowned" not in prepared.text("sheet Flood --players")


def test_harm_that_prep_has_healed_is_not_added_to(prepared):
    prepared.play("session start \n hit Ann Abbot --dice 3,3,3 \n session end \n set Abbot harm 0")
    assert prepared.get("Abbot", "harm", "--players") == 3
    prepared.play("session start \n hit Ann Abbot --dice 2,2,2")
    assert prepared.get("Abbot", "harm", "--players") == 2


def test_whether_a_blow_was_enough_follows_the_true_sheet(prepared):
    prepared.play(
        "session start \n add npc Orc --set hp=2 \n set Orc hp 9 --secret \n hit Ann Orc --dice 3,3,3"
    )
    assert prepared("sheet Orc --players")["status"] == ""
    assert "goes down" not in prepared.text("recap --players")


def test_a_diff_across_a_reveal_has_only_what_was_written(prepared):
    prepared.play("session start \n note The Abbot \n reveal Abbot --all")
    assert [change["after"] for change in prepared("diff 6 7 --players")] == ["Woke the tide", 4, 1]


def test_a_correction_says_whom_the_players_have_met_or_lost(prepared):
    prepared.play("session start \n move Ann manipulate --dice 3,4")
    assert "now know of Abbot" in " ".join(prepared("fix last --target Abbot")["hints"])
    assert "prep again" in " ".join(prepared("undo")["hints"])


def test_a_merge_keeps_prep_as_prep_and_open_as_open(prepared, names):
    prepared.play("""
        backup laptop.copy
        -c laptop.copy add npc Duke
        -c laptop.copy add npc Smith --open
        -c laptop.copy reveal Abbot
        note Rain
        merge laptop.copy
    """)
    assert [entry["headline"] for entry in prepared("log --kind prep")][-1] == "Duke added (NPC)"
    assert sorted(names()) == ["Abbot", "Ann", "Bo", "Smith"]
    assert "tide" not in prepared.text("sheet Abbot --players")


def test_goals_that_two_copies_set_are_no_conflict(prepared):
    prepared.play(
        "backup laptop.copy \n -c laptop.copy goal add Bo Boat --need Tar \n goal add Ann Tower --need Stone"
    )
    prepared("merge laptop.copy")
    assert [(goal["number"], goal["text"]) for goal in prepared("goal show")] == [
        ("1", "Tower"),
        ("2", "Boat"),
    ]


def test_a_name_that_they_have_met_is_corrected_for_them_too_unless_in_secret(prepared, names):
    prepared.play("session start \n hit Ann Abbot --dice 1,1,1")
    assert "see the corrected name: Abbott" in " ".join(prepared("fix 4 --name Abbott")["hints"])
    assert names() == ["Ann", "Bo", "Abbott"]
    prepared("fix 4 --name Zebra --secret")
    assert names() == ["Ann", "Bo"]
