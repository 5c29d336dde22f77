"""What version 1.0 let slip, or left out, is mended as its entries are read."""

import pytest

from tests.frozen.test_frozen import V1

SECRETS = [
    "Vex",
    "Traitor",
    "lycanthrope",
    "poisoned",
    "venomous",
    "Werewolf",
    "moonstruck",
    "silver",
    "hoard",
]
SECRETS += ["Lost King", "flawed"]


@pytest.fixture
def leaks(pbta):
    pbta(["import", V1 / "leaks.jsonl"])
    return pbta


@pytest.mark.parametrize(
    "reader", ["log", "sheet Bryn", "sheet Ila", "recap", "diff 4", "query 'select * from changes'"]
)
def test_no_open_entry_spells_out_a_secret(leaks, reader):
    shown = leaks.text(f"{reader} --players") + leaks.text(f"{reader} --players --json")
    assert [word for word in SECRETS if word.lower() in shown.lower()] == []


def test_the_gm_still_reads_every_word_and_a_reveal_passes_it_on(leaks):
    shown = leaks.text("log") + leaks.text("sheet Bryn") + leaks.text("sheet Ila")
    assert [word for word in SECRETS if word not in shown] == []
    leaks.play("reveal Assassin \n reveal 8")
    assert ("Traitor" in leaks.text("show 9 --players"), "Vex" in leaks.text("show 28 --players")) == (
        True,
        True,
    )


def test_the_players_have_the_ward_and_only_real_debts(leaks):
    assert {"kind": "ward", "name": "Mill", "text": "repel, trap", "secrecy": ""} in leaks(
        "sheet Ila --players"
    )["features"]
    assert [leaks.get(who, "wealth", "--players") for who in ("Bryn", "Ila")] == [0, 1 - 3]
    assert leaks.get("Ila", "insight", "--players") == 0
    leaks("remove Ila Mill")
    assert "ward" not in leaks.text("sheet Ila --players")


def test_an_old_ward_can_be_hidden_again(leaks):
    leaks("hide 23")
    assert "Mill" not in leaks.text("log --players") + leaks.text("sheet Ila --players")


def test_a_secret_rolls_highlight_rolls_over_for_the_players_too(pbta):
    pbta(["import", V1 / "rollover.jsonl"])
    assert [pbta.get("Dace", field, "--players") for field in ("xp", "improvements")] == [2, 1]


def test_a_blow_that_overran_the_clock_still_does(pbta):
    pbta(["import", V1 / "rollover.jsonl"])
    assert "more than the clock holds" in pbta("show 7")["outcome"]
    pbta("move Dace suffer-harm --dice 1,1 --mod -9 --pick grip")
    assert pbta.get("Dace", "harm") == 6


def test_a_ruling_that_was_a_sentence_covers_only_its_own_objection(leaks):
    leaks.refused("fix 27 --amount 500")
    leaks("fix 27 --for bribes")
    assert (leaks("show 27")["rulings"], leaks.get("Ila", "wealth")) == (
        ["Ila has 1 Wealth, and that takes 3."],
        -2,
    )


def test_correcting_a_name_disturbs_no_bond(leaks):
    assert leaks("fix 4 --name Ogress")["corrected"] == [4]


def test_every_entry_can_be_walked_back(leaks):
    for _ in range(29):
        leaks("undo")
    assert leaks("sheet") == []
