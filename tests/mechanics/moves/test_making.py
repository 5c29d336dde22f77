"""Every rolled move in every band: its result, and how many picks it leaves from which list."""

import pytest
from msgspec.structs import replace

from ledger.dice.throws import Throw
from ledger.mechanics.goals.pursuit import AddGoal
from ledger.mechanics.moves.events import ChoiceOpened, MoveMade
from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.events import Gained, Spent
from ledger.mechanics.story.sessions import Scene
from tests.mechanics.scenario import (
    ANN,
    BO,
    FOE,
    NOW,
    Given,
    always,
    dice,
    mark,
    move,
    picked,
)

NOTHING = (0, "")
FIGHT = "blow defend position opening"
EVADE = "avoid free position"
RESIST = "footing grip breaks dazed steady condition"
OVERCOME = "quick quiet clean"
FARSEEING = "attention reeling time blurry cut-short"
HIGH_MAGICK = "taxing consequences attention"
HEAL = "costly worse bedridden useless"
SCROUNGE = "supplies wealth gear"
REST = "trait roughed-up condition"
SQUANDER = "friend learn opportunity"

# A move, and its (picks, options) on a miss, on 7–9 and on 10+
BANDS = [
    (move(ANN, "observe"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "manipulate", target=FOE), NOTHING, NOTHING, NOTHING),
    (move(ANN, "manipulate", target=BO), NOTHING, (1, "carrot stick"), (0, "go-along refuse")),
    (move(ANN, "assault"), NOTHING, (1, "retreat hunker concede stand flee mercy"), (1, "stand flee mercy")),
    (move(ANN, "fight"), NOTHING, (1, FIGHT), (2, FIGHT)),
    (move(ANN, "evade"), NOTHING, (1, EVADE), (2, EVADE)),
    (move(ANN, "resist"), NOTHING, (2, RESIST), (1, RESIST)),
    (move(ANN, "overcome"), NOTHING, (1, OVERCOME), (2, OVERCOME)),
    (move(ANN, "pursue"), NOTHING, (1, "hide attack obstacle"), NOTHING),
    (move(ANN, "get-answers"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "take-a-risk"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "abjuration"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "enchantment"), NOTHING, (1, "noticed struggle awry"), NOTHING),
    (move(ANN, "farseeing"), NOTHING, (2, FARSEEING), (1, FARSEEING)),
    (move(ANN, "hexing"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "high-magick"), NOTHING, (2, HIGH_MAGICK), (1, HIGH_MAGICK)),
    (move(ANN, "malfeasance"), NOTHING, (1, "taxing weaker ripples attention"), NOTHING),
    (move(ANN, "tempest"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "summoning"), NOTHING, NOTHING, NOTHING),
    (move(ANN, "warding", None, "trap", "nullify"), NOTHING, (1, "trap nullify"), NOTHING),
    (move(ANN, "act-as-a-group"), (1, "tap covered fumble"), NOTHING, NOTHING),
    (move(ANN, "heal"), NOTHING, (2, HEAL), (1, HEAL)),
    (move(ANN, "scrounge"), NOTHING, (1, SCROUNGE), (2, SCROUNGE)),
    (move(ANN, "go-to-market"), NOTHING, (1, "pricey contact sold substitute"), NOTHING),
    (move(ANN, "rest-and-relax"), (1, REST), (1, REST), (2, REST)),
    (move(ANN, "recover"), NOTHING, NOTHING, (1, "wounded maimed")),
    (move(ANN, "pursue-a-goal", goal="1.1"), NOTHING, (1, "progress complete"), NOTHING),
    (move(ANN, "squander-riches"), NOTHING, (2, SQUANDER), (1, SQUANDER)),
]


@pytest.mark.parametrize(
    ("command", "miss", "weak", "strong"), BANDS, ids=lambda part: getattr(part, "move", "")
)
def test_each_band_of_each_fantasy_move(command, miss, weak, strong):
    best = "12+" if command.move == "scrounge" else "10+"
    for total, band, offer in (
        (6, "6-", miss),
        (7, "7-9", weak),
        (9, "7-9", weak),
        (10, "10+", strong),
        (12, best, strong),
    ):
        given = Given("fantasy", Gained(ANN, "supplies", 1), AddGoal(ANN, "Tower", ("Stone",)))
        roll = given.play(replace(command, dice=Throw(value=total))).roll
        assert (roll.total, roll.band, given.offer(), given.value(ANN, "xp")) == (total, band, offer, 0)


# The stat that Ann rolls, and how many picks a miss, a 7-9 and a 10+ leave.
MOVES = {
    "act-under-fire": (+1, (0, 1, 0)),
    "go-aggro": (+2, (0, 1, 1)),
    "seize-by-force": (+2, (0, 2, 3)),
    "read-a-situation": (-1, (0, 1, 3)),
    "read-a-person": (-1, (0, 0, 0)),
    "seduce-or-manipulate": (-2, (0, 0, 0)),
    "open-your-brain": (+3, (0, 0, 0)),
    "go-to-market": (-1, (0, 1, 0)),
    "drop-jingle": (0, (0, 0, 0)),
    "suffer-harm": (0, (1, 1, 1)),
}
ADVANCED = {
    "act-under-fire": "grace",
    "go-aggro": "no way to resist",
    "seize-by-force": "All four",
    "read-a-situation": "Any questions",
    "read-a-person": "Any questions",
    "seduce-or-manipulate": "ally",
    "open-your-brain": "past the maelstrom",
}


