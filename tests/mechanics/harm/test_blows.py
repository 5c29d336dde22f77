"""What blows have in common in all three styles of harm, and the effects that deal and heal them."""

import pytest

from ledger.dice.throws import Throw
from ledger.mechanics.harm.commands import Heal, Hit
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.sheets.events import FieldSet, Gained
from tests.mechanics.scenario import ANN, BO, FOE, NOW, Given, dice, harm, hit, house, move

SPELLS = """
extends = "{game}"
[moves.zap]
name = "Zap"
roll = false
results.always.effects = [{{ do = "inflict", amount = 3, who = "target" }}]
[moves.sear]
name = "Sear"
roll = false
results.always.effects = [{{ do = "inflict", amount = 3, ap = true }}]
"""


@pytest.mark.parametrize("game", ["fantasy", "apocalypse", "dungeon-world"])
def test_what_no_style_allows(game):
    given = Given(game)
    assert given.refuses(hit(ANN, ANN)) == "themself"
    assert given.refuses(harm(ANN, -1)) == given.refuses(harm(ANN, 2, dice=dice(2))) == "bad-amount"
    assert given.refuses(harm(ANN)) == "no-blow"
    assert given.refuses(harm(given.add("place", "Mill"), 1)) == "not-a-creature"


def test_a_game_may_have_no_harm():
    given = Given(house('name = "Tea"\nmoves.sip = { name = "Sip", results.hit.text = "Good." }'))
    assert {given.refuses(command) for command in (hit(ANN, FOE), harm(ANN, 1), Heal(ANN, 1))} == {
        "no-harm-rules"
    }


def test_with_boxes_healing_is_a_move(fantasy):
    assert fantasy.refuses(Heal(ANN, 1)) == "healing-is-a-move"


@pytest.mark.parametrize("game", ["apocalypse", "dungeon-world"])
def test_armor_counts_against_a_moves_harm_unless_it_is_pierced(game):
    given = Given(house(SPELLS.format(game=game)), FieldSet(BO, "armor", 1))
    zapped, seared = (
        given.when(command).first(HarmSuffered) for command in (move(ANN, "zap", target=BO), move(BO, "sear"))
    )
    assert [(taken.who, taken.harm, taken.by) for taken in (zapped, seared)] == [(BO, 2, ANN), (BO, 3, "")]


def test_a_pc_with_boxes_chooses_how_to_take_a_moves_harm():
    given = Given(house(SPELLS.format(game="fantasy")), move(ANN, "zap", target=BO))
    assert given.value(BO, "roughed-up") == 0
    assert given.when(harm(BO, soaks="grip")).harm == 2


def test_a_blow_on_a_pc_waits_and_one_on_an_npc_lands():
    middle = Throw((2, 4, 5), 4)
    struck = BlowStruck(ANN, NOW, 4, FOE, expression="m[3d6]", dice=middle, waits=True)
    assert Given("fantasy").then(Hit(FOE, ANN, dice=middle)) == [struck]
    assert Given("fantasy").then(Hit(ANN, FOE, dice=middle))[1:] == [
        HarmSuffered(FOE, NOW, 4, ANN),
        Gained(FOE, "harm", 4),
    ]


def test_a_blow_on_a_pc_waits_until_it_is_settled(fantasy):
    assert (fantasy.play(hit(FOE, BO, 1, 2, 3)).harm, fantasy.value(BO, "roughed-up")) == (4, 0)
    assert fantasy.play(harm(BO, soaks="grip")).harm == 3
    assert (fantasy.values(BO, "roughed-up wounded"), fantasy.refuses(harm(BO))) == ((3, 0), "no-blow")


def test_the_latest_blow_is_settled_unless_another_is_named(fantasy):
    first = fantasy.play(hit(ANN, BO, 1, 1, 1))
    fantasy.play(hit(ANN, BO, 2, 2, 2))
    assert (fantasy.when(harm(BO)).harm, fantasy.when(harm(BO, on=first.number)).harm) == (2, 1)


def test_a_blow_of_nothing_or_with_its_soaks_does_not_wait(fantasy):
    fantasy.play(hit(ANN, BO, 1, 1, 1, mod=-1), hit(ANN, BO, 2, 2, 2, soaks="grip"))
    assert (fantasy.state.blows, fantasy.value(BO, "roughed-up")) == ((), 1)


@pytest.mark.parametrize(
    ("expression", "taken"), [("w[3d6]", 1), ("m[3d6]", 3), ("b[3d6]", 5), ("w[3d6]+1", 2)]
)
def test_harm_from_the_world(fantasy, expression, taken):
    assert fantasy.when(harm(BO, expression, dice=dice(5, 1, 3))).harm == taken


@pytest.mark.parametrize(
    ("count", "parts", "bonus"),
    [
        (4, {}, 2),
        (4, {"others": (BO,)}, 1),
        (2, {"others": (BO,)}, 0),
        (1, {"others": (BO,)}, -1),
        (4, {"allies": (BO,)}, 1),
    ],
)
def test_all_the_targets_are_one_side(fantasy, count, parts, bonus):
    gang = fantasy.add("npc", "Gang", f"count={count}")
    assert fantasy.when(hit(gang, ANN, 3, 3, 3, **parts)).harm == 3 + bonus


def test_an_ally_of_the_attackers_sort_attacks(fantasy):
    assert fantasy.when(hit(ANN, FOE, 3, 3, 3, allies=(BO,))).harm == 3 - 1 + 1


def test_each_target_takes_the_whole_blow_at_their_own_size(fantasy):
    blows = fantasy.when(hit(ANN, BO, 5, 5, 5, others=(FOE,))).all(BlowStruck)
    assert [(blow.who, blow.harm) for blow in blows] == [(BO, 5 - 1), (FOE, 5 - 1 - 1)]


def test_between_pcs_an_ally_is_the_attackers(fantasy):
    assert fantasy.when(hit(ANN, BO, 3, 3, 3, allies=(fantasy.add("pc", "Cy"),))).harm == 3 + 1


@pytest.mark.parametrize(
    ("changes", "also"), [({"value": "3"}, {"dice": None}), ({"value": "1d6+1"}, {}), ({"by": FOE}, {})]
)
def test_harm_that_is_fixed_to_a_number_loses_its_dice(changes, also):
    assert harm(ANN, "1d6", dice=dice(4)).follows_from(changes) == also
