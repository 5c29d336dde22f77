"""Tracing one value to the entries that made it."""

from msgspec import Struct

from ledger.domain import fields, ids
from ledger.domain.state import Character, State
from ledger.history.sifting import Page, Sieve, Sifted
from ledger.history.timeline import Timeline
from ledger.mechanics.sheets.events import FieldChanged
from ledger.rulesets.types import Value
from projections.entries.narrator import Narrator

_CHANGE_THE_RULES = (b"ruleset-adopted", b"setting-changed")
_ENDS_HOLDS = b"holds-ended"


class Step(Struct):
    entry: int
    value: Value
    session: int
    summary: str
    secrecy: str


class _Derived(Exception):
    """At some point the rules worked the field out from others."""


def why(timeline: Timeline, who: str, name: str) -> list[Step]:
    """Each standing entry that changed the field, or tried to, with the value after it, in story order."""
    if timeline.players:  # what they see of an entry depends on all else that they know
        return _steps(timeline, timeline, who, name)
    try:
        return _steps(timeline, Sifted(timeline, _on_the_field(who, name)), who, name, is_alone=True)
    except _Derived:
        return _steps(timeline, Sifted(timeline, _on_the_sheet(timeline.state(), who)), who, name)


def _steps(timeline: Timeline, read: Timeline, who: str, name: str, *, is_alone: bool = False) -> list[Step]:
    """`is_alone` if the other fields are not being read."""
    narrator = Narrator(timeline)
    steps = []
    value: Value | None = None
    for standing, state in read.steps(ids.entry_of(who)):
        character = state.characters.get(who)
        if character is None or standing.undone_by or not fields.is_known(character, name):
            continue
        if is_alone and _is_derived(state, character, name):
            raise _Derived
        before, value = value, fields.shown_value(state, character, name)
        is_named = any((event.who, event.field) == (who, name) for event in standing.all(FieldChanged))
        if is_named or before not in (None, value):
            account = narrator.account(standing)
            steps.append(Step(standing.number, value, account.session, account.summary, account.secrecy))
    return steps


def _is_derived(state: State, character: Character, name: str) -> bool:
    field = fields.define(state, character, name)
    return field is not None and (bool(field.derive) or not isinstance(field.start, int))


def _on_the_field(who: str, name: str) -> Sieve:
    sheet, family = f'{who}"'.encode(), ids.field_name(name).family.encode()

    def may_change_it(page: Page) -> set[int]:
        naming = ((index, page.lines[index]) for index in page.having(family, b'"character-'))
        changing = {index for index, line in naming if sheet in line or _ENDS_HOLDS in line}
        return changing | page.having(*_CHANGE_THE_RULES)

    return may_change_it


def _on_the_sheet(state: State, who: str) -> Sieve:
    """A formula reads its own sheet, and whichever the rules then had the table share."""
    others = (sheet.id for sheet in state.characters.values() if sheet.kind not in ("pc", "npc"))
    sheets = ids.as_makers((who, *others))

    def may_change_it(page: Page) -> set[int]:
        makers = enumerate(map(ids.makers_in, page.lines))
        naming = {index for index, found in makers if not sheets.isdisjoint(found)}
        return naming | page.having(_ENDS_HOLDS, *_CHANGE_THE_RULES)

    return may_change_it
