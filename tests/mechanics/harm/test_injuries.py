"""Injuries, and the moves that mend them."""

import pytest

from ledger.mechanics.harm.injuries import NoteInjury
from tests.mechanics.scenario import ANN, BO, Given, harm, mark, move


def noted(given):
    return [(one.text, one.box, one.place, one.state) for one in given.sheet(BO).injuries.values()]


def test_a_blows_injury_belongs_to_the_worst_box_that_it_marks(fantasy):
    fantasy.play(harm(BO, 5, text="cracked ribs", place="chest"))
    assert noted(fantasy) == [("cracked ribs", "dying", "chest", "open")]


def test_one_noted_later_belongs_to_a_marked_box_that_has_none(fantasy):
    fantasy.play(harm(BO, 2, marks="wounded maimed"), NoteInjury(BO, "gash"), NoteInjury(BO, "lost eye"))
    assert noted(fantasy) == [("gash", "wounded", "", "open"), ("lost eye", "maimed", "", "open")]


def test_an_injury_is_changed_by_name_and_leaves_the_sheet_once_healed(fantasy):
    fantasy.play(NoteInjury(BO, "gash"), NoteInjury(BO, "gash", "arm", "stable"))
    assert noted(fantasy) == [("gash", "wounded", "arm", "stable")]
    fantasy.play(NoteInjury(BO, "gash", state="healed"))
    assert (noted(fantasy), fantasy.refuses(NoteInjury(BO, "gash", state="healed"))) == ([], "no-such-injury")


@pytest.mark.parametrize("game", ["apocalypse", "dungeon-world"])
def test_a_blow_leaves_one_in_the_other_styles_too(game):
    assert Given(game, harm(BO, 1, text="gash")).injuries(BO) == {"gash": "open"}


@pytest.mark.parametrize(("thrown", "dying", "state"), [(6, 1, "open"), (7, 0, "stable"), (10, 0, "stable")])
def test_heal_clears_dying_and_steadies_injuries_but_clears_no_wound(fantasy, thrown, dying, state):
    fantasy.play(harm(BO, 7, text="gash"), move(ANN, "heal", thrown, target=BO))
    assert fantasy.values(BO, "roughed-up wounded dying out-of-action maimed dead") == (3, 1, dying, 1, 1, 0)
    assert (fantasy.injuries(BO), fantasy.value(ANN, "supplies"), fantasy.value(BO, "supplies")) == (
        {"gash": state},
        3,
        2,
    )


@pytest.mark.parametrize(
    ("option", "marked", "left"),
    [
        ("1", (0, 1), {"lost eye": "open"}),
        ("2", (1, 0), {"gash": "open", "lost eye": "compensated"}),
        ("maimed:eye patch", (1, 0), {"gash": "open", "lost eye (eye patch)": "compensated"}),
    ],
)
def test_recover_on_10_clears_wounded_or_maimed(fantasy, option, marked, left):
    fantasy.play(
        harm(BO, 1, marks="wounded", text="gash"),
        harm(BO, 1, marks="maimed", text="lost eye"),
        move(BO, "recover", 10, option),
    )
    assert (fantasy.values(BO, "wounded maimed"), fantasy.injuries(BO)) == (marked, left)


def test_how_the_maimed_make_do_is_kept_even_with_no_injury_written(fantasy):
    fantasy.play(mark(BO, "maimed"), move(BO, "recover", 10, "maimed:peg leg"))
    assert fantasy.injuries(BO) == {"peg leg": "compensated"}


def test_an_injury_that_is_compensated_for_stays_so(fantasy):
    fantasy.play(
        harm(BO, 4, text="limp"),
        NoteInjury(BO, "limp", state="compensated"),
        move(BO, "recover", 10, "wounded"),
    )
    assert fantasy.injuries(BO) == {"limp": "compensated"}
