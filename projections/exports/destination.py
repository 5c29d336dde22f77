"""Where an export may be written: whole or not at all, never over a campaign, nor over anyone's notes."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger import files
from ledger.errors import Refusal, remedy
from ledger.store.database import APPLICATION_ID

MANIFEST = ".pbta-export.json"
"""The digest of each note that an export wrote to a vault: how a later one knows which are its own."""

_CAMPAIGN_ENDINGS = (".pbta", ".pbta-journal")


def _is_campaign(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


def _check_name(path: Path) -> None:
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
    if str(path) == "-":
        raise Refusal("not-a-file", "An export can't be written to standard output.", "Name a file.")


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise files.unwritable(path, error) from None


@contextmanager
def one_file(path: Path, *, force: bool) -> Iterator[Path]:
    """A scratch file, which becomes `path` once the block succeeds."""
    with _explaining(path):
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


def write_text(path: Path, text: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(text)


def vault(path: Path, notes: Iterable[tuple[str, Iterable[str]]], *, force: bool) -> list[str]:
    """Write a folder of notes. Returns the names of those left alone because someone wrote in them."""
    with _explaining(path):
        _check_name(path)
        existing = os.path.lexists(path)
        if existing and not path.is_dir():
            raise Refusal(
                "not-a-folder",
                "{path} is a file, and a vault is a folder.",
                "Choose another name.",
                path=path,
            )
        if existing and not force and any(path.iterdir()):
            raise Refusal(
                "exists",
                "{path} already exists, and is not empty.",
                "Choose another name.",
                remedy("replace-file"),
                "In a vault, your own notes are kept.",
                path=path,
            )
        scratch = (path if existing else path.parent) / f".pbta-{os.urandom(6).hex()}.tmp"
        scratch.mkdir()
        try:
            digests = {}
            for name, text in notes:
                (scratch / name).parent.mkdir(exist_ok=True)
                write_text(scratch / name, text)
                digests[name] = _digest(scratch / name)
            if existing:
                return _merge(scratch, path, digests)
            write_text(scratch / MANIFEST, [json.dumps(digests, indent=1)])
            scratch.rename(path)
            return []
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _digest(path: Path) -> str:
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _written_before(path: Path) -> dict[str, str]:
    """The manifest may have come from anyone, so it can only vouch for notes that are in the vault."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        listed = dict(json.loads((path / MANIFEST).read_bytes()))
        found = (note for pattern in ("*.md", "*/*.md") for note in path.glob(pattern))
        names = (note.relative_to(path).as_posix() for note in found)
        return {name: listed[name] for name in names if listed.get(name)}
    return {}


def _merge(scratch: Path, path: Path, digests: dict[str, str]) -> list[str]:
    """Replace or remove only the notes that are just as an earlier export left them."""
    before = _written_before(path)
    untouched = {name for name, digest in before.items() if _digest(path / name) == digest}
    for folder in {(path / name).parent for name in digests}:
        folder.mkdir(exist_ok=True)
    for name in untouched - digests.keys():
        (path / name).unlink()
    kept = before.keys() - untouched - digests.keys()
    for name, digest in digests.items():
        if name in untouched or not os.path.lexists(path / name):
            (scratch / name).replace(path / name)
        elif _digest(path / name) != digest:
            kept.add(name)
    manifest = {name: digest for name, digest in digests.items() if name not in kept}
    manifest |= {name: before[name] for name in kept if name in before}
    write_text(scratch / MANIFEST, [json.dumps(manifest, indent=1)])
    (scratch / MANIFEST).replace(path / MANIFEST)
    return sorted(kept)
