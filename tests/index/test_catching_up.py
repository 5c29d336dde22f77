"""The index follows the log, and does no more work for that than it must."""

import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.mechanics.characters.cast import Rename
from projections.index import projector, reading, rows, search
from tests.driver import ROOT
from tests.index import oracle

FROZEN = sorted(ROOT.glob("tests/frozen/*/*.pbta"))


@pytest.fixture
def worded(monkeypatch):
    """The numbers of the entries whose rows are made."""
    numbers, rows_of = [], rows.rows_of

    def noting(narrator, linker, entry, place):
        numbers.append(entry.number)
        return rows_of(narrator, linker, entry, place)

    monkeypatch.setattr(projector, "BATCH", 1)
    monkeypatch.setattr(rows, "rows_of", noting)
    return numbers


def found(pbta, words):
    return [entry["entry"] for entry in pbta(f"find {words}")["entries"]]


def column(pbta, sql, *flags):
    return [value for row in pbta(["query", sql, *flags]) for value in row.values()]


@pytest.mark.parametrize("flags", ["", "--players"])
@pytest.mark.parametrize(
    ("lines", "redone"),
    [
        ("note Rain", [12]),
        ("gain Bryn wealth 1 \n roll Ila fight --dice 3,3", [12, 13]),
        ("session end \n session start", [12, 13]),
        ("undo", [11, 12]),
        ("fix 10 --amount 2", [10, 11, 12]),
        ("gain Bryn xp --after 10", [10, 12, 11]),
        ("add npc Odo", [6, 12]),
        ("rename Ogre Grom", [4, 7, 12]),
    ],
)
def test_only_what_is_stale_is_done_again(vale, worded, lines, redone, flags):
    vale.play("""
        note Odo has the boat
        gain Ogre hp 1
        note Fog
        roll Bryn fight --dice 6,6
        gain Bryn wealth 3
        gain Ila wealth 4
    """)
    assert found(vale, f"fog {flags}") == [8]
    worded.clear()
    vale.play(lines)
    assert worded == []
    assert found(vale, f"fog {flags}") == found(vale, f"fog {flags}") == [8]
    assert worded == redone


def test_an_old_entry_takes_a_new_name(vale):
    vale("roll Bryn fight --dice 6,6")
    assert found(vale, "brynhild") == []
    vale("rename Bryn Brynhild")
    assert found(vale, "brynhild") == [2, 6, 7]
    assert column(vale, "select who from rolls union select who from changes where entry = 2") == ["Brynhild"]


def test_an_old_note_links_to_a_new_name(vale):
    vale("note We owe Tarn a boat")
    assert column(vale, "select who from mentions") == []
    vale("add npc 'Odo Tarn'")
    assert column(vale, "select who from mentions") == ["Odo Tarn"]
    assert found(vale, "odo") == [6, 7]
    vale("add npc 'Mira Tarn'")  # part of a name must fit only one
    assert column(vale, "select who from mentions") == []


def test_an_old_note_is_unlinked_when_a_name_turns_out_to_be_a_places(vale):
    vale.play("note Tarn is cold \n add npc 'Black Tarn'")
    assert column(vale, "select who from mentions") == ["Black Tarn"]
    vale("fix 7 --kind place")
    assert column(vale, "select who from mentions") == []


def test_the_players_old_entries_follow_a_reveal_and_a_hide(vale):
    vale.play("add npc Wisp --secret \n roll Bryn fight --dice 6,6 --target Wisp --open")
    asked = "select target from rolls", "--players"
    assert column(vale, *asked) == ["someone"]
    vale("reveal Wisp")
    assert column(vale, *asked) == ["Wisp"]
    vale("undo")
    assert column(vale, *asked) == ["someone"]


def test_old_entries_and_why_follow_adopted_rules(vale):
    vale("gain Bryn wealth 2")
    assert found(vale, "florins") == []
    Path("coin.toml").write_text('[fields.pc]\nwealth = { name = "florins", default = 7 }\n')
    vale("ruleset adopt coin.toml --add")
    assert 6 in found(vale, "florins")
    assert [(step["entry"], step["value"]) for step in vale("why Ila wealth")] == [(7, 7)]


