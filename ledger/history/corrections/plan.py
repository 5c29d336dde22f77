"""A change to the past: what is asked for, and what comes of it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ledger.dice.throws import Throw
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.objections import Objection
from ledger.domain.parts import Aid
from ledger.domain.state import State
from ledger.entry import Correction, CurrentEntry
from ledger.mechanics.corrections import Fix

Policy = Literal["refuse", "cascade", "keep"]
"""What becomes of the entries that rest on a change, unless they are replayed."""

DIFFERS = Notice("differs", "It would have come out differently.")


class Amenders(Struct, frozen=True):
    """The standing fixes and late help that make an entry other than it was recorded."""

    fixes: tuple[int, ...] = ()
    aid: tuple[Aid, ...] = ()


class Plan(Struct):
    """What a correction asks for. `rework` finds what else must change with it."""

    policy: Policy = "refuse"
    replay: bool = False
    """Decide what rests on the change again, and leave to the policy only what can't be."""
    dice: dict[int, list[Throw]] = {}
    """By entry, the dice that have been thrown for its replay."""
    undo: set[int] = set()
    restore: set[int] = set()
    restore_misfits: bool = False
    """Bring entries back as played, rather than leave them undone, where they no longer fit."""
    fix: Fix | None = None
    help: tuple[int, tuple[Aid, ...]] | None = None
    """A roll, and the help that the entry being recorded gives it."""
    since: int = 0
    """Entries from this number on are staged already, and are themselves the change."""
    agreed: dict[int, Literal["cascade", "replay"]] = {}
    """Entries whose treatment is settled already, whatever is asked for the rest."""
    rulings: tuple[Objection, ...] = ()
    """What was overruled for the entry being recorded, or fixed, where it was first made."""


class Dependent(Struct, frozen=True):
    """An entry that rests on a change, and why."""

    current: CurrentEntry
    reason: Notice


class Reworked(NamedTuple):
    """What a plan comes to. `state` ignores any change in secrecy, and `fix` is the plan's, settled."""

    corrections: list[Correction]
    notices: list[Notice]
    state: State
    fix: Fix | None


class RestsOn(Refusal):
    """Other entries rest on what would change. `entry` is the one changed, or placed after.

    If it `is_a_replay` already, they are those that can't be decided again.
    """

    def __init__(self, change: str, entry: int, dependents: list[Dependent], *, is_a_replay: bool) -> None:
        super().__init__(
            "rests-on",
            "That would disturb {resting}.",
            *([] if is_a_replay else [remedy("replay")]),
            remedy("cascade"),
            remedy("keep"),
            change=change,
            entry=entry,
            resting=", ".join(f"#{dependent.current.number}" for dependent in dependents),
        )
        self.is_a_replay = is_a_replay
        self.change = change
        self.entry = entry
        self.dependents = dependents
        self.lacking_dice = [one for one in dependents if one.reason.code == "needs-dice"]
