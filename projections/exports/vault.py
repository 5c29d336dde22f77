"""Writing a folder of notes, and updating it without destroying anyone's writing, wherever it is stopped."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from projections.exports import destination

MANIFEST = ".pbta-export.json"
"""The digest of each note that an export wrote: how a later one knows which are its own.

While an update is under way a note has a list of them, since it may be either the old one or the new.
"""

_EXPORTS_TAG = re.compile(rb"\A---\r?\n(?:(?!---).*\n)*?(?:tags:|\s*-).*\bpbta/\w")
_FRONT_MATTER_BYTES = 16_384


class Kept(NamedTuple):
    """The notes that an update left alone. Those `from_an_export` may hold whatever it held."""

    names: tuple[str, ...] = ()
    from_an_export: tuple[str, ...] = ()


def write(path: Path, notes: Iterable[tuple[str, Iterable[str]]], *, force: bool) -> Kept:
    """Write the notes as a new folder or an update of one, and return those that were left as they were."""
    with destination.explaining(path):
        _clear_leftovers(path)
        destination.check_folder(path, force=force)
        is_an_update = path.exists()
        scratch = (path if is_an_update else path.parent) / f".pbta-{_mark(path)}{os.urandom(3).hex()}.tmp"
        try:
            scratch.mkdir()
            digests = {}
            for name, text in notes:
                (scratch / name).parent.mkdir(exist_ok=True)
                destination.write_text(scratch / name, text)
                digests[name] = _digest(scratch / name)
            if is_an_update:
                return _update(scratch, path, digests)
            destination.write_text(scratch / MANIFEST, [json.dumps(digests, indent=1)])
            scratch.rename(path)
            return Kept()
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _mark(path: Path) -> str:
    """It tells this vault's scratch folders from those of its neighbours."""
    return hashlib.sha256(os.fsencode(path.name)).hexdigest()[:6]


def _clear_leftovers(path: Path) -> None:
    """An export that was killed leaves its scratch folder, with whatever secrets it had written."""
    digit = "[0-9a-f]"
    inside = path.glob(f".pbta-{digit * 12}.tmp")
    beside = path.parent.glob(f".pbta-{_mark(path)}{digit * 6}.tmp")
    for folder in {*inside, *beside}:
        if folder.is_dir() and not folder.is_symlink():
            shutil.rmtree(folder)


def _digest(path: Path) -> str:
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(path: Path) -> dict[str, list[str]]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        listed = dict(json.loads((path / MANIFEST).read_bytes()))
        versions = {name: found if isinstance(found, list) else [found] for name, found in listed.items()}
        return {str(name): [str(digest) for digest in found if digest] for name, found in versions.items()}
    return {}


def _write_manifest(scratch: Path, path: Path, versions: Mapping[str, list[str]]) -> None:
    listed = {name: found[0] if len(found) == 1 else found for name, found in versions.items()}
    destination.write_text(scratch / MANIFEST, [json.dumps(listed, indent=1)])
    _move(scratch / MANIFEST, path / MANIFEST)


def _move(source: Path, target: Path) -> None:
    """Flushed first, or a power cut could leave it empty, which would pass for an edit."""
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    target.parent.mkdir(exist_ok=True)
    source.replace(target)


def _notes_in(path: Path) -> list[str]:
    """The manifest may have come from anyone, so it can only vouch for these, and not another export's."""
    visible = (folder for folder in path.iterdir() if not folder.name.startswith("."))
    folders = (folder for folder in visible if not os.path.lexists(folder / MANIFEST))
    found = (note for folder in (path, *folders) for note in folder.glob("*.md"))
    return [note.relative_to(path).as_posix() for note in found]


def _has_an_exports_tag(note: Path) -> bool:
    """For a note that the manifest doesn't list: it was renamed, or the manifest was lost."""
    with suppress(OSError):
        if note.is_file():
            with note.open("rb") as file:
                return bool(_EXPORTS_TAG.match(file.read(_FRONT_MATTER_BYTES)))
    return False


def _update(scratch: Path, path: Path, digests: dict[str, str]) -> Kept:
    """Replace or remove only the notes that are just as an export left them."""
    before, present = _read_manifest(path), _notes_in(path)
    either = {name: list(dict.fromkeys((*before.get(name, ()), new))) for name, new in digests.items()}
    _write_manifest(scratch, path, before | either)
    kept = []
    for name in (name for name in present if name not in digests):
        if name in before and _digest(path / name) in before[name]:
            (path / name).unlink()
        elif name in before or _has_an_exports_tag(path / name):
            kept.append(name)
    for name, digest in digests.items():
        found = _digest(path / name)
        if found == digest:
            continue
        if found in before.get(name, ()) or not os.path.lexists(path / name):
            _move(scratch / name, path / name)
        else:
            kept.append(name)
    _remove_emptied_folders(path, before)
    written = {name: [digest] for name, digest in digests.items() if name not in kept}
    _write_manifest(scratch, path, written | {name: before[name] for name in kept if name in before})
    kept.sort()
    exported = (name for name in kept if name in before or _has_an_exports_tag(path / name))
    return Kept(tuple(kept), tuple(exported))


def _remove_emptied_folders(path: Path, names: Iterable[str]) -> None:
    """An empty `Threats` would tell the players that there are some."""
    own = {name.partition("/")[0] for name in names}
    for folder in path.iterdir():
        if folder.name in own and folder.is_dir() and not folder.is_symlink() and not any(folder.iterdir()):
            folder.rmdir()
