"""Presenters for items. The chronicle tells a purchase, a sale or a handover as one thing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from ledger.domain.state import State
from ledger.mechanics.inventory.events import ItemGained, ItemLost, ItemMarked, ItemStowed, ItemUsed
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.sheets.events import Gained, Spent, Tally
from projections.entries.account import Account
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Depth, Notation, Passage, Presenter, Silent, deeds_of
from projections.entries.sheets import amount_of
from projections.words.prose import NOBODY, Clause, Prose, listed
from projections.words.wording import item_notes, joined, thing, times

T = TypeVar("T", ItemGained, ItemLost)


class _ItemPresenter(Presenter[T]):
    """Tells an item that comes or goes. One of the table's own, such as a relic, matters to a recap."""

    kind = "item"
    is_on_sheets = is_routine = True

    def matters(self, state: State) -> bool:
        return self.event.id not in state.rules.items

    def depth(self, state: State) -> Depth:
        return Depth.PLAY


class ItemGainedPresenter(_ItemPresenter[ItemGained]):
    """Tells an item that is got or bought. Goods such as rations are told by the number that they add."""

    is_setup = True
    rank = 2

    def look_up(self, names: Lookup) -> None:
        self.what = self.event.item.name

    def detail(self) -> Clause | None:
        return None if self.event.item.grants else self.does("gets", thing(self.what, self.event.count))

    def particulars(self) -> list[str]:
        return item_notes(self.event.item)

    def clause(self, passage: Passage) -> Clause | None:
        verb = "brings" if passage.entrance == "equipped" else "gets"
        return None if self.event.item.grants else self.does(verb, thing(self.what, self.event.count))

    def joint_clauses(self, passage: Passage) -> Iterator[tuple[Clause, list[Deed]]]:
        deeds = () if passage.has(MoveMade, OptionPicked) else passage.untold
        money = passage.state.rules.inventory.money
        for index, (paid, got) in enumerate(pairwise(deeds)):
            if type(got.event) is ItemGained and _tally([paid], Spent, got.who.id, money):
                added = _tally(deeds[index + 2 : index + 3], Gained, got.who.id, got.event.item.grants)
                yield (
                    got.does("buys", *_goods(added or [got]), f" for {amount_of(paid)}"),
                    [paid, got, *added],
                )

    def notation(self, log: Notation) -> Iterator[str]:
        if self.event.item.service:  # it leaves nothing on the sheet
            yield f"@({log.name(self.who)}) Get {log.text(times(self.what, self.event.count))}"


class ItemLostPresenter(_ItemPresenter[ItemLost]):
    """Tells an item that is dropped, sold or handed over. From the fallen, it is taken."""

    def look_up(self, names: Lookup) -> None:
        self.what = names.item(self.event.who, self.event.id)

    def detail(self) -> Clause:
        return self.does("parts with", thing(self.what, self.event.count, "the"))

    def joint_clauses(self, passage: Passage) -> Iterator[tuple[Clause, list[Deed]]]:
        if not passage.has(MoveMade, OptionPicked):
            for who in dict.fromkeys(deed.who.id for deed in passage.all(ItemLost)):
                yield _parting(passage, who)


class ItemUsedPresenter(Presenter[ItemUsed]):
    """Tells the use of an item, perhaps on an `other`. What it did is told by the events that follow."""

    kind = "item"
    is_routine = True

    def look_up(self, names: Lookup) -> None:
        self.what = names.item(self.event.who, self.event.id)

    def join(self, earlier: list[Deed]) -> None:
        if not self.event.earlier:
            earlier.append(self)

    def head(self, account: Account, state: State) -> bool:
        if deeds_of(account.deeds, ItemUsed)[1:]:
            return False
        account.who, account.target = str(self.who), str(self.other)
        return account.head(self.kind, joined(" → ", f"{self.who} uses {self._used()}", self.other))

    def _used(self) -> str:
        return times(self.what, self.event.count)

    def detail(self) -> Clause:
        return Clause(self.who, "uses", [self._used(), *self._on()])

    def clause(self, passage: Passage) -> Clause:
        often = {1: "", 2: " twice"}.get(self.event.count, f" {self.event.count} times")
        return Clause(self.who, "uses", [thing(self.what, article="the"), often, *self._on()])

    def depth(self, state: State) -> Depth:
        return Depth.PLAY

    def _on(self) -> Prose:
        return [" on ", self.other] if self.other else []

    def notation(self, log: Notation) -> Iterator[str]:
        yield f"@({log.name(self.who)}) Use {joined(' on ', log.text(self._used()), log.name(self.other))}"


class ItemStowedPresenter(Presenter[ItemStowed]):
    """Tells an item that is packed away, or else put on or taken out."""

    is_worn: bool = True

    kind = "item"
    is_on_sheets = is_routine = True

    def look_up(self, names: Lookup) -> None:
        self.what = names.item(self.event.who, self.event.id)
        listed = names.state.rules.items.get(self.event.id)
        self.is_worn = listed is None or bool(listed.armor)

    def detail(self) -> Clause:
        verb = "stows" if self.event.stowed else "puts on" if self.is_worn else "takes out"
        return self.does(verb, thing(self.what, article="the"))


class ItemMarkedPresenter(Silent[ItemMarked]):
    """Says nothing: the marks show when the item is next worn."""


def _parting(passage: Passage, who: str) -> tuple[Clause, list[Deed]]:
    """All that one character gives up. The supplies that go with a whole kit are among its goods."""
    deeds, inventory = passage.untold, passage.state.rules.inventory
    lost: list[Deed] = [deed for deed in deeds_of(deeds, ItemLost) if deed.event.who == who]
    taken: list[Deed] = [deed for deed in deeds_of(deeds, ItemGained) if deed.event.source == who]
    owner, taker = lost[0].who, taken[0].who if taken else NOBODY
    to = [" to ", taker] if taker else []
    if takings := _tally(deeds, Gained, who, inventory.money):
        sale = Clause(owner, "sells", [*_goods(lost, "the"), *to, f" for {amount_of(takings[0])}"])
        return sale, [*lost, *taken, *takings, *_tally(deeds, Spent, taker.id, inventory.money)]
    lost += _tally(deeds, Spent, who, inventory.supplies)
    taken += _tally(deeds, Gained, taker.id, inventory.supplies)
    if taker and who in passage.fallen:
        return Clause(taker, "takes", [*_goods(lost, "the"), " from ", owner]), [*lost, *taken]
    return Clause(owner, "hands" if taker else "parts with", [*_goods(lost, "the"), *to]), [*lost, *taken]


def _tally(deeds: Sequence[Deed], kind: type[Tally], who: str, name: str) -> list[Deed]:
    """The first such change, if there is one."""
    return [deed for deed in deeds_of(deeds, kind) if (deed.event.who, deed.event.field) == (who, name)][:1]


def _goods(deeds: Sequence[Deed], article: str = "") -> Prose:
    return listed(
        [
            [amount_of(d) if isinstance(d.event, Tally) else thing(d.what, d.event.count, article)]
            for d in deeds
        ]
    )
