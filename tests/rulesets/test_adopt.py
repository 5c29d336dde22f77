"""A running campaign takes up other rules."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger.rulesets import loader
from tests.rulesets.files import HOUSE, save, start_with

HARDER = """
extends = "apocalypse"
remove = ["moves.go-aggro"]
rolls.cap = 3
fields.pc.luck = { default = 2 }
[moves.seize-by-force]
name = "Seize by Force"
stat = "cool"
results.hit = { text = "Yours.", effects = [{ do = "gain", field = "luck" }] }
"""


def test_it_shows_what_changes_and_a_dry_run_records_nothing(ashfall):
    assert ashfall(f"ruleset adopt {save(HARDER)} --dry-run")["rule_changes"] == [
        "changes rolls.cap: 0 → 3",
        "adds fields.pc.luck",
        "removes moves.go-aggro",
        "changes moves.seize-by-force: when, group, stat, options, lists, results",
    ]
    assert ashfall("status")["entries"] == 4
    assert "adds fields.pc.luck" in ashfall.text("ruleset adopt own.toml")
    assert "nothing to adopt" in ashfall.refused("ruleset adopt own.toml")


@pytest.mark.parametrize(("agreed", "entries"), [(True, 5), (False, 4)])
def test_at_a_terminal_it_asks_first(ashfall, monkeypatch, agreed, entries):
    monkeypatch.setattr("cli.output.console.is_interactive", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda question: agreed)
    assert ashfall.run(f"ruleset adopt {save(HARDER)}").out.count("adds fields.pc.luck") == 1
    assert ashfall("status")["entries"] == entries


def test_the_past_stays_as_played_and_is_fixed_by_the_rules_of_its_time(ashfall):
    ashfall.play(f"move Keeler seize-by-force --dice 7\nruleset adopt {save(HARDER)}")
    assert ashfall("move Keeler seize-by-force --dice 7")["roll"]["total"] == 7 + 1
    assert ashfall("show 5")["roll"]["total"] == 7 + 2
    ashfall("fix 5 --dice 3 --force")
    assert ashfall("show 5")["roll"]["total"] == 3 + 2
    assert ashfall.get("Keeler", "luck") == 3


def test_a_choice_that_the_new_rules_lack_is_closed(ashfall):
    ashfall.play(f"move Keeler go-aggro --dice 7\nruleset adopt {save(HARDER)}")
    assert ashfall("status")["choices"] == []
    ashfall("undo")
    assert [choice["entry"] for choice in ashfall("status")["choices"]] == [5]


def test_the_campaign_needs_no_toml_beside_it(vale):
    shutil.copy(HOUSE, "house.toml")
    vale("ruleset adopt house.toml")
    Path("house.toml").unlink()
    vale.play("rebuild\nmove Bryn call-on-the-river --dice 6 --if offering --pick chill")
    assert [vale.get("Bryn", field) for field in ("favor", "wealth", "miserable")] == [1, 19, 1]
    assert vale("verify")["ok"]


def test_changed_settings_are_kept_unless_the_new_rules_lack_them(ashfall):
    ashfall.play("setting miss-xp 1\nsetting helpers-stack on")
    save('extends = "apocalypse"\nremove = ["settings.helpers-stack"]')
    assert ashfall("ruleset adopt own.toml")["rule_changes"][-2:] == [
        "keeps the setting miss-xp: 1",
        "drops the setting helpers-stack: on",
    ]
    ashfall("move Keeler act-under-fire --dice 2")
    assert ashfall.get("Keeler", "xp") == 1


@pytest.mark.parametrize("field", ['barter = { type = "text" }', 'hx = { type = "stat" }', "other = {}"])
def test_rules_with_no_place_for_what_is_on_a_sheet_need_force(ashfall, field):
    save(f'name = "Own"\nfields.pc.{field}')
    assert "no place for Keeler's" in ashfall.refused("ruleset adopt own.toml")
    ashfall("ruleset adopt own.toml --force")
    assert "Keeler" in ashfall.text("sheet Keeler")


def test_a_setting_cannot_bring_a_fault_into_the_rules(pbta):
    staked = """
        name = "Own"
        fields.pc.coin = {}
        moves.bet = { name = "Bet", stake = { field = "coin" }, results.hit = {} }
        settings.price = { text = "Coin for +1", sets = ["moves.bet.stake.per"] }
    """
    pbta(f"new Own --game {save(staked + 'fields.pc.xp = {}')}")
    assert "moves.bet.stake.per: this must be 1 or more" in pbta.refused("setting price 0")
    pbta("setting miss-xp 1")
    assert "settings don't fit" in pbta.refused(f"ruleset adopt {save(staked)}")


def start_from(version, source=""):
    """A campaign begun when the built-in game had that version, and no market."""
    rules = loader.parse(source or 'extends = "apocalypse"', "own.toml")
    moves = {name: move for name, move in rules.moves.items() if name != "go-to-market"}
    start_with("old.pbta", replace(rules, version=version, moves=moves), source)


@pytest.mark.parametrize(("source", "stat"), [("", "hard"), (HARDER, "cool")], ids=["plain", "extended"])
def test_a_newer_built_in_game_is_offered_and_goes_under_the_tables_additions(pbta, source, stat):
    start_from(0, source)
    assert "pbta ruleset adopt" in pbta.text("status")
    assert "adds moves.go-to-market" in pbta("ruleset adopt")["rule_changes"]
    assert pbta("rules seize-by-force")["stat"] == stat
    assert pbta("status")["newer_ruleset"] is None
    assert "nothing to adopt" in pbta.refused("ruleset adopt")


def test_an_older_built_in_game_is_not(pbta):
    start_from(999)
    assert pbta("status")["newer_ruleset"] is None
    assert "Upgrade" in pbta.refused("ruleset adopt")


def test_a_stored_base_is_never_read_as_a_file(pbta):
    rules = replace(loader.load(save('name = "Own"')).rules, name="Stored", base="own.toml")
    start_with("old.pbta", rules)
    assert "no built-in game" in pbta.refused("ruleset adopt")
