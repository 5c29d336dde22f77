"""What a secret put on a sheet doesn't show when open play takes it off again."""

import re

import pytest

from ledger import Campaign, requests
from ledger.domain.seats import Seat
from projections.table.answer import answer
from tests.visibility.views import seen_by_players

DELVE = """
    new Delve --game dungeon-world
    add pc Al --playbook cleric
    add pc Bo --playbook bard
    add pc Cy --playbook fighter
    session start
"""
COMMUNE = "move Al commune --spell bless"
AID = "roll Al aid-or-interfere --target Cy --pick aid --dice 5,5"


@pytest.fixture
def delve(pbta):
    """The next entry is #6."""
    pbta.start(DELVE)
    return pbta


def views_that_say(pbta, words, file="delve.pbta"):
    entries = (f"show {number}" for number in range(6, pbta("status")["entries"] + 1))
    seen = seen_by_players(pbta, file, entries)
    return [name for name, view in seen.items() if name != "rules" and re.search(words, str(view), re.I)]


@pytest.mark.parametrize(
    "afterwards",
    ["", "undo", "undo 6 --replay", "undo 6 --force", "fix 7 --spell sanctuary", "fix 6 --amount 1 --replay"],
)
def test_a_move_that_clears_a_secret_hold_does_not_name_it(delve, afterwards):
    delve.play(f"gain Al spell-penalty 2 --secret \n {COMMUNE} \n {afterwards}")
    assert "Commune" in delve.text("show 7 --players")
    assert views_that_say(delve, "casting penalty") == []
    assert "spell-penalty" not in str(delve("log --players"))


def test_nor_does_it_to_the_player_who_makes_it(delve):
    delve("gain Al spell-penalty 2 --secret")
    seat = Seat(("@2",), "Dana")
    with Campaign.open("delve.pbta") as campaign:
        recorded = campaign.submit(requests.Move("Al", "commune", spells=["bless"]), seat=seat)
        told = repr(answer(campaign.view(players=True), recorded))
    assert delve.get("Al", "spell-penalty") == 0
    for view in (told, delve.text("log --as Al")):
        assert "Commune" in view and "casting penalty" not in view


def test_nor_does_one_that_clears_it_from_another_sheet(delve):
    delve.play(f"roll Bo arcane-art --target Cy --pick aid --dice 5,5 --secret \n {AID}")
    assert "extra from the next aid" in delve.text("show 7")
    assert views_that_say(delve, "extra from the next aid") == []


def test_nor_does_a_version_of_it_between_two_fixes(delve):
    delve.play("""
        gain Al spell-penalty 2 --secret
        move Al make-camp --force
        fix 7 --move commune --spell bless --force
        fix 7 --move make-camp --force
    """)
    assert views_that_say(delve, "casting penalty") == []


def test_they_see_as_much_cleared_as_they_knew_of(delve):
    delve.play(f"gain Al spell-penalty 1 \n gain Al spell-penalty 2 --secret \n {COMMUNE}")
    assert "clears 3 casting penalty" in delve.text("show 8")
    assert "clears 1 casting penalty" in delve.text("show 8 --players")
    assert delve.get("Al", "spell-penalty", "--players") == 0


def test_to_reveal_the_gain_reveals_its_clearing(delve):
    delve.play(f"gain Al spell-penalty 2 --secret \n {COMMUNE} \n reveal 6")
    assert "clears 2 casting penalty" in delve.text("show 7 --players")


@pytest.mark.parametrize("taking", ["spend Al balance 1", "clear Al balance", "set Al balance 0"])
def test_it_is_the_same_when_it_is_taken_by_hand(delve, taking):
    delve.play(f"gain Al balance 2 --secret \n {taking}")
    assert [entry["entry"] for entry in delve("log --players")] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("taking", ["clear Keeler shattered", "set Keeler shattered 0"])
def test_a_secret_debility_gives_their_sheet_nothing_back(pbta, taking):
    pbta.start("new Waste --game apocalypse \n add pc Keeler --set cool=1")
    pbta.play(f"mark Keeler shattered --secret \n {taking}")
    assert (pbta.get("Keeler", "cool"), pbta.get("Keeler", "cool", "--players")) == (1, 1)
    assert "shattered" not in pbta.text("log --players").lower()


def test_an_open_blow_reads_the_same_on_top_of_secret_harm(ashfall):
    ashfall.play("harm Marie 2 --secret \n harm Marie 3")
    assert "3 harm" in (seen := ashfall.text("show 6 --players")) and "situation" not in seen
