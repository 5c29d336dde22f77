"""Putting the past right."""

from typing import Annotated, Any

from cli import params
from cli.params import Cascade, DryRun, Entry, argument, option, records
from cli.recording import record
from cli.table import Answer, Table
from ledger import commands

Why = Annotated[str, option("--why", "TEXT", "The reason, for the log.")]
Listed = list[str] | None


@records
def undo(
    table: Table,
    entry: Annotated[
        str | None, argument("[ENTRY]", "Which one; the latest that stands if left out.")
    ] = None,
    cascade: Cascade = False,
    why: Why = "",
    dry_run: DryRun = False,
) -> Answer:
    """Take back an entry. Repeat it to walk further back.

    If later entries rest on it, --cascade takes them back too and --force keeps them as played.

    Example: pbta undo --why "wrong character"
    """
    return record(table, commands.Undo(table.entry(entry), why), cascade=cascade, dry_run=dry_run)


@records
def redo(table: Table) -> Answer:
    """Reverse the latest undo.

    Example: pbta undo && pbta redo
    """
    return record(table, commands.Redo())


@records
def fix(
    table: Table,
    entry: Entry,
    dice: Annotated[str | None, option("--dice", "3,4", "The dice as they really fell.")] = None,
    who: Annotated[str | None, option("--who", "WHO", "Who really did it.", "who")] = None,
    target: Annotated[str | None, option("--target", "WHO", "Who it was really aimed at.", "who")] = None,
    move: Annotated[str | None, option("--move", "MOVE", "The move that it really was.", "move")] = None,
    ifs: Annotated[Listed, option("--if", "MODIFIER", 'All the "+1 if" lines that applied, or none.')] = None,
    mod: Annotated[int | None, option("--mod", "N", "The GM's own bonus or penalty.")] = None,
    uses: Annotated[Listed, option("--use", "NAME", "All the bonuses and holds spent, or none.")] = None,
    picks: Annotated[
        Listed, option("--pick", "OPTION", "All that was picked in this entry, or none.")
    ] = None,
    soaks: Annotated[
        Listed, option("--soak", "OPTION", "All the ways that harm was soaked, or none.")
    ] = None,
    field: Annotated[str | None, option("--field", "FIELD", "The field that really changed.")] = None,
    amount: Annotated[str | None, option("--amount", "N", "The amount, value, harm or stake.")] = None,
    text: Annotated[str | None, option("--text", "TEXT", "The note, title, name or injury.")] = None,
    cascade: Cascade = False,
    why: Why = "",
    dry_run: DryRun = False,
) -> Answer:
    """Correct an entry, under the sheet and rules of its time.

    Its dice stay as they were unless --dice gives others. Entries that rest on the old result are
    treated as for `undo`.

    Example: pbta fix last --dice 5,4 --why "misread a die"
    """
    given: dict[str, Any] = {
        "dice": params.throw(dice),
        "who": who,
        "target": target,
        "move": move,
        "mod": mod,
        "field": field,
        "amount": amount,
        "text": text,
    }
    for name, typed in (("ifs", ifs), ("uses", uses), ("soaks", soaks), ("picks", picks)):
        if typed:
            given[name] = (
                () if typed == ["none"] else (params.picks if name == "picks" else params.words)(typed)
            )
    changes = {name: value for name, value in given.items() if value is not None}
    return record(table, commands.Fix(table.entry(entry), changes, why), cascade=cascade, dry_run=dry_run)


@records
def reveal(table: Table, entry: Entry) -> Answer:
    """Let the players see a secret entry.

    Example: pbta note "The well is dry" --secret && pbta reveal last
    """
    return record(table, commands.Reveal(table.entry(entry)))
