"""How an NPC takes a blow in a game of harm boxes."""

import pytest

from ledger.mechanics.sheets.bookkeeping import Set
from tests.mechanics.scenario import (
    ANN,
    FOE,
    harm,
    hit,
)


@pytest.mark.parametrize(
    ("values", "hp"),
    [
        ("", 2),
        ("hp=5", 5),
        ("toughness=feeble morale=craven", 0),
        ("toughness=able morale=zealous", 3),
        ("toughness=tough morale=motivated", 3),
        ("toughness=unnatural morale=fearless", 6),
        ("toughness=3 morale=1", 4),
    ],
)
def test_hp_is_given_or_is_toughness_plus_morale(fantasy, values, hp):
    assert fantasy.values(fantasy.add("npc", "Troll", values), "hp out") == (hp, 0)


def test_an_npc_is_out_when_its_harm_reaches_its_hp(fantasy):
    fantasy.play(hit(ANN, FOE, 4, 4, 4))
    assert (fantasy.values(FOE, "harm out"), fantasy.fate(FOE)) == ((3, 0), "")
    fantasy.play(harm(FOE, 1))
    assert (fantasy.values(FOE, "harm out"), fantasy.fate(FOE)) == ((4, 1), "down")


def test_an_npc_with_0_hp_is_out_at_the_first_harm(fantasy):
    fantasy.play(Set(FOE, "hp", "0"), harm(FOE, 1))
    assert fantasy.value(FOE, "out") == 1


@pytest.mark.parametrize("way", ["loses-something", "stunned", "condition"])
def test_an_npc_soaks_in_one_way_and_with_1_armor(fantasy, way):
    assert fantasy.play(Set(FOE, "armor", "2"), hit(ANN, FOE, 4, 4, 4, soaks=f"{way} armor")).harm == 1
    assert fantasy.values(FOE, "harm armor") == (1, 1)


@pytest.mark.parametrize(
    ("soaks", "tags", "says"),
    [
        ("stunned condition", "", "Soak less"),
        ("armor armor", "", "Soak less"),
        ("footing", "", "stunned"),
        ("armor", "ap2", "pierces"),
        ("armor", "ap", "pierces"),
    ],
)
def test_what_an_npc_cannot_soak(fantasy, soaks, tags, says):
    fantasy.play(Set(FOE, "armor", "2"))
    assert says in fantasy.says(hit(ANN, FOE, 6, 6, 6, soaks=soaks, tags=tags))


def test_ap1_leaves_an_npc_its_second_armor(fantasy):
    assert fantasy.play(Set(FOE, "armor", "2"), hit(ANN, FOE, 4, 4, 4, item="axe", soaks="armor")).harm == 2


@pytest.mark.parametrize("parts", [{"marks": "wounded"}, {"text": "gash"}])
def test_an_npc_has_no_boxes(fantasy, parts):
    assert "hit points" in fantasy.says(harm(FOE, 2, **parts))
