"""Shapes that a character masters and holds."""

import pytest

from ledger.mechanics.moves.learning import Learn
from tests.mechanics.scenario import (
    ANN,
    BO,
    Given,
    harm,
    move,
)


def test_metamorphosis_holds_3_of_a_mastered_form(fantasy):
    assert list(fantasy.play(Learn(BO, "metamorphosis")).advice) == ["no-form"]
    changed = fantasy.play(Learn(BO, "metamorphosis", "Wolf"), move(BO, "metamorphosis"))
    assert (changed.roll, changed.advice, fantasy.value(BO, "form.wolf")) == (None, {}, 3)


def test_one_form_is_held_at_a_time(fantasy):
    fantasy.play(
        Learn(BO, "metamorphosis", "wolf"),
        Learn(BO, "metamorphosis", "locust swarm"),
        move(BO, "metamorphosis", text="wolf"),
    )
    assert fantasy.refuses(move(BO, "metamorphosis")) == "which-form"
    fantasy.play(move(BO, "metamorphosis", text="loc"))
    assert fantasy.values(BO, "form.wolf form.locust-swarm") == (0, 3)


def test_an_unmastered_form_warns_and_a_slip_for_a_mastered_one_is_refused(fantasy):
    fantasy.play(Learn(BO, "metamorphosis", "heron"))
    assert "Did you mean heron?" in fantasy.says(move(BO, "metamorphosis", text="herron"))
    assert "not mastered" in fantasy.play(move(BO, "metamorphosis", text="wolf")).advice["unmastered"]
    assert fantasy.value(BO, "form.wolf") == 3


@pytest.mark.parametrize(
    ("magic", "hold", "field", "held"),
    [(move(BO, "tempest", 10), "power", "power", 2), (move(BO, "meta", text="wolf"), "wolf", "form.wolf", 3)],
)
def test_power_and_a_form_stand_in_for_marking_a_trait(magic, hold, field, held):
    for payment in (
        move(BO, "help", target=ANN, field=hold),
        move(BO, "push-yourself", None, f"tap:{hold}"),
        move(BO, "push-yourself", None, hold),
        move(BO, "fight", 7, uses=(hold,)),
        harm(BO, 1, soaks=hold),
    ):
        given = Given("fantasy", magic, payment)
        assert given.values(BO, f"{field} steady") == (held - 1, 0)
