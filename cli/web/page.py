"""What a tab or a read is drawn from, and the drawings that several visitors share."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from markupsafe import Markup

from cli.web.drawing import part
from cli.web.room import Room, Visitor
from cli.web.tabs import Role
from ledger.domain import world
from ledger.domain.caching import cached_property
from ledger.domain.seats import Seat
from ledger.domain.state import Character
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from projections.sheets.sheets import Sheet, sheet
from projections.table import board, cards, feed

T = TypeVar("T")

_DRAWINGS = 512


class Kept:
    """Work that is done once for all visitors, by one thread."""

    def __init__(self) -> None:
        self._head = ""
        self._until_next_entry: dict[Hashable, Any] = {}
        self._drawings: dict[Hashable, tuple[object, Markup]] = {}

    def once(self, view: Timeline, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` gave for this key and audience, since the latest entry."""
        if view.head_hash != self._head or len(self._until_next_entry) >= _DRAWINGS:
            self._head, self._until_next_entry = view.head_hash, {}
        if (view.players, key) not in self._until_next_entry:
            self._until_next_entry[view.players, key] = make()
        found: T = self._until_next_entry[view.players, key]
        return found

    def drawn(self, key: Hashable, contents: object, draw: Callable[[], Markup]) -> Markup:
        """Return the drawing under this key, made again only if its contents have changed.

        An entry leaves most sheets as they were, and drawing one costs more than comparing it.
        """
        if key not in self._drawings or self._drawings[key][0] != contents:
            if len(self._drawings) >= _DRAWINGS:
                self._drawings.clear()
            self._drawings[key] = contents, draw()
        return self._drawings[key][1]


class Page:
    """One visitor's view, and what their address `asked` for. Only a live tab is given the room."""

    def __init__(
        self,
        view: Timeline,
        visitor: Visitor,
        asked: Mapping[str, str],
        kept: Kept | None = None,
        room: Room | None = None,
    ) -> None:
        self.view = view
        self.state = view.state()
        self.visitor = visitor
        self.seat = visitor.seat
        self.asked = asked
        self.kept = kept or Kept()
        self.room = room

    def one(self, name: str, default: str = "") -> str:
        """Return a value from the address, or the default."""
        return self.asked.get(name, "").strip() or default

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` gives, which all of this audience share until the next entry."""
        return self.kept.once(self.view, key, make)

    @property
    def role(self) -> Role:
        """Return whether the visitor is the GM, a player, or only watches."""
        return "gm" if self.visitor.is_gm else "player" if self.visitor.seated else "watcher"

    @cached_property
    def own(self) -> Character | None:
        """Return the PC whom the visitor plays, or whose sheet a watcher has opened."""
        if self.role == "watcher":
            return next((pc for pc in self.state.active("pc") if pc.id == f"@{self.one('sheet')}"), None)
        return self.state.characters[self.seat.characters[0]] if self.seat.characters else None

    @cached_property
    def recent(self) -> list[CurrentEntry]:
        """Return the latest entries that the visitor may see, newest first."""
        return self.once((self.view.reader, "recent"), lambda: feed.page(self.view))

    @cached_property
    def told(self) -> list[tuple[feed.Told, Markup]]:
        """Return the account of each recent entry, and its drawing."""
        numbers = tuple(entry.number for entry in self.recent)
        return self.once(numbers, lambda: drawn_entries(self.view, self.recent))

    @cached_property
    def story(self) -> Markup:
        """Return the recent entries, with what the visitor can do about each."""
        offers = board.offers_on(self.state, self.seat, self.recent)
        return part("story.html", "entries", self.told, offers, self.visitor.is_gm)

    @cached_property
    def waiting(self) -> board.Waiting:
        """Return what waits for the visitor, or for the PC whom they watch."""
        watched = Seat((self.own.id,) if self.own else ())
        return board.waiting(self.view, self.seat if self.visitor.seated else watched, self.recent)

    @property
    def on_the_table(self) -> list[Character]:
        """Return the sheets that are shown beside the PCs'."""
        return self.once("table", lambda: board.on_the_table(self.state, with_foes=self.seat.is_gm))

    def plays(self, character: Character) -> bool:
        """Say whether the visitor can record for a character."""
        return self.visitor.seated and self.seat.plays(character.id)

    def sheet(self, character: Character) -> Sheet:
        """Return a character's sheet, in the visitor's view."""
        return self.once(character.id, lambda: sheet(self.state, character, self.view.known()))

    def card(self, character: Character) -> Markup:
        """Return a character's sheet in brief."""
        state, known, is_theirs = self.state, self.view.known(), self.plays(character)
        macro = "countdown" if character.kind in world.COUNTDOWNS else "creature"

        def lay_out() -> object:
            if macro == "countdown":
                return cards.countdown(state, character, known)
            return cards.creature(state, character, known, self.sheet)

        shown, key = self.once((character.id, "card"), lay_out), (self.view.players, character.id, is_theirs)
        return self.kept.drawn(key, shown, lambda: part("sheets.html", macro, shown, is_theirs))


def drawn_entries(view: Timeline, entries: list[CurrentEntry]) -> list[tuple[feed.Told, Markup]]:
    """Return the account of each of a page of entries, and its drawing."""
    return [(told, part("story.html", "entry", *told)) for told in feed.told(view, entries)]
