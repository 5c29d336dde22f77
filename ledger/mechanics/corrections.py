"""The commands that act on other entries. `ledger.history` works out what each comes to."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from ledger.domain import policy
from ledger.domain.commands import Clerical, EntryName, Play, Request
from ledger.domain.decide import Draft, decides
from ledger.domain.ids import CharacterId, EntryNumber
from ledger.domain.marks import SETTLED
from ledger.mechanics.moves.events import GainDeferred
from ledger.mechanics.sheets import tally


class Undo(Clerical, frozen=True, tag="undo.v1"):
    """Take back the entry `on`, and the `others`. A player may take back only their own latest."""

    why: str = ""
    on: EntryNumber = 0
    others: tuple[EntryNumber, ...] = ()

    done_already = "undone"
    may_be_sent_by = policy.any_player


class UndoRequest(Request, frozen=True):
    """Take back an entry, by default the last; or a run of them: `6-8`, `scene`, `session` or `s2`."""

    command = Undo

    entry: EntryName | None = msgspec.field(default=None, name="on")
    why: str = ""


class Redo(Clerical, frozen=True, tag="redo.v1"):
    """Bring back what the latest undo took."""

    on: Annotated[EntryNumber, SETTLED] = 0

    done_already = "undone"


class Fix(Clerical, frozen=True, tag="fix.v1"):
    """Change the entry `on`. `changes` maps fields of its command to their new values."""

    changes: dict[str, Any]
    why: str = ""
    on: EntryNumber = 0

    done_already = "no-change"


class FixRequest(Request, frozen=True):
    """Change an entry. `changes` has new values for fields of the request that made it."""

    command = Fix

    entry: EntryName = msgspec.field(name="on")
    changes: Mapping[str, Any]
    why: str = ""


class Hide(Clerical, frozen=True, tag="hide.v1"):
    """Make the entry `on` a secret."""

    on: EntryNumber = 0

    done_already = "secret-already"


class HideRequest(Request, frozen=True):
    """Make an entry a secret, or a character, given their name."""

    command = Hide

    entry: EntryName = msgspec.field(name="on")


class Reveal(Play, frozen=True, tag="reveal.v1"):
    """Reveal the entry `on` and the `others`; or if any are `named`, only the names that they give to those.

    `again`: an earlier reveal of it still stands, so what waited for that has been gained.
    """

    again: bool = False
    others: tuple[EntryNumber, ...] = ()
    named: tuple[CharacterId, ...] = ()
    on: EntryNumber = 0

    is_a_correction = True
    done_already = "not-secret"
    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.once
    is_prep = policy.never


class RevealRequest(Request, frozen=True):
    """Reveal an entry; or, given a character's name, that name alone or `all` that is said of them."""

    command = Reveal

    entry: EntryName = msgspec.field(name="on")
    all: bool = False


@decides(Reveal)
def _reveal(draft: Draft, command: Reveal) -> Reveal:
    waiting = draft.cited(command.on).all(GainDeferred)
    for deferred in () if command.again else waiting:
        tally.nudge(draft, draft.in_play(deferred.who), deferred.field, deferred.amount)
    return command


class Merge(Clerical, frozen=True, tag="merge.v1"):
    """Close a merge from the file `source`, which `brought` these entries of this campaign.

    `absorbed` has the origin of each entry there that did nothing new, with the entry here that had done it.
    """

    source: str
    brought: tuple[EntryNumber, ...] = ()
    absorbed: tuple[tuple[str, EntryNumber], ...] = ()

    is_from_a_file = True
    counts_in_a_merge = policy.each_time
