"""Which rolls a player may help or hinder. Bryn's roll is #6."""

import pytest

from cli.web.room import Room
from ledger import Campaign, Refusal
from ledger import requests as r
from ledger.domain.seats import Seat
from tests.web.phones import Phone, forms_in

ILA = Seat(("@3",))
HINDER = r.Move("Ila", "hinder", on=6, mark="steady")

OPEN = [
    "move Bryn fight --dice 6,6",
    "move Bryn fight --dice 6,6 \n note Sparks \n move Ila observe --dice 3,3 \n hit Ogre Ila --dice 1,1,1",
    "move Bryn fight --dice 6,6 \n scene \n undo",
    "move Bryn fight --dice 4,4 \n pick blow \n undo",
]
CLOSED = [
    "move Bryn fight --dice 6,6 \n scene",
    "move Bryn fight --dice 6,6 \n session end \n session start",
    "move Bryn fight --dice 4,5 \n pick blow",
    "move Bryn fight --dice 6,6 \n hit Bryn Ogre --dice 1,1,1",
    "move Bryn observe --dice 6,6 \n spend Bryn insight",
]


def as_ila(request):
    with Campaign.open("vale.pbta") as campaign:
        return campaign.submit(request, seat=ILA)


def total(vale):
    return vale("show 6")["roll"]["total"]


@pytest.mark.parametrize("lines", OPEN)
def test_a_roll_of_this_scene_that_nothing_rests_on(vale, lines):
    vale.play(lines)
    before = total(vale)
    as_ila(HINDER)
    assert total(vale) == before - 2
    as_ila(r.Undo())
    assert total(vale) == before


@pytest.mark.parametrize("lines", CLOSED)
def test_any_other_is_the_gms_to_change(vale, lines):
    vale.play(lines)
    before = total(vale)
    with pytest.raises(Refusal, match="only the GM"):
        as_ila(HINDER)
    vale("move Ila hinder --on 6 --mark steady")
    assert total(vale) == before - 2


def test_other_help_does_not_close_it(vale):
    vale.play("move Bryn fight --dice 3,3 \n add pc Corvo \n move Corvo help --on 6 --mark steady")
    as_ila(HINDER)
    assert total(vale) == 6 + 1 - 2


def test_a_roll_put_into_an_earlier_scene_is_of_that_scene(vale):
    vale.play("scene \n move Bryn fight --dice 3,3 --after 5")
    with pytest.raises(Refusal, match="only the GM"):
        as_ila(r.Move("Ila", "hinder", on=7, mark="steady"))


def test_help_can_not_be_taken_back_once_the_scene_is_over(vale):
    vale("move Bryn fight --dice 6,6")
    as_ila(HINDER)
    vale("scene")
    with pytest.raises(Refusal, match="only the GM"):
        as_ila(r.Undo())


@pytest.mark.parametrize(
    "lines", ["move Bryn fight --dice 4,4 --pick blow", "move Bryn fight --dice 6,6 \n scene --secret"]
)
def test_neither_its_own_picks_nor_a_secret_are_overridden(vale, lines):
    vale.play(lines)
    with pytest.raises(Refusal, match=r"can't be recorded from this seat|only the GM"):
        as_ila(HINDER)


@pytest.mark.parametrize(("lines", "is_offered"), [(OPEN[0], True), *((lines, False) for lines in CLOSED)])
def test_the_browser_offers_only_those(vale, tmp_path, lines, is_offered):
    vale.play(lines)
    room = Room(tmp_path / "vale.pbta", "gm", {})
    try:
        phone = Phone(room, "Ila")
        form, buttons = phone.form(form="move", who="@3", move="hinder"), forms_in(phone.board())
    finally:
        room.file.close()
    rolls = [
        option.value for control in form.controls if control.name == "target" for option in control.options
    ]
    assert ("6" in rolls, any(values.get("target") == ["6"] for values in buttons)) == (
        is_offered,
        is_offered,
    )
