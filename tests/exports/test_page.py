import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from projections.exports import charts
from tests.driver import ROOT
from tests.exports.browsing import play_many, shown, visit
from tests.exports.hostile import NAMES, NOTES, TITLE
from tests.exports.reading import Page, exported
from tests.history.unbanded import append_unbanded


def test_it_has_the_chronicle_sheets_goals_charts_and_rolls(tale):
    page = Page(exported(tale, "html"))
    assert page.texts("h2") == [
        "Prologue", "Arrival", "Interlude", "Below", "Interlude",
        "Index", "Sheets", "Goals", "Charts", "Rolls",
    ]  # fmt: skip
    assert page.texts("h3") == [
        "The gate", "The cellar", "Cast", "Bryn", "Ila", "Build a boat",
        "Luck", "XP", "Harm", "Supplies", "Wealth",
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
    play_many(vale, ["move Bryn get-answers --dice 3,4"] * 120)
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


def test_each_pc_has_their_own_answer_and_no_number_is_only_in_a_tooltip(vale):
    misses = [f"move Bryn get-answers --dice {1 + n % 3},{1 + n // 3 % 3}" for n in range(30)]
    hits = [f"move Ila get-answers --dice {4 + n % 3},{4 + n // 3 % 3}" for n in range(30)]
    play_many(vale, misses + hits)
    page = Page(exported(vale, "html"))
    bryn, ila, table = page.texts("div", css="luck")
    assert "miss3012.5 weak hit012.5 strong hit05.0" in bryn
    assert "Missed 30 of 30 rolls; the odds expected 12.5. That is unusually bad luck" in bryn
    assert ("They lean low" in bryn, "They lean high" in ila, "good luck" in ila) == (True, True, True)
    assert "The dice of 2 characters are suspect" in table
    assert "look fair" not in page.texts("figure")[0]
    assert not any("title" in attrs for _, attrs, _ in page.elements)
    assert set(page.texts("title")) == {"Vale", "Bryn", "Ila"}


def _totals(page):
    return [attrs["class"] for _, attrs, _ in page.elements if attrs.get("class", "").startswith("total")]


def test_a_high_harm_roll_is_coloured_and_called_bad(ashfall):
    for dice in ("6,6", "1,1"):
        ashfall.play(f"harm Keeler 2 \n move Keeler suffer-harm --dice {dice}")
    page = Page(exported(ashfall, "html"))
    assert _totals(page) == ["total miss", "total strong"] * 2
    assert page.texts("span", css="called") == ["10+ bad", "6− good"] * 2
    assert "miss: 6−, or 10+ where high is bad" in page.texts("span", css="legend")[0]


def test_so_is_one_that_version_1_recorded(pbta):
    pbta(["-c", "old.pbta", "import", ROOT / "tests/frozen/v1/apocalypse.jsonl"])
    (roll,) = (row["roll"] for row in pbta("rolls --move suffer-harm"))
    page = Page(exported(pbta, "html"))
    row = next(text for text in page.texts("tr") if "Suffer Harm" in text)
    assert {"6-": "6− good", "7-9": "7–9 mixed", "10+": "10+ bad"}[roll["band"]] in row


def test_a_roll_with_no_bands_is_shown_with_none(vale):
    append_unbanded([("", "1d20", (1,)), ("@2", "1d6+1d8", (3, 4))])
    page = Page(exported(vale, "html"))
    assert (set(_totals(page)), page.texts("span", css="called")) == ({"total plain"}, [])
    assert page.texts("span", css="face") == ["1", "3", "4"] * 2
    assert [attrs["data-results"] for _, attrs, _ in page.elements if "data-who" in attrs] == ["", ""]


def test_two_characters_of_one_name_stay_apart(vale):
    vale.play("""
        gain Bryn xp 3
        move Bryn get-answers --dice 6,6
        retire Bryn
        add pc Bryn
        move Bryn get-answers --dice 4,4
    """)
    page = Page(exported(vale, "html"))
    assert page.texts("span", css="legend")[1] == "Ila 0Bryn 0Bryn (retired, #2) 3"
    assert page.texts("h4")[-3:] == ["Bryn (retired, #2) 1 roll", "Bryn 1 roll", "The whole table 2 rolls"]
    assert [attrs["data-who"] for _, attrs, _ in page.elements if "data-who" in attrs] == [
        "Bryn (retired, #2)",
        "Bryn",
    ]


def test_a_ninth_pc_is_charted_too(vale):
    vale.play("".join(f"add pc Extra{n}\n" for n in range(3, 10)) + "gain Extra9 xp 4")
    page = Page(exported(vale, "html"))
    assert {"XP (1 of 2)", "XP (2 of 2)"} <= set(page.texts("h3"))
    assert page.texts("span", css="legend")[2] == "Extra9 4"


@pytest.mark.parametrize(
    ("game", "title", "field"),
    [("fantasy", "Wealth", "wealth"), ("apocalypse", "Harm", "harm"), ("dungeon-world", "HP", "hp")],
)
@pytest.mark.parametrize(("flags", "at"), [("", ""), ("--session 1", "--at s1")])
def test_a_line_ends_at_what_the_sheet_says(pbta, game, title, field, flags, at):
    pbta(f"-c demo.pbta demo --game {game}")
    caption = next(t for t in Page(exported(pbta, "html", flags)).texts("figcaption") if t.startswith(title))
    for name in (sheet["name"] for sheet in pbta(f"sheet --players {at}") if sheet["kind"] == "pc"):
        assert f"{name} {pbta.get(name, field, f'--players {at}')}" in caption


def test_in_a_browser_the_latest_session_is_in_view_on_a_phone(new_page, vale):
    vale.play("".join(f"session end \n session start 'The long road, part {n}'\n" for n in range(2, 31)))
    vale("goal add Bryn Rest")  # so that the page has all its parts
    page = new_page(320)
    visit(page, vale)
    expect(page.get_by_role("link", name="part 30")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("link", name="Rolls")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("link", name="Prologue").click()
    assert page.url.endswith("#interlude-0")


def _index(pbta, flags=""):
    html = exported(pbta, "html", flags)
    return Page(html[html.index('<section id="index">') : html.index('<section id="sheets">')]).texts(
        "h3", "li"
    )


def test_the_index_has_the_cast_and_places_by_name_with_their_sessions(vale):
    vale.play("""
        add place "The Abbey" --set "about=Cold stone"
        add place Zenith
        add npc Wisp --secret
        rename Ogre Grom
        session end
        session start
        note We reach the Abbey
        session end
        session start
        session end
        session start
        note Grom waits at the Abbey
    """)
    cast = ["Cast", "Bryn PC", "Grom once Ogre Session 4", "Ila PC"]
    places = ["Places", "The Abbey Cold stone Sessions 1–2, 4", "Zenith Session 1"]
    assert _index(vale) == [*cast, *places]
    assert _index(vale, "--gm") == [*cast, "Wisp secret", *places]
    assert _index(vale, "--session 2")[-2:] == ["The Abbey Cold stone Session 2", "Zenith"]


def test_the_index_gives_the_first_and_the_latest_sessions_of_someone_often_met(vale):
    play_many(vale, ["note The Ogre", *["session end", "session start"] * 2] * 8)
    assert _index(vale)[-1] == "Ogre Sessions 1, …, 7, 9, 11, 13, 15"


@pytest.mark.parametrize(
    ("game", "width", "scheme"), [("fantasy", 360, "light"), ("apocalypse", 1280, "dark")]
)
def test_in_a_browser_axe_finds_nothing_serious(new_page, pbta, game, width, scheme):
    pbta(f"-c demo.pbta demo --game {game}")
    page = new_page(width, color_scheme=scheme, bypass_csp=True)
    visit(page, pbta, "--gm")
    page.get_by_label("Show mechanics").check()
    found = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []
