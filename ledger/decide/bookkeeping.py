"""Changing a sheet by hand: mark, clear, gain, spend, set and give."""

from msgspec.structs import replace

from ledger import fields, names
from ledger.commands import Change, Give, Set
from ledger.decide import tally
from ledger.decide.draft import Draft
from ledger.errors import Refusal


def from_menu(typed: str, menu: tuple[str, ...]) -> str:
    """The line of a menu that a number or a prefix names. Anything else is the user's own words."""
    numbered = {str(number): line for number, line in enumerate(menu, 1)}
    found = names.matches(typed, ((line, line) for line in menu))
    return numbered.get(typed, found[0] if len(found) == 1 else typed)


def _check_amount(amount: int, signed: bool = False) -> None:
    if amount == 0 or (amount < 0 and not signed):
        raise Refusal(
            f"The amount can't be {amount}.", "Give 1 or more: gain and mark go up, spend and clear down."
        )


def change(draft: Draft, command: Change) -> Change:
    who = draft.find(command.who)
    name = fields.resolve(draft.state, draft.sheet(who), command.field)
    field = draft.field(who, name)
    reason = command.text and from_menu(command.text, fields.menu(draft.sheet(who), field))
    amount = 1 if command.amount is None else command.amount
    _check_amount(amount, signed=command.verb in ("gain", "mark") and field.type in tally.SIGNED)
    if command.verb == "clear":
        tally.clear(draft, who, name, command.amount, reason)
    elif command.verb == "spend":
        tally.spend(draft, who, name, amount, reason)
    else:
        tally.gain(draft, who, name, amount, reason)
    return replace(command, who=who, field=name, text=reason)


def set_field(draft: Draft, command: Set) -> Set:
    who = draft.find(command.who)
    name = fields.resolve(draft.state, draft.sheet(who), command.field)
    return Set(who, name, str(tally.assign(draft, who, name, command.value)))


def give(draft: Draft, command: Give) -> Give:
    giver, taker = draft.find(command.who), draft.find(command.target)
    name = fields.resolve(draft.state, draft.sheet(giver), command.field)
    _check_amount(command.amount)
    if giver == taker:
        raise Refusal(f"{draft.name(giver)} can't give to themself.", "Name someone else.")
    if draft.field(giver, name).type not in ("counter", "hold", "forward"):
        raise Refusal(f"{draft.label(giver, name)} can't change hands.", "Give a counter or a hold.")
    tally.spend(draft, giver, name, command.amount)
    tally.gain(draft, taker, name, command.amount)
    return Give(giver, taker, name, command.amount)
