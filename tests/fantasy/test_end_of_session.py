"""Bonds and keys, in a script and asked at a terminal."""

import io

import pytest

from tests.fantasy.reading import lines, prose


@pytest.fixture
def bonded(vale):
    vale.play("""
        bond Bryn ila "I owe her"
        bond Bryn Marrowmere "It is home"
        key Bryn Oathkeeper
        key Ila Debtor
    """)
    return vale


def review(*picks):
    return ["move", "Bryn", "end-of-session", *(word for pick in picks for word in ("--pick", pick))]


@pytest.mark.parametrize("new", ["Bulwark", "Magpie"])
def test_a_key_is_traded_for_one_from_any_playbook(bonded, new):
    assert f"Oathkeeper: {new}" in prose(bonded, review(f"key:oath={new[:3]}"))
    assert list(lines(bonded, "Bryn", "key")) == [new]


def test_a_keys_xp_is_marked_in_play(bonded):
    assert "(Oathkeeper)" in prose(bonded, "mark Bryn xp --for oath")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("bond Bryn bryn Vain", "themself"),
        ("bond Bryn Ila ''", "needs its text"),
        ("bond Bryn a=b Odd", "="),
        ("move Bryn end-of-session --pick acted:Ila", "pbta sheet Bryn"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(vale, line, says):
    assert says in vale.refused(line)


def test_a_bond_that_two_copies_both_wrote_is_merged_once(vale):
    vale("backup laptop")
    vale("-c laptop note Rain")  # or else the bond, written in the same second, would be shared history
    for copy in ("", "-c laptop"):
        vale(f"{copy} bond Bryn Ila 'I owe her'")
    assert vale("merge laptop")["entries"] == [{"entry": 7, "was": 6}]
    assert lines(vale, "Bryn", "bond") == {"Ila": "I owe her"}


@pytest.fixture
def answering(monkeypatch):
    """Sit at a terminal, and type these lines."""

    def type_in(*answers):
        monkeypatch.setattr("cli.output.console.is_interactive", lambda: True)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))

    return type_in


def test_a_terminal_takes_each_pc_through_it(bonded, answering):
    answering("1 2, 3 5 6", "We are even", "Ogre", "I spared him", "Magpie", "")
    asked = prose(bonded, "session end")
    assert "Meddler Mark XP" in asked
    assert "Debtor Mark XP" not in asked
    assert "Session 1 ends" in asked
    assert lines(bonded, "Bryn", "bond") == {
        "Ila": "We are even",
        "Marrowmere": "It is home",
        "Ogre": "I spared him",
    }
    assert (list(lines(bonded, "Bryn", "key")), bonded.get("Bryn", "xp")) == (["Magpie"], 1)


def test_a_pc_with_only_xp_is_offered_a_first_bond(vale, answering):
    vale("mark Ila xp")
    answering("1", "Bryn", "She stands by me")
    vale.text("session end")
    assert (lines(vale, "Ila", "bond"), vale.get("Ila", "xp")) == ({"Bryn": "She stands by me"}, 0)


def test_answers_that_break_a_rule_are_asked_again(vale, answering):
    vale("key Bryn Oathkeeper")
    answering("7", "1", "Ila", "No XP for this", "key", "Magpie")
    result = vale.run("session end")
    assert (result.code, list(lines(vale, "Bryn", "key"))) == (0, ["Magpie"])
    assert "0 XP" in result.err


def test_leaving_the_questions_records_nothing(bonded, answering):
    answering("1")
    result = bonded.run("session end")
    assert (result.code, bonded("status")["entries"]) == (1, 9)
    assert "--quick" in result.err


def test_a_quiet_session_takes_one_question_for_each_pc(bonded, answering):
    answering("1 2", "")
    assert bonded.text("session end").count("Which of these hold?") == 2
    assert bonded.get("Bryn", "xp") == 2


@pytest.fixture
def delve(pbta):
    pbta.start("""
        new Delve --game dungeon-world
        add pc Rok --playbook fighter
        add pc Lin --playbook wizard
        add pc Tam --playbook thief
        bond Rok Lin "She talked the guards round"
        session start
        session absent Tam
    """)
    return pbta


def xp(pbta):
    return [pbta.get(who, "xp") for who in ("Rok", "Lin", "Tam")]


def test_the_tables_questions_are_asked_once_and_count_for_all_who_are_present(delve, answering):
    answering("1 3", "1 2", "She owes me now", "")
    assert delve.text("session end").count("found out something") == 2  # asked, and then ticked
    assert (xp(delve), lines(delve, "Rok", "bond")) == ([4, 2, 0], {"Lin": "She owes me now"})


def test_everyone_can_take_the_shared_picks_and_each_still_has_their_own_turn(delve, answering):
    assert len(delve("move everyone end-of-session --pick learned --pick foe")["picked"]) == 2
    assert "has had 'foe'" in delve.refused("move Rok end-of-session --pick foe")
    delve("move Rok end-of-session --pick alignment")
    assert "this session" in delve.refused("move Rok end-of-session --pick alignment")
    delve("move everyone end-of-session --pick loot")
    answering("alignment")
    assert "Everyone" not in delve.text("session end")
    assert xp(delve) == [4, 4, 0]
    assert "open choice" in delve.refused("move everyone end-of-session --force")


ACTED = "move Bryn end-of-session --pick acted:Ila"


@pytest.mark.parametrize(
    "next_session",
    [
        f"{ACTED} \n move Ila evade --dice 5,5",
        f"move Ila evade --dice 5,5 \n {ACTED} \n move Ila evade --dice 5,5",
        f"{ACTED} \n scene Dawn",
        f"{ACTED} \n session end",
    ],
)
def test_a_move_left_over_from_one_session_does_not_use_up_the_next(vale, next_session):
    vale.play(f"bond Bryn Ila 'I owe her' \n session end \n session start \n {next_session} \n {ACTED}")
    assert vale.get("Bryn", "xp") == 2
    assert "has made End of Session" in vale.refused(ACTED)


def test_one_who_owes_no_move_makes_it_once_whatever_follows(vale):
    vale.play(
        f"bond Bryn Ila 'I owe her' \n {ACTED} \n session end \n session start \n {ACTED} \n scene Dawn"
    )
    assert "has made End of Session" in vale.refused(ACTED)
