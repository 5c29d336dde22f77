"""The log, the roll audit, and luck."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Annotated, Literal

from cli.filters import read_filter
from cli.output import entries as render
from cli.output import reports
from cli.params import Entry, Sessions, argument, option, switch
from cli.registry import reads
from cli.table import Answer, Table
from ledger.domain import limits
from projections import luck as chance
from projections.entries.account import Account
from projections.entries.narrator import Narrator
from projections.index import history
from projections.sheets.choices import choice_view

_SCREENFUL = 30

MoveName = Annotated[str | None, option("--move", "MOVE", "Only this move.", "move")]
Someone = Annotated[str | None, argument("[WHO]", "Only this character.", "who")]


def _listing(described: Callable[[], None], *, rolls_only: bool) -> Callable[..., Answer]:
    """Return a command with the log's filters, and the help of `described`."""

    def listing(
        table: Table,
        who: Someone = None,
        named: Annotated[str | None, option("--who", "WHO", "The same as WHO.", "who")] = None,
        move: MoveName = None,
        sessions: Sessions = None,
        band: Annotated[str | None, option("--band", "BAND", "6- (or miss), 7-9, 10+ or 12+.")] = None,
        kind: Annotated[
            str | None, option("--kind", "KIND", "Such as note, harm, fix or secret; or a field, such as xp.")
        ] = None,
        since: Annotated[str | None, option("--since", "DATE", "On or after this day: 2026-03-14.")] = None,
        until: Annotated[str | None, option("--until", "DATE", "On or before this day.")] = None,
        text: Annotated[str, option("--text", "TEXT", "Only entries with these words.")] = "",
        count: Annotated[int | None, option("--last -n", "N", "Only the last N.")] = None,
        everything: Annotated[
            bool, switch("--all", f"At a terminal, more than the last {_SCREENFUL}.")
        ] = False,
    ) -> Answer:
        wanted = read_filter(table.state(), who or named, move, sessions, band, kind, since, until, text)
        clipped = count is None and not everything and not table.flags.json and sys.stdout.isatty()
        count = _SCREENFUL if clipped else count
        last = None if count is None else max(limits.number(count), 0)
        views = history.log(table.view, wanted, rolls_only=rolls_only, last=last)
        return Answer(
            (view.data() for view in views),
            _lines(views, render.in_audit if rolls_only else render.in_log, clipped),
        )

    listing.__doc__ = described.__doc__
    return listing


def _lines(
    views: Iterable[Account], draw: Callable[[Account], Iterator[str]], clipped: bool
) -> Iterator[str]:
    shown = 0
    for view in views:
        shown += 1
        yield from draw(view)
    if not shown:
        yield "Nothing matches."
    elif clipped and shown == _SCREENFUL:
        yield f"Those are the last {_SCREENFUL}: add --all for everything."


@reads("log", "Audit", 1)
@partial(_listing, rolls_only=False)
def log() -> None:
    """Read the history, corrections and all.

    Example: pbta log Bryn --session 1 --kind harm
    """


@reads("rolls", "Audit", 2)
@partial(_listing, rolls_only=True)
def rolls() -> None:
    """Audit the rolls of moves and on tables, undone ones included.

    Example: pbta rolls --move fight --band 7-9
    """


@reads("show", "Audit", 3)
def show(table: Table, entry: Entry) -> Answer:
    """Show one entry in full, as it now stands.

    Example: pbta show last
    """
    narrator, number = Narrator(table.view), table.view.find(entry)
    view = narrator.account(table.view.entry(number))
    lines = list(render.in_full(view))
    if choice := narrator.state.choices.get(number):
        lines += render.choice(choice_view(narrator.state, choice))
    return Answer(view.data(), lines)


@reads("luck", "Audit", 6)
def luck(
    table: Table,
    who: Someone = None,
    move: MoveName = None,
    sessions: Sessions = None,
    by: Annotated[
        Literal["character", "move", "session"] | None,
        option("--by", "GROUP", "Break it down by character, move or session."),
    ] = None,
) -> Answer:
    """Are my dice cursed? Results against the exact odds, and an answer for each PC.

    Example: pbta luck --by character
    """
    wanted = read_filter(table.state(), who, move, sessions)
    found = chance.luck(table.view, wanted, by or "")
    return Answer(found, reports.luck(found, table.state().name(wanted.who) if who else ""))
