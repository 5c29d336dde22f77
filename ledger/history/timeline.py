"""Reading a log as it stands: its entries after corrections, their order in the story, and any state."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from ledger.domain import limits
from ledger.domain.commands import Command
from ledger.domain.errors import Damaged, Refusal, remedy
from ledger.domain.events import Event, evolve
from ledger.domain.state import Place, Session, State
from ledger.entry import Correction, Entry, EntryRevised, Standing, same_facts
from ledger.history.checkpoints import Checkpoints, is_a_rung, is_recent
from ledger.history.overlay import Overlay
from ledger.history.visibility import past
from ledger.history.visibility.fold import fold_for_players
from ledger.history.visibility.screen import Screen
from ledger.mechanics.corrections import Fix, Redo, Undo
from ledger.store.log import PAGE, Log

Progress = Callable[[int, int], None]
"""Told now and then how many entries of how many are done."""

Caches = dict[bool, Checkpoints]
"""The checkpoints of each view, by whether it is the players'."""


class Version(NamedTuple):
    """`by` is the entry that made it, or 0. If that only undid or redid, `back_to` is the one restored."""

    by: int
    command: Command | None
    events: tuple[Event, ...]
    why: str = ""
    is_undone: bool = False
    back_to: int | None = None


def _back_to(earlier: list[Version], made: EntryRevised, by: Command) -> int | None:
    if not isinstance(by, Undo | Redo):
        return None
    return next((n for n, version in enumerate(earlier) if same_facts(version.events, made.events)), None)


def new_caches(log: Log, *, trusts_file: bool = True) -> Caches:
    return {players: Checkpoints(log, players=players, trusts_file=trusts_file) for players in (False, True)}


