"""What a Unix shell does to a file's name, done here since Windows' shells, the prompt and scripts don't."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ledger.domain.errors import Refusal


def with_home(typed: str) -> str:
    """Return the name with a lone `~` as the home folder: `~vale.pbta` is a file, and `./~` a folder here."""
    if typed[:2] not in ("~", "~/", f"~{os.sep}"):
        return typed
    try:
        return str(Path.home()) + typed[1:]
    except RuntimeError:
        advice = "Give the folder's full name."
        raise Refusal("no-home", "There is no home folder for {path}.", advice, path=typed) from None


def path(typed: str) -> Path:
    """Return the path that a user means by this name."""
    return Path(with_home(typed))


def matching(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield the files that match `*` and `?`.

    A name that a file has, or that matches none, stays as it is.
    """
    import glob  # kept off the start-up path

    for given in paths:
        pattern = str(given).replace("[", "[[]")
        found = [] if os.path.lexists(given) else sorted(glob.glob(pattern))  # noqa: PTH207 (may be absolute)
        yield from map(Path, found) if found else [given]
