"""The one account of an entry. The log, the recap, every answer, table and export starts from it."""

from typing import Any

from msgspec import Struct, structs

from projections.entries.deeds import Deed
from projections.entries.details import Detail


class TermView(Struct):
    amount: int
    reason: str
    by: str = ""


class RollView(Struct):
    """`dice` are the faces, empty if only their `sum` was called. `source` is `table` or `program`.

    `tone` says how good the band is for whoever rolled, and `result` says so in words.
    """

    dice: tuple[int, ...]
    sum: int
    modifier: int
    total: int
    band: str | None
    source: str
    modifiers: list[TermView]
    expression: str = ""
    tone: str = ""
    result: str = ""


class Altered(Struct):
    """One part of an entry, before and after a correction. It is empty where there was none."""

    part: str
    old: str
    new: str

    def __str__(self) -> str:
        change = f"{self.old or 'none'} → {self.new or 'none'}"
        return f"{self.part} {change}" if self.part else change


class Revised(Struct):
    """What the entry `by` changed in the entry `entry`, and the reason given."""

    entry: int
    by: int
    why: str
    parts: list[Altered]

    @property
    def text(self) -> str:
        return "; ".join(map(str, self.parts))


class Account(Struct):
    """`headline` says who did what, `sums` is its arithmetic, and `details` are its consequences.

    `on` is the entry that this one answers, helps or corrects. `was` is its original `summary`, if those
    in `changed_by` have changed it; `revisions` has each of their steps, or for a fix the one that it made.
    `secrecy` is, for the GM, "secret", "prep" or "partly secret" where the players see nothing, or less.
    """

    entry: int = 0
    at: str = ""
    date: str = ""
    session: int = 0
    author: str = ""
    kind: str = "change"
    headline: str = ""
    sums: str = ""
    who: str = ""
    target: str = ""
    targets: tuple[str, ...] = ()
    move: str = ""
    move_name: str = ""
    text: str = ""
    outcome: str = ""
    roll: RollView | None = None
    picked: list[str] = []
    picks: int = 0
    harm: int | None = None
    blow_through: int | None = None
    tags: tuple[str, ...] = ()
    details: list[Detail] = []
    on: int = 0
    after: int = 0
    undone: bool = False
    undone_by: int = 0
    changed_by: tuple[int, ...] = ()
    was: str = ""
    revisions: list[Revised] = []
    rerolls: int = 0
    flagged: bool = False
    secret: bool = False
    prep: bool = False
    secrecy: str = ""
    rulings: tuple[str, ...] = ()
    deeds: list[Deed] = []

    def data(self) -> dict[str, Any]:
        """For JSON: keys that don't apply to this entry are left out."""
        parts = structs.asdict(self) | {"details": list(map(str, self.details)), "deeds": None}
        return {key: value for key, value in parts.items() if value is not None}

    def words(self) -> tuple[str, ...]:
        """All that a search looks through."""
        return self.summary, self.text, self.outcome, self.was, *self.picked, *map(str, self.details)

    @property
    def summary(self) -> str:
        return f"{self.headline}   {self.sums}" if self.sums else self.headline

    @property
    def changes(self) -> list[str]:
        """Each step by which corrections made it what it is."""
        return [
            f"changed by #{step.by}"
            + (f" ({step.why})" if step.why else "")
            + (f": {step.text}" if step.parts else "")
            for step in self.revisions
            if step.entry == self.entry
        ]
