"""The seats' links, the one public route, and what guards it."""

import json
import os
import re
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cli.web import guards


@pytest.fixture
def table(vale, serve):
    vale.play("set Bryn player Dana \n add npc Assassin --secret")
    return serve("--play")


def test_links_last_are_private_and_are_not_in_the_campaign(vale, paths):
    vale.play("add pc Mole --secret \n add pc Gone \n retire Gone")
    first = paths()
    assert list(first) == [None, "Bryn", "Ila"]
    assert len(set(first.values())) == 3 and all(
        re.fullmatch(r"/[\w-]{22}/", path) for path in first.values()
    )
    vale("rename Ila Ilse")
    shutil.move("vale.pbta", "moved.pbta")
    assert list(paths().values()) == list(first.values())
    assert not any(path.strip("/").encode() in Path("moved.pbta").read_bytes() for path in first.values())
    modes = {stat.S_IMODE(file.stat().st_mode) for file in Path(".state/pbta/seats").glob("*/*")}
    assert modes == {0o600} or os.name == "nt"  # where the user's own folder keeps others out
    assert "has no seat" in vale.refused("seats --reset Mole")


@pytest.mark.parametrize(("typed", "who"), [("bryn", "Bryn"), ("Dana", "Bryn"), ("GM", None)])
def test_a_reset_ends_one_link_at_once(vale, table, paths, typed, who):
    old = paths()
    vale(f"seats --reset {typed}")
    assert [name for name, path in paths().items() if path != old[name]] == [who]
    status, _, page = table.ask(old[who])
    assert (status, "Ask the GM for a new one" in page) == (404, True)
    assert table.record(old[who], "bryn xp")[0] == 404
    assert table.record(paths()[who], "bryn xp")[0] == 200


def test_a_line_is_an_entry_under_the_players_name(vale, table, paths):
    status, entry = table.record(paths()["Bryn"], "bryn fight 3,4 armed")
    assert (status, entry["entry"], entry["author"], entry["roll"]["total"]) == (200, 8, "Dana", 8)
    assert table.record(paths()["Ila"], "Ila takes 1 harm")[1]["author"] == "Ila"
    assert table.record(paths()[None], "note hush --secret")[1]["secret"] is True
    assert [entry["author"] for entry in vale("log -n 3")] == ["Dana", "Ila", "gm"]


def test_a_key_records_once_even_at_once_and_across_a_restart(vale, table, serve, paths):
    bryn = paths()["Bryn"]
    table.record(bryn, "bryn fight 3,4")
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda _: table.record(bryn, "blow", "k"), range(6)))
    table.stop()
    answers.append(serve("--play").record(bryn, "blow", "k"))
    assert {(status, entry["entry"]) for status, entry in answers} == {(200, 9)}
    assert vale("status")["entries"] == 9


def test_a_line_of_two_rolls_is_recorded_whole_and_once(vale, table, paths):
    for _ in range(2):
        assert table.record(paths()[None], "bryn evades 3 4 and ila resists 2 2", "k")[0] == 200
    assert [entry["move"] for entry in vale("rolls")] == ["evade", "resist"]


FORBIDDEN = """
    ila xp; mark everyone xp; give ila bryn supplies; ogre hit bryn; bryn xp and ila xp; add npc Friend
    session end; scene Home; setting miss-xp 1; undo 5; redo; fix 2 --text Bob; reveal 7; hide 2; retire bryn
    note mine --secret; note mine -secret; note psst --to ila; note rude --about ila; set bryn player Priya
    spend bryn xp --force; mark bryn xp --after 3; hit bryn ila --soak scared; hit bryn,ila ogre
    bryn assault ogre 5,5 flee; move bryn manipulate --target ila --pick carrot --pick go-along
    give bryn ila xp; give bryn ila forward
"""
OF_FILES = (
    "run x.play; export jsonl -o x; ruleset adopt x.toml; ruleset check x.toml; merge x; backup x; seats"
)


def test_what_a_seat_may_not_do(vale, table, paths):
    seats = paths()
    asked = [("Bryn", line) for line in re.split("[;\n]", FORBIDDEN) if line.strip()]
    asked += [(who, line) for who in ("Bryn", None) for line in OF_FILES.split(";")]
    answers = {line.strip(): table.record(seats[who], line)[0] for who, line in asked}
    assert {line: status for line, status in answers.items() if status != 403} == {}
    assert vale("status")["entries"] == 7 and not Path("x").exists()


def test_the_gms_line_looks_up_a_built_in_game_but_not_a_file(table, paths):
    Path("house.toml").write_text('extends = "fantasy"\n')

    def send(line):
        return table.post(f"{paths()[None]}line", {"values": {"line": [line]}, "key": ""})[1]

    assert "Defy Danger" in send("rules --game dungeon-world defy-danger")["html"]
    for line in ("rules --game house.toml", "rules fight --game=./house.toml"):
        assert "works on files" in send(line)["html"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("spend bryn wealth 21", "not-enough"),
        ("bryn flies", "unplaced"),
        ("gain bryn xp --dice 3", "usage"),
        ('bryn buys ""', "usage"),
        ("sheet", "not-a-recording"),
        ("log --kind secret", "not-a-recording"),
        ("time", "not-a-recording"),
        ("mark --help", "not-a-recording"),
        ("", "not-a-recording"),
    ],
)
def test_a_refusal_has_a_code_and_a_message(table, paths, line, code):
    for who in ("Bryn", None):
        status, refusal = table.record(paths()[who], line)
        assert (status, refusal["code"], bool(refusal["message"])) == (422, code, True)


