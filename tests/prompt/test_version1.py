"""Every line that version 1 understood means what it did.

The lines in `version1/` were made at random from names, moves and fields, whole and cut short. Beside each is
the command that version 1 stored for it in the campaign of the same name, with every die showing 4.
"""

import json
from pathlib import Path

import msgspec
import pytest

FOLDER = Path(__file__).parent / "version1"


@pytest.mark.parametrize("game", ["fantasy", "apocalypse"])
def test_it_stores_the_same_command(pbta, prompt, game):
    pbta(["import", FOLDER / f"{game}.jsonl"])
    campaign = prompt.table.campaign
    campaign.roller = lambda sides: min(4, sides)

    def stored(line):
        prompt.says(line)
        entry = campaign.view().entry(campaign.view().head).entry
        command = json.loads(msgspec.json.encode(entry.command))
        command.pop("covert", None)
        if command.get("verb") == "gain":
            command.setdefault("amount", 1)
        return {"line": line, "secret": entry.secret, "command": command}

    for text in (FOLDER / f"{game}-lines.jsonl").read_text("utf-8").splitlines():
        then = json.loads(text)
        if then["command"].get("verb") == "gain":
            then["command"].setdefault("amount", 1)
        assert campaign.transaction(lambda line=then["line"]: stored(line), dry_run=True) == then
