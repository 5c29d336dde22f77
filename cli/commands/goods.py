"""Items."""

from collections.abc import Callable
from typing import Annotated

from cli import params
from cli.params import Tags, Who, argument, option, records
from cli.recording import record
from cli.table import Answer, Table
from ledger import commands
from ledger.decide import catalogue
from ledger.errors import Refusal
from ledger.rules.model import Item, Ruleset

ItemName = Annotated[str, argument("ITEM", "As listed by `rules items`, or one of your own.", "item")]
Count = Annotated[int, argument("[N]", "How many; 1 if left out.")]


def _check_weightless(rules: Ruleset, typed: str) -> None:
    """A 0 among an item's changes means "as listed", so it can't take a listed item's load away."""
    key = catalogue.called(rules.items, typed)
    if key and rules.items[key].load:
        raise Refusal(
            f"The listed {key} has load {rules.items[key].load}.",
            f'For one with none, give it a name of its own: "tiny {key}"',
        )


def _getting(*, buy: bool, doc: str) -> Callable[..., Answer]:
    @records
    def get(
        table: Table,
        who: Who,
        item: ItemName,
        count: Count = 1,
        load: Annotated[int | None, option("--load", "N", "Its load.")] = None,
        cost: Annotated[int | None, option("--cost", "N", "Its cost, or the price agreed.")] = None,
        tags: Tags = None,
        armor: Annotated[int, option("--armor", "N", "The armor boxes that it gives.")] = 0,
        gear: Annotated[int, option("--gear", "N", "The gear boxes that it gives.")] = 0,
        pack: Annotated[int, option("--pack", "N", "The pack slots that it gives.")] = 0,
    ) -> Answer:
        if load == 0:
            _check_weightless(table.state().rules, item)
        custom = Item(load=load or 0, tags=params.words(tags), armor=armor, gear=gear, pack=pack)
        described = custom != Item() or load is not None
        return record(table, commands.GetItem(who, item, buy, count, custom if described else None, cost))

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


@records
def drop(
    table: Table,
    who: Who,
    item: Annotated[str, argument("ITEM", "Something that they carry.", "carried")],
    count: Count = 1,
    to: Annotated[str, option("--to", "WHO", "Hand it to this character.", "who")] = "",
) -> Answer:
    """Lose, use up or hand over an item.

    Example: pbta item drop Bryn shield --to Ila
    """
    return record(table, commands.DropItem(who, item, count, to))


@records
def restock(table: Table, who: Who) -> Answer:
    """Clear all Gear marks for 1 Supplies.

    Example: pbta item restock Bryn
    """
    return record(table, commands.Restock(who))
