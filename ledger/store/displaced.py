"""Keeping the entries that went when another copy was put in an open campaign's place."""

import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from ledger.domain.errors import Notice, StoreError, remedy
from ledger.store import codec
from ledger.store.codec import Sealed
from ledger.store.log import Log


def set_aside(recent: Sequence[Sealed], path: Path, newcomer: Log | None) -> Notice:
    """Make a campaign of the `recent` rows of what was at `path`, and say what can be done with it.

    Earlier rows come from the `newcomer`, the campaign that is there now if there is one.
    """
    before = recent[0].number - 1
    if before and not (newcomer and _has(newcomer, before, codec.unseal(before + 1, recent[0].line).prev)):
        return Notice(
            "displaced",
            "{path} was moved or replaced while open, and too little of it is left to make a copy from.",
            "If you have the file that was there, or a backup, merge it.",
            path=path,
        )
    last = recent[-1]
    kept = path.with_name(f"{path.stem}-{last.number}-{last.hash[:8]}.displaced")
    try:
        with Log.creating(kept) as log:
            log.append_all(chain(newcomer.rows(0, before) if newcomer else (), recent))
    except StoreError as error:
        if not os.path.lexists(kept):  # or else another terminal has kept the same history
            raise _not_kept(path, kept) from error
    shared = (row.number for row in reversed(recent) if newcomer and _has(newcomer, row.number, row.hash))
    return _kept(path, kept, parted=next(shared, before))


def _has(log: Log, number: int, expected: str) -> bool:
    return number <= log.head.number and log.hash_at(number) == expected


def _kept(path: Path, kept: Path, parted: int) -> Notice:
    if not parted:
        template = "{path} was moved or replaced while open. The campaign that was there is kept in {kept}."
        return Notice("displaced", template, remedy("open", file=kept), path=path, kept=kept)
    return Notice(
        "displaced",
        "{path} was replaced while open, by a copy that lacks what was recorded here after #{parted}.",
        f"That is kept in {kept}, and play goes on in the new copy.",
        remedy("merge", file=kept),
        path=path,
        parted=parted,
    )


def _not_kept(path: Path, kept: Path) -> StoreError:
    return StoreError(
        "not-kept",
        "{path} was replaced while open, and what was there can't be written to {kept}.",
        "Only this program still has it. Leave it open, see that the folder is writable and has room, "
        "and try again.",
        path=path,
        kept=kept,
    )
