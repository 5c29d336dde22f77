"""Taps that go astray: a server that is down, an answer that is lost, a finger that taps twice."""

from playwright.sync_api import expect

from tests.web.test_paper import box

# The browser's own clock times it, so that a slow machine makes no difference.
TAP_TWICE_SLOWLY = """async (button) => {
    button.scrollIntoView({ block: "center" });
    const { x, y } = button.getBoundingClientRect();
    const place = { bubbles: true, cancelable: true, detail: 1, clientX: x + 15, clientY: y + 15 };
    for (const wait of [0, 700]) {
        await pause(wait);
        document.elementFromPoint(x + 15, y + 15).dispatchEvent(new MouseEvent("click", place));
        await inDoubt;
    }
}"""


def notes(pbta):
    return [entry["text"] for entry in pbta("log --kind note")]


def begin_a_note(hand):
    hand.go("Moves")
    hand.tap("Write a note")
    hand.page.get_by_label("The note").fill("Once")


def test_closing_a_form_while_the_server_is_down_withdraws_it(vale, serve, sit):
    server = serve("--play")
    bryn = sit(server, "Bryn")
    begin_a_note(bryn)
    server.stop()
    bryn.tap("Write it down")
    bryn.sees("No answer yet", "dialog")
    bryn.close()
    bryn.page.wait_for_timeout(1600)
    serve("--play", port=server.port)
    bryn.sees("That was not recorded", "#toast")
    begin_a_note(bryn)
    bryn.tap("Write it down")
    bryn.sees("Once")
    assert notes(vale) == ["Once"]


def test_what_was_recorded_unseen_is_shown_even_after_a_reload(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    begin_a_note(bryn)
    bryn.page.route("**/tap", lambda route: (route.fetch(), route.abort()))
    bryn.tap("Write it down")
    bryn.sees("No answer yet", "dialog")
    bryn.close()
    bryn.sees("Recorded", "dialog")
    bryn.close()

    begin_a_note(bryn)
    bryn.tap("Write it down")
    bryn.sees("No answer yet", "dialog")
    bryn.page.reload()
    bryn.sees("Recorded", "dialog")
    assert notes(vale) == ["Once", "Once"]


def test_a_tap_that_arrives_after_it_was_withdrawn_records_nothing(vale, phone):
    bryn = phone("Bryn")
    values = box(bryn, ">scared<")
    assert not bryn.post("withdraw", {}, "k1").get("done")
    assert not bryn.post("tap", values, "k1").get("done")
    assert bryn.post("tap", values, "k2")["done"] and bryn.post("withdraw", {}, "k2")["done"]
    assert vale.get("Bryn", "scared") == 1


def test_a_slow_second_tap_records_nothing_wherever_the_first_was(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    bryn.go("Moves")
    bryn.tap("Fight")
    bryn.tap("6", role="radio")
    bryn.tap("6")
    bryn.sees("Pick 2", "dialog")
    pick = bryn.page.locator("dialog [name=pick]").first
    expect(pick).to_be_enabled()
    bryn.pause()
    pick.evaluate(TAP_TWICE_SLOWLY)
    bryn.sees("Pick 1 more", "#waiting")
    assert len(vale("log --kind pick")) == 1


def test_a_box_that_is_tapped_twice_stays_ticked(vale, serve, sit):
    bryn = sit(serve("--play"), "Bryn")
    scared = bryn.find("scared", "checkbox")
    scared.evaluate(TAP_TWICE_SLOWLY)
    expect(scared).to_be_checked()
    assert vale.get("Bryn", "scared") == 1


def test_back_closes_a_form_and_then_returns_to_the_last_tab_even_in_an_outage(vale, serve, sit):
    server = serve("--play")
    bryn = sit(server, "Bryn")
    bryn.go("Moves")
    bryn.tap("Fight")
    bryn.page.go_back()
    expect(bryn.page.locator("dialog")).to_be_hidden()
    bryn.sees("Moves", ".jump [aria-current]")
    bryn.tap("Evade", "Close")
    bryn.until("!isSteppingBack")
    bryn.page.reload()
    bryn.sees("Moves", ".jump [aria-current]")
    bryn.page.go_back()
    bryn.sees("Sheet", ".jump [aria-current]")
    bryn.go("Story")
    server.stop()
    bryn.page.go_back()
    bryn.sees("Wealth", ".paper")
