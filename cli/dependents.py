"""The later entries that a change disturbs: naming them, and asking for what their replay needs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import typer

from cli.output import console, remedies
from cli.output.layout import wrap
from cli.table import Table
from ledger.domain import limits
from ledger.domain.errors import Refusal
from ledger.history.corrections.plan import RestsOn
from projections.entries.narrator import Narrator
from projections.table.answer import LISTED

T = TypeVar("T")
Thrown = tuple[tuple[int, str], ...]


def read_thrown(typed: Iterable[str]) -> Thrown:
    """Return the entry and the faces in each of some words such as `15=4,3`."""
    pairs = [words.partition("=") for words in typed]
    for entry, _, faces in pairs:
        if not faces:
            template, advice = "--thrown {typed} has no dice.", "Write it like --thrown 15=4,3"
            raise Refusal("no-value", template, advice, typed=entry)
    return tuple((limits.integer(entry.lstrip("#"), "--thrown"), faces) for entry, _, faces in pairs)


def asking_for_dice(table: Table, attempt: Callable[[Thrown], T]) -> T:
    """Return what an attempt does, once whoever is at the terminal has given any dice that it lacks."""
    dice = read_thrown(table.flags.thrown or ())
    while True:
        with naming_dependents(table):
            try:
                return attempt(dice)
            except RestsOn as refusal:
                if not (table.can_ask and refusal.lacking_dice):
                    raise
                lacking = refusal.lacking_dice[0]
                headline = Narrator(table.campaign.view()).account(lacking.current).headline
                console.say(wrap(f"#{lacking.current.number} {headline}: {lacking.reason.message}"))
                if not (faces := typer.prompt("What do the dice show?", "", show_default=False).strip()):
                    raise
                dice += ((lacking.current.number, faces),)


def confirm_replay(table: Table, lines: Iterable[str]) -> bool:
    """Show what a replay would change, and refuse unless it is wanted. Say whether it was printed."""
    preview = ["With the replay, this would be recorded:", *lines]
    if table.can_ask:
        console.say(preview)
        if not typer.confirm("Record it?"):
            raise Refusal("declined", "Nothing was recorded.", "Run it again to replay them.")
    elif table.choose:
        table.choose("\n".join(preview), ["Record it"])
    return table.can_ask


@contextmanager
def naming_dependents(table: Table) -> Iterator[None]:
    """Put the entries that rest on a change into words, if it is refused for them."""
    try:
        yield
    except RestsOn as refusal:
        raise _explained(Narrator(table.campaign.view(), marks_secrets=False), refusal) from None
    except Refusal as refusal:
        if table.flags.after:
            refusal.remedies = remedies.in_the_past(refusal, table.flags.after)
        raise


def _template(refusal: RestsOn, is_one: bool) -> str:
    change = {
        "place": "Can't put that after #{number} ({headline})",
        "undo-a-run": "Can't undo the run from #{number} ({headline})",
    }.get(refusal.change, "Can't {change} #{number} ({headline})")
    if refusal.is_a_replay:
        return f"{change}: {{resting}} can't be worked out again."
    if refusal.change == "place":
        return f"{change}: it would disturb {{resting}}."
    return f"{change}: {{resting}} {'rests' if is_one else 'rest'} on it."


def _explained(narrator: Narrator, refusal: RestsOn) -> Refusal:
    number, listed = refusal.entry, refusal.dependents[:LISTED]
    is_one = len(refusal.dependents) == 1
    them, those = ("it", "that") if is_one else ("them", "those")
    resting = ", ".join(f"#{dependent.current.number}" for dependent in listed)
    if more := len(refusal.dependents) - len(listed):
        resting += f" and {more} more"
    is_whole = refusal.change == "undo" and not refusal.is_a_replay
    again = f"pbta undo {number}" if is_whole else "the same command, with"
    lacking = [(one.current.number, one.reason.facts["dice"]) for one in refusal.lacking_dice[:LISTED]]
    return Refusal(
        refusal.code,
        _template(refusal, is_one),
        *(f"#{d.current.number} {narrator.account(d.current).headline}: {d.reason.message}" for d in listed),
        *([] if refusal.is_a_replay else [f"work {them} out again, with the same dice:  {again} --replay"]),
        *(f"give the {dice} for #{entry}:  {again} --thrown {entry}=FACES" for entry, dice in lacking),
        f"take {those} back too:  {again} --cascade",
        f"keep {them} as played:  {again} --force",
        change=refusal.change,
        number=number,
        headline=narrator.account(narrator.timeline.entry(number)).headline,
        resting=resting,
        is_a_replay=refusal.is_a_replay,
        lacking_dice=lacking,
    )
