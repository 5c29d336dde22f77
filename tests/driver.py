"""Drives `pbta` as a user would, in this process, so that a test reads like a line of play."""

import io
import json
import os
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from cli.__main__ import run

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "cli"]
"""For the tests that need a real process."""

windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows: make windows")


def not_on_windows(reason):
    return pytest.mark.skipif(os.name == "nt", reason=reason)


def move_the_data_folder(patch, folder):
    """Keep backups and caches in this folder and beside it, away from the user's own."""
    patch.delenv("PBTA_BACKUPS", raising=False)
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        patch.setenv(name, str(folder))
    patch.setenv("XDG_CACHE_HOME", f"{folder}-cache")


def link(name, target):
    """Whether a symbolic link could be made. Windows needs a privilege for it, and Wine only pretends."""
    with suppress(OSError):
        Path(name).symlink_to(target)
    assert Path(name).is_symlink() or os.name == "nt"
    return Path(name).is_symlink()


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Pbta:
    def run(self, line):
        """A command line, as a string or as a list of words."""
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run(shlex.split(line) if isinstance(line, str) else [str(word) for word in line])
        return Result(code, out.getvalue(), err.getvalue())

    def text(self, line):
        result = self.run(line)
        assert result.code == 0, result.err
        return result.out

    def __call__(self, line):
        """The JSON answer of a command that must succeed."""
        return json.loads(self.text(f"{line} --json" if isinstance(line, str) else [*line, "--json"]))

    def play(self, lines):
        """Several commands, one to a line. Returns the last answer."""
        return [self(line) for line in lines.splitlines() if line.strip()][-1]

    def start(self, lines):
        """Put here the campaign that these lines make. They are played only once, for all tests."""
        name, content = _campaign_made_by(lines)
        Path(name).write_bytes(content)

    def get(self, who, field, flags=""):
        return self(f"get {shlex.quote(who)} {shlex.quote(field)} {flags}")["value"]

    def refused(self, line, code=1):
        """The message of a command that must be refused with a remedy, and record nothing."""
        before = self("status")["entries"]
        result = self.run(line)
        assert (result.code, result.out) == (code, "")
        assert len(result.err.splitlines()) > 1, result.err
        assert self("status")["entries"] == before
        return result.err


@cache
def _campaign_made_by(lines):
    """It is played elsewhere, so that the first test to ask finds no backup or cache that the others lack."""
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        move_the_data_folder(patch, Path(folder, "data"))
        patch.chdir(folder)
        Pbta().play(lines)
        (file,) = Path().glob("*.pbta")
        return file.name, file.read_bytes()
