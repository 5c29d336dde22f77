"""A change to the past: what is asked for, and what comes of it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.objections import Objection
from ledger.domain.parts import Aid
from ledger.domain.state import State
from ledger.entry import Correction, Standing
from ledger.mechanics.corrections import Fix

Policy = Literal["refuse", "cascade", "keep"]
"""What becomes of the entries that rest on a change."""

DIFFERS = Notice("differs", "It would have come out differently.")


class Amenders(Struct, frozen=True):
    """The standing fixes and late help that make an entry other than it was recorded."""

    fixes: tuple[int, ...] = ()
    aid: tuple[Aid, ...] = ()


class Plan(Struct):
    """What a correction asks for. `rework` finds what else must change with it."""

    policy: Policy = "refuse"
    undo: set[int] = set()
    restore: set[int] = set()
    restore_misfits: bool = False
    """Bring entries back as played, rather than leave them undone, where they no longer fit."""
    fix: Fix | None = None
    help: tuple[int, tuple[Aid, ...]] | None = None
    """A roll, and the help that the entry being recorded gives it."""
    since: int = 0
    """Entries from this number on are staged already, and are themselves the change."""
    agreed: dict[int, Policy] = {}
    """Entries that have a policy of their own."""
    rulings: tuple[Objection, ...] = ()
    """What was overruled for the entry being recorded, or fixed, where it was first made."""


class Dependent(Struct, frozen=True):
    """An entry that rests on a change, and why."""

    standing: Standing
    reason: Notice


class Reworked(NamedTuple):
    """What a plan comes to. `state` ignores any change in secrecy, and `fix` is the plan's, settled."""

    corrections: list[Correction]
    notices: list[Notice]
    state: State
    fix: Fix | None


class RestsOn(Refusal):
    """Other entries rest on what would change. `entry` is the one changed, or placed after."""

    def __init__(self, change: str, entry: int, dependents: list[Dependent]) -> None:
        super().__init__(
            "rests-on",
            "That would disturb {resting}.",
            remedy("cascade"),
            remedy("keep"),
            change=change,
            entry=entry,
            resting=", ".join(f"#{dependent.standing.number}" for dependent in dependents),
        )
        self.change = change
        self.entry = entry
        self.dependents = dependents
