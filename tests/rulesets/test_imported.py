"""A ruleset that arrives inside an export is held to the same checks as a file."""

from pathlib import Path

from msgspec.structs import replace

from ledger.rulesets import loader
from ledger.rulesets.field import Field
from tests.rulesets.files import start_with


def test_an_import_with_a_senseless_ruleset_creates_nothing(pbta):
    rules = loader.builtin("fantasy")
    circle = {"a": Field(default="b"), "b": Field(default="a")}
    start_with("odd.pbta", replace(rules, fields=rules.fields | {"ghost": circle}))
    pbta("export jsonl -o odd.jsonl")
    result = pbta.run("-c copy.pbta import odd.jsonl")
    assert (result.code, Path("copy.pbta").exists()) == (1, False)
    assert "line 1" in result.err and "fields.ghost.a" in result.err
