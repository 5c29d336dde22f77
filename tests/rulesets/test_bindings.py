"""The ruleset binds the fields that its procedures read."""

from tests.rulesets.files import save

OWN = """
name = "Own"
harm.style = "clock"
fields.pc.harm = { type = "boxes", boxes = 6 }
fields.pc.armour = {}
"""


def test_a_bound_field_is_read_in_its_role(pbta):
    source = OWN.replace("pc.harm", "pc.wounds") + 'reads = { armor = "armour", harm = "wounds" }'
    assert pbta(["new", "Own", "--game", save(source)])["warnings"] == []
    pbta.play("add pc Ann --set armour=1 \n harm Ann 3 \n heal Ann")
    assert pbta.get("Ann", "wounds") == 3 - 1 - 1


def test_a_binding_to_no_field_or_of_no_role_is_a_fault(pbta):
    result = pbta.run(["ruleset", "check", save(OWN + 'reads = { armor = "armur", sise = "armour" }')])
    assert result.code == 1
    assert "reads.armor: there is no field 'armur'. Did you mean armour?" in result.err
    assert "reads.sise: there is no role in these rules called 'sise'. Did you mean size?" in result.err


def test_an_unbound_near_miss_is_a_fault(pbta):
    for line in (["ruleset", "check", save(OWN)], ["new", "Own", "--game", save(OWN)]):
        result = pbta.run(line)
        assert result.code == 1
        assert "fields.pc.armour:" in result.err and 'reads.armor = "armour"' in result.err


def test_a_role_bound_to_its_own_id_leaves_a_near_miss_unread(pbta):
    pbta(["new", "Own", "--game", save(OWN + 'reads.armor = "armor"')])
    pbta.play("add pc Ann --set armour=1 \n harm Ann 3")
    assert pbta.get("Ann", "harm") == 3
