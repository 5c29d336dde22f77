"""Harm as one die of three, soaked a point at a time, and marked in a PC's boxes."""

import pytest

from ledger.domain.parts import Term
from ledger.mechanics.harm.events import BlowStruck, HarmSuffered
from ledger.mechanics.inventory.getting import GetItem
from ledger.mechanics.moves.events import ChoiceOpened
from ledger.mechanics.rules.adopting import ChangeSetting
from ledger.mechanics.sheets.bookkeeping import Set
from ledger.mechanics.sheets.events import Marked
from ledger.mechanics.story.sessions import EndSession
from ledger.mechanics.traits import TraitAdded
from ledger.rulesets.model import Trait
from tests.mechanics.scenario import ANN, BO, FOE, START, Given, always, harm, hit, mark, pick, trait

BOXES = "roughed-up wounded dying out-of-action maimed dead"


def dealt(attacker="", target="", die=3, **parts):
    """Return what one NPC does to another, each added with these values."""
    given = Given("fantasy")
    return given.when(
        hit(given.add("npc", "Wolf", attacker), given.add("npc", "Bear", target), die, die, die, **parts)
    ).harm


# Dealing it


@pytest.mark.parametrize(("die", "kept"), [("worst", 2), ("middle", 4), ("best", 5)])
def test_the_attacker_keeps_one_die_of_three(fantasy, die, kept):
    assert fantasy.play(Set(ANN, "harm-die", die), hit(ANN, BO, 5, 2, 4)).harm == kept


def test_the_middle_die_is_the_default(fantasy):
    assert fantasy.when(hit(ANN, BO, 1, 6, 2)).harm == 2


@pytest.mark.parametrize(
    ("attacker", "target", "total"),
    [
        ("tiny", "small", 2),
        ("small", "standard", 2),
        ("large", "standard", 4),
        ("huge", "large", 4),
        ("huge", "tiny", 7),
        ("large", "large", 3),
        ("tiny", "huge", 0),
    ],
)
def test_each_step_of_size_is_1_harm_and_harm_stops_at_0(attacker, target, total):
    assert dealt(f"size={attacker}", f"size={target}") == total


@pytest.mark.parametrize(
    ("attackers", "targets", "change"),
    [
        (10, 10, 0),
        (14, 10, 0),
        (15, 10, 1),
        (4, 1, 2),
        (8, 1, 3),
        (200, 15, 3),
        (1, 2, -1),
        (15, 200, -4),
        (1, 32, -5),
    ],
)
def test_each_doubling_of_numbers_is_1_harm_up_to_3(attackers, targets, change):
    assert dealt(f"count={attackers}", f"count={targets}", die=6) == 6 + change


@pytest.mark.parametrize(("attacker", "target", "total"), [(1, 0, 4), (0, 1, 2), (1, 1, 3)])
def test_formation_counts_against_irregulars(attacker, target, total):
    assert dealt(f"count=9 formation={attacker}", f"count=9 formation={target}") == total


def test_every_adjustment_at_once():
    assert (
        dealt("size=large count=40 formation=1", "count=10 amorphous=1", item="polearm")
        == 3 + 1 + 2 + 1 + 1 - 1
    )


def test_a_thing_with_no_size_gains_and_loses_nothing_by_it(fantasy):
    assert fantasy.when(hit(fantasy.add("clock", "Flood"), ANN, 3, 3, 3)).harm == 3


# Taking it


@pytest.mark.parametrize(
    ("amount", "marked"),
    [
        (0, (0, 0, 0, 0, 0, 0)),
        (3, (3, 0, 0, 0, 0, 0)),
        (4, (3, 1, 0, 0, 0, 0)),
        (5, (3, 1, 1, 0, 0, 0)),
        (6, (3, 1, 1, 1, 0, 0)),
        (7, (3, 1, 1, 1, 1, 0)),
    ],
)
def test_harm_fills_the_boxes_in_printed_order(fantasy, amount, marked):
    fantasy.play(harm(BO, amount))
    assert (fantasy.values(BO, BOXES), fantasy.state.choices) == (marked, {})


def test_named_boxes_come_first(fantasy):
    fantasy.play(harm(BO, 3, marks="maimed dead"))
    assert fantasy.values(BO, BOXES) == (1, 0, 0, 0, 1, 1)


def test_a_named_box_is_not_filled_again_in_its_turn(fantasy):
    fantasy.play(harm(BO, 5, marks="wounded"))
    assert fantasy.values(BO, BOXES) == (3, 1, 1, 0, 0, 0)


@pytest.mark.parametrize(("option", "dead"), [("dead", 1), ("survive", 0)])
def test_harm_that_finds_no_box_is_a_choice_and_never_kills_by_itself(fantasy, option, dead):
    taken = fantasy.play(harm(BO, 9))
    assert (taken.harm, taken.advice["no-box"]) == (9, "2 harm found no box.")
    assert (fantasy.values(BO, BOXES), fantasy.offer()) == ((3, 1, 1, 1, 1, 0), (1, "dead survive"))
    fantasy.play(pick(option))
    assert fantasy.value(BO, "dead") == dead


