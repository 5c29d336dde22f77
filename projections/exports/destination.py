"""Where an export may be written: whole or not at all, and never over a campaign."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.disk import files
from ledger.domain.errors import Refusal, remedy
from ledger.store.database import APPLICATION_ID

_CAMPAIGN_ENDINGS = (".pbta", ".pbta-journal")


def _is_campaign(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


def _check_name(path: Path) -> None:
    files.check_name(path)
    if path.is_file() and _is_campaign(path):
        raise Refusal(
            "is-a-campaign",
            "{path} is a campaign, and no export replaces one.",
            "Choose another name.",
            path=path,
        )
    if path.name.lower().endswith(_CAMPAIGN_ENDINGS):
        raise Refusal(
            "is-a-campaign",
            "{path} is named like a campaign.",
            "Choose another ending.",
            remedy("back-up"),
            path=path,
        )


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn a system error in the block into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise files.unwritable(path, error) from None


@contextmanager
def one_file(path: Path, *, force: bool) -> Iterator[Path]:
    """Yield a scratch file, which becomes `path` once the block succeeds."""
    with explaining(path):
        _check_name(path)
        if path.exists() and not path.is_file():
            raise Refusal(
                "not-a-file",
                "{path} is {what}.",
                "Name a file.",
                path=path,
                what="a folder" if path.is_dir() else "not a file",
            )
        if os.path.lexists(path) and not force:
            raise Refusal(
                "exists", "{path} already exists.", "Choose another name.", remedy("replace-file"), path=path
            )
    with files.building(path, overwrite=force) as scratch:
        yield scratch
        _check_name(path)  # a long export leaves time for a campaign to appear there


def encoded(text: Iterable[str]) -> Iterator[bytes]:
    """Yield pieces of text in UTF-8, with their line endings unchanged."""
    return (piece.encode(errors="replace") for piece in text)


def write_text(path: Path, text: Iterable[str]) -> None:
    """Write pieces of text to a file."""
    with path.open("wb") as file:
        file.writelines(encoded(text))


def check_folder(path: Path, *, force: bool) -> None:
    """Refuse a place for a vault that is a file, or that has things in it unless `force` is given."""
    _check_name(path)
    if not os.path.lexists(path):
        return
    if not path.is_dir():
        raise Refusal(
            "not-a-folder", "{path} is a file, and a vault is a folder.", "Choose another name.", path=path
        )
    if not force and any(path.iterdir()):
        raise Refusal(
            "exists",
            "{path} already exists, and is not empty.",
            "Choose another name.",
            remedy("replace-file"),
            "In a vault, your own notes are kept.",
            path=path,
        )
