"""Every "+1 if" line, stakes, and the bonuses that a roll picks up by itself."""

import pytest
from msgspec.structs import replace

from ledger.dice.throws import Throw
from ledger.domain.parts import Offer, Term
from ledger.mechanics.dice import RollDice
from ledger.mechanics.moves.commands import MakeMove
from ledger.mechanics.moves.events import ChoiceOpened, Roll
from ledger.mechanics.sheets.events import Cleared, Gained, Used
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    NOW,
    Given,
    always,
    clear,
    dice,
    gain,
    hit,
    house,
    mark,
    move,
)

THREE = {"1": 1, "2": 1, "3": 1}
FOUR = {"1": 1, "2": 1, "3": 1, "4": 1}
LINES = {
    "observe": THREE,
    "manipulate": THREE,
    "assault": THREE,
    "fight": THREE,
    "evade": THREE,
    "resist": THREE,
    "overcome": THREE,
    "pursue": THREE,
    "get-answers": THREE,
    "take-a-risk": THREE,
    "abjuration": FOUR,
    "enchantment": {"1a": 1, "1b": 2, "2": 1, "3a": 1, "3b": -1, "4": 1, "5": -1},
    "farseeing": {**FOUR, "5": -1},
    "hexing": THREE,
    "high-magick": {**THREE, "4": -1},
    "malfeasance": {"1a": 1, "1b": 2, "2": 1, "3": -1},
    "tempest": {"1": 1, "3": 1},
    "summoning": FOUR,
    "warding": {"1a": 1, "1b": 2, "2": 1, "3": 1},
    "act-as-a-group": THREE,
    "heal": THREE,
    "go-to-market": FOUR,
    "rest-and-relax": {**THREE, "4a": 1, "4b": 1},
    "recover": THREE,
}


@pytest.mark.parametrize("name", LINES)
def test_each_line_of_each_move(fantasy, name):
    picks = ("1", "2") if name == "warding" else ()
    found = {line: fantasy.when(move(ANN, name, 2, *picks, ifs=line)).roll.modifier for line in LINES[name]}
    assert found == LINES[name]
    beyond = int(max(LINES[name])[0]) + (2 if name == "warding" else 1)
    assert "Its lines" in fantasy.says(move(ANN, name, 2, *picks, ifs=str(beyond)))


@pytest.mark.parametrize("name", ["scrounge", "squander-riches"])
def test_some_moves_have_no_lines(fantasy, name):
    assert fantasy.refuses(move(ANN, name, 7, ifs="1")) == "no-lines"


def test_lines_add_up_with_no_cap(fantasy):
    assert (
        fantasy.when(
            move(ANN, "enchantment", 2, ifs="true-name eyes reasonable talisman", mod=2)
        ).roll.modifier
        == 7
    )


@pytest.mark.parametrize(
    ("name", "ifs"),
    [
        ("enchantment", "1a 1b"),
        ("enchantment", "3a 3b"),
        ("malfeasance", "1a 1b"),
        ("rest", "4a 4b"),
        ("fight", "1 1"),
    ],
)
def test_a_line_counts_once(fantasy, name, ifs):
    assert "counts once" in fantasy.says(move(ANN, name, 7, ifs=ifs))


@pytest.mark.parametrize(
    ("marked", "bonus"),
    [([], 0), (["scared"], 1), (["furious"], 1), (["scared", "furious"], 1), (["confused"], 0)],
)
def test_tempest_reads_fear_and_fury_from_the_sheet(fantasy, marked, bonus):
    assert (
        fantasy.play(*(mark(BO, condition) for condition in marked), move(BO, "tempest", 2)).roll.modifier
        == bonus
    )


def test_a_line_that_counts_by_itself_cannot_be_doubled_or_faked(fantasy):
    tempest = move(BO, "tempest", 2, ifs="2")
    assert fantasy.refuses(tempest) == "does-not-apply"
    assert fantasy.play(mark(BO, "scared"), tempest).roll.modifier == 1


@pytest.mark.parametrize(("picks", "penalty"), [("12", 0), ("123", -1), ("1234", -2)])
def test_a_ward_is_harder_for_each_effect_past_two(fantasy, picks, penalty):
    assert fantasy.when(move(BO, "warding", 2, *picks)).roll.modifier == penalty


