"""What carries over from one entry to the next: Seize's picks, holds, help and harm."""

import pytest

SEIZE = "roll Keeler seize-by-force --dice 3,3 --pick terrible --pick little"


def test_seizes_picks_count_once_each_way_unasked(waste):
    waste(SEIZE)
    dealt = [waste("hit Keeler Dremmer --mod 2")["harm"] for _ in range(2)]
    taken = [waste("hit Dremmer Keeler")["harm"] for _ in range(2)]
    assert (dealt, taken) == ([3, 2], [1, 2])
    assert "#7" in waste.refused("undo 6")


@pytest.mark.parametrize("between", ["scene", "session end", "roll Keeler act-under-fire --dice 7"])
def test_they_do_not_wait_for_ever(waste, between):
    assert waste.play(f"{SEIZE} \n {between} \n hit Keeler Dremmer --mod 2")["harm"] == 2


def test_they_outlast_the_harm_roll_and_are_no_one_elses(waste):
    waste.play(f"{SEIZE} \n hit Dremmer Keeler \n roll Keeler suffer-harm --dice 7")
    assert waste("hit Marie Dremmer --mod 2")["harm"] == 2
    assert waste("hit Keeler Dremmer --mod 2")["harm"] == 3


@pytest.mark.parametrize(
    ("owner", "on"), [("--owner Keeler", ""), ("--owner Keeler", "--on 7"), ("", "--on 7")]
)
def test_they_count_for_the_seizers_gang(waste, owner, on):
    waste.play(f"add gang Wolves --set weapon=2 {owner} \n {SEIZE}")
    assert waste(f"hit Wolves Dremmer {on}")["harm"] == 2 + 1 + 1
    assert waste(f"hit Dremmer Wolves {on}")["harm"] == 2 - 1 - 1


def test_between_two_gangs_that_no_one_owns_it_asks_whose(waste):
    waste.play(f"add gang Wolves --set weapon=2 \n add gang Rats \n {SEIZE}")
    assert "pbta own Keeler" in waste.refused("hit Wolves Rats --on 8")
    assert waste.play("own Keeler Wolves \n hit Wolves Rats --on 8")["harm"] == 2 + 1


def test_a_gang_changes_hands_and_follows_a_rename(waste):
    waste.play("add gang Wolves --owner Keeler \n own Marie Wolves \n rename Wolves Dogs")
    assert [[line["name"] for line in waste(f"sheet {who}")["features"]] for who in ("Keeler", "Marie")] == [
        [],
        ["Dogs"],
    ]
    assert "Marie" in waste.text("sheet Dogs")


def test_the_harm_roll_is_made_once_for_a_blow(waste):
    waste.play("harm Keeler 1 \n roll Keeler suffer-harm --dice 7")
    assert "already" in waste.refused("roll Keeler suffer-harm --dice 7")
    assert waste.play("mark Keeler harm 2 \n roll Keeler suffer-harm --dice 7")["roll"]["total"] == 9


def test_read_a_person_holds_on_each_person_apart(waste):
    waste.play(
        "roll Keeler read-a-person --target Marie --dice 6,6 \n"
        "roll Keeler read-a-person --target Dremmer --dice 4,4"
    )
    assert "on more than one" in waste.refused("spend Keeler read-a-person --for 1")
    waste("spend Keeler read-a-person.Dremmer --for 1")
    assert "has 0" in waste.refused("spend Keeler read-a-person.Dremmer")
    assert [step["value"] for step in waste("why Keeler read-a-person")] == [3, 4, 3]
    assert waste("sheet Keeler")["fields"]["read-a-person"] == 3
    assert waste.get("Keeler", "read-a-person.Marie") == waste.get("Keeler", "read-a-person") == 3
    waste("scene")
    assert waste.get("Keeler", "read-a-person.Marie") == 0


@pytest.mark.parametrize("line", ["harm Keeler 6", "mark Keeler harm 6", "set Keeler harm 12:00"])
def test_twelve_oclock_is_death(waste, line):
    assert any("dead" in warning for warning in waste(line)["warnings"])


def test_waiting_help_ends_with_the_session(waste):
    waste.play("roll Marie help --target Keeler --dice 4,4 \n session end \n session start")
    assert waste("roll Keeler act-under-fire --dice 7")["roll"]["total"] == 8


@pytest.mark.parametrize(("start", "crippled"), [(-3, -3), (-2, -3), (3, 2)])
def test_clearing_a_debility_gives_back_only_what_it_took(waste, start, crippled):
    waste.play(f"set Keeler hard {start} \n harm Keeler 5 --mark crippled")
    assert waste.get("Keeler", "hard") == crippled
    waste("clear Keeler crippled")
    assert waste.get("Keeler", "hard") == start


@pytest.mark.parametrize("line", ["harm Keeler 1", "mark Keeler harm", "set Keeler harm 5"])
def test_new_harm_ends_stabilizing_however_it_is_recorded(waste, line):
    waste.play(f"harm Keeler 4 \n mark Keeler stabilized \n {line}")
    assert waste.get("Keeler", "stabilized") == 0


def test_it_warns_of_a_pick_that_is_passed_by(waste):
    waste("roll Keeler seize-by-force --dice 3,3 --pick terrible")
    assert "--on 6" in waste("roll Keeler act-under-fire --dice 7")["warnings"][0]


def test_an_open_spend_does_not_say_who_was_read_in_secret(waste):
    waste.play("roll Keeler read-a-person --target Dremmer --dice 6,6 --secret \n spend Keeler read-a-person")
    assert "on Dremmer" in waste.text("log") and "on Dremmer" not in waste.text("log --players")


def test_a_fix_that_kills_says_so(waste):
    assert "dead" in waste.play("harm Keeler 2 \n fix last --amount 6")["warnings"][0]


def test_players_do_not_see_that_a_hidden_gang_is_owned(waste):
    waste.play("add gang Wolves --secret \n own Keeler Wolves")
    assert waste("sheet Keeler --players")["features"] == []
