"""Traits, with their qualities and questions."""

import pytest
from msgspec.structs import replace

from ledger.mechanics.features import Remove
from ledger.mechanics.traits import TraitAdded
from ledger.rulesets.model import Trait
from tests.mechanics.scenario import (
    ANN,
    Given,
    mark,
    move,
    trait,
)


def test_adding_to_a_trait_records_only_what_is_new():
    given = Given("fantasy", TraitAdded(ANN, "keen", Trait(name="Keen", boxes=3, qualities=("sly",))))
    assert given.then(trait(ANN, "keen", 0, "sly quick")) == [
        TraitAdded(ANN, "keen", Trait(name="Keen", boxes=3, qualities=("quick",)))
    ]


def test_a_trait_starts_with_2_boxes_and_a_quality_with_1(fantasy):
    fantasy.play(trait(ANN, "Keen", 0, "wary"), trait(ANN, "Steady", 0, "stubborn"))
    assert [fantasy.boxes(ANN, name) for name in ("keen", "wary", "steady")] == [2, 1, 3]


def test_a_trait_is_never_a_bonus(fantasy):
    assert fantasy.play(trait(ANN, "Fierce", 3), move(ANN, "fight", 7)).roll.modifier == 0


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (trait(ANN, "Scared"), "another plain word"),
        (trait(ANN, "Keen", 0, "wealth"), "another plain word"),
        (trait(ANN, "Keen", 0, "keen"), "another plain word"),
        (trait(ANN, "Keen", 25), "Give 1 to 24"),
        (trait(ANN, "Steady", 1), "has 2 marks"),
        (Remove(ANN, "Keen"), "no line on Ann's sheet"),
    ],
)
def test_what_a_sheet_cannot_take(fantasy, command, says):
    fantasy.play(mark(ANN, "steady", 2))
    assert says in fantasy.says(command)


def test_a_trait_can_shrink_to_its_marks(fantasy):
    fantasy.play(mark(ANN, "steady", 2), trait(ANN, "Steady", 2))
    assert fantasy.boxes(ANN, "steady") == 2


def test_a_trait_leaves_with_its_qualities_and_marks(fantasy):
    fantasy.play(trait(ANN, "Keen", 0, "wary"), mark(ANN, "wary"), Remove(ANN, "Keen"))
    assert fantasy.refuses(mark(ANN, "keen")) == fantasy.refuses(mark(ANN, "wary")) == "unknown"
    fantasy.play(trait(ANN, "Keen", 0, "wary"))
    assert fantasy.value(ANN, "wary") == 0


@pytest.mark.parametrize("about", ["1", "who is lying", "keen"])
def test_observe_adds_1_while_the_questions_trait_has_a_free_box(fantasy, about):
    fantasy.play(trait(ANN, "Keen", 2, "", "Who is lying?"))
    observe = move(ANN, "observe", 6, text=about)
    assert [fantasy.play(mark(ANN, "keen"), observe).roll.total for _ in range(2)] == [7, 6]
    assert fantasy.refuses(replace(observe, ifs=("3",))) == "does-not-apply"
