"""What a blow is struck with, and what its tags add."""

import pytest

from ledger.mechanics.harm.events import BlowStruck
from ledger.mechanics.inventory.getting import GetItem
from ledger.rulesets.model import Item
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    hit,
)


@pytest.mark.parametrize(
    ("item", "tags", "sides", "total"),
    [
        ("sword", "", "", 3),
        ("polearm", "", "", 4),
        ("club", "", "", 2),
        ("shield", "", "", 2),
        ("powder grenade", "", "", 4),
        ("", "+1harm", "", 4),
        ("", "-1harm", "", 2),
        ("polearm", "+1harm", "", 4),
        ("mace", "no-room", "", 2),
        ("sword", "no-room", "", 3),
        ("", "no-room heavy", "", 2),
        ("sword", "cant-cut", "", 2),
        ("mace", "cant-cut", "", 3),
        ("greatsword", "no-room cant-cut", "", 2),
        ("", "area", "", 3),
        ("", "area", "count=5", 4),
        ("powder grenade", "", "count=5", 5),
        ("", "", "amorphous=1", 2),
        ("", "amorphous", "", 2),
        ("", "area", "amorphous=1", 3),
    ],
)
def test_what_tags_make_of_a_3(fantasy, item, tags, sides, total):
    wolf, bear = (fantasy.add("npc", name, sides) for name in ("Wolf", "Bear"))
    assert fantasy.when(hit(wolf, bear, 3, 3, 3, item=item, tags=tags)).harm == total


def test_area_counts_against_several_targets(fantasy):
    assert fantasy.when(hit(ANN, BO, 3, 3, 3, tags="area", others=(FOE,))).first(BlowStruck).harm == 3 - 1 + 1


def test_the_situation_adds_what_the_gm_says(fantasy):
    assert fantasy.when(hit(ANN, BO, 3, 3, 3, mod=2)).harm == 5


def test_a_weapon_not_carried_and_a_bow_with_no_arrows_warn(fantasy):
    shot = hit(ANN, BO, 1, 1, 1, item="bow")
    assert fantasy.when(shot).advice["not-carried"] == "Ann does not carry the bow."
    assert fantasy.play(GetItem(ANN, "bow"), shot).advice == {"lacks-item": "Ann carries no ammunition."}
    assert fantasy.play(GetItem(ANN, "arrows"), shot).advice == {}


def test_a_tag_that_means_nothing_to_the_weapon_warns(fantasy):
    assert "idle-tag" in fantasy.when(hit(FOE, BO, 1, 1, 1, item="sword", tags="no-room")).advice


def test_a_carried_weapon_answers_to_part_of_its_name(fantasy):
    assert fantasy.play(GetItem(ANN, "heavy crossbow"), hit(ANN, BO, 3, 3, 3, item="crossbow")).harm == 4


def test_a_bow_is_not_the_bowl_in_the_pack(fantasy):
    assert (
        fantasy.play(GetItem(ANN, "bowl & spoon"), hit(ANN, FOE, 3, 3, 3, item="bow")).command.item == "bow"
    )


def test_a_weapon_of_ones_own_deals_its_tag(apocalypse):
    apocalypse.play(
        GetItem(ANN, "magnum", custom=Item(tags=("3-harm", "loud"))), hit(ANN, FOE, item="magnum")
    )
    assert apocalypse.value(FOE, "harm") == 3
