"""The GM's Sessions tab, and everyone's recap."""

from pathlib import Path

import pytest

from ledger import Refusal
from tests.web.phones import forms_in, taps_in


def due(gm):
    found = forms_in(gm.tab("sessions"))
    return [one.get("who", ["table"])[0] for one in found if one["form"] in (["move"], ["table-review"])]


def test_a_session_is_started_closed_with_its_questions_and_ended(pbta, phone):
    pbta.play("new Delve --game dungeon-world \n add pc Rok \n add pc Lin \n add pc Oda")
    gm = phone(None)
    gm.does(form="start-session", title="The Bell", date="2026-03-14", absent=["@3", "@4"])
    assert gm.post("tap", taps_in(gm.tab("sessions"))[1])["done"]
    assert due(gm) == ["table", "@2", "@3"]
    gm.does(form="move", who="@2", move="end-of-session", pick="alignment")
    assert "the whole table, Lin" in gm.form(form="end-session").lead[1]
    gm.does(form="end-session")
    assert due(gm) == ["table", "@3"]
    gm.does(form="table-review", move="end-of-session", pick=["foe", "loot"])
    assert [pbta.get(name, "xp") for name in ("Rok", "Lin", "Oda")] == [3, 2, 0]
    assert "The Bell" in gm.tab("sessions") and "2026-03-14" in gm.tab("sessions")


def test_the_fingerprint_is_that_of_the_sessions_end(vale, phone):
    assert vale("session end")["fingerprint"] in phone(None).tab("sessions")


def test_time_passes(vale, phone):
    phone(None).does(form="time", when="First of Frostfall")
    phone(None).does(form="time", span="3 days")
    assert "3 days" in vale("time")["calendar"]


def test_each_reads_their_own_recap_and_the_gm_can_read_the_players(vale, phone):
    vale.play("""
        note "The bridge fell"
        note Zugzwang --secret
        session end
        add npc Abbot
    """)
    gm, bryn = phone(None), phone("Bryn")
    assert 'data-read="recap"' in bryn.tab("story")
    assert all(words in gm.read("recap") for words in ("The bridge fell", "Zugzwang", "For tonight", "Abbot"))
    for told in (bryn.read("recap"), bryn.read("recap", session=1), gm.read("recap", **{"as": "players"})):
        assert "The bridge fell" in told and not any(
            word in told for word in ("Zugzwang", "tonight", "Abbot")
        )
    with pytest.raises(Refusal):
        bryn.read("prep-notes")


def test_past_sessions_are_listed_and_read_alone_or_together(vale, phone):
    vale.play("\n".join(f"session end \n session start Night{n} \n note Deed{n}." for n in range(2, 15)))
    gm = phone(None)
    assert ["Night2<" in gm.tab("sessions", until=until) for until in ("", "2", "99")] == [False, True, False]
    assert [f"Deed{n}." in gm.read("recap", session=4) for n in (3, 4, 5)] == [False, True, False]
    assert [f"Deed{n}." in gm.read("recap", session=4, since=3) for n in (2, 3, 4)] == [False, True, True]


def test_a_game_of_ones_own_is_given_a_common_rule(pbta, phone):
    Path("bare.toml").write_text('name = "Bare"\nfields.pc.grit = { type = "stat" }', "utf-8")
    pbta.play("new Test --game bare.toml \n add pc Ann")
    gm = phone(None)
    assert {"form": "enable", "rule": "harm-track"} in [
        one.values for one in gm.form(form="settings").groups[0].links
    ]
    gm.does(form="enable", rule="harm-track", number=4)
    assert 'aria-label="0 of 4"' in gm.tab("play")
