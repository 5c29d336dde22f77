"""Proving a campaign whole, and moving it whole: verify, backup, salvage, and JSON Lines in and out."""

import codecs
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from ledger import limits
from ledger.campaign import Campaign
from ledger.entry import EntryRevised
from ledger.errors import Damaged, Refusal
from ledger.events import RulesetAdopted
from ledger.history.timeline import Progress, Timeline
from ledger.rules import loader
from ledger.store import codec, pages
from ledger.store.codec import Sealed
from ledger.store.database import Corrupt, NoCampaign
from ledger.store.log import Log, chained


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
    try:
        with _reading(path) as log:
            log.refresh()
            gm, players = Timeline(log, progress=progress), Timeline(log, players=True, progress=progress)
            if not gm.cache_agrees() or (players.cached and not players.cache_agrees()):
                return _verdict(log.head)._replace(
                    problem="The cache disagrees with the log.", remedy="Run: pbta rebuild"
                )
            return _against(log, against) if against else _verdict(log.head)
    except (Damaged, Corrupt) as error:
        return _first_damage(path, error)


def _reading(path: Path) -> AbstractContextManager[Log]:
    return closing(Log.open(path, read_only=True))


def _first_damage(path: Path, met: Damaged | Corrupt) -> Verdict:
    """Corrections are read out of order, so the damage that was met may not be the first."""
    whole, damage = _whole_part(_readable(path))
    if isinstance(met, Damaged) and not (damage and damage.entry <= met.entry):
        damage = met
    if not damage:
        return _verdict(whole)._replace(
            problem=f"{met.message} The first entry that can't be found is #{whole.number + 1}.",
            remedy=met.hints[0],
            first_bad=whole.number + 1,
        )
    if whole.number >= damage.entry:
        whole, _ = _whole_part(islice(_readable(path), damage.entry - 1))
    return _verdict(whole, damage)


def _readable(path: Path) -> Iterator[Sealed]:
    """The rows as SQLite gives them, and once it can't, as the pages of the file hold them."""
    given = 0
    try:
        with _reading(path) as log:
            for row in log.scan():
                given += 1
                yield row
    except (Corrupt, NoCampaign):
        if path.is_file():
            yield from islice(pages.rows(path), given, None)


def _whole_part(rows: Iterator[Sealed]) -> tuple[Sealed, Damaged | None]:
    """The last row that follows from the first, and what ends the chain there if it is not the last."""
    last = Sealed(0, "", b"")
    try:
        for last in chained(rows):  # noqa: B007
            pass
    except Damaged as damage:
        return last, damage
    return last, None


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


def _counted(rows: Iterator[Sealed], total: int, progress: Progress | None) -> Iterator[Sealed]:
    for row in rows:
        if progress and row.number % 1000 == 0:
            progress(row.number, total)
        yield row


def _fill(path: Path, rows: Iterator[Sealed], total: int, progress: Progress | None) -> Verdict:
    """A new campaign of these rows. It is read back and replayed before it takes its name."""
    with Log.creating(path) as log:
        log.append_all(_counted(rows, total, progress))
        log.refresh()
        Timeline(log, progress=progress).rebuild()
        return _verdict(log.head)


def backup(campaign: Campaign, path: Path, progress: Progress | None = None) -> Verdict:
    head = campaign.view().head
    return _fill(path, chained(campaign.log.rows(0, head)), head, progress)


def salvage(source: Path, path: Path, progress: Progress | None = None) -> Verdict:
    """Copy the entries before the first damaged one into a new campaign."""
    whole, damage = _whole_part(_readable(source))
    good = damage.entry - 1 if damage else whole.number
    while good:
        try:
            return _fill(path, islice(chained(_readable(source)), good), good, progress)
        except Damaged as senseless:  # whole, and yet it can't be replayed
            good = min(good, senseless.entry) - 1
    raise Refusal(f"Nothing can be saved from {source}.", "Restore a backup, or import an export.")


def write_jsonl(campaign: Campaign, file: BinaryIO, progress: Progress | None = None) -> None:
    """Each entry exactly as it is stored, one to a line."""
    head = campaign.view().head
    for row in _counted(chained(campaign.log.rows(0, head)), head, progress):
        file.write(row.line + b"\n")


def import_jsonl(source: Path, path: Path, progress: Progress | None = None) -> Verdict:
    try:
        return _fill(path, _read_jsonl(source), sum(1 for _ in _lines(source)), progress)
    except Damaged as damage:
        raise _not_imported(str(source), damage.entry, damage) from None


def _not_imported(where: str, number: int, damage: Damaged) -> Refusal:
    return Refusal(
        f"{where}: entry #{number} is damaged: {damage.reason}.",
        "Nothing was created. Export it again, or import only the lines before this one.",
    )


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
                raise _not_imported(f"{source}, line {line_number}", number, damage) from None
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
    revised = (event for c in entry.corrections if isinstance(c, EntryRevised) for event in c.events)
    for event in (*entry.events, *revised):
        if isinstance(event, RulesetAdopted):
            try:
                loader.vet(event.rules, "its ruleset")
            except loader.Faulty as faulty:
                key, problem, _ = faulty.faults[0]
                raise Damaged(number, f"its ruleset can't be played ({key}: {problem})") from None
    return Sealed(number, codec.topic_of(entry), line)
