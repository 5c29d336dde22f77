"""Items."""

from collections.abc import Callable
from typing import Annotated

from cli.params import Tags, Who, argument, option, records
from ledger import requests
from ledger.requests import Request

ItemName = Annotated[str, argument("ITEM", "As listed by `rules items`, or one of your own.", "item")]
Carried = Annotated[str, argument("ITEM", "Something that they carry.", "carried")]
Parted = Annotated[
    str, argument("ITEM", "Something that they carry; or all, for their whole kit.", "carried")
]
Count = Annotated[int, argument("[N]", "How many; 1 if left out.")]


def _getting(*, buy: bool, doc: str) -> Callable[..., Request]:
    @records(requests.GetItem)
    def get(
        who: Who,
        item: ItemName,
        amount: Count = 1,
        load: Annotated[int | None, option("--load", "N", "Its load.")] = None,
        cost: Annotated[int | None, option("--cost", "N", "Its cost, or the price agreed.")] = None,
        tags: Tags = None,
        armor: Annotated[int, option("--armor", "N", "The armor boxes that it gives.")] = 0,
        gear: Annotated[int, option("--gear", "N", "The gear boxes that it gives.")] = 0,
        pack: Annotated[int, option("--pack", "N", "The pack slots that it gives.")] = 0,
    ) -> Request:
        return requests.GetItem(
            who,
            item,
            amount,
            buy,
            cost,
            load,
            tags or None,
            armor=armor or None,
            gear=gear or None,
            pack=pack or None,
        )

    get.__doc__ = doc
    return get


add = _getting(
    buy=False,
    doc="""Give a character an item, free.

    Example: pbta item add Bryn "bell clapper" --load 2 --tag heavy --tag melee
    """,
)
buy = _getting(
    buy=True,
    doc="""Buy an item, an animal or lodging at its cost.

    Example: pbta item buy Bryn lodging 2 --tag safe
    """,
)


@records(requests.DropItem)
def drop(
    who: Who,
    item: Parted,
    amount: Count = 1,
    to: Annotated[str, option("--to", "WHO", "Hand it to this character.", "who")] = "",
) -> Request:
    """Lose, use up or hand over an item.

    Example: pbta item drop Bryn shield --to Ila
    """
    return requests.DropItem(who, item, amount, to)


@records(requests.DropItem)
def sell(
    who: Who,
    item: Parted,
    amount: Count = 1,
    cost: Annotated[int | None, option("--cost", "N", "The price of each, if not its listed cost.")] = None,
    to: Annotated[str, option("--to", "WHO", "The buyer, who pays if they keep a purse.", "who")] = "",
) -> Request:
    """Sell an item.

    Example: pbta item sell Bryn shield --cost 2
    """
    return requests.DropItem(who, item, amount, to, sell=True, cost=cost)


@records(requests.StowItem)
def stow(who: Who, item: Carried) -> Request:
    """Pack away armor or a container, so that it gives no boxes.

    Example: pbta item stow Bryn shield
    """
    return requests.StowItem(who, item)


@records(requests.StowItem)
def wear(who: Who, item: Carried) -> Request:
    """Put on something stowed, or change to another suit of armor.

    Example: pbta item stow Bryn shield && pbta item wear Bryn shield
    """
    return requests.StowItem(who, item, wear=True)


@records(requests.Restock)
def restock(who: Who) -> Request:
    """Clear all Gear marks for 1 Supplies.

    Example: pbta item restock Bryn
    """
    return requests.Restock(who)
