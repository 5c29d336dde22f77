"""Offering to start a session when play begins without one, since the GM's notes would then be prep."""

from contextlib import suppress

import typer

from cli.table import Table
from ledger import requests
from ledger.domain.errors import Refusal
from ledger.mechanics.moves.commands import find_move
from ledger.requests import Request
from projections.table import reminders


def wants_a_session(table: Table, request: Request) -> bool:
    """Ask, if this is the first roll outside a session."""
    steps = request.steps if isinstance(request, requests.Several) else [request]
    move = next((step.move for step in steps if isinstance(step, requests.Move)), None)
    if move is None or not _is_a_first_roll(table, move):
        return False
    if table.choose:
        return table.choose(reminders.NO_SESSION, ("Start a session, and roll", "Roll between sessions")) == 0
    return typer.confirm(f"{reminders.NO_SESSION}\nStart one?", default=True)


def _is_a_first_roll(table: Table, typed: str) -> bool:
    state = table.view.state()
    with suppress(Refusal):  # the roll itself is about to be refused
        return reminders.is_a_first_roll(state, state.rules.move(find_move(state.rules, typed)))
    return False
