"""What version 1.0 stored opens, whole, in this version. The files in v1/ are never regenerated.

Each game has its campaign, its export, the script that played it, and the sheets that 1.0 showed.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from ledger.store import version1

V1 = Path(__file__).parent / "v1"
GAMES = ["fantasy", "apocalypse"]


def assert_sheets(pbta, game):
    """Later versions may show more fields, but never other values."""
    expected = json.loads((V1 / f"{game}.json").read_text("utf-8"))
    for view, flag in (("gm", ""), ("players", "--players")):
        sheets = {sheet["name"]: sheet["fields"] for sheet in pbta(f"sheet {flag}")}
        assert list(sheets) == list(expected[view])
        for name, fields in expected[view].items():
            assert {field: sheets[name].get(field) for field in fields} == fields
    return expected["fingerprint"]


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_opens_replays_exports_and_plays_on(pbta, game):
    shutil.copy(V1 / f"{game}.pbta", "old.pbta")
    fingerprint = assert_sheets(pbta, game)
    pbta("rebuild")
    assert_sheets(pbta, game)
    pbta("export jsonl -o again.jsonl")
    assert Path("again.jsonl").read_bytes() == (V1 / f"{game}.jsonl").read_bytes()
    pbta.play("note onward \n fix 22 --text Changed --force \n undo")
    assert pbta(f"verify --against {fingerprint}")["ok"]


@pytest.mark.parametrize("game", GAMES)
def test_an_export_imports(pbta, game):
    assert pbta(["import", V1 / f"{game}.jsonl"])["fingerprint"] == assert_sheets(pbta, game)


@pytest.mark.parametrize("game", GAMES)
def test_a_script_and_its_ruleset_still_play(pbta, game):
    pbta(["run", V1 / f"{game}.play"])
    assert_sheets(pbta, game)


def test_the_sheets_are_what_the_script_and_the_rules_give(pbta):
    shutil.copy(V1 / "fantasy.pbta", "old.pbta")
    assert pbta.get("Corvus", "wealth") == 4 - 1 + 12 - 10  # playbook, fare, theft, goal
    assert pbta.get("Corvus", "xp") == 1 + 1 + 2  # key, bond, 10 Wealth invested
    assert pbta.get("Ila", "xp") == 1 + 1 + 1 + 1  # bond, key, a miss under miss-xp, the flawed ward
    assert pbta.get("Bryn", "wealth") == 3 - 6  # the gain that covered it was undone


def test_every_kind_of_event_in_version_1_has_a_frozen_example():
    stored = "".join(path.read_text("utf-8") for path in V1.glob("*.jsonl"))
    kinds = (*get_args(version1.OldEvent), *version1.Correction.__subclasses__())
    tags = {kind.__struct_config__.tag for kind in kinds}
    later = {"feature-amended.v1", "injury-changed.v1", "move-written.v1", "playbook-taken.v1"}
    later |= {"attendance-noted.v1", "item-marked.v1", "item-stowed.v1", "time-passed.v1"}
    later |= {tag for tag in tags if not tag.endswith(".v1")}
    assert [tag for tag in tags - later if f'"{tag}"' not in stored] == []
