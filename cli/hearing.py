"""Following a line: its readings are tried in turn, and the first that fits is what it means."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from cli import app
from cli.doubts import Doubt
from cli.grammar.readings import readings, rereadings
from cli.grammar.trouble import Unplaced
from cli.performing import doubt_in, perform, request_of
from cli.reading import Reading, is_a_misfit, spelt
from cli.table import Answer, Flags, Table
from cli.usage import Misuse
from ledger.decide import Decision
from ledger.errors import LedgerError, Refusal
from projections import offers

T = TypeVar("T")

_LISTED = 6


class Tried(NamedTuple):
    """`decision` is that of its first command, with dice that mean nothing, where the rules allow one."""

    reading: Reading
    decision: Decision | None
    doubt: Doubt | None = None


def hear(table: Table, line: str, vetted: Callable[[Reading], Reading] = lambda same: same) -> Answer | None:
    """Carry out a tidied line. `vetted` may refuse a reading, or add to it."""
    return _follow(table, readings(line, table.view), lambda reading: perform(table, vetted(reading)))


def hear_again(table: Table, words: Sequence[str], failure: LedgerError) -> Answer | None:
    """For a shell's command that didn't fit as it stood."""
    try:
        view = table.campaign.view()
    except LedgerError:
        raise failure from None
    try:
        tiers = rereadings(words, view, is_malformed=isinstance(failure, Misuse))
        return _follow(table, tiers, lambda reading: perform(table, reading), failure)
    except Refusal as refusal:
        if isinstance(refusal, Unplaced) or refusal.code == "stray-flag":  # the command knows its own flags
            raise failure from None
        raise


def preview(table: Table, line: str) -> Tried:
    """How a line would be read. It records nothing and asks nothing."""
    choose = table.choose
    table.choose = None
    table.flags = Flags()
    try:
        tried = _follow(table, readings(line, table.view), lambda reading: _tried(table, reading))
        asked = [request_of(table, command) for command in tried.reading.commands]
        return tried._replace(doubt=doubt_in(table, tried.reading, asked))
    finally:
        table.choose = choose
        table.flags = Flags()


def _follow(
    table: Table,
    tiers: Iterable[list[Reading]],
    attempt: Callable[[Reading], T],
    failure: LedgerError | None = None,
) -> T:
    try:
        for tied in tiers:
            try:
                return attempt(_the_one(table, tied))
            except LedgerError as error:
                if not is_a_misfit(error):
                    raise
                if failure is None or isinstance(failure, Misuse) or tied[0].style == "plain":
                    failure = error
    except Unplaced as unplaced:
        if failure is None or (isinstance(failure, Misuse) and unplaced.is_telling):
            raise
    assert failure, "a line has a reading, or a word that can't be placed"
    raise failure


def _the_one(table: Table, tied: list[Reading]) -> Reading:
    fitting = [reading for reading in tied if _fits(table, reading)] if tied[1:] else tied
    if len(fitting) < 2:
        return (fitting or tied)[0]
    listed = [spelt(reading.commands) for reading in fitting[:_LISTED]]
    if table.choose:
        return fitting[table.choose("That can be read in more than one way.", listed)]
    hints = (f"either  {listed[0]}", *(f"    or  {text}" for text in listed[1:]))
    raise Refusal("two-readings", "That can be read in more than one way.", *hints, readings=tuple(listed))


def _fits(table: Table, reading: Reading) -> bool:
    with suppress(LedgerError):
        return bool(_tried(table, reading))
    return False


def _tried(table: Table, reading: Reading) -> Tried:
    """Raises only if the words don't fit. Whether the rules allow it is found out when it is recorded."""
    for command in reading.commands:
        app.check(table, command)
    request = request_of(table, reading.commands[0])
    try:
        if request is None or table.flags.after:
            return Tried(reading, None)
        return Tried(reading, offers.trial(table.view, request, force=True))
    except Refusal as refusal:
        if is_a_misfit(refusal):
            raise
        return Tried(reading, None)
