"""Making two copies of a campaign one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from cli import paths
from cli.output import console
from cli.output import entries as render
from cli.output.layout import styled, wrap
from cli.output.merge_trouble import trouble_with
from cli.params import DryRun, argument, switch
from cli.recording import DRY_RUN, replayed
from cli.registry import answers
from cli.table import Answer, Table
from ledger.domain.errors import Refusal
from ledger.history.merge.merging import Merged
from ledger.history.merge.merging import merge as merge_into
from projections.entries.narrator import Narrator
from projections.sheets.differences import between
from projections.table.replays import Replay, replay_in
from projections.words import wording

_LISTED = 40


@answers("merge", "Keep safe", 4)
def merge(
    table: Table,
    file: Annotated[
        Path, argument("FILE", "Another copy of this campaign. It is only read.", parser=paths.path)
    ],
    dry_run: DryRun = False,
    force: Annotated[bool, switch("--force", "Merge despite a conflict, and flag what doesn't fit.")] = False,
) -> Answer:
    """Record here what another copy has had since the two parted.

    It is all or nothing, and `undo` takes it back as a whole. At a terminal it shows what it will do,
    and asks.

    Example: pbta backup laptop.copy && pbta merge laptop.copy
    """
    campaign = table.campaign

    def work() -> Answer:
        before, head = campaign.view().state(), campaign.view().head
        merged = merge_into(campaign, file)
        narrator = Narrator(campaign.view(), marks_secrets=False)
        trouble = trouble_with(merged, narrator, file, force=force)
        changes = between(before, narrator.state)
        replay = _replay_since(narrator, head)
        data = {
            "entry": merged.entry or narrator.timeline.head,
            "parted": merged.parted,
            "recorded": 0 if dry_run else len(merged.brought),
            "entries": [{"entry": here, "was": there} for here, there in merged.brought.items()],
            "flagged": [m.here for m in merged.misfits if m.here and narrator.timeline.entry(m.here).flagged],
            "replayed": replay.data(),
            "changes": changes,
            "warnings": trouble,
            "dry_run": dry_run,
        }
        warnings = (line for text in trouble for line in styled(wrap(text, "! "), "warn"))
        told = [*_brought(narrator, file, merged), *replayed(replay), *render.differences(changes, "")]
        return Answer(data, [*told, *warnings])

    if dry_run or table.can_ask:
        rehearsal = campaign.transaction(work, dry_run=True)
        if dry_run:
            return Answer(rehearsal.data, [*rehearsal.lines, DRY_RUN])
        console.say(rehearsal.lines)
        if rehearsal.data["entries"] and not typer.confirm("Merge these?"):
            raise Refusal("declined", "Nothing was merged.", "Run it again to merge them.")
    answer = campaign.transaction(work)
    done = (
        [f"#{answer.data['entry']:<3} Merged. To take it all back: {table.program} undo"]
        if answer.data["entries"]
        else []
    )
    return Answer(answer.data, [*(() if table.can_ask else answer.lines), *done])


def _replay_since(narrator: Narrator, head: int) -> Replay:
    """Return what a merge replayed of the entries that were here already, which end at `head`."""
    brought = narrator.timeline.log.corrections(head, narrator.timeline.head)
    corrections = (one for entry in brought for one in entry.corrections if one.entry <= head)
    return replay_in(narrator, corrections, since=head + 1)


def _brought(narrator: Narrator, file: Path, merged: Merged) -> Iterator[str]:
    if not merged.brought:
        yield f"{file} has nothing that this campaign lacks."
        return
    count = wording.plural(len(merged.brought), "entry", "entries")
    yield from wrap(f"The copies parted after #{merged.parted}. From {file}, {count}:")
    for number in list(merged.brought)[:_LISTED]:
        yield from render.headline(narrator.account(narrator.timeline.entry(number)))
    if len(merged.brought) > _LISTED:
        yield f"{render.INDENT}and {len(merged.brought) - _LISTED} more"
    if merged.absorbed:
        yield f"Left out, as done here too: {wording.plural(merged.absorbed, 'entry', 'entries')}."
