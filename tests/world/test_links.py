"""A note is linked to whoever and wherever it names, and their sheets say when they were met."""

import pytest

from tests.exports.reading import Page, exported, files_in
from tests.world.reading import notes_on

ALE = "Marta waters the ale at the Drowned Bell"


def test_a_note_is_on_the_sheet_and_in_the_log_of_all_that_it_names(ford):
    ford(f"note {ALE}")
    for who in ("Marta", "Drowned Bell"):
        assert notes_on(ford, who) == [ALE]
        assert ALE in ford.text(f"log '{who}'")
    assert notes_on(ford, "Ogre") == []
    assert ALE not in ford.text("log Ogre")


def test_a_note_can_be_about_someone_it_does_not_name(any_game):
    any_game.play(
        "add place Mill \n note 'It leans' --about Mill \n note 'It is mined' --about Mill --secret"
    )
    assert notes_on(any_game, "Mill") == ["It leans", "It is mined"]
    assert notes_on(any_game, "Mill", "--players") == ["It leans"]


def test_links_last_through_renames(ford):
    ford.play("note Marta lies \n rename Marta 'Red Meg' \n note Meg sings \n note They still call her Marta")
    assert notes_on(ford, "Red Meg") == ["Marta lies", "Meg sings", "They still call her Marta"]
    assert "Marta lies" in ford.text("log Red")


def test_a_name_that_passes_on_means_whoever_had_it_then(trio):
    trio.play("note Ogre roars \n rename Ogre Grint \n add npc Ogre \n note Ogre sleeps")
    assert (notes_on(trio, "Grint"), notes_on(trio, "Ogre")) == (["Ogre roars"], ["Ogre sleeps"])


def test_a_note_is_linked_to_someone_added_after_it(trio):
    trio.play("note They ask for Søren \n add npc Søren")
    assert notes_on(trio, "Søren") == ["They ask for Søren"]


@pytest.mark.parametrize("text", ["A bell rings far off", "They lose all hope", "Martani wine is served"])
def test_a_plain_word_or_part_of_one_is_no_name(ford, text):
    ford.play(f"add npc Hope \n note {text}")
    assert [notes_on(ford, who) for who in ("Marta", "Drowned Bell", "Hope")] == [[], [], []]


def test_links_follow_a_fix_and_an_undo(ford):
    ford.play("note Marta lies \n fix last --text 'Ogre lies'")
    assert (notes_on(ford, "Marta"), notes_on(ford, "Ogre")) == ([], ["Ogre lies"])
    ford("undo 9")
    assert notes_on(ford, "Ogre") == []


def test_a_secret_name_links_nothing_for_the_players(ford):
    ford.play("rename Marta Witch --secret \n note The Witch cackles --open")
    assert notes_on(ford, "Witch") == ["The Witch cackles"]
    assert notes_on(ford, "Marta", "--players") == []


def met(pbta, who, flags=""):
    sheet = pbta(f"sheet {who} {flags}")
    return [meeting and meeting["session"] for meeting in (sheet["first_met"], sheet["last_met"])]


def test_a_sheet_says_when_they_were_first_and_last_met(trio):
    assert met(trio, "Ogre") == [None, None]
    trio.play("""
        note Ogre roars
        session end
        session start
        hit Bryn Ogre --dice 1,1,1
        session end
        session start
        note "Ogre plots" --secret
        note "He is tall" --about Ogre
    """)
    assert met(trio, "Ogre") == met(trio, "Ogre", "--players") == [1, 2]


def test_a_late_note_is_a_meeting_at_its_place_in_the_story(trio):
    trio.play("session end \n session start \n note Ogre roars \n note Ogre lurks --after s1")
    assert met(trio, "Ogre") == [1, 2]
    assert notes_on(trio, "Ogre") == ["Ogre lurks", "Ogre roars"]


def test_someone_hidden_is_first_met_when_revealed(trio):
    trio.play("add npc Spy --secret \n session end \n session start \n reveal Spy")
    assert met(trio, "Spy", "--players") == [2, 2]


def test_their_page_in_each_export_shows_what_is_known(ford):
    ford.play("note 'She owes the reeve' --about Marta \n export obsidian -o vault")
    html = Page(exported(ford, "html")).texts("article", "section", "div", "details")
    pages = [
        files_in("vault")["Characters/Marta Quill.md"].decode(),
        exported(ford, "markdown").partition("### Marta Quill")[2],
        min((text for text in html if "she/her" in text and "Marta Quill" in text), key=len),
    ]
    for page in pages:
        for known in ("Innkeeper at the ford", "She owes the reeve", "First met in session 1"):
            assert known in page
