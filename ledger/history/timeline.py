"""Reading a log as it stands: its entries after corrections, their order in the story, and any state."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.domain import limits
from ledger.domain.caching import cached_property
from ledger.domain.commands import Command
from ledger.domain.errors import Refusal, remedy
from ledger.domain.events import Event
from ledger.domain.state import Place, Session, State
from ledger.entry import Correction, CurrentEntry, Entry, EntryRevised, same_facts
from ledger.history.aggregate import CAMPAIGN, PLAYERS, PROJECTORS, Aggregate, apply
from ledger.history.overlay import Overlay
from ledger.history.repository import CampaignRepository, read_entries
from ledger.history.snapshot_store import SnapshotStore
from ledger.history.visibility import past
from ledger.history.visibility.screen import Screen
from ledger.mechanics.corrections import Fix, Redo, Undo
from ledger.mechanics.rules.adopting import RulesetAdopted
from ledger.store.codec import Sealed
from ledger.store.log import Log


class Version(Struct, frozen=True):
    """One version of an entry.

    `by` is the entry that made it, or 0. If that only undid or redid, `back_to` is the version restored.
    """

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


class Timeline:
    """The GM's view of a log, or the players', up to `head`: by default its last entry when this was made.

    The players' may be that of one player, the `reader` of some PCs.
    States that it returns are shared: copy before changing.
    """

    def __init__(
        self,
        log: Log,
        *,
        players: bool = False,
        repository: CampaignRepository | None = None,
        reader: tuple[str, ...] = (),
        head: Sealed | None = None,
    ) -> None:
        self.log = log
        self.players = players
        self.reader = reader
        self.repository = repository or CampaignRepository(SnapshotStore(log))
        self.progress = self.repository.progress
        self._head = head or log.head
        self.head = self._head.number
        self.head_hash = self._head.hash
        self._overlay: Overlay | None = None

    @cached_property
    def for_players(self) -> "Timeline":
        """The same history as the players see it."""
        return Timeline(self.log, players=True, repository=self.repository, head=self._head)

    def known(self, moment: int | None = None) -> State | None:
        """Return the players' state, for marking secrets in the GM's view. Their own has none to mark."""
        return None if self.players else self.for_players.as_it_stood(moment)

    def known_here(self) -> State:
        """Return the players' state at the place where the next entry goes."""
        return self.for_players.state()

    def known_today(self) -> State:
        """Return the players' state at the end of the story."""
        return self.for_players.state()

    # Entries by number

    def overlay(self, after: int, as_of: int | None = None) -> Overlay:
        """Return the corrections of every entry past `after`. They are shared: copy before adding any."""
        if as_of is not None and as_of != self.head:
            return self.repository.overlays.get(after, as_of)
        if self._overlay is None or after < self._overlay.after:
            self._overlay = self.repository.overlays.get(after, self.head)
        return self._overlay

    def find(self, typed: int | str) -> int:
        """Return an entry's number from 14, `#14` or `last`."""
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
        """Return the session that `s2` means. Anything else is no session."""
        if isinstance(typed, int) or not typed.lower().startswith("s"):
            return None
        number = limits.integer(typed.lower().removeprefix("session").lstrip("s:- "), "A session")
        return self.state().find_session(number)

    def entry(self, number: int) -> CurrentEntry:
        """Return one entry as it stands, or refuse a number that this view lacks."""
        for entry in self.entries(self.find(number) - 1, number):
            return entry
        template = "There is no entry #{number} in the players' view."
        raise Refusal("no-such-entry", template, remedy("see-log"), number=number)

    def source(self, state: State) -> str:
        """Return the house files from which a state's rules came, if any."""
        adopted = self.entry(state.source_in).first(RulesetAdopted) if state.source_in else None
        return adopted.source if adopted else ""

    def cited(self, number: int) -> CurrentEntry:
        """Return an entry that the next one may point at."""
        return self.entry(number)

    def entries(self, after: int = 0, upto: int | None = None) -> Iterator[CurrentEntry]:
        """Yield the entries in (after, upto], in the order recorded, undone ones included."""
        entries = read_entries(self.log, after, self.head if upto is None else upto, self.progress)
        yield from self._seen(map(self.overlay(after).current, entries))

    def newest_first(self) -> Iterator[CurrentEntry]:
        """Yield the entries from the last recorded, reading only as far back as the caller does."""
        for after, upto in self._ranges_backwards():
            yield from reversed(list(self.entries(after, upto)))

    def last_standing(self) -> int:
        """Return the last entry that stands and is no undo or redo, secret or not."""
        for after, _ in self._ranges_backwards():
            overlay = self.overlay(after)
            if (number := overlay.last_standing(self.head)) > overlay.after:
                return number
        return 0

    def _ranges_backwards(self) -> Iterator[tuple[int, int]]:
        upto = self.head
        size = 16
        while upto:
            after = max(upto - size, 0)
            yield after, upto
            upto = after
            size = min(size * 8, 8192)

    def versions(self, entry: CurrentEntry) -> list[Version]:
        """Return an entry as it was recorded, and then as each correction left it."""
        recorded = self.log.entry(entry.number) if self.players else entry.original
        overlay = self.overlay(entry.number - 1)
        found = [Version(0, recorded.command, recorded.events)]
        revisions = overlay.amendments[entry.number].revisions if entry.revised_by else ()
        for by, made in zip(entry.revised_by, revisions, strict=False):
            corrector = overlay.current(overlay.correctors[by])
            command = corrector.command
            is_withheld = self.players and (corrector.secret or corrector.undone_by)
            why = command.why if isinstance(command, Fix | Undo) and not is_withheld else ""
            back_to = _back_to(found, made, command)
            found.append(Version(by, made.command, made.events, why, bool(corrector.undone_by), back_to))
        if not self.players:
            return found
        whole = overlay.current(recorded)
        return [
            replace(v, command=None, events=self.screen.earlier(whole, v.command, v.events))
            for v in found
            if v.command
        ]

    def _seen(self, entries: Iterator[CurrentEntry]) -> Iterator[CurrentEntry]:
        return filter(None, map(self.screen.entry, entries)) if self.players else entries

    @cached_property
    def screen(self) -> Screen:
        """The filter that gives what the players, or this reader, see of an entry."""
        return Screen((self if self.players else self.for_players).state(), self.reader)

    # The story's order

    def sweep(self, overlay: Overlay, after: int, upto: int) -> Iterator[tuple[Entry, Place | None]]:
        """Yield the entries whose roots are in (after, upto], in the story's order, secrets and all."""
        return overlay.in_story_order(read_entries(self.log, after, upto, self.progress))

    def story(self, first: int = 1, last: int = 0) -> Iterator[CurrentEntry]:
        """Yield the entries from one to another, or to the end, in the story's order, undone ones too."""
        place = self.state().place
        start, stop = place(first), place(last) if last else Place(self.head + 1)
        overlay = self.overlay(start.root - 1)
        entries = self.sweep(overlay, start.root - 1, min(stop.root, self.head))
        within = (entry for entry, late in entries if start <= (late or (entry.number, 0)) <= stop)
        yield from self._seen(map(overlay.current, within))

    def just_before(self, number: int) -> int:
        """Return the entry that comes before this one in the story."""
        place = self.state().place
        root = place(number).root
        start = root if root != number else next(n for n in reversed(range(1, root)) if place(n).root == n)
        return [entry.number for entry in self.story(start, number)][-2]

    def steps(self, first: int = 1, *, with_mending: bool = True) -> Iterator[tuple[CurrentEntry, State]]:
        """Yield the story from about that entry, each with the state after it, which is changed in place.

        `with_mending`, the players' events are all that were applied, so they add up to the state.
        """
        after = max(self.state().place(first).root - 1, 0)
        state, overlay = self.state(upto=after).copy(), self.overlay(after)
        for entry, place in self.sweep(overlay, after, self.head):
            current = overlay.current(entry)
            mended = apply(state, current, place, self.players)
            if not self.players:
                yield current, state
            elif seen := self.screen.entry(current, mended if with_mending else ()):
                yield seen, state

    # States

    def _project(self, repository: CampaignRepository, version: int) -> State:
        view = PLAYERS if self.players else CAMPAIGN
        aggregate: Aggregate = repository.get(view, version=version, projector_func=PROJECTORS[view])
        return aggregate.state

    @cached_property
    def _state_at_head(self) -> State:
        return self._project(self.repository, self.head)

    def state(self, *, as_of: int | None = None, upto: int | None = None) -> State:
        """Return the story up to the root `upto`, as it stood after `as_of`. Both default to the head."""
        as_of = self.head if as_of is None else as_of
        if upto is not None and upto != as_of:
            return self._project(
                self.repository.corrected_by(lambda after, _: self.overlay(after, as_of)), upto
            )
        return self._state_at_head if as_of == self.head else self._project(self.repository, as_of)

    def as_it_stood(self, moment: int | None) -> State:
        """Return the state just after that entry, or now. The players' lacks what they lack today."""
        if not self.players or moment is None or moment == self.head:
            return self.state(as_of=moment)
        withdrawn = list(self._withdrawn_since(moment))

        def corrections(after: int, upto: int) -> Overlay:
            then = self.overlay(after, upto)
            for correction in withdrawn:
                then.add_since(correction, upto)
            return then

        return past.as_known_today(
            self._project(self.repository.corrected_by(corrections), moment), self.state()
        )

    def _withdrawn_since(self, moment: int) -> Iterator[Correction]:
        later = self.log.corrections(moment, self.head)
        touched = sorted({c.entry for entry in later for c in entry.corrections if c.entry <= moment})
        if touched:
            then, now = self.overlay(touched[0] - 1, moment), self.overlay(touched[0] - 1)
            for entry in map(self.log.entry, touched):
                yield from past.withdrawn_since(then.current(entry), now.current(entry))

    def state_at(self, number: int, *, including: bool, as_of: int | None = None) -> State:
        """Return the state at one entry's place in the story, just before it or just after."""
        root = self.log.entry(number).root
        state, overlay = self.state(as_of=as_of, upto=root - 1).copy(), self.overlay(root - 1, as_of)
        for entry, place in self.sweep(overlay, root - 1, root):
            if entry.number != number or including:
                apply(state, overlay.current(entry), place, self.players)
            if entry.number == number:
                break
        return state
