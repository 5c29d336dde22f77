"""Picking options, with the move or after it."""

import pytest

from ledger.domain.parts import Offer
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.moves.events import ChoiceOpened, OptionPicked
from ledger.mechanics.sheets.events import FieldSet, Gained
from ledger.mechanics.story.sessions import EndSession
from tests.mechanics.scenario import ANN, BO, FOE, Given, dice, house, mark, move, pick


def test_the_last_pick_closes_the_choice_and_another_is_refused():
    given = Given("fantasy", ChoiceOpened(ANN, 9, "scrounge", Offer("options", 1, 1)))
    assert given.then(pick("wealth")) == [
        Gained(ANN, "wealth", 1),
        OptionPicked(ANN, 9, "options", "wealth", "1 Wealth"),
    ]
    assert given.refuses(pick("wealth", "wealth")) == "pick-too-many"


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (move(ANN, "fight", 10, "blow", "blow"), "picked already"),
        (move(ANN, "fight", 7, "blow", "defend"), "allows 1"),
        (move(ANN, "fight", 6, "blow"), "allows 0"),
        (move(ANN, "fight", 7, "5"), "1 blow"),
        (pick("1"), "No choice is open"),
    ],
)
def test_what_cannot_be_picked(fantasy, command, says):
    assert says in fantasy.says(command)


def test_one_ruling_covers_one_pick_too_many(fantasy):
    ruled = fantasy.when(move(ANN, "fight", 7, "blow", "defend"), force=True).overruled
    assert (
        fantasy.refuses(move(ANN, "fight", 7, "blow", "defend", "position"), rulings=ruled) == "pick-too-many"
    )


def test_a_choice_waits_while_others_act_and_a_bare_pick_is_for_the_latest(fantasy):
    fight, evade = (fantasy.play(made).number for made in (move(ANN, "fight", 10), move(BO, "evade", 7)))
    assert fantasy.when(pick("position")).command.on == evade
    fantasy.play(pick("blow", on=fight))
    assert {entry: choice.picks for entry, choice in fantasy.state.choices.items()} == {fight: 1, evade: 1}
    assert fantasy.refuses(pick("blow", on=fight)) == "picked-already"


def test_a_choice_from_before_the_session_ended_has_to_be_named(fantasy):
    fight = fantasy.play(move(ANN, "fight", 7)).number
    fantasy.play(EndSession())
    assert fantasy.refuses(pick("blow")) == "no-choice"
    assert fantasy.when(pick("blow", on=fight)).first(OptionPicked).option == "blow"


@pytest.mark.parametrize(("thrown", "least", "most"), [(10, 0, 1), (8, 1, 2)])
def test_resist_can_leave_picks_unmade(fantasy, thrown, least, most):
    offer = fantasy.play(move(ANN, "resist", thrown)).first(ChoiceOpened).offer
    assert (offer.least, offer.most) == (least, most)
    fantasy.play(pick("none"))
    assert fantasy.state.choices == {}


def test_the_limit_on_open_choices_spares_those_that_change_a_sheet(fantasy, monkeypatch):
    monkeypatch.setattr("ledger.domain.limits.OPEN_CHOICES", 2)
    made = [
        fantasy.play(move(ANN, name, 7)).number for name in ("scrounge", "fight", "fight", "fight", "fight")
    ]
    assert list(fantasy.state.choices) == [made[0], *made[-2:]]


@pytest.mark.parametrize(
    ("game", "name", "reminder"),
    [("fantasy", "manipulate", "Push Yourself"), ("apocalypse", "seduce-or-manipulate", "Act Under Fire")],
)
@pytest.mark.parametrize(
    ("thrown", "picks", "reply", "xp", "is_pressed"),
    [
        (10, [], "go-along", 1, False),
        (10, [], "refuse", 0, True),
        (7, ["carrot"], "go-along", 1, False),
        (7, ["carrot"], "refuse", 0, False),
        (7, ["stick"], "go-along", 0, False),
        (7, ["stick"], "refuse", 0, True),
    ],
)
def test_a_pc_marks_xp_for_going_along_or_is_pressed_for_refusing(
    game, name, reminder, thrown, picks, reply, xp, is_pressed
):
    given = Given(game, move(ANN, name, thrown, *picks, target=BO))
    assert given.value(BO, "xp") == 0
    advice = given.play(pick(reply)).advice
    assert (given.value(BO, "xp"), given.value(ANN, "xp"), reminder in advice.get("reminder", "")) == (
        xp,
        0,
        is_pressed,
    )


@pytest.mark.parametrize(
    ("target", "thrown", "offer"),
    [
        (FOE, 6, (0, "")),
        (FOE, 7, (0, "")),
        (FOE, 10, (0, "")),
        (ANN, 6, (0, "")),
        (ANN, 7, (1, "carrot stick")),
    ],
)
def test_the_target_decides_which_seduction_is_played(apocalypse, target, thrown, offer):
    apocalypse.play(move(BO, "seduce-or-manipulate", thrown, target=target))
    assert apocalypse.offer() == offer


@pytest.mark.parametrize(
    ("command", "found"),
    [
        (pick("supplies", "wealth"), (3, 1, 6)),
        (pick("1", "1"), (4, 0, 6)),
        (pick("2", "2"), (2, 2, 6)),
        (pick("gear", dice=dice(4)), (2, 0, 2)),
        (pick("gear:1", "gear:2"), (2, 0, 3)),
        (pick("gear", "gear", dice=dice(5, 6)), (2, 0, 0)),
    ],
)
def test_scrounging(fantasy, command, found):
    fantasy.play(GetItem(BO, "frame-pack"), mark(BO, "gear", 6), move(BO, "scrounge", 10), command)
    assert fantasy.values(BO, "supplies wealth gear") == found


def test_a_picks_die_must_be_a_d6_that_is_needed(fantasy):
    fantasy.play(move(BO, "scrounge", 10))
    assert "can't show 7" in fantasy.says(pick("gear", dice=dice(7)))
    assert "fewer dice" in fantasy.says(pick("wealth", dice=dice(3)))


HAGGLE = """
extends = "apocalypse"
[moves.haggle]
name = "Haggle"
stat = "hard"
results.hit.pick = 1
[[moves.haggle.options]]
id = "cash"
text = "Cash"
effects = [{ do = "gain", field = "barter", amount = "total() + stat()" }]
"""


def test_a_later_pick_reads_the_roll_that_it_is_for():
    given = Given(house(HAGGLE), FieldSet(ANN, "hard", 2), move(ANN, "haggle", 6), pick("cash"))
    assert given.value(ANN, "barter") == 8 + 2