def rolling(name, total, *picks):
    """Return Ann's move in Apocalypse World, with dice that bring it to this total."""
    thrown = min(total - MOVES[name][0], 12)
    return move(ANN, name, thrown, *picks, mod=total - MOVES[name][0] - thrown)


def test_apocalypse_world_has_the_printed_moves(apocalypse):
    assert set(apocalypse.state.rules.moves) == {*MOVES, "help", "interfere", "end-of-session"}


@pytest.mark.parametrize("name", MOVES)
def test_each_move_adds_its_stat_and_leaves_its_picks_in_every_band(apocalypse, name):
    stat, (miss, partial, full) = MOVES[name]
    for total, band, picks in ((6, "6-", miss), (7, "7-9", partial), (9, "7-9", partial), (10, "10+", full)):
        made = apocalypse.play(rolling(name, total))
        assert (made.roll.modifier, made.roll.total, made.roll.band) == (stat, total, band)
        assert sum(opened.offer.most for opened in made.all(ChoiceOpened)) == picks
    assert apocalypse.value(ANN, "xp") == 0


@pytest.mark.parametrize(
    ("name", "miss", "partial", "full"),
    [
        ("act-under-fire", "MC makes a move", "waver", "manage it"),
        ("seduce-or-manipulate", "MC makes a move", "proof of your promise", "Keeping your promise"),
        ("open-your-brain", "MC makes a move", "no more than a feeling", "in detail"),
        ("drop-jingle", "a hook in you", "near enough", "free and clear"),
    ],
)
def test_a_result_in_words_belongs_to_its_band(apocalypse, name, miss, partial, full):
    for total, expected in ((6, miss), (7, partial), (10, full)):
        outcome = apocalypse.when(rolling(name, total)).first(MoveMade).outcome
        assert [words for words in (miss, partial, full) if words in outcome] == [expected]


@pytest.mark.parametrize(
    ("name", "weak", "strong"),
    [
        ("manipulate", "once you settle their doubts", "They come round."),
        ("pursue", "", "cornered"),
        ("get-answers", "partial or obscure", "The answer is clear"),
        ("take-a-risk", "accept it or back off", "as you hoped"),
        ("abjuration", "can whisper", "keeps away"),
        ("enchantment", "bend to your will", "bend to your will"),
        ("hexing", "stronger or weaker", "takes hold"),
        ("malfeasance", "takes effect", "takes effect"),
        ("go-to-market", "", "fairly priced"),
    ],
)
def test_a_fantasy_result_says_what_happens(fantasy, name, weak, strong):
    for thrown, words in ((5, "the GM makes a move"), (8, weak), (10, strong)):
        outcome = fantasy.when(move(ANN, name, thrown, target=FOE)).first(MoveMade).outcome
        assert words in outcome if words else outcome == ""


def test_scrounge_finds_something_only_on_12(fantasy):
    outcomes = [fantasy.when(move(ANN, "scrounge", 11, mod=mod)).first(MoveMade).outcome for mod in (0, 1)]
    assert ["unexpected" in outcome for outcome in outcomes] == [False, True]


@pytest.mark.parametrize(
    ("name", "thrown", "by"),
    [
        ("pursue", 8, "target"),
        ("assault", 8, "target"),
        ("assault", 10, "target"),
        ("enchantment", 8, "GM"),
        ("malfeasance", 8, "GM"),
        ("heal", 8, "GM"),
        ("heal", 10, "GM"),
        ("go-to-market", 8, "GM"),
        ("fight", 8, ""),
    ],
)
def test_who_picks(fantasy, name, thrown, by):
    assert fantasy.when(move(ANN, name, thrown)).first(ChoiceOpened).offer.by == by


@pytest.mark.parametrize(
    ("name", "total", "by", "least", "options"),
    [
        ("act-under-fire", 7, "MC", 1, "worse bargain choice"),
        ("go-aggro", 10, "target", 1, "cave take-it"),
        ("go-aggro", 7, "target", 1, "clear-out barricade offer back-off tell cave take-it"),
        ("seize-by-force", 7, "", 2, "hold little terrible impress"),
        ("read-a-situation", 10, "", 3, "way vulnerable threat lookout position control"),
        ("go-to-market", 7, "MC", 1, "pricey contact sold substitute"),
        ("suffer-harm", 10, "MC", 1, "out worse two"),
        ("suffer-harm", 7, "MC", 1, "footing grip track miss"),
        ("suffer-harm", 6, "MC", 0, "footing grip track miss"),
    ],
)
def test_who_picks_from_what_in_printed_order(apocalypse, name, total, by, least, options):
    offer = apocalypse.play(rolling(name, total)).first(ChoiceOpened).offer
    assert (offer.by, offer.least, apocalypse.offer()[1]) == (by, least, options)


