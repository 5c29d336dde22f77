"""Joining by the table's one link."""

import re

import pytest
from freezegun import freeze_time
from playwright.sync_api import expect

from cli.web import guests
from ledger import Refusal
from ledger import requests as r
from ledger.domain.seats import Seat
from tests.web.hands import Hand
from tests.web.phones import Newcomer

KEY = "1234567890-1234567890"


@pytest.fixture
def gm(pbta, phone):
    pbta.play("new Vale --game dungeon-world \n add pc Bryn --playbook bard")
    return phone(None)


def door_of(pbta):
    return re.search(r"The table +\S*?(/[\w-]{22}/)", pbta.text("seats"))[1]


def test_the_gm_sees_who_waits_on_every_tab_and_gives_them_a_pc(gm, phone, paths):
    sam = Newcomer(gm.room)
    sam.post("knock", name="<Sam>")
    assert all("&lt;Sam&gt;</b> asks to join" in gm.tab(name) for name in ("play", "table"))
    assert "Sam" not in phone("Bryn").board() and "Bryn" not in sam.page()
    with pytest.raises(Refusal):
        phone("Bryn").post("arrange", {"guest": sam.door.guest().id, "verdict": "@2"})
    sam.is_told("@2")
    assert sam.door.seat() == ".." + paths()["Bryn"] and "asks to join" not in gm.board()


def test_one_who_is_given_a_pc_signs_with_their_own_name(pbta, gm, phone):
    for name, is_a_change in (("Sam", False), ("Sam", False), ("Jo", True)):
        newcomer = Newcomer(gm.room)
        newcomer.post("knock", name=name)
        assert ("in place of <bdi>Sam" in gm.tab("play")) == is_a_change
        newcomer.is_told("@2")
        phone("Bryn").does(form="note", text="Rain")
        assert pbta("show last")["author"] == name
    assert pbta("status")["entries"] == 2 + 3 + 2  # the sheet is written on only when the player changes


@pytest.mark.parametrize("verdict", ["", "gm", "@1", "@9"])
def test_no_verdict_gives_a_seat_that_is_no_pcs(gm, verdict):
    sam = Newcomer(gm.room)
    sam.post("knock", name="Sam")
    with pytest.raises(Refusal):
        sam.is_told(verdict)
    assert sam.door.seat() == ""


def test_the_gm_is_not_told_that_a_newcomer_plays_a_dead_pc(pbta, gm):
    pbta("mark Bryn dead")
    sam = Newcomer(gm.room)
    sam.post("knock", name="Sam")
    with pytest.raises(Refusal, match="Bryn is dead"):
        sam.is_told("@2")
    assert "asks to join" in gm.board() and 'name="verdict" value="@2"' not in gm.board()


def test_one_who_is_let_in_makes_one_character_by_the_rules(pbta, gm, paths):
    sam = Newcomer(gm.room)
    sam.post("knock", name="Sam")
    sam.is_told("new")
    assert "Stands in front" in sam.page()
    for wrong in ({"name": "Bryn", "playbook": "thief"}, {"name": "Ann"}, {"name": "Ann", "playbook": "god"}):
        assert not sam.post("tap", **wrong).get("done")
    assert not sam.post("tap", name="Ann", playbook="thief", secret="yes").get("done")
    for name in ("Ann", "Another"):
        assert paths().keys() <= {None, "Bryn", "Ann"}
        assert "#form=making" in sam.post("tap", name=name, playbook="thief", player="Jo")["html"]
    assert (pbta("show last")["author"], pbta.get("Ann", "player"), pbta.get("Ann", "coin")) == (
        "Sam",
        "Sam",
        10,
    )
    assert list(paths()) == [None, "Bryn", "Ann"] and sam.door.seat() == ".." + paths()["Ann"]


