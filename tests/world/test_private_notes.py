"""A note for one player alone."""

import pytest

from tests.exports.reading import exported
from tests.world.reading import notes_on, recap, told


def readers(pbta, words):
    views = {"Bryn": "--as Bryn", "Ila": "--as Ila", "all": "--players"}
    return [name for name, flag in views.items() if words in pbta.text(f"log {flag}")]


def test_only_that_player_and_the_gm_read_it(any_game):
    any_game("note 'You know her face' --to Bryn")
    assert readers(any_game, "her face") == ["Bryn"]
    assert "for Bryn alone" in any_game.text("log")


def test_it_is_in_their_sheets_search_recap_and_exports(ford):
    ford("note 'You know her face' --about Marta --to Bryn")
    assert notes_on(ford, "Marta", "--as Bryn") == ["You know her face"]
    assert [entry["text"] for entry in ford("find face --as Bryn")["entries"]] == ["You know her face"]
    for text in (recap(ford, "--as Bryn"), told(ford, "--as Bryn"), exported(ford, "html", "--as Bryn")):
        assert "You know her face" in text


def test_a_player_reads_for_all_of_their_pcs(trio):
    trio.play("note Whispered --to Corvo \n note Signed --to Emre")
    log = trio.text("log --as Dana")
    assert "Whispered" in log and "Signed" not in log
    assert readers(trio, "Signed") == ["Ila"]


def test_a_player_keeps_the_notes_to_a_pc_who_has_retired(trio):
    trio.play("note Whispered --to Dana \n retire Bryn \n note Signed --to Dana")
    log = trio.text("log --as Dana")
    assert "Whispered" in log and "Signed" in log
    assert "for Corvo alone" in trio.text("show last")


def test_a_players_name_is_not_taken_for_the_start_of_another_players_pc(trio):
    trio.play("add pc Danarys --set player=Emre \n note Whispered --to Dana \n note Signed --to Danarys")
    dana, emre = trio.text("log --as Dana"), trio.text("log --as Emre")
    assert "Whispered" in dana and "Signed" not in dana
    assert "Signed" in emre and "Whispered" not in emre


def test_reading_as_a_player_shows_no_other_secret(trio):
    trio.play("note 'Bryn is cursed' --about Bryn --secret \n gain Bryn wealth 5 --secret")
    assert readers(trio, "cursed") == []
    assert trio.get("Bryn", "wealth", "--as Bryn") == 10


@pytest.mark.parametrize("who", ["Ogre", "party"])
def test_it_is_for_a_pc(trio, who):
    assert "Only a PC" in trio.refused(f"note Psst --to {who}")
    assert "Only a PC" in trio.refused(f"log --as {who}")


def test_it_can_be_revealed_to_all_and_hidden_again(trio):
    trio.play("note Whispered --to Bryn \n reveal 7")
    assert readers(trio, "Whispered") == ["Bryn", "Ila", "all"]
    trio("hide 7")
    assert readers(trio, "Whispered") == ["Bryn"]


def test_one_sent_to_the_wrong_player_is_put_right_by_a_fix(trio):
    trio.play("note Whispered --to Bryn \n fix 7 --to Ila")
    assert readers(trio, "Whispered") == ["Ila"]


def test_an_open_note_can_be_made_private(trio):
    trio.play("note Whispered \n fix 7 --to Ila")
    assert readers(trio, "Whispered") == ["Ila"]


def test_what_it_said_before_a_fix_or_an_undo_is_gone(trio):
    trio.play("note Blurted --to Bryn \n fix 7 --text Whispered")
    assert (readers(trio, "Blurted"), readers(trio, "Whispered")) == ([], ["Bryn"])
    trio("undo 7")
    assert readers(trio, "Whispered") == []


def test_a_late_one_is_as_private(trio):
    trio.play("session end \n note Whispered --to Bryn --after s1")
    assert readers(trio, "Whispered") == ["Bryn"]
