"""`export --story` has the notes, scenes and turning points, and no bookkeeping."""

import pytest

from tests.exports.reading import Page, exported, files_in
from tests.story.reading import chronicle

NIGHT = """
    scene 'The bridge'
    move Ila get-answers --dice 4,4 --about 'Who rang?'
    note 'The sexton did.'
    gain Ila xp 1
    move Bryn fight --dice 5,5
    move Bryn take-a-risk --dice 1,1
    item add Bryn bow
    hit Bryn Ogre --dice 6,6,6 --mod 3
    move Ila take-a-risk --dice 1,1
    note 'The rope parts.'
    add clock Dawn --set segments=3
    set Dawn 2 'birds sing'
    tick Dawn
    tick Dawn
    note 'The reeve lies.' --secret
"""


def test_it_has_what_a_player_would_retell(vale):
    vale.play(NIGHT)
    told = chronicle(vale, "--story")
    assert told[told.index("Ila asks, “Who rang?”") :][:7] == [
        "Ila asks, “Who rang?”",
        "The sexton did.",
        "Bryn hits Ogre. Ogre goes down.",
        "Ila tries Take a Risk, and it goes badly.",
        "The rope parts.",
        "A clock starts to run: Dawn.",
        "Dawn: Birds sing.",
    ]


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_a_file_has_no_sheets_sums_or_secrets_though_the_whole_was_exported_first(vale, form):
    vale.play(NIGHT + "session end")
    whole, story = exported(vale, form), exported(vale, form, "--story")
    text = " ".join(Page(story).texts("main")) if form == "html" else story
    assert [word for word in ("The bridge", "The sexton did.") if word not in text] == []
    assert [word for word in ("XP", "Wealth", "Fight", "bow", "5+5", "reeve") if word in text] == []
    assert 'href="#sheet' not in story
    assert "reeve" in exported(vale, form, "--story --gm")
    assert exported(vale, form) == whole


def test_a_vault_keeps_the_sheets_that_its_story_links_to(vale):
    vale.play(NIGHT + "export obsidian --story -o vault")
    notes = {name: text.decode() for name, text in files_in("vault").items()}
    (session,) = (text for name, text in notes.items() if name.startswith("Sessions/Session"))
    assert "The sexton did." in session
    assert "XP" not in session
    assert "Characters/Bryn.md" in notes


@pytest.mark.parametrize("form", ["csv", "sqlite", "jsonl", "partylog", "markdown --mechanics"])
def test_a_format_that_is_for_the_bookkeeping_refuses_it(vale, form):
    assert "--story" in vale.refused(f"export {form} --story -o out")
