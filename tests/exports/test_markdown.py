import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections.exports import text
from projections.story import chronicle
from tests.exports.hostile import NAMES, NOTES, TITLE
from tests.exports.reading import exported, rendered


def story(pbta, flags=""):
    return rendered(exported(pbta, "markdown", flags).partition("\n## Characters\n")[0])


def test_the_chronicle_runs_by_session_and_scene_and_ends_with_sheets_and_goals(tale):
    page = rendered(exported(tale, "markdown"))
    assert page.texts("h1", "h2", "h3") == [
        "Vale", "Prologue", "Session 1: Arrival", "The gate", "Interlude", "Session 2: Below", "The cellar",
        "Interlude", "Characters", "Bryn", "Ila", "Goals", "Build a boat",
    ]  # fmt: skip
    assert {"7 March 2026", "A quiet week goes by."} <= set(page.texts("p"))
    assert {"XP 0 · Wealth 20 · Supplies 3", "[x] Timber", "[ ] Tar"} <= set(page.texts("li"))


def test_a_later_pick_is_told_with_its_move(tale):
    assert story(tale).texts("li")[2:4] == [
        "Bryn rolls Fight and scrapes a weak hit, choosing “Strike home”.",
        "Ila gains 2 XP.",
    ]


def test_a_pick_too_far_from_its_move_is_still_told(tale, monkeypatch):
    monkeypatch.setattr(chronicle, "REACH", 1)
    assert "Bryn chooses “Strike home”." in story(tale).texts("li")


def test_corrections_are_applied_and_not_told(tale):
    told = story(tale).texts("li")
    assert [line for line in told if "Evade" in line] == ["Ila rolls Evade and gets a weak hit."]
    assert "Bryn rolls Overcome and lands a strong hit." in told
    assert not any(word in line for line in told for word in ("Undo", "Fix", "miss", "#"))


def test_mechanics_are_optional(tale):
    told = "\n".join(story(tale, "--mechanics").texts("li"))
    assert "#7 · 3+3 +1 well protected = 7, 7–9" in told
    assert "changed by #18" in told
    assert "--mechanics" in tale.refused("export csv -o rolls.csv --mechanics")


def test_a_blow_and_its_soak_are_one_beat(vale):
    vale.play("hit Ogre Bryn --dice 1,1,2\nnote Meanwhile\nharm Bryn --soak footing")
    told = story(vale).texts("li")[-1]
    assert told == "Ogre hits Bryn for 3 harm; 2 of it gets through. Bryn is roughed up (2 boxes)."


def test_whoever_picks_is_named_and_a_harm_roll_is_no_hit(ashfall):
    ashfall.play("""
        move Keeler act-under-fire --dice 3,3 --pick bargain
        move Keeler go-aggro --target Marie --dice 5,5 --pick cave
        move Marie suffer-harm --dice 5,6
    """)
    fire, aggro, harm = story(ashfall).texts("li")[-3:]
    assert ". The MC chooses “" in fire
    assert ". Marie chooses “" in aggro
    assert harm == "Marie rolls Suffer Harm and gets an 11."


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("set Keeler hx.Marie -1", "Keeler has −1 Hx with Marie."),
        ("mark Keeler highlight.hard", "Keeler highlights hard."),
        ("give Keeler Marie barter 2", "Keeler gives Marie 2 barter."),
        ("dice 1d6+1 --dice 4", "A roll of 1d6+1 comes up 5."),
        ("harm Marie 2", "Marie takes 2 harm."),
        ("add npc Spy --secret\nhit Spy Marie --mod 1", "Someone hits Marie for 1 harm."),
        ("setting miss-xp 1", "The table changes the setting “miss-xp” to 1."),
        ("rename Marie Mae", "Marie is now known as Mae."),
        ("retire Marie", "Marie leaves the story."),
        (
            "move Marie help --target Keeler --dice 4,4\nmove Keeler act-under-fire --dice 1,1",
            "Keeler rolls Act Under Fire and, with help from Marie, misses.",
        ),
    ],
)
def test_each_kind_of_entry_is_a_sentence(ashfall, lines, told):
    ashfall.play(lines)
    assert story(ashfall).texts("li")[-1] == told


