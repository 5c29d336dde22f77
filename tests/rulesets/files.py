"""Ruleset files for the tests: the examples, and any table written out as TOML."""

import json
from pathlib import Path

from ledger import Campaign
from ledger.mechanics.rules.adopting import New
from ledger.store.log import Log
from tests.driver import ROOT

HOUSE = ROOT / "campaigns" / "house.toml"
LIGHTHOUSE = ROOT / "campaigns" / "lighthouse.toml"


def save(text, name="own.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def as_toml(table):
    return "".join(
        f"{_inline(key)} = {_inline(value)}\n" for key, value in table.items() if value is not None
    )


def _inline(value):
    if isinstance(value, dict):
        pairs = (f"{_inline(key)} = {_inline(part)}" for key, part in value.items() if part is not None)
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def start_with(path, rules, source=""):
    """A campaign under rules that no file could give."""
    with Log.creating(Path(path)) as log:
        Campaign(log).submit(New("Old", rules, source))
