"""Where a campaign's backups lie, and which there are. Only its path is needed, as the file may be gone."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from ledger.domain import limits

_TIME = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"(\d{8}T\d{6}Z)-((\d+)-[0-9a-f]{20})\.pbta")
_PRIVATE = 0o700


class Backup(NamedTuple):
    """One backup, as its name describes it. They sort by age, oldest first."""

    made: datetime
    entries: int
    fingerprint: str
    path: Path


def _for_directory(directory: str) -> Path:
    """Return a directory's folder. Its name is for people, and the hash keeps namesakes apart."""
    digest = sha256(os.fsencode(os.path.normcase(directory))).hexdigest()[:12]
    label = re.sub(r"\W+", "-", Path(directory).name)[: limits.NAME // 2]
    return user_data_path("pbta", appauthor=False) / "backups" / f"{label}-{digest}".lstrip("-")


def folder_of(campaign: Path) -> Path:
    """Return the folder for the backups of the file at this path. It may not exist yet."""
    real = Path(os.path.realpath(campaign))
    return _for_directory(str(real.parent)) / real.name


def make_private(folder: Path) -> None:
    """Make that folder and the program's own above it, for this user alone."""
    for own in (*reversed(folder.parents[:3]), folder):
        own.mkdir(_PRIVATE, parents=True, exist_ok=True)
        own.chmod(_PRIVATE)


def name_for(made: datetime, fingerprint: str) -> str:
    """Return the name of the file for a backup of that history."""
    return f"{made.astimezone(UTC).strftime(_TIME)}-{fingerprint}.pbta"


def backups_of(campaign: Path) -> list[Backup]:
    """Return the backups of the file at this path, oldest first. A folder that can't be read has none."""
    with suppress(OSError, RuntimeError):
        return sorted(_in(folder_of(campaign)))
    return []


def _in(folder: Path) -> Iterator[Backup]:
    for path in folder.iterdir():
        if found := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(found[1], _TIME).replace(tzinfo=UTC)
                yield Backup(made, int(found[3]), found[2], path)


def backed_up_in(directory: Path) -> list[Path]:
    """Return the campaigns in a directory, or once in it, that have been backed up."""
    with suppress(OSError, RuntimeError):
        return sorted(directory / one.name for one in _for_directory(os.path.realpath(directory)).iterdir())
    return []
