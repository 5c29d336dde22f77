"""Nothing secret in the world reaches the players, another player, a refusal or an export."""

import pytest

from ledger import Campaign, Refusal
from ledger import requests as r
from ledger.domain.seats import Seat
from ledger.mechanics.inventory.handing import DropItem, StowItem
from tests.world.reading import each, everything

SECRETS = """
    add npc Zugspy --set about=Zugabout --set pronouns=zugself --secret
    add npc Zugrat --copies 2 --secret
    add pc Zugpc --set player=Zugplayer --secret
    add place Zuglair --secret
    add faction Zugguild --set impulse=Zugimpulse --secret
    add front Zugfront --set stakes=Zugstakes --set 1=Zugline --secret
    add threat Flood
    set Flood 1 Zugsegment --secret
    set Flood cast Zugspy --secret
    set Marta about Zugwitch --secret
    set party about Zugmotto --secret
    rename Drowned Zugden --secret
    item add party Zugloot --load 1 --secret
    goal add party Zuggoal --need Zugneed --secret
    time Zugday --secret
    note Zugnote --about Marta --secret
    note Zugwhisper --about Marta --to Bryn
    fix last --text Zugfixed --why Zugwhy
    note Zugopen --about Zuglair
    note "Marta waits at the Drowned Bell"
    tick Flood
    tick Zugfront
    time 2 days
    session absent Zugpc
    mark everyone xp
    hit Bryn,Zugspy Ogre,zugrats --dice 1,1,1
    item drop party all --to Ila
    own party Zugspy
    session end
"""


@pytest.mark.parametrize("flags", ["--players", "--as Ila", "--as Corvo"])
def test_no_view_has_a_secrets_words(ford, flags):
    ford.play(SECRETS)
    seen = everything(ford, flags).lower()
    assert "marta waits" in seen
    assert "zug" not in seen and "someone is absent" not in seen


def test_a_players_own_view_has_only_their_note_as_it_now_stands(ford):
    ford.play(SECRETS)
    seen = everything(ford, "--as Bryn").lower()
    assert "zugfixed" in seen
    assert "zug" not in seen.replace("zugfix", "")


def test_nobody_can_read_as_a_secret_pc_or_their_player(ford):
    ford.play(SECRETS)
    for name in ("Zugpc", "Zugplayer"):
        assert ford.refused(f"log --as {name}").replace(name, "X") == ford.refused("log --as X")


@pytest.mark.parametrize(
    "asked",
    [
        r.Hit("Ila", "Ogre,z"),
        r.Hit("Ila", "Ogre", allies=["z"]),
        r.Note("Hm", about="z"),
        r.Give("Ila", "z", "xp"),
        StowItem("Ila", "z"),
        DropItem("Ila", "z", sell=True),
    ],
)
def test_a_players_refusal_names_no_secret(ford, asked):
    ford.play(SECRETS)
    with Campaign.open("vale.pbta") as campaign, pytest.raises(Refusal) as refusal:
        campaign.submit(asked, seat=Seat(("@3",), "Emre"))
    assert "zug" not in repr((refusal.value.message, refusal.value.remedies, refusal.value.facts)).lower()


@pytest.mark.parametrize(
    "secret", ["add pc Spy", "add npc Rat --copies 2", "mark Ila dead", "mark 'Rat 2' defeated"]
)
@pytest.mark.parametrize("place", ["", "--after 9"])
def test_a_crowd_in_an_open_entry_is_the_one_that_the_players_know(trio, secret, place):
    trio.play(f"gain party wealth 9 \n add npc Rat --copies 2 --set hp=6 \n {secret} --secret")
    trio(f"give party everyone wealth 1 {place}")
    assert trio.get("party", "wealth", "--players") == 9 - 3
    trio(f"hit party rats --dice 1,1,1 {place}")
    assert trio("show last --players")["headline"] == "Bryn, Ila and Corvo hit Rat 1 and Rat 2"


def test_a_crowd_in_a_secret_entry_is_the_true_one(trio):
    trio.play("add pc Spy --secret \n mark Ila dead --secret \n mark everyone xp --secret")
    assert each(trio, "xp", "Bryn", "Ila", "Spy") == [1, 0, 1]


def test_a_crowd_that_is_wholly_hidden_can_still_be_named(trio):
    trio.play("add npc Rat --copies 2 --secret \n harm rats 1")
    assert each(trio, "harm", "Rat 1", "Rat 2") == [1, 1]
