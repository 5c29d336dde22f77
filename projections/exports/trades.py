"""Deeds that are one thing to a reader: a gift, a purchase, a sale."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger import events as e
from ledger.state import State
from projections import wording
from projections.deeds import Deed
from projections.exports.prose import Clause, Prose, listed


def trades(state: State, deeds: Sequence[Deed]) -> Iterator[tuple[Clause, list[Deed]]]:
    """Each with the deeds that it tells."""
    left = list(deeds)
    for find in (_partings, _gifts, _purchases):
        for clause, told in list(find(state, left)):
            left = [deed for deed in left if not any(deed is other for other in told)]
            yield clause, told


def _money(state: State, deeds: Sequence[Deed], kind: type[e.Tally], who: str) -> list[Deed]:
    name = state.rules.inventory.money
    return [d for d in deeds if isinstance(d.event, kind) and (d.event.who, d.event.field) == (who, name)][:1]


def _amount(deed: Deed) -> str:
    assert isinstance(deed.event, e.Tally)
    return wording.counted(deed.event.amount, deed.what)


def _goods(deeds: Sequence[Deed], article: str = "") -> Prose:
    return listed(
        [
            [wording.thing(deed.what, deed.event.count, article)]
            for deed in deeds
            if isinstance(deed.event, e.ItemGained | e.ItemLost)
        ]
    )


def _partings(state: State, deeds: Sequence[Deed]) -> Iterator[tuple[Clause, list[Deed]]]:
    for who in dict.fromkeys(deed.who.id for deed in deeds if isinstance(deed.event, e.ItemLost)):
        lost = [deed for deed in deeds if isinstance(deed.event, e.ItemLost) and deed.event.who == who]
        taken = [deed for deed in deeds if isinstance(deed.event, e.ItemGained) and deed.event.source == who]
        takings = _money(state, deeds, e.Gained, who)
        to = [" to ", taken[0].who] if taken else []
        if takings:
            paid = _money(state, deeds, e.Spent, taken[0].who.id) if taken else []
            rest = [*_goods(lost, "the"), *to, f" for {_amount(takings[0])}"]
            yield Clause(lost[0].who, "sells", rest), [*lost, *taken, *takings, *paid]
        elif taken:
            yield Clause(lost[0].who, "hands", [*_goods(lost, "the"), *to]), [*lost, *taken]


def _gifts(state: State, deeds: Sequence[Deed]) -> Iterator[tuple[Clause, list[Deed]]]:
    for giver, taker in pairwise(deeds):
        if _is_a_gift(giver.event, taker.event):
            yield Clause(giver.who, "gives", [taker.who, f" {_amount(giver)}"]), [giver, taker]


def _is_a_gift(out: e.Event, back: e.Event) -> bool:
    if not (isinstance(out, e.Spent | e.Used) and isinstance(back, e.Gained)):
        return False
    return out.who != back.who and (out.field, out.amount, out.reason) == (back.field, back.amount, "")


def _purchases(state: State, deeds: Sequence[Deed]) -> Iterator[tuple[Clause, list[Deed]]]:
    for paid, got in pairwise(deeds):
        if isinstance(got.event, e.ItemGained) and _money(state, [paid], e.Spent, got.event.who):
            item = got.event.item
            goods = [wording.times(item.name, got.event.count)] if item.service else _goods([got])
            rest = [*goods, f" for {_amount(paid)}"]
            if not item.grants:
                yield Clause(got.who, "buys", rest), [paid, got]
