"""A line of the prompt, from a browser or a bot."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple
from zlib import crc32

from typer import Context

from cli import app, registry, usage
from cli.prompt import completion
from cli.prompt.interpret import interpret
from cli.prompt.play import examples, hints
from cli.prompt.reader.words import tidy
from cli.prompt.reading import Command, Reading
from cli.recording import answer_for
from cli.table import Chooser, Table
from cli.web import meanings
from ledger.application import Campaign
from ledger.domain.errors import Forbidden, LedgerError, Refusal
from ledger.domain.seats import Seat
from ledger.resolving import seats
from projections.table.answer import Answer

_NAMING_FILES = (*registry.NOT_IN_SCRIPTS, "ruleset check", "ruleset adopt")
_CORRECTING_OTHERS = ("fix", "hide", "reveal", "redo")
_OFFERED = 8
_SALT = token_hex()


class Question(Exception):
    """A line waits for an answer. `answers` holds each one's words, under the token that gives it."""

    def __init__(self, text: str, answers: dict[str, str]) -> None:
        self.text = text
        self.answers = answers


def answering(given: Sequence[str]) -> Chooser:
    """Return a chooser that takes its answers from these tokens, and asks where none fits.

    A token fits only the question that was shown, so one that has changed since is asked again.
    """

    def choose(question: str, answers: Sequence[str]) -> int:
        shown = crc32(ascii((question, list(answers))).encode())
        tokens = [f"{shown}-{place}" for place in range(len(answers))]
        for place, token in enumerate(tokens):
            if token in given:
                return place
        raise Question(question, dict(zip(tokens, answers, strict=True)))

    return choose


@contextmanager
def steady_dice(campaign: Campaign, line: str) -> Iterator[None]:
    """Have a line's dice fall the same way until something is recorded. Each answer runs it afresh."""
    usual = campaign.roller
    campaign.roller = partial(Random(f"{_SALT} {campaign.recorder.head.number} {line}").randint, 1)
    try:
        yield
    finally:
        campaign.roller = usual


def _records_nothing() -> Refusal:
    return Refusal("not-a-recording", "That line records nothing.", "Say who does what.")


class _HelpWanted(Exception):
    """The command would print it, where nobody would see."""

    def __init__(self, name: str) -> None:
        self.name = name


def _names_a_file(command: Command) -> bool:
    """`rules --game` takes a file too, but a built-in game's name has only letters, spaces and hyphens."""
    name = app.name_of(command)
    if name != "rules":
        return name in _NAMING_FILES
    return not re.fullmatch(r"[\w -]*", app.parsed(command).value("--game"))


def _vet(command: Command, seat: Seat, *, may_look: bool) -> None:
    name = app.name_of(command)
    if _names_a_file(command):
        raise Forbidden("names-a-file", "That works on files, which a browser may not.", "Use a terminal.")
    if name in _CORRECTING_OTHERS and not seat.is_gm:
        raise seats.forbidden()
    if usage.asks_for_help(command):
        raise _HelpWanted(name) if may_look else _records_nothing()
    if not may_look and name in registry.COMMANDS and not app.takes(name, "secret"):
        raise _records_nothing()


def _with(flags: Sequence[str], command: Command) -> Command:
    taken = (f"--{flag}" for flag in flags if app.takes(app.name_of(command), flag))
    return app.with_flags(command, [flag for flag in taken if flag not in command])


class Followed(NamedTuple):
    """What came of a line: `data` for a bot, and the answer to each entry, or else the `lines` of a look."""

    data: Any
    lines: list[str]
    answers: Sequence[Answer] = ()


def follow(
    campaign: Campaign,
    seat: Seat,
    line: str,
    key: str,
    choose: Chooser | None = None,
    flags: Sequence[str] = (),
) -> Followed:
    """Carry out a line from a browser or a bot, with these further flags wherever they are taken.

    With no one to `choose` between its readings, a line in doubt is refused. A seat's own line, which can,
    may ask a question too, and the GM's may give any command that looks.
    """
    may_look = seat.is_gm and choose is not None
    line = tidy(line)

    answered: list[Reading] = []

    def vetted(reading: Reading) -> Reading:
        answered[:] = [reading] if choose and reading.only_looks and not reading.is_exact else []
        for command in reading.commands:
            _vet(command, seat, may_look=may_look or bool(answered))
        return (
            reading._replace(commands=tuple(_with(flags, one) for one in reading.commands))
            if flags
            else reading
        )

    def work() -> Followed:
        table, head = Table.seated(campaign, seat, key), campaign.recorder.head.number
        table.choose, table.describe = choose, partial(meanings.described, table)
        if key and (earlier := campaign.recorded_under(key, seat)):
            return Followed(answer_for(table, earlier).data, [], list(table.answers.values()))
        with steady_dice(campaign, line) if may_look else nullcontext():
            answer = interpret(table, line, vetted) if line else None
        if answer is None or (campaign.recorder.head.number == head and not (may_look or answered)):
            raise _records_nothing()
        kept = [one for number, one in table.answers.items() if number <= campaign.recorder.head.number]
        return Followed(answer.data, list(answer.lines), kept)

    if may_look and line.lower() in ("help", "?"):
        return Followed(None, examples.help_for(campaign.view().state())[:-2])
    try:
        return campaign.transaction(work)
    except _HelpWanted as wanted:
        command = app.command(wanted.name)
        return Followed(None, command.get_help(Context(command, info_name=wanted.name)).split("\n"))


def hint(campaign: Campaign, seat: Seat, line: str) -> dict[str, list[str]]:
    """Return how the line reads so far, and the words that could finish it."""
    table = Table.seated(campaign, seat)
    before, _, typed = line.rpartition(" ")
    words: list[str] = []
    with suppress(LedgerError):
        words = completion.for_prompt(table, before, typed) if line else []
    return {"reading": hints.reading(table, line), "words": words[:_OFFERED]}
