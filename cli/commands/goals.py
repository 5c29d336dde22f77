"""Downtime goals."""

from typing import Annotated

from cli.params import Who, argument, option, reads, records, switch
from cli.recording import record
from cli.render.entries import INDENT
from cli.render.layout import styled, wrap
from cli.render.sheets import goal_tree
from cli.table import Answer, Table
from ledger import commands
from projections.goals import find_goal, goals

Path = Annotated[str, argument("1.2", "A goal's number, or a requirement's.")]
AnyOne = Annotated[bool, switch("--any", 'Join them with "or": any one will do.')]


def _with_tree(table: Table, command: commands.AddGoal | commands.AddNeeds | commands.MeetNeed) -> Answer:
    answer = record(table, command)
    if table.quiet:
        return answer
    state = table.view.state()
    goal = find_goal(state, getattr(command, "goal", None) or f"@{answer.data['entry']}")
    lines = [
        f"#{answer.data['entry']:<3} {goal.who} · goal {goal.number}" + "   [secret]" * table.flags.secret,
        *(INDENT + line for line in goal_tree(goal)),
    ]
    for ruling in table.view.entry(answer.data["entry"]).rulings:
        lines += styled(wrap(f"Ruling: {ruling}", INDENT + "! "), "warn")
    return Answer(answer.data | {"goal": int(goal.number)}, lines)


@records
def add(
    table: Table,
    who: Who,
    title: Annotated[str, argument("TITLE", "What they want to achieve.")],
    needs: Annotated[list[str] | None, option("--need", "TEXT", "A requirement; give 1 to 4.")] = None,
    any_one: AnyOne = False,
) -> Answer:
    """Set a goal, with its requirements.

    Example: pbta goal add Ila "Found a school" --need "A roof" --need "Pupils"
    """
    return _with_tree(table, commands.AddGoal(who, title, tuple(needs or ()), any_one))


@records
def need(
    table: Table,
    path: Path,
    texts: Annotated[list[str], argument("TEXT...", "Its parts, each in quotes.")],
    any_one: AnyOne = False,
) -> Answer:
    """Break a requirement into parts, or add one to a goal.

    Example: pbta goal need 1.2 "Buy it" "Quarry it" --any
    """
    return _with_tree(table, commands.AddNeeds(path, tuple(texts), any_one))


@records
def done(table: Table, path: Path) -> Answer:
    """Mark a requirement met in play, without a roll.

    Example: pbta goal done 1.1
    """
    return _with_tree(table, commands.MeetNeed(path))


@records
def drop(table: Table, number: Annotated[str, argument("GOAL", "The goal's number.")]) -> Answer:
    """Give up a goal.

    Example: pbta goal drop 1
    """
    return record(table, commands.DropGoal(number))


@reads
def show(
    table: Table,
    number: Annotated[str | None, argument("[GOAL]", "Its number or title; all if left out.")] = None,
) -> Answer:
    """Draw a goal's tree.

    Example: pbta goal show 1
    """
    if number:
        goal = find_goal(table.state(), number)
        return Answer(goal, goal_tree(goal))
    every = goals(table.state())
    return Answer(
        every, [line for goal in every for line in goal_tree(goal)] or ["No goals yet: pbta goal add"]
    )
