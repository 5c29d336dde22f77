"""Settling what a line in doubt means. Whoever can be asked is asked, and anywhere else it is refused."""

from collections.abc import Iterator, Sequence

from cli import app
from cli.output import remedies
from cli.prompt.doubts.asking import doubters
from cli.prompt.doubts.questions import Meaning, Question, question_about
from cli.prompt.reader.readings import readings
from cli.prompt.reading import Command, Commands, spelt
from cli.table import Table
from ledger.domain.errors import LedgerError, Refusal
from projections.words import wording


def settle(table: Table, question: Question) -> Commands:
    """Return the commands of the meaning that is chosen."""
    choose = table.choose
    if not choose and table.can_ask:
        from cli.prompt.play.choosing import choose
    if not choose:
        raise _refusal(table, question)
    answers = (table.describe or _as_typed)(question.meanings)
    return question.meanings[choose(question.why, answers)].commands


def _as_typed(meanings: Sequence[Meaning]) -> list[str]:
    return [wording.aside(spelt(meaning.commands), meaning.label) for meaning in meanings]


def _refusal(table: Table, question: Question) -> Refusal:
    lines = [sure_lines(table, meaning.commands) for meaning in question.meanings]
    return Refusal(
        "in-doubt",
        "{why} Say which you mean." if question.meanings[1:] else "{why} Say so if you mean this.",
        *_listed(question.meanings, lines),
        why=question.why,
        readings=[{"commands": list(commands)} for commands in lines],
    )


def _listed(meanings: list[Meaning], lines: list[tuple[str, ...]]) -> Iterator[str]:
    for place, (meaning, (first, *rest)) in enumerate(zip(meanings, lines, strict=True)):
        lead = "or" if place else "either" if lines[1:] else "perhaps"
        yield f"{wording.aside(lead, meaning.label)}: {remedies.PROGRAM} {first}"
        yield from (f"  and then: {remedies.PROGRAM} {line}" for line in rest)


def sure_lines(table: Table, commands: Commands) -> tuple[str, ...]:
    """A line for each command that is never in doubt, at a prompt or in a shell."""
    return tuple(
        spelt([app.with_flags(command, ["--sure"] if _needs_the_flag(table, command, place) else [])])
        for place, command in enumerate(commands)
    )


def _needs_the_flag(table: Table, command: Command, place: int) -> bool:
    """It is found by reading the line back. What a later line will meet can't be seen from here."""
    if "--sure" in command or not app.takes(app.name_of(command), "sure"):
        return False
    try:
        if place and type(app.request_of(table, command)) in doubters:
            return True
        tied = next(readings(spelt([command]), table))
        is_itself = app.request_of(table, tied[0].commands[0]) == app.request_of(table, command)
        return not is_itself or question_about(table, tied) is not None
    except LedgerError:
        return True
