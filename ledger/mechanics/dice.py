"""Dice that are rolled for no move."""

import msgspec

from ledger.dice.notation import with_purpose
from ledger.dice.throws import Throw
from ledger.domain import policy
from ledger.domain.commands import Faces, Play, Request
from ledger.domain.decide import Draft, decides
from ledger.domain.events import Event, changes_nothing, whole
from ledger.domain.marks import Aside, Keyword


class RollDice(Play, frozen=True, tag="dice.v1"):
    """Roll any dice, for the reason in `text`."""

    expression: str
    dice: Throw | None = None
    text: str = ""

    may_be_sent_by = policy.any_player
    counts_in_a_merge = policy.each_time
    is_prep = policy.never


class DiceRequest(Request, frozen=True):
    """Roll any dice, or say what they showed."""

    command = RollDice

    expression: str
    dice: Faces | None = None
    reason: str = msgspec.field(default="", name="text")


class DiceRolled(Event, frozen=True, tag="dice-rolled.v1"):
    """Dice were rolled by themselves, or for the amount of a move's effect."""

    expression: Keyword
    dice: Throw
    total: int
    reason: Aside = ""

    evolve = changes_nothing
    as_seen = whole


@decides(RollDice)
def _roll_dice(draft: Draft, command: RollDice) -> RollDice:
    expression, purpose = with_purpose(command.expression.strip())
    reason = " ".join(filter(None, (purpose, command.text)))
    dice = expression.throw(command.dice, draft.roller)
    draft.emit(DiceRolled(str(expression), dice, dice.value + expression.add, reason))
    return RollDice(str(expression), dice, reason)