@pytest.mark.parametrize(
    ("who", "request_"),
    [
        ("@2", r.Add("pc", "Ann", playbook="thief")),
        ("@3", r.Add("npc", "Ann")),
        ("@3", r.Add("pc", "Ann", {"strength": 18}, "thief")),
        ("@3", r.Add("pc", "Ann", {"player": "Jo"}, "thief")),
        ("@3", r.Add("pc", "Ann", playbook="thief", copies=2)),
    ],
)
def test_a_player_can_add_nothing_else(gm, who, request_):
    with pytest.raises(Refusal, match="not this seat's"):
        gm.room.file.campaign.submit(request_, seat=Seat((who,), "Sam"))


def test_a_knock_whose_answer_was_lost_counts_once(gm):
    for route in ("knock", "knock", "withdraw"):
        sam = Newcomer(gm.room)
        assert sam.post(route, KEY, name="Sam")["done"] and "Hello" in sam.page()
    assert len(gm.room.guests.all()) == 1


def test_names_and_the_queue_have_limits_and_an_old_knock_lapses(gm):
    for name in ("", "- -", "x" * (guests.NAME + 1), "a\x1b[2Jb"):
        assert not Newcomer(gm.room).post("knock", name=name).get("done")
    queue = [Newcomer(gm.room) for _ in range(guests.WAITING + 1)]
    assert [bool(one.post("knock", name="Sam").get("done")) for one in queue] == [True] * guests.WAITING + [
        False
    ]
    queue[0].is_told("no")
    assert "not let in" in queue[0].page() and queue[-1].post("knock", name="Last")["done"]
    with freeze_time() as clock:
        clock.tick(24 * 3600)
        assert "Join the table" in queue[1].page()


@pytest.mark.parametrize(
    "line", ["seats --reset Bryn", "seats --reset table", "retire Bryn", "mark Bryn dead"]
)
def test_a_phone_whose_seat_has_gone_asks_again(pbta, gm, line):
    sam = Newcomer(gm.room)
    sam.post("knock", name="Sam")
    sam.is_told("@2")
    pbta(line)
    assert sam.door.seat() == "" and "Join the table" in sam.page()


def test_the_link_is_printed_lasts_and_can_be_reset(pbta, serve, paths):
    pbta.play("new Vale \n add pc Bryn")
    server, door, seats = serve("--play", "--url", "https://table.example/our"), door_of(pbta), paths()
    assert f"https://table.example/our{door}" in server.said and "█" in server.said
    assert [sorted(seat) for seat in pbta("seats")] == [["path", "who"]] * 2
    port = int(re.search(r"127\.0\.0\.1:(\d+)", server.said)[1])
    assert port == server.port and "Join the table" in server.ask(f"/our{door}")[2]
    for name in ("sheet?who=@2", "lookup", "invitation", "tab?tab=story", "earlier"):
        assert server.ask(door + name)[0] == 404
    assert server.record(door, "note hello")[0] == 422
    knock = {"values": {"name": ["Sam"]}, "key": KEY}
    assert server.post(f"{door}knock", knock, Origin="https://elsewhere.example")[0] == 403
    pbta("seats --reset table")
    assert (server.ask(door)[0], server.ask(door_of(pbta))[0], paths()) == (404, 200, seats)


def test_a_knock_outlasts_a_restart_and_the_link_leads_back_to_the_seat(pbta, serve, sit, new_page):
    pbta.play("new Vale --game dungeon-world \n add pc Bryn --playbook bard")
    server = serve("--play")
    link = server.address + door_of(pbta)
    gm, sam = sit(server, None), Hand(new_page(width=360, height=740), link)
    sam.page.get_by_label("Your own name").fill("Sam")
    sam.page.route("**/knock", lambda route: (route.fetch(), route.abort()), times=1)
    sam.tap("Ask to join")
    sam.sees("You are waiting", "main")
    server.stop()
    serve("--play", port=server.port)
    sam.page.reload()
    expect(gm.page.locator(".knocks form")).to_have_count(1)
    gm.tap("As Bryn")
    sam.sees("played by Sam", ".paper")
    sam.page.goto(link)
    sam.sees("played by Sam", ".paper")
