"""The Audit tab, and why a number is what it is."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from cli.web.tabs import audit, why
from ledger.domain.errors import Refusal
from tests.web.hands import Hand


def listed(html):
    return [int(number) for number in re.findall(r'aria-label="Undo, fix, hide or reveal #(\d+)"', html)]


def behind(html, label):
    """What the link or button with this label asks for, or None."""
    found = re.search(rf'(?:href|data-read)="\w*\?([^"]*)"[^>]*>{label}', html)
    return found and dict(parse_qsl(unescape(found[1])))


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def audited(gm, **asked):
    return gm.read("tab", **asked | {"tab": "audit"})


@pytest.fixture
def rolled(vale):
    vale.play("""
        move Bryn evade --dice 1,2
        move Ila evade --dice 6,5 --about "the falling gate"
        session end
        session start --date 2031-05-06
        move Bryn fight --dice 4,4 --secret
        undo
        move Ila fight --dice 3,4
        fix 12 --dice 6,6 --why misread
    """)
    return vale


@pytest.mark.parametrize(
    ("asked", "flags", "entries"),
    [
        ({}, "", [12, 10, 7, 6]),
        ({"who": "@2"}, "Bryn", [10, 6]),
        ({"move": "evade"}, "--move evade", [7, 6]),
        ({"band": "miss"}, "--band miss", [6]),
        ({"sessions": "2", "who": "@3"}, "Ila --session 2", [12]),
        ({"kind": "undone"}, "--kind undone", [10]),
        ({"text": "gate"}, "--text gate", [7]),
        ({"until": "2001-01-01"}, "--until 2001-01-01", []),
        ({"since": "2031-05-06", "until": "2031-05-06"}, "--since 2031-05-06 --until 2031-05-06", [12, 10]),
    ],
)
def test_the_rolls_have_the_shells_filters(rolled, phone, asked, flags, entries):
    assert listed(audited(phone(None), **asked)) == entries
    assert [one["entry"] for one in rolled(f"rolls {flags}")][::-1] == entries


def test_a_roll_says_what_became_of_it_and_the_log_has_the_rest(rolled, phone):
    text = plain(audited(phone(None)))
    assert "undone by #11" in text and "Changed by #13 (misread)" in text
    assert listed(audited(phone(None), show="log", kind="session")) == [9, 8, 5]


@pytest.mark.parametrize("asked", [{"sessions": "9"}, {"sessions": "x"}, {"before": "x"}, {"who": "@99"}])
def test_a_bad_filter_is_explained_beside_the_filters(rolled, phone, asked):
    html = audited(phone(None), **asked)
    assert 'class="refusal"' in html and 'name="sessions"' in html and "--" not in plain(html)


@pytest.mark.parametrize("asked", [{}, {"who": "@2"}, {"show": "log", "kind": "move"}])
def test_the_pages_leave_nothing_out(vale, phone, monkeypatch, asked):
    monkeypatch.setattr(audit, "PAGE", 3)
    vale.play("move Bryn evade --dice 5,5 \n note On \n" * 6)
    gm, pages = phone(None), []
    while asked is not None:
        pages.append(listed(html := audited(gm, **asked)))
        asked = behind(html, "Older")
    assert pages == [[16, 14, 12], [10, 8, 6]] and "before" not in behind(html, "Newest")


def test_luck_has_the_exported_pages_charts(rolled, phone):
    def figures(html):
        return re.findall(r"<figure.*?</figure>", html, re.DOTALL)

    gm = phone(None)
    for more in ("gain Bryn wealth 7", "session end", "spend Bryn wealth 3 --after 6"):
        rolled(more)
        assert figures(audited(gm, show="luck")) == figures(rolled.text("export html --gm -o -")) != []
    second = figures(rolled.text("export html --gm --session 2 -o -"))
    assert figures(audited(gm, show="luck", sessions="2")) == second
    assert "Evade 2 rolls" in plain(audited(gm, show="luck", by="move"))
    assert "Session 1 2 rolls" in plain(audited(gm, show="luck", by="session"))


def test_why_is_linked_from_the_audit_and_from_each_form(vale, phone):
    vale.play("spend Bryn wealth 3 \n item add Bryn knife 3 \n item drop Bryn knife \n gain Bryn wealth 1")
    gm, bryn = phone(None), phone("Bryn")
    wealth, knife = {"who": "@2", "field": "wealth"}, {"who": "@2", "item": "knife"}
    numbers = audited(gm, show="why")
    assert (behind(numbers, "<span>Wealth"), behind(numbers, "<span>Decent knife")) == (wealth, knife)
    for seat in (gm, bryn):
        assert behind(seat.post("form", {"form": "field", **wealth})["form"], "Why") == wealth
        assert behind(seat.post("form", {"form": "item", **knife})["form"], "Why") == knife
        assert re.findall(r'"reached"[^>]*>(\d+)', seat.read("why", **wealth))[:2] == ["18", "17"]
        assert re.findall(r'"reached"[^>]*>(\d+)', seat.read("why", **knife)) == ["2", "3"]
    assert listed(gm.read("why", **knife)) == [8, 7] and listed(bryn.read("why", **knife)) == []


def test_why_is_paged(vale, phone, monkeypatch):
    monkeypatch.setattr(why, "PAGE", 2)
    vale.play("gain Ila wealth 1 \n" * 5)
    gm, pages, asked = phone(None), [], {"who": "@3", "field": "wealth"}
    while asked:
        pages.append(listed(html := gm.read("why", **asked)))
        asked = behind(html, "Older")
    assert pages == [[10, 9], [8, 7], [6]]


def test_a_player_learns_no_secret_from_why_or_the_audit(vale, phone):
    vale.play("gain Bryn wealth 2 \n item add Bryn knife \n add npc Wolf --set hp=7 --secret \n reveal Wolf")
    bryn = phone("Bryn")

    def learned():
        asked = [
            {"who": "@2", "field": "wealth"},
            {"who": "@2", "item": "knife"},
            {"who": "@8", "field": "hp"},
        ]
        found = [bryn.read("why", **one) for one in asked]
        for one in ({"who": "@2", "item": "zither"}, {"who": "@13", "field": "hp"}):
            with pytest.raises(Refusal) as refusal:
                bryn.read("why", **one)
            found.append(refusal.value.message)
        return found

    before = learned()
    vale.play("""
        spend Bryn wealth 5 --secret
        item add Bryn knife --secret
        item add Bryn zither --load 1 --secret
        add npc Spy --set hp=3 --secret
    """)
    assert learned() == before and "not known" in before[2]
    assert 'id="audit"' not in bryn.tab("audit")
    assert "secret" in phone(None).read("why", who="@2", field="wealth")


def test_the_gm_finds_a_roll_fixes_it_and_adds_what_was_missed(rolled, serve, paths, new_page):
    server = serve("--play")
    gm = Hand(new_page(width=360, height=700, bypass_csp=True), server.address + paths()[None])
    faults = []

    def look(text, where):
        gm.sees(text, where)
        faults.extend(gm.faults())

    gm.go("Audit")
    gm.page.get_by_label("Result").select_option("miss")
    gm.tap("Show")
    gm.until("document.querySelectorAll('.audited > li').length == 1")
    look("Bryn · Evade", ".audited")
    gm.tap("reveal #6", "Fix it")
    gm.tap("Ila", role="radio")
    look("Fix #6", "dialog")
    gm.tap("Fix it")
    gm.sees("Ila · Evade", ".audited")
    gm.close()

    gm.tap("reveal #6", "Undo a run from here")
    look("Undo 7 entries", "dialog")
    gm.close()
    gm.tap("reveal #6", "Add something after this")
    look("just after #6", "dialog")
    gm.tap("Write a note")
    gm.page.get_by_label("The note").fill("The gate fell")
    gm.tap("Write it down")
    gm.sees("added late", "dialog")
    assert rolled("show last")["after"] == 6
    gm.close()

    for part, text in (("Log", "The gate fell"), ("Luck", "The whole table"), ("Why", "Wealth")):
        gm.find(part, "link").click()
        look(text, "#audit")
    gm.tap("Supplies")
    look("Now 4", "dialog")
    assert faults == []
