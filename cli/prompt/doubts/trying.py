"""Trying a reading out, without recording it."""

from contextlib import suppress

from cli import app
from cli.prompt.reading import Reading, is_a_misfit
from cli.table import Table
from ledger.domain.decide import Decision
from ledger.domain.errors import LedgerError, Refusal
from projections.table import offers


def trial(table: Table, reading: Reading) -> Decision | None:
    """Return the decision of its first command, with dice that mean nothing, where the rules allow one.

    Raises only if the words don't fit. Whether the rules allow it is found out when it is recorded.
    """
    for command in reading.commands:
        app.check(table, command)
    request = app.request_of(table, reading.commands[0])
    try:
        return offers.trial(table.view, request, force=True) if request and not table.flags.after else None
    except Refusal as refusal:
        if is_a_misfit(refusal):
            raise
        return None


def fitting(table: Table, tied: list[Reading]) -> list[Reading]:
    """Return the readings whose words fit; or else the first, to be refused."""

    def fits(reading: Reading) -> bool:
        with suppress(LedgerError):
            trial(table, reading)
            return True
        return False

    return (list(filter(fits, tied)) if tied[1:] else []) or tied[:1]
