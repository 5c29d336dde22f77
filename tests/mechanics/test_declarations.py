"""An event or a command that leaves a declaration out stops the import of the mechanics, and is named.

The mechanic is a new file in a copy of the library, which another process imports. In this one, Python would
go on listing a throwaway class among its base's subclasses.
"""

import shutil
import subprocess
import sys

import pytest

from tests.driver import ROOT

MECHANIC = """
from ledger.domain import commands, decide, events, marks, policy

class Whistled(events.Event, frozen=True, tag="whistled.v1"):
    tune: marks.Words
    evolve = events.changes_nothing
    as_seen = events.whole

class Whistle(commands.Play, frozen=True, tag="whistle.v1"):
    may_be_sent_by = policy.any_player
    counts_in_a_merge = policy.each_time
    is_prep = policy.never

@decide.decides(Whistle)
def whistle(draft, command):
    return command
"""


@pytest.fixture(scope="module")
def importing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    shutil.copytree(ROOT / "ledger", folder / "ledger")

    def with_mechanic(source):
        (folder / "ledger/mechanics/whistling.py").write_text(source, encoding="utf-8")
        listing = "from ledger.mechanics import *; print(*(kind.__name__ for kind in COMMANDS + EVENTS))"
        return subprocess.run(
            [sys.executable, "-B", "-c", listing], cwd=folder, capture_output=True, text=True
        )

    return with_mechanic


def test_a_mechanic_that_declares_everything_is_found(importing):
    assert {"Whistle", "Whistled"} <= set(importing(MECHANIC).stdout.split())


@pytest.mark.parametrize(
    ("written", "instead", "kind", "needs"),
    [
        ("evolve = events.changes_nothing", "", "Whistled", "its own `evolve`"),
        ("as_seen = events.whole", "", "Whistled", "its own `as_seen`"),
        ("marks.Words", "str", "Whistled", "`tune` to be typed as `Words`"),
        ("marks.Words", "tuple[str, ...]", "Whistled", "`tune` to be typed as `Words`"),
        ("may_be_sent_by = policy.any_player", "", "Whistle", "its own `may_be_sent_by`"),
        ("counts_in_a_merge = policy.each_time", "", "Whistle", "its own `counts_in_a_merge`"),
        ("is_prep = policy.never", "", "Whistle", "its own `is_prep`"),
        (', tag="whistled.v1"', "", "Whistled", "a tag"),
        (', tag="whistle.v1"', "", "Whistle", "a tag"),
        ("commands.Play", "commands.Command", "Whistle", "`Step` or `Play` as its base"),
        ("@decide.decides(Whistle)", "", "Whistle", "a rule, under `@decides(Whistle)`"),
    ],
)
def test_a_missing_declaration_fails_at_import_and_is_named(importing, written, instead, kind, needs):
    result = importing(MECHANIC.replace(written, instead))
    assert f"TypeError: {kind} in ledger.mechanics.whistling needs {needs}" in result.stderr
