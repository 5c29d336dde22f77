"""Proving a campaign whole, and moving it whole: verify, backup, salvage, and JSON Lines in and out."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from ledger import limits
from ledger.campaign import Campaign
from ledger.errors import Damaged, Refusal, StoreError
from ledger.history.timeline import Progress, Timeline
from ledger.store import codec
from ledger.store.codec import Sealed
from ledger.store.log import Log, checked


class Verdict(NamedTuple):
    """`entries` and `fingerprint` describe the part that is whole."""

    entries: int
    fingerprint: str
    problem: str = ""
    remedy: str = ""
    first_bad: int | None = None

    @property
    def ok(self) -> bool:
        return not self.problem


def _verdict(last: Sealed, damage: Damaged | None = None) -> Verdict:
    whole = Verdict(last.number, codec.fingerprint(last.number, last.hash))
    return (
        whole._replace(problem=damage.message, remedy=damage.hints[0], first_bad=damage.entry)
        if damage
        else whole
    )


def verify(path: Path, against: str = "", progress: Progress | None = None) -> Verdict:
    """Check the chain and the numbering, then the cache against a full replay, then a kept fingerprint."""
    log = Log.open(path)
    try:
        log.refresh()
        cached, head = Timeline(log, progress=progress), log.head.number
        if cached.replay(head, head) != Timeline(log).state() or not _players_cache_agrees(log):
            return _verdict(log.head)._replace(
                problem="The cache disagrees with the log.", remedy="Run: pbta rebuild"
            )
        return _against(log, against) if against else _verdict(log.head)
    except StoreError:
        return _first_damage(log)
    finally:
        log.database.close()


def _players_cache_agrees(log: Log) -> bool:
    view = Timeline(log, players=True)
    return not view.cached or view.state() == Timeline(log, players=True).replay(view.head, view.head)


def _first_damage(log: Log) -> Verdict:
    """Corrections are read out of order, so the damage that was met may not be the first."""
    last = Sealed(0, "", b"")
    try:
        for last in log.intact():  # noqa: B007
            pass
    except Damaged as damage:
        return _verdict(last, damage)
    return _verdict(last, Damaged(last.number + 1, "the file can't be read past the entry before it"))


def _against(log: Log, fingerprint: str) -> Verdict:
    number, _, digits = fingerprint.strip().lower().lstrip("#").partition("-")
    if not (number.isascii() and number.isdigit() and len(number) < 10 and len(digits) >= 8):
        raise Refusal(
            f"'{fingerprint}' is not a fingerprint.", "Give all of it, such as 52-9f2c41d07be3a6058c1d."
        )
    if 1 <= int(number) <= log.head.number and log.hash_at(int(number)).startswith(digits):
        return _verdict(log.head)
    return _verdict(log.head)._replace(
        problem=f"The history up to #{number} is not the one with that fingerprint.",
        remedy="Check the fingerprint for typos, and compare with a backup.",
    )


def _fill(path: Path, rows: Iterator[Sealed], progress: Progress | None) -> Verdict:
    """A new campaign of these rows. It is read back and replayed before it takes its name."""
    with Log.creating(path) as log:
        log.append_all(rows)
        log.refresh()
        Timeline(log, progress=progress).rebuild()
        return _verdict(log.head)


def backup(campaign: Campaign, path: Path, progress: Progress | None = None) -> Verdict:
    return _fill(path, _all_rows(campaign), progress)


def _all_rows(campaign: Campaign) -> Iterator[Sealed]:
    previous = ""
    for row in campaign.log.rows(0, campaign.view().head):
        checked(row, previous)
        previous = row.hash
        yield row


def salvage(source: Path, path: Path, progress: Progress | None = None) -> Verdict:
    """Copy the entries before the first damaged one into a new campaign."""
    log = Log.open(source, read_only=True)
    try:
        found = _first_damage(log)
        good = min(found.entries, (found.first_bad or found.entries + 1) - 1)
        if not good:
            raise Refusal(f"Nothing can be saved from {source}.", "Restore a backup, or import an export.")
        rows = (row for _, row in zip(range(good), log.intact(), strict=False))
        return _fill(path, rows, progress)
    finally:
        log.database.close()


def write_jsonl(campaign: Campaign, file: BinaryIO, progress: Progress | None = None) -> None:
    """Each entry exactly as it is stored, one to a line."""
    for row in _all_rows(campaign):
        if progress and row.number % 1000 == 0:
            progress(row.number, campaign.gm.head)
        file.write(row.line + b"\n")


def import_jsonl(source: Path, path: Path, progress: Progress | None = None) -> Verdict:
    return _fill(path, _read_jsonl(source), progress)


def title_in(source: Path) -> str:
    first = next(_read_jsonl(source))
    return str(getattr(codec.unseal(1, first.line).events[0], "title", ""))


def _lines(source: Path) -> Iterator[str]:
    """A file's lines, in any Unicode encoding, with any line endings."""
    try:
        with source.open("rb") as file:
            start = file.read(2)
        encoding = "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
        with source.open(encoding=encoding, errors="replace") as text:
            yield from iter(lambda: text.readline(limits.ENTRY_BYTES), "")
    except OSError as error:
        raise Refusal(f"Can't read {source}: {error.strerror}.", "Check the name and the folder.") from None


def _read_jsonl(source: Path) -> Iterator[Sealed]:
    number, previous = 0, ""
    for line_number, text in enumerate(_lines(source), 1):
        if line := text.strip().encode():
            number += 1
            try:
                row = _imported(number, line, previous)
            except Damaged as damage:
                raise Refusal(
                    f"{source}, line {line_number}: entry #{number} is damaged: {damage.reason}.",
                    "Nothing was created. Export it again, or import only the lines before this one.",
                ) from None
            previous = row.hash
            yield row
    if not number:
        raise Refusal(f"{source} is empty.", "Import a file made by pbta export jsonl.")


def _imported(number: int, line: bytes, previous: str) -> Sealed:
    try:
        entry = codec.unseal(number, line)
    except Damaged as damage:  # another program may have changed the spacing, which is not hashed
        try:
            line = msgspec.json.format(line, indent=-1)
        except (msgspec.DecodeError, RecursionError):
            raise damage from None
        entry = codec.unseal(number, line)
    if entry.prev != previous:
        raise Damaged(number, "it does not follow from the line before")
    return Sealed(number, codec.topic_of(entry), line)
