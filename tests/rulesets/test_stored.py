"""What earlier releases stored opens whole, though today's model or checks would not give it."""

from pathlib import Path

import pytest

from tests.rulesets.files import save

STORED = Path(__file__).parent / "stored"
OLD_KEYS = (STORED / "old-keys.toml").read_text("utf-8").replace("armour = {}", "")


@pytest.fixture(params=["export", "file", "shown"])
def old(request, pbta):
    """The game with old keys: as it was exported, from its file, and from what is shown of it."""
    if request.param == "export":
        pbta(["import", STORED / "old-keys.jsonl"])
        return pbta
    pbta(["new", "Old", "--game", save(OLD_KEYS)])
    if request.param == "shown":
        shown = save(pbta.text("ruleset show"))
        Path("old.pbta").unlink()
        pbta(["new", "Again", "--game", shown])
    pbta(["run", STORED / "old-keys.play"])
    return pbta


def test_a_sum_falls_back_on_its_default_which_a_setting_can_change(old):
    assert [old.get(who, field) for who in ("Ann", "Bo") for field in ("grit", "luck")] == [2 + 1, 1, 5, 1]
    assert old.play("setting least-grit 2 \n get Bo grit")["value"] == 2


def test_boxes_and_derived_fields_follow_the_sheet(old):
    for field, boxes in (("stress", 2), ("plates", 2), ("kit", 3)):
        old(f"mark Ann {field} {boxes}")
        assert "no free box" in old.refused(f"mark Ann {field}")
    assert old.get("Ann", "sore") == 2


def test_lines_apply_by_themselves(old):
    def total(who, picks):
        return old(f"move {who} dare --pick {picks} --dice 3,3")["roll"]["total"]

    assert [total("Ann", "1"), total("Bo", "1"), total("Bo", "1,2")] == [6 + 1, 6, 6 - 3]
    assert old.play("fix 7 --dice 4,4 \n show 7")["roll"]["total"] == 8 + 1


def test_the_stored_lines_stay_as_they_were(pbta):
    pbta(["import", STORED / "old-keys.jsonl"])
    pbta("export jsonl -o again.jsonl")
    assert Path("again.jsonl").read_bytes() == (STORED / "old-keys.jsonl").read_bytes()


def test_a_slip_in_stored_rules_does_not_bar_a_further_file(pbta):
    pbta(["import", STORED / "old-keys.jsonl"])
    assert "fields.pc.sizes" in pbta.refused(f"ruleset adopt {save('fields.pc.sizes = {}')} --add")
    pbta(f"ruleset adopt {save('fields.pc.fame = { default = 2 }')} --add")
    assert pbta.get("Ann", "fame") == 2


@pytest.mark.parametrize("mend", ["fix 3 --set damage=d4", "set Thing damage d4"])
def test_damage_that_is_no_dice_can_be_mended(pbta, mend):
    pbta(["import", STORED / "no-dice.jsonl"])
    assert "pbta set Thing damage" in pbta.refused("hit Thing Ann --dice 3")
    assert pbta.play(f"{mend} \n hit Thing Ann --dice 3")["harm"] == 3
    assert pbta.play("undo \n undo --force \n get Thing damage")["value"] == "quite a lot"


def test_such_an_entry_still_rests_on_its_character(pbta):
    pbta(["import", STORED / "no-dice.jsonl"])
    pbta("undo 4")
    assert "#5" in pbta.refused("undo 2")
