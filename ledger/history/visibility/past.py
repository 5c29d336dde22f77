"""The players' view of a past moment, which lacks whatever has since been hidden, reworded or taken back."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.domain import fields
from ledger.domain.commands import Play
from ledger.domain.events import evolve
from ledger.domain.state import Character, State
from ledger.entry import Correction, CurrentEntry, EntryRevealed, EntryRevised, with_secrecy
from ledger.history.visibility.wording import in_present_words
from ledger.mechanics.characters.events import CharacterRetired


def withdrawn_since(then: CurrentEntry, now: CurrentEntry) -> Iterator[Correction]:
    """Yield the corrections that make an entry as it stood say no more than it does now."""
    named = tuple(who for who in then.named if who in now.named or not now.secret)
    if now.secret and (not then.secret or named != then.named or then.prep > now.prep):
        yield EntryRevealed(then.number, False, now.prep, named if then.secret else now.named)
    events = in_present_words(then.command, then.events, () if now.undone_by else now.events)
    if events != then.events and isinstance(then.command, Play):
        yield EntryRevised(then.number, then.command, with_secrecy(events, then.original.secret))


def as_known_today(then: State, now: State) -> State:
    """Return a past state less the prep and the named fields that came only by entries since corrected."""
    state = then.copy()
    for who, sheet in then.characters.items():
        today = now.characters.get(who)
        if today and (
            gone := {name for name in sheet.values.keys() - today.values if _is_named(then, sheet, name)}
        ):
            values = {name: value for name, value in sheet.values.items() if name not in gone}
            state.characters[who] = replace(sheet, values=values)
    unmet = [who for who in now.withheld.strangers if who in then.characters]
    evolve(state, map(CharacterRetired, unmet), 0)
    for who in unmet:
        del state.characters[who]
    state.goals = {key: goal for key, goal in state.goals.items() if goal.who not in unmet}
    return state


def _is_named(state: State, sheet: Character, name: str) -> bool:
    """A form spells a user's words in its id, and a countdown's line holds some."""
    field = fields.define(state, sheet, name)
    return field is not None and field.per == "name"
