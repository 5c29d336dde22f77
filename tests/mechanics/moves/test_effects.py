"""What moves gain, spend, lose, mark, clear and set."""

import pytest

from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.events import Gained, Marked
from ledger.mechanics.story.sessions import EndSession
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    START,
    Given,
    always,
    clear,
    dice,
    harm,
    house,
    mark,
    move,
    only,
    pick,
    trait,
)

# Gaining


@pytest.mark.parametrize(("thrown", "bonus", "insight"), [(6, 0, 0), (7, 1, 0), (10, 1, 2)])
def test_observe_gives_a_bonus_on_a_hit_and_insight_on_10(fantasy, thrown, bonus, insight):
    fantasy.play(move(ANN, "observe", thrown))
    assert fantasy.values(ANN, "observe insight forward") == (bonus, insight, 0)


@pytest.mark.parametrize(("time", "held"), [("day", 1), ("week", 2), ("month", 3)])
def test_prepare_holds_readiness(fantasy, time, held):
    fantasy.play(move(ANN, "prepare", None, time))
    assert fantasy.value(ANN, "readiness") == held


@pytest.mark.parametrize(
    ("name", "hold", "held"), [("tempest", "power", [0, 2, 1, 1]), ("summoning", "command", [0, 3, 2, 2])]
)
def test_a_new_hold_replaces_the_old_and_a_miss_leaves_it(fantasy, name, hold, held):
    for thrown, expected in zip((6, 10, 7, 6), held, strict=True):
        fantasy.play(move(BO, name, thrown))
        assert fantasy.value(BO, hold) == expected


def naming_bo(option):
    return move(ANN, "end-of-session", None, option, target=BO)


@pytest.mark.parametrize(
    ("before", "option", "after"),
    [(2, "better", (3, 0)), (3, "better", (1, 1)), (-1, "worse", (-2, 0)), (-2, "worse", (0, 1))],
)
def test_at_the_sessions_end_the_one_named_moves_a_step_of_hx(apocalypse, before, option, after):
    apocalypse.play(Set(BO, "hx.Ann", str(before)), naming_bo(option))
    assert (apocalypse.values(BO, f"hx.{ANN} xp"), apocalypse.value(ANN, f"hx.{BO}")) == (after, 0)


def test_each_pc_names_one_other_a_session(apocalypse):
    apocalypse.play(naming_bo("worse"))
    assert apocalypse.refuses(naming_bo("worse")) == "made-already"
    apocalypse.play(EndSession(), START, naming_bo("worse"))
    assert apocalypse.values(BO, f"hx.{ANN} xp") == (0, 0)


# Spending and losing


@pytest.mark.parametrize(
    ("option", "purse"), [("costly", (2, 20)), ("costly:wealth", (3, 19)), ("worse", (3, 20))]
)
def test_the_good_stuff_costs_the_healer(fantasy, option, purse):
    fantasy.play(move(ANN, "heal", 10, option, target=BO))
    assert fantasy.values(ANN, "supplies wealth") == purse


@pytest.mark.parametrize(("purse", "die", "left"), [(20, 1, 18), (20, 6, 13), (3, 6, 0)])
def test_a_swindle_takes_1d6_plus_1_but_leaves_no_debt(fantasy, purse, die, left):
    fantasy.play(Set(ANN, "wealth", str(purse)), move(ANN, "squander-riches", 7, "friend"))
    assert fantasy.offer() == (1, "swindled enemy obliged")
    fantasy.play(pick("swindled", dice=dice(die)))
    assert fantasy.value(ANN, "wealth") == left


def test_a_follower_on_10_covers_one_miss(fantasy):
    cy = fantasy.add("pc", "Cy")
    fantasy.play(
        move(ANN, "act-as-a-group", 10),
        move(BO, "act-as-a-group", 6, "covered:Ann"),
        move(cy, "act-as-a-group", 6),
    )
    assert "Ann has 0 cover" in fantasy.says(pick("covered:Ann"))


@pytest.mark.parametrize(("thrown", "cover"), [(6, 0), (9, 0), (10, 1)])
def test_only_a_followers_latest_roll_can_cover(fantasy, thrown, cover):
    fantasy.play(move(ANN, "act-as-a-group", 10), move(ANN, "act-as-a-group", thrown))
    assert fantasy.value(ANN, "cover") == cover


