"""Changing a sheet by hand."""

from typing import Annotated

from cli.params import FieldName, Who, argument, option, records
from ledger import requests
from ledger.requests import Request

Amount = Annotated[int | None, argument("[N]", "How many; 1 if left out.")]
Reason = Annotated[str, option("--for", "TEXT", "Why: your words, or a question, use or key by its number.")]


@records(requests.Change)
def mark(who: Who, field: FieldName, amount: Amount = None, reason: Reason = "") -> Request:
    """Mark XP, a condition or any boxes.

    Example: pbta mark Ila scared
    """
    return requests.Change("mark", who, field, amount, reason)


@records(requests.Change)
def clear(
    who: Who,
    field: FieldName,
    amount: Annotated[int | None, argument("[N]", "How many; all of them if left out.")] = None,
    reason: Reason = "",
) -> Request:
    """Clear marks, a hold or a bonus.

    Example: pbta clear Bryn roughed-up 1
    """
    return requests.Change("clear", who, field, amount, reason)


@records(requests.Change)
def gain(who: Who, field: FieldName, amount: Amount = None, reason: Reason = "") -> Request:
    """Add to a counter, a hold or a bonus.

    Example: pbta gain Bryn wealth 3 --for "the bounty"
    """
    return requests.Change("gain", who, field, amount, reason)


@records(requests.Change)
def spend(who: Who, field: FieldName, amount: Amount = None, reason: Reason = "") -> Request:
    """Spend from a counter or a hold.

    Example: pbta spend Bryn supplies
    """
    return requests.Change("spend", who, field, amount, reason)


@records(requests.Set)
def set_field(
    who: Who,
    field: FieldName,
    value: Annotated[
        str, argument("VALUE", "A number, one of the field's words, or a text such as a description.")
    ],
) -> Request:
    """Set a field outright.

    Example: pbta set Bryn forward -2
    """
    return requests.Set(who, field, value)


@records(requests.Give)
def give(
    who: Annotated[str, argument("FROM", "Who gives.", "who")],
    target: Annotated[str, argument("TO", "Who gets it.", "who")],
    field: FieldName,
    amount: Amount = None,
) -> Request:
    """Pass something from one sheet to another.

    Example: pbta give Bryn Ila wealth 2
    """
    return requests.Give(who, target, field, 1 if amount is None else amount)


@records(requests.Change)
def tick(
    who: Annotated[str, argument("CLOCK", "A clock, a threat or a front.", "who")],
    amount: Annotated[
        int, argument("[N]", "How many segments; 1 if left out. Below zero turns it back.")
    ] = 1,
    reason: Reason = "",
) -> Request:
    """Advance a countdown clock.

    Example: pbta tick Flood --for "a week of rain"
    """
    return requests.Change("mark" if amount >= 0 else "clear", who, "ticks", abs(amount), reason)
