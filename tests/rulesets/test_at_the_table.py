"""Playbooks, improvements, and rules that are written, added or printed in play."""

import pytest
from msgspec.structs import replace

from ledger.rulesets import loader
from tests.rulesets.files import HOUSE, LIGHTHOUSE, save

ANGEL = """
extends = "apocalypse"
fields.pc.stock = { group = "purse", max = 6 }
playbooks.medic = { name = "Medic", fields = ["stock"], set = { stock = 6, hard = -1 }, offers = ["icy"] }
moves.icy = { name = "Icy", roll = false, learned = true, swaps = { go-aggro = "cool" } }
"""


@pytest.fixture
def house(ashfall):
    ashfall(f"ruleset adopt {save(ANGEL)}")
    return ashfall


def test_a_playbooks_fields_are_its_own_and_taking_it_later_overwrites_nothing(house):
    house("playbook Keeler medic")
    assert (house.get("Keeler", "stock"), house.get("Keeler", "hard")) == (6, 2)
    assert house("sheet Keeler")["playbook"] == "Medic"
    assert "stock" not in house("sheet Marie")["fields"]
    house("gain Marie stock")
    assert house("sheet Marie")["fields"]["stock"] == 1


def test_a_playbook_can_be_only_a_name_but_not_a_slip(house):
    assert "only a name" in house("add pc Snow --playbook Battlebabe")["warnings"][0]
    assert house("sheet Snow")["playbook"] == "Battlebabe"
    assert "Did you mean medic?" in house.refused("playbook Marie medik")


def test_an_improvement_is_paid_for_and_taken_in_one_entry(house):
    assert "0 improvements" in house.refused("improve Keeler cool")
    house.play("gain Keeler improvements 3 \n improve Keeler cool")
    assert house("recap")["hanging"]["Keeler"] == ["2 improvements to take"]
    assert "the Medic's" in house("improve Keeler icy")["warnings"][0]
    house("improve Keeler advanced.go-aggro")
    assert [house.get("Keeler", name) for name in ("cool", "advanced.go-aggro", "improvements")] == [2, 1, 0]
    house("undo")
    assert [house.get("Keeler", name) for name in ("advanced.go-aggro", "improvements")] == [0, 1]


def test_a_stat_at_its_limit_takes_no_improvement(ashfall):
    ashfall.play("gain Keeler improvements \n set Keeler hard 3")
    assert "can't be 4" in ashfall.refused("improve Keeler hard")


def test_in_the_fantasy_game_an_advance_takes_xp(vale):
    vale.play(
        "gain Bryn xp 8 \n improve Bryn hexing \n setting advance-cost 3 \n improve Bryn --for 'A horse'"
    )
    assert vale.get("Bryn", "xp") == 0
    assert [line["name"] for line in vale("sheet Bryn")["features"]] == ["Hexing", "A horse"]


@pytest.mark.parametrize("line", ["learn Keeler icy", "learn Keeler go-aggro --stat cool"])
def test_a_character_substitutes_a_stat_and_the_highlight_follows_it(house, line):
    house.play(f"{line} \n highlight Keeler cool")
    assert house("roll Keeler go-aggro --dice 3,4")["roll"]["total"] == 8
    assert house("roll Keeler go-aggro --dice 3,4 --stat hard")["roll"]["total"] == 9
    assert house("roll Marie go-aggro --dice 3,4")["roll"]["modifiers"][0]["reason"] == "hard"
    assert house.get("Keeler", "xp") == 1


def test_highlights_are_swapped_in_one_entry(ashfall):
    ashfall.play("highlight Keeler cool hard \n highlight Keeler hard weird")
    marked = [
        name for name, value in ashfall("sheet Keeler")["fields"].items() if "highlight" in name and value
    ]
    assert marked == ["highlight.hard", "highlight.weird"]


def test_a_bare_roll_has_bands_bonuses_help_and_xp(ashfall):
    ashfall.play("gain Keeler forward \n highlight Keeler hard \n roll Keeler --stat hard --dice 3,3")
    assert ashfall.play("roll Marie help --on 7 --dice 3,3 \n show 7")["roll"]["band"] == "10+"
    assert (ashfall.get("Keeler", "xp"), ashfall.get("Keeler", "forward")) == (1, 0)
    assert ashfall.play("fix 7 --move act-under-fire \n show 7")["roll"]["total"] == 9


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("keeler aggro +cool 3,4", 8),
        ("keeler aggro cool adv 1,3,4", 8),
        ("keeler hard 3,4", 9),
        ("k roll +sharp 7", 6),
    ],
)
def test_stats_and_advantage_in_the_shorthand(ashfall, line, total):
    ashfall(f"run {save(line, 'line.play')}")
    assert ashfall("show last")["roll"]["total"] == total


