"""Tracing one value to the entries that made it."""

import re

from msgspec import Struct

from ledger import fields, ids
from ledger.events import FieldChanged, HoldsEnded, RulesetAdopted, SettingChanged
from ledger.history.sifting import Sieve, Sifted
from ledger.history.timeline import Timeline
from ledger.rules.data import Value
from ledger.state import State
from projections.narrate import Narrator

_ON_EVERY_SHEET = tuple(
    str(kind.__struct_config__.tag).encode() for kind in (RulesetAdopted, SettingChanged, HoldsEnded)
)


class Step(Struct):
    entry: int
    value: Value
    session: int
    summary: str
    secrecy: str


def _bearing_on(state: State, who: str) -> Sieve:
    """A value follows from its own sheet, the rules, and whichever sheet they then had the table share."""
    others = (sheet.entry for sheet in state.characters.values() if sheet.kind not in ("pc", "npc"))
    sheets = {ids.entry_of(who), *others}
    on_every_sheet = re.compile(b"|".join(_ON_EVERY_SHEET))
    return lambda line: not sheets.isdisjoint(ids.makers_in(line)) or bool(on_every_sheet.search(line))


def why(timeline: Timeline, who: str, name: str) -> list[Step]:
    """Each standing entry that changed the field, or tried to, with the value after it, in story order."""
    narrator = Narrator(timeline)
    steps = []
    seen = None
    value: Value | None = None
    # What players see of an entry depends on all else that they know.
    read = timeline if timeline.players else Sifted(timeline, _bearing_on(timeline.state(), who))
    for standing, state in read.steps(ids.entry_of(who)):
        character = state.characters.get(who)
        if character is None or character is seen:
            continue
        seen = character
        before, value = value, fields.shown_value(state, character, name)
        is_named = any((event.who, event.field) == (who, name) for event in standing.all(FieldChanged))
        if is_named or before not in (None, value):
            account = narrator.account(standing)
            steps.append(Step(standing.number, value, account.session, account.summary, account.secrecy))
    return steps
