"""Checking, copying and rescuing a campaign."""

from pathlib import Path
from typing import Annotated

from cli import paths
from cli.output import console
from cli.output.restoring import how_to_restore, with_backups
from cli.params import argument, option
from cli.registry import answers, reads
from cli.table import Answer, Table
from ledger import safekeeping
from ledger.safekeeping import Verdict
from projections.index import store
from projections.words import wording


def verdict_answer(table: Table, verdict: Verdict, what: str) -> Answer:
    """Return the answer that reports a check of a campaign."""
    data = {"ok": verdict.ok, "entries": verdict.entries, "fingerprint": verdict.fingerprint}
    if verdict.problem is None:
        entries = wording.plural(verdict.entries, "entry", "entries")
        return Answer(data, [f"{what}: {entries}, fingerprint {verdict.fingerprint}"])
    console.complain(*with_backups(verdict.problem, table))
    return Answer(data | {"problem": verdict.problem.message, "first_bad": verdict.first_bad}, (), ok=False)


@reads("verify", "Keep safe", 1)
def verify(
    table: Table,
    against: Annotated[str, option("--against", "FINGERPRINT", "One printed when a session ended.")] = "",
) -> Answer:
    """Check the chain, the numbering and the cache.

    Example: pbta verify
    """
    verdict = safekeeping.verify(table.path, against, console.progress)
    what = f"Whole, and unchanged up to #{against.partition('-')[0]}" if against else "Whole"
    return verdict_answer(table, verdict, what)


@answers("rebuild", "Keep safe", 6)
def rebuild(table: Table) -> Answer:
    """Discard the cache and replay every event.

    Example: pbta rebuild
    """
    store.discard(table.path)
    return verdict_answer(table, safekeeping.rebuild(table.campaign.recorder, console.progress), "Rebuilt")


@answers("backup", "Keep safe", 2)
def backup(
    table: Table,
    path: Annotated[
        Path | None, argument("[PATH]", "A new file, or a folder to put one in.", parser=paths.path)
    ] = None,
) -> Answer:
    """Make a verified copy, even during play.

    With no PATH, it goes with the backups that are made at the end of each session.

    Example: pbta backup spare.pbta
    """
    head, log = table.view.head, table.campaign.recorder
    if path is None:
        from ledger.backups.keeping import keep

        kept = keep(log, console.progress)
        path, verdict = kept.path, Verdict(kept.entries, kept.fingerprint)
    else:
        if path.is_dir():
            path /= f"{table.path.stem}-{head}{table.path.suffix}"
        verdict = safekeeping.copy(log, head, path, console.progress)
    answer = verdict_answer(table, verdict, f"Copied to {path}")
    return answer._replace(data=answer.data | {"file": str(path)})


@answers("salvage", "Keep safe", 5)
def salvage(
    table: Table, path: Annotated[Path, argument("NEW.pbta", "The file to make.", parser=paths.path)]
) -> Answer:
    """Save the entries before any damage to a new file.

    Example: pbta salvage rescued.pbta
    """
    source = table.path
    answer = verdict_answer(table, safekeeping.salvage(source, path, console.progress), f"Saved to {path}")
    return answer._replace(lines=[*answer.lines, *how_to_restore(source)])