# The dice


@pytest.mark.parametrize(
    ("total", "band"), [(2, "6-"), (6, "6-"), (7, "7-9"), (9, "7-9"), (10, "10+"), (12, "10+")]
)
def test_bands(fantasy, total, band):
    assert fantasy.when(move(ANN, "take-a-risk", total)).roll.band == band


def test_dice_that_are_not_given_come_from_the_roller(fantasy):
    assert fantasy.when(move(ANN, "evade"), roller=always(6)).command.dice == Throw(
        (6, 6), 12, by_program=True
    )


@pytest.mark.parametrize(
    ("parts", "faces", "total"),
    [
        ({"advantage": True}, (1, 4, 6), 10),
        ({"disadvantage": True}, (1, 4, 6), 5),
        ({"advantage": True, "disadvantage": True}, (1, 6), 7),
    ],
)
def test_advantage_keeps_the_best_two_of_three_and_disadvantage_cancels_it(fantasy, parts, faces, total):
    assert fantasy.total(MakeMove(ANN, "take-a-risk", dice(*faces), **parts)) == total


FATE = """
extends = "apocalypse"
[moves.gamble]
name = "Gamble"
results.hit.text = "It pays."
modifiers = [
    { id = "fate", text = "fate", add = 0, total = 12, costs = [{ do = "mark", field = "stabilized" }] },
    { id = "nudge", text = "a nudge", add = 0, shift = 1 },
]
"""


def test_a_total_can_be_bought_while_its_price_can_be_paid():
    given, gamble = Given(house(FATE)), move(ANN, "gamble", 3, ifs="fate", mod=1)
    roll = given.play(gamble).roll
    assert (roll.total, roll.bought, roll.band, given.refuses(gamble)) == (12, 8, "10+", "no-room")


@pytest.mark.parametrize(
    ("thrown", "band", "advice"), [(6, "7-9", []), (7, "10+", []), (10, "10+", ["idle-shift"])]
)
def test_a_band_can_be_shifted(thrown, band, advice):
    made = Given(house(FATE)).when(move(ANN, "gamble", thrown, ifs="nudge"))
    assert (made.roll.total, made.roll.band, list(made.advice)) == (thrown, band, advice)


# Forward, ongoing and holds


def test_forward_is_a_cost_of_the_roll_that_it_helps():
    used, made, opened = Given("fantasy", Gained(ANN, "forward", 1)).then(MakeMove(ANN, "fight", dice(3, 3)))
    assert used == Cleared(ANN, "forward", 1, "spent on the roll", cost=True)
    assert made.roll == Roll(dice(3, 3), (Term(1, "forward"),), 7, "7-9")
    assert opened == ChoiceOpened(ANN, NOW, "fight", Offer("options", 1, 1))


def test_forward_goes_to_the_next_move_roll_and_to_no_other_die_and_ongoing_stays(fantasy):
    fantasy.play(
        gain(ANN, "forward", 2),
        gain(ANN, "ongoing", -1),
        RollDice("2d6", dice(1, 1)),
        move(ANN, "prepare", None, "1"),
    )
    assert fantasy.play(hit(ANN, BO, 3, 3, 3)).harm == 3
    assert [fantasy.total(move(ANN, "evade", 7)) for _ in range(3)] == [8, 6, 6]
    assert fantasy.play(clear(ANN, "ongoing"), move(ANN, "evade", 7)).roll.total == 7


def test_forward_and_ongoing_add_to_a_stat(apocalypse):
    apocalypse.play(gain(ANN, "forward"), gain(ANN, "ongoing", 2))
    assert [apocalypse.total(move(ANN, "act-under-fire", 4)) for _ in range(2)] == [4 + 1 + 1 + 2, 4 + 1 + 2]


def test_the_bonus_to_act_on_an_answer_is_spent_only_when_named(fantasy):
    using = move(ANN, "fight", 6, uses=("observe",))
    fantasy.play(move(ANN, "observe", 7))
    assert (fantasy.total(move(ANN, "fight", 6)), fantasy.total(using)) == (6, 7)
    assert "0 observe" in fantasy.says(using)


