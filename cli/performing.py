"""Carrying out one reading of a line, and asking first where it is doubtful."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from cli import app, usage
from cli.doubts import Asked, Doubt, doubt_about
from cli.reading import Command, Commands, Reading, spelt
from cli.recording import afterwords, record
from cli.table import Answer, Flags, Table
from ledger import commands as c
from ledger import requests, seats
from ledger.errors import Notice, Refusal
from ledger.requests import Request
from projections import wording


class _Labelled(NamedTuple):
    commands: Commands
    label: str

    def __str__(self) -> str:
        return wording.aside(spelt(self.commands), self.label)


def request_of(table: Table, command: Command) -> Request | None:
    """What the command would ask for, if it does nothing else."""
    if not app.only_asks(app.name_of(command)) or usage.asks_for_help(command):
        return None
    outcome = app.invoke(table, command)
    return outcome if isinstance(outcome, Request) else None


def perform(table: Table, reading: Reading, asked: Sequence[Request | None] = ()) -> Answer | None:
    """`asked` are the requests of its commands, if they are known already."""
    asked = asked or [request_of(table, command) for command in reading.commands]
    notices = [_passed_over(reading.passed)] if reading.passed else []
    commands = reading.commands
    if doubt := doubt_in(table, reading, asked):
        readings = [_Labelled(commands, doubt.labels[0]), _Labelled(doubt.instead, doubt.labels[1])]
        if doubt.likelier and (
            reading.style == "plain" or isinstance(asked[0], requests.Time | requests.Dice)
        ):
            readings.reverse()
        if table.choose:
            commands = readings[table.choose(doubt.why, list(map(str, readings)))].commands
        else:
            commands = readings[0].commands
            advice = (
                f"Read as: {readings[0]}. If that is wrong, undo it and type: {spelt(readings[1].commands)}"
            )
            notices.append(Notice(doubt.code, "{why}", advice, why=doubt.why))
    if commands != reading.commands:
        asked = [request_of(table, command) for command in commands]
    return _carry_out(table, commands, asked, notices)


def _passed_over(words: Sequence[str]) -> Notice:
    return Notice("passed-over", "Passed over: {words}.", words=" ".join(words))


def doubt_in(table: Table, reading: Reading, asked: Sequence[Request | None]) -> Doubt | None:
    """The first there is, with the whole line as it would otherwise be read."""
    if reading.rival:
        return Doubt("That can be read in two ways.", reading.rival)
    if table.quiet or table.flags.after:
        return None
    commands, flags = reading.commands, table.flags
    for index, (command, request) in enumerate(zip(commands, asked, strict=True)):
        doubt = request and doubt_about(request, Asked(command, reading.style, table.view, flags.secret))
        if doubt:
            instead = tuple(_with_flags(other, flags) for other in doubt.instead)
            return doubt._replace(instead=(*commands[:index], *instead, *commands[index + 1 :]))
    return None


def _with_flags(command: Command, flags: Flags) -> Command:
    given = (f"--{flag}" for flag in ("secret", "force", "json") if getattr(flags, flag))
    return app.with_flags(command, [flag for flag in given if flag not in command])


def _carry_out(
    table: Table, commands: Commands, asked: Sequence[Request | None], notices: Sequence[Notice]
) -> Answer | None:
    if len(commands) == 1:
        return _one(table, commands[0], asked[0], notices)

    def one_by_one() -> Answer:
        answers = [
            _one(table, command, None, notices if command is commands[-1] else ()) for command in commands
        ]
        *earlier, last = filter(None, answers)
        lines = list(chain.from_iterable(answer.lines for answer in (*earlier, last)))
        return Answer(last.data | {"earlier": [answer.data for answer in earlier]}, lines)

    if steps := _as_one_entry(asked):
        try:
            return record(table, requests.Several(steps), notices=notices)
        except Refusal as refusal:
            if refusal.code != "one-each":
                raise
    if not table.seat.is_gm:  # a later refusal would take back what they had seen of an earlier entry
        raise seats.one_at_a_time()
    return table.campaign.transaction(one_by_one)


def _one(table: Table, command: Command, request: Request | None, notices: Sequence[Notice]) -> Answer | None:
    outcome = request or app.invoke(table, command)
    if not isinstance(outcome, Request):
        return outcome
    answer, afterword = record(table, outcome, notices=notices), afterwords.get(type(outcome))
    return afterword(table, answer) if afterword else answer


def _as_one_entry(asked: Sequence[Request | None]) -> list[Request]:
    """An entry has one throw of the dice, so that each can be audited and fixed by its number."""
    steps = [request for request in asked if request and issubclass(request.command, c.Step)]
    throws = sum(
        isinstance(step, requests.Move | requests.Hit)
        or (isinstance(step, requests.Harm) and "d" in str(step.amount))
        for step in steps
    )
    return steps if len(steps) == len(asked) and throws < 2 else []
