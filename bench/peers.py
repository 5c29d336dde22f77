"""The other programs that pbta is timed against."""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from time import perf_counter

from bench.measure import Words

_BARE = """\
import eventsourcing.sqlite
import typer


def main() -> None:
    print("done")


typer.run(main)
"""


def bare_typer(folder: Path) -> Words:
    """Return the command for the least that a program on the same two libraries can do."""
    script = folder / "bare.py"
    script.write_text(_BARE)
    return [sys.executable, script]


def commit_times(folder: Path, count: int) -> Iterator[float]:
    """Yield the time that the disk takes to store one small row as durably as pbta does."""
    with closing(sqlite3.connect(folder / "bare.sqlite", isolation_level=None)) as connection:
        connection.executescript("PRAGMA synchronous=EXTRA; CREATE TABLE IF NOT EXISTS rows (line)")
        for _ in range(count):
            start = perf_counter()
            connection.execute("INSERT INTO rows VALUES (zeroblob(500))")
            yield perf_counter() - start


def ledger_balance(folder: Path, transactions: int) -> Words | None:
    """Return the accounting program's command over so many transactions, or None if it is not installed."""
    if not (program := shutil.which("ledger")):
        return None
    journal, random = folder / "accounts.ledger", Random(1)
    with journal.open("w") as file:
        for number in range(transactions):
            file.write(
                f"{date(2000, 1, 1) + timedelta(number // 20)} Payee {random.randrange(100)}\n"
                f"    Expenses:Kind{random.randrange(40)}  ${random.randint(1, 999)}\n"
                f"    Assets:Purse{random.randrange(4)}\n\n"
            )
    return [program, "--args-only", "-f", journal, "balance"]