def test_the_dead_have_no_such_choice(fantasy):
    assert fantasy.when(harm(BO, 9, marks="dead")).all(ChoiceOpened) == []


def test_a_soak_takes_one_off_and_the_rest_fills_the_boxes_in_order():
    given = Given(
        "fantasy", BlowStruck(ANN, 9, 5, FOE, waits=True), TraitAdded(ANN, "keen", Trait(name="Keen"))
    )
    assert given.then(harm(ANN, soaks="keen")) == [
        Marked(ANN, "keen", 1),
        HarmSuffered(ANN, 9, 4, FOE, (Term(-1, "", field="keen"),)),
        Marked(ANN, "roughed-up", 3),
        Marked(ANN, "wounded", 1),
    ]


@pytest.mark.parametrize("way", ["footing", "grip", "breaks", "dazed"])
def test_a_soak_in_the_fiction_takes_off_1(fantasy, way):
    assert (fantasy.play(harm(BO, 3, soaks=way)).harm, fantasy.value(BO, "roughed-up")) == (2, 2)


@pytest.mark.parametrize(
    "box", ["steady", "fierce", "strong", "armor", "miserable", "scared", "confused", "exhausted", "furious"]
)
def test_a_soak_on_the_sheet_takes_off_1_and_marks_its_box(fantasy, box):
    assert (
        fantasy.play(trait(BO, "Fierce", 0, "strong"), GetItem(BO, "shield"), harm(BO, 3, soaks=box)).harm
        == 2
    )
    assert fantasy.values(BO, f"{box} roughed-up") == (1, 2)


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        ({"soaks": "grip footing dazed"}, "At most 2"),
        ({"soaks": "grip grip"}, "only once"),
        ({"soaks": "scared"}, "no free box"),
        ({"soaks": "armor"}, "no free box"),
        ({"soaks": "wounded"}, "Choose footing, grip, breaks, dazed, steady, miserable, confused"),
        ({"marks": "wounded wounded"}, "only 1 free box"),
        ({"marks": "wounded dying maimed dead"}, "Name fewer"),
        ({"marks": "scared"}, "roughed-up"),
        ({"place": "chest"}, "where an injury is"),
    ],
)
def test_what_cannot_be_done_with_3_harm(fantasy, parts, says):
    fantasy.play(mark(BO, "scared"))
    assert says in fantasy.says(harm(BO, 3, **parts))


@pytest.mark.parametrize(("tag", "usable"), [("ap1", 2), ("ap2", 1), ("ap", 0)])
def test_ap_puts_armor_boxes_out_of_use_for_one_blow(fantasy, tag, usable):
    fantasy.play(
        ChangeSetting("soak-limit", "3"), GetItem(BO, "full plate armor"), hit(FOE, BO, 3, 3, 3, tags=tag)
    )
    assert fantasy.refuses(harm(BO, soaks="armor " * (usable + 1))) == "pierced"
    assert fantasy.play(harm(BO, soaks="armor " * usable)).harm == 4 - usable
    assert fantasy.play(harm(BO, 1, soaks="armor")).harm == 0


def test_a_knock_goes_past_armor(fantasy):
    fantasy.play(GetItem(BO, "shield"))
    assert fantasy.refuses(harm(BO, 1, ap=True, soaks="armor")) == "pierced"


def test_soaking_never_heals(fantasy):
    fantasy.play(harm(BO, 1))
    assert fantasy.refuses(harm(BO, 1, soaks="grip dazed")) == "oversoaked"
    assert fantasy.play(harm(BO, 1, soaks="grip dazed"), force=True).harm == 0
    assert fantasy.value(BO, "roughed-up") == 1


def test_a_soak_that_the_programs_roll_makes_needless_is_not_paid_for(fantasy):
    fantasy.play(harm(BO, "1d6", soaks="grip steady"), roller=always(1))
    assert fantasy.values(BO, "steady roughed-up") == (0, 0)


@pytest.mark.parametrize(
    ("box", "asks"),
    [("wounded", True), ("maimed", True), ("dying", True), ("roughed-up", False), ("out-of-action", False)],
)
def test_a_serious_box_asks_for_its_injury(fantasy, box, asks):
    assert ("injured" in fantasy.when(harm(BO, 1, marks=box)).advice) == asks
    assert fantasy.when(harm(BO, 1, marks=box, text="gash")).advice == {}


def test_the_choice_of_life_or_death_never_lapses(fantasy):
    fantasy.play(harm(BO, 9), EndSession(), START, EndSession())
    assert fantasy.offer() == (1, "dead survive")
