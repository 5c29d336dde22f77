"""Bonds and keys, and the move that reviews them at the end of a session."""

import pytest

from ledger.mechanics.bonds import AddBond, AddKey
from ledger.mechanics.characters.cast import Rename, Retire
from ledger.mechanics.sheets.events import FeatureWritten
from ledger.mechanics.story.sessions import EndSession
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    START,
    move,
    pick,
)


@pytest.fixture
def bonded(fantasy):
    fantasy.play(
        AddBond(ANN, "bo", "I owe her"),
        AddBond(ANN, "Marrowmere", "It is home"),
        AddKey(ANN, "Oathkeeper"),
        AddKey(BO, "Debtor"),
    )
    return fantasy


def review(*picks):
    return move(ANN, "end-of-session", None, *picks)


def test_a_bond_with_a_character_refers_to_them(fantasy):
    entry = fantasy.when(AddBond(ANN, "foe", "It spared me"))
    assert entry.events == (FeatureWritten(ANN, f"bond:{FOE}", "bond", text="It spared me", subject=FOE),)
    assert entry.command.subject == FOE


def test_a_subject_in_words_stays_so_though_someone_has_that_name(fantasy):
    assert fantasy.then(AddBond(ANN, "Foe", "A rumour", in_words=True)) == [
        FeatureWritten(ANN, "bond:foe", "bond", "Foe", "A rumour")
    ]


def test_a_second_bond_that_is_overruled_replaces_the_first(bonded):
    bonded.add("place", "Marrowmere")
    bonded.play(AddBond(ANN, "Marrowmere", "It burned"), force=True)
    assert [bond.text for bond in bonded.sheet(ANN).features_of("bond")] == ["I owe her", "It burned"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (AddBond(ANN, "ann", "Vain"), "themself"),
        (AddBond(ANN, "Bo", " "), "empty"),
        (AddBond(ANN, "a=b", "Odd"), "bad-name"),
    ],
)
def test_what_is_no_bond(fantasy, command, code):
    assert fantasy.refuses(command) == code


@pytest.mark.parametrize("command", [AddBond(ANN, BO, "Kin"), AddKey(ANN, "Coward")])
def test_a_game_without_bonds_has_neither(apocalypse, command):
    assert apocalypse.refuses(command) == "no-module"


def test_each_bond_acted_on_marks_1_xp(bonded):
    bonded.play(review("acted:Bo", "acted:marr"))
    assert (bonded.value(ANN, "xp"), bonded.state.choices) == (2, {})


def test_a_rewritten_bond_keeps_its_subject(bonded):
    bonded.play(review("rewrite:bo=We are even"))
    assert bonded.lines(ANN, "bond") == {"Bo": "We are even", "Marrowmere": "It is home"}


def test_a_bond_follows_its_subject_through_a_rename(bonded):
    bonded.play(Rename(BO, "Isolde"))
    assert bonded.refuses(AddBond(ANN, "Isolde", "Twice")) == "bond-exists"
    bonded.play(review("acted:Bo", "rewrite:Isolde=She has changed"))
    assert bonded.lines(ANN, "bond") == {"Isolde": "She has changed", "Marrowmere": "It is home"}


def test_a_new_bond_costs_1_xp(bonded):
    bonded.play(review("acted:Bo", "bond:The bell=It calls me"))
    assert (bonded.lines(ANN, "bond")["The bell"], bonded.value(ANN, "xp")) == ("It calls me", 0)


@pytest.mark.parametrize("new", ["Bulwark", "Magpie"])
def test_a_key_is_traded_for_one_from_any_playbook(bonded, new):
    bonded.play(review(f"key:oath={new[:3]}"))
    assert list(bonded.lines(ANN, "key")) == [new]


def test_a_retired_characters_key_is_free(bonded):
    bonded.play(Retire(BO), review("key:Oathkeeper=Debtor"))
    assert list(bonded.lines(ANN, "key")) == ["Debtor"]


@pytest.mark.parametrize(
    ("picks", "says"),
    [
        (["acted:Bo", "acted:bo"], "picked already"),
        (["acted:Foe"], "no bond of Ann's"),
        (["acted"], "acted:SUBJECT"),
        (["rewrite:Foe=New"], "no bond of Ann's"),
        (["rewrite:Bo"], "rewrite:subject=text"),
        (["bond:Foe=He scares me"], "0 XP"),
        (["acted:Bo", "bond:Bo=Again"], "already has a bond"),
        (["acted:Bo", "acted:Marrowmere", "bond:X=x", "bond:Y=y"], "picked already"),
        (["key:Oathkeeper=Debtor"], "Bo already has"),
        (["key:Oathkeeper=Oathkeeper"], "Ann already has"),
        (["key:Oathkeeper=Magpie", "key:Magpie=Horizon"], "picked already"),
    ],
)
def test_the_limits_on_bonds_and_keys(bonded, picks, says):
    assert says in bonded.says(review(*picks))


def test_the_move_is_made_once_a_session(bonded):
    made = bonded.play(review("acted:Bo"))
    assert bonded.refuses(review("acted:Bo")) == "made-already"
    assert bonded.refuses(pick("acted:Marrowmere", on=made.number)) == "no-picks-left"
    bonded.play(EndSession(), START, review("acted:Bo"))
    assert bonded.value(ANN, "xp") == 2


def test_a_slip_for_a_printed_key_is_refused_and_a_key_of_ones_own_is_not(fantasy):
    assert "Did you mean Oathkeeper?" in fantasy.says(AddKey(ANN, "Oathkeper"))
    assert list(fantasy.when(AddKey(ANN, "Coward")).advice) == ["unprinted-key"]
    assert fantasy.when(AddKey(ANN, "Oathkeper", "Mark XP when you feast.")).advice == {}
