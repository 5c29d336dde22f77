"""A text field that the rules roll holds only what they can roll."""

import pytest

from tests.rulesets.files import save

PLAIN = """
name = "Own"
fields.pc.skill = { type = "text", default = "2" }
fields.pc.look = { type = "text" }
"""
GAME = PLAIN + 'moves.try = { name = "Try", dice = "{skill}d6kh1", results.hit = {} }\n'


def test_its_words_must_fit_the_dice_that_read_it(pbta):
    pbta.play(f"new Own --game {save(GAME)} \n add pc Ann --set skill=3 --set look=tall")
    assert "has to be dice" in pbta.refused("set Ann skill great")
    assert pbta("roll Ann try --dice 1,5,2")["roll"]["total"] == 5


def test_rules_that_would_roll_the_words_on_a_sheet_are_refused(pbta):
    pbta.play(f"new Own --game {save(PLAIN)} \n add pc Ann --set skill=great")
    assert "pbta set Ann skill" in pbta.refused(f"ruleset adopt {save(GAME)}")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('fields.npc.damage = { type = "text", default = "lots" }', "fields.npc.damage.default"),
        ('playbooks.ogre = { name = "Ogre", set.damage = "lots" }', "playbooks.ogre.set.damage"),
        (
            'moves.g = { name = "G", results.hit.effects = [{ do = "set", field = "damage", text = "x" }] }',
            "moves.g",
        ),
    ],
)
def test_a_file_that_gives_it_other_words_has_a_fault(pbta, text, key):
    result = pbta.run(["ruleset", "check", save(f'extends = "dungeon-world"\n{text}')])
    assert result.code == 1 and f"{key}: damage has to be dice" in result.err
