"""Pointing to the backups of a campaign whose file is damaged or missing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cli.output import remedies
from cli.table import Table
from ledger.domain.errors import LedgerError, Notice
from ledger.domain.names import plural

_LOSSES = (
    "damaged", "corrupt", "foreign-schema", "not-a-campaign", "no-campaign", "moved", "unsalvageable",
    "other-history",
)  # fmt: skip


def with_backups(problem: Notice, table: Table) -> list[str]:
    """Return a problem's lines, and then how to restore the file, if it is lost and has backups."""
    lines = remedies.lines(problem, table.program)
    if problem.code not in _LOSSES:
        return lines
    return [*lines, *(line for campaign in _lost(problem, table) for line in how_to_restore(campaign))]


def _lost(problem: Notice, table: Table) -> list[Path]:
    from ledger.backups.folder import backed_up_in  # kept off the start-up path

    if path := problem.facts.get("path"):
        return [Path(str(path))]
    with suppress(LedgerError):
        return [table.path]
    return backed_up_in(Path())


def how_to_restore(campaign: Path) -> Iterator[str]:
    """Yield lines that name the latest backup, if any; and the longest, where that was of an older file."""
    from ledger.backups.folder import backups_of  # kept off the start-up path

    if not (backups := backups_of(campaign)):
        return
    latest, longest = backups[-1], max(backups, key=lambda backup: (backup.entries, backup.made))
    yield f"{campaign} has {plural(len(backups), 'backup')} in {latest.path.parent}"
    if os.path.lexists(campaign):
        yield f"To restore one, first move {campaign} to another folder, with any -journal file."
    for backup in dict.fromkeys((latest, longest)):
        which, day = "latest" if backup == latest else "longest", backup.made.astimezone().date()
        command = f"{remedies.program_for(backup.path)} backup {remedies.word(campaign)}"
        yield f"Restore the {which}, of {day}, up to #{backup.entries}: {command}"
