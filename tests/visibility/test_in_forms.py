"""The GM's forms keep secrets as commands do."""

from contextlib import closing
from pathlib import Path

import pytest

from cli.web.room import Room
from tests.web.phones import Phone


@pytest.fixture
def gm(prepared):
    with closing((room := Room(Path("vale.pbta"), "gm", {})).file):
        yield Phone(room, None)


def test_editing_a_secret_field_keeps_it_secret_unless_it_is_opened(prepared, gm):
    prepared.play("session start \n set Ann about 'A changeling' --secret")
    field = {"form": "field", "who": "@2", "field": "about", "do": "set"}
    gm.does(**field, value="A changeling child")
    assert (prepared.get("Ann", "about"), prepared.get("Ann", "about", "--players")) == (
        "A changeling child",
        "",
    )
    gm.does(**field, value="A foundling", open="yes")
    assert prepared.get("Ann", "about", "--players") == "A foundling"


def test_editing_prep_keeps_it_prep_once_play_has_met_them(prepared, gm):
    prepared.play("session start \n note They meet the Abbot")
    gm.does(form="field", who="@4", field="about", do="set", value="Woke the black tide")
    assert prepared("show last")["prep"]
    assert "tide" not in prepared.text("sheet Abbot --players")


@pytest.mark.parametrize(("ruling", "is_secret"), [("secret", True), ("open", False)])
def test_a_secret_name_is_refused_with_a_button_for_each_way_on(prepared, gm, ruling, is_secret):
    prepared.play("session start \n add npc Vex --secret")
    note = {"form": "note", "text": "Vex is near"}
    refusal = gm.fill(gm.form(**note), **note)["html"]
    assert f'value="{ruling}"' in refusal and "--" not in refusal
    gm.does(**note, ruling=ruling)
    assert prepared("show last")["secret"] == is_secret


def test_a_name_and_then_the_rest_can_be_revealed(prepared, gm):
    gm.does(form="entry", entry=4, do="name")
    assert prepared("sheet Abbot --players")["fields"] == {}
    gm.does(form="entry", entry=4, do="all")
    assert prepared.get("Abbot", "about", "--players") == "Woke the tide"


def test_a_first_roll_outside_a_session_leads_to_starting_one(prepared, gm):
    assert "Start a session" in gm.does(form="move", who="@2", move="observe", die0=3, die1=4)["html"]