def test_setting_up_joins_the_arrival_but_play_stays_in_order(pbta):
    pbta.play("""
        new Vale --game fantasy
        add pc Bryn
        add pc Ila
        set Bryn wealth 3
        scene Later
        mark Bryn scared
    """)
    assert story(pbta).texts("li") == [
        "Bryn joins the story. Bryn has 3 Wealth.",
        "Ila joins the story.",
        "Bryn is scared.",
    ]


def test_characters_go_by_their_present_names(tale):
    tale("rename Bryn Brynja")
    page = rendered(exported(tale, "markdown", "--session 1"))
    assert "Brynja" in page.texts("h3")
    assert "Bryn" not in page.texts("strong")


@pytest.mark.parametrize(
    ("sessions", "chapters"),
    [("2", ["Session 2: Below"]), ("1-2", ["Session 1: Arrival", "Interlude", "Session 2: Below"])],
)
def test_some_sessions_with_the_interludes_between_them(tale, sessions, chapters):
    assert story(tale, f"--session {sessions}").texts("h2") == chapters


def test_sheets_are_as_the_last_chosen_session_left_them(tale):
    page = rendered(exported(tale, "markdown", "--session 1"))
    assert "XP 0 · Wealth 20 · Supplies 4" in page.texts("li")
    assert "Goals" not in page.texts("h2")


def test_one_character_has_their_own_beats_scenes_and_the_notes_that_name_them(tale):
    page = rendered(exported(tale, "markdown", "--who ila"))
    assert page.texts("h3") == ["The gate", "Ila"]
    assert "Rain on the wall, and Ila shivering." in page.texts("p")
    assert "Bryn" not in page.texts("strong")
    assert "“Timber” is done." in story(tale, "--who bryn").texts("li")


def test_names_and_notes_stay_text(hostile):
    page = rendered(exported(hostile, "markdown", "--mechanics"))
    assert page.tags <= {"h1", "h2", "h3", "p", "ul", "li", "strong", "em", "br", "a"}
    assert set(page.texts("a")) == {"https://example.invalid"}
    assert page.texts("h1") == [TITLE]
    assert set(NAMES) <= set(page.texts("h3")) & set(page.texts("strong"))
    assert {*NOTES[:-1], "two lines === and no code", "A bell� and a turn� around"} <= set(page.texts("p"))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.text("\\`*_[]()<>!#&;|~=-+.:1a \n\t", min_size=1, max_size=12))
def test_any_note_reads_back_as_its_own_words(note):
    page = rendered(text.paragraphs(note))
    assert page.tags <= {"p", "br"}
    assert " ".join(page.texts("p")).split() == note.split()


def test_threats_and_clocks_are_not_among_the_characters(tale):
    tale.play("add threat Flood --open\nadd clock Doom --open")
    headings = rendered(exported(tale, "markdown")).texts("h2", "h3")
    assert headings[headings.index("Characters") :][:6] == [
        "Characters", "Bryn", "Ila", "Threats", "Flood", "Doom",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        ("See ", "https://example.invalid/a_b_c", "."),
        ("", "https://example.invalid/_a_/~b*c#d", ""),
        ("(", "http://example.invalid/Bell_(lake)", ")"),
        ("[", "https://example.invalid/map", "]"),
        ("<", "https://example.invalid/map", ">"),
        ("*", "https://example.invalid/map", "*"),
        ("“", "https://example.invalid/map", "”."),
        ("Look!", "www.example.invalid/a_b", ", there"),
        ("", "https://example.invalid/?a_b=1&copy;c==", ""),
        ("Ila at ", "https://example.invalid/Bryn_the_Bold", ""),
    ],
)
def test_a_web_address_leads_where_it_did(tale, before, address, after):
    """A backslash in or beside a bare address would become part of GitHub's link."""
    tale(["note", before + address + after, "--open"])
    page = story(tale)
    (link,) = (attributes["href"] for tag, attributes, _ in page.elements if tag == "a")
    assert link == (f"http://{address}" if address.startswith("www.") else address)
    assert page.texts("p")[-1] == before + address + after
