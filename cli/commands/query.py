"""SQL over the campaign."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from cli.output.layout import columns, pad
from cli.params import argument
from cli.registry import reads
from cli.table import Answer, Table

_WIDEST = 40


@reads("query", "Audit", 8)
def query(table: Table, sql: Annotated[str, argument("SQL", "One SELECT, in quotes.")]) -> Answer:
    """Ask anything in read-only SQL.

    The tables are rolls, modifiers, changes, entries, sessions, characters, mentions, sheets, goals and
    needs. For the columns of one: pbta query "pragma table_info(rolls)"

    Example: pbta query "select who, count(*), avg(total) from rolls where not undone group by who"
    """
    from projections.index.query import query as ask
    from projections.story.selection import Selection

    names, rows = ask(Selection(table.view), sql)
    return Answer((dict(zip(names, row, strict=True)) for row in rows), _lines(names, rows))


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else " ".join(str(value).split())


def _lines(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Iterator[str]:
    """One line to a row. A long value pushes the rest of its own row along, and is never cut."""
    widths = [
        min(max(columns(name), max((columns(_shown(row[index])) for row in rows), default=0)), _WIDEST)
        for index, name in enumerate(names)
    ]
    for row in (names, ["─" * width for width in widths], *rows):
        yield "  ".join(pad(_shown(value), width) for value, width in zip(row, widths, strict=True))
    if not rows:
        yield "No rows."
