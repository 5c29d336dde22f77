"""Every command that records in a campaign can be tried first."""

import pytest

from cli import app, params, registry


def test_every_command_that_records_has_a_dry_run():
    recording = [name for name in registry.COMMANDS if app.takes(name, "secret") and name != "new"]
    own = [name for name in recording if not app.takes(name, "dry_run")]
    assert len(recording) > 40
    assert [name for name in own if "dry_run" not in params.own(registry.function(name))] == []


@pytest.mark.parametrize("line", ["session end", "reveal 6", "redo", "undo 6", "fix 6 --text Snow"])
def test_it_shows_the_entry_and_records_nothing(vale, line):
    vale.play("note Rain --secret \n mark Bryn xp \n undo")
    before = vale("status")
    tried = vale(f"{line} --dry-run")
    assert (tried["entry"], tried["dry_run"], "fingerprint" in tried) == (9, True, False)
    assert vale("status") == before
    assert vale(line)["kind"] == tried["kind"]
