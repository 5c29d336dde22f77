"""Adding, renaming, owning and retiring."""

import pytest

from ledger.domain import ids
from ledger.mechanics.characters.cast import Add, Own, Rename, Retire
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed
from ledger.mechanics.sheets.events import FieldSet
from tests.mechanics.scenario import ANN, BO, FOE, NOW, Given, gain, hit, mark, move


def test_a_character_takes_their_id_from_the_entry_that_adds_them():
    assert Given("fantasy").then(Add("npc", "Wolf", (("hp", "3"),))) == [
        CharacterAdded(f"@{NOW}", "npc", "Wolf"),
        FieldSet(f"@{NOW}", "hp", 3),
    ]


def test_a_new_pc(fantasy):
    cy = fantasy.add("pc", "Cy")
    assert fantasy.values(cy, "xp wealth supplies harm-die size") == (0, 0, 0, "middle", "standard")


def test_a_second_wave_of_copies_is_numbered_on_from_the_first(fantasy):
    fantasy.play(Add("npc", "Rat", copies=2))
    added = fantasy.when(Add("npc", "Rat", copies=2)).all(CharacterAdded)
    assert [event.name for event in added] == ["Rat 3", "Rat 4"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Add("pc", "ANN"), "name-taken"),
        (Add("pc", "Cy", (("luck", "1"),)), "unknown"),
        (Add("gang", "Raiders"), "unknown"),
        (Add("npc", "Rat", copies=0), "bad-amount"),
        (Add("npc", "Rat", playbook="warden"), "no-playbook"),
        (Rename(ANN, "bo"), "name-taken"),
        (Own(ANN, BO), "not-ownable"),
        (Own(FOE, FOE), "not-ownable"),
        (Retire(ids.PARTY), "the-party"),
    ],
)
def test_what_is_refused(fantasy, command, code):
    assert fantasy.refuses(command) == code


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("", "no-name"),
        ("@9", "bad-name"),
        ("#1", "bad-name"),
        ("a\x1b[31m", "bad-name"),
        ("x" * 81, "too-large"),
    ],
)
def test_names_that_could_not_be_typed_again_are_refused(fantasy, name, code):
    assert fantasy.refuses(Add("pc", name)) == fantasy.refuses(Rename(ANN, name)) == code


def test_a_name_can_be_respelt(fantasy):
    assert fantasy.then(Rename(ANN, "ANN")) == [CharacterRenamed(ANN, "ANN")]


def test_hx_follows_a_rename(apocalypse):
    apocalypse.play(Rename(ANN, "Gritch"), gain(BO, "hx.Gritch"))
    assert apocalypse.value(BO, f"hx.{ANN}") == 3


def test_a_gang_has_one_owner_at_a_time(apocalypse):
    wolves = apocalypse.add("gang", "Wolves", owner=ANN)
    assert apocalypse.refuses(Own(ANN, wolves)) == "themself"
    apocalypse.play(Own(BO, wolves), Rename(wolves, "Dogs"))
    assert (apocalypse.lines(ANN, "owns"), apocalypse.lines(BO, "owns")) == ({}, {"Dogs": ""})


def test_the_retired_do_not_act_and_free_their_name(fantasy):
    fantasy.play(Retire(BO))
    assert fantasy.refuses(mark(BO, "xp")) == fantasy.refuses(Retire(BO)) == "retired"
    assert (fantasy.value(BO, "supplies"), fantasy.value(fantasy.add("pc", "Bo"), "supplies")) == (2, 0)


def test_what_waited_for_the_retired_goes_with_them(fantasy):
    fantasy.play(move(BO, "fight", 7), hit(FOE, BO, 1, 1, 1), Retire(BO))
    assert (fantasy.state.choices, fantasy.state.blows) == ({}, ())


def test_a_value_given_again_counts_in_its_later_place(fantasy):
    assert fantasy.value(fantasy.add("clock", "Fuse", "ticks=1 segments=8 ticks=8"), "ticks") == 8


def test_the_party_belongs_to_nobody(fantasy):
    assert fantasy.refuses(Own(ANN, ids.PARTY)) == "not-ownable"
