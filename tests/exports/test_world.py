"""What is known of each character, place, faction and threat is in the exports, and no more than that."""

import re
from pathlib import Path

import pytest

from tests.exports.reading import Page, exported, files_in, rendered, split_note, sql

FORMATS = ["markdown", "obsidian", "html", "partylog", "csv", "sqlite"]
FIRST, LAST = (
    "Marta hid from the Guild at the Mill as the Flood rose.",
    "Guild, Flood, Mill, Marta: all quiet.",
)
SUBJECTS = {"Marta Quill": "Characters", "Mill": "Places", "Guild": "Factions", "Flood": "Threats"}


@pytest.fixture
def world(vale):
    """The two notes are #14, in session 2, and #17, in session 3."""
    vale.play(f"""
        session end
        add npc Marta --set about='About Marta Quill' --set pronouns=she/her --open
        add place Mill --set about='About Mill' --open
        add faction Guild --set about='About Guild' --open
        add threat Flood --set about='About Flood' --open
        set Bryn player Dana
        rename Marta 'Marta Quill'
        session start
        note '{FIRST}'
        session end
        session start
        note '{LAST}'
        note 'Marta is Zugzwang' --secret
        note 'Zugzwang' --about Mill --secret
        set Flood 3 Zugzwang --secret
        set Guild impulse Zugzwang --secret
        set Marta about Zugzwang --secret
        add place 'Zugzwang Hall' --secret
        time 'the feast of Zugzwang' --secret
        note 'Marta is your Mumsy' --to Bryn
    """)
    return vale


def assert_tells_of(name, text):
    for known in (f"About {name}", FIRST, LAST, "First met in session 2 (#14); last in session 3 (#17)"):
        assert known in text, name


def test_markdown(world):
    sheets = exported(world, "markdown").split("\n### ")
    for name in SUBJECTS:
        (own,) = (sheet for sheet in sheets if sheet.startswith(f"{name}\n"))
        assert_tells_of(name, " ".join(rendered(own).texts("p", "li")))


def test_obsidian_links_a_pages_notes_to_the_others_that_they_name(world):
    world("export obsidian -o vault")
    paths = {name: f"{folder}/{name}" for name, folder in SUBJECTS.items()}
    for name, path in paths.items():
        front, body = split_note(Path(f"vault/{path}.md").read_text("utf-8"))
        assert front["type"] == SUBJECTS[name].lower().removesuffix("s")
        assert {*paths.values()} - set(re.findall(r"\[\[\.\./(.*?)\|", body)) == {path}
        assert_tells_of(name, " ".join(rendered(re.sub(r"\[\[.*?\|(.*?)]]", r"\1", body)).texts("p", "li")))


def test_html(world):
    page = Page(exported(world, "html"))
    assert page.texts("h2")[-7:-2] == ["Sheets", "Cast", "Places", "Factions", "Threats"]
    assert page.texts("p", css="byline") == ["played by Dana", "she/her"]
    for name in SUBJECTS:
        (own,) = (sheet for sheet in page.texts("article", css="sheet") if sheet.startswith(name))
        assert_tells_of(name, own)


def test_in_a_browser_a_name_in_a_note_leads_to_its_sheet(page, world):
    world("export html -o page.html")
    page.goto(Path("page.html").resolve().as_uri())
    page.locator(".note").get_by_text("Mill").first.click()
    assert page.inner_text(".sheet:target h3") == "Mill"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_partylog_tags_the_world_and_the_party(world):
    world.play("gain party wealth 9\ngive party everyone wealth 2\nhit party Ogre --dice 1,1,1")
    assert {
        "[L:Mill|about:About Mill]",
        f"! {FIRST} [#N:Marta Quill] [#Faction:Guild] [#L:Mill] [#Clock:Flood]",
        "[Party:Wealth 5] [PC:Bryn|Wealth 22] [PC:Ila|Wealth 2]",
        "@(Bryn+Ila) Hit Ogre",
    } <= set(exported(world, "partylog").splitlines())


def test_sqlite(world):
    world("export sqlite -o out")
    joined = "mentions join characters c on c.id = who_id"
    found = sql(f"select name, about, min(entry), max(entry) from {joined} group by 1")
    assert found == [(name, f"About {name}", 14, 17) for name in sorted(SUBJECTS)]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ("", []),
        ("--who Bryn", []),
        ("--as Ila", []),
        ("--as Dana", [b"Mumsy"]),
        ("--gm", [b"Zugzwang", b"Mumsy"]),
    ],
)
def test_each_reader_gets_only_what_is_theirs(world, form, flags, shown):
    Path("shared").mkdir()
    world(f"export {form} -o shared/out {flags}")
    everything = b"".join(name.encode() + data for name, data in files_in("shared").items()).lower()
    found = [word for word in (b"Zugzwang", b"Mumsy") if word.lower() in everything]
    assert found == ([] if form == "csv" else shown)  # it has only rolls
