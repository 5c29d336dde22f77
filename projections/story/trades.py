"""Deeds that are one thing to a reader: a gift, a purchase, a sale."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from ledger.domain.events import Event
from ledger.domain.state import State
from ledger.mechanics import kinds
from ledger.mechanics.inventory.events import ItemGained, ItemLost
from ledger.mechanics.sheets.events import Gained, Spent, Tally, Used
from projections.entries.deeds import NOBODY, Deed
from projections.story.prose import Clause, Prose, listed, named
from projections.words import wording

GIVING_UP = kinds(ItemLost, Spent, Used)
"""Every trade has one of these."""


def trades(
    state: State, deeds: Sequence[Deed], fallen: Container[str]
) -> Iterator[tuple[Clause, list[Deed]]]:
    """Each with the deeds that it tells. The `fallen` hand nothing over: it is taken from them."""
    left = list(deeds)
    for find in (partial(_partings, state, fallen), _gifts, partial(_purchases, state)):
        for clause, told in list(find(left)):
            left = [deed for deed in left if not any(deed is other for other in told)]
            yield clause, told


def _tallies(deeds: Sequence[Deed], kind: type[Tally], who: str, name: str) -> list[Deed]:
    """The first such change, if there is one."""
    return [d for d in deeds if isinstance(d.event, kind) and (d.event.who, d.event.field) == (who, name)][:1]


def _amount(deed: Deed) -> str:
    assert isinstance(deed.event, Tally)
    return wording.counted(deed.event.amount, deed.what)


def _goods(deeds: Sequence[Deed], article: str = "") -> Prose:
    def spelt(deed: Deed) -> str:
        if isinstance(deed.event, ItemGained | ItemLost):
            return wording.thing(deed.what, deed.event.count, article)
        return _amount(deed)

    return listed([[spelt(deed)] for deed in deeds])


def _partings(
    state: State, fallen: Container[str], deeds: Sequence[Deed]
) -> Iterator[tuple[Clause, list[Deed]]]:
    """The supplies that go with a whole kit are among its goods."""
    money, supplies = state.rules.inventory.money, state.rules.inventory.supplies
    for who in dict.fromkeys(deed.who.id for deed in deeds if isinstance(deed.event, ItemLost)):
        lost = [deed for deed in deeds if isinstance(deed.event, ItemLost) and deed.event.who == who]
        taken = [deed for deed in deeds if isinstance(deed.event, ItemGained) and deed.event.source == who]
        owner, taker = lost[0].who, taken[0].who if taken else NOBODY
        to = [" to ", taker] if taker else []
        if takings := _tallies(deeds, Gained, who, money):
            rest = [*_goods(lost, "the"), *to, f" for {_amount(takings[0])}"]
            paid = _tallies(deeds, Spent, taker.id, money)
            yield Clause(owner, "sells", rest), [*lost, *taken, *takings, *paid]
            continue
        lost += _tallies(deeds, Spent, who, supplies)
        taken += _tallies(deeds, Gained, taker.id, supplies)
        if not taker:
            clause = Clause(owner, "parts with", _goods(lost, "the"))
        elif who in fallen:
            clause = Clause(taker, "takes", [*_goods(lost, "the"), " from ", owner])
        else:
            clause = Clause(owner, "hands", [*_goods(lost, "the"), *to])
        yield clause, [*lost, *taken]


def _gifts(deeds: Sequence[Deed]) -> Iterator[tuple[Clause, list[Deed]]]:
    pairs = [pair for pair in pairwise(deeds) if _is_a_gift(pair[0].event, pair[1].event)]
    for (giver, amount), same in groupby(pairs, lambda pair: (pair[0].who, _amount(pair[0]))):
        told = [deed for pair in same for deed in pair]
        takers = [deed.who for deed in told[1::2]]
        yield Clause(giver, "gives", [*named(takers), f" {amount}{' each' if takers[1:] else ''}"]), told


def _is_a_gift(out: Event, back: Event) -> bool:
    if not (isinstance(out, Spent | Used) and isinstance(back, Gained)):
        return False
    return out.who != back.who and (out.field, out.amount, out.reason) == (back.field, back.amount, "")


def _purchases(state: State, deeds: Sequence[Deed]) -> Iterator[tuple[Clause, list[Deed]]]:
    """Goods such as rations are told by the number that they add to the sheet."""
    for index, (paid, got) in enumerate(pairwise(deeds)):
        gained = got.event
        if isinstance(gained, ItemGained) and _tallies(
            [paid], Spent, gained.who, state.rules.inventory.money
        ):
            added = _tallies(deeds[index + 2 : index + 3], Gained, gained.who, gained.item.grants)
            rest = [*_goods(added or [got]), f" for {_amount(paid)}"]
            yield Clause(got.who, "buys", rest), [paid, got, *added]
