"""Reading a log as it stands: its entries after corrections, and the state at any point.

A checkpoint is the state as it stood just after one entry, so it depends on nothing later and never
needs invalidating. It is a good start for a later state unless a correction reaches back across it.
"""

from collections.abc import Callable, Iterator
from functools import partial

from ledger.entry import Entry, Standing
from ledger.errors import Damaged, Refusal
from ledger.events import Event
from ledger.evolve import evolve
from ledger.history import secrecy
from ledger.history.overlay import Overlay
from ledger.state import State
from ledger.store.log import Log
from ledger.store.snapshots import KEPT, Key, Snapshots

STRIDE = 50

Progress = Callable[[int, int], None]
"""Told now and then how many entries of how many are done."""


class Timeline:
    """The GM's view of a log, or the players'. States that it returns are shared: copy before changing."""

    def __init__(self, log: Log, *, players: bool = False, progress: Progress | None = None) -> None:
        self.log, self.players, self.progress = log, players, progress
        self._disk = Snapshots(log.database, "players" if players else "gm")
        self._trusts_file = True
        self._checkpoints: dict[Key, State] = {}
        self._unsaved: set[Key] = set()
        self._latest: tuple[Key, State] | None = None

    @property
    def head(self) -> int:
        return self.log.head.number

    @property
    def cached(self) -> bool:
        return bool(self._disk.stored())

    def overlay(self, after: int, as_of: int | None = None) -> Overlay:
        """Enough to know how every entry past `after` stands."""
        return Overlay(self.log.corrections(after, as_of or self.head))

    def check_number(self, number: int) -> int:
        if not 1 <= number <= self.head:
            raise Refusal(f"There is no entry #{number}: the last is #{self.head}.", "Find it: pbta log")
        return number

    def entry(self, number: int) -> Standing:
        self.check_number(number)
        for standing in self.entries(number - 1, number):
            return standing
        raise Refusal(f"There is no entry #{number} in the players' view.", "Find it: pbta log --players")

    def entries(self, after: int = 0, upto: int | None = None) -> Iterator[Standing]:
        """The entries in (after, upto], oldest first, undone ones included."""
        yield from self._seen(self.sweep(self.overlay(after), after, self.head if upto is None else upto))

    def newest_first(self) -> Iterator[Standing]:
        """Reads only as far back as the caller does."""
        upto, size = self.head, 16
        while upto:
            after = max(upto - size, 0)
            yield from reversed(list(self.entries(after, upto)))
            upto, size = after, min(size * 8, 8192)

    def _seen(self, standings: Iterator[Standing]) -> Iterator[Standing]:
        if not self.players:
            return standings
        known = self.state()
        return filter(None, (secrecy.for_players(standing, known) for standing in standings))

    def sweep(
        self, overlay: Overlay, after: int, upto: int, previous: str | None = None
    ) -> Iterator[Standing]:
        """Entries under an overlay, secrets and all."""
        return map(overlay.standing, self._read(after, upto, previous))

    def _read(self, after: int, upto: int, previous: str | None) -> Iterator[Entry]:
        for entry in self.log.entries(after, upto, previous):
            if entry.number % 1000 == 0 and self.progress:
                self.progress(entry.number - after, upto - after)
            yield entry

    def steps(self, after: int = 0) -> Iterator[tuple[Standing, State]]:
        """Each entry with the state just after it, corrections applied. The one state is changed in place."""
        state, known = self.state(upto=after).copy(), self.state()
        for standing in self.sweep(self.overlay(after), after, self.head):
            if not standing.undone_by:
                self._apply(state, standing.events, standing.number)
            if seen := secrecy.for_players(standing, known) if self.players else standing:
                yield seen, state

    def _apply(self, state: State, events: tuple[Event, ...], number: int) -> None:
        try:
            evolve(state, secrecy.public(events, state) if self.players else events, number)
        except (LookupError, AttributeError, TypeError, ValueError, RecursionError, StopIteration) as error:
            # Anyone can hash an entry, so a whole chain may still hold events that `decide` never made.
            raise Damaged(number, "its events make no sense") from error

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        """The entries up to `upto`, as they stood just after entry `as_of`. Both default to the head."""
        as_of = self.head if as_of is None else as_of
        upto = as_of if upto is None else upto
        if self._latest and upto == self.head and self._latest[0] == (upto, self.log.head.hash):
            return self._latest[1]
        if upto == 0:
            return State()
        for (position, head), load in self._starts(upto):
            overlay = self.overlay(position, as_of)
            if not overlay.crosses(position) and self.log.hash_at(position) == head and (start := load()):
                return self._replay(start.copy(), overlay, position, upto, head)
        return self.replay(as_of, upto)

    def replay(self, as_of: int, upto: int) -> State:
        """Fold every entry from the first, whatever the cache holds."""
        return self._replay(State(), self.overlay(0, as_of), 0, upto, "")

    def _starts(self, upto: int) -> Iterator[tuple[Key, Callable[[], State | None]]]:
        """Where a replay could start, latest first. The file is asked only if memory won't do."""
        if self._latest and self._latest[0][0] <= upto and upto - self._latest[0][0] < STRIDE:
            yield self._latest[0], self._latest[1].copy
        for key in sorted(
            {*self._checkpoints, *(self._disk.stored() if self._trusts_file else ())}, reverse=True
        ):
            if key[0] <= upto:
                yield key, partial(self._load, key)

    def _load(self, key: Key) -> State | None:
        if key not in self._checkpoints and (state := self._disk.load(key[0])):
            self._checkpoints[key] = state
        return self._checkpoints.get(key)

    def _replay(self, state: State, overlay: Overlay, after: int, upto: int, previous: str) -> State:
        at_head, recent = upto == self.head, upto - (KEPT - 1) * STRIDE
        for entry in self._read(after, upto, previous):
            number = entry.number
            self._apply(state, overlay.events(entry), number)
            if at_head and number > recent and number % STRIDE == 0 and not overlay.crosses(number):
                self._checkpoint((number, self.log.hash_at(number)), state.copy())
        if at_head:
            self.arrive(state, replayed=upto - after)
        return state

    def arrive(self, state: State, *, replayed: int) -> None:
        """Remember the state at the head, which took a replay of that many entries to reach."""
        self._latest = (self.head, self.log.head.hash), state
        if replayed > (KEPT - 2) * STRIDE or self.head % STRIDE == 0:
            self._checkpoint(*self._latest)

    def _checkpoint(self, key: Key, state: State) -> None:
        self._checkpoints[key] = state
        self._unsaved.add(key)
        for old in sorted(self._checkpoints)[:-KEPT]:
            del self._checkpoints[old]

    def forget(self) -> None:
        """Drop what is in memory, as when staged entries are discarded."""
        self._checkpoints, self._unsaved, self._latest = {}, set(), None

    def save(self) -> None:
        """Write new checkpoints to the file."""
        if new := {key: state for key, state in self._checkpoints.items() if key in self._unsaved}:
            taken = {position for position, _ in new}
            older = [key for key in self._disk.stored() if key[0] <= self.head and key[0] not in taken]
            self._disk.save(new, keep=sorted(older, reverse=True)[: KEPT - len(new)])
        self._unsaved.clear()

    def cache_agrees(self) -> bool:
        """Replay the whole log, and compare it with every snapshot that could be used."""
        trusted = Timeline(self.log, players=self.players, progress=self.progress)
        trusted._trusts_file = False
        for key in sorted(self._disk.stored()):
            position, head = key
            if position <= self.head and self.log.hash_at(position) == head and (kept := self._load(key)):
                if kept != trusted.state(as_of=position):
                    return False
                trusted._checkpoints[key] = kept
        trusted.state()
        return True

    def rebuild(self) -> State:
        """The old cache goes only once the replay has succeeded: beside a damaged log it is worth having."""
        self.forget()
        state = self.replay(self.head, self.head)
        self._disk.clear()
        self.save()
        return state
