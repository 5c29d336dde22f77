"""Proving a campaign whole, and moving it whole: verify, backup, salvage, and JSON Lines in and out."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import msgspec

from ledger.disk.textfile import unreadable
from ledger.domain import limits
from ledger.domain.errors import Damaged, LedgerError, Notice, Refusal, remedy
from ledger.entry import Entry, adopted_in
from ledger.history.aggregate import CAMPAIGN, PROJECTORS
from ledger.history.repository import CampaignRepository, Progress
from ledger.history.snapshot_store import SnapshotStore
from ledger.mechanics.rules.adopting import CampaignCreated
from ledger.rulesets import loader
from ledger.store import codec, pages
from ledger.store.codec import Sealed
from ledger.store.failures import Corrupt, NoCampaign
from ledger.store.log import Log, chained, checked, whole_part

if TYPE_CHECKING:
    from ledger.application import Campaign


class Verdict(NamedTuple):
    """What a check or a copy found. `entries` and `fingerprint` describe the part that is whole."""

    entries: int
    fingerprint: str
    problem: Notice | None = None
    first_bad: int | None = None

    @property
    def ok(self) -> bool:
        """Whether nothing was wrong."""
        return self.problem is None


def _verdict(last: Sealed, problem: Notice | None = None, first_bad: int | None = None) -> Verdict:
    return Verdict(last.number, codec.fingerprint(last.number, last.hash), problem, first_bad)


def verify(path: Path, against: str = "", progress: Progress | None = None) -> Verdict:
    """Check the chain and the numbering, then the cache against a full replay, then a kept fingerprint."""
    try:
        with _reading(path) as log:
            log.refresh()
            _check_all_rules(log)
            if not _cache_agrees(log, progress):
                stale = Notice("stale-cache", "The cache disagrees with the log.", remedy("rebuild"))
                return _verdict(log.head, stale)
            return _against(log, against) if against else _verdict(log.head)
    except (Damaged, Corrupt) as error:
        return _first_damage(path, error)


def _check_all_rules(log: Log) -> None:
    """Check every stored ruleset. A tag can be spelt with escapes, so lines that have any are read too."""
    for row in log.rows(0, log.head.number):
        if b"ruleset-adopted" in row.line or b"\\u00" in row.line:
            _check_rules(checked(row, None))


def _check_rules(entry: Entry) -> None:
    """Hold an entry's rules to the checks on a ruleset file, since anyone can hash an entry."""
    for rules in adopted_in(entry):
        try:
            loader.check_stored(rules, "its ruleset")
        except loader.Faulty as faulty:
            key, problem, _ = faulty.faults[0]
            raise Damaged(entry.number, f"its ruleset can't be played ({key}: {problem})") from None


def _cache_agrees(log: Log, progress: Progress | None) -> bool:
    """Replay the whole log, and compare it with every snapshot that could be used."""
    for aggregate_id, project in PROJECTORS.items():
        replayed = SnapshotStore(log, reads_file=False)  # one each, so that the first's states are let go of
        repository = CampaignRepository(replayed, progress)
        versions = sorted(replayed.table.versions(aggregate_id))
        for stored in filter(None, (replayed.table.load(aggregate_id, version) for version in versions)):
            aggregate = repository.get(
                aggregate_id, version=stored.originator_version, projector_func=project
            )
            if aggregate.state != stored.state:
                return False
            replayed.put([stored])
        if versions or aggregate_id == CAMPAIGN:
            repository.get(aggregate_id, projector_func=project)
    return True


def rebuild(log: Log, progress: Progress | None = None) -> Verdict:
    """Replay the log, and only then replace the cache: beside a damaged log the old one is worth having."""
    log.refresh()
    snapshots = SnapshotStore(log, reads_file=False)
    CampaignRepository(snapshots, progress).get(CAMPAIGN, projector_func=PROJECTORS[CAMPAIGN])
    snapshots.table.clear()
    snapshots.flush(CAMPAIGN)
    return _verdict(log.head)


def _reading(path: Path) -> AbstractContextManager[Log]:
    return closing(Log.open(path, read_only=True))


def _first_damage(path: Path, met: Damaged | Corrupt) -> Verdict:
    """Find the first damage. Corrections are read out of order, so it may not be the one that was met."""
    whole, damage = whole_part(_readable(path))
    if isinstance(met, Damaged) and not (damage and damage.entry <= met.entry):
        damage = met
    if not damage:
        template = "{cause} The first entry that can't be found is #{entry}."
        lost = LedgerError(met.code, template, *met.remedies, cause=met.message, entry=whole.number + 1)
        return _verdict(whole, lost, whole.number + 1)
    if whole.number >= damage.entry:
        whole, _ = whole_part(islice(_readable(path), damage.entry - 1))
    return _verdict(whole, damage, damage.entry)


def _readable(path: Path) -> Iterator[Sealed]:
    """Yield the rows as SQLite gives them, and once it can't, as the pages of the file hold them."""
    given = 0
    try:
        with _reading(path) as log:
            for row in log.scan():
                given += 1
                yield row
    except (Corrupt, NoCampaign):
        if path.is_file():
            yield from islice(pages.rows(path), given, None)


