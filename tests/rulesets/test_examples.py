"""The example campaigns, and the game that exists only as TOML."""

from pathlib import Path

import pytest

from ledger.application import Campaign
from tests.rulesets.files import LIGHTHOUSE
from tests.rulesets.playing import decided_differently


@pytest.mark.parametrize(
    ("game", "party"), [("apocalypse", ["Dace", "Juniper", "Moth"]), ("lighthouse", ["Orla", "Tam"])]
)
def test_a_demo_plays_from_typed_dice_and_is_decided_the_same_again(pbta, game, party):
    assert [sheet["name"] for sheet in pbta(f"-c demo.pbta demo --game {game}")["sheets"]] == party
    assert {entry["roll"]["source"] for entry in pbta("rolls")} == {"table"}
    assert pbta("status")["choices"] == []
    campaign = Campaign.open(Path("demo.pbta"))
    assert decided_differently(campaign.view()) == []
    campaign.close()


@pytest.fixture
def rock(pbta):
    pbta(["new", "Rock", "--game", LIGHTHOUSE])
    pbta.play("add pc Orla --playbook old-hand\nadd pc Tam --playbook relief\nsession start")
    return pbta


def test_lighthouse_has_its_own_stats_and_a_miss_marks_xp(rock):
    assert "no field" in rock.refused("get Tam cool")
    for xp, stripes in ((1, 0), (2, 0), (0, 1)):
        assert rock("move Tam tend-the-light --dice 7")["roll"]["total"] == 6
        assert (rock.get("Tam", "xp"), rock.get("Tam", "stripes")) == (xp, stripes)


def test_lighthouse_has_a_hold_that_lasts_the_session(rock):
    rock("move Orla keep-watch --dice 9")
    assert rock("move Orla brave-the-water --dice 7 --use vigil")["roll"]["total"] == 8
    assert rock.get("Orla", "vigil") == 2
    rock("session end")
    assert rock.get("Orla", "vigil") == 0


def test_lighthouse_has_a_harm_track(rock):
    rock.play("move Tam brave-the-water --dice 2\nharm Tam 1")
    assert "cold ■■■□ numb" in rock.text("sheet Tam")
    rock("move Orla put-the-kettle-on --target Tam --dice 8")
    assert rock.get("Tam", "cold") == 1
