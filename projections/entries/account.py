"""The one account of an entry. The log, the recap, every answer, table and export starts from it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, structs

from ledger.dice.throws import Throw
from projections.entries.lookup import Reason
from projections.words.prose import Clause


class TermView(Struct, frozen=True):
    """One modifier of a roll, and who gave it if it was help."""

    amount: int
    reason: str
    by: str = ""


class RollView(Struct, frozen=True):
    """A roll as a reader sees it.

    `dice` are the faces, empty if only their `sum` was called. `source` is `table` or `program`.
    `tone` says how good the band is for whoever rolled, and `result` says so in words. Dice that are
    repeated have the `totals` of each throw.
    """

    dice: tuple[int, ...]
    sum: int
    modifier: int
    total: int
    band: str | None
    source: str
    modifiers: tuple[TermView, ...]
    expression: str = ""
    tone: str = ""
    result: str = ""
    totals: tuple[int, ...] = ()


def roll_view(dice: Throw, expression: str, reasons: Iterable[Reason], total: int) -> RollView:
    """Return the view of a roll, as yet without a band."""
    terms = tuple(TermView(reason.amount, reason.text, str(reason.by)) for reason in reasons)
    source = "program" if dice.by_program else "table"
    return RollView(dice.faces, dice.value, total - dice.value, total, None, source, terms, expression)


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
        """Return its parts on one line."""
        return "; ".join(map(str, self.parts))


class Account(Struct):
    """One entry in words.

    `headline` says who did what, `sums` is its arithmetic, and `details` are its consequences.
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
    details: list[Clause] = []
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
    deeds: list[Any] = []  # each event in its `Presenter`, whose module imports this one

    def head(self, kind: str, headline: str, text: str = "") -> bool:
        """Give the entry its kind, its headline and the user's own words. Return True, for a presenter to."""
        self.kind, self.headline, self.text = kind, headline, text
        return True

    def data(self) -> dict[str, Any]:
        """Return it for JSON, without the keys that don't apply to this entry."""
        parts = structs.asdict(self) | {"details": list(map(str, self.details)), "deeds": None}
        return {key: value for key, value in parts.items() if value is not None}

    def words(self) -> tuple[str, ...]:
        """Return all that a search looks through."""
        return self.summary, self.text, self.outcome, self.was, *self.picked, *map(str, self.details)

    @property
    def summary(self) -> str:
        """Return the headline with its arithmetic."""
        return f"{self.headline}   {self.sums}" if self.sums else self.headline

    def particulars(self) -> list[str]:
        """Return the arithmetic, the picks and the details that the headline doesn't hold."""
        told = (self.sums, *self.picked, *map(str, self.details))
        return [part for part in told if part and part not in self.headline]

    @property
    def changes(self) -> list[str]:
        """Return each step by which corrections made it what it is."""
        return [
            f"changed by #{step.by}"
            + (f" ({step.why})" if step.why else "")
            + (f": {step.text}" if step.parts else "")
            for step in self.revisions
            if step.entry == self.entry
        ]
