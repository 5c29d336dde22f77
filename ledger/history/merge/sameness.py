"""What both copies did, each by itself, and should count once."""

from typing import NamedTuple

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from ledger.dice.throws import throws_in
from ledger.domain.commands import Command
from ledger.domain.state import State
from ledger.entry import CurrentEntry, Entry, EntryFlagged, EntryUndone, is_replay
from ledger.mechanics.corrections import Fix, Undo


class Likeness(NamedTuple):
    """`session` is the entry that started it, for a deed that each session has anew."""

    deed: bytes
    session: int
    secrecy: object


def secrecy(entry: CurrentEntry) -> object:
    """Return what is equal for two entries that are now equally secret."""
    return entry.secret, entry.prep


def likeness(entry: CurrentEntry, command: Command, session: int, state: State) -> Likeness | None:
    """Return what is equal for two entries that are one deed, or None for one that counts each time.

    The entry's `command`, and the start of its `session`, are given in this copy's numbers.
    """
    counts = command.counts_in_a_merge(state)
    if counts == "each time":
        return None
    if isinstance(command, Undo | Fix):
        command = replace(command, why="")
    deed = encode(to_builtins(command), order="sorted")
    return Likeness(deed, 0 if counts == "once" else session, secrecy(entry))


def treated_otherwise(theirs: Entry, ours: Entry, parted: int) -> int:
    """Return an entry of both copies that one correction undid, kept or replayed otherwise than its twin."""
    these, those = _treatments(theirs), _treatments(ours)
    return next((n for n in these if n <= parted and those.get(n, these[n]) != these[n]), 0)


def _treatments(entry: Entry) -> dict[int, object]:
    found: dict[int, object] = {}
    for correction in entry.corrections:
        if is_replay(correction):
            found[correction.entry] = throws_in(correction.command)
        elif isinstance(correction, EntryUndone) or correction == EntryFlagged(correction.entry):
            found[correction.entry] = type(correction)
    return found
