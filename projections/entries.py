"""An entry as people read it. The log, the roll audit, every answer and every export start from this."""

from typing import Any

from msgspec import Struct, structs


class TermView(Struct):
    amount: int
    reason: str
    by: str = ""


class RollView(Struct):
    """`dice` are the faces, empty if only their `sum` was called. `source` is `table` or `program`."""

    dice: tuple[int, ...]
    sum: int
    modifier: int
    total: int
    band: str | None
    source: str
    modifiers: list[TermView]


class EntryView(Struct):
    """`headline` says who did what, `sums` is its arithmetic, and `details` are its consequences.

    `was` is the original `headline` and `sums` of an entry since changed, by the entries in `changed_by`.
    `on` is the entry that this one answers, helps, undoes, fixes or reveals.
    """

    entry: int
    at: str
    date: str
    session: int
    author: str
    kind: str = "change"
    headline: str = ""
    sums: str = ""
    who: str = ""
    target: str = ""
    move: str = ""
    move_name: str = ""
    text: str = ""
    outcome: str = ""
    roll: RollView | None = None
    picked: list[str] = []
    picks: int = 0
    harm: int | None = None
    blow_through: int | None = None
    details: list[str] = []
    on: int = 0
    undone: bool = False
    undone_by: int = 0
    changed_by: tuple[int, ...] = ()
    was: str = ""
    rerolls: int = 0
    flagged: bool = False
    secret: bool = False
    rulings: tuple[str, ...] = ()

    def data(self) -> dict[str, Any]:
        """For `--json`: keys that don't apply to this entry are left out."""
        return {key: value for key, value in structs.asdict(self).items() if value is not None}

    @property
    def summary(self) -> str:
        return f"{self.headline}   {self.sums}" if self.sums else self.headline
