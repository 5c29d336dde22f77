"""The page's roll audit."""

from pathlib import Path

import pytest

from tests.exports.browsing import play_many, shown, visit
from tests.exports.reading import Page, exported


def rows(pbta, flags=""):
    page = Page(exported(pbta, "html", flags))
    return {text.split("Session")[0]: text for text in page.texts("tr") if text.startswith("#")}


def test_a_row_has_its_session_date_question_and_the_reason_for_each_correction(vale):
    vale.play("""
        session end
        session start --date 2026-03-14
        move Bryn get-answers --dice 1,2 --about "Who rang it?"
        fix last --dice 5,2 --why "misread a die"
        move Ila get-answers --dice 6,6
        undo --why "not her turn"
        move Ila get-answers --dice 5,5
        undo --why Zugzwang --secret
    """)
    found = rows(vale)
    assert "Session 2 2026-03-14Bryn Get Answers Who rang it?" in found["#8"]
    assert "changed by #9 (misread a die): dice 1,2 → 5,2" in found["#8"]
    assert "undone by #11 undone because: not her turn" in found["#10"]
    assert "Zugzwang" not in exported(vale, "html")
    assert "undone because: Zugzwang" in rows(vale, "--gm")["#12"]


@pytest.mark.parametrize("flags", ["", "--session 1", "--session 2", "--who Ila"])
def test_it_has_what_the_rolls_command_has_in_the_same_order(tale, flags):
    tale.play("""
        move Ila evade --dice 2,2 --after 6
        move Bryn get-answers --dice 2,2 --after 16
        session start
        move Ila get-answers --dice 2,3
        move Ila get-answers --dice 2,4 --after 5
    """)
    listed, found = tale(f"rolls --players {flags}"), rows(tale, flags)
    assert list(found) == [f"#{roll['entry']}" for roll in listed]
    assert ["again" in text for text in found.values()] == [bool(roll["rerolls"]) for roll in listed]


def test_in_a_browser_results_are_found_as_people_type_them(page, ashfall):
    ashfall.play("""
        session end
        session start --date 2026-06-06
        mark Keeler advanced.go-aggro
        move Keeler act-under-fire --dice 1,1
        move Keeler act-under-fire --dice 3,4
        move Keeler act-under-fire --dice 5,5
        move Keeler go-aggro --dice 6,6
    """)
    assert [roll["roll"]["band"] for roll in ashfall("rolls")] == ["6-", "7-9", "10+", "12+"]
    visit(page, ashfall)
    miss, weak, strong, best = everything = shown(page)
    for typed, wanted in {
        "miss": [miss], "6-": [miss], "6−": [miss], "7-9": [weak], "7–9": [weak], "weak hit": [weak],
        "10+": [strong, best], "12+": [best], "10+ aggro": [best], "2026-06": everything,
        "session 2": everything, "session 1": [],
    }.items():  # fmt: skip
        page.get_by_label("Search the rolls").fill(typed)
        assert (typed, shown(page)) == (typed, wanted)
    page.get_by_label("Search the rolls").fill("")
    for label, wanted in {"miss": [miss], "6−": [miss], "10+": [strong, best], "12+": [best]}.items():
        page.get_by_label("Result").select_option(label=label)
        assert shown(page) == wanted


def test_in_a_browser_the_filter_is_applied_after_back(page, tale):
    visit(page, tale)
    page.get_by_label("Character").select_option("Bryn")
    page.get_by_label("Search the rolls").fill("overcome")
    Path("elsewhere.html").write_text("<p>Elsewhere")
    page.goto(Path("elsewhere.html").absolute().as_uri())
    page.go_back()
    page.locator("#count:text-is('1 of 4')").wait_for()
    assert (page.get_by_label("Character").input_value(), shown(page)) == ("Bryn", ["#17"])


def test_without_scripts_every_roll_shows(new_page, vale):
    play_many(vale, ["move Bryn get-answers --dice 3,4"] * 105)
    page = new_page(java_script_enabled=False)
    visit(page, vale)
    assert len(shown(page)) == 105


@pytest.mark.parametrize("width", [320, 820])
def test_in_a_browser_a_long_name_leaves_the_audit_readable(new_page, vale, width):
    name = "Wolfeschlegelsteinhausenb"
    vale.play(f"add pc {name} \n move {name} get-answers --dice 3,4 --mod 1")
    page = new_page(width)
    visit(page, vale)
    move = page.locator("#rolls tbody td").nth(3).bounding_box()
    assert move["width"] > 100 and page.locator("#rolls tbody tr").bounding_box()["height"] < 150
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_in_a_browser_the_search_matches_words_and_not_their_insides(page, vale):
    vale.play("""
        add pc Ann
        add pc Joann
        add pc Annabel
        add pc Zoë
        move Ann get-answers --dice 3,4 --about "Who (if any)?"
        move Joann get-answers --dice 3,4 --about 古い湯屋へ
        move Annabel get-answers --dice 1,2
        move Zoë get-answers --dice 5,5 --mod 1
    """)
    visit(page, vale)
    ann, joann, annabel, zoe = shown(page)
    for typed, wanted in {
        "ann": [ann], "anna": [annabel], "nabel": [], "swers": [], "zoe": [zoe], "湯屋": [joann],
        "(if": [ann], "#1": [], "#11": [joann], "34": [], "+1": [zoe], "weak jo": [joann],
    }.items():  # fmt: skip
        page.get_by_label("Search the rolls").fill(typed)
        assert (typed, shown(page)) == (typed, wanted)
