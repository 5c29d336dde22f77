"""Measure pbta against its targets, and print a Markdown table. Exits with 1 if a target is missed."""

import os
import platform
import sqlite3
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.rows import LONG, ROWS, Workshop

_RESULTS = {True: "met", False: "**missed**", None: ""}
_COLUMNS = ("Work", "Measured", "Target", "Result", f"At {LONG:,} entries")


def _machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"{next(models, platform.machine())}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    """Measure the rows asked for, print them, and return the exit status."""
    parser = ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"only these, of: {', '.join(ROWS)}")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work here, and reuse its campaigns")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.rows if name not in ROWS]:
        parser.error(f"there is no row '{unknown[0]}'; choose from: {', '.join(ROWS)}")
    missed = False
    with TemporaryDirectory(prefix="pbta-bench-") as temporary:
        workshop = Workshop(Path(arguments.keep or temporary).absolute())
        workshop.folder.mkdir(parents=True, exist_ok=True)
        print(f"{_machine()}\n")
        _print_row(*_COLUMNS)
        _print_row(*["---"] * len(_COLUMNS))
        for name in arguments.rows or ROWS:
            for row in ROWS[name](workshop):
                _print_row(row.work, row.measured, row.target, _RESULTS[row.met], row.at_long)
                missed = missed or row.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
