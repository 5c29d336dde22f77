"""The party's own purse, stash and goals."""

import pytest

from tests.world.reading import each, names, recap


@pytest.mark.parametrize(
    ("game", "money"), [("fantasy", "wealth"), ("apocalypse", "barter"), ("dungeon-world", "coin")]
)
def test_it_is_a_shared_purse(pbta, game, money):
    pbta.play(f"new Vale --game {game} \n add pc Bryn \n gain party {money} 12 \n give party Bryn {money} 5")
    assert each(pbta, money, "party", "Bryn") == [7, 5]
    pbta.refused(f"spend party {money} 8")


def test_it_is_on_the_party_screen_only_once_it_has_something(trio):
    assert "The party" not in names(trio("sheet"))
    trio("gain party wealth 1")
    assert "The party" in names(trio("sheet"))


def test_it_is_a_stash_that_buys_from_its_own_purse(trio):
    trio.play(
        "gain party wealth 5 \n item buy party sword \n item add Ila rope \n item drop Ila rope --to party"
    )
    assert (trio.get("party", "wealth"), len(trio("sheet party")["items"])) == (5 - 2, 2)
    trio("item drop party sword --to Bryn")
    assert names(trio("sheet Bryn")["items"]) == ["sword"]


def test_it_owns_a_goal_that_anyone_works_on(trio):
    trio.play("goal add party Ship --need Timber \n move Bryn pursue-a-goal --goal 1.1 --dice 6,6")
    (goal,) = trio("goal show")
    assert (goal["who"], goal["done"]) == ("The party", True)
    assert "Bryn" in recap(trio).splitlines()[-1]


def test_it_is_not_a_pc(trio):
    assert "everyone" in trio.refused("gain party xp")
    assert "everyone" in trio.refused("harm party 1")
    assert "everyone" in trio.refused("retire party")


def test_it_shares_out_and_collects(trio):
    trio.play("gain party wealth 7 \n give party everyone wealth 2")
    assert each(trio, "wealth", "party", "Bryn", "Ila", "Corvo") == [1, 12, 2, 2]
    trio("give everyone party wealth 1")
    assert each(trio, "wealth", "party", "Bryn", "Ila", "Corvo") == [4, 11, 1, 1]


def test_it_answers_to_party_under_any_name(trio):
    trio.play("rename party Crows \n gain party wealth 1 \n gain Crows wealth 1")
    assert trio.get("Crows", "wealth") == 2


def test_its_purse_can_hold_a_secret(trio):
    trio.play("gain party wealth 5 \n spend party wealth 2 --secret")
    assert (trio.get("party", "wealth"), trio.get("party", "wealth", "--players")) == (3, 5)


def test_the_recap_names_its_goal_in_a_sentence(trio):
    trio("goal add party Ship --need Timber")
    assert "Goal of the party: " in trio.text("recap --players")


def test_a_place_that_starts_like_it_is_not_taken_for_it(trio):
    trio.play("add place 'Party Hall' \n set party about 'Three fools'")
    assert (trio.get("The party", "about"), trio.get("Party H", "about")) == ("Three fools", "")


def test_a_goal_for_everyone_is_shown_for_each(trio):
    said = trio.text("goal add everyone 'Get home' --need 'A boat'")
    assert said.count("Get home") == 3 and "Ila · goal 2" in said
