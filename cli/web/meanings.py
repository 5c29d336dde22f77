"""What each meaning of a line in doubt would record, in the words of the story."""

from collections.abc import Sequence
from contextlib import suppress

from cli import app
from cli.prompt.doubts.questions import Meaning
from cli.prompt.reading import Command, spelt
from cli.table import Table
from ledger.dice.throws import Roller
from ledger.domain.errors import LedgerError
from ledger.requests import Request
from projections.entries.narrator import Narrator
from projections.table import offers
from projections.words import wording


def described(table: Table, meanings: Sequence[Meaning]) -> list[str]:
    """Return the words for each meaning's button. Any that would read alike have their commands too."""
    told = [
        wording.aside("; then ".join(_told(table, command) for command in one.commands), _label(one))
        for one in meanings
    ]
    return [
        wording.aside(words, spelt(one.commands)) if told.count(words) > 1 else words
        for words, one in zip(told, meanings, strict=True)
    ]


def _label(meaning: Meaning) -> str:
    is_secret = any("--secret" in app.parsed(command).switches for command in meaning.commands)
    return wording.joined(", ", meaning.label, "in secret" * (is_secret and "in secret" not in meaning.label))


def _told(table: Table, command: Command) -> str:
    """It says only what holds however the program's dice fall. What can't be tried here stays as typed."""
    with suppress(LedgerError):
        if (request := app.request_of(table, command)) and not app.parsed(command).value("--after"):
            low, high = _parts(table, request, lambda sides: 1), _parts(table, request, lambda sides: sides)
            if low and low[0] == high[0]:
                more = low[1:] if low == high else ["the program rolls"]
                return wording.joined(": ", low[0], "; ".join(more))
    return wording.capital(spelt([command]))


def _parts(table: Table, request: Request, roller: Roller) -> list[str]:
    """The headline, and then the rest; or nothing, for a correction."""
    if not (decision := offers.trial(table.view, request, force=True, roller=roller)):
        return []
    account = Narrator(table.view, marks_secrets=False).told(table.view.head + 1, decision.events)
    headline = f"Note “{account.text}”" if account.headline == account.text else account.headline
    return [headline, *account.particulars()]