@pytest.mark.parametrize("name", ADVANCED)
def test_an_advanced_result_needs_twelve_and_that_moves_mark(apocalypse, name):
    other = next(other for other in ADVANCED if other != name)
    assert apocalypse.play(mark(ANN, f"advanced.{other}"), rolling(name, 12)).roll.band == "10+"
    assert apocalypse.play(mark(ANN, f"advanced.{name}"), rolling(name, 11)).roll.band == "10+"
    made = apocalypse.when(rolling(name, 12)).first(MoveMade)
    assert (made.roll.band, ADVANCED[name] in made.outcome) == ("12+", True)


@pytest.mark.parametrize("name", ["help", "interfere", "go-to-market", "drop-jingle", "suffer-harm"])
def test_the_other_moves_have_no_advanced_result(apocalypse, name):
    assert f"'{name}'" in apocalypse.says(mark(ANN, f"advanced.{name}"))


def test_advanced_aggro_leaves_them_no_choice(apocalypse):
    assert apocalypse.play(mark(ANN, "advanced.go-aggro"), rolling("go-aggro", 12)).all(ChoiceOpened) == []


def test_only_an_advanced_reading_asks_questions_off_the_list(apocalypse):
    assert "no option" in apocalypse.says(rolling("read-a-situation", 12, "ask:Why"))
    apocalypse.play(
        mark(ANN, "advanced.read-a-situation"), rolling("read-a-situation", 12, "ask:Why", "ask:When")
    )
    assert (apocalypse.offer()[0], apocalypse.value(ANN, "read-a-situation")) == (1, 2)


@pytest.mark.parametrize(("total", "hold"), [(6, 0), (7, 1), (10, 3), (12, 3)])
def test_reading_a_person_holds_until_the_scene_ends(apocalypse, total, hold):
    apocalypse.play(mark(ANN, "advanced.read-a-person"), rolling("read-a-person", total))
    assert apocalypse.value(ANN, "read-a-person") == hold
    apocalypse.play(Scene("Later"))
    assert apocalypse.value(ANN, "read-a-person") == 0


# What a move takes


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (move(ANN, "inflict-harm"), "own-command"),
        (move(ANN, "prepare", 7), "no-roll"),
        (move(ANN, "prepare", mod=1), "no-roll"),
        (move(ANN, "fight", 7, item="sword"), "unused-part"),
        (move(ANN, "fight", 7, goal="1"), "unused-part"),
        (move(ANN, "fight", 7, on=NOW), "unused-part"),
        (move(ANN, "fight", 7, field="steady"), "unused-part"),
        (move(ANN, "fight", 7, number=1), "unused-part"),
        (move(ANN, "fight", 7, rolled=(dice(1),)), "unused-part"),
        (move(ANN, "observe", 7, "1"), "unused-part"),
        (move(ANN, "fight", 13), "impossible-dice"),
        (move(ANN, "manipulate", 10, target=ANN), "needs-target"),
    ],
)
def test_what_a_move_would_ignore_is_refused(fantasy, command, code):
    assert fantasy.refuses(command) == code


@pytest.mark.parametrize(
    ("command", "purse"),
    [
        (move(ANN, "heal", 2), (3, 20)),
        (move(ANN, "heal", 2, ifs="3"), (2, 20)),
        (move(ANN, "go-to-market", 2, ifs="4"), (4, 19)),
        (move(ANN, "rest-and-relax", 2, ifs="4a"), (3, 20)),
        (move(ANN, "rest-and-relax", 2, ifs="4b"), (4, 19)),
        (move(ANN, "squander-riches", 2, amount=7), (4, 13)),
    ],
)
def test_costs_are_paid_even_on_a_miss(fantasy, command, purse):
    made = fantasy.play(command)
    assert (made.roll.band, fantasy.values(ANN, "supplies wealth")) == ("6-", purse)
    assert all(spent.cost for spent in made.all(Spent))


def test_a_cost_that_cannot_be_paid_is_refused(fantasy):
    assert "Bo has 0 Wealth" in fantasy.says(move(BO, "go-to-market", 7, ifs="grease"))
    fantasy.play(Set(ANN, "supplies", "0"))
    assert "0 Supplies" in fantasy.says(move(ANN, "heal", 7, target=BO))


def test_a_ward_takes_two_different_effects(fantasy):
    assert "2 or more" in fantasy.says(move(BO, "warding", 7, "repel"))
    assert fantasy.refuses(move(BO, "warding", 7, "repel", "repel")) == "picked-already"


def test_a_choice_of_one_before_the_roll_takes_only_one(dungeon):
    assert dungeon.refuses(move(BO, "aid-or-interfere", 7, "aid", "interfere", target=ANN)) == "pick-too-many"


@pytest.mark.parametrize(("face", "kept"), [(1, ()), (4, ("blow",)), (6, ("blow", "defend"))])
def test_picks_made_before_the_program_rolls_are_kept_as_far_as_it_allows(fantasy, face, kept):
    assert fantasy.when(
        move(ANN, "fight", None, "blow", "defend"), roller=always(face)
    ).command.picks == picked(*kept)
