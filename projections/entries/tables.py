"""Presenters for rollable tables."""

from collections.abc import Iterator

from ledger.domain.state import State
from ledger.mechanics.tables import TableRolled, TableWritten
from projections.entries.account import Account, roll_view
from projections.entries.presenter import Notation, Passage, Presenter
from projections.words.prose import Clause, quoted, sentence
from projections.words.wording import arithmetic, aside, joined, plural, thrown


class TableWrittenPresenter(Presenter[TableWritten]):
    """Tells a new table. It is no part of the story."""

    is_routine = True

    def head(self, account: Account, state: State) -> bool:
        table = self.event.table
        size = f"{table.rolled_with}, {plural(len(table.rows), 'row')}"
        account.details += map(sentence, self.particulars())
        return account.head("table", aside(f"A new table: {table.name}", size), table.name)

    def particulars(self) -> list[str]:
        table = self.event.table
        return [f"{key} {table.rows[key]}" for key in table.ranges]


class TableRolledPresenter(Presenter[TableRolled]):
    """Tells a roll on a table, and what came up."""

    starts_play = True

    def head(self, account: Account, state: State) -> bool:
        rolled, add = self.event, self.event.total - self.event.dice.value
        account.roll = roll_view(rolled.dice, rolled.expression, (), rolled.total)
        worked = arithmetic(thrown(rolled.dice, rolled.expression), [(add, "")] if add else [], rolled.total)
        account.sums = f"{rolled.expression}: {worked}"
        account.move_name = rolled.name or "A table"
        return account.head("table", joined(" · ", account.move_name, rolled.result), rolled.result)

    def clause(self, passage: Passage) -> Clause:
        rolled = self.event
        if passage.is_only_story and rolled.row:
            return sentence(joined(": ", rolled.name, " ".join(rolled.result.split())))
        what = quoted(rolled.result) if rolled.row else rolled.total
        return sentence(f"A roll on {rolled.name or 'a table'} gives {what}")

    def matters(self, state: State) -> bool:
        return bool(self.event.row)

    def notation(self, log: Notation) -> Iterator[str]:
        rolled = self.event
        result = log.text(joined(": ", rolled.name, rolled.result)) or rolled.total
        yield f"d: {log.dice(rolled.expression, rolled.dice.faces)} = {rolled.total} -> {result}"
