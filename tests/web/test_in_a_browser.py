"""Several seats at once, in real browsers."""

import pytest
from playwright.sync_api import expect

from tests.exports.test_page_direction import DANA, HELLO, YUSUF, left_to_right


def test_an_update_moves_nothing_and_keeps_focus_and_a_half_filled_form(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    bryn.go("Moves")
    fight = bryn.find("Fight")
    fight.focus()
    place = fight.bounding_box()
    vale.play("move Bryn evade --dice 5,5 \n hit Ogre Bryn --dice 1,1,1 \n gain Bryn forward 1")
    bryn.sees("3 waiting", ".jump")  # with the rest of making her
    bryn.sees("forward")
    assert fight.bounding_box() == pytest.approx(place, abs=1)
    expect(fight).to_be_focused()

    bryn.tap("Write a note")
    bryn.page.keyboard.type("Half a tho")
    vale("note Interruption")
    bryn.sees("Interruption")
    bryn.page.keyboard.type("ught")
    expect(bryn.page.get_by_label("The note")).to_have_value("Half a thought")


def test_a_result_that_is_still_open_follows_anothers_help(vale, serve, sit):
    server = serve("--play")
    bryn, ila = sit(server, "Bryn"), sit(server, "Ila")
    bryn.roll("Fight", 4, 5)
    bryn.sees("Pick 1:", "dialog")
    ila.go("Story")
    ila.tap("Help Bryn")
    ila.tap("Steady", role="radio")
    ila.tap("Record it")
    bryn.sees("Pick 2:", "dialog")
    bryn.sees("= 10", "dialog")
    bryn.tap("Strike home", "Deal harm")
    bryn.sees("Bryn deals harm", "dialog")


def test_the_preview_of_harm_follows_each_key(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    bryn.tap("Take harm")
    bryn.page.get_by_role("textbox", name="How much").fill("2")
    bryn.sees("roughed up 0 → 2", "dialog")


def test_a_double_tap_records_once(vale, serve, sit):
    vale("move Bryn fight --dice 6,6")
    bryn = sit(serve("--play"), "Bryn")
    bryn.find("Keep your guard").dblclick(delay=60)
    bryn.sees("Pick 1 more", "#waiting")
    bryn.tap("XP")
    bryn.pause()
    bryn.find("Gain").dblclick(delay=60)
    bryn.sees("gains 1 XP")
    assert (vale("status")["entries"], vale.get("Bryn", "xp")) == (8, 1)


def test_a_roll_by_keyboard_alone_in_which_enter_never_presses_a_die(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    bryn.go("Moves")
    keys = bryn.page.keyboard
    bryn.find("Fight").press("Enter")
    bryn.sees("2d6 +0", "dialog")
    for key in ("Tab", "Space", "Enter"):
        keys.press(key)
    bryn.sees("2d6 +1", "dialog")
    expect(bryn.find("better armed", "checkbox")).to_be_focused()
    for key in (*["Tab"] * 4, "ArrowRight", "Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    bryn.sees("2+3 +1 better armed = 6", "dialog")
    assert vale("status")["entries"] == 6
    bryn.close()
    expect(bryn.find("Fight")).to_be_focused()


def test_a_stale_form_is_refused_and_then_works_as_it_now_stands(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    bryn.tap("Wealth")
    vale("spend Bryn wealth 4")
    bryn.tap("Spend")
    bryn.sees("while you were looking", "dialog")
    bryn.sees("Now 16.", "dialog")
    bryn.tap("Spend")
    bryn.sees("spends 1 Wealth")
    assert vale.get("Bryn", "wealth") == 15


def test_the_gm_hands_out_a_seat_ends_it_and_corrects_an_entry(vale, serve, sit, paths):
    vale.play("move Bryn fight --dice 3,4 \n pick blow")
    server = serve("--play")
    gm, bryn = sit(server, None), sit(server, "Bryn")
    gm.tap("reveal #6", "Undo")
    gm.tap("Take those back too")
    bryn.sees("undone by #8")
    gm.go("Table")
    gm.tap("This seat's own link")
    gm.sees(server.address + paths()["Bryn"], "dialog")
    gm.page.get_by_text("Has it gone astray?").click()
    gm.tap("Make a new link")
    bryn.sees("Ask the GM for a new one", "#board")
    gm.sees(server.address + paths()["Bryn"], "dialog")


def test_earlier_entries_rules_and_the_search(tale, serve, sit):
    tale.play("mark Ila xp \n" * 12)
    bryn = sit(serve("--play"), "Bryn")
    bryn.go("Story")
    bryn.tap("Earlier entries")
    bryn.sees("Scene: The gate", "dialog")
    bryn.close()
    bryn.tap("Look up", "Moves", "Evade")
    bryn.sees("saw it coming", "dialog")
    bryn.page.get_by_role("searchbox").fill("shivering")
    bryn.page.keyboard.press("Enter")
    bryn.sees("Rain on the wall", "dialog")


def test_right_to_left_names_keep_their_order_in_the_story(vale, serve, page):
    vale.play(f"""
        add pc {DANA}
        add pc {YUSUF}
        note "{HELLO} Bryn {DANA}!"
        move {DANA} fight --target {YUSUF} --dice 3,4
    """)
    server = serve()
    page.goto(server.address + "/?tab=story")
    move, note = (page.locator(f".story [data-kind={kind}] .what").first for kind in ("move", "note"))
    assert left_to_right(move, YUSUF, "Fight", DANA) == [DANA, "Fight", YUSUF]
    assert left_to_right(note, HELLO, "Bryn", DANA, "!") == ["!", DANA, "Bryn", HELLO]


def test_the_gm_replays_what_rested_on_a_mistake(pbta, serve, sit):
    pbta.play("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter --set strength=16 --set constitution=15
        session start
        add npc Orc --set damage=2d4
        set Orc damage d8
        gain Rok ongoing 2
        roll Rok hack-and-slash --dice 2,2
        hit Orc Rok --dice 5
    """)
    gm = sit(serve("--play"), None)
    gm.tap("Undo, fix, hide or reveal #5", "Undo", "Work them out again")
    gm.page.get_by_label("The 2d4 for #8").fill("4,3")
    gm.tap("Replay with these dice")
    gm.sees("HP 20 → 18", "dialog")
    assert pbta.get("Rok", "hp") == 20
    gm.tap("Record it")
    gm.sees("Recorded", "dialog")
    gm.close()
    gm.tap("Undo, fix, hide or reveal #6", "Undo", "Work them out again")
    gm.sees("The table told this differently", "dialog")
    gm.tap("Record it")
    gm.sees("Recorded", "dialog")
    assert (pbta.get("Rok", "hp"), pbta("show 7")["roll"]["band"]) == (18, "6-")


def test_a_blow_that_arrives_above_what_is_in_view_is_pointed_out(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    bryn.find("Other fields").scroll_into_view_if_needed()
    vale("hit Ogre Bryn --dice 1,1,1")
    bryn.find("Something waits", "link").click()
    expect(bryn.find("harm to take")).to_be_in_viewport()
