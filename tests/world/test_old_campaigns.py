"""A campaign that version 1.0 wrote has all of this, under the rules that it stored."""

import shutil

import pytest

from tests.frozen.test_frozen import V1
from tests.world.reading import chronicle, each, names, notes_on


@pytest.fixture(params=[("fantasy", "wealth"), ("apocalypse", "barter")], ids=lambda pair: pair[0])
def old(request, pbta):
    """Its money, and two of its PCs, with a new session under way."""
    game, money = request.param
    shutil.copy(V1 / f"{game}.pbta", "old.pbta")
    pbta.run("session end")
    pbta("session start")
    return money, *[row["name"] for row in pbta("list") if row["kind"] == "pc" and not row["status"]][:2]


def test_it_has_a_world(pbta, old):
    _, one, other = old
    pbta.play(f"""
        add place Windmill --set about="On a hill"
        add threat Blight --set impulse=spread --set 1="Leaves curl"
        set {one} player Dana
        note "Rats in the Windmill" --to Dana
        time 3 days
    """)
    assert "Leaves curl" in pbta.text("tick Blight")
    assert names(pbta("find hill")["names"]) == names(pbta("list places")) == ["Windmill"]
    assert notes_on(pbta, "Windmill", f"--as {one}") == ["Rats in the Windmill"]
    assert notes_on(pbta, "Windmill", f"--as {other}") == []
    assert pbta("verify")["ok"]


def test_it_has_a_party(pbta, old):
    money, one, other = old
    before = each(pbta, money, one, other)
    pbta.play(f"session absent {other} \n gain party {money} 9 \n give party everyone {money} 2")
    assert each(pbta, money, one, other) == [before[0] + 2, before[1]]


def test_it_has_copies_and_one_blow_on_them(pbta, old):
    pbta.play(f"add npc Rat --copies 2 \n hit {old[1]} rats --mod 2")
    first, second = each(pbta, "harm", "Rat 1", "Rat 2")
    assert first == second >= 2


@pytest.fixture
def bell(pbta):
    shutil.copy(V1 / "fantasy.pbta", "old.pbta")
    return pbta


def test_its_old_notes_are_found_and_linked_through_its_rename(bell):
    assert any("Corvo's arrow" in note for note in notes_on(bell, "Corvus"))
    assert "ferryman wants his fare" in bell.text("find fare ferryman")
    assert bell("sheet Mudwight")["first_met"]["session"] == 1


def test_its_old_secret_is_told_where_it_was_revealed(bell):
    (secret,) = (entry["entry"] for entry in bell("list secrets") if "clapper" in entry["text"])
    bell(f"reveal {secret}")
    assert "clapper raised" in chronicle(bell)[-1]


def test_its_kit_is_stowed_and_sold(bell):
    wealth = bell.get("Ila", "wealth")
    bell.play("item stow Ila shield \n item wear Ila shield \n item sell Ila shield")
    assert bell.get("Ila", "wealth") == wealth + 1
