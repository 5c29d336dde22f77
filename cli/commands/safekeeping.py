"""Checking, copying and rescuing a campaign."""

from pathlib import Path
from typing import Annotated

from cli import console, paths, remedies
from cli.params import answers, argument, option, reads
from cli.table import Answer, Table
from ledger import safekeeping
from ledger.safekeeping import Verdict
from projections import wording


def verdict_answer(verdict: Verdict, what: str, program: str = remedies.PROGRAM) -> Answer:
    data = {"ok": verdict.ok, "entries": verdict.entries, "fingerprint": verdict.fingerprint}
    if verdict.problem is None:
        entries = wording.plural(verdict.entries, "entry", "entries")
        return Answer(data, [f"{what}: {entries}, fingerprint {verdict.fingerprint}"])
    console.complain(*remedies.lines(verdict.problem, program))
    return Answer(data | {"problem": verdict.problem.message, "first_bad": verdict.first_bad}, (), ok=False)


@reads
def verify(
    table: Table,
    against: Annotated[str, option("--against", "FINGERPRINT", "One printed when a session ended.")] = "",
) -> Answer:
    """Check the chain, the numbering and the cache.

    Example: pbta verify
    """
    verdict = safekeeping.verify(table.path, against, console.progress)
    what = f"Whole, and unchanged up to #{against.partition('-')[0]}" if against else "Whole"
    return verdict_answer(verdict, what, table.program)


@answers
def rebuild(table: Table) -> Answer:
    """Discard the cache and replay every event.

    Example: pbta rebuild
    """
    return verdict_answer(safekeeping.rebuild(table.campaign.log, console.progress), "Rebuilt")


@answers
def backup(
    table: Table,
    path: Annotated[Path, argument("PATH", "A new file, or a folder to put one in.", parser=paths.path)],
) -> Answer:
    """Make a verified copy, even during play.

    Example: pbta backup spare.pbta
    """
    if path.is_dir():
        path /= f"{table.path.stem}-{table.view.head}{table.path.suffix}"
    return verdict_answer(safekeeping.backup(table.campaign, path, console.progress), f"Copied to {path}")


@answers
def salvage(
    table: Table, path: Annotated[Path, argument("NEW.pbta", "The file to make.", parser=paths.path)]
) -> Answer:
    """Save the entries before any damage to a new file.

    Example: pbta salvage rescued.pbta
    """
    return verdict_answer(safekeeping.salvage(table.path, path, console.progress), f"Saved to {path}")
