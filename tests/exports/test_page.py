import re
from pathlib import Path

from projections.exports import charts
from tests.exports.hostile import NAMES, NOTES, TITLE
from tests.exports.reading import Page, exported


def visit(page, pbta, flags=""):
    pbta(f"export html -o page.html {flags}")
    page.goto(Path("page.html").absolute().as_uri())


def shown(page):
    return page.locator("#rolls tbody tr:visible td:first-child").all_inner_texts()


def test_it_has_the_chronicle_sheets_goals_charts_and_rolls(tale):
    page = Page(exported(tale, "html"))
    assert page.texts("h2") == [
        "Prologue", "Arrival", "Interlude", "Below", "Interlude", "Sheets", "Goals", "Charts", "Rolls",
    ]  # fmt: skip
    assert page.texts("h3") == [
        "The gate", "The cellar", "Bryn", "Ila", "Build a boat", "Luck", "XP", "Harm", "Supplies", "Wealth",
    ]  # fmt: skip
    assert page.texts("span", css="legend")[1:4] == ["Bryn 0Ila 2", "Bryn 2Ila 0", "Bryn 3Ila 2"]
    assert page.texts("span", css="flag")[-3:] == ["undone by #11", "rolls #10 again", "changed by #18"]


def test_it_refers_to_nothing_outside_itself_and_names_stay_text(hostile):
    page = Page(exported(hostile, "html"))
    attributes = [pair for _, attrs, _ in page.elements for pair in attrs.items()]
    anchors = {f"#{value}" for name, value in attributes if name == "id"}
    assert {value for name, value in attributes if name in ("href", "src")} <= {*anchors, "data:,"}
    assert not any(name.startswith("on") for name, _ in attributes)
    assert len(page.texts("script")) == 1
    assert page.texts("title")[0] == page.texts("h1")[0] == TITLE
    assert set(NAMES) <= set(page.texts("h3"))
    assert set(NOTES[:-1]) <= set(page.texts("p", css="note"))


def test_a_chart_keeps_no_more_points_than_it_can_show(tale, monkeypatch):
    tale.play("gain Ila xp\n" * 12)
    monkeypatch.setattr(charts, "WIDTH", 4)
    page = Page(exported(tale, "html", "--who Ila"))
    xp = next(attrs["d"] for _, attrs, _ in page.elements if attrs.get("class") == "line s1")
    assert xp.count("V") <= 4
    assert page.texts("span", css="legend")[1] == "Ila 14"


def test_in_a_browser_the_audit_filters(page, tale):
    visit(page, tale)
    assert shown(page) == ["#7", "#10", "#12", "#17"]
    page.get_by_label("Character").select_option("Bryn")
    assert shown(page) == ["#7", "#17"]
    page.get_by_label("Result").select_option("10+")
    assert (shown(page), page.inner_text("#count")) == (["#17"], "1 of 4")
    page.get_by_label("Result").select_option("")
    page.get_by_label("Search the rolls").fill("Protected")
    assert shown(page) == ["#7"]


def test_in_a_browser_a_long_audit_shows_more_when_asked(page, vale):
    Path("many.play").write_text("move Bryn get-answers --dice 3,4\n" * 120)
    vale("run many.play")
    visit(page, vale)
    assert len(shown(page)) == 100
    page.get_by_text("Show more").click()
    assert len(shown(page)) == 120


def test_in_a_browser_the_mechanics_can_be_shown(page, tale):
    visit(page, tale)
    assert "3+3 +1" not in page.inner_text("#chronicle")
    page.get_by_label("Show mechanics").check()
    assert "3+3 +1" in page.inner_text("#chronicle")


def test_in_a_browser_it_loads_nothing_and_fits_a_phone(page, hostile):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, hostile, "--gm")
    assert asked == [page.url]
    assert page.title() == TITLE
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_in_a_browser_sheets_print_one_to_a_page(page, pbta):
    party = pbta("-c demo.pbta demo")["sheets"]
    visit(page, pbta)
    page.evaluate("window.print = () => {}; null")
    for paper in ("A4", "Letter"):
        page.get_by_text("Print the sheets").click()
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == len(party)
