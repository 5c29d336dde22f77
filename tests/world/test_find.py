"""Searching as people remember."""

import pytest

from tests.world.reading import names


def texts(pbta, words):
    return [entry["text"] for entry in pbta(f"find {words}")["entries"] if entry["kind"] == "note"]


@pytest.mark.parametrize(
    "words",
    ["innkeeper", "INNKEEPER", "ford inn", "innkeepers", "quill", "'what was that innkeeper called?'"],
)
def test_it_finds_a_name_by_its_description(ford, words):
    assert names(ford(f"find {words}")["names"]) == ["Marta Quill"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("They met at the café, after the bell", "bell cafe"),
        ("They met at the cafe", "café"),
        ("Søren bows", "soren"),
        ("Soren bows", "SØREN"),
        ("Пётр кланяется", "петр"),
        ("Петр кланяется", "Пётр"),
        ("Łucja and Æsa", "aesa lucja"),
        ("Down the Straße", "strasse"),
        ("他们到了北京城", "北京"),
    ],
)
def test_words_match_in_any_order_and_with_letters_folded(trio, written, typed):
    trio.play(f"note '{written}' \n note Unrelated")
    assert texts(trio, typed) == [written]


def test_every_word_must_match(trio):
    trio("note The bell rings")
    assert "Nothing matches" in trio.text("find bell tower")


def test_someone_is_found_by_every_name_that_they_have_had(ford):
    ford.play("note Marta lies \n rename Marta 'Red Meg'")
    assert names(ford("find marta")["names"]) == ["Red Meg"]
    assert texts(ford, "meg lies") == ["Marta lies"]


def test_a_threat_is_found_by_the_new_name_of_one_of_its_cast(ford):
    ford.play("add threat Flood --set cast='Marta Quill' \n rename Marta 'Red Meg'")
    assert names(ford("find meg")["names"]) == ["Red Meg", "Flood"]


def test_it_finds_what_stands_now(trio):
    trio.play("note A red door \n fix last --text 'A blue door' \n note A green door \n undo")
    assert (texts(trio, "door"), texts(trio, "red")) == (["A blue door"], [])


def test_the_players_find_no_secret_and_nothing_by_one(ford):
    ford.play("""
        add faction "Brine Guild" --secret
        note "The brine rises" --secret
        set Marta about "A brine smuggler" --secret
        rename Ogre "Brine King" --secret
    """)
    assert names(ford("find brine")["names"]) == ["Brine King", "Marta Quill", "Brine Guild"]
    assert ford("find brine --players") == {"names": [], "entries": []}


def test_a_long_answer_is_cut_to_its_latest_unless_all_is_asked_for(trio):
    for number in range(1, 23):
        trio(f"note Toll {number}.")
    short = trio.text("find toll")
    assert "2 earlier entries" in short and "Toll 2." not in short and "Toll 3." in short
    assert "Toll 1." in trio.text("find toll --all")


def test_it_needs_a_word(trio):
    assert "Find what?" in trio.refused("find '?!'")
