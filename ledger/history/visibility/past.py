"""The players' view of a past moment, which lacks whatever has since been hidden, reworded or taken back."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import events as e
from ledger.commands import Clerical
from ledger.entry import Correction, EntryRevealed, EntryRevised, Standing, veiled
from ledger.evolve import evolve
from ledger.history.visibility.wording import in_present_words
from ledger.state import State


def withdrawn_since(then: Standing, now: Standing) -> Iterator[Correction]:
    """Yield the corrections that make an entry as it stood say no more than it does now."""
    named = tuple(who for who in then.named if who in now.named or not now.secret)
    if now.secret and (not then.secret or named != then.named or then.prep > now.prep):
        yield EntryRevealed(then.number, False, now.prep, named if then.secret else now.named)
    events = in_present_words(then.command, then.events, () if now.undone_by else now.events)
    if events != then.events and not isinstance(then.command, Clerical):
        yield EntryRevised(then.number, then.command, veiled(events, then.entry.secret))


def without_the_unmet(then: State, now: State) -> State:
    """Return a past state less the prep that play met, or reached, only by entries since corrected."""
    gone = [who for who in now.withheld.strangers if who in then.characters]
    ahead = {who: lines for who, lines in now.withheld.waiting.items() if lines and who in then.characters}
    if not (gone or ahead):
        return then
    state = then.copy()
    for who, lines in ahead.items():
        sheet = state.characters[who]
        values = {name: value for name, value in sheet.values.items() if lines.get(name) != value}
        state.characters[who] = replace(sheet, values=values)
    evolve(state, map(e.CharacterRetired, gone), 0)
    for who in gone:
        del state.characters[who]
    state.goals = {key: goal for key, goal in state.goals.items() if goal.who not in gone}
    return state