OMENS = """
extends = "apocalypse"
[moves.omen]
name = "Omen"
results."6-".effects = [
    { do = "spend", field = "barter", amount = 3 },
    { do = "lose", field = "cool", amount = 5 },
]
results."7-9".effects = [{ do = "gain", field = "barter", who = "target" }]
results."10+".effects = [{ do = "set", field = "hot", amount = "total() - 8" }]
"""


def test_a_result_takes_what_there_is_and_a_stat_down_to_its_least():
    given = Given(house(OMENS), Gained(ANN, "barter", 1), move(ANN, "omen", 2))
    assert given.values(ANN, "barter cool") == (0, -3)


@pytest.mark.parametrize(("thrown", "hot"), [(10, 2), (12, 3)])
def test_a_result_sets_a_field_within_its_limits(thrown, hot):
    assert Given(house(OMENS), move(ANN, "omen", thrown)).value(ANN, "hot") == hot


def test_an_effect_that_lacks_its_target_is_refused_unless_that_would_throw_the_programs_dice_away():
    given = Given(house(OMENS))
    assert given.refuses(move(ANN, "omen", 8)) == "needs-target"
    rolled = given.when(move(ANN, "omen"), roller=always(4))
    assert (rolled.all(Gained), list(rolled.advice)) == ([], ["left-out"])


# Marking


@pytest.mark.parametrize("condition", ["miserable", "scared", "confused", "exhausted"])
def test_resist_marks_a_condition(fantasy, condition):
    for resist in (
        move(ANN, "resist", 7, f"condition:{condition}"),
        move(ANN, "resist", 7, condition),
        move(ANN, "resist", 7, "6", field=condition),
    ):
        assert fantasy.when(resist).all(Marked) == [Marked(ANN, condition, 1)]


def test_resist_does_not_offer_furious_or_a_condition_already_marked(fantasy):
    fantasy.play(mark(ANN, "scared"), move(ANN, "resist", 7))
    assert "'furious'" in fantasy.says(pick("condition:furious"))
    assert fantasy.refuses(pick("condition:scared")) == "no-room"
    assert "miserable, confused or exhausted" in fantasy.says(pick("condition"))


@pytest.mark.parametrize(("option", "marks"), [("steady", (1, 0)), ("steady:stubborn", (0, 1))])
def test_resist_marks_steady_or_a_quality(fantasy, option, marks):
    fantasy.play(trait(ANN, "Steady", 0, "stubborn"), move(ANN, "resist", 10, option))
    assert fantasy.values(ANN, "steady stubborn") == marks


def test_with_steady_full_resist_asks_for_a_quality(fantasy):
    fantasy.play(trait(ANN, "Steady", 0, "stubborn"), mark(ANN, "steady", 3))
    assert "stubborn" in fantasy.says(move(ANN, "resist", 10, "steady"))


def test_farseeing_marks_confused_then_another_condition(fantasy):
    assert fantasy.refuses(move(BO, "farseeing", 10, "reeling:scared")) == "marks-first"
    fantasy.play(move(BO, "farseeing", 10, "reeling"), move(BO, "farseeing", 10))
    assert fantasy.values(BO, "confused scared") == (1, 0)
    assert "miserable, scared, exhausted or furious" in fantasy.says(pick("reeling"))
    assert fantasy.when(pick("reeling:scared")).all(Marked) == [Marked(BO, "scared", 1)]


@pytest.mark.parametrize("name", ["high-magick", "malfeasance"])
def test_a_taxing_spell_marks_the_condition_that_the_gm_names(fantasy, name):
    fantasy.play(move(BO, name, 8))
    assert "taxing:CONDITION" in fantasy.says(pick("taxing"))
    assert fantasy.when(pick("taxing:furious")).all(Marked) == [Marked(BO, "furious", 1)]


@pytest.mark.parametrize("patient", [BO, FOE, ANN])
def test_anyone_can_be_left_bedridden(fantasy, patient):
    assert fantasy.when(move(ANN, "heal", 10, "bedridden", target=patient)).all(Marked) == [
        Marked(patient, "bedridden", 1)
    ]


@pytest.mark.parametrize(("option", "forward", "steady"), [("1", -2, 0), ("2:steady", 0, 1), ("3", 0, 0)])
def test_pushing_yourself(fantasy, option, forward, steady):
    fantasy.play(move(ANN, "push-yourself"))
    assert fantasy.offer() == (1, "penalty tap wait")
    fantasy.play(pick(option))
    assert fantasy.values(ANN, "forward steady") == (forward, steady)
    assert [fantasy.total(move(ANN, "fight", 7)) for _ in range(2)] == [7 + forward, 7]


