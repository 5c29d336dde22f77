"""Changing a sheet by hand: mark, clear, gain, spend, set and give."""

from msgspec.structs import replace

from ledger.decide import tally
from ledger.decide.draft import Draft, decides
from ledger.domain import fields
from ledger.domain.commands import Change, Give, Set
from ledger.domain.errors import Refusal


def _check_amount(amount: int, signed: bool = False) -> None:
    if amount == 0 or (amount < 0 and not signed):
        advice = "Give 1 or more: gaining and marking go up, spending and clearing down."
        raise Refusal("bad-amount", "The amount can't be {amount}.", advice, amount=amount)


def _why(draft: Draft, command: Change, name: str) -> tally.Why:
    if not command.text:
        return tally.Why(line=command.line)
    text, line = fields.from_menu(command.text, fields.menu(draft.state, draft.sheet(command.who), name))
    return tally.Why(line=line) if line else tally.Why(text)


@decides(Change)
def change(draft: Draft, command: Change) -> Change:
    who = draft.in_play(command.who)
    name = fields.resolve(draft.state, draft.sheet(who), command.field)
    why = _why(draft, command, name)
    amount = 1 if command.amount is None else command.amount
    _check_amount(amount, signed=command.verb in ("gain", "mark") and draft.field(who, name).signed)
    if command.verb == "clear":
        tally.clear(draft, who, name, command.amount, why)
    elif command.verb == "spend":
        tally.spend(draft, who, name, amount, why)
    else:
        tally.gain(draft, who, name, amount, why)
    return replace(command, field=name, text=why.reason, line=why.line)


@decides(Set)
def set_field(draft: Draft, command: Set) -> Set:
    who = draft.in_play(command.who)
    name = fields.resolve(draft.state, draft.sheet(who), command.field)
    return Set(who, name, str(tally.assign(draft, who, name, command.value)))


@decides(Give)
def give(draft: Draft, command: Give) -> Give:
    giver, taker = draft.in_play(command.who), draft.in_play(command.target)
    name = fields.resolve(draft.state, draft.sheet(giver), command.field)
    _check_amount(command.amount)
    if giver == taker:
        raise Refusal(
            "themself", "{who} can't give to themself.", "Name someone else.", who=draft.name(giver)
        )
    if draft.field(giver, name).type not in ("counter", "hold", "forward"):
        template = "{field} can't change hands."
        raise Refusal("not-givable", template, "Give a counter or a hold.", field=draft.label(giver, name))
    tally.spend(draft, giver, name, command.amount)
    tally.gain(draft, taker, name, command.amount)
    return replace(command, field=name)
