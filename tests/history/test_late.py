"""Putting a forgotten entry in its place."""

from pathlib import Path

import pytest


@pytest.fixture
def played(vale):
    """Bryn has 20 Wealth at #5, 30 at #6, and 26 at #10, in session 2."""
    vale.play("""
        gain Bryn wealth 10
        note "the end of the first evening"
        session end
        session start --date 2026-03-14
        spend Bryn wealth 4
    """)
    return vale


def order(pbta):
    return [row["entry"] for row in pbta("query 'select entry from entries order by place'")]


def test_it_takes_effect_in_its_place_and_the_past_is_still_as_it_stood(played):
    late = played("spend Bryn wealth 3 --after 6")
    assert (late["entry"], late["after"], late["session"]) == (11, 6, 1)
    assert [(step["entry"], step["value"]) for step in played("why Bryn wealth")] == [
        (2, 20),
        (6, 30),
        (11, 27),
        (10, 23),
    ]
    assert [played.get("Bryn", "wealth", f"--at {at}") for at in (6, "s1", 10, 11)] == [30, 30, 26, 23]
    assert [entry["entry"] for entry in played("log")] == list(range(1, 12))
    assert "added late: it comes after #6" in played.text("log -n 1")
    changes = played("query \"select entry, session, value from changes where field = 'wealth'\"")
    assert changes[2:] == [{"entry": 11, "session": 1, "value": 27}, {"entry": 10, "session": 2, "value": 23}]


def test_each_goes_just_after_the_entry_named(played):
    played.play(
        "note b --after 6 \n note a --after 6 \n note c --after 11 \n note y --after s1 \n note z --after s2"
    )
    assert order(played) == [1, 2, 3, 4, 5, 6, 12, 11, 13, 7, 14, 8, 9, 10, 15]


def test_the_recap_and_the_chronicle_tell_it_in_its_place(played):
    played("note 'the ferry sank' --after 6")
    assert [beat["text"] for beat in played("recap")["story"]] == [
        "Bryn gains 10 Wealth.",
        "the ferry sank",
        "the end of the first evening",
    ]
    for flags in ("", "--session 1"):
        played(f"export markdown -o story.md --force {flags}")
        text = Path("story.md").read_text("utf-8")
        assert text.index("Session 1") < text.index("ferry sank") < text.index("first evening")


def test_it_is_decided_under_the_sheet_and_rules_of_that_moment(played):
    played.play("setting miss-xp 1 \n gain Bryn ongoing 3")
    assert played("roll Bryn evade --dice 2,2 --after 6")["roll"]["total"] == 4
    assert played.get("Bryn", "xp") == 0
    assert "30 Wealth" in played.refused("spend Bryn wealth 31 --after 6")


def test_characters_go_by_their_names_of_then_or_now(played):
    played.play("rename Ogre Grint \n add npc Wolf")
    assert [played(f"gain {name} harm --after 6")["who"] for name in ("Ogre", "Grint")] == ["Grint", "Grint"]
    assert "not in the campaign at this point" in played.refused("gain Wolf harm --after 6")


def test_what_it_would_disturb_is_refused_or_taken_back_or_kept(played):
    message = played.refused("spend Bryn wealth 28 --after 6")
    assert "#10" in message and "--cascade" in message and "--force" in message
    assert played("spend Bryn wealth 28 --after 6 --cascade")["corrected"] == [10]
    assert played.get("Bryn", "wealth") == 2
    played.play("note later \n undo 11")
    assert (played.get("Bryn", "wealth"), played("show 10")["undone"]) == (26, False)
    played("spend Bryn wealth 28 --after 6 --force")
    assert (played.get("Bryn", "wealth"), played("show 10")["flagged"]) == (-2, True)
    played("gain Bryn wealth 2 --after 6")
    assert (played.get("Bryn", "wealth"), played("show 10")["flagged"]) == (0, False)


def test_it_can_be_fixed_undone_and_redone_in_its_place(played):
    played.play("spend Bryn wealth 3 --after 6 \n fix last --amount 5")
    assert played("why Bryn wealth")[2] | {"summary": ""} == {
        "entry": 11,
        "value": 25,
        "session": 1,
        "summary": "",
        "secrecy": "",
    }
    assert "#10" in played.refused("fix 11 --amount 29")
    played("undo 11")
    assert played.get("Bryn", "wealth") == 26
    played("redo")
    assert played.get("Bryn", "wealth") == 21


