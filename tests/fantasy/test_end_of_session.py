"""Bonds and keys, in a script and asked at a terminal."""

import io

import pytest

from tests.fantasy.reading import lines, prose, warnings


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


def test_each_bond_acted_on_marks_1_xp(bonded):
    assert bonded(review("acted:Ila", "acted:marr"))["picks"] == 0
    assert bonded.get("Bryn", "xp") == 2


def test_a_rewritten_bond_keeps_its_subject(bonded):
    bonded(review("rewrite:ila=We are even"))
    assert lines(bonded, "Bryn", "bond") == {"Ila": "We are even", "Marrowmere": "It is home"}


def test_a_bond_follows_its_subject_through_a_rename(bonded):
    bonded("rename Ila Isolde")
    assert "already has a bond" in bonded.refused("bond Bryn Isolde Twice")
    bonded(review("acted:Isolde", "rewrite:Isolde=She has changed"))
    assert lines(bonded, "Bryn", "bond") == {"Isolde": "She has changed", "Marrowmere": "It is home"}


def test_a_new_bond_costs_1_xp(bonded):
    bonded(review("acted:Ila", "bond:The bell=It calls me"))
    assert (lines(bonded, "Bryn", "bond")["The bell"], bonded.get("Bryn", "xp")) == ("It calls me", 0)


@pytest.mark.parametrize("new", ["Bulwark", "Magpie"])
def test_a_key_is_traded_for_one_from_any_playbook(bonded, new):
    assert f"Oathkeeper: {new}" in prose(bonded, review(f"key:oath={new[:3]}"))
    assert list(lines(bonded, "Bryn", "key")) == [new]


def test_a_retired_characters_key_is_free(bonded):
    bonded("retire Ila")
    bonded(review("key:Oathkeeper=Debtor"))
    assert list(lines(bonded, "Bryn", "key")) == ["Debtor"]


@pytest.mark.parametrize(
    ("picks", "says"),
    [
        (["acted:Ila", "acted:ila"], "picked already"),
        (["acted:Ogre"], "pbta sheet Bryn"),
        (["acted"], "acted:SUBJECT"),
        (["rewrite:Ogre=New"], "pbta sheet Bryn"),
        (["rewrite:Ila"], "rewrite:subject=text"),
        (["bond:Ogre=He scares me"], "0 XP"),
        (["acted:Ila", "bond:Ila=Again"], "already has a bond"),
        (["acted:Ila", "acted:Marrowmere", "bond:A=a", "bond:B=b"], "picked already"),
        (["key:Oathkeeper=Debtor"], "Ila already has"),
        (["key:Oathkeeper=Oathkeeper"], "Bryn already has"),
        (["key:Oathkeeper=Magpie", "key:Magpie=Horizon"], "picked already"),
    ],
)
def test_the_limits_on_bonds_and_keys(bonded, picks, says):
    assert says in bonded.refused(review(*picks))


def test_the_move_is_made_once_a_session(bonded):
    bonded(review("acted:Ila"))
    assert "this session" in bonded.refused(review("acted:Ila"))
    assert "no picks left" in bonded.refused("pick acted:Marrowmere --on 10")
    bonded("session end")
    bonded("session start")
    bonded(review("acted:Ila"))
    assert bonded.get("Bryn", "xp") == 2


def test_a_keys_xp_is_marked_in_play(bonded):
    assert "(Oathkeeper)" in prose(bonded, "mark Bryn xp --for oath")


def test_a_slip_for_a_printed_key_is_refused_and_a_key_of_ones_own_is_not(vale):
    assert "Did you mean Oathkeeper?" in vale.refused("key Bryn Oathkeper")
    assert "pbta rules playbooks" in warnings(vale("key Bryn Coward"))
    assert warnings(vale("key Bryn Glutton 'Mark XP when you feast.'")) == ""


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


@pytest.fixture
def answering(monkeypatch):
    """Sit at a terminal, and type these lines."""

    def type_in(*answers):
        monkeypatch.setattr("cli.output.console.is_interactive", lambda: True)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))

    return type_in


def test_a_terminal_takes_each_pc_through_it(bonded, answering):
    answering("y", "We are even", "y", "", "Ogre", "I spared him", "oath", "Magpie", "", "")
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
    answering("Bryn", "She stands by me")
    vale.text("session end")
    assert (lines(vale, "Ila", "bond"), vale.get("Ila", "xp")) == ({"Bryn": "She stands by me"}, 0)


def test_answers_that_break_a_rule_are_asked_again(vale, answering):
    vale("key Bryn Oathkeeper")
    answering("Ila", "No XP for this", "", "", "oath", "Magpie")
    result = vale.run("session end")
    assert (result.code, list(lines(vale, "Bryn", "key"))) == (0, ["Magpie"])
    assert "0 XP" in result.err


def test_leaving_the_questions_records_nothing(bonded, answering):
    answering("y")
    result = bonded.run("session end")
    assert (result.code, bonded("status")["entries"]) == (1, 9)
    assert "--quick" in result.err