def test_a_follower_who_misses_marks_a_trait_or_lets_the_leader_down(fantasy):
    fantasy.play(move(BO, "act-as-a-group", 6))
    assert fantasy.when(pick("tap:steady")).all(Marked) == [Marked(BO, "steady", 1)]
    assert "leader may have to" in fantasy.when(pick("fumble")).advice["reminder"]


# Clearing


@pytest.fixture
def weary(fantasy):
    fantasy.play(
        trait(ANN, "Fierce", 3, "strong grim"),
        mark(ANN, "fierce", 2),
        mark(ANN, "strong"),
        harm(ANN, 6, soaks="steady scared"),
    )
    return fantasy


def rest(option, thrown=7):
    return move(ANN, "rest-and-relax", thrown, option)


@pytest.mark.parametrize(
    ("option", "left"),
    [
        ("trait:fierce", (0, 0, 1, 3, 1)),
        ("steady", (2, 1, 0, 3, 1)),
        ("roughed-up", (2, 1, 1, 0, 1)),
        ("condition", (2, 1, 1, 3, 0)),
    ],
)
def test_rest_clears_what_is_picked_even_on_a_miss(weary, option, left):
    weary.play(rest(option, 2))
    assert weary.values(ANN, "fierce strong steady roughed-up scared wounded") == (*left, 1)


@pytest.mark.parametrize("condition", ["miserable", "exhausted", "furious", "scared", "confused"])
def test_rest_clears_any_one_condition(fantasy, condition):
    fantasy.play(mark(ANN, condition), rest(f"condition:{condition}"))
    assert fantasy.value(ANN, condition) == 0


def test_rest_asks_which_trait_only_when_several_are_marked(weary):
    assert "steady or fierce" in weary.says(rest("trait"))
    weary.play(clear(ANN, "steady"), rest("trait"))
    assert weary.values(ANN, "fierce strong") == (0, 0)


def test_neither_rest_nor_catching_your_breath_mends_a_wound(weary):
    assert "'wounded'" in weary.says(rest("condition:wounded"))
    assert "'wounded'" in weary.says(move(ANN, "catch-your-breath", field="wounded"))


@pytest.mark.parametrize(
    "command", [rest("trait"), rest("roughed-up"), rest("condition"), move(ANN, "catch-your-breath")]
)
def test_with_nothing_to_clear_it_only_warns(fantasy, command):
    assert "to clear" in fantasy.when(command).advice["had-none"]


@pytest.mark.parametrize("box", ["steady", "stubborn", "scared", "roughed-up", "armor"])
def test_catching_your_breath_clears_one_mark(fantasy, box):
    fantasy.play(
        trait(BO, "Steady", 0, "stubborn"),
        GetItem(BO, "shield"),
        mark(BO, "furious"),
        mark(BO, box),
        move(BO, "catch-your-breath", field=box),
    )
    assert fantasy.values(BO, f"{box} furious") == (0, 1)


def test_catching_your_breath_asks_only_when_there_is_a_choice(fantasy):
    fantasy.play(mark(BO, "steady", 3), move(BO, "catch-your-breath"), mark(BO, "scared"))
    assert fantasy.value(BO, "steady") == 2
    assert "steady or scared" in fantasy.says(move(BO, "catch-your-breath"))


def test_out_of_action_is_cleared_instead(fantasy):
    caught = fantasy.play(
        harm(BO, 2, marks="out-of-action", soaks="steady"), move(BO, "catch-your-breath", field="steady")
    )
    assert "out of action instead" in caught.advice["clears-instead"]
    assert fantasy.values(BO, "out-of-action steady") == (0, 1)


# What the dice decide, and what they don't

STRAIN = """
extends = "fantasy"
[moves.strain]
name = "Strain"
results.always.effects = [{ do = "mark", among = ["condition"] }]
results.hit.effects = [{ do = "gain", field = "xp" }]
"""


def test_a_result_marks_only_as_far_as_there_is_room():
    given = Given(house(STRAIN), Marked(ANN, "scared", 1))
    assert given.when(move(ANN, "strain", 7, field="scared")).all(Marked) == []


def test_an_effect_of_every_band_is_a_cost():
    assert only(Marked | Gained, Given(house(STRAIN)).then(move(ANN, "strain", 7, field="scared"))) == [
        Marked(ANN, "scared", 1, cost=True),
        Gained(ANN, "xp", 1),
    ]
