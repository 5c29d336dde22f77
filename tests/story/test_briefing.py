"""A recap of several sessions, the GM's briefing for tonight, and the lists behind it."""

import pytest

from tests.story.reading import recapped


def briefed(pbta, flags=""):
    """By topic, each line's name and text."""
    topics = pbta(f"recap {flags}")["briefing"]
    return {one["topic"]: [(item["name"], item["text"]) for item in one["items"]] for one in topics}


def sessions(pbta, *each):
    """Play the session under way and the next ones, and end the last."""
    pbta.play("\nsession end\nsession start\n".join(each) + "\nsession end")


def test_each_session_is_shorter_than_the_next(vale):
    sessions(vale, *("\n".join(f"note 'Part {n} of night {s}'" for n in range(12)) for s in (1, 2, 3)))
    found = vale("recap --session 1-3")
    told = [(one["session"], len(one["story"]), one["left_out"]) for one in found["earlier"]]
    assert told == [(1, 6, 6), (2, 10, 2)]
    assert (found["session"], len(found["story"])) == (3, 12)
    text = vale.text("recap --session 1-3")
    assert text.index("night 1") < text.index("pbta recap --session 1\n") < text.index("night 2")


def test_a_short_session_keeps_its_deaths_its_ends_and_only_the_scenes_of_those(vale):
    chatter = "\n".join(f"note 'They talk at very great length, part {n}'" for n in range(12))
    sessions(vale, f"note Dawn\n{chatter}\nscene Lunch\nnote Soup\nscene Pit\nmark Ila dead\nnote Dusk", "")
    told = [beat["text"] for beat in vale("recap --session 1-2")["earlier"][0]["story"]]
    assert (told[0], told[-3:]) == ("Dawn", ["Pit", "Ila dies.", "Dusk"])
    assert "Lunch" not in told


def test_several_sessions_have_the_time_between_them_and_since(vale):
    vale.play("note One\nsession end\nnote Between --open\nsession start\nnote Two\nsession end")
    vale.play("note Since --open")
    assert [beat["text"] for beat in vale("recap --session 1-2")["earlier"][0]["story"]] == ["One", "Between"]
    assert recapped(vale, "--session 1-2") == ["Two", "Since then", "Since"]
    assert recapped(vale, "--session 2") == ["Two"]


@pytest.mark.parametrize("typed", ["2", "0", "3-1", "soon"])
def test_a_session_that_there_is_not_is_refused(vale, typed):
    assert vale.run(f"recap --session {typed}").code


def test_only_a_clock_with_a_third_or_less_to_go_is_near_its_end(vale):
    vale.play("""
        add clock Early
        add clock Late
        add clock Over --set segments=2
        add clock Unbegun --set segments=1
        set Late 6 'The dam breaks'
        tick Early 3
        tick Late 4
        tick Over 2
    """)
    assert briefed(vale)["clocks"] == [("Late", "4 of 6; at 6: The dam breaks")]
    assert [(one["name"], one["ticks"], one["segments"]) for one in vale("list clocks")] == [
        ("Late", 4, 6),
        ("Early", 3, 6),
        ("Unbegun", 0, 1),
        ("Over", 2, 2),
    ]
    assert "dam" not in vale.text("list clocks --players") + vale.text("list clocks --players --json")


def test_goals_and_bonds_are_in_play_while_their_owners_live(vale):
    vale.play("""
        goal add Bryn Boat --need Tar --need Oars
        goal done 1.1
        goal add Bryn Farm
        goal drop 2
        goal add Ila School
        bond Bryn Ila 'I owe her'
        bond Ila Bryn 'He snores'
        mark Ila dead
    """)
    found = briefed(vale)
    assert found["goals"] == [("Bryn", "Boat (still to do: Oars)")]
    assert found["bonds"] == [("Bryn, with Ila", "I owe her")]
    assert vale.text("list goals").splitlines() == [
        "Bryn  1 Boat (1 of 2 met)",
        "Ila   3 School",
        "Bryn  2 Farm (given up)",
    ]
    assert vale.text("list bonds") == "Bryn  with Ila  I owe her\n"


def test_hx_is_listed_as_bonds(ashfall):
    ashfall("set Marie hx.Keeler -1")
    assert {"who": "Marie", "subject": "Keeler", "text": "Hx −1", "value": -1, "secrecy": ""} in ashfall(
        "list bonds"
    )


def test_prep_and_secrets_leave_the_briefing_as_they_come_out(vale):
    vale.play("""
        note 'The reeve lies' --secret
        gain Bryn xp 1 --secret
        session end
        add npc Abbot --set about='Woke the tide'
        add npc Monk --copies 3
        note 'The crypt is flooded'
    """)
    assert briefed(vale)["secrets"] == [("", "The reeve lies")]
    flooded = ("", "The crypt is flooded")
    assert briefed(vale)["prep"] == [("Monk ×3", "NPC"), ("Abbot", "NPC: Woke the tide"), flooded]
    vale.play("session start\nnote 'The Abbot sends Monk 1'\nreveal 6")
    assert briefed(vale)["prep"] == [flooded]
    assert "secrets" not in briefed(vale)


def test_a_long_topic_points_to_its_list(vale):
    vale.play("\n".join(f"note 'Secret {n}' --secret" for n in range(9)))
    assert [text for _, text in briefed(vale)["secrets"]] == [f"Secret {n}" for n in range(8, 0, -1)]
    assert "There is more: pbta list secrets" in vale.text("recap")


def test_someone_met_and_still_about_is_missed_after_two_sessions(vale):
    cast = "add npc Marta\nadd npc Odo\nadd npc Wight\nmark Wight dead\nadd npc Spy --secret"
    sessions(vale, cast, "note 'Odo rows'")
    assert "cast" not in briefed(vale)
    vale.play("session start\nnote 'Marta plots' --secret\nsession end")
    assert briefed(vale)["cast"] == [("Marta", "last seen in session 1")]


def test_the_spotlight_allows_for_a_night_that_was_missed(vale):
    twice = "move {0} take-a-risk --dice 4,4\nmove {0} take-a-risk --dice 4,4\n".format
    vale.play(f"add pc Tam\n{twice('Bryn')}{twice('Ila')}session end")
    for _ in range(2):
        vale.play(f"session start --absent Ila\n{twice('Bryn')}session end")
    assert briefed(vale, "--session 1-3")["spotlight"] == [
        ("Tam", "no moves, and is due a turn"),
        ("Bryn", "6 moves"),
        ("Ila", "2 moves"),
    ]
    assert briefed(vale)["spotlight"][0] == ("Ila", "was away")


@pytest.mark.parametrize("view", ["--players", "--as Bryn"])
def test_the_players_have_no_briefing(vale, view):
    sessions(
        vale, "add npc Marta\nmove Bryn take-a-risk --dice 4,4", "note Quagga --secret", "add threat Okapi"
    )
    assert {"prep", "secrets", "cast", "spotlight"} <= briefed(vale, "--session 1-3").keys()
    assert vale(f"recap --session 1-3 {view}")["briefing"] == []
    text = vale.text(f"recap --session 1-3 {view}")
    assert [word for word in ("Quagga", "Okapi", "tonight", "last seen", "a turn") if word in text] == []