class Timeline:
    """The GM's view of a log, or the players', up to the entry that was its last when this was made.

    The players' may be that of one player, the `reader` of some PCs.
    States that it returns are shared: copy before changing.
    """

    def __init__(
        self,
        log: Log,
        *,
        players: bool = False,
        progress: Progress | None = None,
        caches: Caches | None = None,
        reader: tuple[str, ...] = (),
    ) -> None:
        self.log = log
        self.players = players
        self.reader = reader
        self.progress = progress
        self.caches = caches or new_caches(log)
        last = log.head
        self.head = last.number
        self.head_hash = last.hash
        self._overlay: Overlay | None = None

    @cached_property
    def for_players(self) -> "Timeline":
        """The same history as the players see it."""
        other = Timeline(self.log, players=True, progress=self.progress, caches=self.caches)
        other.head = self.head
        other.head_hash = self.head_hash
        return other

    def known(self, moment: int | None = None) -> State | None:
        """The players' state, for marking secrets in the GM's view. Their own has none to mark."""
        return None if self.players else self.for_players.as_it_stood(moment)

    def known_here(self) -> State:
        """The players' state at the place where the next entry goes."""
        return self.for_players.state()

    def known_today(self) -> State:
        """The players' state at the end of the story."""
        return self.for_players.state()

    @property
    def checkpoints(self) -> Checkpoints:
        return self.caches[self.players]

    # Entries by number

    def overlay(self, after: int, as_of: int | None = None) -> Overlay:
        """Enough to know how every entry past `after` stands. It is shared: copy before adding to it."""
        if as_of not in (None, self.head):
            return Overlay(self.log.corrections(after, as_of or 0), after)
        if self._overlay is None or after < self._overlay.after:
            self._overlay = self.checkpoints.overlay.at((self.head, self.head_hash), after)
        return self._overlay

    def find(self, typed: int | str) -> int:
        """An entry's number from 14, `#14` or `last`."""
        if isinstance(typed, int):
            number = typed
        elif typed.lower() == "last":
            number = next(self.newest_first()).number if self.players else self.head
        elif typed.removeprefix("#").isdigit():
            number = limits.integer(typed.removeprefix("#"), "An entry")
        else:
            template = "'{typed}' is not an entry's number."
            raise Refusal(
                "not-an-entry", template, "Give one, or last.", remedy("see-log"), typed=typed[: limits.NAME]
            )
        if not 1 <= number <= self.head:
            template = "There is no entry #{number}: the last is #{last}."
            raise Refusal("no-such-entry", template, remedy("see-log"), number=number, last=self.head)
        return number

    def session_named(self, typed: int | str) -> Session | None:
        """The session that `s2` means. Anything else is no session."""
        if isinstance(typed, int) or not typed.lower().startswith("s"):
            return None
        number = limits.integer(typed.lower().removeprefix("session").lstrip("s:- "), "A session")
        return self.state().find_session(number)

    def entry(self, number: int) -> Standing:
        for standing in self.entries(self.find(number) - 1, number):
            return standing
        template = "There is no entry #{number} in the players' view."
        raise Refusal("no-such-entry", template, remedy("see-log"), number=number)

    def cited(self, number: int) -> Standing:
        """An entry that the next one may point at."""
        return self.entry(number)

    def entries(self, after: int = 0, upto: int | None = None) -> Iterator[Standing]:
        """The entries in (after, upto], in the order recorded, undone ones included."""
        entries = self._read(after, self.head if upto is None else upto)
        yield from self._seen(map(self.overlay(after).standing, entries))

    def newest_first(self) -> Iterator[Standing]:
        """Reads only as far back as the caller does."""
        for after, upto in self._stretches_back():
            yield from reversed(list(self.entries(after, upto)))

    def last_standing(self) -> int:
        """The last entry that stands and is no undo or redo, secret or not."""
        for after, _ in self._stretches_back():
            overlay = self.overlay(after)
            if (number := overlay.last_standing(self.head)) > overlay.after:
                return number
        return 0

    def _stretches_back(self) -> Iterator[tuple[int, int]]:
        upto = self.head
        size = 16
        while upto:
            after = max(upto - size, 0)
            yield after, upto
            upto = after
            size = min(size * 8, 8192)

    def versions(self, standing: Standing) -> list[Version]:
        """An entry as it was recorded, and then as each correction left it."""
        recorded = self.log.entry(standing.number)
        overlay = self.overlay(standing.number - 1)
        found = [Version(0, recorded.command, recorded.events)]
        for by in dict.fromkeys(standing.revised_by):
            corrector = overlay.standing(self.log.entry(by))
            command = corrector.command
            is_withheld = self.players and (corrector.secret or corrector.undone_by)
            why = command.why if isinstance(command, Fix | Undo) and not is_withheld else ""
            found += [
                Version(
                    by,
                    made.command,
                    made.events,
                    why,
                    bool(corrector.undone_by),
                    _back_to(found, made, command),
                )
                for made in corrector.entry.corrections
                if isinstance(made, EntryRevised) and made.entry == standing.number
            ]
        if not self.players:
            return found
        whole = overlay.standing(recorded)
        return [
            v._replace(command=None, events=self.screen.earlier(whole, v.command, v.events))
            for v in found
            if v.command
        ]

    def _seen(self, standings: Iterator[Standing]) -> Iterator[Standing]:
        return filter(None, map(self.screen.entry, standings)) if self.players else standings

    @cached_property
    def screen(self) -> Screen:
        return Screen((self if self.players else self.for_players).state(), self.reader)

    def _read(self, after: int, upto: int, previous: str | None = None) -> Iterator[Entry]:
        for done, entry in enumerate(self.log.entries(after, upto, previous), 1):
            if done % PAGE == 0 and self.progress:
                self.progress(done, upto - after)
            yield entry

    # The story's order

    def sweep(
        self, overlay: Overlay, after: int, upto: int, previous: str | None = None
    ) -> Iterator[tuple[Entry, Place | None]]:
        """The entries whose roots are in (after, upto], in the story's order, secrets and all."""
        return overlay.in_story_order(self._read(after, upto, previous))

    def story(self, first: int = 1, last: int = 0) -> Iterator[Standing]:
        """The entries from one to another, or to the end, in the story's order, undone ones included."""
        place = self.state().place
        start, stop = place(first), place(last) if last else Place(self.head + 1)
        overlay = self.overlay(start.root - 1)
        entries = self.sweep(overlay, start.root - 1, min(stop.root, self.head))
        within = (entry for entry, late in entries if start <= (late or (entry.number, 0)) <= stop)
        yield from self._seen(map(overlay.standing, within))

    def just_before(self, number: int) -> int:
        """The entry that comes before this one in the story."""
        place = self.state().place
        root = place(number).root
        start = root if root != number else next(n for n in reversed(range(1, root)) if place(n).root == n)
        return [standing.number for standing in self.story(start, number)][-2]

    def steps(self, first: int = 1, *, with_mending: bool = True) -> Iterator[tuple[Standing, State]]:
        """The story from about that entry, each entry with the state after it, which is changed in place.

        `with_mending`, the players' events are all that were applied, so they add up to the state.
        """
        after = max(self.state().place(first).root - 1, 0)
        state, overlay = self.state(upto=after).copy(), self.overlay(after)
        for entry, place in self.sweep(overlay, after, self.head):
            standing: Standing | None = overlay.standing(entry)
            mended = self._apply(state, overlay, entry, place)
            if self.players and standing:
                standing = self.screen.entry(standing, mended if with_mending else ())
            if standing:
                yield standing, state

    # States

    def _apply(self, state: State, overlay: Overlay, entry: Entry, place: Place | None) -> tuple[Event, ...]:
        """Returns the events that only the players' view has."""
        if place:
            state.late[entry.number] = place
        try:
            if self.players:
                return fold_for_players(state, overlay.standing(entry))
            evolve(state, overlay.events(entry), entry.number)
        except (LookupError, AttributeError, TypeError, ValueError, RecursionError, StopIteration) as error:
            # Anyone can hash an entry, so a whole chain may still hold events that `decide` never made.
            raise Damaged(entry.number, "its events make no sense") from error
        return ()

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        """The story up to the root `upto`, as it stood just after entry `as_of`. Both default to the head."""
        as_of = self.head if as_of is None else as_of
        upto = as_of if upto is None else upto
        latest = self.checkpoints.latest
        if latest and upto == self.head and latest[0] == (upto, self.head_hash):
            return latest[1]
        if upto == 0:
            return State()
        return self._from_a_checkpoint(upto, lambda after: self.overlay(after, as_of))

    def as_it_stood(self, moment: int | None) -> State:
        """The state just after that entry, or now. The players' lacks the words that they lack today."""
        if not self.players or moment in (None, self.head):
            return self.state(as_of=moment)
        assert moment
        withdrawn = list(self._withdrawn_since(moment))

        def overlay(after: int) -> Overlay:
            then = self.overlay(after, moment)
            for correction in withdrawn:
                then.add_since(correction, moment)
            return then

        return past.as_known_today(self._from_a_checkpoint(moment, overlay), self.state())

    def _withdrawn_since(self, moment: int) -> Iterator[Correction]:
        later = self.log.corrections(moment, self.head)
        touched = sorted({c.entry for entry in later for c in entry.corrections if c.entry <= moment})
        if touched:
            then, now = self.overlay(touched[0] - 1, moment), self.overlay(touched[0] - 1)
            for entry in map(self.log.entry, touched):
                yield from past.withdrawn_since(then.standing(entry), now.standing(entry))

    def _from_a_checkpoint(self, upto: int, overlay_after: Callable[[int], Overlay]) -> State:
        for (position, head), load in self.checkpoints.starts(upto):
            overlay = overlay_after(position)
            if not overlay.crosses(position) and self.log.hash_at(position) == head and (start := load()):
                return self._replay(start.copy(), overlay, position, upto, head)
        return self._replay(State(), overlay_after(0), 0, upto, "")

    def state_at(self, number: int, *, including: bool, as_of: int | None = None) -> State:
        """The state at one entry's place in the story, just before it or just after."""
        root = self.log.entry(number).root
        state, overlay = self.state(as_of=as_of, upto=root - 1).copy(), self.overlay(root - 1, as_of)
        for entry, place in self.sweep(overlay, root - 1, root):
            if entry.number != number or including:
                self._apply(state, overlay, entry, place)
            if entry.number == number:
                break
        return state

    def replay(self, as_of: int, upto: int) -> State:
        """Fold every entry from the first, whatever the cache holds."""
        return self._replay(State(), self.overlay(0, as_of), 0, upto, "")

    def _replay(self, state: State, overlay: Overlay, after: int, upto: int, previous: str) -> State:
        at_head = upto == self.head
        is_due = is_recent if at_head else is_a_rung
        keep = self.checkpoints.keep if at_head else partial(self.checkpoints.keep_rung, upto)
        for entry, place in self.sweep(overlay, after, upto, previous):
            self._apply(state, overlay, entry, place)
            number = entry.number
            if is_due(number, upto) and not place and not overlay.crosses(number):
                keep((number, self.log.hash_at(number)), state.copy())
        if at_head:
            self.arrive(state, replayed=upto - after)
        return state

    def arrive(self, state: State, *, replayed: int) -> None:
        """Remember the state at the head, which took a replay of that many entries to reach."""
        self.checkpoints.arrive((self.head, self.head_hash), state, replayed=replayed)