def _against(log: Log, fingerprint: str) -> Verdict:
    number, _, digits = fingerprint.strip().lower().lstrip("#").partition("-")
    if not (number.isascii() and number.isdigit() and len(number) < 10 and len(digits) >= 8):
        raise Refusal(
            "not-a-fingerprint",
            "'{typed}' is not a fingerprint.",
            "Give all of it, such as 52-9f2c41d07be3a6058c1d.",
            typed=fingerprint,
        )
    if 1 <= int(number) <= log.head.number and log.hash_at(int(number)).startswith(digits):
        return _verdict(log.head)
    template = "The history up to #{number} is not the one with that fingerprint."
    advice = "Check the fingerprint for typos, and compare with a backup."
    return _verdict(log.head, Notice("other-history", template, advice, number=number))


def _counted(rows: Iterator[Sealed], total: int, progress: Progress | None) -> Iterator[Sealed]:
    for row in rows:
        if progress and row.number % 1000 == 0:
            progress(row.number, total)
        yield row


def _fill(
    path: Path, rows: Iterator[Sealed], total: int, progress: Progress | None, private: bool = False
) -> Verdict:
    """Make a campaign of these rows. It is read back and replayed before it takes its name."""
    with Log.creating(path, private=private) as log:
        log.append_all(_counted(rows, total, progress))
        _check_all_rules(log)
        return rebuild(log, progress)


def copy(
    log: Log, upto: int, path: Path, progress: Progress | None = None, *, private: bool = False
) -> Verdict:
    """Copy the entries up to that one. Replaying the copy checks each of them against the chain."""
    return _fill(path, log.rows(0, upto), upto, progress, private)


def salvage(source: Path, path: Path, progress: Progress | None = None) -> Verdict:
    """Copy the entries before the first damaged one into a new campaign."""
    whole, damage = whole_part(_readable(source))
    good = damage.entry - 1 if damage else whole.number
    while good:
        try:
            return _fill(path, islice(chained(_readable(source)), good), good, progress)
        except Damaged as senseless:  # whole, and yet it can't be replayed
            good = min(good, senseless.entry) - 1
    raise Refusal(
        "unsalvageable",
        "Nothing can be saved from {path}.",
        "Restore a backup, or import an export.",
        path=source,
    )


def write_jsonl(campaign: "Campaign", file: BinaryIO, progress: Progress | None = None) -> None:
    """Write each entry exactly as it is stored, one to a line."""
    head = campaign.view().head
    for row in _counted(chained(campaign.recorder.rows(0, head)), head, progress):
        file.write(row.line + b"\n")


def import_jsonl(source: Path, path: Path, progress: Progress | None = None) -> Verdict:
    """Make a campaign from what `write_jsonl` wrote, or refuse it and make nothing."""
    try:
        return _fill(path, _read_jsonl(source), sum(1 for _ in _lines(source)), progress)
    except Damaged as damage:
        raise _not_imported(str(source), damage) from None


def _not_imported(where: str, damage: Damaged) -> Refusal:
    return Refusal(
        "damaged-export",
        "{where}: entry #{entry} is damaged: {reason}.",
        "Nothing was created. Export it again, or import only the lines before this one.",
        where=where,
        entry=damage.entry,
        reason=damage.reason,
    )


def title_in(source: Path) -> str:
    """Return the title of the campaign in an export."""
    created = codec.unseal(1, next(_read_jsonl(source)).line).events[0]
    return created.title if isinstance(created, CampaignCreated) else ""


def _lines(source: Path) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank, numbered. Each is held to the limits before it is parsed.

    A campaign is read a stretch at a time, so its length has no limit, but each stretch has.
    """
    advice = "Nothing was created. To move a campaign as it is, use backup."
    filled = ((number, text) for number, text in enumerate(_all_lines(source), 1) if not text.isspace())
    for index, (number, text) in enumerate(filled):
        if index % limits.EXPORT_STRETCH == 0:
            allowance = limits.Allowance(limits.EXPORT_PARTS, advice)
        if len(text) > limits.ENTRY_BYTES:
            raise limits.too_large(
                f"{source}, line {number} is too long", limits.ENTRY_BYTES, "characters", advice
            )
        allowance.take(text, f"{source}, line {number}")
        yield number, text


def _all_lines(source: Path) -> Iterator[str]:
    """Yield a file's lines, in any Unicode encoding, with any line endings."""
    try:
        with source.open("rb") as file:
            encoding = json.detect_encoding(file.read(4))
        with source.open(encoding=encoding, errors="replace") as text:
            yield from iter(lambda: text.readline(limits.ENTRY_BYTES + 1), "")
    except OSError as error:
        raise unreadable(source, error) from None


def _read_jsonl(source: Path) -> Iterator[Sealed]:
    number, previous = 0, ""
    for number, (line_number, text) in enumerate(_lines(source), 1):
        try:
            row = _imported(number, text.strip().encode(), previous)
        except Damaged as damage:
            raise _not_imported(f"{source}, line {line_number}", damage) from None
        previous = row.hash
        yield row
    if not number:
        raise Refusal("empty", "{path} is empty.", remedy("export", form="jsonl"), path=source)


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
    _check_rules(entry)
    return Sealed(number, codec.topic_of(entry), line)
