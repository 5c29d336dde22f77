"""The campaign that a server has open, and who is let in to it."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from cli.web.links import Links, Place
from ledger.campaign import Campaign
from ledger.history.timeline import Timeline
from ledger.seats import Seat

ONLOOKER = Seat(())
_PRESENT_SECONDS = 4


class Visitor(NamedTuple):
    """Whoever has come by this `path`. Only one who is `seated` can record."""

    path: str
    seat: Seat
    seated: bool = False


class Followed:
    """A campaign by its file's name, so that a backup that is moved into place is taken up."""

    def __init__(self, path: Path, *, author: str = "", read_only: bool) -> None:
        self._path, self._author, self._read_only = path, author, read_only
        self._campaign = Campaign.open(path, author=author, read_only=read_only)
        self._file = path.stat().st_ino

    @property
    def campaign(self) -> Campaign:
        if (file := self._path.stat().st_ino) != self._file:
            old = self._campaign
            self._campaign = Campaign.open(self._path, author=self._author, read_only=self._read_only)
            self._file = file
            old.log.close()
        return self._campaign

    def view(self, seat: Seat) -> Timeline:
        return self.campaign.view(players=not seat.is_gm, reader=seat.characters or ())

    def close(self) -> None:
        if self._read_only:
            self._campaign.log.close()
        else:
            self._campaign.close()


class Room:
    """It is used by one thread at a time. `watching` are the read-only paths; with none, it has seats."""

    def __init__(self, path: Path, author: str, watching: Mapping[str, Seat]) -> None:
        self.file = Followed(path, author=author, read_only=bool(watching))
        self._watching = watching
        self._links: tuple[Campaign, Links] | None = None
        self._seen: dict[str, float] = {}

    @property
    def links(self) -> Links:
        campaign = self.file.campaign
        if not self._links or self._links[0] is not campaign:
            self._links = campaign, Links(campaign.view())
        return self._links[1]

    def places(self) -> list[Place]:
        return self.links.places(self.file.campaign.view())

    def admit(self, path: str) -> Visitor | None:
        if self._watching:
            known = [Visitor(own, seat) for own, seat in self._watching.items()]
        else:
            known = [Visitor(place.path, place.seat, seated=True) for place in self.places()]
        asked = path.encode(errors="replace")
        return next((one for one in known if secrets.compare_digest(one.path.encode(), asked)), None)

    def note_presence(self, visitor: Visitor) -> None:
        self._seen[visitor.path] = monotonic()

    def is_connected(self, place: Place) -> bool:
        return place.path in self._seen and monotonic() - self._seen[place.path] < _PRESENT_SECONDS
