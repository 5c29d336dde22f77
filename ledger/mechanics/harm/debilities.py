"""Taking a debility against a blow that has already fallen, as the GM's does before its victim can speak."""

from msgspec.structs import replace

from ledger.domain import fields
from ledger.domain.decide import Cited
from ledger.domain.events import SheetChanged, whole
from ledger.domain.ids import EntryNumber
from ledger.domain.state import Character, State
from ledger.mechanics.sheets.events import FieldSet, Marked


class HarmAverted(SheetChanged, frozen=True, tag="harm-averted.v1"):
    """The blow in `entry` came to only this much `harm` after all."""

    entry: EntryNumber
    harm: int

    as_seen = whole

    def change(self, state: State, sheet: Character) -> Character:
        last = sheet.last_harm
        if not (last and last.entry == self.entry):
            return sheet
        return replace(sheet, last_harm=replace(last, harm=self.harm, overran=False))


def debilities(state: State, character: Character) -> list[str]:
    """Return the fields that a character can mark to stop a blow."""
    return [name for name, field in fields.declared(state, character).items() if field.lowers]


def segments_of(blow: Cited, state: State, who: str) -> int:
    """Return how many segments of someone's clock an entry filled."""
    track = state.rules.bound("harm")
    return sum(event.amount for event in blow.all(Marked) if (event.who, event.field) == (who, track))


def can_be_averted(state: State, sheet: Character, blow: Cited) -> int:
    """Return how many segments of their latest blow a debility would still stop.

    It is too late once they have rolled for the harm or the scene is over, or if the blow rolled Hx over.
    """
    rules, last = state.rules, sheet.last_harm
    if not last or sheet.since_harm or not state.is_of_this_scene(last.entry) or rules.harm.style != "clock":
        return 0
    if any(event.who == sheet.id for event in blow.all(FieldSet)):
        return 0
    past_the_line = fields.number(state, sheet, rules.bound("harm")) - rules.harm.danger
    return max(min(past_the_line, segments_of(blow, state, sheet.id), last.harm), 0)
