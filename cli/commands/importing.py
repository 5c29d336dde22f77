"""Bringing in Foundry's files, or a campaign's own export."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import msgspec
import typer

from cli import paths
from cli.commands.safekeeping import verdict_answer
from cli.output import console
from cli.output.layout import wrap
from cli.params import DryRun, argument
from cli.recording import DRY_RUN
from cli.registry import answers
from cli.table import SUFFIX, Answer, Table
from ledger import safekeeping
from ledger.application import Campaign
from ledger.domain import names
from ledger.domain.errors import Refusal
from ledger.importers.foundry import files
from ledger.importers.foundry.importing import Report, import_sources
from ledger.importers.foundry.values import name
from ledger.store.log import Log
from projections.words.wording import plural

_UNTITLED = "From Foundry"


@answers("import", "Keep safe", 3)
def import_files(
    table: Table,
    named: Annotated[
        list[Path],
        argument(
            "FILE...",
            "Foundry's sheet configuration, actors or chat; or one `export jsonl`.",
            parser=paths.path,
        ),
    ],
    dry_run: DryRun = False,
) -> Answer:
    """Bring a game in from Foundry VTT, or rebuild a campaign from an export.

    Files are told apart by their content. Foundry's go into the campaign if there is one, and otherwise
    start one. Importing them again adds only what is new. An export always makes a new file.

    Example: pbta export jsonl -o vale.jsonl && pbta -c copy.pbta import vale.jsonl
    """
    found = list(paths.matching(named))
    exports = list(filter(files.is_an_export, found))
    if not exports:
        return _from_foundry(table, files.read(found), dry_run)
    if found[1:]:
        raise Refusal(
            "whole-campaign", "{file} is a whole campaign.", "Import it by itself.", file=exports[0]
        )
    path = table.path_for(safekeeping.title_in(exports[0]))
    with _written_to(path, dry_run) as target:
        verdict = safekeeping.import_jsonl(exports[0], target, console.progress)
    return verdict_answer(table, verdict, f"{'Would be imported' if dry_run else 'Imported'} into {path}")


@contextmanager
def _written_to(path: Path, dry_run: bool) -> Iterator[Path]:
    """Only a dry run needs the temporary folder, which may be on a disk that is full."""
    if dry_run:
        with TemporaryDirectory() as scratch:
            yield Path(scratch, path.name)
    else:
        yield path


def _destination(table: Table, sources: list[files.Source]) -> tuple[Path, str]:
    """And its title, if it is new. A sheet configuration is another game than whichever is in the folder."""
    sheets = [Path(source.file).stem for source in sources if source.kind == "sheet"]
    if table.chosen or sheets or not any(Path().glob(f"*{SUFFIX}")):
        stem = table.chosen.stem if table.chosen else next(iter(sheets), _UNTITLED)
        title = name(stem.replace("-", " ").replace("_", " ").title()) or _UNTITLED
        return table.path_for(title), title
    return table.path, _UNTITLED


def _from_foundry(table: Table, sources: list[files.Source], dry_run: bool) -> Answer:
    path, title = _destination(table, sources)
    table.chosen, is_new = path, not path.exists()

    def run(*, dry_run: bool) -> Report:
        if not is_new:
            return import_sources(table.campaign, sources, title, dry_run=dry_run)
        with _written_to(path, dry_run) as target, Log.creating(target) as log:
            return import_sources(Campaign(log, author=table.author), sources, title)

    is_asked = table.can_ask and not dry_run
    report = run(dry_run=dry_run or is_asked)
    lines = [f"{'A new campaign, in' if is_new else 'Into'} {path}:", *_lines(report)]
    if not is_new and (report.rolls or report.notes) and (session := table.view.state().session):
        lines += wrap(f"The chat becomes part of session {session}, which is under way.", "  ! ")
    if is_asked and report.recorded:
        console.say(lines)
        if not typer.confirm("Import it?"):
            raise Refusal("declined", "Nothing was imported.", "Run it again to import it.")
        report, lines = run(dry_run=False), []
    lines.append(DRY_RUN if dry_run else f"Recorded {plural(report.recorded, 'entry', 'entries')}.")
    return Answer(
        msgspec.to_builtins(report) | {"file": str(path), "created": is_new, "dry_run": dry_run}, lines
    )


def _lines(report: Report) -> Iterator[str]:
    chat = f"{plural(report.rolls, 'roll')} and {plural(report.notes, 'note')}"
    parts = (
        (
            "Rules",
            report.fields + report.moves,
            f"{plural(report.fields, 'field')} and {plural(report.moves, 'move')}",
        ),
        ("Conditions", report.penalties, "; ".join(report.penalties)),
        ("Characters", report.characters, names.either(report.characters, "and")),
        (
            "Chat",
            report.rolls + report.notes,
            f"{chat}, of which {report.secret} secret" if report.secret else chat,
        ),
        ("Here already", report.known, str(report.known)),
    )
    for label, has_any, text in parts:
        if has_any:
            yield from wrap(text, f"  {label:<14}")
    if report.left_out:
        yield "Not carried over:"
    for text in report.left_out:
        yield from wrap(text, "  - ")
