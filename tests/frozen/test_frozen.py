"""What each format version stored opens, whole, in this one. The files are never regenerated.

Each game has its campaign, its export, the script that played it, and the sheets that were then shown.
v2/joined has what no script makes: a merge, a player's entry, and a chat from Foundry.
v3/foundry was imported from the module in tests/foundry. v3/newcomer has a PC whom their player added.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from ledger.entry import Correction, Entry
from ledger.mechanics import COMMANDS, EVENTS
from ledger.store import version1

V1 = Path(__file__).parent / "v1"
V2 = Path(__file__).parent / "v2"
V3 = Path(__file__).parent / "v3"


def each(suffix):
    """The campaigns that have a file with this ending."""
    found = sorted(V1.parent.glob("v*/*.pbta"))
    paths = [path for path in found if path.with_suffix(suffix).exists()]
    return pytest.mark.parametrize("frozen", paths, ids=lambda path: f"{path.parent.name}-{path.stem}")


def assert_sheets(pbta, frozen, views=("gm", "players"), but=()):
    """Later versions may show more fields, but never other values."""
    expected = json.loads(frozen.with_suffix(".json").read_text("utf-8"))
    for view in views:
        flag = "--players" if view == "players" else ""
        sheets = {sheet["name"]: sheet["fields"] for sheet in pbta(f"sheet {flag}")}
        assert list(sheets) == list(expected[view])
        for name, fields in (pair for pair in expected[view].items() if pair[0] not in but):
            assert {field: sheets[name].get(field) for field in fields} == fields
    return expected["fingerprint"]


@each(".pbta")
def test_a_campaign_opens_replays_exports_and_plays_on(pbta, frozen):
    shutil.copy(frozen, "old.pbta")
    fingerprint = assert_sheets(pbta, frozen)
    pbta("rebuild")
    assert_sheets(pbta, frozen)
    pbta("export jsonl -o again.jsonl")
    assert Path("again.jsonl").read_bytes() == frozen.with_suffix(".jsonl").read_bytes()
    early = pbta("log --kind note")[0]["entry"]
    pbta.play(f"note onward \n fix {early} --text Changed --force \n undo")
    assert pbta(f"verify --against {fingerprint}")["ok"]


@each(".jsonl")
def test_an_export_imports(pbta, frozen):
    assert pbta(["import", frozen.with_suffix(".jsonl")])["fingerprint"] == assert_sheets(pbta, frozen)


@each(".play")
def test_a_script_and_its_ruleset_still_play(pbta, frozen):
    """Played anew, what it does between sessions is prep, so only the GM's sheets are as they were."""
    script = Path(shutil.copytree(frozen.parent, "then"), frozen.name).with_suffix(".play")
    in_doubt = "orla lend-a-hand tam"  # help for his next roll, just after one of his
    script.write_text(script.read_text("utf-8").replace(in_doubt, f"{in_doubt} --sure"), "utf-8")
    pbta(["run", script])
    outnumbered = ("Bellringer 1", "Bellringer 2")  # three against two once counted as three against one
    assert_sheets(pbta, frozen, ["gm"], but=outnumbered)


def test_the_sheets_are_what_the_script_and_the_rules_give(pbta):
    shutil.copy(V1 / "fantasy.pbta", "old.pbta")
    assert pbta.get("Corvus", "wealth") == 4 - 1 + 12 - 10  # playbook, fare, theft, goal
    assert pbta.get("Corvus", "xp") == 1 + 1 + 2  # key, bond, 10 Wealth invested
    assert pbta.get("Ila", "xp") == 1 + 1 + 1 + 1  # bond, key, a miss under miss-xp, the flawed ward
    assert pbta.get("Bryn", "wealth") == 3 - 6  # the gain that covered it was undone


@pytest.mark.parametrize(
    ("name", "who", "field", "value"),
    [
        ("fantasy", "Corvo", "wealth", 4 - 1 + 1 + 12 - 10),  # playbook, fare, a late gain, theft, goal
        ("fantasy", "Ila", "supplies", 2 - 3),  # by a ruling
        ("apocalypse", "party", "barter", 3),  # one from each PC
        ("dungeon-world", "party", "coin", 140 - 3 * 40 + 5 - 25),  # chest, shares, a sale, a stone
        ("joined", "Wren", "barter", 3 - 2 - 3),  # spent in both copies
    ],
)
def test_so_are_those_of_version_2(pbta, name, who, field, value):
    shutil.copy(V2 / f"{name}.pbta", "old.pbta")
    assert pbta.get(who, field) == value


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [("apocalypse", "barter", 3), ("dungeon-world", "coin", 140 - 3 * 40 + 5 - 25)],
)
def test_so_is_the_partys_purse_in_version_3(pbta, name, field, value):
    shutil.copy(V3 / f"{name}.pbta", "old.pbta")
    assert pbta.get("party", field) == value


def test_the_players_have_of_version_3_only_what_play_met_or_the_gm_revealed(pbta):
    shutil.copy(V3 / "prep.pbta", "old.pbta")
    sheets = {sheet["name"]: sheet["fields"] for sheet in pbta("sheet --players")}
    assert set(sheets) == {"Ann", "Priory", "Abbot", "Flood", "Quill", "Smith"}
    assert (sheets["Abbot"], sheets["Quill"]) == ({"harm": 2}, {})
    assert sheets["Flood"] == {"ticks": 2, "segment.2": "The cellars fill"}
    assert (sheets["Smith"]["about"], sheets["Smith"]["hp"]) == ("Deaf in one ear", 3)


def test_all_that_can_be_stored_has_a_frozen_example():
    """Whoever adds a type or a key freezes a new campaign that has it."""
    stored = "".join(path.read_text("utf-8") for path in V1.parent.glob("v*/*.jsonl"))
    kinds = (*EVENTS, *get_args(Correction), *COMMANDS)
    words = (*(kind.__struct_config__.tag for kind in kinds), *Entry.__struct_fields__)
    assert [word for word in words if f'"{word}"' not in stored] == []


def test_every_kind_of_event_in_version_1_has_a_frozen_example():
    stored = "".join(path.read_text("utf-8") for path in V1.glob("*.jsonl"))
    kinds = (*get_args(version1.OldEvent), *version1.Correction.__subclasses__())
    tags = {kind.__struct_config__.tag for kind in kinds}
    later = {"feature-amended.v1", "injury-changed.v1", "move-written.v1", "playbook-taken.v1"}
    later |= {"attendance-noted.v1", "item-marked.v1", "item-stowed.v1", "time-passed.v1"}
    later |= {"item-used.v1", "table-written.v1", "table-rolled.v1", "timer-set.v1", "wore-off.v1"}
    later |= {"harm-averted.v1"}
    later |= {tag for tag in tags if not tag.endswith(".v1")}
    assert [tag for tag in tags - later if f'"{tag}"' not in stored] == []


def test_replays_and_an_undone_run_are_as_they_were_stored(pbta):
    shutil.copy(V3 / "replay.pbta", "old.pbta")
    assert pbta.get("Rok", "hp") == 25 - (4 + 3 - 1)  # the orc's new dice, less the leather
    assert (pbta("show 6")["roll"]["total"], pbta.get("Rok", "xp"), pbta.get("Rok", "coin")) == (8, 0, 0)
