"""The files that the GM's seat can fetch: every export, and a verified backup.

Each is made by the program's own command, in a process of its own. A thread would share the interpreter with
the one that records, and slow every tap for as long as it ran.
"""

import json
import secrets
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from cli.output import console
from cli.table import SUFFIX, stem_for
from ledger.domain.errors import Refusal

_ROOT = Path(__file__).parents[2]


class Kind(NamedTuple):
    """A kind of file. One that `is_whole` always has the secrets."""

    label: str
    suffix: str
    is_whole: bool = False


KINDS = {
    "html": Kind("Story and sheets, as a web page", ".html"),
    "html --story": Kind("The story alone, as a web page", ".story.html"),
    "markdown": Kind("Story and sheets, in Markdown", ".md"),
    "markdown --story": Kind("The story alone, in Markdown", ".story.md"),
    "obsidian": Kind("An Obsidian vault, as a zip", ".zip"),
    "partylog": Kind("The log, in Partylog notation", ".partylog.md"),
    "csv": Kind("The rolls, as a CSV spreadsheet", ".csv"),
    "sqlite": Kind("A database, for SQLite", ".sqlite"),
    "jsonl": Kind("Every entry, as JSON Lines", ".jsonl", is_whole=True),
    "backup": Kind("A backup", SUFFIX, is_whole=True),
}
"""Each under the words that follow `pbta export`, but for the backup."""


class File(NamedTuple):
    """A file that has been made, with the `report` of the command that made it."""

    name: str
    kind: Kind
    has_secrets: bool
    report: dict[str, Any]
    data: bytes
    ticket: str


class Downloads:
    """Makes files for one campaign, and holds the latest until it is fetched. It serves one thread."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign.absolute()
        self._ready: File | None = None

    def prepare(self, title: str, asked: Mapping[str, str]) -> File:
        """Make the file of the `kind` that is asked for: the players', unless `secrets` is `yes`."""
        form = asked.get("kind", "")
        if form not in KINDS:
            raise Refusal("no-such-file", "There is no such kind of file.")
        kind = KINDS[form]
        has_secrets = kind.is_whole or asked.get("secrets") == "yes"
        stem = f"{stem_for(title)[:40]}-{'with-secrets' if has_secrets else 'for-players'}"
        with TemporaryDirectory(prefix="pbta-") as folder:
            made = Path(folder, stem if form == "obsidian" else f"file{kind.suffix}")
            export = ["export", *form.split(), *["--gm"] * has_secrets, "-o"]
            words = ["backup"] if form == "backup" else export
            report = self._run(*words, str(made))
            if made.is_dir():
                made = Path(shutil.make_archive(str(made), "zip", folder, made.name))
            data = made.read_bytes()
        self._ready = File(stem + kind.suffix, kind, has_secrets, report, data, secrets.token_urlsafe(8))
        return self._ready

    def fetch(self, title: str, asked: Mapping[str, str]) -> File:
        """Return the file whose `ticket` is asked for; or, if that is held no longer, a new one like it."""
        ready = self._ready
        file = ready if ready and ready.ticket == asked.get("ticket") else self.prepare(title, asked)
        self._ready = None
        return file

    def _run(self, *words: str) -> dict[str, Any]:
        command = [sys.executable, "-X", "utf8", "-m", "cli", "-c", str(self._campaign), *words, "--json"]
        done = subprocess.run(command, cwd=_ROOT, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            said = done.stderr.decode(errors="replace").splitlines() or ["It was stopped."]
            console.complain(*said)
            template = "No file was made. {reason} The server's terminal says more."
            raise Refusal("no-file", template, reason=said[0])
        report: dict[str, Any] = json.loads(done.stdout)
        return report
