"""What a seat is told: no command to type, a toast that says what was stored, and whose entry it is."""

import html
import re
from contextlib import suppress

import pytest

from cli.web.room import Room
from ledger import Refusal
from projections.entries.narrator import Narrator
from tests.history.random_play import GAMES, RandomPlay
from tests.web.phones import Phone, forms_in, thumb

A_COMMAND = re.compile(r"pbta [a-z-]|(?<![\w-])--[a-z]|`")
LINES = """
    ash gains 1 xp | spend ash xp 99 | gain ash nonsense | harm ash | harm ash 9 | hit ash foe | hit foe ash
    pick 7 | undo 2 | undo | fix last | fix 2 --dice 1,1 | zork | ash | move ash | move ash nonsense
    item add ash zork | item drop ash zork | learn ash zork | improve ash | note | add npc Zed | add pc Ash
    session end | session start | ash 3 4 | status | heal ash 1 | goal done 9 | mark ash harm 99 | gain
    ash fight 3 4 | ash seize 6 6 | ash hack 6 6 | ash defy 3 4 | ash help bo | fix last 1,1
    add pc Wiz --playbook wizard | note secretly the ogre lies | ash takes 2 | redo | reveal 2 | roll 9d
"""


def words_of(drawn):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", str(drawn))).split())


@pytest.fixture(params=GAMES)
def table(request, tmp_path):
    RandomPlay.start(tmp_path / "test.pbta", request.param, 0).campaign.close()
    room = Room(tmp_path / "test.pbta", "", {})
    yield room, RandomPlay(room.file.campaign, request.param)
    room.file.close()


def taps(room, play, count):
    """Yield the seat and the reply, for forms that are reached from its page and filled in blindly."""
    luck = play.random
    for _ in range(count // 10):
        seat = Phone(room, luck.choice((None, "Ash")))
        offered = forms_in(seat.board())
        for values in luck.choices(offered, k=10):
            with suppress(Refusal):
                form = seat.form(**values)
                if form.links and (not form.request or luck.random() < 0.2):
                    form = seat.form(**(values := dict(luck.choice(form.links).values)))
                if values["form"] not in (["retire"], ["rename"], "retire", "rename", "entry", ["entry"]):
                    yield seat, seat.post("form", values), seat.fill(form, **thumb(form, luck))


def test_no_form_answers_with_a_command_and_each_toast_says_what_was_stored(table):
    room, play = table
    stored = 0
    for seat, opened, reply in taps(room, play, 200):
        for drawn in (*opened.values(), *reply.values()):
            assert not A_COMMAND.search(words_of(drawn)), words_of(drawn)
        entry = next(seat.view.entries(play.view.head - 1), None)
        if reply.get("done") and entry and not entry.original.corrections:
            account, toast = Narrator(seat.view).account(entry), words_of(reply["said"])
            stored += 1
            for part in (account.headline, *account.picked, *map(str, account.details)):
                assert words_of(html.escape(part)) in re.sub("[\u2066-\u2069]", "", toast)
    assert stored > 25


@pytest.mark.parametrize("who", [None, "Ash"])
def test_no_typed_line_is_answered_with_a_command(table, who):
    seat = Phone(table[0], who)
    for line in re.split(r"\s*[|\n]\s*", LINES.strip()):
        for route in ("hint", "line"):
            shown = words_of(seat.post(route, {"line": line})["html"])
            own = re.findall(r"--\w+", line)  # what they typed may be quoted
            assert not A_COMMAND.search(" ".join(w for w in shown.split() if w not in own)), (line, shown)
            for values in forms_in(seat.post("line", {"line": line})["html"]) if route == "hint" else ():
                assert "form" in seat.post("form", values)


def test_a_remedy_is_a_button_that_works(pbta, phone):
    pbta.play("new Test \n session start \n add pc Ann")
    gm, line = phone(None), {"line": "spend ann wealth 3"}
    refused = gm.post("line", line)["html"]
    assert forms_in(refused) == [{"form": ["field"], "who": ["@3"], "field": ["wealth"]}]
    assert "Record it anyway" in refused and "anyway" not in phone("Ann").post("line", line)["html"]
    assert not phone("Ann").post("line", line | {"ruling": "force"}).get("done")
    assert gm.post("line", line | {"ruling": "force"})["done"] and pbta.get("Ann", "wealth") == -3


def test_a_toast_names_whom_it_happened_to(pbta, phone):
    pbta.play("new Test --game dungeon-world \n session start \n add pc Ann \n set Ann armor 1")
    toast = words_of(phone("Ann").does(form="harm", who="@3", harm=3)["said"])
    assert "Ann" in toast and "takes 2" in toast and "HP 10 → 8" in toast


@pytest.mark.parametrize(
    ("game", "given", "author"), [("fantasy", "", "GM"), ("apocalypse", "", "MC"), ("apocalypse", "Jo", "Jo")]
)
def test_the_gms_entries_are_signed_with_their_title(pbta, serve, paths, monkeypatch, game, given, author):
    monkeypatch.setenv("PBTA_AUTHOR", given)
    pbta(f"new Test --game {game}")
    assert serve("--play").record(paths()[None], "note Rain")[1]["author"] == author


def test_a_toast_tells_of_copies_once_and_says_what_a_correction_did(pbta, phone):
    pbta.play("new Test \n session start \n add pc Ann")
    gm, wolves = phone(None), "Wolf 1 and Wolf 2 added (NPC)"
    for values, said in (
        (
            {"form": "add", "kind": "npc", "name": "Wolf", "copies": 2, "set.hp": 3, "prep": "yes"},
            f"{wolves}: Wolf 1's HP is 3; Wolf 2 is the same (prep)",
        ),
        (
            {"form": "tell", "who": "@4", "do": "name"},
            "The players now know of Wolf 1 and Wolf 2, by name alone",
        ),
        ({"form": "tell", "who": "@4", "do": "all"}, f"The players can now see: {wolves}"),
        ({"form": "note", "text": "Rain"}, "Rain"),
        ({"form": "entry", "entry": 7, "do": "undo"}, "Took back: Rain"),
    ):
        assert words_of(gm.does(**values)["said"]).removesuffix(" Take back") == f"✓ {said}"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        (
            "note the abbot lied secret",
            ["Note “the abbot lied” (in secret)", "Note “the abbot lied secret” (not secret)"],
        ),
        ("ann +1 cool", ["Ann takes +1 cool", "Ann's cool is 1 (set it)"]),
    ],
)
def test_the_buttons_of_a_line_in_doubt_say_what_each_would_record(pbta, phone, line, offered):
    pbta.play("new Test --game apocalypse \n session start \n add pc Ann --set cool=2")
    shown = phone(None).post("line", {"line": line})["html"]
    assert list(map(html.unescape, re.findall('name="answers".*?>(.*?)<', shown))) == offered


def test_a_tap_that_is_sent_again_is_answered_as_it_was_the_first_time(pbta, phone):
    pbta.play("new Test --game apocalypse \n session start \n add pc Ann")
    ann = phone("Ann")
    for values, next_step in (
        ({"form": "move", "who": "@3", "move": "seize-by-force", "die0": 3, "die1": 4}, "Pick 2"),
        ({"form": "harm", "who": "@3", "harm": 5}, "Take a debility instead?"),
    ):
        sent = values | {"basis": ann.form(**values).basis}
        first, again, late = (ann.post(route, sent, next_step) for route in ("tap", "tap", "withdraw"))
        assert all(next_step in reply["html"] for reply in (first, again, late))
        assert first["said"] == again["said"] == late["said"]
    assert pbta("status")["entries"] == 5