LETTER = (
    "ruleset move 'Dear Keeler!' --who Keeler --stat hard --option 'You pay' --option 'You run' --picks 2,1"
)


def test_a_move_in_one_line(ashfall):
    ashfall(f"{LETTER} --weak 'It hurts.'")
    answer = ashfall("roll Keeler dear-keeler --dice 3,3")
    assert (answer["outcome"], answer["picks"], answer["warnings"]) == ("It hurts.", 1, [])
    assert ashfall("pick you-run")["picked"] == ["You run"]
    assert "has not learned" in ashfall("roll Marie dear --dice 3,3")["warnings"][0]
    assert "#6" in ashfall.refused("undo 5")
    assert "has a move called" in ashfall.refused(LETTER)


def test_a_written_move_rolls_the_field_named_in_full_before_a_stat_that_starts_so(ashfall):
    house = save('extends = "apocalypse"\nfields.pc.ho = { default = 3 }')
    ashfall.play(f"ruleset adopt {house} \n ruleset move Yell --stat ho \n ruleset move Shove --stat ha")
    assert ashfall("roll Keeler yell --dice 3,3")["roll"]["total"] == 9
    assert ashfall("roll Keeler shove --dice 3,3")["roll"]["total"] == 8


def test_a_written_move_can_be_fixed_and_outlasts_an_adoption(ashfall):
    ashfall.play(f"{LETTER} \n fix 5 --stat cool \n ruleset adopt {save(ANGEL)}")
    assert ashfall("roll Keeler dear-keeler --dice 3,3")["roll"]["total"] == 7


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("'Go Aggro'", "has a move called"),
        ("X --stat luck", "no stat"),
        ("X --picks 2", "can't be played"),
        ("X --secret", "can't be secret"),
    ],
)
def test_a_move_that_could_not_be_played_is_refused(ashfall, line, said):
    assert said in ashfall.refused(f"ruleset move {line}")


def test_a_second_house_file_adds_to_the_first_if_asked(house):
    second = save('extends = "apocalypse"\nfields.pc.fuel = {}', "second.toml")
    assert "--add" in house.text(f"ruleset adopt {second} --dry-run")
    assert house(f"ruleset adopt {second} --add")["rule_changes"] == ["adds fields.pc.fuel"]
    third = save('remove = ["moves.icy", "playbooks.medic"]', "third.toml")
    assert house(f"ruleset adopt {third} --add")["rule_changes"] == [
        "removes moves.icy",
        "removes playbooks.medic",
    ]
    assert "already plays by" in house.refused("ruleset adopt")


@pytest.mark.parametrize("game", [*loader.GAMES, HOUSE, LIGHTHOUSE], ids=lambda game: str(game)[-12:])
def test_the_whole_ruleset_prints_as_toml_that_loads_again(pbta, game):
    pbta(["new", "T", "--game", game])
    assert loader.parse(pbta.text("ruleset show"), "shown") == replace(loader.load(str(game)).rules, base="")


def test_what_was_removed_stays_removed(pbta):
    game = save('name = "G"\nremove = ["fields.pc.ongoing"]\nrolls.miss_text = ""')
    pbta(f"new T --game {game}")
    assert loader.parse(pbta.text("ruleset show"), "shown") == loader.load(game).rules


@pytest.mark.parametrize("part", ["fight", "fields.pc.armor", "warden", "rolls", "sword", "fields"])
def test_a_part_prints_as_toml_that_changes_nothing(vale, part):
    text = vale.text(f"ruleset show {part}")
    assert part.rpartition(".")[2] in text and "[moves.evade]" not in text
    assert loader.parse(text, "shown") == loader.builtin("fantasy")


def test_an_item_takes_any_tag_and_it_counts_for_nothing(vale):
    assert "No rule reads heirloom" in vale("item add Bryn sword --tag Heirloom")["warnings"][0]
    assert "heirloom" in vale("sheet Bryn")["items"][0]["tags"]
    assert vale("hit Bryn Ila --with sword --dice 3,3,3")["harm"] == 3
