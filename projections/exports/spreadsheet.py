"""The roll audit as CSV that a spreadsheet opens without changing it."""

import csv
import io
import re
from collections.abc import Iterator

from ledger.dice.bands import totals
from projections.entries.account import Account, RollView
from projections.exports import direction
from projections.exports.text import one_line
from projections.index import history
from projections.story.selection import Selection
from projections.words import wording

COLUMNS = (
    "entry", "session", "date", "who", "move", "target", "die1", "die2", "dice", "modifier", "total", "band",
    "modifiers", "source", "about", "undone", "was", "rerolls", "secret", "expression", "faces",
    "credit",
)  # fmt: skip

# Where the list separator is a semicolon, what follows one starts a cell too.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-=+@－＝＋＠])""")


def _band(band: str) -> str:
    """Excel would read 7-9 as a date, and 6- as minus six."""
    low, high = totals(band) or (0, 0)
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low} or more"
    return f"{low} to {high}" if low < high else f"exactly {low}"


def _row(view: Account, roll: RollView) -> tuple[object, ...]:
    first, second, *_ = (*roll.dice, "", "")
    faces = " ".join(map(str, roll.dice))
    terms = (f"{wording.joined(' from ', t.reason, t.by)} ({t.amount:+})" for t in roll.modifiers)
    reasons, was = direction.isolated(", ".join(terms)), direction.isolated(view.was.replace("   ", ", "))
    return (
        view.entry, view.session or "", view.date, view.who, view.move_name, view.target, first, second,
        roll.sum, roll.modifier, roll.total, _band(roll.band or ""), reasons, roll.source,
        view.text, int(view.undone), was, view.rerolls or "", int(view.secret),
        roll.expression, faces,
    )  # fmt: skip


def _line(cells: tuple[object, ...]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_FORMULA.sub(r"\1'", one_line(c)) if isinstance(c, str) else c for c in cells)
    return line.getvalue()


def document(selection: Selection) -> Iterator[str]:
    """Yield the lines of the file: the column names, and a row for each roll, the first with the credit."""
    yield "\ufeff" + _line(COLUMNS)  # without the mark, Excel doesn't read it as UTF-8
    credit = selection.now.rules.credit
    for view in history.log(selection.timeline, selection.filter, rolls_only=True):
        if view.roll:
            yield _line((*_row(view, view.roll), credit))
            credit = ""