def test_each_answer_about_a_situation_is_one_bonus(apocalypse):
    apocalypse.play(move(ANN, "read-a-situation", 11, "way", "threat", "control"))
    assert apocalypse.total(move(ANN, "act-under-fire", 7)) == 8
    assert apocalypse.total(move(ANN, "act-under-fire", 7, uses=("read-a-situation",))) == 9
    assert apocalypse.value(ANN, "read-a-situation") == 2


def test_readiness_is_1_on_a_roll_and_one_to_a_roll(fantasy):
    fantasy.play(move(ANN, "prepare", None, "month"))
    assert fantasy.refuses(move(ANN, "fight", 6, uses=("readiness", "readiness"))) == "counts-once"
    assert fantasy.refuses(move(ANN, "push-yourself", uses=("readiness",))) == "no-roll"
    assert (fantasy.total(move(ANN, "fight", 6, uses=("readiness",))), fantasy.value(ANN, "readiness")) == (
        7,
        2,
    )


def test_a_hold_on_someone_is_spent_only_on_them(apocalypse):
    apocalypse.play(move(ANN, "read-a-person", 12, target=BO))
    using = move(ANN, "go-aggro", 7, uses=("read-a-person",))
    assert apocalypse.refuses(using) == "needs-target"
    assert apocalypse.refuses(replace(using, target=FOE)) == "not-enough"
    assert apocalypse.when(replace(using, target=BO)).all(Used) == [
        Used(ANN, f"read-a-person.{BO}", 1, cost=True)
    ]


@pytest.mark.parametrize(("last", "total"), [(2, 4), (8, 10)])
def test_recover_banks_1_on_7_to_9_and_empties_the_bank_otherwise(fantasy, last, total):
    fantasy.play(mark(ANN, "wounded"))
    rolls = ("recover", 7), ("fight", 7), ("recover", 7), ("recover", last), ("recover", 2)
    assert [fantasy.total(move(ANN, *roll)) for roll in rolls] == [7, 7, 8, total, 2]
    assert fantasy.value(ANN, "wounded") == 1


# Stakes


@pytest.mark.parametrize(("wealth", "bonus"), [(0, 0), (4, 0), (5, 1), (14, 2), (20, 4)])
def test_squandering_gives_1_and_1_xp_for_every_full_5_wealth(fantasy, wealth, bonus):
    assert fantasy.play(move(ANN, "squander-riches", 2, amount=wealth)).roll.modifier == bonus
    assert fantasy.values(ANN, "xp wealth") == (bonus, 20 - wealth)


@pytest.mark.parametrize(
    ("amount", "currency", "says"),
    [(21, "wealth", "has 20"), (-5, "wealth", "0 or more"), (5, "barter", "takes Wealth")],
)
def test_only_wealth_in_hand_is_squandered(fantasy, amount, currency, says):
    assert says in fantasy.says(move(ANN, "squander-riches", 7, amount=amount, currency=currency))


def test_a_move_without_a_stake_takes_none(fantasy):
    assert fantasy.refuses(move(ANN, "fight", 7, amount=1)) == "no-stake"


@pytest.mark.parametrize(
    ("barter", "thrown", "band"), [(0, 7, "7-9"), (1, 5, "6-"), (2, 5, "7-9"), (3, 7, "10+")]
)
def test_jingle_adds_the_barter_spent_which_is_gone_even_on_a_miss(apocalypse, barter, thrown, band):
    roll = apocalypse.play(move(ANN, "drop-jingle", thrown, amount=barter)).roll
    assert (roll.total, roll.band, apocalypse.values(ANN, "barter xp")) == (
        thrown + barter,
        band,
        (4 - barter, 0),
    )


def test_carousing_costs_a_hundred_and_each_more_is_plus_one(dungeon):
    dungeon.play(gain(ANN, "coin", 350))
    assert (dungeon.total(move(ANN, "carouse", 7, amount=200)), dungeon.value(ANN, "coin")) == (9, 50)


def test_where_high_is_bad_advantage_keeps_the_low_dice(apocalypse):
    assert apocalypse.total(MakeMove(ANN, "suffer-harm", dice(1, 4, 6), advantage=True)) == 1 + 4
