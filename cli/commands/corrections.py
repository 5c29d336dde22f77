"""Putting the past right."""

from typing import Annotated, Any

import typer

from cli.output import console, entries
from cli.params import Entry, argument, option, switch
from cli.recording import record
from cli.registry import ON_LATER_ENTRIES, command
from cli.table import Answer, Table
from ledger import requests
from ledger.domain.errors import Refusal
from ledger.mechanics.sheets.bookkeeping import Verb
from projections.entries.narrator import Narrator

Why = Annotated[str, option("--why", "TEXT", "The reason, for the log.")]
EntryOrWho = Annotated[str, argument("ENTRY", "An entry's number, last, or a character's name.", "who")]

CORRECTING = f"secret open force {ON_LATER_ENTRIES} dry_run sure json"


@command("undo", "Put right", flags=CORRECTING)
def undo(
    table: Table,
    entry: Annotated[
        str | None, argument("[ENTRY]", "Its number, without the #; a run, as 6-8; scene, session or s2.")
    ] = None,
    why: Why = "",
) -> Answer:
    """Take back an entry, or a run of them as one. Repeat it to walk further back.

    With no entry it is the latest that stands, and a terminal's shell shows that and asks. If later entries
    rest on it, --replay works them out again, --cascade takes them back too and --force keeps them as played.

    Example: pbta undo --why "wrong character"
    """
    if entry is None and table.can_ask and not (table.choose or table.flags.dry_run):
        entry = _confirmed(table, why)
    elif (
        entry
        and not entry.lstrip("#").isdigit()
        and entry != "last"
        and table.can_ask
        and not (table.flags.dry_run or table.flags.replay)
    ):
        console.say(list(record(table, requests.Undo(entry, why), dry_run=True).lines)[:-1])
        if not typer.confirm("Take all that back?"):
            raise Refusal("declined", "Nothing was undone.", "For one entry, give its number: pbta undo 4")
    return record(table, requests.Undo(entry, why))


def _confirmed(table: Table, why: str) -> str:
    """A shell drops `#4` as a comment, so a bare `undo` there may have been meant for another entry."""
    rehearsal = record(table, requests.Undo(None, why), dry_run=True)
    console.say(entries.in_log(Narrator(table.view).account(table.view.entry(rehearsal.data["on"]))))
    if not typer.confirm("Take that back?"):
        raise Refusal("declined", "Nothing was undone.", "For another entry, leave out the #: pbta undo 4")
    return str(rehearsal.data["on"])


@command("redo", "Put right", flags="secret force dry_run json")
def redo() -> requests.Redo:
    """Reverse the latest undo.

    Example: pbta undo && pbta redo
    """
    return requests.Redo()


def _flags_of_other_commands() -> dict[str, Any]:
    from cli.commands import fix_flags  # it loads every recording command, which only `fix` needs

    return fix_flags.parameters()


@command("fix", "Put right", flags=CORRECTING, more=_flags_of_other_commands)
def fix(
    table: Table,
    entry: Entry,
    verb: Annotated[
        Verb | None, option("--verb", "VERB", "What it really was: mark, clear, gain or spend.")
    ] = None,
    why: Why = "",
    **values: Any,
) -> Answer:
    """Correct any part of an entry, under the sheet and rules of its time.

    It takes every flag of the entry's own command, and a flag for each of its arguments. --amount and --text
    stand for its main number and its main words. A repeatable flag replaces the whole list, but --set
    changes only the values named. `none` takes away a list, a name or a number, and "" any words. The dice
    stay as they were unless --dice gives others. Entries that rest on the old result are treated as for
    `undo`.

    Example: pbta fix last --dice 5,4 --why "misread a die"
    """
    from cli.commands import fix_flags
    from ledger.resolving.fixing import fixed_entry, kinds_in

    target = fixed_entry(table.view, entry)
    changes = fix_flags.changes(kinds_in(target.command), values) | ({"verb": verb} if verb else {})
    return record(table, requests.Fix(target.number, changes, why))


@command("reveal", "Put right", flags="secret open force dry_run json")
def reveal(
    entry: EntryOrWho,
    everything: Annotated[
        bool, switch("--all", "With a name: their description, numbers and notes too.")
    ] = False,
) -> requests.Reveal:
    """Let the players see a secret entry or prep, or know a hidden character's name.

    Example: pbta note "The well is dry" --secret && pbta reveal last
    """
    return requests.Reveal(entry, everything)


@command("hide", "Put right", flags=f"secret force {ON_LATER_ENTRIES} dry_run json")
def hide(entry: EntryOrWho) -> requests.Hide:
    """Make an entry secret, or hide a character.

    Example: pbta hide Ogre
    """
    return requests.Hide(entry)
