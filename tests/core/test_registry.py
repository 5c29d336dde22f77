"""A command is declared in one place: the decorator on its function."""

import shutil
import subprocess
from pathlib import Path

import pytest

from cli import registry
from tests.driver import PROGRAM, ROOT

NEW_COMMAND = '''
from typing import Annotated

from cli.params import Who, option
from cli.registry import group, records
from ledger import requests

group("luck-token", "Hand out tokens.")


@records("luck-token give", "Sheets")
def give(who: Who, amount: Annotated[int, option("--tokens", "N", "How many.")] = 1) -> requests.Change:
    """Give someone a token.

    Example: pbta luck-token give Bryn
    """
    return requests.Change("gain", who, "wealth", amount)
'''


def test_one_new_file_makes_a_command_for_the_shell_the_help_scripts_and_fix(vale, monkeypatch):
    shutil.copytree(ROOT / "cli", "cli")  # which `python -m` finds first
    Path("cli/commands/tokens.py").write_text(NEW_COMMAND)
    Path("notes.play").write_text("luck-token give Bryn --tokens 10\n")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def pbta(line):
        return subprocess.run(
            [*PROGRAM, *line.split()], capture_output=True, encoding="utf-8", check=True
        ).stdout

    assert "Give someone a token." in pbta("--help").partition("Sheets:")[2].partition("Harm:")[0]
    pbta("luck-token give Bryn")
    pbta("run notes.play")
    pbta("fix last --tokens 3")
    assert vale.get("Bryn", "wealth") == 20 + 1 + 3


@pytest.mark.parametrize("name", registry.COMMANDS)
def test_every_declaration_that_is_found_has_its_function(name):
    assert registry.function(name).__module__ == registry.COMMANDS[name]


@pytest.mark.parametrize("name", ["note", "not-in-any-file"])
def test_a_declaration_that_is_repeated_or_cannot_be_found_fails_at_import(name):
    with pytest.raises(TypeError, match="declared once"):
        registry.records(name, "Story")(lambda: None)
