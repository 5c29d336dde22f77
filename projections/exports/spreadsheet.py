"""The roll audit as CSV that a spreadsheet opens without changing it."""

import csv
import io
import re
from collections.abc import Iterator

from projections import history, wording
from projections.account import Account, RollView
from projections.exports.text import one_line
from projections.scope import Scope

COLUMNS = (
    "entry", "session", "date", "who", "move", "target", "die1", "die2", "dice", "modifier", "total", "band",
    "modifiers", "source", "about", "undone", "was", "rerolls", "secret",
)  # fmt: skip

# Excel would read 7-9 as a date, and 6- as minus six.
_BANDS = {"6-": "6 or less", "7-9": "7 to 9", "10+": "10 or more", "12+": "12 or more"}
# Where the list separator is a semicolon, what follows one starts a cell too.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-=+@－＝＋＠])""")


def _row(view: Account, roll: RollView) -> tuple[object, ...]:
    first, second, *_ = (*roll.dice, "", "")
    reasons = (f"{wording.joined(' from ', t.reason, t.by)} ({t.amount:+})" for t in roll.modifiers)
    return (
        view.entry, view.session or "", view.date, view.who, view.move_name, view.target, first, second,
        roll.sum, roll.modifier, roll.total, _BANDS[roll.band or ""], ", ".join(reasons), roll.source,
        view.text, int(view.undone), view.was.replace("   ", ", "), view.rerolls or "", int(view.secret),
    )  # fmt: skip


def _line(cells: tuple[object, ...]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_FORMULA.sub(r"\1'", one_line(c)) if isinstance(c, str) else c for c in cells)
    return line.getvalue()


def document(scope: Scope) -> Iterator[str]:
    yield "\ufeff" + _line(COLUMNS)  # without the mark, Excel doesn't read it as UTF-8
    for view in history.log(scope.timeline, scope.filter, rolls_only=True):
        if view.roll:
            yield _line(_row(view, view.roll))
