"""Changing a sheet by hand."""

from typing import Annotated

from cli.params import FieldName, Who, argument, option, records
from cli.recording import record
from cli.table import Answer, Table
from ledger import commands

Amount = Annotated[int | None, argument("[N]", "How many; 1 if left out.")]
Reason = Annotated[str, option("--for", "TEXT", "Why: your words, or a question, use or key by its number.")]


@records
def mark(table: Table, who: Who, field: FieldName, amount: Amount = None, reason: Reason = "") -> Answer:
    """Mark XP, a condition or any boxes.

    Example: pbta mark Ila scared
    """
    return record(table, commands.Change("mark", who, field, amount, reason))


@records
def clear(
    table: Table,
    who: Who,
    field: FieldName,
    amount: Annotated[int | None, argument("[N]", "How many; all of them if left out.")] = None,
    reason: Reason = "",
) -> Answer:
    """Clear marks, a hold or a bonus.

    Example: pbta clear Bryn roughed-up 1
    """
    return record(table, commands.Change("clear", who, field, amount, reason))


@records
def gain(table: Table, who: Who, field: FieldName, amount: Amount = None, reason: Reason = "") -> Answer:
    """Add to a counter, a hold or a bonus.

    Example: pbta gain Bryn wealth 3 --for "the bounty"
    """
    return record(table, commands.Change("gain", who, field, amount, reason))


@records
def spend(table: Table, who: Who, field: FieldName, amount: Amount = None, reason: Reason = "") -> Answer:
    """Spend from a counter or a hold.

    Example: pbta spend Bryn supplies
    """
    return record(table, commands.Change("spend", who, field, amount, reason))


@records
def set_field(
    table: Table,
    who: Who,
    field: FieldName,
    value: Annotated[str, argument("VALUE", "A number, or one of the field's words.")],
) -> Answer:
    """Set a field outright.

    Example: pbta set Bryn forward -2
    """
    return record(table, commands.Set(who, field, value))


@records
def give(
    table: Table,
    who: Annotated[str, argument("FROM", "Who gives.", "who")],
    target: Annotated[str, argument("TO", "Who gets it.", "who")],
    field: FieldName,
    amount: Amount = None,
) -> Answer:
    """Pass something from one sheet to another.

    Example: pbta give Bryn Ila wealth 2
    """
    return record(table, commands.Give(who, target, field, 1 if amount is None else amount))


@records
def tick(
    table: Table,
    clock: Annotated[str, argument("CLOCK", "A clock made with `add clock`.", "who")],
    amount: Annotated[
        int, argument("[N]", "How many segments; 1 if left out. Below zero turns it back.")
    ] = 1,
    reason: Reason = "",
) -> Answer:
    """Advance a countdown clock.

    Example: pbta tick Flood --for "a week of rain"
    """
    return record(
        table, commands.Change("mark" if amount >= 0 else "clear", clock, "ticks", abs(amount), reason)
    )
