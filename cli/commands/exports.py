"""Taking the history out of the ledger."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, NoReturn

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
    from projections.story.selection import Selection

FORMATS = ("markdown", "obsidian", "html", "partylog", "csv", "sqlite", "jsonl")
STANDARD_OUTPUT = "-"

_STORIES = ("markdown", "obsidian", "html")
_NOT_TEXT = {"obsidian": "a folder of notes", "sqlite": "a database"}


@reads("export", "Share")
def export(
    table: Table,
    form: Annotated[str, argument("FORMAT", f"{names.either(FORMATS)}.")],
    typed: Annotated[
        str,
        option("--output -o", "PATH", "The file to write, or - for standard output; for obsidian, a folder."),
    ],
    gm: Annotated[bool, switch("--gm", "Include the secrets and the prep.")] = False,
    sessions: Sessions = None,
    who: Annotated[str | None, option("--who", "WHO", "Only this character's part.", "who")] = None,
    mechanics: Annotated[bool, switch("--mechanics", "In markdown and obsidian, show the sums.")] = False,
    story: Annotated[
        bool, switch("--story", "Only the notes, scenes and turning points: in markdown, obsidian and html.")
    ] = False,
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
    if story and (mechanics or form not in _STORIES):
        _refuse_a_story(form)
    if form == "jsonl" and (is_for_players or sessions or who):
        raise Refusal(
            "unused-part",
            "jsonl is always the whole campaign, secrets included.",
            "Leave out --players, --as, --session and --who, or choose another format.",
        )
    if typed == STANDARD_OUTPUT:
        _check_printable(form, is_json=table.flags.json)

    table.flags = table.flags._replace(players=not gm and form != "jsonl")
    timeline, output = table.view, paths.path(typed)
    state, contents = timeline.state(), _contents(timeline, table.flags.reader)
    whose, numbers = state.find(who).id if who else "", params.sessions(sessions, state)
    selection = Selection(timeline, whose, numbers, only_story=story)
    if typed == STANDARD_OUTPUT:
        with console.document() as file:
            _write(table, form, selection, mechanics, file)
        return Answer(None, ())
    if form == "obsidian":
        from projections.exports import obsidian, vault

        kept = vault.write(output, obsidian.notes(selection, mechanics), force=force)
        return _vault_answer(output, timeline, contents, kept)
    with destination.one_file(output, force=force) as scratch:
        if form == "sqlite":
            from projections.index import query

            query.write(selection, scratch)
        else:
            with scratch.open("wb") as file:
                _write(table, form, selection, mechanics, file)
    return _answer(form, output, timeline, contents)


def _refuse_a_story(form: str) -> NoReturn:
    if form in _STORIES:
        raise Refusal("unused-part", "--story leaves out what --mechanics adds.", "Give one or the other.")
    remedy = f"Leave out --story, or choose {names.either(_STORIES)}."
    raise Refusal("unused-part", "{form} always has the bookkeeping.", remedy, form=form)


def _check_printable(form: str, *, is_json: bool) -> None:
    if form in _NOT_TEXT:
        raise Refusal(
            "not-a-file",
            "The {form} export is {what}, so it can't be written to standard output.",
            "Give -o a name.",
            f"Or choose {names.either([one for one in FORMATS if one not in _NOT_TEXT])}.",
            form=form,
            what=_NOT_TEXT[form],
        )
    if is_json:
        raise Refusal(
            "unused-part",
            "With -o -, standard output has the export and nothing else.",
            "Leave out --json, or name a file.",
        )


def _write(table: Table, form: str, selection: "Selection", mechanics: bool, file: BinaryIO) -> None:
    """Write a format that is one text."""
    from projections.exports import destination, markdown, partylog, spreadsheet

    if form == "jsonl":
        safekeeping.write_jsonl(table.campaign, file, console.progress)
    elif form == "html":
        from projections.exports import page

        file.writelines(destination.encoded(page.document(selection)))
    else:
        texts = {
            "markdown": markdown.document(selection, mechanics),
            "partylog": partylog.document(selection),
            "csv": spreadsheet.document(selection),
        }
        file.writelines(destination.encoded(texts[form]))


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
