"""The world and the party, brought in from another copy whose entries are numbered otherwise."""

import shutil

import pytest

from tests.world.reading import each, notes_on


@pytest.fixture
def merged(trio, monkeypatch):
    """Plays some lines here and some on a laptop, and merges the laptop's in."""

    def play(here, there):
        shutil.copy("vale.pbta", "laptop")
        trio.play(here)
        with monkeypatch.context() as patch:
            patch.setenv("PBTA_CAMPAIGN", "laptop")
            trio.play(there)
        trio("merge laptop")
        return trio

    return play


def test_copies_and_blows_on_them_keep_their_targets(merged):
    vale = merged(
        "add npc Bat --copies 3",
        "add npc Rat --copies 3 --set hp=6 \n hit Bryn,Ila 'Rat 2,Rat 3' --dice 1,1,1 \n harm 'Rat 3' 1",
    )
    assert each(vale, "harm", "Rat 1", "Rat 2", "Rat 3", "Bat 2", "Bat 3") == [0, 1, 2, 0, 0]


def test_an_entry_of_several_steps_comes_with_its_fix(merged):
    vale = merged("gain party wealth 1", "add pc Dara \n gain everyone xp \n fix last --amount 2")
    assert each(vale, "xp", "Bryn", "Dara") == [2, 2]


def test_everyone_stays_those_who_were_meant(merged):
    vale = merged("add pc Dara", "mark everyone xp")
    assert each(vale, "xp", "Bryn", "Dara") == [1, 0]


def test_both_copies_fill_the_one_purse_and_calendar(merged):
    vale = merged("gain party wealth 2 \n time 1 day", "gain party wealth 3 \n time 2 days")
    assert (vale.get("party", "wealth"), vale("time")["calendar"][:6]) == (5, "3 days")


def test_a_note_keeps_its_subject_and_its_reader(merged):
    vale = merged(
        "add pc Eve \n add npc Cat", "add pc Dara \n add npc Spy \n note Whispered --about Spy --to Dara"
    )
    assert notes_on(vale, "Spy", "--as Dara") == ["Whispered"]
    assert "Whispered" not in vale.text("log --as Eve")


def test_an_absence_noted_in_both_counts_once(merged):
    vale = merged("session absent Dana", "note Rain \n session absent Dana")
    assert vale.text("log").count("Bryn is absent") == 1
