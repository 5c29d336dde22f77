"""Taking the history out of the ledger."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cli import params, paths
from cli.output import console
from cli.params import Sessions, argument, option, switch
from cli.registry import reads
from cli.table import Answer, Table
from ledger import safekeeping
from ledger.domain import names
from ledger.domain.errors import Refusal
from ledger.history.timeline import Timeline
from projections.sheets import listing
from projections.words import wording

if TYPE_CHECKING:
    from projections.exports.vault import Kept

FORMATS = ("markdown", "obsidian", "html", "partylog", "csv", "sqlite", "jsonl")


@reads("export", "Share")
def export(
    table: Table,
    form: Annotated[str, argument("FORMAT", f"{names.either(FORMATS)}.")],
    output: Annotated[
        Path, option("--output -o", "PATH", "The file to write; for obsidian, the folder.", parser=paths.path)
    ],
    gm: Annotated[bool, switch("--gm", "Include the secrets and the prep.")] = False,
    sessions: Sessions = None,
    who: Annotated[str | None, option("--who", "WHO", "Only this character's part.", "who")] = None,
    mechanics: Annotated[bool, switch("--mechanics", "In markdown and obsidian, show the sums.")] = False,
    force: Annotated[bool, switch("--force", "Replace the file, or update the vault.")] = False,
) -> Answer:
    """Write the history as a page, notes or data.

    It shows the players' view unless --gm is given. jsonl is always whole, secrets included.

    Example: pbta export html -o story.html
    """
    from projections.exports import destination
    from projections.story.selection import Selection

    form = names.match(form, (*zip(FORMATS, FORMATS, strict=True), ("md", "markdown")), "format")
    is_for_players = table.flags.players or table.flags.reader
    if gm and is_for_players:
        raise Refusal("two-views", "--gm and --players ask for different views.", "Give one or the other.")
    if mechanics and form not in ("markdown", "obsidian"):
        raise Refusal("unused-part", "{form} always has the mechanics.", "Leave out --mechanics.", form=form)
    if form == "jsonl":
        if is_for_players or sessions or who:
            raise Refusal(
                "unused-part",
                "jsonl is always the whole campaign, secrets included.",
                "Leave out --players, --as, --session and --who, or choose another format.",
            )
        campaign = table.campaign
        with destination.one_file(output, force=force) as scratch, scratch.open("wb") as file:
            safekeeping.write_jsonl(campaign, file, console.progress)
        return _answer(form, output, campaign.view(), _contents(campaign.view(), None))

    table.flags = table.flags._replace(players=not gm)
    timeline = table.view
    state, contents = timeline.state(), _contents(timeline, table.flags.reader)
    selection = Selection(timeline, state.find(who).id if who else "", params.sessions(sessions, state))
    if form == "obsidian":
        from projections.exports import obsidian, vault

        kept = vault.write(output, obsidian.notes(selection, mechanics), force=force)
        return _vault_answer(output, timeline, contents, kept)
    with destination.one_file(output, force=force) as scratch:
        if form == "sqlite":
            from projections.index import query

            query.write(selection, scratch)
        elif form == "html":
            from projections.exports import page

            destination.write_text(scratch, page.document(selection))
        else:
            from projections.exports import markdown, partylog, spreadsheet

            texts = {
                "markdown": markdown.document(selection, mechanics),
                "partylog": partylog.document(selection),
                "csv": spreadsheet.document(selection),
            }
            destination.write_text(scratch, texts[form])
    return _answer(form, output, timeline, contents)


def _answer(form: str, path: Path, view: Timeline, contents: str) -> Answer:
    left_out = listing.left_out(view)
    data: dict[str, object] = {
        "format": form,
        "path": str(path),
        "view": "players" if view.players else "gm",
        "kept": [],
    }
    lines = [f"Wrote {path}: {contents}."]
    counts = [
        wording.plural(left_out["prep"], "entry of prep", "entries of prep") if left_out["prep"] else "",
        wording.plural(left_out["secret"], "secret entry", "secret entries") if left_out["secret"] else "",
    ]
    if any(counts):
        lines.append(f"  Left out: {wording.joined(' and ', *counts)}. For a copy with those, add --gm")
    return Answer(data | {"left_out": left_out}, lines)


def _contents(view: Timeline, reader: str | None) -> str:
    if not view.players:
        return "secrets included"
    return f"the players' view, and the notes to {reader}" if reader else "the players' view, without secrets"


def _vault_answer(path: Path, view: Timeline, contents: str, kept: "Kept") -> Answer:
    """A note that is left from an earlier export may hold what this one leaves out."""
    doubtful = kept.from_an_export if view.players else ()
    answer = _answer(
        "obsidian", path, view, "the players' view, but not in every note" if doubtful else contents
    )
    lines = list(answer.lines)
    for name in kept.names:
        warning = " (it may hold secrets)" if name in doubtful else ""
        lines.append(f"  Left as it is, because someone has written in it: {name}{warning}")
    if doubtful:
        lines.append("  Before you share the folder, read those, or move them out of it and export again.")
    return Answer(answer.data | {"kept": list(kept.names), "may_hold_secrets": list(doubtful)}, lines)
