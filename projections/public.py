"""Sheets and entries as plain, read-only data, for other people's programs. See docs/reference/python.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ledger import Campaign
from ledger.domain import fields
from ledger.mechanics.sheets.events import Tally
from projections.entries.account import Account
from projections.entries.narrator import Narrator


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    """One character's sheet: its fields by the names that commands take, and how many of each item."""

    name: str
    kind: str
    retired: bool
    fields: Mapping[str, int | str]
    items: Mapping[str, int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    """One roll. `dice` are its faces, which are empty if only their sum was called."""

    dice: tuple[int, ...]
    modifier: int
    total: int
    band: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """What an entry added to one number on a sheet. The amount is negative for a loss."""

    who: str
    field: str
    amount: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One entry as it now stands."""

    number: int
    session: int
    date: str
    kind: str
    headline: str
    who: str
    target: str
    move: str
    text: str
    roll: Roll | None
    changes: tuple[Change, ...]
    secret: bool


def read_sheets(campaign: Campaign, *, players: bool = False) -> tuple[Sheet, ...]:
    """Return everyone's sheet as it is now, in the order that they were added."""
    state = campaign.view(players=players).state()
    return tuple(
        Sheet(
            name=character.name,
            kind=character.kind,
            retired=character.retired,
            fields=MappingProxyType(fields.as_typed(state, character)),
            items=MappingProxyType({held.item.name: held.count for held in character.items.values()}),
        )
        for character in state.all_ever()
    )


def read_entries(campaign: Campaign, *, players: bool = False) -> Iterator[Entry]:
    """Return the entries that stand at this moment, as corrected, in the story's order."""
    timeline = campaign.view(players=players)
    narrator = Narrator(timeline, marks_secrets=False)
    return (_entry(narrator, narrator.account(s)) for s in timeline.story() if not s.undone_by)


def _entry(narrator: Narrator, account: Account) -> Entry:
    roll = account.roll
    return Entry(
        number=account.entry,
        session=account.session,
        date=account.date,
        kind=account.kind,
        headline=account.headline,
        who=account.who,
        target=account.target,
        move=account.move,
        text=account.text,
        roll=Roll(dice=roll.dice, modifier=roll.modifier, total=roll.total, band=roll.band) if roll else None,
        changes=tuple(
            Change(who=str(deed.who), field=fields.typed_id(narrator.state, event.field), amount=event.signed)
            for deed in account.deeds
            if isinstance(event := deed.event, Tally)
        ),
        secret=account.secret,
    )