def test_its_pick_and_its_blow_are_settled_beside_it(played):
    played.play("session end \n session start \n session end")
    assert played("roll Bryn fight --dice 3,4 --after 6")["picks"] == 1
    assert (played("pick blow")["after"], played("hit Ogre Bryn --dice 1,1,1 --after last")["session"]) == (
        14,
        1,
    )
    assert (played("harm Bryn")["after"], played("status")["choices"]) == (16, [])


def test_late_help_can_be_added_late_but_not_before_its_roll(played):
    played("roll Bryn evade --dice 3,3 --after 7")
    assert "comes later" in played.refused("move Ila help --on 11 --mark steady --after 6")
    played("move Ila help --on 11 --mark steady --after 11")
    assert played("show 11")["roll"]["total"] == 7


def test_help_and_blows_on_it_follow_it(played):
    played("roll Bryn fight --dice 3,3 --after 6")
    followers = [
        played(line) for line in ("move Ila help --on 11 --mark steady", "pick blow", "hit Bryn Ogre --on 11")
    ]
    assert [(entry["after"], entry["session"]) for entry in followers] == [(11, 1), (12, 1), (13, 1)]


def test_a_remedy_says_that_it_too_belongs_in_the_past(played):
    assert "needs --after 6 too" in played.refused("spend Bryn wealth 31 --after 6")


def test_a_forgotten_end_of_a_session_sorts_the_entries_around_it(vale):
    vale.play("note one \n note two")
    vale.play("session end --after 6 \n session start --after 8 --date 2026-04-01")
    assert [(entry["session"], entry["entry"]) for entry in vale("log --kind note")] == [(1, 6), (2, 7)]
    assert (vale("show 7")["date"], vale("status")["session"]) == ("2026-04-01", 2)


def test_a_script_goes_in_whole_and_is_judged_whole(played):
    Path("lost.play").write_text("""
        bryn -30 wealth
        add npc Ferryman
        bryn fight 3,3
        ila help last steady
        blow
        bryn hit ferryman 1,2,3
        fix last --dice 4,4,4
        bryn +9 wealth
    """)
    assert played("run lost.play --after 6")["recorded"] == 8
    assert order(played)[5:15] == [6, 11, 12, 13, 14, 15, 16, 18, 7, 8]
    assert (played.get("Bryn", "wealth"), played.get("Ferryman", "harm")) == (5, 4)
    assert played("verify")["ok"]


def test_a_whole_forgotten_session_renumbers_those_after_it(played):
    Path("lost.play").write_text("session start --date 2026-03-10\nnote forgotten\nsession end\n")
    played("run lost.play --after 8")
    assert [played(f"show {entry}")["session"] for entry in (7, 12, 10)] == [1, 2, 3]
    assert played("show 9")["headline"].startswith("Session 3 begins")


def test_a_script_that_disturbs_is_refused_or_cascades_until_it_is_all_undone(played):
    Path("lost.play").write_text("note a\nbryn -29 wealth\n")
    assert "#10" in played.refused("run lost.play --after 6")
    played("run lost.play --after 6 --cascade")
    played.play("undo \n undo")
    assert (played.get("Bryn", "wealth"), played("show 10")["undone"]) == (26, False)


def test_a_late_secret_is_secret(played):
    played("gain Bryn wealth 777 --after 6 --secret")
    assert (played.get("Bryn", "wealth", "--players"), len(played("log --players"))) == (26, 10)


def test_the_prompt_takes_it_after_free_text(played):
    Path("one.play").write_text("note it rained all night --after s1\nbryn +1 xp --after 6\n")
    played("run one.play")
    assert (played("show 11")["text"], played("show 11")["after"], played("show 12")["after"]) == (
        "it rained all night",
        7,
        6,
    )


def test_a_whole_session_put_after_another_comes_after_its_end(played):
    Path("lost.play").write_text("session start Lost\nnote Rain\nsession end\n")
    played("run lost.play --after s1")
    assert order(played) == [*range(1, 9), 11, 12, 13, 9, 10]
    assert played("show 12")["session"] == 2
    assert played("show 10")["session"] == 3


def test_a_session_cannot_start_in_the_midst_of_another(played):
    for place in ("6", "s2"):
        assert "after one that has ended" in played.refused(f"session start --after {place}")