def test_a_hidden_name_is_as_unknown_as_any_other(table, paths):
    hidden, unknown = (table.record(paths()["Bryn"], f"hit bryn {name}") for name in ("Assassin", "Brigand"))
    assert hidden[0] == 422 and json.dumps(hidden).replace("Assassin", "Brigand") == json.dumps(unknown)


def test_a_line_in_doubt_is_refused_with_a_line_for_each_reading(vale, table, paths):
    table.record(paths()["Ila"], "ila evade 2,3")
    late = "move Bryn help --target Ila --mark steady --on 8"
    status, refusal = table.record(paths()["Bryn"], "bryn help ila steady")
    assert (status, refusal["readings"][0], vale("status")["entries"]) == (422, {"commands": [late]}, 8)
    assert table.record(paths()["Bryn"], late)[0] == 200
    assert vale("show 8")["roll"]["total"] == 6


def test_the_gm_can_require_the_programs_dice(table, serve, paths):
    seats, choice = paths(), {"values": {"dice": ["program"]}, "key": ""}
    assert table.post(f"{seats['Bryn']}arrange", choice)[0] == 403
    assert table.ask(f"{seats['Bryn']}invitation")[0] == 403
    assert table.post(f"{seats[None]}arrange", choice)[0] == 200
    table.stop()
    again = serve("--play")
    for line in (
        "bryn fight 6,6",
        "bryn hit ogre 6,6,6",
        "dice d6 --dice 6",
        "move bryn scrounge --pick gear:6",
    ):
        assert again.record(seats["Bryn"], line)[1]["code"] == "program-rolls"
    assert again.record(seats["Bryn"], "bryn fight")[1]["roll"]["source"] == "program"
    assert again.record(seats[None], "bryn fight 6,6")[1]["roll"]["source"] == "table"


@pytest.mark.parametrize(
    "line",
    [
        "bryn observes and spends 2 insight",
        "bryn evades and bryn resists",
        "bryn warding repel trap and bryn gains 100 wealth",
        "move bryn resist --pick condition",
    ],
)
def test_no_refusal_depends_on_how_the_programs_dice_fall(vale, table, paths, line):
    bryn = paths()["Bryn"]
    assert {table.record(bryn, line)[1].get("code") for _ in range(25)} in ({"one-each"}, {"pick-later"})
    assert vale("status")["entries"] == 7


def test_a_secret_number_or_item_is_not_told_by_clearing_or_selling_it(vale, table, paths):
    vale.play(
        "gain Bryn wealth 777 --secret \n item add Bryn dagger \n item add Bryn ring --cost 77 --secret"
    )
    for line in ("clear bryn wealth", "item sell bryn all", "item drop bryn all --to ila"):
        assert table.record(paths()["Bryn"], line)[1]["code"] == "ask-the-gm"
    assert table.record(paths()["Bryn"], "spend bryn wealth 5")[0] == 200


def test_only_the_gm_takes_back_a_secret_move(table, paths):
    assert table.record(paths()["Ila"], "ila warding repel trap")[0] == 200
    assert table.record(paths()["Ila"], "undo")[1]["code"] == "ask-the-gm"


def test_other_sites_cannot_record(vale, table, paths):
    bryn = paths()["Bryn"]
    for headers in (
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ):
        assert table.record(bryn, "bryn xp", **headers)[0] == 403
    assert table.record(bryn, "bryn xp", Content_Type="text/plain")[0] == 415
    assert table.record(bryn, "bryn xp", Host="rebound.invalid")[0] == 400
    assert table.ask(f"{bryn}record?line=bryn+xp")[0] == 404
    assert vale("status")["entries"] == 7
    assert table.record(bryn, "bryn xp", Origin=table.address)[0] == 200


def test_bodies_and_rates_have_limits(table, paths):
    bryn, ila = paths()["Bryn"], paths()["Ila"]
    assert table.record(bryn, "x" * guards.BODY_BYTES)[0] == 413
    for body in (
        "",
        "[]",
        '{"line": 3}',
        '{"line": "\\ud800"}',
        "[" * 9999,
        json.dumps({"line": "x", "key": "k" * 201}),
    ):
        assert table.ask(f"{bryn}record", "POST", body, Content_Type="application/json")[0] == 422
    assert 429 in (table.ask(f"{bryn}nothing")[0] for _ in range(20 * guards.BURST))
    assert table.record(ila, "ila xp")[0] == 200


@pytest.mark.parametrize(
    "flags", ["--play --gm", "--url https://a.example", "--play --lan --url https://a.example"]
)
def test_flags_that_make_no_sense(vale, flags):
    assert vale.refused(f"serve {flags}", code=2)