def test_an_undone_entry_follows_a_later_spelling_that_was_undone_too(vale):
    vale.play("key Bryn hope Hoping \n remove Bryn hope \n undo \n undo")
    asked = "select summary from entries where entry = 7"
    assert column(vale, asked) == ["hope leaves Bryn's sheet"]
    vale.play("key Bryn HOPE Hoping \n undo")
    assert column(vale, asked) == [vale("show 7")["headline"]] == ["HOPE leaves Bryn's sheet"]


def test_another_copy_in_the_files_place(vale):
    shutil.copy("vale.pbta", "spare")
    vale("note Fog")
    assert found(vale, "fog") == [6]
    shutil.copy("spare", "vale.pbta")
    assert found(vale, "fog") == []
    vale("note Fog")
    assert found(vale, "fog") == [6]
    shutil.copy("spare", "vale.pbta")
    vale.play("note Rain \n note Fog")
    assert (found(vale, "rain"), found(vale, "fog")) == ([6], [7])


def test_a_new_version_of_the_program_builds_it_again(vale, worded, monkeypatch):
    assert found(vale, "ogre") == [4]
    monkeypatch.setattr(reading, "_PROGRAM", 0)
    assert found(vale, "ogre") == [4]
    assert worded == [1, 2, 3, 4, 5] * 2


def test_staged_entries_are_found_and_not_kept(vale, worded):
    with Campaign.open("vale.pbta") as campaign:

        def rehearse():
            campaign.submit(Rename("Ogre", "Grom"))
            return [account.entry for account in search.find(campaign.view(), "grom").entries]

        assert campaign.transaction(rehearse, dry_run=True) == [4, 6]
    worded.clear()
    assert (found(vale, "grom"), worded) == ([], [])


def test_a_script_in_the_past_leaves_no_story_cut_short(vale):
    vale.play("note Fog \n note Snow")
    Path("late.play").write_text("find fog\nnote Hail\nfind hail\n")
    assert "Hail" in vale.text("run late.play --after 6")
    assert column(vale, "select text from entries where kind = 'note' order by place") == [
        "Fog",
        "Hail",
        "Snow",
    ]


def test_a_script_can_search_the_campaign_that_it_begins(pbta):
    Path("new.play").write_text("new Vale --game fantasy\nnote Fog\nfind fog\n")
    pbta.text("run new.play")
    assert found(pbta, "fog") == [2]


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
@pytest.mark.parametrize("players", [False, True])
def test_the_campaigns_of_every_format_are_indexed(path, players):
    with Campaign.open(shutil.copy(path, "frozen.pbta")) as campaign:
        view = campaign.view(players=players)
        oracle.check_searches(view, oracle.words_said(view)[::60])
        oracle.check_why(view, lambda asked: asked[::25])


@pytest.mark.parametrize(
    ("words", "entries"),
    [("iron_key", [6]), ("key", []), ("湯屋", [7]), ("屋 zoe", [7]), ("'NEAR OR'", [8]), ("bells", [8])],
)
def test_what_full_text_search_would_read_otherwise(vale, words, entries):
    vale.play("note The iron_key \n note Zoë、古い湯屋へ \n note 'A bell, near or far'")
    assert found(vale, words) == entries


def test_the_log_finds_any_text_as_it_is(vale):
    vale.play("note '50% of it' \n note '500 of them'")
    assert [entry["entry"] for entry in vale("log --text '0% OF'")] == [6]


def test_why_knows_that_the_retired_keep_their_holds(pbta):
    pbta.play("""
        new Crew --game apocalypse
        add pc Ana
        gain Ana read-a-person 2
        retire Ana
        add pc Marie
        gain Marie read-a-person 1
        scene Two
    """)
    assert [(step["entry"], step["value"]) for step in pbta("why Ana read-a-person")] == [(3, 2)]


def test_a_roll_that_a_filter_leaves_out_still_ends_a_reroll(vale):
    vale.play("roll Bryn fight --dice 1,1 \n undo \n roll Bryn fight --dice 6,6")
    vale("roll Bryn fight --dice 5,5 --about zeppelin")
    (found,) = vale("log --text zeppelin")
    assert not found["rerolls"]
    vale.play("undo \n roll Bryn fight --dice 4,4 --about zeppelin")
    assert vale("log --text zeppelin")[-1]["rerolls"] == found["entry"]
