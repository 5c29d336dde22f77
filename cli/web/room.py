"""The campaign that a server has open, and who is let in to it."""

import secrets
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from cli.output import console, remedies
from cli.web.guards import Rejected
from cli.web.guests import Guest, Guests
from cli.web.links import Links, SeatLink
from ledger.application import Campaign
from ledger.domain.errors import Notice
from ledger.domain.seats import Seat
from ledger.history.timeline import Timeline
from ledger.store.log import Log

SPECTATOR = Seat(())
_PRESENT_SECONDS = 4
_WITHDRAWN = 256


class Visitor(NamedTuple):
    """Whoever has come by this `path`. Only one who is `seated` can record."""

    path: str
    seat: Seat
    seated: bool = False

    @property
    def is_gm(self) -> bool:
        """Say whether they have the GM's seat, and do not merely watch with the secrets."""
        return self.seated and self.seat.is_gm


class Arrangements(NamedTuple):
    """All that a page shows which is not in the campaign. The page is drawn again when it changes."""

    connected: tuple[tuple[str, bool], ...]
    program_rolls: bool
    guests: tuple[Guest, ...]


class CampaignFile:
    """A campaign by its file's name, so that a copy that is put in its place is taken up."""

    def __init__(self, path: Path, *, author: str = "", read_only: bool) -> None:
        self._read_only = read_only
        self._campaign = Campaign.open(path, author=author, read_only=read_only)
        self._campaign.follow()

    @property
    def campaign(self) -> Campaign:
        """Return the campaign, but reject the request that finds it replaced by another history."""
        if notice := self._campaign.follow():
            self._tell_the_gm(notice)
            message = "The campaign's file was replaced by another copy. The GM's terminal says what to do."
            raise Rejected(503, "replaced", message)
        return self._campaign

    def view(self, seat: Seat) -> Timeline:
        """Return the history as this seat may see it."""
        return self.campaign.view(players=not seat.is_gm, reader=seat.characters or ())

    def close(self) -> None:
        """Close the campaign, and tell the GM if its file has been replaced."""
        if self._read_only:
            self._campaign.recorder.close()
            return
        if notice := self._campaign.follow(is_closing=True):
            self._tell_the_gm(notice)
        self._campaign.close()

    def _tell_the_gm(self, notice: Notice) -> None:
        console.complain(*remedies.lines(notice, remedies.program_for(self._campaign.path)))


def _is_the_same(known: str, path: str) -> bool:
    return secrets.compare_digest(known.encode(), path.encode(errors="replace"))


class Room:
    """It is used by one thread at a time. `watching` are the read-only paths; with none, it has seats."""

    def __init__(self, path: Path, author: str, watching: Mapping[str, Seat]) -> None:
        self.file = CampaignFile(path, author=author, read_only=bool(watching))
        self._watching = watching
        self._links: tuple[Log, Links] | None = None
        self._seen: dict[str, float] = {}
        self.withdrawn: deque[tuple[str, str]] = deque(maxlen=_WITHDRAWN)  # each path and key

    @property
    def links(self) -> Links:
        """Return the links of the campaign that is open now."""
        campaign = self.file.campaign
        if not self._links or self._links[0] is not campaign.recorder:
            self._links = campaign.recorder, Links(campaign.view())
        return self._links[1]

    def places(self) -> list[SeatLink]:
        """Return each seat with its link."""
        campaign = self.file.campaign
        return self.links.places(campaign.view(), campaign.author)

    def place_at(self, path: str) -> SeatLink | None:
        """Return the seat whose link has this path, if any has now."""
        return next((place for place in self.places() if place.path == path), None)

    @property
    def guests(self) -> Guests:
        """Return those who have come by the table's link."""
        return Guests(self.links)

    def is_the_door(self, path: str) -> bool:
        """Say whether this is the path of the table's link, which lets nobody in by itself."""
        return not self._watching and _is_the_same(self.links.table, path)

    def admit(self, path: str) -> Visitor:
        """Return the visitor whom this path lets in, or reject it."""
        if self._watching:
            known = [Visitor(own, seat) for own, seat in self._watching.items()]
        else:
            known = [Visitor(place.path, place.seat, seated=True) for place in self.places()]
        for visitor in known:
            if _is_the_same(visitor.path, path):
                return visitor
        raise Rejected(
            404, "dead-link", "This link doesn't work, or no longer does. Ask the GM for a new one."
        )

    def arrangements(self, visitor: Visitor) -> Arrangements:
        """Return how the table is arranged, as far as this visitor is shown."""
        places = self.places() if visitor.is_gm else []
        connected = tuple((place.pc.id, self.is_connected(place)) for place in places if place.pc)
        guests = tuple(self.guests.all() if visitor.is_gm else ())
        return Arrangements(connected, visitor.seated and self.links.program_rolls, guests)

    def note_presence(self, visitor: Visitor) -> None:
        """Note that this visitor is connected now."""
        self._seen[visitor.path] = monotonic()

    def is_connected(self, place: SeatLink) -> bool:
        """Say whether a seat has been heard from in the last few seconds."""
        return place.path in self._seen and monotonic() - self._seen[place.path] < _PRESENT_SECONDS
